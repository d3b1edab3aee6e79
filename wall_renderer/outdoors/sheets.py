"""A sheet of plants' pictures, in the form that is quickest to read at each quality."""

import numpy as np

from wall_renderer.drawing.scene import Quality
from wall_renderer.gpu.programs import Unit
from wall_renderer.gpu.textures import Pixels, Texture


def plant_flags(quality: Quality) -> list[str]:
    """For any program that includes plant.glsl."""
    return ["FINE"] * quality.live_shadows + ["STACKED"] * (not quality.fine_textures)


class Sheet:
    """A CPU is slow to choose a mipmap for each pixel. So for it they are `STACKED` in one
    picture, each above the last, and the vertex shader chooses.
    """

    def __init__(self, pixels: Pixels) -> None:
        self._pixels = pixels
        self._texture: Texture | None = None
        self._fine: bool | None = None

    def set_quality(self, quality: Quality) -> None:
        if self._fine == quality.fine_textures:
            return
        if self._texture:
            self._texture.free()
        self._fine, self._texture = quality.fine_textures, Texture(self._pixels)
        self._texture.make_mipmaps()
        if not self._fine:
            side = len(self._pixels)
            stack = np.zeros((2 * side, side, 4), dtype=np.uint8)
            for level in range(side.bit_length()):
                px = side >> level
                stack[2 * (side - px) :][:px, :px] = self._texture.mipmap(level)
            self._texture.free()
            self._texture = Texture(stack)
            self._texture.set_smooth(False)

    def bind(self) -> None:
        assert self._texture
        self._texture.bind(Unit.IMAGE)
