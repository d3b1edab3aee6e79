"""How sound gets from where it is made to the ears: distance, direction, Doppler, walls, doors."""

import math
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from operator import sub
from typing import NewType

import numpy as np

from audio_engine.hearing.walls import Walls
from audio_engine.scene import ARRIVAL_COLUMNS, GAIN, OUTDOORS, Play, Room
from character_data.rotations import Floats
from network_layer import Motion
from network_layer.kinds.sounds import MAX_DOORS
from park_world import Door, Park, Xyz

SOUND_M_S = 343.0
HEAD_M = 1.5  # over a figure's root
DOOR_CARRIES_M = 60.0
BEHIND_WALL_GAIN, BEHIND_WALL_TREBLE = 0.4, 0.08
_FASTEST_M_S = 100.0
_DOORWAY_M = 0.6  # A door is heard from this far in front, clear of its own wall.
_OTHERS_SCENERY = 0.3
_SUM = np.ones(3)
_INDOORS = Room(0.3, 1.2, 0.7, 0.015)
_ROOMS = {  # by the kind of building
    "museum": Room(0.35, 2.2, 0.7, 0.025),
    "velodrome": Room(0.3, 2.8, 0.55, 0.06),
    "outer-space": Room(0.3, 6.0, 1.0, 0.12),
    "little-house": Room(0.3, 0.45, 0.6, 0.005),
    "lodge": Room(0.3, 0.8, 0.55, 0.01),
    "obelisk": Room(0.4, 3.6, 0.85, 0.02),
}


Emitter = NewType("Emitter", bytes)
"""A packed row of numbers, so that a table of many is quickly made."""
_EMITTER = struct.Struct("14d")

Sounding = tuple[Play | str, str, Emitter]
"""What is played, or the id of a figure that may speak; its locale; and how it is given out."""


def emitter(
    position: Xyz,
    gain: float,
    near_m: float,
    range_m: float,
    velocity: Xyz = (0.0, 0.0, 0.0),
    time_s: float = 0.0,  # at which it was at `position`
    pitch: float = 1.0,
    *,
    doppler: bool = False,
    ambient: bool = False,
    scenery: bool = False,  # Only the first ear hears it in full.
) -> Emitter:
    """Its gain holds within `near_m`, halves as the way doubles, and is gone at `range_m`."""
    sound = gain, near_m, range_m, pitch, doppler, ambient, scenery
    return Emitter(_EMITTER.pack(*position, *velocity, time_s, *sound))


@dataclass(frozen=True)
class Ear:
    """Distances count from the figure's head, and directions from a camera `behind_m` it."""

    figure: str
    motion: Motion
    behind_m: float = 0.0

    @property
    def head(self) -> Xyz:
        x, y, z = self.motion.position
        return x, y + HEAD_M, z


@dataclass(frozen=True)
class Way:
    """Into an ear, from `start` in `locale`: the ear itself, or the far side of a door."""

    ear: Ear
    leads: bool
    locale: str
    start: Xyz
    heading_rad: float  # of the ear, as it would be in that locale
    door: Door | None = None
    to_door: Xyz = (0.0, 0.0, 0.0)  # from the head

    @property
    def rest_m(self) -> float:
        return math.hypot(*self.to_door)


class Acoustics:
    def __init__(self, park: Park) -> None:
        self._park, self._walls = park, Walls(park)
        inside = (site for site in park.sites if site.plan.inside)
        self._rooms = {site.locale: _ROOMS.get(site.plan.kind, _INDOORS) for site in inside}

    def room(self, locale: str) -> Room:
        return self._rooms.get(locale, OUTDOORS)

    def ways(self, ears: Sequence[Ear]) -> list[Way]:
        ways = []
        for ear in ears:
            locale, head, leads = ear.motion.parent.name, ear.head, ear is ears[0]
            ways.append(Way(ear, leads, locale, head, ear.motion.heading_rad))
            ways += [self._through(door, ear, leads) for door in self._doors(locale, head)]
        return ways

    def arrivals(
        self,
        ways: Sequence[Way],
        locales: Sequence[str],
        emitters: Sequence[Emitter],
        time_s: float,
    ) -> Floats:
        """One for each emitter: as loud as by its best way, from between all that it takes."""
        table = np.frombuffer(bytearray().join(emitters)).reshape(len(emitters), -1)
        table[:, :3] += table[:, 3:6] * (time_s - table[:, 6:7])
        # There is one reverberation, which is that of the first ear's locale.
        reverberant, present = ways[0].locale, set(locales)
        ways = [way for way in ways if way.locale in present]
        if len(ways) == len(present) == 1:
            return self._along(ways[0], table, dry=ways[0].ear.motion.parent.name != reverberant)
        names = np.array(locales)
        best = np.zeros((len(emitters), ARRIVAL_COLUMNS))
        directions, powers = np.zeros((len(emitters), 3)), np.full(len(emitters), 1e-30)
        for way in ways:
            rows = (names == way.locale).nonzero()[0]
            heard = self._along(way, table[rows], dry=way.ear.motion.parent.name != reverberant)
            power = heard[:, GAIN] ** 2
            directions[rows] += heard[:, :GAIN] * power[:, None]
            powers[rows] += power
            louder = heard[:, GAIN] > best[rows, GAIN]
            best[rows[louder]] = heard[louder]
        best[:, :GAIN] = directions / powers[:, None]
        return best

    def _doors(self, locale: str, head: Xyz) -> list[Door]:
        doors = self._park.locales[locale].doors
        near = [door for door in doors if math.dist(door.spot.position, head) < DOOR_CARRIES_M]
        return sorted(near, key=lambda door: math.dist(door.spot.position, head))[:MAX_DOORS]

    def _is_hidden(self, door: Door, ear: Ear) -> bool:
        front = np.subtract(_before(door.spot.position, door.spot.heading_rad), ear.head)
        return bool(self._walls.between(ear.motion.parent.name, ear.head, front[None])[0])

    def _through(self, door: Door, ear: Ear, leads: bool) -> Way:
        x, y, z = map(sub, door.spot.position, ear.motion.position)
        start = _before(door.exit.position, door.exit.heading_rad)
        heading_rad = ear.motion.heading_rad + door.turn_rad
        return Way(ear, leads, door.to, start, heading_rad, door, (x, y, z))

    def _along(self, way: Way, table: Floats, *, dry: bool) -> Floats:
        offsets, velocities = table[:, :3] - way.start, table[:, 3:6]
        gain, near_m, range_m, pitch, doppler, ambient, scenery = table[:, 7:].T
        away_m = _lengths(offsets) + 1e-6
        way_m, ear = away_m + way.rest_m, way.ear
        nearness = near_m / np.maximum(way_m, near_m)
        fading_m = np.minimum(range_m / 3, np.maximum(range_m - near_m, 1.0))
        gain = gain * nearness * np.minimum(np.maximum((range_m - way_m) / fading_m, 0), 1)
        if not way.leads:
            gain *= 1 - scenery * (1 - _OTHERS_SCENERY)
        hidden = self._walls.between(way.locale, way.start, offsets) & (ambient == 0)
        if way.door:
            hidden |= self._is_hidden(way.door, ear)
        treble = np.where(hidden, BEHIND_WALL_TREBLE, 1.0)
        gain[hidden] *= BEHIND_WALL_GAIN

        directions = offsets @ _to_head(way.heading_rad)
        directions[:, 2] -= ear.behind_m
        directions *= ((1 - ambient) / np.maximum(_lengths(directions), 0.5))[:, None]
        closing_m_s = offsets @ ear.motion.velocity / away_m
        if way.door:
            # From afar it all comes out of the doorway. On the threshold there is no door.
            opening = min(1.0, way.door.width_m / (way.rest_m + 1e-6))
            towards = np.divide(way.to_door, way.rest_m + 1e-6)
            afar = way.rest_m / (way.rest_m + 1.0)
            directions += afar * (towards @ _to_head(ear.motion.heading_rad) - directions)
            gain *= np.minimum(opening / nearness, 1)
            gain *= min(max(3 - 3 * way.rest_m / DOOR_CARRIES_M, 0), 1)
            treble *= 0.5 + 0.5 * opening
            closing_m_s = towards @ ear.motion.velocity
        leaving_m_s = (offsets * velocities) @ _SUM / away_m
        shift = (SOUND_M_S + _bounded(closing_m_s)) / (SOUND_M_S + _bounded(leaving_m_s))
        wet = (0.0 if dry else 1.0) * (1 - 0.65 * nearness)
        return np.array([*directions.T, gain, pitch * shift**doppler, treble, wet]).T


def _lengths(vectors: Floats) -> Floats:
    return np.sqrt((vectors * vectors) @ _SUM)


def _bounded(speeds_m_s: Floats) -> Floats:
    return np.minimum(np.maximum(speeds_m_s, -_FASTEST_M_S), _FASTEST_M_S)


def _before(threshold: Xyz, heading_rad: float) -> Xyz:
    x, y, z = threshold
    return (
        x + _DOORWAY_M * math.sin(heading_rad),
        y + HEAD_M,
        z + _DOORWAY_M * math.cos(heading_rad),
    )


def _to_head(heading_rad: float) -> Floats:
    """For row vectors: right, up and back. At heading zero, +Z is ahead and +X is left."""
    sine, cosine = math.sin(heading_rad), math.cos(heading_rad)
    return np.array([[-cosine, 0.0, -sine], [0.0, 1.0, 0.0], [sine, 0.0, -cosine]])
