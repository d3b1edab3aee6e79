"""A Python scenario's functions as steps and conditions, and what they are given."""

from collections.abc import Callable, Generator
from functools import lru_cache
from random import Random
from typing import Any

from park_director.scenarios.chart import Condition, Probe, ScenarioError, Script, Step
from park_director.scenarios.language.blocks import read_steps
from park_director.scenarios.language.outline import Line
from park_director.scenarios.language.reading import declare
from park_director.scenarios.language.sentences import read_condition
from park_director.scenarios.language.slots import Scope
from park_director.scenarios.naming import guess, named
from park_director.scenarios.python.leash import RUNNING_S, Leash
from park_director.scenarios.registry import CannotError
from park_director.scenarios.running.machine import Machine
from park_director.scenarios.world import Location, Someone

_ASKED_EVERY_S = 0.25


class Run:
    """One running copy of a scenario."""

    def __init__(self, machine: Machine, scope: Scope) -> None:
        self._machine, self._scope = machine, scope

    @property
    def random(self) -> Random:
        return self._machine.random

    @property
    def now_s(self) -> float:
        return self._machine.now_s

    @property
    def memory(self) -> dict[str, Any]:
        memory: dict[str, Any] = self._machine.memory.setdefault("python", {})
        return memory

    def dial(self, name: str) -> float:
        dials = self._machine.chart.dials
        if (dial := named(name, dials)) is None:
            raise ScenarioError(f'there is no dial "{name}".{guess(name, dials)}')
        return self._machine.panel.read(dial)

    def visitors(self) -> list[Someone]:
        return list(self._machine.world.visitors())

    def near(self, spot: str, radius_m: float) -> list[Someone]:
        at = self.where(spot)
        return list(self._machine.world.near(at, radius_m)) if at else []

    def who(self, role: str) -> Someone | None:
        who = self._worked_out(role, "{who}")
        return self._machine.world.find(who) if who else None

    def where(self, spot: str) -> Location | None:
        at: Location | None = self._worked_out(spot, "{spot}")
        return at

    def holds(self, condition: str) -> bool:
        return _condition(condition, self._scope)(self._machine)()

    def _worked_out(self, text: str, slot: str) -> Any:
        try:
            return _value(text, slot, self._scope).get(self._machine)
        except CannotError:
            return None


@lru_cache(256)
def _value(text: str, slot: str, scope: Scope) -> Any:
    return scope.fitted(Line.of(text), slot, f"a {slot[1:-1]}")[slot[1:-1]]


@lru_cache(256)
def _condition(text: str, scope: Scope) -> Condition:
    return read_condition(Line.of(text), scope)


@lru_cache(256)
def _steps(text: object, number: int, scope: Scope) -> tuple[Step, ...]:
    if not isinstance(text, str) or not (line := Line.of(text, number)).tokens:
        raise ScenarioError('a step yields sentences, such as "wait 1 s".', number)
    declare(line, scope)
    return read_steps([line], scope)


@lru_cache(256)
def _leash(scope: Scope) -> Leash:
    return Leash(scope.chart.file, RUNNING_S)


def as_step(function: Callable[..., Any], title: str, scope: Scope) -> Step:
    def run(machine: Machine) -> Script:
        def call(*what: Any) -> Any:
            return leash.call(machine.engine.alarms.tick, *what)

        script = call(function, Run(machine, scope))
        if not isinstance(script, Generator):
            yield from machine.follow(
                _steps(script, number, scope) if isinstance(script, str) else ()
            )
            return
        try:
            while (text := call(next, script, script)) is not script:
                line = getattr(getattr(script, "gi_frame", None), "f_lineno", number)
                yield from machine.follow(_steps(text if isinstance(text, str) else 0, line, scope))
        finally:
            call(script.close)

    leash, number = _leash(scope), function.__code__.co_firstlineno
    exits = []
    for text in function.__code__.co_consts:  # So that they are checked and drawn.
        if isinstance(text, str) and text.startswith("switch to ") and text != "switch to ":
            exits += [
                (title, state) for step in _steps(text, number, scope) for _, state in step.exits
            ]
    return Step(run, title, number, tuple(exits))


def as_condition(function: Callable[..., Any], scope: Scope) -> Condition:
    leash = _leash(scope)

    def arm(machine: Machine) -> Probe:
        run = Run(machine, scope)

        def probe() -> bool:
            machine.wake_in(_ASKED_EVERY_S)
            return leash.call(machine.engine.alarms.tick, lambda: bool(function(run)))

        return probe

    return arm
