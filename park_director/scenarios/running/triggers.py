"""Lines and areas that fire when someone's move since the last tick meets them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from park_director.scenarios.world import ANYONE, VISITOR, Location, Someone, World

JUMP_M = 50.0  # Further in one tick is being put somewhere, not travel.
_FIGURES_REACH_M = 5.0  # more than any figure covers in a tick
CROSSES, ENTERS, LEAVES = "crosses", "enters", "leaves"


@dataclass(frozen=True)
class Trigger:
    """A line lies across the heading of `at`, and reaches `radius_m` to either side."""

    event: str
    at: Location
    radius_m: float  # endless for a whole locale
    sort: str = ANYONE
    only: str = ""  # the id of the one who counts

    def watched(self, world: World) -> list[Someone]:
        if self.only:
            return [found] if (found := world.find(self.only)) else []
        found_all = list(world.visitors())
        if self.sort != VISITOR:
            found_all += world.near(self.at, min(self.radius_m, 1e4) + _FIGURES_REACH_M)
        return [each for each in found_all if each.is_a(self.sort)]

    def fires(self, before: Location | None, after: Location | None) -> bool:
        """None is nowhere near."""
        travelled = before is not None and after is not None and before.distance_m(after) < JUMP_M
        swept = (before, after) if before and after and travelled else None
        if swept and swept[0].locale != self.at.locale:
            return False
        if self.event == CROSSES:
            return swept is not None and self._is_crossed(*swept)
        was_in, is_in = self._holds(before), self._holds(after)
        if not was_in and not is_in:
            return swept is not None and self._nearest_m(*swept) <= self.radius_m
        return was_in != is_in and is_in == (self.event == ENTERS)

    def _holds(self, spot: Location | None) -> bool:
        here = spot is not None and spot.locale == self.at.locale
        return here and spot is not None and spot.distance_m(self.at) <= self.radius_m

    def _is_crossed(self, before: Location, after: Location) -> bool:
        (ahead, left), (then_ahead, then_left) = self._inward(before), self._inward(after)
        if (ahead < 0) == (then_ahead < 0):
            return False
        return abs(left + (then_left - left) * ahead / (ahead - then_ahead)) <= self.radius_m

    def _nearest_m(self, before: Location, after: Location) -> float:
        (x, z), (then_x, then_z) = self._inward(before), self._inward(after)
        dx, dz = then_x - x, then_z - z
        share = min(max(-(x * dx + z * dz) / (dx * dx + dz * dz or 1.0), 0.0), 1.0)
        return math.hypot(x + share * dx, z + share * dz)

    def _inward(self, spot: Location) -> tuple[float, float]:
        dx, dz = spot.position[0] - self.at.position[0], spot.position[2] - self.at.position[2]
        sin, cos = math.sin(self.at.heading_rad), math.cos(self.at.heading_rad)
        return dx * sin + dz * cos, dx * cos - dz * sin


class Sweep:
    """One trigger's memory, however many machines wait for it."""

    def __init__(self, trigger: Trigger, world: World) -> None:
        self._trigger = trigger
        self._last = {each.id: each.at for each in trigger.watched(world)}

    def step(self, world: World) -> Iterator[str]:
        """Those who have fired it."""
        before, self._last = self._last, {each.id: each.at for each in self._trigger.watched(world)}
        for who in {**before, **self._last}:
            if self._trigger.fires(before.get(who), self._last.get(who)):
                yield who
