"""Keeps a walker with a rider: beside and a little ahead, in their picture but not their way."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import NamedTuple

import numpy as np

from character_data.rotations import Floats
from park_world.park import Park
from park_world.routes.ground import (
    BODY_RADIUS_M,
    SAMPLE_M,
    Location,
    back_through,
    door_towards,
    survey,
)
from park_world.routes.journey import Journey
from park_world.routes.sight import arrival, in_view
from park_world.routes.walking import HURRY_M_S, Walker, Wish
from park_world.routes.ways import Way
from park_world.things import Spot, as_xyz, heading_to, turned

AskWay = Callable[[Location, Location], Future[Way | None]]

AHEAD_M, BESIDE_M = 3.2, 1.4
MOVING_M_S = 0.3
_LANES_M = np.array([BESIDE_M, -BESIDE_M, 1.0, -1.0, 0.0])  # to the rider's left
_LOOK_EVERY_S = 0.1
_GAIN_PER_S = 1.5
_SETTLED_M, _UNSETTLED_M = 0.3, 0.9
_FAR_M = 20.0
_LOST_AFTER_S = 1.0
_FAN_RAD = np.array([0.0, 0.15, -0.15, 0.35, -0.35, 0.65, -0.65, 1.1, -1.1])


class _Post(NamedTuple):
    """Where the walker should be, and which way that point is going."""

    location: Location
    heading_rad: float


class Escort:
    def __init__(self, ask_way: AskWay) -> None:
        self._ask_way = ask_way
        self._asked: Future[Way | None] | None = None
        self._journey: Journey | None = None
        self._lane_m = BESIDE_M
        self._unlooked_s, self._lost_s = math.inf, 0.0
        self._wish, self._wished_in = Wish(), ""
        self._settled = False
        self.caught_up = False

    def step(
        self, park: Park, walker: Walker, rider: Walker, others: Sequence[Walker], elapsed_s: float
    ) -> Walker:
        """Where it is next. It is put elsewhere only where no rider can see it arrive."""
        self._unlooked_s += elapsed_s
        if self._unlooked_s >= _LOOK_EVERY_S or walker.locale != self._wished_in:
            since_s, self._unlooked_s = min(self._unlooked_s, 0.5), 0.0
            walker = self._look(park, walker, rider, others, since_s)
            self._wished_in = walker.locale
        if self._journey:
            self._wish = self._journey.wish(walker, elapsed_s)
        return walker.after(park, self._wish, elapsed_s)

    def _look(
        self, park: Park, walker: Walker, rider: Walker, others: Sequence[Walker], since_s: float
    ) -> Walker:
        post = self._post(park, walker, rider)
        self._wish, apart_m, open_way = self._chase(park, walker, rider, post)
        self.caught_up = apart_m < 3.0
        self._lost_s = 0.0 if open_way and apart_m < _FAR_M else self._lost_s + since_s
        if not self._lost_s:
            self._journey = self._asked = None
            return walker
        if apart_m < _FAR_M and self._lost_s < _LOST_AFTER_S:
            return walker
        following = self._journey and self._journey.left_m < 2 * _FAR_M
        if not (following and rider.speed_m_s < MOVING_M_S) and not (
            self._asked or in_view(park, rider, walker.location)
        ):
            entered = arrival(park, rider, others, self._lane_m)
            if entered and (entered.locale, entered.position) != (walker.locale, walker.position):
                self._journey, self._lost_s = None, 0.0
                self._wish = Wish(entered.heading_rad, entered.pace_m_s)
                if rider.speed_m_s < MOVING_M_S:
                    self._asked = self._ask_way(entered.location, post.location)
                return entered
        self._go_round(walker, rider, post)
        return walker

    def _go_round(self, walker: Walker, rider: Walker, post: _Post) -> None:
        journey = self._journey
        if self._asked is None:
            over = journey is None or journey.arrived or journey.stuck
            if over or (journey and math.dist(journey.way.end.xz, post.location.xz) > _FAR_M):
                self._asked = self._ask_way(walker.location, post.location)
        elif self._asked.done():
            way, self._asked, self._lost_s = self._asked.result(), None, 1e-6
            self._journey = Journey(way, _fastest_m_s(rider)) if way else None
        if self._asked and not journey:
            self._wish = Wish()

    def _post(self, park: Park, walker: Walker, rider: Walker) -> _Post:
        """In the best lane along the arc that the rider is on. With none, well ahead of them."""
        speed_m_s = rider.speed_m_s
        ahead_m = AHEAD_M + 0.12 * speed_m_s
        along_m = np.arange(0.0, ahead_m + 0.3 + 0.6 * speed_m_s, SAMPLE_M)
        bend_rad = rider.turn_rad_s * min(speed_m_s, 1.0) / max(speed_m_s, 3.0) * along_m
        headings_rad = rider.heading_rad + np.clip(bend_rad, -0.9, 0.9)
        forward = np.column_stack([np.sin(headings_rad), 0 * along_m, np.cos(headings_rad)])
        middle = rider.position + SAMPLE_M * (forward.cumsum(axis=0) - forward[0])
        out_m = _LANES_M[:, None] * np.minimum(along_m / (0.7 * AHEAD_M), 1.0)
        lanes = middle + out_m[..., None] * turned(forward, math.pi / 2)
        found = survey(park, rider.locale, lanes, BODY_RADIUS_M + 0.05)
        free = found.free
        for beyond in found.doors.values():  # It goes through only those that the rider will.
            if not (beyond[-1, -1] and speed_m_s > MOVING_M_S):
                free = free & ~beyond
        free_m = free.sum(axis=1) * SAMPLE_M

        x, _, z = Spot(rider.position, rider.heading_rad).inward(walker.position).tolist()
        passing = walker.locale == rider.locale and abs(z) < 2.0 and abs(x) < 4.0
        scores = np.minimum(free_m, ahead_m) + 0.6 * free_m + 0.4 * (self._lane_m == _LANES_M)
        scores += np.abs(_LANES_M) * 1.5 - (_LANES_M * x < 0) * (6.0 if passing else 1.0)
        scores[-1] -= 1.5 if speed_m_s < MOVING_M_S else 0.0
        lane = int(scores.argmax())
        self._lane_m = float(_LANES_M[lane])
        wanted_m = ahead_m + (0.0 if self._lane_m else 1.5)
        sample = max(min(round(wanted_m / SAMPLE_M), int(free[lane].sum()) - 1), 0)
        point = lanes[lane, sample].copy()
        point[1], heading_rad = found.heights_m[lane, sample], float(headings_rad[sample])
        for door, beyond in found.doors.items():
            if beyond[lane, sample]:
                there = Location(door.to, as_xyz(door.through(point)))
                return _Post(there, heading_rad + door.turn_rad)
        return _Post(Location(rider.locale, as_xyz(point)), heading_rad)

    def _chase(
        self, park: Park, walker: Walker, rider: Walker, post: _Post
    ) -> tuple[Wish, float, bool]:
        """What to do, how far off the post is, and whether the way there is open."""
        here, goal, heading_rad = np.array(walker.position), np.array(post[0][1]), post.heading_rad
        door = None
        if post.location.locale != walker.locale:
            if (door := door_towards(park, walker.location, post.location)) is None:
                return Wish(), math.inf, False
            goal, heading_rad = back_through(door, goal), heading_rad - door.turn_rad
        apart_m, moving = math.dist(here, goal), rider.speed_m_s > MOVING_M_S
        if apart_m > _FAR_M:
            return Wish(), apart_m, False
        self._settled = not moving and apart_m < (_UNSETTLED_M if self._settled else _SETTLED_M)
        if self._settled:
            return Wish(_bearing(park, walker, rider)), apart_m, True

        velocity = turned((0, 0, rider.speed_m_s), heading_rad) + _GAIN_PER_S * (goal - here)
        # It waits for a rider who is coming, and does not run back to meet them.
        onward = turned((0, 0, 1), heading_rad)
        if moving and (short_m_s := 0.3 * rider.speed_m_s - float(velocity @ onward)) > 0:
            velocity += short_m_s * onward
        speed_m_s = min(math.hypot(*velocity[::2]), _fastest_m_s(rider))
        wanted_rad = heading_to((0, 0), as_xyz(velocity)[::2])
        if door:
            x, _, z = door.spot.inward(here).tolist()
            half_m = max(door.width_m / 2 - 2 * BODY_RADIUS_M, 0.0)
            at_x = min(max(float(door.spot.inward(goal)[0]), -half_m), half_m)
            aim = door.spot.outward((at_x, 0, -0.5 if abs(x) < half_m + max(z, 0) else 1.5))
            wanted_rad = heading_to(walker.location.xz, as_xyz(aim)[::2])
        elif walker.locale == rider.locale:
            wanted_rad = _past(walker, rider, wanted_rad)
        reach_m = 0.6 + 0.6 * speed_m_s if moving else min(apart_m, 6.0)
        lines = _fan(here, wanted_rad + _FAN_RAD, reach_m)
        found = survey(park, walker.locale, lines)
        free = found.free
        for other, beyond in found.doors.items():
            free = free & ~(beyond & (other is not door and not moving))
        shares = free.mean(axis=1)
        best = int((shares - 0.25 * np.abs(_FAN_RAD)).argmax())
        open_way = shares[best] > 0.6 and abs(_FAN_RAD[best]) < 1.0 if moving else shares[0] > 0.95
        speed_m_s *= 0.4 + 0.6 * float(shares[best])
        wish = Wish(wanted_rad + float(_FAN_RAD[best]), speed_m_s)
        return wish, apart_m, bool(open_way and abs(goal[1] - here[1]) < 1.0 + 0.5 * apart_m)


def _fastest_m_s(rider: Walker) -> float:
    return HURRY_M_S + 1.1 * rider.speed_m_s


def _past(walker: Walker, rider: Walker, wanted_rad: float) -> float:
    """Round the side of the rider that it is on, if its way would lead through them."""
    away_m = math.dist(walker.location.xz, rider.location.xz)
    bearing_rad = heading_to(walker.location.xz, rider.location.xz)
    off_rad = math.remainder(wanted_rad - bearing_rad, math.tau)
    least_rad = math.asin(min(BESIDE_M / max(away_m, 1e-6), 1.0))
    behind = abs(math.remainder(bearing_rad - rider.heading_rad, math.tau)) < 1.2
    if behind and abs(off_rad) < least_rad:
        return bearing_rad + math.copysign(least_rad, off_rad)
    return wanted_rad


def _bearing(park: Park, walker: Walker, rider: Walker) -> float:
    position = np.array(rider.position)
    if door := door_towards(park, walker.location, rider.location):
        position = back_through(door, position)
    return heading_to(walker.location.xz, as_xyz(position)[::2])


def _fan(start: Floats, headings_rad: Floats, reach_m: float) -> Floats:
    along_m = np.linspace(0.0, reach_m, math.ceil(reach_m / SAMPLE_M) + 1)
    ways = np.column_stack([np.sin(headings_rad), 0 * headings_rad, np.cos(headings_rad)])
    return np.asarray(start + ways[:, None] * along_m[:, None])
