"""What every shader knows about the pane that it draws: the `View` block of view.glsl."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from character_data.rotations import Floats
from park_world import Xz
from wall_renderer.drawing.camera import Pane
from wall_renderer.drawing.sunlight import Lighting
from wall_renderer.gpu.api import gl, raw_gl
from wall_renderer.gpu.programs import VIEW_BLOCK

# Every animation in a shader repeats within this time, so a float stays exact for months.
CYCLE_S = 3600.0


class Sight(Protocol):
    """What a painter culls by: a `Pane`, or the part of the park that a shadow map covers."""

    def sees(self, centres: Floats, radii_m: Floats | float) -> NDArray[np.bool_]: ...
    def distances_m(self, points: Floats) -> Floats: ...


class View:
    """What is set on it takes effect at the next `look` or `project`."""

    def __init__(self, lighting: Lighting) -> None:
        self.lighting = lighting
        self._block = np.zeros((27, 4), dtype=np.float32)
        self._shadows = 0.0
        self._buffer = gl.glGenBuffers(1)

    def cover(self, corner: Xz, side_m: float) -> None:
        """The square that `lamp_map` and the ground's maps show."""
        self._block[12, :3] = *corner, 1 / side_m

    def shade(self, strength: float, placement: Floats | float = 0.0) -> None:
        """`placement` is six vectors of the block: where the shadow maps lie."""
        self._shadows = strength
        self._block[13:19] = placement

    def set_sky(self, vectors: Floats) -> None:
        """The last eight of the block."""
        self._block[19:] = vectors

    def look(self, pane: Pane, wall_height: int, time_s: float = 0.0) -> None:
        gl.glViewport(pane.left, wall_height - pane.top - pane.height, pane.width, pane.height)
        self.project(pane.matrix, pane.camera.eye, time_s, pane.pixels_per_rad)

    def project(
        self, matrix: Floats, eye: Floats, time_s: float = 0.0, pixels_per_rad: float = 1.0
    ) -> None:
        block = self._block
        block[:4] = matrix.T
        block[4] = *eye, time_s % CYCLE_S
        # A picture that is off centre has some of the way ahead in these rows.
        ahead = matrix[3, :3]
        axes = matrix[:2, :3] - np.outer(matrix[:2, :3] @ ahead, ahead)
        block[5:7, :3] = axes / np.sqrt((axes * axes).sum(axis=1, keepdims=True))
        block[5, 3] = pixels_per_rad
        block[7:12] = self.lighting.block
        block[9, 3] = self._shadows * (self.lighting.hour is not None)
        gl.glBindBufferBase(gl.GL_UNIFORM_BUFFER, VIEW_BLOCK, self._buffer)
        upload = raw_gl("1_5", "glBufferData")
        upload(gl.GL_UNIFORM_BUFFER, block.nbytes, block.tobytes(), gl.GL_STREAM_DRAW)
