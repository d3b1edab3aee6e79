"""The crowd as its users see it: put a figure somewhere, send it off, and hear when it is there."""

from collections.abc import Sequence

import numpy as np

from park_director.crowd.courses import Course, flat
from park_director.crowd.moving import move
from park_director.crowd.neighbours import Bodies, Mover
from park_director.crowd.network import Network
from park_director.crowd.people import (
    BIKE_HALF_LENGTH_M,
    BIKE_M,
    NOBODY,
    PERSON_M,
    STEERS_EVERY,
    TICK_S,
    Mode,
    People,
)
from park_director.crowd.planning import Planner
from park_director.crowd.steering import NEAR_M, STEER_S, steer
from park_world import Spot, Xyz
from park_world.routes import Location

Arrival = tuple[int, bool]
"""A figure, and whether it got there."""

_ASKS_ROWS = 6  # before the end of a course that it is not to stop at
_HEADWAY_M = 0.6
_SHUFFLES_AFTER_S, _GIVES_UP_AFTER_S = 1.6, 5.0
_SHUFFLE_S, _SHUFFLE_M_S, _SHUFFLE_WAYS = 1.2, 0.9, 10


class Crowd:
    """Figures are numbered from 0 to below `capacity`."""

    def __init__(self, network: Network, capacity: int, seed: int) -> None:
        self.network, self.people = network, People(capacity)
        self.planner = Planner(network, self.people)
        self.locales = {name: number for number, name in enumerate(network.park.locales)}
        self._random = np.random.default_rng(seed)
        self._bodies = Bodies.of(self.people, (), self.locales)
        self._touching = np.zeros(0, int), np.zeros(0, int)
        self._tick = 0

    @property
    def looks_round(self) -> bool:
        """Whether the next step reads its movers."""
        return self._tick % STEERS_EVERY == 0

    def has_room(self, place: Location, radius_m: float, but: int = NOBODY) -> bool:
        people, bodies, count = self.people, self._bodies, len(self.people.mode)
        bodies.at[:count], bodies.y[:count], bodies.locale[:count] = (
            people.at,
            people.y,
            people.locale,
        )
        bodies.radius_m[:count], bodies.half_length_m[:count] = (
            people.radius_m,
            people.half_length_m,
        )
        bodies.present[:count] = people.mode != Mode.ABSENT
        room_m = np.abs(bodies.at - flat(place.position)) - bodies.radius_m - bodies.half_length_m
        near = bodies.present & (bodies.locale == self.locales[place.locale]) & (room_m < radius_m)
        near &= np.abs(bodies.y - place.position[1]) < 2.0
        return all(each == but for each in np.flatnonzero(near))

    def put(self, figure: int, locale: str, spot: Spot, *, rides: bool, size: float = 1.0) -> None:
        people = self.people
        self.remove(figure)
        people.mode[figure], people.locale[figure] = Mode.STANDING, self.locales[locale]
        people.at[figure], people.y[figure] = flat(spot.position), spot.position[1]
        people.heading_rad[figure] = people.facing_rad[figure] = spot.heading_rad
        people.rides[figure] = rides
        people.radius_m[figure] = (BIKE_M if rides else PERSON_M) * size
        people.half_length_m[figure] = BIKE_HALF_LENGTH_M * rides * size

    def remove(self, figure: int) -> None:
        people = self.people
        people.mode[figure], people.leader[figure] = Mode.ABSENT, NOBODY
        for each in (people.has_course, people.was_blocked, people.velocity, people.speed_m_s):
            each[figure] = 0
        one, other = self._touching
        kept = (one != figure) & (other != figure)
        self._touching = one[kept], other[kept]

    def send(self, figure: int, course: Course, speed_m_s: float, *, stops: bool = True) -> None:
        people = self.people
        people.give(figure, course)
        people.mode[figure], people.leader[figure] = Mode.GOING, NOBODY
        people.wish_m_s[figure], people.stops[figure] = speed_m_s, stops
        people.was_blocked[figure] = people.has_told[figure] = people.is_bold[figure] = False
        people.anchor[figure], people.stalled_s[figure] = people.at[figure], 0.0

    def halt(self, figure: int, facing_rad: float | None = None) -> None:
        """One who is seated or aloft stays so."""
        people = self.people
        people.facing_rad[figure] = people.heading_rad[figure] if facing_rad is None else facing_rad
        people.is_bold[figure] = False
        if people.mode[figure] == Mode.GOING:
            people.mode[figure] = Mode.STANDING

    def glide(self, figure: int, to: Xyz, seconds: float) -> None:
        """It heeds other bodies, but neither walls nor the ground. There it stays, `FIXED`."""
        people = self.people
        people.mode[figure], people.glide_s[figure] = Mode.GLIDING, seconds
        people.goal[figure], people.goal_y[figure] = flat(to), to[1]

    def land(self, figure: int) -> None:
        self.people.mode[figure] = Mode.STANDING

    def step(self, movers: Sequence[Mover]) -> list[Arrival]:
        people, arrivals = self.people, []
        if self.looks_round:
            self._bodies = bodies = Bodies.of(people, movers, self.locales)
            everybody = np.flatnonzero(bodies.present)
            one, other = bodies.pairs(everybody[everybody < len(people.mode)], everybody, NEAR_M)
            reach_m = bodies.radius_m + bodies.half_length_m + 0.4
            reach_m += STEER_S * np.abs(bodies.velocity)
            may_touch = (
                np.abs(bodies.at[one] - bodies.at[other]) < reach_m[one] + reach_m[other] + 0.5
            )
            self._touching = one[may_touch], other[may_touch]
            steer(people, bodies, (one, other))
            arrivals = self._arrivals()
        move(people, self._bodies, self._touching, self.planner.park)
        self._tick += 1
        for figure in np.flatnonzero((people.mode == Mode.GLIDING) & (people.glide_s < TICK_S / 2)):
            has_arrived = bool(abs(people.goal[figure] - people.at[figure]) < 0.01)
            if has_arrived or people.glide_s[figure] < -_GIVES_UP_AFTER_S / 2:
                people.mode[figure] = Mode.FIXED
                arrivals.append((int(figure), has_arrived))
        return arrivals

    def _arrivals(self) -> list[Arrival]:
        people, pool = self.people, self.people.pool
        going = people.those(Mode.GOING)
        stalled_s = self._watch_headway(going)
        end, rows_left = people.end[going], people.end[going] - people.row[going]
        short_m = ((pool["at"][end] - people.at[going]) * pool["ahead"][end].conj()).real
        on_last_leg = people.leg_last[going] >= end
        there = ((rows_left <= 1) & (short_m < 0.25)) | ((rows_left <= 2) & (stalled_s > 1.5))
        there &= on_last_leg
        blocked = ~there & (stalled_s > _GIVES_UP_AFTER_S)
        asks = ~people.stops[going] & (rows_left <= _ASKS_ROWS) & on_last_leg
        tells = (there | blocked | asks) & ~people.has_told[going]
        people.has_told[going[tells]], people.was_blocked[going[blocked]] = True, True
        for figure in going[there | blocked].tolist():
            self.halt(figure)
        return list(zip(going[tells].tolist(), (~blocked[tells]).tolist(), strict=True))

    def _watch_headway(self, going: np.ndarray) -> np.ndarray:
        """Whoever gets nowhere shuffles aside, which undoes any knot of people."""
        people = self.people
        moved = np.abs(people.at[going] - people.anchor[going]) > _HEADWAY_M
        content = moved & (people.shuffle_s[going] < -0.6) | (people.wish_m_s[going] < 0.45)
        people.anchor[going[moved]] = people.at[going[moved]]
        people.stalled_s[going] = stalled_s = np.where(
            content, 0.0, people.stalled_s[going] + STEER_S
        )
        stuck = going[(stalled_s > _SHUFFLES_AFTER_S) & (people.shuffle_s[going] < -1.2)]
        for figure in stuck.tolist():
            people.shuffle[figure] = _SHUFFLE_M_S * self._roomiest_way(figure)
        people.shuffle_s[stuck] = _SHUFFLE_S
        return stalled_s

    def _roomiest_way(self, figure: int) -> complex:
        """Of a few to the sides and back, the one that solids and other bodies hinder least."""
        people, bodies, reach_m = self.people, self._bodies, _SHUFFLE_S * _SHUFFLE_M_S
        turns_rad = np.linspace(1.2, 4.7, _SHUFFLE_WAYS) + self._random.uniform(0.0, 0.4)
        ways = np.exp(1j * (people.heading_rad[figure] + turns_rad))
        locale, position = self.planner.location(figure)
        ends = self.planner.park.locales[locale].slide(
            np.tile(position, (len(ways), 1)),
            reach_m * np.column_stack([ways.imag, ways.real]),
            PERSON_M,
        )
        free_m = np.hypot(ends[:, 0] - position[0], ends[:, 2] - position[2])
        others = bodies.present & (bodies.locale == people.locale[figure])
        others[figure] = False
        offsets = (bodies.at[others] - people.at[figure]) * ways[:, None].conj()
        apart_m = bodies.radius_m[others] + bodies.half_length_m[others] + people.radius_m[figure]
        in_way = (offsets.real > 0) & (np.abs(offsets.imag) < apart_m)
        clear_m = np.where(in_way, np.abs(offsets) - apart_m, reach_m).min(axis=1, initial=reach_m)
        # Chance decides among equals, so that a knot does not tie itself again in the same way.
        room_m = np.minimum(free_m, clear_m) + self._random.uniform(0.0, 0.1, len(ways))
        return complex(ways[room_m.argmax()])
