"""What every shader knows about the pane that it draws: the `View` block of view.glsl."""

import numpy as np

from character_data.rotations import Floats
from wall_renderer.drawing.camera import Pane
from wall_renderer.gpu.api import gl
from wall_renderer.gpu.programs import VIEW_BLOCK

# Every animation in a shader repeats within this time, so a float stays exact for months.
CYCLE_S = 3600.0


class View:
    def __init__(self, to_sun: Floats, map_square: tuple[float, float, float] = (0, 0, 1)) -> None:
        """`map_square` is the least x, least z and side of the land that the maps cover."""
        self._steady = [*to_sun, 0.0, *map_square[:2], 1 / map_square[2], 0.0]
        self._buffer = gl.glGenBuffers(1)

    def look(self, pane: Pane, wall_height: int, time_s: float = 0.0) -> None:
        gl.glViewport(pane.left, wall_height - pane.top - pane.height, pane.width, pane.height)
        self.project(pane.matrix, pane.camera.eye, time_s)

    def project(self, matrix: Floats, eye: Floats, time_s: float = 0.0) -> None:
        block = np.array([*matrix.T.flat, *eye, time_s % CYCLE_S, *self._steady], dtype=np.float32)
        gl.glBindBufferBase(gl.GL_UNIFORM_BUFFER, VIEW_BLOCK, self._buffer)
        gl.glBufferData(gl.GL_UNIFORM_BUFFER, block.nbytes, block, gl.GL_STREAM_DRAW)
