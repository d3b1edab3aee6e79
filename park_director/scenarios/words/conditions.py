"""What a scenario can wait for."""

import math
import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from park_director.scenarios.chart import Probe
from park_director.scenarios.language.patterns import Value
from park_director.scenarios.language.slots import Setting, Whom
from park_director.scenarios.registry import FAILS, Cue, Entry
from park_director.scenarios.running.machine import Machine
from park_director.scenarios.running.roles import LOST
from park_director.scenarios.running.triggers import CROSSES, ENTERS, LEAVES, Trigger
from park_director.scenarios.words.spots import place_at, site_of, someone
from park_director.scenarios.words.verbs import on_dial
from park_director.scenarios.world import TICK_S, VISITOR, Location, Someone
from park_world import PARK_LOCALE

LINE_REACH_M = 6.0
_LOOKS_EVERY_S = 0.25
_FASTEST_FIGURE_M_S = 15.0
_COMPARISONS = {
    "above": operator.gt,
    "over": operator.gt,
    "below": operator.lt,
    "under": operator.lt,
    "at least": operator.ge,
    "at most": operator.le,
    "": operator.eq,
}
Given = Callable[[], dict[str, Any]]


def after(duration: Value, machine: Machine) -> Probe:
    return machine.timer(duration.get(machine))


def every(duration: Value, machine: Machine) -> Probe:
    timer = machine.timer(max(duration.get(machine), TICK_S))

    def probe() -> bool:
        nonlocal timer
        if is_due := timer():
            timer = machine.timer(max(duration.get(machine), TICK_S))
        return is_due

    return probe


def _extent(cue: Cue, place: str) -> tuple[Location, float]:
    at = place_at(cue, place)
    if at.locale != PARK_LOCALE:
        return at, math.inf
    site = site_of(cue, place)
    return Location(PARK_LOCALE, site.spot.position), max(site.plan.clearing_m)


def _triggered(event: str, cue: Cue, given: Given) -> Probe:
    """Its spot is where that was when the wait began."""
    slots = given()
    if "place" in slots:
        at, radius_m = _extent(cue, slots["place"])
    else:
        at, radius_m = slots["spot"], slots.get("distance", LINE_REACH_M)

    def probe() -> bool:
        trigger = Trigger(event, at, radius_m, *given()["whom"])
        cue.machine.engine.alarms.wake_on(cue.machine, trigger)
        return cue.machine.hears(trigger)

    return probe


def _candidates(cue: Cue, whom: Whom, at: Location, radius_m: float) -> list[Someone]:
    if whom.only:
        return [someone(cue, whom.only)]
    figures = () if whom.sort == VISITOR else cue.world.near(at, min(radius_m, 1e4))
    everyone = (*cue.world.visitors(), *figures)
    return [each for each in everyone if each.is_a(whom.sort) and each.id != cue.who]


def _noticing(find: Callable[..., Someone | None], cue: Cue, given: Given) -> Probe:
    """Whoever makes it hold becomes "them", when it begins to."""
    held = False

    def probe() -> bool:
        nonlocal held
        found = find(cue, **given())
        if found and not held and found.id != cue.who:
            cue.machine.notice(found.id)
        held = found is not None
        return held

    return probe


def _within(cue: Cue, whom: Whom, distance: float, spot: Location | None = None) -> Someone | None:
    at = spot or someone(cue, cue.who).at
    near = [
        each
        for each in _candidates(cue, whom, at, distance)
        if each.at.locale == at.locale and each.at.distance_m(at) <= distance
    ]
    if near or spot or whom != Whom(VISITOR):
        cue.machine.wake_in(_LOOKS_EVERY_S)
    else:
        cue.machine.engine.alarms.wake_near_visitors(cue.machine, distance)
    return min(near, key=lambda each: each.at.distance_m(at), default=None)


def _inside(cue: Cue, whom: Whom, place: str) -> Someone | None:
    at, radius_m = _extent(cue, place)
    return _within(cue, whom, radius_m, at)


def _arrival_s(who: Someone, at: Location) -> float:
    """At the speed with which they are closing on it."""
    if (distance_m := who.at.distance_m(at)) == math.inf:
        return math.inf
    bearing_rad = math.atan2(at.xz[0] - who.at.xz[0], at.xz[1] - who.at.xz[1])
    closing_m_s = who.speed_m_s * math.cos(bearing_rad - who.at.heading_rad)
    return distance_m / closing_m_s if closing_m_s > 0.1 else math.inf


def _reaching(cue: Cue, whom: Whom, spot: Location, duration: float) -> Someone | None:
    coming = _candidates(cue, whom, spot, duration * _FASTEST_FIGURE_M_S)
    first = min(coming, key=lambda each: _arrival_s(each, spot), default=None)
    left_s = _arrival_s(first, spot) - duration if first else math.inf
    cue.machine.wake_in(min(left_s / 2, _LOOKS_EVERY_S) if left_s > 0 else _LOOKS_EVERY_S)
    return first if left_s <= 0 else None


def _reads(cue: Cue, dial: str, setting: Setting, how: str = "") -> bool:
    reading, wanted = cue.machine.panel.read(dial), on_dial(cue.machine.chart.dials[dial], setting)
    return bool(_COMPARISONS[how](round(reading, 6), round(wanted, 6)))


def _goes(cue: Cue, who: str, how: str, speed: float) -> bool:
    return (abs(someone(cue, who).speed_m_s) > speed) == (how == "faster")


def _arming(pattern: str, arm: Callable[..., Any], first: object, help: str) -> Entry:
    return Entry(pattern, partial(arm, first), help, arms=True, is_about_here=first is _within)


CONDITIONS = (
    Entry("{button} is pressed", lambda cue, button: cue.machine.hears(button), "By anyone."),
    Entry(
        "{dial} is [{how:above|over|below|under|at least|at most}] {setting}",
        _reads,
        "As its rule settles it.",
    ),
    _arming(
        "{whom} (crosses|cross|passes|pass) {spot} [within {distance}]",
        _triggered,
        CROSSES,
        f"A line across the way there, {LINE_REACH_M:g} m to either side, in either direction.",
    ),
    _arming(
        "{whom} (enters|enter) {place}", _triggered, ENTERS, "Its inside, or else its grounds."
    ),
    _arming("{whom} (leaves|leave) {place}", _triggered, LEAVES, "The same, outward."),
    _arming(
        "{whom} (is|am|are|comes|come) within {distance} [of {spot}]",
        _noticing,
        _within,
        "Of the spot, or else of the figure.",
    ),
    _arming(
        "{whom} (enters|enter) {distance} around {spot}",
        _triggered,
        ENTERS,
        "A circle that no speed can skip.",
    ),
    Entry(
        "no {sort} is within {distance} [of {spot}]",
        lambda cue, sort, **rest: _within(cue, Whom(sort), **rest) is None,
        "The reverse.",
        is_about_here=True,
    ),
    _arming("{whom} (is|am|are) (in|at) {place}", _noticing, _inside, "Inside, or in its grounds."),
    _arming(
        "{whom} will reach {spot} (within|in) {duration}",
        _noticing,
        _reaching,
        "At the speed with which they are closing on it.",
    ),
    Entry(
        "{who} (is|am|are) {how:faster|slower} than {speed}", _goes, "Now.", every_s=_LOOKS_EVERY_S
    ),
    Entry(
        "{spot} (is|am|are) {how:in|out of} (view|sight)",
        lambda cue, spot, how: cue.world.in_view(spot) == (how == "in"),
        "Whether anyone may be seeing it.",
        every_s=0.5,
    ),
    Entry(
        "{role} is lost",
        lambda cue, role: cue.machine.hears((LOST, role)),
        "An operator has borrowed them, or they have gone.",
    ),
    Entry("that fails", lambda cue: cue.machine.hears(FAILS), "A step could not be done."),
    Entry(
        "[scenario is|I am] in state {state}",
        lambda cue, state: state in cue.machine.states,
        "For one region to follow another.",
    ),
)
