"""The museum's banners, which show what is inside."""

import numpy as np

from wall_renderer.palette import Colour
from wall_renderer.scenery.shapes import shaded
from wall_renderer.scenery.sketch import Picture, Sketch, bow, star


def _dinosaur(sketch: Sketch) -> None:
    outline = [
        (-0.85, 0.1), (-0.3, 0.25), (0.15, 0.5), (0.25, 0.95), (0.8, 0.9), (0.82, 0.68),
        (0.5, 0.66), (0.76, 0.52), (0.45, 0.45), (0.36, 0.05), (0.12, -0.25), (0.1, -0.65),
        (0.32, -0.8), (-0.1, -0.8), (-0.22, -0.2), (-0.5, -0.08),
    ]  # fmt: skip
    sketch.polygon(outline, Colour.CREAM)
    sketch.line([(0.35, 0.2), (0.58, 0.12)], 0.08, Colour.CREAM)
    sketch.disc((0.45, 0.82), 0.045, Colour.INK)


def _palette(sketch: Sketch) -> None:
    sketch.disc((0, 0), 0.76, Colour.CREAM, 0.85)
    paints = (Colour.CORAL, Colour.GOLD, Colour.LEAF, Colour.SKY_HIGH)
    for at, paint in zip(bow((0, -0.03), 0.44, 50, 220, 4), paints, strict=True):
        sketch.disc(at, 0.15, paint)
    sketch.line([(0.05, -0.85), (0.7, 0.3)], 0.09, Colour.BARK)


def _high_wheel(sketch: Sketch) -> None:
    for at in bow((0.2, -0.1), 0.56, points=13):
        sketch.line([(0.2, -0.1), at], 0.025, Colour.CREAM)
    frame = [*bow((0.2, -0.4), 1.0, 180, 90), (0.2, 0.8), (0, 0.82)]
    for stroke in (bow((0.2, -0.1), 0.56), bow((-0.68, -0.5), 0.16), frame):
        sketch.line(stroke, 0.07, Colour.CREAM)


def _planet(sketch: Sketch) -> None:
    sketch.disc((0, 0), 0.5, Colour.GOLD)
    sketch.line(
        [(x, 0.25 * y + 0.3 * x) for x, y in bow((0, 0), 0.8, 128, 412)], 0.08, Colour.CREAM
    )


BANNERS = (
    (_dinosaur, Colour.CORAL),
    (_palette, Colour.TEAL),
    (_high_wheel, Colour.DEEP_WATER),
    (_planet, Colour.LAVENDER),
)


def banners() -> Picture:
    """One below another, each three times as long as it is wide."""
    pictures = []
    for draw, paint in BANNERS:
        sketch = Sketch((-1, -3.2), (1, 2.8), 64)
        for x, dip, colour in ((1.0, 0.0, Colour.GOLD), (0.92, 0.14, shaded(paint, 0.15))):
            sketch.polygon(
                [(-x, 2.7), (x, 2.7), (x, dip - 3.1), (0, dip - 2.4), (-x, dip - 3.1)], colour
            )
        for y in (1.75, -1.6):
            sketch.polygon(star((0, y), 0.3), Colour.GOLD)
        draw(sketch)
        pictures.append(sketch.picture())
    return np.vstack(pictures)
