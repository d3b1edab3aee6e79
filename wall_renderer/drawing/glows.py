"""Draws the lights of things that move."""

from functools import cached_property

import numpy as np

from character_data.rotations import Floats
from park_world import PARK_LOCALE
from wall_renderer.drawing.camera import Pane
from wall_renderer.gpu.api import gl
from wall_renderer.gpu.geometry import Geometry, unit_square
from wall_renderer.gpu.programs import Program


class GlowPainter:
    def draw(self, glows: Floats, view: Pane, night: float) -> None:
        """After all that is solid."""
        if view.camera.locale != PARK_LOCALE or not len(glows):
            return
        shown = glows[view.sees(glows[:, :3], glows[:, 3]) & (glows[:, 7] + night > 0)]
        if len(shown):
            square, program = self._tools
            program.use()
            gl.glEnable(gl.GL_BLEND)
            gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_COLOR)
            gl.glDepthMask(False)
            square.draw_instances(shown.reshape(-1, 2, 4).astype(np.float32))
            gl.glDepthMask(True)
            gl.glDisable(gl.GL_BLEND)

    @cached_property
    def _tools(self) -> tuple[Geometry, Program]:
        return unit_square(), Program("glow.vert", "halo.frag")
