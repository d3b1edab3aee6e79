"""Draws a `Scatter`: of each cell in view, only those cards that can be seen from so far."""

import numpy as np
from numpy.typing import NDArray

from wall_renderer.drawing.camera import Pane
from wall_renderer.drawing.occluders import Occluders
from wall_renderer.gpu.geometry import Geometry
from wall_renderer.outdoors.quads import square_triangles
from wall_renderer.scenery.nature.stands import FURTHEST_M, Scatter

_CORNERS = np.array([(0, 0), (255, 0), (255, 255), (0, 255)], dtype=np.uint8)
_COMES_AT = 0.74  # as in card.vert, and so is how a card grows


class Cards:
    def __init__(self, scatter: Scatter) -> None:
        count = len(scatter.roots)
        own = np.hstack([np.tile(_CORNERS, (count, 1)), scatter.traits[:, :2].repeat(4, axis=0)])
        # Empty corners cost as much to draw as leaves.
        inset = scatter.traits[:, 2] // 2
        own[2::4, 0], own[3::4, 0] = 255 - inset, inset
        attributes = [scatter.roots.repeat(4, axis=0), scatter.sizes.repeat(4, axis=0), own]
        self._mesh = Geometry(attributes, square_triangles(1))
        self._firsts, self._spheres = scatter.firsts[:-1], scatter.spheres
        self._cards = np.hstack([scatter.roots, np.abs(scatter.sizes)])
        self._cards[:, 1] += scatter.sizes[:, 1] / 2
        self._cards[:, 3] = scatter.traits[:, 1] / 255
        # It rises all the way through, so one search counts the cards of every cell.
        cells = np.repeat(np.arange(len(self._firsts)), np.diff(scatter.firsts))
        self._keys = 2 * FURTHEST_M * cells - scatter.sizes[:, 3]

    def draw(self, pane: Pane, detail: float, occluders: Occluders | None = None) -> None:
        """Nearest first."""
        rows = self._of_cells_in_view(pane, detail)
        cards = self._cards.take(rows, axis=0).T.astype(np.float64, order="C")
        centres, (grows, half_widths_m, heights_m, from_m, to_m) = cards[:3].T, cards[3:]
        away_m = pane.distances_m(centres) / detail
        growth = grows * np.clip(away_m / 450 - 0.25, 0, 1.8)
        half_widths_m *= 1 + growth
        shown = (away_m > _COMES_AT * from_m) & (away_m < to_m)
        shown &= pane.sees(centres, half_widths_m + heights_m)
        if occluders:
            sunk = 0.3 * grows * np.clip((away_m - 160) / 170, 0, 1)
            halves_m = heights_m * (1 + growth / 2) * (1 - sunk) / 2
            centres[:, 1] += halves_m - heights_m / 2
            shown &= ~occluders.hide(centres, np.array([half_widths_m, halves_m]))
        self._mesh.draw_squares(rows[shown][np.argsort(away_m[shown])])

    def _of_cells_in_view(self, pane: Pane, detail: float) -> NDArray[np.intp]:
        cells = np.flatnonzero(pane.sees(self._spheres[:, :3], self._spheres[:, 3]))
        away_m = pane.distances_m(self._spheres[cells, :3]) - 0.8 * self._spheres[cells, 3]
        keys = 2 * FURTHEST_M * cells - np.clip(away_m / detail, 0, FURTHEST_M - 1)
        ends = np.searchsorted(self._keys, keys)
        counts = ends - self._firsts[cells]
        return np.asarray(np.repeat(ends - np.cumsum(counts), counts) + np.arange(counts.sum()))
