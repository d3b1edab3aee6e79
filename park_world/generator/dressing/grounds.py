"""The finished ground as the gardeners see it: what is taken, and what must stay open."""

import math
from dataclasses import replace

import numpy as np

from character_data.rotations import Floats
from park_world.curves import Xz, directions
from park_world.fields import Grid, distances
from park_world.generator.ground.earthworks import Works
from park_world.generator.scheme import Avenue, Scheme, from_segment_m, outside_m
from park_world.generator.ways.web import Mask
from park_world.land import BEACH_HEIGHT_M, EDGE_MARGIN_M
from park_world.sites import Site

_FAR_M = 16.0  # from anything built, where counting stops
_VISTA_M, _GLIMPSE_M = 13.0, 5.0  # half widths


class Grounds:
    def __init__(self, scheme: Scheme, works: Works) -> None:
        self.land, self.works = works.land, works
        heights = works.land.heights
        self._steps_m = heights.corner[0] + np.arange(len(heights.values)) * heights.cell_m
        self.built = replace(heights, values=np.full(heights.values.shape, _FAR_M))
        self.views = replace(heights, values=self.built.values.copy())
        wet, most = heights.values < 0, math.ceil(24 / heights.cell_m)
        shore_m = (distances(wet, most) - distances(~wet, most)) * heights.cell_m
        self.inland = replace(heights, values=shore_m)  # negative on the water
        for bridge in works.land.bridges:
            for x, _, z in bridge.middle.tolist():
                self.take((x, z), (x, z), bridge.half_width_m + 0.8)
        for site in works.sites:
            self._take_site(site)
        for start, end in scheme.vistas:
            self._mark(self.views, start, end, _VISTA_M)

    def take(self, start: Xz, end: Xz, radius_m: float) -> None:
        self._mark(self.built, start, end, radius_m)

    def keep_open(self, start: Xz, end: Xz, radius_m: float) -> None:
        self._mark(self.views, start, end, radius_m)

    def is_free(self, xz: Floats, verge_m: float, room_m: float) -> Mask:
        """Grass, so far from any path and from anything built."""
        x, z = xz.T
        inside = np.abs(xz).max(axis=1) < self.land.heights.side_m / 2 - 1
        fenced = np.abs(self.from_edge_m(xz) - EDGE_MARGIN_M) < room_m
        dry = self.land.heights.at(x, z) > BEACH_HEIGHT_M + 0.1
        clear = (self.land.off_path_m.at(x, z) > verge_m) & (self.built.at(x, z) > room_m)
        return np.asarray(inside & ~fenced & dry & clear)

    def from_edge_m(self, xz: Floats) -> Floats:
        return np.asarray(self.land.heights.side_m / 2 - np.abs(xz).max(axis=1))

    def slope(self, xz: Floats) -> Floats:
        """`(points, 2)`: the rise along x and z."""
        at, (x, z) = self.land.heights.at, xz.T
        rises_m = [at(x + 2, z) - at(x - 2, z), at(x, z + 2) - at(x, z - 2)]
        return np.asarray(np.stack(rises_m, axis=-1) / 4)

    def scatter(self, spacing_m: float, rng: np.random.Generator, within_m: float = 1e3) -> Floats:
        """A jittered grid over all the ground that is so near to a path."""
        side_m = self.land.heights.side_m
        steps_m = np.arange(spacing_m / 2, side_m, spacing_m) - side_m / 2
        nodes = np.searchsorted(self._steps_m, steps_m).clip(0, len(self._steps_m) - 1)
        rows, columns = (self.land.off_path_m.values < within_m)[np.ix_(nodes, nodes)].nonzero()
        xz = np.column_stack([steps_m[columns], steps_m[rows]])
        return np.asarray(xz + rng.uniform(-0.38, 0.38, xz.shape) * spacing_m)

    def along(self, avenue: Avenue) -> tuple[Floats, Floats, float]:
        """Its middle, the unit vectors to its left, and the half width of its path."""
        route = self.land.paths.route(avenue.start, avenue.end)
        assert route is not None
        middle = route[:, ::2]
        half_width_m = self.land.paths.nearest(avenue.start)[0].half_width_m
        return middle, directions(middle)[:, ::-1] * (1, -1), half_width_m

    def _take_site(self, site: Site) -> None:
        window, xz = self.built.window(
            site.spot.xz, site.spot.xz, math.hypot(*site.plan.clearing_m) + _FAR_M
        )
        self.built.values[window] = np.minimum(self.built.values[window], outside_m(site, xz))
        if view := site.plan.outside.viewpoint:
            eye, target = site.spot.outward([view.eye, view.target])[:, ::2].tolist()
            self.keep_open(eye, target, _GLIMPSE_M + 2)
            if site.is_place and not site.plan.shared:
                self.keep_open(eye, eye, _VISTA_M + 3)
        if site.plan.kind == "little-house":
            return
        # It is first seen from some way along its path, in either direction.
        web, gate = self.works.web, site.spot.carry(site.plan.gates[0]).xz
        away_m = web.from_m(np.array([gate]))
        for x, z in web.xz[(np.abs(away_m - 36) < 1) | (np.abs(away_m - 18) < 1)].tolist():
            self.keep_open((x, z), site.spot.xz, _GLIMPSE_M)

    def _mark(self, grid: Grid, start: Xz, end: Xz, radius_m: float) -> None:
        window, xz = grid.window(start, end, radius_m + _FAR_M / 3)
        away_m = from_segment_m(xz[..., 0], xz[..., 1], start, end)[0] - radius_m
        grid.values[window] = np.minimum(grid.values[window], away_m)
