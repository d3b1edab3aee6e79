"""Wheels a bike along a line, and the lines that lead to a stop, to a seat and back."""

import math

import numpy as np
from numpy.typing import ArrayLike

from character_data.rotations import Floats
from network_layer import wrapped
from park_world import Park, Spot, Xz
from park_world.bus import Stop, deck
from park_world.bus.stops import QUEUE_M, TURNS_OFF_M
from park_world.curves import resampled, smoothed
from park_world.paths import distances_along_m

PLACES_IN_QUEUE_M = (0.0, 1.1, -1.1, 2.2, -2.2)
_STEP_M = 0.25
_SPEEDS_UP_M_S2, _TURN_RAD_S = 3.0, 2.6
_REJOINS_M = -5.0  # along the tour, from a stop


class Wheeling:
    """It turns on the spot where it must, and stops at the end. Coordinates are the line's."""

    def __init__(
        self, points: ArrayLike, heading_rad: float, most_m_s: float, speed_m_s: float = 0.0
    ) -> None:
        self._line = smoothed(resampled(np.asarray(points, dtype=np.float64), _STEP_M), 1.5)
        self._along_m, self._most_m_s = distances_along_m(self._line), most_m_s
        self._gone_m = self.turn_rad_s = 0.0
        self.heading_rad, self.speed_m_s = heading_rad, speed_m_s

    @property
    def xz(self) -> Xz:
        return self._at(self._gone_m)

    @property
    def is_over(self) -> bool:
        return bool(self._gone_m >= self._along_m[-1])

    def advance(self, elapsed_s: float) -> None:
        (back_x, back_z), (x, z) = self._at(self._gone_m - 0.1), self._at(self._gone_m + 0.5)
        astray_rad = wrapped(math.atan2(x - back_x, z - back_z) - self.heading_rad)
        turn_rad = max(-_TURN_RAD_S * elapsed_s, min(astray_rad, _TURN_RAD_S * elapsed_s))
        self.heading_rad += turn_rad
        self.turn_rad_s = turn_rad / elapsed_s if elapsed_s and not self.is_over else 0.0
        left_m, change_m_s = self._along_m[-1] - self._gone_m, _SPEEDS_UP_M_S2 * elapsed_s
        wanted_m_s = self._most_m_s * max(math.cos(astray_rad), 0.0) ** 2
        slowed_m_s = self.speed_m_s - 2 * change_m_s
        self.speed_m_s = min(
            max(min(wanted_m_s, self.speed_m_s + change_m_s), slowed_m_s),
            math.sqrt(2 * _SPEEDS_UP_M_S2 * max(left_m, 0.0)),
        )
        self._gone_m += self.speed_m_s * elapsed_s

    def _at(self, along_m: float) -> Xz:
        x, z = (float(np.interp(along_m, self._along_m, axis)) for axis in self._line.T)
        return x, z


def way_to_queue(park: Park, stop: Stop, start: Xz, across_m: float) -> Floats:
    """In the park's coordinates: along the tour, or back along it, and over the verge."""
    loop, (_, _, z) = park.loop, stop.berth.inward((start[0], 0.0, start[1]))
    end = stop.berth.outward([(across_m, 0, QUEUE_M - 1.5), (across_m, 0, QUEUE_M)])[:, ::2]
    past_m, left_m = past_stop_m(park, stop, start)
    way: list[ArrayLike] = [start]
    if abs(left_m) > 3.5 and left_m * stop.left_m > 0:
        # From the grass, round the bus by its side of the path.
        beside = [(3.0 * stop.towards_path, 0, along_m) for along_m in (min(z, 8.0), QUEUE_M - 1)]
        way += list(stop.berth.outward(beside)[:, ::2]) if z > QUEUE_M else []
    else:
        turns_m = min(max(past_m, -TURNS_OFF_M), -TURNS_OFF_M + 6)
        alongs_m = np.linspace(past_m, turns_m, int(abs(turns_m - past_m) / 3) + 1)[1:]
        near_side_m = math.copysign(1.2, stop.left_m)
        way += [loop.beside(stop.along_m + along_m, near_side_m) for along_m in alongs_m]
    return np.vstack([*way, end])


def past_stop_m(park: Park, stop: Stop, xz: Xz) -> tuple[float, float]:
    """How far along the tour from a stop, and how far to its left, on that stretch of it."""
    alongs_m = np.arange(-60.0, 61.0)
    samples, length_m = park.loop.samples, park.loop.length_m
    rows = np.rint((stop.along_m + alongs_m) / length_m * len(samples)).astype(int) % len(samples)
    apart_m = np.linalg.norm(samples[rows] - xz, axis=1) + 0.01 * np.abs(alongs_m)
    past_m = float(alongs_m[apart_m.argmin()])
    x, z = park.loop.point(stop.along_m + past_m)
    heading_rad = park.loop.heading(stop.along_m + past_m)
    return past_m, (xz[0] - x) * math.cos(heading_rad) - (xz[1] - z) * math.sin(heading_rad)


def way_to_seat(start: Xz, seat: str) -> list[Xz]:
    """In the bus's coordinates, as are those below."""
    x, _, z = deck.SEATS[seat]
    aisle = [(0.0, deck.RAMP_FOOT_M - 0.8), (0.0, z - 1.3)]
    return [start, *aisle, (x, z - 0.6), (x, z)]


def way_off(park: Park, stop: Stop, seat: str) -> list[Xz]:
    """Down the ramp, and on to the tour facing along it."""
    x, _, z = deck.SEATS[seat]
    side_m = math.copysign(1.0, stop.left_m)
    tour = [park.loop.beside(stop.along_m + _REJOINS_M + on_m, side_m) for on_m in (-1.0, 3.0)]
    rejoining = stop.berth.inward(np.insert(tour, 1, 0.0, axis=1))[:, ::2].tolist()
    foot_m = deck.RAMP_FOOT_M - 1.0
    ramp = [(x, z), (0.0, z - 0.6), (0.0, foot_m), (2.0 * stop.towards_path, foot_m - 0.6)]
    return [*ramp, *((x, z) for x, z in rejoining)]


def height_m(park: Park, stop: Stop, xz: Xz) -> float:
    """Of the deck, the ramp or the ground."""
    x, z = xz
    if z >= deck.RAMP_FOOT_M and abs(x) < deck.HALF_WIDTH_M:
        return float(np.interp(z, (deck.RAMP_FOOT_M, deck.TAIL_M), (stop.foot_m, deck.DECK_M)))
    return on_ground(park, stop, xz, 0.0).position[1] - stop.berth.position[1]


def on_ground(park: Park, stop: Stop, xz: Xz, heading_rad: float) -> Spot:
    """In the park's coordinates."""
    spot = stop.berth.carry(Spot((xz[0], 0.0, xz[1]), heading_rad))
    return Spot(park.grounded(spot.xz), spot.heading_rad)
