"""Pictures of the town's materials: brickwork, chequered floors, panes and railings."""

import numpy as np

from wall_renderer.palette import Colour
from wall_renderer.scenery.shapes import Paint, blend, rgb, shaded
from wall_renderer.scenery.sketch import Picture, Sketch, bow

WARM_GLASS = blend(Colour.GOLD, Colour.CREAM, 0.45)
_TILE_PX = 256


def courses(paint: Paint, across: int, rows: int, joint: Paint | None = None) -> Picture:
    """Bricks, blocks or boards, in an even number of rows."""
    rng = np.random.default_rng(across * rows)
    sketch = Sketch((0, 0), (1, 1), _TILE_PX, shaded(paint, 0.24) if joint is None else joint)
    gap = 0.005
    for row in range(rows):
        for unit in range(across):
            tone = rgb(paint) * rng.uniform(0.94, 1.04) * (1, rng.uniform(0.985, 1.015), 1)
            for x in (unit + row % 2 / 2, unit + row % 2 / 2 - across):
                least, most = (x / across, row / rows), ((x + 1) / across, (row + 1) / rows)
                sketch.box((least[0] + gap, least[1] + gap), (most[0] - gap, most[1] - gap), tone)
    return sketch.picture()


def chequer(light: Paint, dark: Paint) -> Picture:
    """Pale octagons, with dark diamonds between them."""
    sketch = Sketch((0, 0), (2, 2), _TILE_PX / 2, shaded(light, 0.2))
    for x, y in np.ndindex(2, 2):
        sketch.box((x + 0.01, y + 0.01), (x + 0.99, y + 0.99), rgb(light) * (1 - (x + y) % 2 / 22))
    for x, y in np.ndindex(3, 3):
        sketch.polygon(bow((x, y), 0.2, points=5), dark)
    return sketch.picture()


def panes(across: int, rows: int, curtains: Paint | None = None, arched: bool = False) -> Picture:
    """A lit window, for a `Painting` that glows. An arched one has clear corners."""
    sketch = Sketch((0, 0), (across, rows), 128 / across, WARM_GLASS)
    for y in np.linspace(0, rows, 16, endpoint=False):
        sketch.box((0, y), (across, rows), blend(WARM_GLASS, Colour.AMBER, 0.75 * y / rows - 0.1))
    if curtains is not None:
        drape = np.array([(0, 0), (0.14, 0), (0.1, 0.35), (0.34, 0.65), (0.46, 1), (0, 1)])
        for side in (drape, (1, 0) + drape * (-1, 1)):
            sketch.polygon(side * (across, rows), curtains)
    bar, half = shaded(Colour.BARK, 0.35), across / 2
    spring = rows - half if arched else rows
    for x in range(across + 1):
        sketch.line([(x, 0), (x, spring)], 0.1, bar)
    for y in np.linspace(0, spring, round(spring) + 1):
        sketch.line([(0, y), (across, y)], 0.1, bar)
    if arched:
        head = bow((half, spring), half, 0, 180)
        for end in head[6:-1:6]:
            sketch.line([(half, spring), end], 0.08, bar)
        sketch.line(head, 0.14, bar)
        sketch.polygon([*head, (0, rows + 1), (across, rows + 1)], None)
        sketch.box((0, 0), (across, 0.02), None)  # or the sill would bleed round to the top
    return sketch.picture()


def ironwork(paint: Paint = Colour.IRON) -> Picture:
    """One square panel of a railing, clear between its bars."""
    sketch = Sketch((0, 0), (1, 1), 128)
    for x in (0, 0.25, 0.5, 0.75, 1):
        sketch.line([(x, 0), (x, 0.7 if x % 0.5 else 1)], 0.045, paint)
    for y in (0.06, 0.68):
        sketch.line([(0, y), (1, y)], 0.045, paint)
    for x in (0.25, 0.75):
        sketch.line(bow((x, 0.84), 0.13), 0.045, Colour.GOLD)
    return sketch.picture()
