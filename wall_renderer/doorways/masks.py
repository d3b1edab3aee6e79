"""Confines drawing to a door's outline by depth alone, so that no painter need know of doors."""

import numpy as np

from character_data.rotations import Floats
from wall_renderer.gpu.api import gl
from wall_renderer.gpu.programs import Program
from wall_renderer.palette import Rgb

MOST_CORNERS = 12  # as in outline.vert
_AFAR = np.array([(-1, -1, 1), (3, -1, 1), (-1, 3, 1)]) * (1.0, 1.0, 0.999999)


class Masks:
    """Each call works within the viewport and the scissor as they stand."""

    def __init__(self) -> None:
        self._program = Program("outline.vert", "outline.frag")
        self._no_vertices = gl.glGenVertexArrays(1)

    def open(self, outline: Floats | None) -> None:
        """Make room to draw afresh: within the outline, or with none, everywhere."""
        gl.glClearDepth(1.0 if outline is None else 0.0)
        gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
        gl.glClearDepth(1.0)
        if outline is not None:
            gl.glDepthFunc(gl.GL_ALWAYS)
            self.seal(outline * (1, 1, 0) + (0, 0, 1))
            gl.glDepthFunc(gl.GL_LESS)

    def seal(self, outline: Floats) -> None:
        """Keep what is drawn there from all that lies behind it."""
        # An eye in a doorway is nearer to the door than the near plane is.
        gl.glEnable(gl.GL_DEPTH_CLAMP)
        gl.glColorMask(False, False, False, False)
        self._draw(outline, (0.0, 0.0, 0.0))
        gl.glColorMask(True, True, True, True)
        gl.glDisable(gl.GL_DEPTH_CLAMP)

    def backdrop(self, colour: Rgb) -> None:
        """Where nothing has been drawn."""
        self._draw(_AFAR, colour)

    def _draw(self, outline: Floats, colour: Rgb) -> None:
        self._program.use(fill=colour)
        corners = np.ascontiguousarray(outline[:MOST_CORNERS], dtype=np.float32)
        gl.glUniform3fv(self._program.location("corners"), len(corners), corners)
        gl.glBindVertexArray(self._no_vertices)
        gl.glDrawArrays(gl.GL_TRIANGLE_FAN, 0, len(corners))
