"""What many of the museum's pictures share. Each is on a sheet four wide and three high."""

import math

import numpy as np
from numpy.random import Generator

from wall_renderer.palette import Colour as C
from wall_renderer.scenery.shapes import Paint, blend
from wall_renderer.scenery.sketch import Sketch

SIZE = (4.0, 3.0)
BRIGHT = (C.CORAL, C.GOLD, C.TEAL, C.LAVENDER, C.SKY_HIGH, C.AMBER, C.CREAM, C.LEAF_DARK)


def wash(sketch: Sketch, low: Paint, high: Paint, bottom: float = 0, top: float = 3) -> None:
    for share in np.linspace(0, 1, 24, endpoint=False):
        sketch.box((0, bottom + share * (top - bottom)), (4, top), blend(low, high, share))


def hills(sketch: Sketch, rng: Generator, y: float, rise: float, paint: Paint) -> None:
    x, phases = np.linspace(0, 4, 50), rng.uniform(0, 6, 3)
    ridge = y + rise * np.sum([np.sin(1.3 * k * x + phases[k - 1]) / k for k in (1, 2, 3)], axis=0)
    sketch.polygon([(0, 0), *zip(x, ridge, strict=True), (4, 0)], paint)


def scatter(rng: Generator, count: int, bottom: float, top: float) -> list[tuple[float, float]]:
    """The furthest first."""
    points = rng.uniform((0, bottom), (4, top), (count, 2)).tolist()
    return sorted(((x, y) for x, y in points), key=lambda at: -at[1])


def spiral(x: float, y: float, radius: float, turns: float) -> list[tuple[float, float]]:
    angles = np.linspace(0, turns * math.tau, 60)
    return [
        (x + radius * a / angles[-1] * math.cos(a), y + radius * a / angles[-1] * math.sin(a))
        for a in angles
    ]
