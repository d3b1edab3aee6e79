"""The clouds, as a picture that goes all the way round. The sky's shader gives them colours."""

import numpy as np
from PIL import Image

from character_data.easing import ramp
from character_data.rotations import Floats
from wall_renderer.gpu.textures import Pixels

SKY_SIZE_PX = (4096, 640)
SKY_TOP_RAD = 0.98  # the elevation of the picture's top row; sky.glsl has it too
# Rows of heaped cloud, the furthest first: how many, their height in the picture, and their width.
_BANKS = ((15, 0.07, 210), (11, 0.16, 290), (8, 0.28, 400), (6, 0.46, 520))


def paint_clouds() -> Pixels:
    """Red is cover, green is light from above, blue is light from below, and alpha is cirrus."""
    rng = np.random.default_rng(3)
    width, height = SKY_SIZE_PX
    sky = np.zeros((height, width, 4), dtype=np.float32)
    sky[..., 1:3] = 0.85
    for count, elevation, usual_px in _BANKS:
        for place in (np.arange(count) + rng.uniform(-0.35, 0.35, count) + rng.random()) / count:
            cover, light = _heap(rng, int(usual_px * rng.uniform(0.55, 1.25)), 0.55 + elevation)
            rows = np.arange(len(cover)) + int((elevation + rng.uniform(-0.03, 0.03)) * height)
            box = np.ix_(rows, (np.arange(cover.shape[1]) + int(place * width)) % width)
            behind = sky[box]
            together = cover + behind[..., 0] * (1 - cover)
            share = (cover / np.maximum(together, 1e-3))[..., None]
            behind[..., 1:3] += share * (light - behind[..., 1:3])
            behind[..., 0] = together
            sky[box] = behind
    up = np.linspace(0, 1, height)[:, None]
    wisps = _streaks(rng, 14, 9) + 0.5 * _streaks(rng, 40, 44) + 0.25 * _streaks(rng, 110, 150)
    sky[..., 3] = ramp(wisps, 0.1, 2.4) * ramp(up, 0.08, 0.3) * ramp(up, 0.98, 0.6)
    return np.rint(np.clip(sky, 0, 1) * 255).astype(np.uint8)


def _streaks(rng: np.random.Generator, across: int, up: int) -> Floats:
    """Noise that joins up at its ends, and slants."""
    width, height = SKY_SIZE_PX
    lattice = Image.fromarray(np.tile(rng.normal(0, 0.7, (up, across)).astype(np.float32), 3))
    middle = (across, 0, 2 * across, up)
    field = np.asarray(lattice.resize(SKY_SIZE_PX, Image.Resampling.BICUBIC, middle))
    columns = (np.arange(width) + 3 * np.arange(height)[:, None]) % width
    return np.take_along_axis(field, columns, axis=1).astype(np.float64)


def _softened(values: Floats, spread_px: float) -> Floats:
    image = Image.fromarray(values.astype(np.float32))
    width, height = (round(side / (2 * spread_px)) for side in image.size)
    shrunk = image.resize((width, height), Image.Resampling.BILINEAR)
    return np.asarray(shrunk.resize(image.size, Image.Resampling.BICUBIC), dtype=np.float64)


def _heap(rng: np.random.Generator, width_px: int, tallness: float) -> tuple[Floats, Floats]:
    """Puffs upon puffs, on a flat base: its cover, and its two lights. Row zero is the bottom."""
    y, x = np.arange(width_px // 2) / width_px, np.arange(width_px) / width_px
    across = np.linspace(-1, 1, 11) + rng.uniform(-0.06, 0.06, 11)
    humps = np.exp(-(((across[:, None] - rng.uniform((-0.6, 0.1), (-0.1, 0.6))) / 0.45) ** 2))
    swell = (humps * rng.permutation([1.0, 0.7])).max(axis=1) * rng.uniform(0.75, 1.1, 11)
    radii = 0.024 + 0.105 * swell * tallness
    puffs = np.column_stack([0.5 + 0.3 * across, 0.08 + 0.7 * radii * swell, 0 * radii, radii])
    generations = [puffs]
    for children in (9, 4, 2):
        parents = generations[-1].repeat(children, axis=0)
        outward = rng.normal((0, 0.35, 0.4), (1, 0.7, 0.6), (len(parents), 3))
        outward /= np.linalg.norm(outward, axis=1, keepdims=True)
        centres = parents[:, :3] + outward * parents[:, 3:] * (0.95, 0.8, 0.8)
        sizes = parents[:, 3] * rng.uniform(0.3, 0.55, len(parents))
        generations.append(np.column_stack([centres, sizes]))
    depth = np.zeros((len(y), len(x)))
    for centre_x, centre_y, centre_z, radius in np.concatenate(generations):
        dx, dy = (x - centre_x) / 1.2, y - centre_y
        box = np.ix_(np.abs(dy) < radius, np.abs(dx) < radius)
        bulge = np.sqrt(np.maximum(radius**2 - dx[box[1]] ** 2 - dy[box[0]] ** 2, 0))
        depth[box] = np.maximum(depth[box], (bulge + max(centre_z, 0)) * (bulge > 0))
    above_base = (
        y[:, None] - 0.05 - 0.16 * (x - 0.5) ** 2 - 0.004 * np.sin(31 * x + rng.uniform(0, 6))
    )
    cover = ramp(_softened(np.sign(depth), 1.2), 0.2, 0.95) * ramp(above_base, -0.01, 0.02)
    rounded = 0.5 * _softened(depth, 1.6) + 0.5 * _softened(depth, 0.022 * width_px)
    rise_y, rise_x = np.gradient(rounded * width_px)
    upward = (0.35 * rise_x - rise_y) / np.sqrt(1 + rise_x**2 + rise_y**2)
    from_above = (0.56 + 0.72 * upward + 0.8 * above_base) * ramp(above_base, -0.045, 0.075)
    from_below = 0.3 - 0.5 * upward + 0.65 * ramp(above_base, 0.1, 0) + 0.5 * ramp(rounded, 0.04, 0)
    return cover, np.clip(np.dstack([from_above, from_below]), 0, 1)
