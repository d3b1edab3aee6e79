"""What hills, woods and buildings hid a frame ago: far trees there need not be drawn.

It is for a CPU, which pays for hidden triangles nearly as much as for the rest, and has the depths
at hand. Whatever is in doubt is drawn.
"""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from character_data.rotations import Floats
from wall_renderer.drawing.camera import FAR_M, NEAR_M, Pane
from wall_renderer.gpu.api import gl

BLOCK_PX = 8
BAND = (-0.1, 0.3)  # round the horizon, in heights of the pane: where far things are
NEAREST_M = 12.0  # what is nearer slides across the picture too fast to be relied on
FURTHEST_M = 850.0  # what is further may be drawn nearer than it is
MOST_MOVE_M = 2.0
_SPARE_PX = 1.5


class Occluders:
    def __init__(self, pane: Pane, depths: NDArray[np.float32], first_row: int) -> None:
        """`depths` are from 0 to 1, for rows of the pane counted up from its bottom."""
        self._pane, self._moved_m = pane, np.zeros(3)
        x, y = (pane.matrix[:2, :3] @ -pane.axes[2] + 1) / 2 * (pane.width, pane.height)
        self._ahead_px = np.array([[x], [y - first_row]])
        self._depths = depths

    @cached_property
    def _furthest_m(self) -> NDArray[np.float32]:
        return _greatest_in_spans(_blocks_m(self._depths))

    @classmethod
    def of(cls, pane: Pane, wall_height: int) -> "Occluders":
        """From the framebuffer, once it has been drawn. The pane looks through no door."""
        up = pane.axes[2, 1] / max(pane.axes[1, 1], 1e-3) * pane.pixels_per_rad
        horizon = pane.height * (1 - pane.matrix[1, :3] @ pane.axes[2]) / 2 + up
        low, high = (int(min(max(horizon + s * pane.height, 0), pane.height)) for s in BAND)
        rows, columns = (side - side % BLOCK_PX for side in (high - low, pane.width))
        depths = np.ones((rows, columns), dtype=np.float32)
        if depths.size:
            corner = (pane.left, wall_height - pane.top - pane.height + low)
            gl.glReadPixels(*corner, columns, rows, gl.GL_DEPTH_COMPONENT, gl.GL_FLOAT, depths)
        return cls(pane, depths, low)

    def serve(self, pane: Pane) -> bool:
        """Whether they still can, for this view. If so, `hide` allows for how it has moved."""
        now, then = pane.camera, self._pane.camera
        self._moved_m = np.abs(self._pane.axes @ (now.eye - then.eye))
        return now.locale == then.locale and math.hypot(*self._moved_m) < MOST_MOVE_M

    def hide(self, centres: Floats, halves_m: Floats) -> NDArray[np.bool_]:
        """Which of these cards are hidden. They face the eye, with `(2, cards)` half sides."""
        pane, moved = self._pane, self._moved_m[:, None] / NEAREST_M
        seen = pane.axes @ (centres - pane.camera.eye).T
        ahead_m = np.maximum(-seen[2], 1.0)
        middles = seen[:2] / ahead_m
        aside, slant = np.abs(middles), np.hypot(middles[0], 1)
        nearest_m = np.maximum(ahead_m - (aside * halves_m).sum(axis=0), 1.0)
        halves = halves_m * (slant / ahead_m) + moved[:2] + aside * moved[2]
        scale = pane.pixels_per_rad / BLOCK_PX
        middles = middles * scale + (self._ahead_px / BLOCK_PX + 1)
        halves = halves * scale + _SPARE_PX / BLOCK_PX
        table = self._furthest_m
        last = np.array([[table.shape[3] - 1], [table.shape[2] - 1]])
        low, high = np.minimum(np.maximum([middles - halves, middles + halves], 0), last).astype(
            int
        )
        # Two spans of a power of two cover each side of its box.
        powers = np.frexp(high - low + 1)[1] - 1
        (left, bottom), (right, top) = low, high + 1 - (1 << powers)
        behind_m = table[*powers, [bottom, bottom, top, top], [left, right, left, right]].max(
            axis=0
        )
        return np.asarray(behind_m < 0.97 * np.minimum(nearest_m, FURTHEST_M))


def _blocks_m(depths: NDArray[np.float32]) -> NDArray[np.float32]:
    """How far one sees in each block. A border round them hides nothing."""
    rows, columns = (side // BLOCK_PX for side in depths.shape)
    strips = depths.reshape(rows, BLOCK_PX, columns, BLOCK_PX).max(axis=1)
    furthest = np.ascontiguousarray(strips.transpose(2, 0, 1)).max(axis=0)
    ahead_m = NEAR_M / (1 - furthest * (1 - NEAR_M / FAR_M))
    blocks_m = np.full((rows + 2, columns + 2), np.inf, dtype=np.float32)
    blocks_m[1:-1, 1:-1] = np.where(ahead_m > NEAREST_M, ahead_m, np.inf)
    return blocks_m


def _greatest_in_spans(blocks: NDArray[np.float32]) -> NDArray[np.float32]:
    """`[i, j, row, column]` is of `2**i` columns and `2**j` rows from there, where those exist."""
    rows, columns = blocks.shape
    table = np.empty((columns.bit_length(), rows.bit_length(), rows, columns), dtype=np.float32)
    table[0, 0] = blocks
    for power in range(1, columns.bit_length()):
        half, before = 1 << power - 1, table[power - 1, 0]
        table[power, 0] = before
        np.maximum(before[:, :-half], before[:, half:], out=table[power, 0, :, :-half])
    for power in range(1, rows.bit_length()):
        half, count, before = 1 << power - 1, rows + 1 - (1 << power), table[:, power - 1]
        np.maximum(before[:, :count], before[:, half : half + count], out=table[:, power, :count])
    return table
