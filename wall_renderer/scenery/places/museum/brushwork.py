"""Goes over a flat composition with thousands of brush strokes, as a painter would."""

from collections.abc import Callable

import numpy as np
from PIL import Image, ImageDraw

from wall_renderer.scenery.places.museum import landscapes, still_lifes
from wall_renderer.scenery.places.museum.studies import SIZE
from wall_renderer.scenery.sketch import Picture, Sketch

ASPECT = SIZE[0] / SIZE[1]
_PX_PER_UNIT = 96
_STROKES = 5000
# Each with the length of its brush strokes in pixels; a print has none.
COMPOSITIONS: tuple[tuple[Callable[[Sketch, np.random.Generator], None], float], ...] = (
    (landscapes.windy_night, 16),
    (still_lifes.cat, 7),
    (still_lifes.sunflowers, 11),
    (still_lifes.circles, 9),
    (still_lifes.racer, 0),
    (still_lifes.goldfish, 10),
    (landscapes.lily_pond, 11),
    (still_lifes.fruit, 9),
    (landscapes.misty_peaks, 0),
    (landscapes.harbour, 15),
    (still_lifes.golden_tree, 0),
    (landscapes.birches, 8),
    (landscapes.breakers, 0),
    (landscapes.balloons, 10),
    (landscapes.hill_town, 5),
    (landscapes.poppy_field, 10),
)


def canvases() -> list[Picture]:
    pictures = []
    for number, (compose, stroke_px) in enumerate(COMPOSITIONS):
        rng, sketch = np.random.default_rng(number), Sketch((0, 0), SIZE, _PX_PER_UNIT)
        compose(sketch, rng)
        flat = sketch.picture()[..., :3]
        pictures.append(_brushed(flat, stroke_px, rng) if stroke_px else flat)
    return pictures


def _brushed(flat: Picture, stroke_px: float, rng: np.random.Generator) -> Picture:
    """Strokes follow the contours of the light, and are shorter where there is detail."""
    image, (rows, columns, _) = Image.fromarray(flat), flat.shape
    grey = image.convert("L")
    soft = np.asarray(grey.reduce(6).resize(image.size, Image.Resampling.BICUBIC), dtype=np.float64)
    down, across = np.gradient(soft, axis=0), np.gradient(soft, axis=1)
    y, x = rng.integers(0, (rows, columns), (_STROKES, 2)).T
    angles = np.arctan2(across[y, x], -down[y, x] - 0.05) + rng.normal(0, 0.25, _STROKES)
    detail = np.abs(soft - np.asarray(grey))[y, x]
    reach = stroke_px / 2 / (1 + detail / 12)
    dx, dy = reach * np.cos(angles), reach * np.sin(angles)
    tones = flat[y, x] + rng.normal(0, 9, (_STROKES, 1)) + rng.normal(0, 5, (_STROKES, 3))
    draw, ends = ImageDraw.Draw(image), np.column_stack([x - dx, y - dy, x + dx, y + dy])
    for line, tone in zip(ends.tolist(), tones.clip(0, 255).astype(int).tolist(), strict=True):
        draw.line(line, tuple(tone), 3)
    return np.asarray(Image.blend(image, Image.fromarray(flat), 0.25))
