"""One run of a chart, for the park or for one figure."""

import math
from collections.abc import Generator, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from park_director.scenarios.chart import EndlessError, Probe, Rule, State, Step, Switch
from park_director.scenarios.running.panel import Panel
from park_director.scenarios.world import TICK_S, VISITOR, Location

if TYPE_CHECKING:
    from park_director.scenarios.running.engine import Engine
    from park_director.scenarios.running.loaded import Loaded

MAX_STEPS_PER_TICK = 1000
_MAX_EVENTS = 32
Steps = Generator[Probe | Switch, None, None]


@dataclass(eq=False, slots=True)
class _Thread:
    steps: Steps
    waits_for: Probe | None = None
    line: int = 0


@dataclass(eq=False, slots=True)
class _Armed:
    rule: Rule
    probe: Probe
    held: bool = False
    thread: _Thread | None = None


@dataclass(eq=False, slots=True)
class _Active:
    state: State
    thread: _Thread | None
    onward: tuple[State, ...]  # the way to the state that a switch named
    rules: list[_Armed] = field(default_factory=list)
    regions: list["_Active"] = field(default_factory=list)
    inner: "_Active | None" = None
    is_over: bool = False


class Machine:
    def __init__(self, engine: "Engine", loaded: "Loaded", subject: str, run: int) -> None:
        self.engine, self.loaded, self.subject, self._run = engine, loaded, subject, run
        self.chart, self.world = loaded.chart, engine.world
        self.key = self.chart.name, subject
        self.hand = "/".join(self.key)
        self.panel = Panel(self.chart.dials)
        self.panel.take_over(loaded.panel)
        self.roles: dict[str, str] = {}  # ids: of those recruited, and of those merely noticed
        self.spots: dict[str, Location] = {}
        self.memory: dict[str, Any] = {}  # for verbs
        self.turned: WeakKeyDictionary[Machine, None] = WeakKeyDictionary()  # others' panels
        self.event: tuple[Hashable, str] | None = None  # what is being heard, and from whom
        self.line = 0
        self.is_over = False
        self.is_leaving = False  # What it begins now is neither waited for nor cancelled.
        self._events: list[tuple[Hashable, str]] = []
        self._root: _Active | None = None
        self._steps_left = MAX_STEPS_PER_TICK

    @cached_property
    def random(self) -> Random:
        return Random(f"{self.engine.seed}/{self.hand}/{self._run}")

    @property
    def now_s(self) -> float:
        """It stands still during a pause."""
        return (self.engine.alarms.tick - self.loaded.paused_ticks) * TICK_S

    @property
    def states(self) -> list[str]:
        """Those that it is in, the outer ones first."""
        names = (active.state.name for active in self._actives())
        return [name for name in names if name and not name.startswith("#")]

    def wake(self) -> None:
        self.engine.alarms.wake(self)

    def wake_in(self, seconds: float) -> None:
        self.engine.alarms.wake_after(self, math.ceil(seconds / TICK_S - 1e-6))

    def timer(self, seconds: float) -> Probe:
        until_s = self.now_s + seconds

        def is_over() -> bool:
            if (left_s := until_s - self.now_s) > 1e-6:
                self.wake_in(left_s)
            return left_s <= 1e-6

        return is_over

    def tell(self, what: Hashable, by: str = "") -> None:
        """An event, such as a button's name. It is lost unless something waits for it."""
        if len(self._events) < _MAX_EVENTS:
            self._events.append((what, by))
        self.wake()

    def hears(self, what: Hashable) -> bool:
        if self.event is None or self.event[0] != what:
            return False
        if self.event[1]:
            self.notice(self.event[1])
        return True

    def notice(self, who: str) -> None:
        """They become "them", and a visitor also "the visitor"."""
        self.roles["them"] = who
        if (someone := self.world.find(who)) and someone.is_a(VISITOR):
            self.roles[VISITOR] = who

    def set_dial(self, name: str, hand: str, value: float | None) -> None:
        if self.panel.set(name, hand, value):
            self.wake()

    def lift(self, hand: str) -> None:
        for name in self.chart.dials:
            self.set_dial(name, hand, None)

    def dial(self, name: str) -> float:
        """In SI units."""
        return self.panel.read(name) * self.chart.dials[name].scale

    def follow(self, steps: Sequence[Step]) -> Steps:
        for step in steps:
            if not self.is_leaving and not self.loaded.may_step():
                yield self.loaded.may_step
            self.spend(step.line)
            self.loaded.note(self, step.line, step.text)
            yield from step.run(self)

    def spend(self, line: int) -> None:
        self.line = line or self.line
        self._steps_left -= 1
        if self._steps_left < 0:
            raise EndlessError(
                f"this goes round without end: {MAX_STEPS_PER_TICK} steps with no time between "
                'them. Put a wait in the loop, such as "wait 1 s".'
            )

    def advance(self) -> None:
        """Go as far as it can in this tick, hearing one event at a time."""
        self._steps_left = MAX_STEPS_PER_TICK
        if self._root is None:
            self._root = self._enter((self.chart.root,))
            self._settle()
        events, self._events = self._events, []
        if not events:
            self._settle()
        while events and not self.loaded.is_held:
            self.event = events.pop(0)
            self._pass()
            self.event = None
            self._settle()
        self._events[:0] = events

    def close(self) -> None:
        self._steps_left, self.is_over = MAX_STEPS_PER_TICK, True
        if self._root:
            self._leave(self._root)

    def _settle(self) -> None:
        while not self.is_over and self._pass():
            self.spend(0)

    def _actives(self) -> Iterator[_Active]:
        waiting = [self._root] if self._root else []
        while waiting:
            active = waiting.pop()
            yield active
            waiting += reversed(active.regions)
            if active.inner:
                waiting.append(active.inner)

    def _pass(self) -> bool:
        """Outer states' rules come first. A state that is entered meanwhile misses the event."""
        self.engine.alarms.clear(self)
        moved = False
        for active in list(self._actives()):
            for armed in active.rules:
                if not (active.is_over or self.is_over):
                    moved |= self._try(armed)
            if active.thread and not (active.is_over or self.is_over):
                went, is_done = self._go_on(active.thread)
                moved |= went
                if is_done and active.thread:
                    active.thread = None
                    path = active.onward or tuple(active.state.states[:1])
                    if path and not active.is_over:
                        active.inner = self._enter(path)
        return moved

    def _try(self, armed: _Armed) -> bool:
        """A rule fires when its condition begins to hold, unless it is still at work."""
        began = False
        if armed.thread is None:
            self.line = armed.rule.line
            was_held, armed.held = armed.held, armed.probe()
            if was_held or not armed.held:
                return False
            self.loaded.note(self, armed.rule.line, armed.rule.text)
            armed.thread, began = _Thread(self.follow(armed.rule.steps)), True
        went, is_done = self._go_on(armed.thread)
        if is_done:
            armed.thread = None
        return began or went

    def _go_on(self, thread: _Thread) -> tuple[bool, bool]:
        """Whether it moved, and whether it has ended. Its next wait begins in the next pass."""
        self.line = thread.line or self.line
        if thread.waits_for is not None and not thread.waits_for():
            return False, False
        wanted = next(thread.steps, None)
        thread.line = self.line
        if isinstance(wanted, Switch):
            thread.steps.close()
            self._switch(wanted.state)
        else:
            thread.waits_for = wanted
        return True, not callable(wanted)

    def _switch(self, name: str | None) -> None:
        if name is None or self._root is None:
            self.is_over = True
            return
        path, outer = self.chart.paths[name], self._root
        if len(path) == 1:
            self._leave(outer)
            self.engine.roles.release_all(self)
            self._root = self._enter(path)
            return
        path = path[1:]
        while len(path) > 1 and (
            kept := next(
                (a for a in (outer.inner, *outer.regions) if a and a.state is path[0]), None
            )
        ):
            outer, path = kept, path[1:]
        if outer.thread:
            outer.thread.steps.close()
            outer.thread = None
        if outer.inner:
            self._leave(outer.inner)
        outer.inner = self._enter(path)

    def _enter(self, path: tuple[State, ...]) -> _Active:
        state, onward = path[0], path[1:]
        self.spend(state.line)
        into_region = bool(onward) and onward[0] in state.regions
        active = _Active(state, _Thread(self.follow(state.steps)), () if into_region else onward)
        for rule in state.rules:
            self.line = rule.line
            active.rules.append(_Armed(rule, rule.condition(self)))
        for region in state.regions:
            active.regions.append(self._enter(onward if region in onward[:1] else (region,)))
        return active

    def _leave(self, active: _Active) -> None:
        if active.is_over:
            return
        active.is_over = True
        for inner in (active.inner, *active.regions):
            if inner:
                self._leave(inner)
        for thread in (active.thread, *(armed.thread for armed in active.rules)):
            if thread:
                thread.steps.close()
        self.is_leaving = True
        try:
            for _ in self.follow(active.state.leaving):
                self.spend(0)
        finally:
            self.is_leaving = False
