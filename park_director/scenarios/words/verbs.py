"""Waiting, working panels, and filling roles."""

from collections.abc import Iterator, Mapping
from typing import Any

from park_director.scenarios.chart import Dial, Probe
from park_director.scenarios.language.slots import Setting, with_unit
from park_director.scenarios.naming import named
from park_director.scenarios.registry import CannotError, Cue, Entry
from park_director.scenarios.running.machine import Machine
from park_director.scenarios.words.spots import someone
from park_director.scenarios.world import ANYONE, VISITOR, Location

RECRUITING_M = 60.0
_ASKS_EVERY_S = 0.5
_OWN_ROLE = "@"  # of a figure that its own copy has taken from its other routines


def on_dial(dial: Dial, setting: Setting) -> float:
    """In the dial's own unit."""
    return setting.amount / with_unit(dial, setting.measure)


def signal(
    sender: Machine, machine: Machine, name: str, setting: Setting | None, hand: str = ""
) -> bool:
    """Press that button, or set that dial. It says whether the panel has it."""
    if setting is None and (button := named(name, machine.chart.buttons)):
        machine.tell(button, sender.roles.get("them", sender.subject))
        return True
    if setting is not None and (dial := named(name, machine.chart.dials)):
        value = on_dial(machine.chart.dials[dial], setting)
        if not hand or machine.panel.holds(dial, hand) != value:  # A beacon is not ever the latest.
            machine.set_dial(dial, hand or sender.hand, value)
        sender.turned[machine] = None
        return True
    return False


def _signal(
    cue: Cue, name: str, setting: Setting | None = None, who: str = "", scenario: str = ""
) -> None:
    engine, machines = cue.machine.engine, [cue.machine]
    if who:
        machines = engine.machines_of(who)
    elif scenario:
        found = named(scenario, engine.loaded)
        machines = list(engine.loaded[found].machines.values()) if found else []
    if not sum(signal(cue.machine, machine, name, setting) for machine in machines):
        raise CannotError(f'no running panel there has "{name}"')


def _raise(cue: Cue, way: str, dial: str, setting: Setting) -> None:
    machine = cue.machine
    change = on_dial(machine.chart.dials[dial], setting) * (1 if way == "raise" else -1)
    machine.set_dial(dial, machine.hand, machine.panel.read(dial) + change)


def _recruit(
    cue: Cue,
    role: str,
    sort: str = ANYONE,
    spot: Location | None = None,
    distance: float = RECRUITING_M,
) -> Iterator[Probe]:
    roles = cue.machine.engine.roles
    while not roles.recruit(cue.machine, role, sort, spot or someone(cue, cue.who).at, distance):
        yield cue.wait(_ASKS_EVERY_S)


def _take(cue: Cue, who: str, role: str) -> None:
    if not cue.machine.engine.roles.take(cue.machine, role, who):
        raise CannotError("they are not free")


def _bring_on(cue: Cue, sort: str, spot: Location, role: str) -> Iterator[Probe]:
    while not cue.machine.engine.roles.summon(cue.machine, role, sort, spot):
        yield cue.wait(_ASKS_EVERY_S)


def _not_a_visitor(given: Mapping[str, Any]) -> str:
    is_visitor = given.get("sort") == VISITOR
    return 'a visitor cannot have a role. Name a sort of figure, such as "a walker".' * is_visitor


def _leave_routine(cue: Cue) -> None:
    """One that has a role, or a behaviour from an operator, has left it already."""
    cue.machine.engine.roles.keep(cue.machine, _OWN_ROLE, cue.who)


def _resume_routine(cue: Cue) -> None:
    roles = cue.machine.engine.roles
    if cue.who in roles.taken:
        roles.release(*roles.taken[cue.who])


def _remember(cue: Cue, spot: Location, mark: str) -> None:
    cue.machine.spots[mark] = spot


VERBS = (
    Entry("wait [for] {duration}", lambda cue, duration: cue.wait(duration), "Do nothing."),
    Entry("press {name:button}", _signal, "A button of this scenario."),
    Entry(
        "press {name} of ({who}|[scenario] {scenario:name})",
        _signal,
        "A button of a figure's routine, or of another scenario.",
    ),
    Entry("set {name:dial} to {setting}", _signal, "Put this scenario's hand on its own dial."),
    Entry(
        "set {name} of ({who}|[scenario] {scenario:name}) to {setting}",
        _signal,
        "Put its hand on another's dial, until this scenario ends.",
    ),
    Entry("{way:raise|lower} {dial} by {setting}", _raise, "A dial can count things."),
    Entry(
        "let go of {dial}",
        lambda cue, dial: cue.machine.set_dial(dial, cue.machine.hand, None),
        "Leave the dial to other hands.",
    ),
    Entry(
        "recruit (a {sort}|someone) [near {spot}|within {distance} [of {spot}]] as {role}",
        _recruit,
        f"Take the nearest free one within {RECRUITING_M:g} m, waiting if there is none.",
        is_about_here=True,
        check=_not_a_visitor,
    ),
    Entry("recruit {who} as {role}", _take, "Take that one, if they are free."),
    Entry(
        "bring on a {sort} [at] {spot} as {role}",
        _bring_on,
        "Add a figure, once nobody can see that spot. Released, it leaves out of view.",
        check=_not_a_visitor,
    ),
    Entry(
        "release {role}",
        lambda cue, role: cue.machine.engine.roles.release(cue.machine, role),
        "Give them back to their routine.",
    ),
    Entry(
        "leave [my|its] routine",
        _leave_routine,
        "The figure's other scenarios end, so that they do not send it elsewhere.",
        is_personal=True,
    ),
    Entry("resume [my|its] routine", _resume_routine, "They begin afresh.", is_personal=True),
    Entry("remember {spot} as {mark}", _remember, "Give a name to where that is now."),
)
