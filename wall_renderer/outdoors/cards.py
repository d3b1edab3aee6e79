"""Draws a `Scatter`: of each cell in view, only as many cards as can be seen from so far."""

import numpy as np

from wall_renderer.drawing.camera import Pane
from wall_renderer.gpu.geometry import Geometry
from wall_renderer.outdoors.quads import square_triangles
from wall_renderer.scenery.nature.stands import FURTHEST_M, Scatter

_CORNERS = np.array([(0, 0), (255, 0), (255, 255), (0, 255)], dtype=np.uint8)


class Cards:
    def __init__(self, scatter: Scatter) -> None:
        count = len(scatter.roots)
        own = np.hstack([np.tile(_CORNERS, (count, 1)), scatter.traits[:, :2].repeat(4, axis=0)])
        # Empty corners cost as much to draw as leaves.
        inset = scatter.traits[:, 2] // 2
        own[2::4, 0], own[3::4, 0] = 255 - inset, inset
        attributes = [scatter.roots.repeat(4, axis=0), scatter.sizes.repeat(4, axis=0), own]
        self._mesh = Geometry(attributes, square_triangles(count))
        self._firsts, self._spheres = scatter.firsts[:-1], scatter.spheres
        # It rises all the way through, so one search counts the cards of every cell.
        cells = np.repeat(np.arange(len(self._firsts)), np.diff(scatter.firsts))
        self._keys = 2 * FURTHEST_M * cells - scatter.sizes[:, 3]

    def draw(self, pane: Pane, detail: float) -> None:
        cells = np.flatnonzero(pane.sees(self._spheres[:, :3], self._spheres[:, 3]))
        away_m = pane.distances_m(self._spheres[cells, :3]) - 0.8 * self._spheres[cells, 3]
        order = np.argsort(away_m)
        cells, away_m = cells[order], np.clip(away_m[order] / detail, 0, FURTHEST_M - 1)
        firsts = self._firsts[cells]
        counts = np.searchsorted(self._keys, 2 * FURTHEST_M * cells - away_m) - firsts
        self._mesh.draw_ranges(2 * firsts[counts > 0], 2 * counts[counts > 0])
