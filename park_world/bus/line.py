"""The flights from each stop to the next, and the timetable.

There is a bus for each stop. All leave together and land together, so none waits for a berth.
"""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from character_data.rotations import Floats
from park_world.bus import deck
from park_world.bus.skyline import Skyline
from park_world.bus.stops import Stop, find_stops
from park_world.cache import cached
from park_world.curves import directions, smoothed
from park_world.land import WATER_LEVEL_M
from park_world.park import Park
from park_world.things import Xyz

DWELL_S = 30.0
STEP_S = 0.1
LAKE = "@lake"
CRUISE_M_S = 11.0  # along the tour. It cuts corners, and so flies slower.
FASTEST_TURN_RAD_S = math.radians(11)
_RISE_S, _SPEEDS_UP_S = 16.0, 9.0
_OVER_GROUND_M, _OVER_THINGS_M, _ROOM_M = 16.0, 1.5, deck.NOSE_M + 1.0
_PEOPLE_AND_SIGNS_M, _APART_M = 5.0, 12.0
_DETOURS_M = (12.0, 24.0, -24.0, 40.0)  # to the right
_CUTS_CORNERS_M, _KEEPS_RIGHT_M, _LOOKS_AHEAD_M = 40, 6.0, 24
_IN_SIGHT_M, _IN_SIGHT_RAD = 190.0, 0.9
_LINES_KEPT = 4
_lines: dict[str, "Line | None"] = {}


class Pose(NamedTuple):
    position: Xyz
    heading_rad: float
    velocity: Xyz = (0.0, 0.0, 0.0)
    turn_rad_s: float = 0.0


@dataclass(frozen=True, order=True)
class Sighting:
    after_s: float  # the take-off
    until_s: float  # when it has been passed
    place: str  # its name, or `LAKE`


@dataclass(frozen=True, eq=False)
class Line:
    stops: tuple[Stop, ...]
    flights: Floats  # (stops, steps, 4): x, y, z and heading
    sightings: tuple[tuple[Sighting, ...], ...]  # of each flight

    @property
    def flight_s(self) -> float:
        return (len(self.flights[0]) - 1) * STEP_S

    @property
    def headway_s(self) -> float:
        return self.flight_s + DWELL_S

    def pose(self, stop: int, flown_s: float) -> Pose:
        """Of a bus that took off from that stop so long ago."""
        flight = self.flights[stop % len(self.stops)]
        if not 0 < flown_s < self.flight_s:
            x, y, z, heading_rad = flight[-1 if flown_s > 0 else 0].tolist()
            return Pose((x, y, z), heading_rad)
        step = min(int(flown_s / STEP_S), len(flight) - 2)
        rates = (flight[step + 1] - flight[step]) / STEP_S
        x, y, z, heading_rad = (flight[step] + rates * (flown_s - step * STEP_S)).tolist()
        x_m_s, y_m_s, z_m_s, turn_rad_s = rates.tolist()
        return Pose((x, y, z), heading_rad, (x_m_s, y_m_s, z_m_s), turn_rad_s)

    def last_departure(self, time_s: float) -> tuple[int, float]:
        """By the timetable: the stop that the first bus last left, and when."""
        number = math.floor(time_s / self.headway_s)
        return number % len(self.stops), number * self.headway_s


def line_of(park: Park) -> Line | None:
    """None if there is nowhere to land. Makers' models do not move it."""
    if park.key not in _lines:
        if len(_lines) >= _LINES_KEPT:
            del _lines[next(iter(_lines))]
        bare = replace(park, added=()) if park.added else park
        _lines[park.key] = cached("bus", park.key, ["park_world/bus"], lambda: _plan(bare))
    return _lines[park.key]


def _plan(park: Park) -> Line | None:
    skyline = Skyline(park)
    if not (stops := find_stops(park, skyline)):
        return None
    legs = [_Leg(park, skyline, *ends) for ends in zip(stops, (*stops[1:], stops[0]), strict=True)]
    flight_s = 2 * _RISE_S + _SPEEDS_UP_S + max(leg.length_m for leg in legs) / CRUISE_M_S
    # It is timed for the worst, which is to rise and sink on the spot, and then for what it needs.
    waits_s = [leg.waits_s(flight_s) for leg in legs]
    flight_s = max(
        sum(waits) + _SPEEDS_UP_S + leg.length_m / CRUISE_M_S
        for leg, waits in zip(legs, waits_s, strict=True)
    )
    flight_s = math.ceil(max(flight_s, 2 * _RISE_S + _SPEEDS_UP_S))
    flown: list[Floats] = []
    for leg in legs:
        flight = leg.flight(flight_s)
        # Where the tour comes back along itself, one makes way for the other.
        for wide_m in _DETOURS_M:
            if all(np.linalg.norm((flight - f)[:, :3], axis=1).min() > _APART_M for f in flown):
                break
            flight = _Leg(park, skyline, *leg.stops, wide_m).flight(flight_s)
        flown.append(flight)
    return Line(stops, np.array(flown), _sightings(park, np.array(flown)))


class _Leg:
    """The way from one stop to the next, with a point for each metre of the tour."""

    def __init__(
        self, park: Park, skyline: Skyline, start: Stop, end: Stop, wide_m: float = 0.0
    ) -> None:
        self.stops = start, end
        loop, self._ends = park.loop, (start.berth, end.berth)
        self.length_m = (end.along_m - start.along_m) % loop.length_m or loop.length_m
        count, margin = round(self.length_m), 3 * _CUTS_CORNERS_M
        alongs_m = start.along_m + np.arange(-margin, count + margin + 1) * self.length_m / count
        tour = np.array([loop.beside(along_m, -_KEEPS_RIGHT_M) for along_m in alongs_m.tolist()])
        xz = smoothed(tour, _CUTS_CORNERS_M)[margin:-margin]
        xz += np.linspace(start.berth.xz - xz[0], end.berth.xz - xz[-1], len(xz))
        bulge_m = wide_m * np.sin(np.linspace(0, np.pi, len(xz)))[:, None]
        xz += smoothed(bulge_m * directions(xz)[:, ::-1] * (-1, 1), _CUTS_CORNERS_M / 2)
        tops_m = np.maximum(skyline.top_m(xz, _ROOM_M), skyline.ground_m(xz) + _PEOPLE_AND_SIGNS_M)
        self._xz, self._least_m = xz, tops_m + _OVER_THINGS_M
        wanted_m = np.maximum(self._least_m, skyline.ground_m(xz) + _OVER_GROUND_M)
        # The highest within the whole reach of the smoothing, so that smoothing never goes lower.
        reach = 3 * _LOOKS_AHEAD_M
        padded = np.pad(wanted_m, 2 * reach, "edge")
        highest_m = sliding_window_view(padded, 2 * reach + 1).max(axis=1)
        self._cruise_m = smoothed(highest_m[:, None], _LOOKS_AHEAD_M)[reach:-reach, 0]

    def waits_s(self, flight_s: float) -> tuple[float, float]:
        """For how long it only rises, and only sinks, in order to clear what is round the stops."""
        waits_s = [0.0, 0.0]
        while True:
            points, heights_m = self._course(flight_s, (waits_s[0], waits_s[1]))
            off_berth = np.minimum(points, len(self._xz) - 1 - points) > 0.4
            low = off_berth & (heights_m < self._least_m[points.round().astype(int)])
            ends = [half.any() for half in np.array_split(low, 2)]
            if not (late := [n for n in (0, 1) if ends[n] and waits_s[n] < _RISE_S]):
                return waits_s[0], waits_s[1]
            for end in late:
                waits_s[end] += 1.0

    def flight(self, flight_s: float) -> Floats:
        points, heights_m = self._course(flight_s, self.waits_s(flight_s))
        x, z = (np.interp(points, np.arange(len(self._xz)), axis) for axis in self._xz.T)
        ahead = np.gradient(self._xz, axis=0)
        bearings_rad = np.unwrap(np.arctan2(ahead[:, 0], ahead[:, 1]))
        wanted_rad = np.interp(points, np.arange(len(ahead)), bearings_rad)
        first_rad, last_rad = (
            near_rad + math.remainder(berth.heading_rad - near_rad, math.tau)
            for near_rad, berth in zip(wanted_rad[[0, -1]], self._ends, strict=True)
        )
        # It turns only where it has room to swing its ends.
        free = np.minimum(points, len(self._xz) - 1 - points) > 0.4
        free |= heights_m > self._least_m[points.round().astype(int)]
        first, last = np.flatnonzero(free)[[0, -1]]
        headings_rad = np.where(np.arange(len(points)) < first, first_rad, last_rad)
        headings_rad[first:last] = _gently(wanted_rad[first:last], first_rad, last_rad)
        return np.column_stack([x, heights_m, z, headings_rad])

    def _course(self, flight_s: float, waits_s: tuple[float, float]) -> tuple[Floats, Floats]:
        """At each step: the number of the point that it is over, and its height."""
        since_s = np.linspace(0, flight_s, round(flight_s / STEP_S) + 1)
        left_s = flight_s - since_s
        pace = _eased((since_s - waits_s[0]) / _SPEEDS_UP_S)
        pace *= _eased((left_s - waits_s[1]) / _SPEEDS_UP_S)
        points = np.cumsum(pace) / pace.sum() * (len(self._xz) - 1)
        berths_m = np.where(since_s < left_s, *(berth.position[1] for berth in self._ends))
        cruise_m = np.interp(points, np.arange(len(self._xz)), self._cruise_m)
        aloft = _eased(np.minimum(since_s, left_s) / _RISE_S)
        return points, berths_m + aloft * (cruise_m - berths_m)


def _eased(share: Floats) -> Floats:
    return np.asarray(0.5 - 0.5 * np.cos(np.pi * np.clip(share, 0, 1)))


def _gently(wanted_rad: Floats, first_rad: float, last_rad: float) -> Floats:
    """The same turns, spread out until none is fast. A hoverbus can slide sideways."""
    for spread in (15, 25, 40, 60, 90, 130):
        held = min(3 * spread, len(wanted_rad) // 2)
        middle = wanted_rad[held : len(wanted_rad) - held]
        padded = np.concatenate([[first_rad] * 2 * held, middle, [last_rad] * 2 * held])
        headings_rad = smoothed(padded[:, None], held // 3)[held:-held, 0]
        if np.abs(np.diff(headings_rad)).max() < FASTEST_TURN_RAD_S * STEP_S:
            return headings_rad
    return np.asarray(
        first_rad + (last_rad - first_rad) * _eased(np.linspace(0, 1, len(wanted_rad)))
    )


def _sightings(park: Park, flights: Floats) -> tuple[tuple[Sighting, ...], ...]:
    """Each place belongs to the flight on which it is ahead for longest, and nearest."""
    found: list[list[Sighting]] = [[] for _ in flights]
    for place in park.places.values():
        x, z = np.moveaxis(place.site.spot.xz - flights[..., :3:2], -1, 0)
        away_m = np.hypot(x, z)
        ahead = np.cos(np.arctan2(x, z) - flights[..., 3]) > math.cos(_IN_SIGHT_RAD)
        worth = ahead * np.maximum(_IN_SIGHT_M - away_m, 0)
        if worth.any():
            best = int(worth.sum(axis=1).argmax())
            steps = np.flatnonzero(worth[best] > 0.35 * worth[best].max())
            after_s, until_s = (steps[[0, -1]] * STEP_S).tolist()
            found[best].append(Sighting(after_s, until_s, place.name))
    afloat = park.land.heights.at(flights[..., 0], flights[..., 2]) < WATER_LEVEL_M
    if len(steps := np.flatnonzero(afloat[best := int(afloat.sum(axis=1).argmax())])) > 5 / STEP_S:
        found[best].append(Sighting(steps[0].item() * STEP_S, steps[-1].item() * STEP_S - 4, LAKE))
    return tuple(tuple(sorted(each)) for each in found)
