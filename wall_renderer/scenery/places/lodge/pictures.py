"""The lodge's rugs, and the mountains in its windows."""

import numpy as np

from wall_renderer.palette import Colour
from wall_renderer.scenery.shapes import blend, shaded
from wall_renderer.scenery.sketch import Picture, Sketch, bow, star

_WOOL = (shaded(Colour.CORAL, 0.2), Colour.CREAM, Colour.TEAL, Colour.AMBER, Colour.IRON)


def rug() -> Picture:
    """Round and braided, with a ring of stars."""
    sketch = Sketch((-1, -1), (1, 1), 320)
    for n, radius in enumerate((1, 0.95, 0.93, 0.89, 0.86, 0.84, 0.58, 0.55, 0.5, 0.46, 0.44)):
        sketch.disc((0, 0), radius, _WOOL[n % 5])
    for n, at in enumerate(bow((0, 0), 0.71, points=17)[:-1]):
        sketch.polygon(star(at, 0.11, 4 + 4 * (n % 2), 0.5), _WOOL[1 + 2 * (n % 2)])
        sketch.disc(at, 0.025, Colour.TEAL)
    return sketch.picture()


def blanket() -> Picture:
    sketch = Sketch((0, 0), (6, 4), 48, _WOOL[0])
    for n, y in enumerate((0.25, 0.55, 3.25, 3.55)):
        sketch.box((0, y), (6, y + 0.18), _WOOL[(1, 2, 2, 1)[n]])
    for x in (1.1, 3, 4.9):
        for n in range(1, 5):
            sketch.polygon(star((x, 2), 1.15 - 0.22 * n, 4, 0.7), _WOOL[n])
    return sketch.picture()


def window_view() -> Picture:
    """Snowy peaks and pines at dusk, behind glazing bars."""
    sketch, rng = Sketch((0, 0), (4, 4), 80, Colour.GOLD), np.random.default_rng(4)
    for n in range(20):
        low = blend(Colour.GOLD, Colour.BLOSSOM, n / 6)
        sketch.box((0, 1.4 + 0.13 * n), (4, 4), blend(low, Colour.SKY_HIGH, (n - 5) / 14))
    for x, top in ((3.2, 2.4), (1.3, 2.9)):
        sketch.polygon(
            [(x - top, 0), (x + top, 0), (x, top)],
            blend(Colour.MOUNTAIN, Colour.LAVENDER, 3.1 - top),
        )
        cap = [(0, 0), (-0.6, -0.6), (-0.25, -0.48), (0, -0.75), (0.22, -0.45), (0.6, -0.6)]
        sketch.polygon(np.add(cap, (x, top)), Colour.CLOUD)
    for x in np.arange(0, 4.2, 0.3).tolist():
        top = rng.uniform(0.9, 1.5)
        sketch.polygon(
            [(x - 0.35, 0), (x + 0.35, 0), (x, top)], shaded(Colour.LEAF_DARK, top - 0.9)
        )
    for at in (0, 2, 4):
        sketch.line([(at, 0), (at, 4)], 0.12, Colour.CREAM)
        sketch.line([(0, at), (4, at)], 0.12, Colour.CREAM)
    return sketch.picture()
