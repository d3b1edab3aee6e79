"""What one visit adds up to."""

import math

from bike_station.effort import Effort
from bike_station.hooks import Summary
from bike_station.riding import Ride
from network_layer.kinds.riding import MAX_PLACES_SEEN

_LOOK_EVERY_S = 0.5
_RIPPLE_M = 0.5  # a rise that is less than this is no climb
_JUMP_M = 3.0


class Tally:
    def __init__(self, ride: Ride) -> None:
        self._ride, self._from_m = ride, ride.ridden_m
        self.places: tuple[str, ...] = ()
        self._elapsed_s = self._ridden_s = self._work_j = self._top_m_s = self._climbed_m = 0.0
        self._locale, self._position, self._level_m = ride.locale, ride.position, ride.position[1]
        self._look_in_s = 0.0

    @property
    def ridden_m(self) -> float:
        return self._ride.ridden_m - self._from_m

    def add(self, effort: Effort, elapsed_s: float) -> None:
        """After each step."""
        ride = self._ride
        self._elapsed_s += elapsed_s
        if effort.pedalling or ride.speed_m_s:
            self._ridden_s = self._elapsed_s
        self._work_j += effort.power_w * elapsed_s
        self._top_m_s = max(self._top_m_s, ride.speed_m_s)
        self._climb(elapsed_s)
        self._look_in_s -= elapsed_s
        if self._look_in_s <= 0:
            self._look_in_s = _LOOK_EVERY_S
            self._look()

    def summary(self) -> Summary:
        return Summary(
            ridden_m=self.ridden_m,
            ridden_s=self._ridden_s,
            top_speed_m_s=self._top_m_s,
            mean_power_w=self._work_j / self._ridden_s if self._ridden_s else 0.0,
            energy_kj=self._work_j / 1000,
            climbed_m=self._climbed_m,
            places=self.places,
        )

    def _climb(self, elapsed_s: float) -> None:
        ride, height_m = self._ride, self._ride.position[1]
        moved_m = math.dist(ride.position, self._position) - ride.speed_m_s * elapsed_s
        if ride.locale != self._locale or moved_m > _JUMP_M:
            self._level_m = height_m
        self._locale, self._position = ride.locale, ride.position
        if height_m > self._level_m:
            self._climbed_m += height_m - self._level_m
        self._level_m = max(height_m, min(self._level_m, height_m + _RIPPLE_M))

    def _look(self) -> None:
        ride = self._ride
        for place in ride.park.places_at(ride.locale, ride.xz):
            if place.name not in self.places:
                self.places = (*self.places, place.name)[:MAX_PLACES_SEEN]
