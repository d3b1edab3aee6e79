"""The map as square tiles, painted off the frame loop. A coarser one stands in meanwhile."""

import math
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handheld_app.maps.painter import Painter, extent_of
from handheld_app.maps.view import MapView
from park_world import PARK_LOCALE, Park

TILE_PX = 254
BORDER_PX = 1  # painted all round, so that neighbours blend with no seam
MOST_TILES = 192
_COARSEST = 10  # its tiles are 1,024 m wide
_FINEST_DP = 0.7  # a painted pixel is no smaller, however fine the screen


class Tile(NamedTuple):
    locale: str
    level: int
    column: int
    row: int

    @property
    def side_m(self) -> float:
        return 2.0**self.level

    @property
    def corner(self) -> tuple[float, float]:
        return self.column * self.side_m, self.row * self.side_m

    def above(self, levels: int) -> "Tile":
        return Tile(self.locale, self.level + levels, self.column >> levels, self.row >> levels)


class Tiles:
    def __init__(self, park: Park) -> None:
        self._park, self._painter = park, Painter(park)
        self._easel = ThreadPoolExecutor(1, "map")
        self._under_way: dict[Tile, Future[NDArray[np.uint8]]] = {}
        self.painted: dict[Tile, NDArray[np.uint8]] = {}  # the one shown longest ago comes first

    def covering(self, view: MapView) -> list[tuple[Tile, Tile]]:
        """Each tile of the view that can be shown yet, and the painted one to cut it from."""
        for tile in [tile for tile, job in self._under_way.items() if job.done()]:
            self.painted[tile] = self._under_way.pop(tile).result()
        wanted, found = self._wanted(view), []
        for tile in wanted:
            above = (tile.above(n) for n in range(_COARSEST - tile.level + 1))
            if source := next((each for each in above if each in self.painted), None):
                self.painted[source] = self.painted.pop(source)
                found.append((tile, source))
        self._order(wanted if view.settled else self._wanted(view.once_settled()), view.locale)
        while len(self.painted) > max(MOST_TILES, 2 * len(wanted)):
            del self.painted[next(iter(self.painted))]
        return found

    @property
    def busy(self) -> bool:
        return bool(self._under_way)

    def _order(self, wanted: list[Tile], locale: str) -> None:
        """Few at a time, so that none is painted for a view that has moved on."""
        rough = [
            tile.above(min(2, _COARSEST - tile.level))
            for tile in wanted
            if not any(tile.above(n) in self.painted for n in range(4))
        ]
        whole = [Tile(locale, _COARSEST, column, row) for column in (-1, 0) for row in (-1, 0)]
        for tile in (*rough, *wanted, *(whole if locale == PARK_LOCALE else ())):
            if len(self._under_way) < 3 and not (tile in self.painted or tile in self._under_way):
                self._under_way[tile] = self._easel.submit(self._paint, tile)

    def _wanted(self, view: MapView) -> list[Tile]:
        """From the middle out."""
        pixel_m = max(view.pixel_m, _FINEST_DP * view.m_per_dp)
        level = min(round(math.log2(pixel_m * TILE_PX)), _COARSEST)
        x, y, width, height = view.box
        corners = [view.xz((x, y + height)), view.xz((x + width, y))]
        corners_m = np.clip(corners, *extent_of(self._park, view.locale))
        (left, top), (right, bottom) = np.floor(corners_m / 2.0**level).astype(int).tolist()
        tiles = [
            Tile(view.locale, level, column, row)
            for column in range(left, right + 1)
            for row in range(top, bottom + 1)
        ]
        middle = (view.centre / 2.0**level - 0.5).tolist()
        return sorted(tiles, key=lambda tile: math.dist(tile[2:], middle))

    def _paint(self, tile: Tile) -> NDArray[np.uint8]:
        border_m, (x, z) = BORDER_PX * tile.side_m / TILE_PX, tile.corner
        corner, side_m = (x - border_m, z - border_m), tile.side_m + 2 * border_m
        return self._painter.paint(tile.locale, corner, side_m, TILE_PX + 2 * BORDER_PX)
