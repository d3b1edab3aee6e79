"""What lies beyond the park: hills, mountains, the sky and its clouds."""

import numpy as np
from PIL import Image, ImageFilter

from character_data.easing import ramp
from character_data.rotations import Y_AXIS, Floats
from park_world.fields import noise
from wall_renderer.gpu.textures import Pixels
from wall_renderer.palette import Colour
from wall_renderer.scenery.shapes import Shape, blend, circle, faces, join, quilt

SKY_SIZE_PX = (3072, 512)
SKY_TOP_RAD = 1.05  # the elevation of the sky picture's top row
CLOUDS = 22


def horizon(seed: int, park_radius_m: float) -> Shape:
    """Two rings of green hills and one of mountains, round the origin."""
    rng = np.random.default_rng(seed)

    def ridge(slope: list[tuple[float, float]], roughness: float) -> Floats:
        """Patches that face inwards, from (metres beyond the park, usual height) pairs."""
        beyond_m, heights_m = np.transpose(slope)
        points: Floats = circle(64)[::-1] * (park_radius_m + beyond_m)[:, None, None]
        x, z = points[..., 0], points[..., 2]
        swell = 1 + 0.5 * noise(rng, x, z, 0.4 * beyond_m[-1]) + roughness * noise(rng, x, z, 60)
        points[..., 1] = heights_m[:, None] * swell - 4
        points[:, -1] = points[:, 0]
        return quilt(points)

    parts = []
    for foot_m, crest_m, height_m, paint in (
        (10, 190, 50, Colour.GRASS),
        (220, 440, 92, Colour.FAR_HILLS),
    ):
        hills = ridge([(foot_m, 0), (crest_m, height_m)], 0.08)
        parts.append(faces(hills, blend(Colour.LEAF_DARK, paint, hills[..., 1] / height_m), Y_AXIS))
    mountains = ridge([(700, 0), (900, 125), (1050, 225)], 0.42)
    for half in ([0, 1, 2], [0, 2, 3]):
        corners = mountains[:, :, half]
        snow = ramp(corners[..., 1], 190, 290)
        parts.append(faces(corners, blend(Colour.MOUNTAIN, Colour.CLOUD, snow**2)))
    return join(parts)


def paint_sky(seed: int) -> Pixels:
    """All the way round, from the horizon up to `SKY_TOP_RAD`."""
    rng = np.random.default_rng(seed)
    width, height = SKY_SIZE_PX
    up = np.linspace(0, 1, height)
    colours = blend(Colour.HAZE, Colour.SKY_LOW, ramp(up, 0.0, 0.17))
    colours = blend(colours, Colour.SKY_HIGH, ramp(up, 0.02, 0.62))
    column = Image.fromarray((colours[:, None] * 255).astype(np.uint8))
    sky = column.resize(SKY_SIZE_PX, Image.Resampling.NEAREST)
    for number in range(CLOUDS):
        elevation = (0.13, 0.3, 0.2, 0.44)[number % 4] + rng.uniform(-0.03, 0.03)
        cloud = _cloud(rng, int(rng.uniform(130, 230) * (0.75 + 1.5 * elevation)))
        left = int((number + rng.uniform(-0.3, 0.3)) * width / CLOUDS)
        for wrapped in (left - width, left, left + width):
            sky.paste(cloud, (wrapped, int(elevation * height)), cloud)
    return np.asarray(sky.convert("RGBA"))


def _cloud(rng: np.random.Generator, width_px: int) -> Image.Image:
    """A heap of puffs on a flat base, each lit from above. Row zero is the bottom."""
    y, x = np.arange(width_px // 2) / width_px, np.arange(width_px) / width_px
    cover, light = np.zeros((len(y), len(x))), np.ones((len(y), len(x)))
    peak, tallest = rng.uniform(0.38, 0.62), rng.uniform(0.14, 0.27)
    # From the top down, so that low puffs overlap high ones.
    for number, level in enumerate(np.linspace(1, 0, 44) ** 1.4):
        across = (0.618 * number % 1 * 2 - 1) * (1.0 - 0.9 * level)
        radius = rng.uniform(0.05, 0.1) * (1.15 - 0.5 * abs(across))
        centre_x = 0.5 + 0.4 * across + (peak - 0.5) * level
        dx, dy = (x - centre_x) / (1.2 * radius), (y - 0.07 - tallest * level) / radius
        box = np.ix_(np.abs(dy) < 1, np.abs(dx) < 1)
        dy, dx = dy[box[0]], dx[box[1]]
        puff = np.clip((1 - np.sqrt(dx * dx + dy * dy)) * 9, 0, 1)
        light[box] += puff * (0.6 + 0.32 * dy - 0.15 * dx + 0.42 * level - light[box])
        cover[box] = np.maximum(cover[box], puff)
    colours = blend(Colour.CLOUD_SHADE, Colour.CLOUD, light * ramp(y[:, None], -0.05, 0.13))
    pixels = np.dstack([colours, cover * ramp(y[:, None], 0.035, 0.06) * 0.96])
    return Image.fromarray((pixels * 255).astype(np.uint8)).filter(ImageFilter.GaussianBlur(0.9))
