"""The crowd's state: one row of each array for each figure that there may be."""

from enum import IntEnum

import numpy as np

from park_director.crowd.courses import ROW, Course, Indices
from park_director.parts import TICKS_PER_S

TICK_S = 1 / TICKS_PER_S
STEERS_EVERY = 4  # ticks
NOBODY = -1
PERSON_M = 0.26  # its radius
BIKE_M, BIKE_HALF_LENGTH_M = 0.33, 0.55
_FIRST_POOL = 1 << 14


class Mode(IntEnum):
    ABSENT = 0
    STANDING = 1  # It turns to `facing`, and dodges what would run it down.
    GOING = 2  # along its course
    GLIDING = 3  # straight to `goal`, through furniture or the air
    FIXED = 4  # on a seat, or aloft


class People:
    def __init__(self, capacity: int) -> None:
        def zeros(kind: type = float) -> np.ndarray:
            return np.zeros(capacity, kind)

        self.mode, self.locale = zeros(int), zeros(int)
        self.at, self.y, self.heading_rad = zeros(complex), zeros(), zeros()
        self.velocity, self.climb_m_s, self.turn_rad_s = zeros(complex), zeros(), zeros()
        self.rides, self.radius_m, self.half_length_m = zeros(bool), zeros(), zeros()
        self.crank_rad, self.crank_rad_s = zeros(), zeros()

        # What it wants.
        self.wish_m_s, self.facing_rad = zeros(), zeros()
        self.from_edge_m = zeros()  # how far in from its side of the path it likes to be
        self.goal, self.goal_y, self.glide_s = zeros(complex), zeros(), zeros()
        self.leader, self.behind_m = zeros(int) + NOBODY, zeros()
        self.stops = zeros(bool)  # at its course's end; otherwise it asks for more on the move
        self.is_bold = zeros(bool)  # It does not give way to visitors: it is timed to miss them.
        self.wary_s = zeros()  # for which it keeps to the verge

        # What steering has decided.
        self.lane_m, self.pace_m_s, self.speed_m_s = zeros(), zeros(), zeros()
        self.steer_rad_s, self.sidestep = zeros(), zeros(complex)
        self.shuffle, self.shuffle_s = zeros(complex), zeros()
        self.anchor, self.stalled_s = zeros(complex), zeros()
        self.was_blocked, self.has_told = zeros(bool), zeros(bool)  # of its last course

        # Rows of the `pool`: its course's ends, its leg's, where it is, and where it is to stop.
        self.first, self.last, self.leg_first, self.leg_last = (zeros(int) for _ in range(4))
        self.row, self.end, self.has_course = zeros(int), zeros(int), zeros(bool)
        self.pool: Course = np.zeros(_FIRST_POOL, ROW)
        self._used = 0

    def those(self, mode: Mode) -> Indices:
        return np.flatnonzero(self.mode == mode)

    def course(self, figure: int) -> Course:
        return self.pool[self.first[figure] : self.last[figure] + 1]

    def give(self, figure: int, course: Course, row: int = 0) -> None:
        self.has_course[figure] = False
        if self._used + len(course) > len(self.pool):
            self._compact(len(course))
        first, self._used = self._used, self._used + len(course)
        self.pool[first : self._used] = course
        self.first[figure], self.has_course[figure] = first, True
        self.last[figure] = self.end[figure] = self._used - 1
        self.begin_leg(figure, first + row)

    def begin_leg(self, figure: int, row: int) -> None:
        first = self.first[figure]
        doors = first + np.flatnonzero(np.diff(self.course(figure)["locale"]))
        self.leg_first[figure] = doors[doors < row].max(initial=first - 1) + 1
        self.leg_last[figure] = doors[doors >= row].min(initial=self.last[figure])
        self.row[figure] = row

    def _compact(self, wanted: int) -> None:
        live = np.flatnonzero(self.has_course)
        lengths = self.last[live] - self.first[live] + 1
        self._used = int(lengths.sum())
        shifts = lengths.cumsum() - lengths - self.first[live]
        pool = np.zeros(max(3 * (self._used + wanted), _FIRST_POOL), ROW)
        pool[: self._used] = self.pool[np.arange(self._used) - np.repeat(shifts, lengths)]
        self.pool = pool
        for rows in (self.first, self.last, self.leg_first, self.leg_last, self.row, self.end):
            rows[live] += shifts
