"""What a model can do. Each verb changes one of its coordinates, so that several go together."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from network_layer.kinds.scenarios import ANY_MODEL
from park_director.scenarios.chart import Probe
from park_director.scenarios.registry import CannotError, Cue, Registry
from park_director.scenarios.world import TICK_S, Location

MODEL = ANY_MODEL
X, Y, Z, HEADING = range(4)
_FASTEST = 30.0  # metres or radians a second


@dataclass(eq=False)
class _Change:
    by: dict[int, float]
    begins_s: float
    lasts_s: float
    eases: bool

    def share(self, now_s: float) -> float:
        share = min(max((now_s - self.begins_s) / self.lasts_s, 0.0), 1.0)
        return (1 - math.cos(math.pi * share)) / 2 if self.eases else share


@dataclass
class Placing:
    """Where one model is, on its scenario's clock."""

    locale: str
    settled: list[float]  # X, Y, Z and HEADING
    changes: list[_Change] = field(default_factory=list)

    def at(self, now_s: float) -> list[float]:
        return [
            value + sum(each.by.get(axis, 0.0) * each.share(now_s) for each in self.changes)
            for axis, value in enumerate(self.settled)
        ]


def _placing(cue: Cue) -> Placing:
    placings: dict[str, Placing] = getattr(cue.world, "placings", {})
    return placings[cue.who]


def _changed(
    cue: Cue, by: dict[int, float], duration: float, eases: bool = True
) -> Iterator[Probe]:
    lasts_s = max(duration, TICK_S, *(abs(each) / _FASTEST for each in by.values()))
    placing, change = _placing(cue), _Change(by, cue.now_s, lasts_s, eases)
    placing.changes.append(change)
    try:
        yield cue.wait(lasts_s)
    finally:
        placing.changes.remove(change)
        for axis, amount in by.items():
            placing.settled[axis] += amount * change.share(cue.now_s)


def _glide(cue: Cue, spot: Location, duration: float) -> Iterator[Probe]:
    placing = _placing(cue)
    if spot.locale != placing.locale:
        raise CannotError("a model cannot go through a door")
    now = placing.at(cue.now_s)
    ground_m = cue.world.park.grounded((now[X], now[Z]), placing.locale)[1]
    x, y, z = spot.position
    return _changed(cue, {X: x - now[X], Y: y - ground_m, Z: z - now[Z]}, duration)


def _rise(cue: Cue, way: str, distance: float, duration: float) -> Iterator[Probe]:
    return _changed(cue, {Y: distance if way == "rise" else -distance}, duration)


def _turn(cue: Cue, number: float, duration: float, way: str = "left") -> Iterator[Probe]:
    turn_rad = math.radians(number if way == "left" else -number)
    return _changed(cue, {HEADING: turn_rad}, duration, eases=False)


def _face(cue: Cue, spot: Location, duration: float) -> Iterator[Probe]:
    now = _placing(cue).at(cue.now_s)
    bearing_rad = math.atan2(spot.xz[0] - now[X], spot.xz[1] - now[Z])
    return _changed(cue, {HEADING: math.remainder(bearing_rad - now[HEADING], math.tau)}, duration)


def model_registry() -> Registry:
    registry = Registry()
    registry.sort(MODEL, "A maker's model or sound, a loose body, or an item.")
    registry.verb("glide to {spot} in {duration}", _glide, "In a straight line.")
    registry.verb("{way:rise|sink} [by] {distance} in {duration}", _rise, "Gently.")
    registry.verb("turn [{way:left|right}] [by] {number} degrees in {duration}", _turn, "Steadily.")
    registry.verb("turn to face {spot} in {duration}", _face, "Its front is +Z.")
    return registry
