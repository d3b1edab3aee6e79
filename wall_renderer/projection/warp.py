"""Draws each projector's share of the picture, warped to its corners and dimmed in its overlaps."""

from collections.abc import Sequence

import numpy as np

from wall_renderer.gpu.api import gl
from wall_renderer.gpu.geometry import unit_square
from wall_renderer.gpu.programs import Program, Unit
from wall_renderer.gpu.textures import Size, Target, Texture
from wall_renderer.projection.projectors import Box, Projector, homography, light_share

_BLEND_PX = (1024, 256)
# From shares of a rectangle to clip space, where y runs up.
_TO_CLIP = np.array([[2.0, 0.0, -1.0], [0.0, -2.0, 1.0], [0.0, 0.0, 0.0], [0.0, 0.0, 1.0]])


class Warp:
    def __init__(self, projectors: Sequence[Projector]) -> None:
        self._projectors = projectors
        self._program, self._square = Program("warp.vert", "warp.frag"), unit_square()
        self._blends = [_blend(projectors, number) for number in range(len(projectors))]
        self._matrices = [
            np.insert(_TO_CLIP @ homography(projector.corners), 2, 0.0, axis=1)
            for projector in projectors
        ]

    def draw(self, picture: Target, boxes: Sequence[Box], size: Size) -> None:
        """Into the framebuffer that is bound, which has this size."""
        for test in (gl.GL_DEPTH_TEST, gl.GL_CULL_FACE, gl.GL_SCISSOR_TEST, gl.GL_BLEND):
            gl.glDisable(test)
        gl.glClearColor(0.0, 0.0, 0.0, 1.0)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        picture.texture.bind(Unit.IMAGE)
        for number, (left, top, width, height) in enumerate(boxes):
            gl.glViewport(left, size[1] - top - height, width, height)
            self._blends[number].bind(Unit.BLEND)
            self._program.use(warp=self._matrices[number], view=self._projectors[number].view)
            self._square.draw()

    def free(self) -> None:
        self._program.free()
        self._square.free()
        for blend in self._blends:
            blend.free()


def _blend(projectors: Sequence[Projector], number: int) -> Texture:
    """What to multiply pixels by. A projector's light is their value to the power of its gamma."""
    projector = projectors[number]
    left, top, right, bottom = projector.view
    across, down = ((np.arange(count) + 0.5) / count for count in _BLEND_PX)
    x, y = left + across * (right - left), top + down[:, None] * (bottom - top)
    dimming = light_share(projectors, number, x, y) ** (1 / projector.gamma)
    return Texture(np.round(255 * dimming).astype(np.uint8))
