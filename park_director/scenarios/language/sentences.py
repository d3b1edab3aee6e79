"""One sentence as a step, or as a condition."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from typing import Any

from park_director.scenarios.chart import Condition, Probe, Script, Step, Switch
from park_director.scenarios.language.outline import Line
from park_director.scenarios.language.patterns import Filled, Fitting
from park_director.scenarios.language.slots import Scope, values
from park_director.scenarios.naming import guess, named
from park_director.scenarios.registry import FAILS, CannotError, Cue, Entry, Task
from park_director.scenarios.running.machine import Machine
from park_director.scenarios.world import TICK_S

_RETRY_S = 0.5
_ENDINGS = {"start again": "", "finish": None}


def read_step(line: Line, scope: Scope) -> Step:
    fitting = Fitting(line, scope.slots)
    for words, state in _ENDINGS.items():
        if fitting.whole(words) is not None:
            return _switch(line, state)
    if filled := fitting.whole("switch to {state}"):
        return _switch(line, filled["state"].fixed)
    for end, _ in fitting.fit("wait until", 0):
        condition = read_condition(line.part(end), scope)
        return Step(lambda machine: iter([condition(machine)]), line.text, line.number)  # noqa: B023
    for at, role in [(0, ""), *fitting.name(0, scope.roles)]:
        fitting.verb_at = at if role else -1
        for entry in scope.registry.verbs:
            if role and not entry.is_personal:
                continue
            if (found := fitting.whole(entry.pattern, at)) is None:
                continue
            if entry.is_personal and not role and not scope.chart.sorts:
                raise line.error(
                    f'who is to "{line.text}"? Recruit someone and begin the line with their role, '
                    'or put a line such as "for each walker" at the top.'
                )
            scope.check(entry, found, line)
            return Step(partial(_do, entry, found, role), line.sentence, line.number)
    if line.begins("go", "to") and any(fitting.name(2, scope.states)):
        raise line.error(f'to change state, write "switch to {line.part(2).text}".')
    for at, _ in fitting.name(0, scope.roles):
        if line.words[at : at + 1] == ["waits"] and "beside" not in line.words:
            raise line.error(f'only the scenario waits. Write "wait {line.part(at + 1).text}".')
    if line.begins("visitor"):
        raise line.error("a scenario cannot move a visitor. Recruit a passer-by for a role.")
    raise fitting.error("a step")


def _switch(line: Line, state: str | None) -> Step:
    return Step(lambda _: iter([Switch(state)]), line.text, line.number, (("", state),), True)


def _do(entry: Entry, filled: Filled, role: str, machine: Machine) -> Script:
    try:
        who = machine.roles.get(role) if role else machine.subject
        if who is None:
            raise CannotError(f'nobody is "{role}" just now')
        outcome = entry.function(Cue(machine, who), **values(filled, machine))
        yield from _followed(outcome, machine, lambda: not role or machine.roles.get(role) == who)
    except CannotError as problem:
        machine.loaded.note(machine, machine.line, f"that fails: {problem}")
        machine.tell(FAILS)
        yield machine.timer(2 * TICK_S)  # Its rules hear of it before the next step.


def _followed(outcome: Any, machine: Machine, is_ours: Callable[[], bool]) -> Script:
    if isinstance(outcome, Generator):
        with closing(outcome):
            for each in outcome:
                machine.spend(0)
                yield from _followed(each, machine, is_ours)
    elif machine.is_leaving:
        return
    elif isinstance(outcome, Task):
        try:
            yield lambda: outcome.is_over or not is_ours()
        finally:
            outcome.cancel()
        if outcome.problem:
            raise CannotError(outcome.problem)
    elif callable(outcome):
        yield outcome
    if not is_ours():
        raise CannotError("the role is lost")


def read_condition(line: Line, scope: Scope) -> Condition:
    """ "and" and "unless" bind more tightly than "or"."""
    fitting = Fitting(line, scope.slots)
    choices: list[list[tuple[Condition, bool]]] = [[]]
    at, wanted = 0, True
    while True:
        readings = list(_conditions(fitting, scope, at))
        for end, entry, filled in sorted(readings, key=lambda reading: -reading[0]):
            joins = [word for word in ("and", "or", "unless") if fitting.word(end, word)]
            if fitting.ends(end) or joins:
                scope.check(entry, filled, line)
                choices[-1].append((partial(_armed, entry, filled), wanted))
                break
        else:
            button, pressed = line.part(at).split("is")
            if (
                pressed
                and pressed.begins("pressed")
                and not named(button.text, scope.chart.buttons)
            ):
                meant = guess(button.text, scope.chart.buttons)
                fix = meant or f' Add the line "button {button.text}" at the top.'
                raise line.error(f'there is no button "{button.text}".{fix}')
            raise fitting.error("a condition")
        if not joins:
            return choices[0][0][0] if at == 0 else partial(_joined, choices)
        at, wanted = end + 1, joins != ["unless"]
        if joins == ["or"]:
            choices.append([])


def _conditions(fitting: Fitting, scope: Scope, at: int) -> Iterator[tuple[int, Entry, Filled]]:
    for entry in scope.registry.conditions:
        for end, filled in fitting.fit(entry.pattern, at):
            yield end, entry, filled


def _joined(choices: list[list[tuple[Condition, bool]]], machine: Machine) -> Probe:
    probes = [[(arm(machine), wanted) for arm, wanted in choice] for choice in choices]
    return lambda: any(all(probe() == wanted for probe, wanted in each) for each in probes)


def _armed(entry: Entry, filled: Filled, machine: Machine) -> Probe:
    """What is left to chance is drawn once. What speaks of an empty role does not hold."""
    cue, drawn = Cue(machine, machine.subject), dict[str, object]()
    own: Probe | None = None

    def given() -> dict[str, object]:
        for name, value in filled.items():
            if name not in drawn or not value.is_chance:
                drawn[name] = value.get(machine)
        return drawn

    def probe() -> bool:
        nonlocal own
        try:
            if entry.arms:
                own = own or entry.function(cue, given)
                return own()
            if entry.every_s is not None:
                machine.wake_in(entry.every_s)
            return bool(entry.function(cue, **given()))
        except CannotError:
            machine.wake_in(_RETRY_S)
            return False

    return probe
