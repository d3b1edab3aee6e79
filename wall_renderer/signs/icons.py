"""Small pictures that need no language. Each fills a square from -1 to 1, with y up."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from PIL import Image

from wall_renderer.palette import Colour
from wall_renderer.scenery.shapes import Paint
from wall_renderer.scenery.sketch import Sketch, bow, mirrored, star
from wall_renderer.signs.bus_icons import BUS_ICONS
from wall_renderer.signs.talk_icons import TALK_ICONS

Bytes = tuple[int, int, int]
LIGHT, DARK = Colour.CLOUD, Colour.INK
_Drawing = Callable[[Sketch, Paint], None]
_DRAWINGS: dict[str, _Drawing] = {
    each.__name__.strip("_"): each for each in (*TALK_ICONS, *BUS_ICONS)
}


@lru_cache(maxsize=256)
def icon(name: str, side_px: int, colour: Bytes) -> Image.Image:
    """Callers share it."""
    sketch = Sketch((-1.0, -1.0), (1.0, 1.0), side_px)
    _DRAWINGS[name](sketch, np.divide(colour, 255))
    return Image.fromarray(sketch.picture()).reduce(2)


def _icon(drawing: _Drawing) -> _Drawing:
    _DRAWINGS[drawing.__name__.strip("_")] = drawing
    return drawing


@_icon
def _dot(sketch: Sketch, paint: Paint) -> None:
    sketch.disc((0, 0), 0.95, LIGHT)
    sketch.disc((0, 0), 0.72, paint)


@_icon
def _socket(sketch: Sketch, paint: Paint) -> None:
    for at in bow((0, 0), 0.82, points=13):
        sketch.disc(at, 0.07, paint)


@_icon
def _arrow(sketch: Sketch, paint: Paint) -> None:
    outline = [(0, 0.74), (0.56, -0.6), (0, -0.3), (-0.56, -0.6), (0, 0.74), (0.56, -0.6)]
    sketch.line(outline, 0.44, DARK)
    sketch.line(outline, 0.26, LIGHT)
    sketch.polygon(outline, paint)


@_icon
def _route(sketch: Sketch, paint: Paint) -> None:
    way = [(-0.7, -0.75), *bow((0.45, -0.47), 0.28, -90, 90), *bow((-0.4, 0.09), 0.28, 270, 90)]
    sketch.line([*way, (0.0, 0.37)], 0.17, LIGHT)
    sketch.disc((-0.7, -0.75), 0.22, paint)
    sketch.polygon([(0.5, 0.0), *bow((0.5, 0.62), 0.36, -30, 210)], paint)
    sketch.disc((0.5, 0.63), 0.14, None)


@_icon
def _clock(sketch: Sketch, paint: Paint) -> None:
    sketch.line([(-0.2, 0.88), (0.2, 0.88)], 0.2, LIGHT)
    sketch.disc((0, -0.14), 0.82, LIGHT)
    sketch.disc((0, -0.14), 0.64, None)
    sketch.polygon([(0, -0.14), *bow((0, -0.14), 0.52, 90, -40)], paint)


@_icon
def _speed(sketch: Sketch, paint: Paint) -> None:
    sketch.line(bow((0, -0.22), 0.82, 205, 45), 0.22, LIGHT)
    sketch.line(bow((0, -0.22), 0.82, 25, -25), 0.22, paint)
    sketch.polygon([(-0.1, -0.12), (0.55, 0.14), (0.08, -0.42)], paint)
    sketch.disc((-0.03, -0.28), 0.2, paint)


@_icon
def _bolt(sketch: Sketch, paint: Paint) -> None:
    half = [(0.32, 0.98), (-0.62, -0.16), (-0.08, -0.16)]
    sketch.polygon([*half, *((-x, -y) for x, y in half)], paint)


@_icon
def _assisted(sketch: Sketch, paint: Paint) -> None:
    sketch.disc((0, 0), 0.9, paint)
    for ends in ([(-0.45, 0), (0.45, 0)], [(0, -0.45), (0, 0.45)]):
        sketch.line(ends, 0.28, DARK)


@_icon
def _bell(sketch: Sketch, paint: Paint) -> None:
    sketch.disc((0, -0.62), 0.19, LIGHT)
    sketch.disc((0, 0.7), 0.12, paint)
    sketch.polygon([(0.68, -0.52), (0.48, -0.2), *bow((0, 0.2), 0.45, 0, 180), (-0.48, -0.2),
                    (-0.68, -0.52)], paint)  # fmt: skip
    for start_deg in (5, 130):
        sketch.line(bow((0, 0.15), 0.84, start_deg, start_deg + 45), 0.11, LIGHT)


@_icon
def _handlebars(sketch: Sketch, paint: Paint) -> None:
    sketch.line([(0, 0.2), (0, 0.85)], 0.2, Colour.ROCK)
    sketch.line([(0, 0.3), (0, -0.55)], 0.14, Colour.CORAL)
    for side in (-1, 1):
        sketch.line([(0, 0.1), (side * 0.3, 0.12), (side * 0.8, -0.12)], 0.12, LIGHT)
        sketch.line([(side * 0.64, -0.04), (side * 0.66, -0.7)], 0.2, paint)
        sketch.disc((side * 0.64, -0.04), 0.17, paint)


@_icon
def _left_and_right(sketch: Sketch, paint: Paint) -> None:
    for side in (-1, 1):
        arc = [(side * x, y) for x, y in bow((0, 0), 0.84, 72, 36)]
        sketch.line(arc, 0.07, paint)
        sketch.polygon([(side * x, y) for x, y in ((0.8, 0.62), (0.55, 0.42), (0.8, 0.3))], paint)


@_icon
def _wind(sketch: Sketch, paint: Paint) -> None:
    sketch.line([(-0.85, 0.3), *bow((0.1, 0.58), 0.28, -90, 170)], 0.17, paint)
    sketch.line([(-0.6, -0.05), *bow((0.62, 0.2), 0.25, -90, 90)], 0.17, LIGHT)
    sketch.line([(-0.85, -0.4), *bow((0.25, -0.64), 0.24, 90, -160)], 0.17, paint)


@_icon
def _flag(sketch: Sketch, paint: Paint) -> None:
    for column in range(4):
        left, right = -0.68 + 0.4 * column, -0.28 + 0.4 * column
        sway = (0.0, 0.08, 0.0, -0.08, 0.0)[column : column + 2]
        for row in range(3):
            top = 0.82 - 0.38 * row
            edge = [(left, top + sway[0]), (right, top + sway[1])]
            square = [*edge, *((x, y - 0.38) for x, y in edge[::-1])]
            sketch.polygon(square, (LIGHT, DARK)[(row + column) % 2])
    sketch.line([(-0.75, 0.88), (-0.75, -0.88)], 0.16, paint)


@_icon
def _lap(sketch: Sketch, paint: Paint) -> None:
    sketch.line(bow((0, -0.05), 0.68, 130, 420), 0.24, paint)
    sketch.polygon([(0.52, 0.92), (0.2, 0.16), (-0.24, 0.74)], paint)


@_icon
def _trophy(sketch: Sketch, paint: Paint) -> None:
    for side in (-1, 1):
        sketch.line(bow((side * 0.56, 0.38), 0.28), 0.13, paint)
    bowl = [(0.56, 0.85), *bow((0, 0.35), 0.56, 0, -78), (0.12, -0.55), (0.45, -0.66), (0.45, -0.9)]
    sketch.polygon(mirrored(bowl), paint)
    sketch.polygon(star((0, 0.36), 0.3), DARK)


@_icon
def _star(sketch: Sketch, paint: Paint) -> None:
    sketch.polygon(star((0, -0.08), 1.0, waist=0.5), paint)


@_icon
def _sun(sketch: Sketch, paint: Paint) -> None:
    sketch.disc((0, 0), 0.46, paint)
    for ends in zip(bow((0, 0), 0.68, points=9), bow((0, 0), 0.88, points=9), strict=True):
        sketch.line(ends, 0.16, paint)


@_icon
def _moon(sketch: Sketch, paint: Paint) -> None:
    sketch.disc((0, 0), 0.9, paint)
    sketch.disc((0.42, 0.3), 0.72, None)
    sketch.polygon(star((0.45, 0.3), 0.34), LIGHT)


@_icon
def _ghost(sketch: Sketch, paint: Paint) -> None:
    hem = [(-0.7 + 1.4 * n / 6, -0.6 if n % 2 else -0.9) for n in range(7)]
    sketch.polygon([*bow((0, 0.2), 0.7, 0, 180), *hem], paint)
    for x in (-0.27, 0.27):
        sketch.disc((x, 0.22), 0.15, DARK, 1.3)


@_icon
def _hourglass(sketch: Sketch, paint: Paint) -> None:
    sketch.polygon(mirrored([(0.5, 0.8), (0.45, 0.4), (0.1, 0), (0.45, -0.4), (0.5, -0.8)]), LIGHT)
    sketch.polygon(mirrored([(0.0, -0.3), (0.36, -0.55), (0.38, -0.75)]), paint)
    for y in (-0.84, 0.84):
        sketch.line([(-0.6, y), (0.6, y)], 0.18, paint)


@_icon
def _group(sketch: Sketch, paint: Paint) -> None:
    for x, y, size, ink in ((-0.58, 0, 0.8, LIGHT), (0.58, 0, 0.8, LIGHT), (0, -0.12, 1, paint)):
        sketch.disc((x, y + 0.42 * size), 0.3 * size, ink)
        sketch.polygon(bow((x, y - 0.5 * size), 0.52 * size, -15, 195), ink)


@_icon
def _door(sketch: Sketch, paint: Paint) -> None:
    sketch.disc((0, 0), 0.98, LIGHT)
    sketch.disc((0, 0), 0.86, paint)
    sketch.polygon([(-0.38, -0.52), (0.38, -0.52), *bow((0, 0.18), 0.38, 0, 180)], LIGHT)
    sketch.disc((0.17, -0.1), 0.09, paint)


@_icon
def _speech(sketch: Sketch, paint: Paint) -> None:
    sketch.box((-0.92, -0.4), (0.92, 0.8), paint, 0.4)
    sketch.polygon([(-0.5, -0.3), (-0.6, -0.9), (0.1, -0.3)], paint)
    for x in (-0.42, 0.0, 0.42):
        sketch.disc((x, 0.2), 0.13, DARK)


@_icon
def _globe(sketch: Sketch, paint: Paint) -> None:
    sketch.disc((0, 0), 0.92, paint)
    for width in (0.42, 0.88):
        sketch.line([(width * x, 0.88 * y) for x, y in bow((0, 0), 1.0)], 0.11, LIGHT)
    for y in (-0.3, 0.3):
        sketch.line([(-0.8, y), (0.8, y)], 0.11, LIGHT)
