"""What the plaza's shops put in their windows."""

from collections.abc import Callable

import numpy as np

from wall_renderer.palette import Colour
from wall_renderer.scenery.furniture import FESTIVE
from wall_renderer.scenery.parts.materials.urban import WARM_GLASS
from wall_renderer.scenery.shapes import Paint, blend, shaded
from wall_renderer.scenery.sketch import Picture, Sketch, bow, star

Ware = Callable[[Sketch, float, float, Paint], None]  # it stands on (x, y), within 0.3 m each way
WINDOW_M = (3.1, 1.9)


def loaf(sketch: Sketch, x: float, y: float, _: Paint) -> None:
    sketch.box((x - 0.3, y), (x + 0.3, y + 0.34), Colour.WOOD, 0.16)
    for cut in (-0.14, 0.0, 0.14):
        sketch.line([(x + cut - 0.04, y + 0.15), (x + cut + 0.04, y + 0.29)], 0.04, Colour.CREAM)


def bicycle(sketch: Sketch, x: float, y: float, paint: Paint) -> None:
    for side in (-0.18, 0.18):
        sketch.line(bow((x + side, y + 0.15), 0.13), 0.035, Colour.INK)
    frame = [(-0.18, 0.15), (0, 0.15), (0.12, 0.37), (-0.08, 0.37), (-0.18, 0.15)]
    for path in (frame, [(0.18, 0.15), (0.1, 0.47), (0.02, 0.47)], [(0, 0.15), (-0.1, 0.44)]):
        sketch.line([(x + dx, y + dy) for dx, dy in path], 0.04, paint)


def teddy(sketch: Sketch, x: float, y: float, paint: Paint) -> None:
    for dx, dy, radius in (
        (0, 0.18, 0.17),
        (0, 0.43, 0.14),
        (0.12, 0.55, 0.06),
        (0.18, 0.07, 0.08),
    ):
        for side in (-1, 1):
            sketch.disc((x + side * dx, y + dy), radius, Colour.WOOD)
    sketch.disc((x, y + 0.29), 0.11, paint, 0.4)
    for dx, dy in ((-0.05, 0.47), (0.05, 0.47), (0, 0.4)):
        sketch.disc((x + dx, y + dy), 0.02, Colour.INK)


def books(sketch: Sketch, x: float, y: float, paint: Paint) -> None:
    for n, spine in enumerate((paint, Colour.IRON, Colour.RUST, paint, Colour.LEAF_DARK)):
        left, top = x - 0.3 + 0.125 * n, y + 0.4 + 0.05 * (n * 7 % 4)
        sketch.box((left, y), (left + 0.11, top), spine)
        sketch.box((left, top - 0.13), (left + 0.11, top - 0.09), Colour.CREAM)


def bouquet(sketch: Sketch, x: float, y: float, paint: Paint) -> None:
    for head in bow((x, y + 0.32), 0.22, 20, 160, 4):
        sketch.line([(x, y + 0.1), head], 0.04, Colour.LEAF_DARK)
        sketch.polygon(star(head, 0.12, 6, 0.65), paint)
    sketch.box((x - 0.1, y), (x + 0.1, y + 0.24), Colour.TERRACOTTA, 0.04)


def lollipop(sketch: Sketch, x: float, y: float, paint: Paint) -> None:
    sketch.line([(x, y), (x, y + 0.3)], 0.04, Colour.BARK)
    for n, radius in enumerate((0.21, 0.16, 0.11, 0.06)):
        sketch.disc((x, y + 0.42), radius, Colour.CLOUD if n % 2 else paint)


def hat(sketch: Sketch, x: float, y: float, paint: Paint) -> None:
    sketch.line([(x, y), (x, y + 0.2)], 0.05, Colour.BARK)
    sketch.box((x - 0.15, y + 0.2), (x + 0.15, y + 0.56), paint, 0.06)
    sketch.box((x - 0.15, y + 0.24), (x + 0.15, y + 0.33), Colour.INK)
    sketch.disc((x, y + 0.21), 0.28, paint, 0.18)


def kite(sketch: Sketch, x: float, y: float, paint: Paint) -> None:
    for side, half in ((-0.22, paint), (0.22, Colour.IRON)):
        sketch.polygon([(x, y + 0.05), (x + side, y + 0.46), (x, y + 0.66)], half)


def cake(sketch: Sketch, x: float, y: float, paint: Paint) -> None:
    for tier, half in enumerate((0.27, 0.19, 0.11)):
        sketch.box((x - half, y + 0.17 * tier), (x + half, y + 0.17 * tier + 0.17), paint)
        sketch.line(
            [(x + side * half, y + 0.17 * tier + 0.15) for side in (-1, 1)], 0.05, Colour.CLOUD
        )
    sketch.disc((x, y + 0.57), 0.05, Colour.CORAL)


def display(ware: Ware) -> Picture:
    """Two shelves of it, behind glass."""
    width_m, height_m = WINDOW_M
    sketch = Sketch((0, 0), WINDOW_M, 80, WARM_GLASS)
    for y in np.linspace(0, height_m, 12, endpoint=False):
        sketch.box((0, y), WINDOW_M, blend(WARM_GLASS, Colour.AMBER, 0.3 * y - 0.1))
    paints = [paint for paint in FESTIVE if paint not in (Colour.CREAM, Colour.GOLD)]
    for shelf, y in enumerate((0.14, 1.02)):
        sketch.box((0, y - 0.06), (width_m, y), Colour.BARK)
        for n in range(4):
            ware(sketch, (n + 0.5) * width_m / 4, y, paints[(n + shelf) % len(paints)])
    for x in (0, width_m / 2, width_m):
        sketch.line([(x, 0), (x, height_m)], 0.07, shaded(Colour.BARK, 0.4))
    return sketch.picture()
