"""Which part of the map is on the screen. Pixels count from the bottom left, as in Kivy."""

import copy
import math

import numpy as np
from numpy.typing import ArrayLike

from character_data.rotations import Floats
from handheld_app.maps.painter import extent_of
from park_world import PARK_LOCALE, Park, Xz

Box = tuple[float, float, float, float]  # x, y, width and height
CLOSEST_M_PER_DP, FIGURE_M_PER_DP, PLACE_M_PER_DP = 0.018, 0.08, 0.2
_GLIDE_S = 0.14


class MapView:
    """`centre` is in the middle of `room`, which is what no panel covers of `box`."""

    def __init__(self, park: Park) -> None:
        self.park, self.locale = park, PARK_LOCALE
        self.box: Box = (0.0, 0.0, 1.0, 1.0)
        self.room: Box = self.box
        self.unit = 1.0  # pixels in a dp
        self.centre, self.m_per_dp = np.array(park.start.xz), PLACE_M_PER_DP
        self.following = ""  # an object's id
        self._extent = np.array(extent_of(park, self.locale))
        self._goal: tuple[Floats, float] | None = None

    @property
    def pixel_m(self) -> float:
        return self.m_per_dp / self.unit

    @property
    def state(self) -> tuple[object, ...]:
        return self.locale, self.box, self.room, self.pixel_m, *self.centre.tolist()

    @property
    def settled(self) -> bool:
        return self._goal is None

    @property
    def middle(self) -> tuple[float, float]:
        x, y, width, height = self.room
        return x + width / 2, y + height / 2

    def once_settled(self) -> "MapView":
        later = copy.copy(self)
        later.step(math.inf)
        return later

    def pixels(self, xz: ArrayLike) -> Floats:
        return np.asarray((np.asarray(xz) - self.centre) * (1, -1) / self.pixel_m + self.middle)

    def xz(self, pixel: ArrayLike) -> Xz:
        x, z = (self.centre + np.subtract(pixel, self.middle) * (1, -1) * self.pixel_m).tolist()
        return x, z

    def lay_out(self, box: Box, room: Box, unit: float) -> None:
        """A panel that opens does not jolt the map."""
        before, same = self.middle, box == self.box
        self.box, self.room, self.unit = box, room, unit
        if same and before != self.middle and not self._goal:
            self.centre = self.centre + np.subtract(self.middle, before) * (1, -1) * self.pixel_m

    def drag(self, start: ArrayLike, end: ArrayLike, zoom: float = 1.0) -> None:
        """What was under `start` comes under `end`."""
        held = self.xz(start)
        self._goal, self.following = None, ""
        wanted = self.m_per_dp / zoom
        self.m_per_dp = max(self._allowed(wanted), min(wanted, self.m_per_dp))
        self.centre = np.clip(self.centre + held - self.xz(end), *self._extent)

    def zoom(self, factor: float) -> None:
        centre, m_per_dp = self._goal or (self.centre, self.m_per_dp)
        self._goal = centre, self._allowed(m_per_dp / factor)

    def show(self, locale: str, xz: ArrayLike, m_per_dp: float | None = None) -> None:
        """It glides there, if that is in the same locale."""
        cut, self.locale = locale != self.locale, locale
        if cut:
            self._extent = np.array(extent_of(self.park, locale))
        wanted = m_per_dp or (self._goal[1] if self._goal else self.m_per_dp)
        self._goal = np.array(xz, dtype=float), self._allowed(wanted)
        if cut:
            self.step(math.inf)

    def show_all(self, locale: str) -> None:
        self.following = ""
        self.show(locale, np.mean(extent_of(self.park, locale), axis=0), math.inf)

    def step(self, elapsed_s: float) -> None:
        if self._goal:
            (centre, m_per_dp), share = self._goal, 1 - math.exp(-elapsed_s / _GLIDE_S)
            near = math.dist(centre, self.centre) < 0.5 * self.pixel_m
            if share == 1.0 or (near and abs(math.log(m_per_dp / self.m_per_dp)) < 0.005):
                self._goal, share = None, 1.0
            self.centre = self.centre + share * (centre - self.centre)
            self.m_per_dp += share * (m_per_dp - self.m_per_dp)

    def _allowed(self, m_per_dp: float) -> float:
        sizes_dp = np.maximum(np.array(self.room[2:]) / self.unit, 100.0)
        widest = 1.06 * float((np.ptp(self._extent, axis=0) / sizes_dp).max())
        return max(min(m_per_dp, widest), CLOSEST_M_PER_DP)
