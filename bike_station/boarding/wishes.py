"""Reads what a rider wants of the bus from what they do, which may be nothing but pedalling."""

import math

from bike_station.boarding.wheeling import past_stop_m
from bike_station.effort import Effort, Helm
from bike_station.riding import Ride
from network_layer.kinds.bus import RESTS_S
from park_world import PARK_LOCALE
from park_world.bus import Line

_BEFORE_M = {Helm.NONE: 55.0, Helm.BUTTONS: 55.0, Helm.FREE: 30.0}  # who steers may just be looking
_PAST_M = 12.0
_ON_THE_TOUR_M, _ON_THE_GRASS_M = 4.0, 14.0
_MEANS_IT_S = 1.5  # of pedalling


class Wishes:
    def __init__(self) -> None:
        self.rested_s = self._pedalled_s = self.unattended_s = 0.0

    def note(self, effort: Effort, elapsed_s: float) -> None:
        resting = not (effort.pedalling or effort.talking)
        self.rested_s = self.rested_s + elapsed_s if resting else 0.0
        self._pedalled_s = self._pedalled_s + elapsed_s if effort.pedalling else 0.0
        is_there = not resting or effort.rings or effort.changes_view
        self.unattended_s = 0.0 if is_there else self.unattended_s + elapsed_s

    def start_again(self) -> None:
        self.rested_s = self._pedalled_s = 0.0

    @property
    def to_get_on(self) -> bool:
        return self.rested_s >= RESTS_S

    @property
    def to_ride_on(self) -> bool:
        return self._pedalled_s >= _MEANS_IT_S


def stop_near(line: Line, ride: Ride, helm: Helm, leeway_m: float = 0.0) -> int | None:
    """One to which a bike can be wheeled from here."""
    for number, stop in enumerate(line.stops if ride.locale == PARK_LOCALE else ()):
        if math.dist(ride.xz, stop.berth.xz) < _BEFORE_M[helm] + leeway_m + 5:
            past_m, left_m = past_stop_m(ride.park, stop, ride.xz)
            on_tour = abs(left_m) < _ON_THE_TOUR_M and past_m < _PAST_M + leeway_m
            beside = left_m * stop.left_m > 0 and abs(left_m) < abs(stop.left_m) + 3.0
            if on_tour or (beside and math.dist(ride.xz, stop.berth.xz) < _ON_THE_GRASS_M):
                return number
    return None
