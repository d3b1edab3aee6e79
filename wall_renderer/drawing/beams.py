"""Draws operators' rays: a shaft of light from above, and rings where it lands."""

from collections.abc import Sequence
from functools import cached_property

from character_data.rotations import normalised
from wall_renderer.drawing.camera import Pane
from wall_renderer.drawing.scene import Beam
from wall_renderer.gpu.api import gl
from wall_renderer.gpu.geometry import Geometry, unit_square
from wall_renderer.gpu.programs import Program

LENGTH_M = 160.0  # well over the trees, so that it is seen from afar
_SLANT = normalised((0.16, 1.0, 0.1))


class BeamPainter:
    def draw(self, beams: Sequence[Beam], view: Pane) -> None:
        """After all that is solid. It leaves faces unculled."""
        for beam in (each for each in beams if each.locale == view.camera.locale):
            square, mark, shaft = self._tools
            gl.glEnable(gl.GL_BLEND)
            gl.glBlendFunc(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA)
            gl.glDisable(gl.GL_CULL_FACE)
            gl.glDepthMask(False)
            for program, axis in ((mark, beam.normal), (shaft, _SLANT)):
                program.use(spot=beam.spot, axis=axis, paint=beam.colour, length_m=LENGTH_M)
                program.use(pixel_rad=1 / view.pixels_per_rad)
                square.draw()
            gl.glDepthMask(True)
            gl.glDisable(gl.GL_BLEND)

    @cached_property
    def _tools(self) -> tuple[Geometry, Program, Program]:
        files = ("beam.vert", "beam.frag")
        return unit_square(), Program(*files, "MARK"), Program(*files)
