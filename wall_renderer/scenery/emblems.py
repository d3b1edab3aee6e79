"""A picture and a colour for each kind of place, for visitors who cannot read its name."""

from collections.abc import Callable
from functools import lru_cache

from park_world.brief import LANDMARK
from wall_renderer.palette import Colour
from wall_renderer.scenery.sketch import Picture, Sketch, bow, mirrored, star

LIGHT, DARK = Colour.CLOUD, Colour.INK


def _map(sketch: Sketch, ground: Colour) -> None:
    folds = [(-0.62, -0.5), (-0.2, -0.36), (0.2, -0.52), (0.62, -0.38)]
    sketch.polygon([*folds, *((x * 0.85, y + 0.6) for x, y in reversed(folds))], LIGHT)
    sketch.line([(-0.44, -0.28), (-0.2, -0.02), (0.1, -0.26), (0.4, -0.12)], 0.09, ground)
    sketch.polygon([(0.0, -0.1), *bow((0.0, 0.42), 0.29, -30, 210)], Colour.CORAL)
    sketch.disc((0.0, 0.43), 0.12, LIGHT)


def _fountain(sketch: Sketch, _: Colour) -> None:
    sketch.polygon(mirrored([(0.62, -0.32), (0.42, -0.62)]), LIGHT)
    sketch.polygon(mirrored([(0.28, 0.06), (0.07, -0.1), (0.1, -0.35)]), LIGHT)
    for side in (-1, 1):
        jet = [*bow((0.25, 0.36), 0.25, 180, 0), (0.52, 0.08)]
        sketch.line([(0.0, 0.1), *((side * x, y) for x, y in jet)], 0.11, Colour.SKY_LOW)
        sketch.disc((side * 0.53, -0.13), 0.07, Colour.SKY_LOW)


def _cup(sketch: Sketch, _: Colour) -> None:
    sketch.line(bow((0.38, -0.08), 0.19), 0.11, LIGHT)
    sketch.polygon([(-0.5, 0.15), *bow((-0.08, -0.05), 0.42, 180, 360), (0.34, 0.15)], LIGHT)
    sketch.line([(-0.52, -0.55), (0.4, -0.55)], 0.11, LIGHT)
    for x in (-0.3, -0.06, 0.18):
        sketch.line([(x, 0.3), (x - 0.05, 0.41), (x + 0.04, 0.53), (x, 0.64)], 0.08, Colour.GOLD)


def _bicycle(sketch: Sketch, _: Colour) -> None:
    for x in (-0.42, 0.42):
        sketch.line(bow((x, -0.24), 0.27), 0.1, LIGHT)
    rider = [(0.0, -0.3), (0.06, -0.02), (-0.2, 0.16), (0.08, 0.38), (0.22, 0.18), (0.42, 0.16)]
    sketch.line(rider, 0.15, Colour.GOLD)
    sketch.disc((0.27, 0.55), 0.13, Colour.GOLD)


def _cone(sketch: Sketch, _: Colour) -> None:
    sketch.polygon(mirrored([(0.08, 0.68), (0.42, -0.45)]), Colour.CORAL)
    sketch.polygon(mirrored([(0.17, 0.38), (0.23, 0.18)]), LIGHT)
    sketch.polygon(mirrored([(0.285, 0.0), (0.35, -0.22)]), LIGHT)
    sketch.box((-0.56, -0.58), (0.56, -0.43), DARK, 0.05)


def _rocket(sketch: Sketch, ground: Colour) -> None:
    sketch.polygon(mirrored([(0.15, -0.35), (0.16, -0.55), (0.0, -0.82)]), Colour.GOLD)
    sketch.polygon(
        mirrored([(0.2, 0.05), (0.44, -0.25), (0.44, -0.52), (0.18, -0.3)]), Colour.CORAL
    )
    hull = [(0.0, 0.78), (0.17, 0.55), (0.26, 0.25), (0.26, -0.05), (0.18, -0.38)]
    sketch.polygon(mirrored(hull), LIGHT)
    sketch.disc((0.0, 0.26), 0.13, ground)
    for at in ((-0.54, 0.36), (0.56, 0.24)):
        sketch.polygon(star(at, 0.15), Colour.GOLD)


def _tree_and_book(sketch: Sketch, ground: Colour) -> None:
    sketch.line([(0.0, -0.25), (0.0, 0.2)], 0.14, LIGHT)
    for at in ((-0.26, 0.27), (0.26, 0.27), (0.0, 0.47), (0.0, 0.26)):
        sketch.disc(at, 0.26, Colour.LEAF_LIGHT)
    page = [(0.0, -0.3), (0.26, -0.16), (0.58, -0.2), (0.58, -0.54), (0.26, -0.5), (0.0, -0.66)]
    sketch.polygon(mirrored(page), LIGHT)
    sketch.line([(0.0, -0.32), (0.0, -0.66)], 0.05, ground)


def _temple(sketch: Sketch, _: Colour) -> None:
    sketch.polygon(mirrored([(0.0, 0.68), (0.62, 0.32), (0.62, 0.22)]), LIGHT)
    for x in (-0.42, -0.14, 0.14, 0.42):
        sketch.box((x - 0.08, -0.34), (x + 0.08, 0.15), LIGHT)
    sketch.box((-0.6, -0.55), (0.6, -0.4), LIGHT)


def _house(sketch: Sketch, _: Colour) -> None:
    sketch.box((0.24, 0.2), (0.42, 0.6), DARK)
    sketch.box((-0.46, -0.56), (0.46, 0.1), LIGHT)
    sketch.polygon(mirrored([(0.0, 0.68), (0.68, 0.04)]), Colour.CORAL)
    sketch.box((-0.3, -0.56), (-0.02, -0.1), Colour.TEAL)
    sketch.box((0.1, -0.32), (0.33, -0.1), Colour.TEAL)


def _tower(sketch: Sketch, ground: Colour) -> None:
    top = [(0.08, 0.36), (0.08, 0.22), (0.22, 0.22), (0.22, 0.36), (0.4, 0.36), (0.4, 0.06)]
    sketch.polygon(mirrored([*top, (0.28, -0.04), (0.36, -0.66)]), LIGHT)
    sketch.polygon(mirrored([(0.0, -0.2), (0.13, -0.36), (0.13, -0.67)]), ground)
    sketch.line([(0.0, 0.3), (0.0, 0.76)], 0.05, LIGHT)
    sketch.polygon([(0.02, 0.78), (0.02, 0.5), (0.44, 0.62)], Colour.GOLD)


def _football(sketch: Sketch, _: Colour) -> None:
    sketch.disc((0.0, 0.0), 0.66, LIGHT)
    sketch.polygon(bow((0.0, 0.0), 0.25, 90, 450, 6), DARK)
    for at in range(90, 450, 72):
        tip = bow((0.0, 0.0), 0.43, at, at, 1)[0]
        sketch.line([(0.0, 0.0), tip], 0.05, DARK)
        sketch.polygon([tip, *bow((0.0, 0.0), 0.66, at - 19, at + 19, 5)], DARK)


def _cabin(sketch: Sketch, _: Colour) -> None:
    for y, half in ((0.68, 0.17), (0.42, 0.24), (0.14, 0.3)):
        sketch.polygon(
            [(0.4, y), (0.4 - half, y - 0.42), (0.4 + half, y - 0.42)], Colour.LEAF_LIGHT
        )
    for row, half in enumerate((0.38, 0.38, 0.38, 0.3, 0.12)):
        y = -0.5 + 0.17 * row
        sketch.line([(-0.14 - half, y), (-0.14 + half, y)], 0.135, Colour.GOLD)
    sketch.line([(-0.68, -0.04), (-0.14, 0.42), (0.4, -0.04)], 0.13, LIGHT)
    sketch.box((-0.27, -0.58), (-0.01, -0.13), DARK)


def _obelisk(sketch: Sketch, ground: Colour) -> None:
    sketch.polygon(mirrored([(0.0, 0.8), (0.17, 0.54), (0.29, -0.68)]), LIGHT)
    sketch.polygon([(-0.13, -0.69), (0.13, -0.69), *bow((0.0, -0.36), 0.13, 0, 180)], ground)
    for x in (-0.52, 0.52):
        sketch.polygon(star((x, 0.16), 0.2, 4, 0.35), Colour.GOLD)


def _star(sketch: Sketch, _: Colour) -> None:
    sketch.polygon(star((0.0, 0.0), 0.72), LIGHT)


_EMBLEMS: dict[str, tuple[Colour, Callable[[Sketch, Colour], None]]] = {
    "orientation-center": (Colour.SKY_HIGH, _map),
    "central-plaza": (Colour.DEEP_WATER, _fountain),
    "plaza-cafe": (Colour.RUST, _cup),
    "velodrome": (Colour.CORAL, _bicycle),
    "obstacle-course": (Colour.GOLD, _cone),
    "outer-space": (Colour.INK, _rocket),
    "poets-grove": (Colour.LEAF_DARK, _tree_and_book),
    "museum": (Colour.MOUNTAIN, _temple),
    "little-house": (Colour.AMBER, _house),
    "folly": (Colour.LAVENDER, _tower),
    "ball-field": (Colour.LEAF, _football),
    "lodge": (Colour.BARK, _cabin),
    "obelisk": (Colour.TEAL, _obelisk),
    LANDMARK: (Colour.TERRACOTTA, _star),
}


def emblem_colour(kind: str) -> Colour:
    """Of a plan's kind. One with no emblem of its own has a landmark's."""
    return _EMBLEMS.get(kind, _EMBLEMS[LANDMARK])[0]


@lru_cache(maxsize=128)
def emblem(kind: str, size_px: int = 128) -> Picture:
    """`(size_px, size_px, 4)`: a round badge with clear corners. Callers share it."""
    ground, draw = _EMBLEMS.get(kind, _EMBLEMS[LANDMARK])
    sketch = Sketch((-1.0, -1.0), (1.0, 1.0), size_px / 2)
    sketch.disc((0.0, 0.0), 0.99, LIGHT)
    sketch.disc((0.0, 0.0), 0.92, ground)
    draw(sketch, ground)
    return sketch.picture()
