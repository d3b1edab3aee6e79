"""The height of the land at every level of detail, and the hills round the park."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from character_data.easing import ramp
from character_data.rotations import Floats
from park_world import Park
from park_world.fields import Grid, noise

PATCH_CELLS = 4
MOST_REACH_CELLS = 64  # no level is drawn further from the camera than this many of its cells
COARSEST_CELL_M = 90.0  # or more
FOOTHILLS_M = 650.0  # from the park's corners to the end of the land, inside the mountains


@dataclass(frozen=True, eq=False)
class Level:
    """Its cells are twice the size of the level before, and it reaches past the park's edge."""

    nodes: NDArray[np.float32]  # (z, x, 4): height, the next level's height there, and their slopes
    spans_m: NDArray[np.float32]  # (z, x, 2): the lowest and highest ground of each patch
    cell_m: float
    margin_cells: int  # before the park's least corner


def land_radius_m(heights: Grid) -> float:
    return heights.side_m / math.sqrt(2) + FOOTHILLS_M


def country_heights_m(park: Park, x: Floats, z: Floats) -> Floats:
    """The park's own ground, and hills beyond its edge."""
    heights, rng = park.land.heights, np.random.default_rng(park.seed)
    beyond_m = np.hypot(*(np.maximum(np.abs(each) - heights.side_m / 2, 0) for each in (x, z)))
    ground_m, outside = heights.at(x, z), beyond_m > 0
    x, z, beyond_m = x[outside], z[outside], beyond_m[outside]
    rim_m = float(np.mean([heights.values[[0, -1]], heights.values.T[[0, -1]]]))
    swell = 0.6 * noise(rng, x, z, 420) + 0.3 * noise(rng, x, z, 190) + 0.1 * noise(rng, x, z, 90)
    hills_m = max(rim_m, 0) + 6 + ramp(beyond_m, -100, 600) * (42 + 62 * swell)
    ground_m[outside] += ramp(beyond_m, 0, 240) * (hills_m - ground_m[outside])
    return ground_m


def relief(park: Park) -> tuple[Level, ...]:
    """The finest first, which is the height map itself."""
    heights = park.land.heights
    count = max(math.ceil(math.log2(COARSEST_CELL_M / heights.cell_m)), 2) + 1
    levels: list[Level] = []
    coarser: Grid | None = None
    coarser_slopes: list[Grid] = []
    for cell_m in (heights.cell_m * 2**level for level in reversed(range(count))):
        to_the_end = (land_radius_m(heights) - heights.side_m / 2) / cell_m
        margin = _in_pairs_of_patches(MOST_REACH_CELLS + 12 if coarser else to_the_end)
        cells = _in_pairs_of_patches(heights.side_m / cell_m - 1e-6) + 2 * margin
        least_m = heights.corner[0] - margin * cell_m
        grid = Grid(np.empty((cells + 1, cells + 1)), (least_m, least_m), cell_m)
        x, z = grid.nodes()
        grid.values[:] = country_heights_m(park, x, z)
        slopes = [
            Grid(np.asarray(each), grid.corner, cell_m) for each in np.gradient(grid.values, cell_m)
        ]
        if cell_m > heights.cell_m:
            _keep_below_sites(grid, park)
        next_m = (coarser or grid).at(x, z)
        next_slopes = (each.at(x, z) for each in coarser_slopes or slopes)
        packed = _packed(*(each.values for each in slopes)), _packed(*next_slopes)
        nodes = np.stack([grid.values, next_m, *packed], axis=-1, dtype=np.float32)
        levels.insert(0, Level(nodes, _spans_m(nodes[..., :2]), cell_m, margin))
        coarser, coarser_slopes = grid, slopes
    return tuple(levels)


def _in_pairs_of_patches(cells: float) -> int:
    return math.ceil(cells / (2 * PATCH_CELLS)) * 2 * PATCH_CELLS


def _packed(along_z: Floats, along_x: Floats) -> Floats:
    """A normal's x and z, at twelve bits each: all that a float holds exactly."""
    length = np.sqrt(1 + along_x**2 + along_z**2)
    x, z = (np.rint(2048 - 2047 * rise / length) for rise in (along_x, along_z))
    return np.asarray(x * 4096 + z)


def _keep_below_sites(grid: Grid, park: Park) -> None:
    """Lower every corner of each cell that a clearing touches, or a bank would hide its floor."""
    steps_m = grid.corner[0] + np.arange(len(grid.values)) * grid.cell_m
    for site in park.sites:
        reach_m = math.hypot(*site.plan.clearing_m)
        if reach_m < 0.4 * grid.cell_m:
            continue
        x, level_m, z = site.spot.position
        columns, rows = (
            np.flatnonzero(np.abs(steps_m - at) < reach_m + grid.cell_m) for at in (x, z)
        )
        points = np.stack(np.meshgrid(steps_m[columns], 0.0, steps_m[rows], indexing="ij"), -1)
        inward = np.abs(site.spot.inward(points[:, 0]))[..., ::2]
        touched = (inward < np.add(site.plan.clearing_m, 1.2 * grid.cell_m)).all(axis=-1).T
        box = np.ix_(rows, columns)
        grid.values[box] = np.minimum(grid.values[box], np.where(touched, level_m, np.inf))


def _spans_m(heights_m: NDArray[np.float32]) -> NDArray[np.float32]:
    last = len(heights_m) - PATCH_CELLS
    offsets = range(PATCH_CELLS + 1)
    nodes = [
        heights_m[z : z + last : PATCH_CELLS, x : x + last : PATCH_CELLS]
        for z in offsets
        for x in offsets
    ]
    return np.stack([np.min(nodes, axis=(0, 3)), np.max(nodes, axis=(0, 3))], axis=-1)
