"""The sun, and the shadows of all that stands still, which are baked once."""

import numpy as np
from PIL import Image, ImageFilter

from character_data.rotations import Floats, normalised
from park_world import Xz
from wall_renderer.drawing.copies import Batches, CopyPainter
from wall_renderer.drawing.view import View
from wall_renderer.gpu.api import gl
from wall_renderer.gpu.textures import Target

# Afternoon, from behind the right shoulder of a rider at the start.
TO_SUN: Floats = normalised((-0.56, 0.66, -0.5))


def bake_sunlight(
    view: View,
    painter: CopyPainter,
    casters: Batches,
    corner: Xz,
    side_m: float,
    height_m: float,
    side_px: int,
) -> Image.Image:
    """How much sun reaches each point of a level square. Rows run along z."""
    slant_x, slant_z = TO_SUN[0] / TO_SUN[1], TO_SUN[2] / TO_SUN[1]
    along_rays = np.array(
        [
            [1, -slant_x, 0, slant_x * height_m - corner[0] - side_m / 2],
            [0, -slant_z, 1, slant_z * height_m - corner[1] - side_m / 2],
            [0, 0, 0, 0],
            [0, 0, 0, side_m / 2],
        ]
    )
    target = Target((side_px, side_px), depth=False)
    target.begin(clear_to=(1, 1, 1, 1))
    view.project(along_rays, eye=TO_SUN * 1e4)
    gl.glDisable(gl.GL_CULL_FACE)
    gl.glEnable(gl.GL_BLEND)
    gl.glBlendFunc(gl.GL_ZERO, gl.GL_ZERO)
    painter.draw(casters)
    gl.glDisable(gl.GL_BLEND)
    light = Image.fromarray(target.pixels()).getchannel(0)
    target.free()
    return light.filter(ImageFilter.BoxBlur(1))
