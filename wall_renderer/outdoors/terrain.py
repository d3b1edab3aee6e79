"""Draws the ground and the water, as patches that are larger the further away they are."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from character_data.rotations import Floats
from wall_renderer.drawing.camera import Pane
from wall_renderer.gpu.geometry import Geometry
from wall_renderer.gpu.programs import Program, Unit
from wall_renderer.gpu.textures import Texture
from wall_renderer.scenery.nature.relief import MOST_REACH_CELLS, PATCH_CELLS, Level

REACH_CELLS = 22.0  # of each level, at a detail of 1
SEAMLESS_REACH_CELLS = 19.2  # with less, a patch may meet one that has begun to melt
WAYS_UP_TO_M = (
    2.5,
    5.0,
)  # the largest cells that are drawn the NEAR and MIDDLE ways of ground.vert
_FAR = len(WAYS_UP_TO_M)
_AWASH_M = 0.05


@dataclass(frozen=True, eq=False)
class Patches:
    """Those that one view shows, by level."""

    levels: NDArray[np.intp]  # (patches,)
    first_nodes: NDArray[np.float32]  # (patches, 1, 4): a column and a row of the level
    spans_m: NDArray[np.float32]  # (patches, 2)
    focus: Floats  # the x and z round which they are finest
    reach_cells: float

    @property
    def wet(self) -> NDArray[np.bool_]:
        return self.spans_m[:, 0] < 0


@lru_cache(maxsize=8)
def _window(pairs: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Columns and rows of patches, counted from a pair of them in the middle."""
    steps = np.arange(-2 * pairs, 2 * pairs + 2)
    return np.tile(steps, len(steps)), np.repeat(steps, len(steps))


class Terrain:
    def __init__(self, levels: Sequence[Level], side_m: float) -> None:
        self._half_m = side_m / 2
        self._program = cache(Program)
        self._maps = [Texture(level.nodes) for level in levels]
        self._cells_m = np.array([level.cell_m for level in levels])
        self._margins = [level.margin_cells for level in levels]
        self._least_m = -self._half_m - self._cells_m * self._margins
        self._ways = np.searchsorted(WAYS_UP_TO_M, self._cells_m)
        self._across = np.array([len(level.spans_m) for level in levels])
        self._firsts = np.cumsum([0, *self._across[:-1] ** 2])
        self._spans_m = np.concatenate([level.spans_m.reshape(-1, 2) for level in levels])
        steps = np.arange(PATCH_CELLS + 1)
        nodes = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
        least = (steps[:-1, None] * len(steps) + steps[:-1]).reshape(-1, 1)
        # Split along the same diagonal as `Grid.at`, so that wheels touch what is drawn.
        square = (0, len(steps), len(steps) + 1, 0, len(steps) + 1, 1)
        self._patch = Geometry([nodes], (least + square).reshape(-1, 3))

    def set_quality(self, *, fine: bool) -> None:
        files = ("outdoors/ground.vert", "outdoors/ground.frag")
        ways = ("FINE",) if fine else ("NEAR", "MIDDLE", "FAR", "LAMPS")
        self._ground = [self._program(*files, way) for way in ways]
        self._water = self._program("outdoors/water.vert", "outdoors/water.frag")

    def bind_finest(self) -> tuple[float, float]:
        """For turf.glsl. Gives its `level`."""
        self._maps[0].bind(Unit.HEIGHT)
        return self._least_m[0], self._cells_m[0]

    def in_view(self, pane: Pane, detail: float, *, seamless: bool = True) -> Patches:
        """A patch shows if its parent is within its level's reach, unless finer ones do."""
        reach = min(max(REACH_CELLS * detail, SEAMLESS_REACH_CELLS * seamless, 6), MOST_REACH_CELLS)
        focus = np.clip(pane.camera.eye[::2], -self._half_m, self._half_m)
        sides_m = PATCH_CELLS * self._cells_m
        at = (focus - self._least_m[:, None]) / sides_m[:, None]  # in patches of each level
        pairs = int(max(reach / PATCH_CELLS, self._across[-1] * 0.75) / 2) + 1
        x, z = (
            2 * (at[:, axis, None] // 2).astype(np.intp) + steps
            for axis, steps in enumerate(_window(pairs))
        )

        def squared_gaps(x: NDArray[np.intp], z: NDArray[np.intp], half: float) -> Floats:
            along_x = np.maximum(np.abs(x + half - at[:, :1]) - half, 0)
            along_z = np.maximum(np.abs(z + half - at[:, 1:]) - half, 0)
            return np.asarray(along_x * along_x + along_z * along_z)

        limit = (reach / PATCH_CELLS) ** 2
        shown = squared_gaps(x & ~1, z & ~1, 1.0) < limit
        shown[-1] = (np.minimum(x[-1], z[-1]) >= 0) & (np.maximum(x[-1], z[-1]) < self._across[-1])
        shown[1:] &= squared_gaps(x, z, 0.5)[1:] >= limit / 4
        levels, x, z = shown.nonzero()[0], x[shown], z[shown]
        spans_m = self._spans_m[self._firsts[levels] + z * self._across[levels] + x]
        least_m, side_m = self._least_m[levels], sides_m[levels]
        low_m, high_m = spans_m[:, 0], np.maximum(spans_m[:, 1], 0)
        middle = (least_m + (x + 0.5) * side_m, (low_m + high_m) / 2, least_m + (z + 0.5) * side_m)
        seen = pane.sees(np.array(middle).T, np.hypot(0.71 * side_m, (high_m - low_m) / 2))
        first_nodes = np.zeros((len(x), 1, 4), dtype=np.float32)
        first_nodes[:, 0, 0], first_nodes[:, 0, 1] = PATCH_CELLS * x, PATCH_CELLS * z
        return Patches(levels[seen], first_nodes[seen], spans_m[seen], focus, reach)

    def draw_ground(self, patches: Patches, night: float, *, plain: bool = False) -> None:
        dry = patches.spans_m[:, 1] > -_AWASH_M
        ways = np.where(plain, _FAR, self._ways[patches.levels])
        ways = np.minimum(ways + (ways == _FAR) * (night > 0), len(self._ground) - 1)
        for way, program in enumerate(self._ground):
            self._draw(program, patches, dry & (ways == way))

    def draw_water(self, patches: Patches, reflection: float, mirror_matrix: Floats) -> None:
        self._water.use(reflection=reflection, mirror_matrix=mirror_matrix)
        self._draw(self._water, patches, patches.wet)

    def rehearse(self) -> None:
        """Use every program on a patch that cannot be seen."""
        for program in (*self._ground, self._water):
            program.use(level=(0, 0, 1))
            self._patch.draw_instances(np.zeros((1, 1, 4), dtype=np.float32))

    def _draw(self, program: Program, patches: Patches, chosen: NDArray[np.bool_]) -> None:
        if not chosen.any():
            return
        first_nodes, start = patches.first_nodes[chosen], 0
        program.use(focus=(*patches.focus, -self._half_m))
        for level, count in enumerate(np.bincount(patches.levels[chosen]).tolist()):
            if count:
                cell_m, last = self._cells_m[level], level == len(self._maps) - 1
                reach_m = 1e9 if last else cell_m * patches.reach_cells
                program.use(level=(self._margins[level], cell_m, reach_m))
                self._maps[level].bind(Unit.HEIGHT)
                self._patch.draw_instances(first_nodes[start : start + count])
                start += count
