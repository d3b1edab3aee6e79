"""Where buses land: on level, open ground beside the tour, spread evenly round it."""

import math
from dataclasses import dataclass

import numpy as np

from character_data.rotations import Floats
from park_world.bus import deck
from park_world.bus.skyline import Skyline
from park_world.park import Park
from park_world.things import Spot, Xyz, as_xyz

APART_M = 400.0
MOST_STOPS = 6
QUEUE_M = -11.5  # along the bus: where riders wait, side by side
TURNS_OFF_M = 21.0  # before a stop, a bike leaves the tour
_FIRST_AFTER_M = 70.0  # from the start, so that a new visitor has got going
_LEAST_APART_M = 120.0
_OFFSETS_M = (-7.5, 7.5, -9.0, 9.0, -11.0, 11.0, -13.5, 13.5, -16.0, 16.0)  # to the left
_MOST_UNEVEN_M, _DRY_M = 1.5, 0.1
_AIR_M = 2.5  # round the bus's middle line, all the way up


def _patch(half_width_m: float, from_m: float, to_m: float) -> Floats:
    across = np.linspace(-half_width_m, half_width_m, 5)
    x, z = np.meshgrid(across, np.linspace(from_m, to_m, round(to_m - from_m) + 1))
    return np.column_stack([x.ravel(), 0 * x.ravel(), z.ravel()])


_BERTH = _patch(deck.HALF_WIDTH_M, deck.TAIL_M, deck.NOSE_M)
_YARD = _patch(2.8, QUEUE_M - 2.0, deck.TAIL_M)
_KEEL = np.array([(0.0, 0.0, z) for z in np.linspace(deck.TAIL_M, deck.NOSE_M - 1, 5)])


@dataclass(frozen=True)
class Stop:
    berth: Spot  # of a bus that has landed
    along_m: float  # the tour
    left_m: float  # of the tour
    foot_m: float  # the height of the ramp's foot, from the berth's

    @property
    def towards_path(self) -> float:
        """The sign of x, in the berth's coordinates."""
        return -math.copysign(1.0, self.left_m)

    @property
    def sign(self) -> Xyz:
        """Where the stop's sign stands, in the berth's coordinates."""
        return 3.3 * self.towards_path, 0.0, 5.0


def find_stops(park: Park, skyline: Skyline) -> tuple[Stop, ...]:
    """In the order of the tour. A park with no room beside its tour has none."""
    length_m = park.loop.length_m
    count = min(max(round(length_m / APART_M), 1), MOST_STOPS)
    stops: list[Stop] = []
    for number in range(count):
        wanted_m = (stops[0].along_m if stops else _FIRST_AFTER_M) + number * length_m / count
        shifts_m = np.arange(0, length_m / count / 2, 3.0)
        alongs_m = (wanted_m + np.column_stack([shifts_m, -shifts_m]).ravel()[1:]).tolist()
        first_m = stops[-1].along_m + _LEAST_APART_M if stops else _FIRST_AFTER_M
        tried = (
            _stop_at(park, skyline, along_m, left_m)
            for along_m in alongs_m
            if first_m <= along_m <= length_m - _FIRST_AFTER_M / 2
            for left_m in _OFFSETS_M
        )
        for stop in filter(None, tried):
            if all(math.dist(stop.berth.xz, each.berth.xz) > _LEAST_APART_M / 2 for each in stops):
                stops.append(stop)
                break
    return tuple(stops)


def _stop_at(park: Park, skyline: Skyline, along_m: float, left_m: float) -> Stop | None:
    loop, land = park.loop, park.land
    x, z = loop.beside(along_m, left_m)
    level = Spot((x, 0.0, z), loop.heading(along_m))
    berth, yard = level.outward(_BERTH), level.outward(_YARD)
    for points in (berth, yard):
        points[:, 1] = land.heights.at(points[:, 0], points[:, 2])
        is_on_grass = land.off_path_m.at(points[:, 0], points[:, 2]).min() > 0.3
        if not is_on_grass or points[:, 1].min() < _DRY_M:
            return None
    height_m = float(berth[:, 1].max())
    if np.ptp(berth[:, 1]) > _MOST_UNEVEN_M or np.abs(yard[:, 1] - height_m).max() > 2.2:
        return None
    foot = level.outward((0.0, 0.0, deck.RAMP_FOOT_M))
    foot_m = land.heights.at(float(foot[0]), float(foot[2])) - height_m
    if (
        abs(foot_m) > 0.75
        or skyline.things_m(level.outward(_KEEL)[:, ::2], _AIR_M).max() > height_m
    ):
        return None
    ways = np.concatenate(
        [
            np.linspace(loop.point(along_m + tour_m), level.outward((0, 0, own_m))[::2], 16)
            for tour_m, own_m in ((-TURNS_OFF_M, QUEUE_M - 2), (-6.0, deck.RAMP_FOOT_M - 1))
        ]
    )
    ground = np.insert(ways, 1, land.heights.at(ways[:, 0], ways[:, 1]), axis=1)
    if np.abs(ground[:, 1] - height_m).max() > 2.8 or ground[:, 1].min() < _DRY_M:
        return None
    if park.outdoors.clearance_m(np.vstack([ground, yard]) + np.array([0, 0.6, 0])).min() < 0.6:
        return None
    return Stop(Spot(as_xyz((x, height_m, z)), level.heading_rad), along_m, left_m, foot_m)
