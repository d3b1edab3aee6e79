"""The subjects of the museum's pictures, each on a sheet four wide and three high."""

import math
from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from wall_renderer.palette import Colour as C
from wall_renderer.scenery.shapes import Paint, blend, shaded
from wall_renderer.scenery.sketch import Sketch, bow, star

SIZE = (4.0, 3.0)
_BRIGHT = (C.CORAL, C.GOLD, C.TEAL, C.LAVENDER, C.SKY_HIGH, C.AMBER, C.CREAM, C.LEAF_DARK)


def _wash(sketch: Sketch, low: Paint, high: Paint, bottom: float = 0, top: float = 3) -> None:
    for share in np.linspace(0, 1, 24, endpoint=False):
        sketch.box((0, bottom + share * (top - bottom)), (4, top), blend(low, high, share))


def _hills(sketch: Sketch, rng: Generator, y: float, rise: float, paint: Paint) -> None:
    x, phases = np.linspace(0, 4, 50), rng.uniform(0, 6, 3)
    ridge = y + rise * sum(np.sin(1.3 * k * x + phases[k - 1]) / k for k in (1, 2, 3))
    sketch.polygon([(0, 0), *zip(x, ridge, strict=True), (4, 0)], paint)


def _scatter(rng: Generator, count: int, bottom: float, top: float) -> list[tuple[float, float]]:
    """The furthest first."""
    points = rng.uniform((0, bottom), (4, top), (count, 2)).tolist()
    return sorted(((x, y) for x, y in points), key=lambda at: -at[1])


def _spiral(x: float, y: float, radius: float, turns: float) -> list[tuple[float, float]]:
    angles = np.linspace(0, turns * math.tau, 60)
    return [
        (x + radius * a / angles[-1] * math.cos(a), y + radius * a / angles[-1] * math.sin(a))
        for a in angles
    ]


def _windy_night(sketch: Sketch, rng: Generator) -> None:
    _wash(sketch, C.SKY_HIGH, shaded(C.MOUNTAIN, 0.3))
    for x, y, radius in ((1.5, 2.0, 0.75), (2.6, 1.6, 0.45)):
        sketch.line(_spiral(x, y, radius, 3), 0.1, C.SKY_LOW)
    for x, y, size in ((3.4, 2.45, 0.5), (0.4, 2.6, 0.25), (2.5, 2.65, 0.22), (0.45, 1.5, 0.22)):
        for share, paint in ((1, C.SHALLOWS), (0.72, C.CREAM), (0.45, C.GOLD)):
            sketch.disc((x, y), size * share, paint)
    _hills(sketch, rng, 0.85, 0.15, C.IRON)
    for x, y in _scatter(rng, 11, 0.1, 0.55):
        sketch.box((x, y), (x + 0.36, y + 0.22), C.MOUNTAIN)
        sketch.polygon([(x - 0.05, y + 0.22), (x + 0.41, y + 0.22), (x + 0.18, y + 0.42)], C.INK)
        sketch.box((x + 0.12, y + 0.04), (x + 0.24, y + 0.17), C.GOLD)


def _lily_pond(sketch: Sketch, rng: Generator) -> None:
    _wash(sketch, C.DEEP_WATER, C.SHALLOWS)
    for x, y in _scatter(rng, 90, 1.9, 3):
        sketch.disc((x, y), 0.16, blend(C.LEAF_DARK, C.LEAF_LIGHT, rng.random()), 2.2)
    for x, y in _scatter(rng, 44, 0, 1.4):
        sketch.disc((x, y), 0.3 - 0.11 * y, blend(C.LEAF, C.LEAF_LIGHT, rng.random()), 0.32)
        if rng.random() < 0.45:
            sketch.polygon(star((x, y + 0.06), 0.14 - 0.04 * y, 7, 0.6), C.BLOSSOM)
    low, high = (bow((2, y), 4, 58, 122, 12) for y in (-2.0, -1.6))
    for stroke in (low, high, *zip(low, high, strict=True)):
        sketch.line(stroke, 0.13 if stroke is low else 0.06, C.CORAL)


def _poppy_field(sketch: Sketch, rng: Generator) -> None:
    _wash(sketch, C.CLOUD, C.SKY_HIGH, 1.2)
    for x, y in _scatter(rng, 12, 2.1, 2.8):
        sketch.disc((x, y), 0.35, C.CLOUD, 0.4)
    _hills(sketch, rng, 1.5, 0.1, blend(C.LAVENDER, C.HAZE, 0.4))
    for x in (0.4, 0.75, 1.05, 3.1, 3.5):
        sketch.disc((x, 1.75), 0.13, C.LEAF_DARK, rng.uniform(3.5, 5.5))
    _wash(sketch, C.GRASS, C.GOLD, 0, 1.3)
    for x, y in _scatter(rng, 170, 0, 1.15):
        sketch.disc((x, y), 0.085 - 0.055 * y, C.CORAL)


def _harbour(sketch: Sketch, rng: Generator) -> None:
    _wash(sketch, C.GOLD, blend(C.CORAL, C.LAVENDER, 0.6), 1.2)
    sketch.disc((2.7, 1.5), 0.42, C.CREAM)
    _wash(sketch, C.MOUNTAIN, blend(C.TEAL, C.CORAL, 0.4), 0, 1.25)
    for y in np.linspace(0.1, 1.2, 12):
        sketch.disc((2.7 + rng.normal(0, 0.08), y), rng.uniform(0.15, 0.45), C.GOLD, 0.08)
    for x, y, size in ((3.5, 1.1, 0.35), (1.9, 1.0, 0.5), (0.9, 0.45, 1.1)):
        hull, main = (
            [(-0.5, 0.1), (0.55, 0.12), (0.35, -0.1), (-0.4, -0.1)],
            [(0, 0.16), (0, 1.5), (-0.55, 0.18)],
        )
        for outline, paint in (
            (hull, C.INK),
            (main, C.CLOUD),
            ([(0.05, 0.16), (0.05, 1.3), (0.55, 0.18)], C.RUST),
        ):
            sketch.polygon(np.multiply(outline, size) + np.array([x, y]), paint)


def _sunflowers(sketch: Sketch, rng: Generator) -> None:
    _wash(sketch, C.SHALLOWS, C.TEAL)
    sketch.box((0, 0), (4, 0.55), C.AMBER)
    heads = [*bow((2, 1.3), 1.25, 15, 165, 5), (1.6, 1.65), (2.4, 1.7)]
    for head in heads:
        sketch.line([(2, 0.8), head], 0.07, C.LEAF_DARK)
    sketch.disc((2, 0.7), 0.48, C.CREAM, 1.1)
    sketch.box((1.53, 0.62), (2.47, 0.78), C.DEEP_WATER)
    for head in heads:
        sketch.polygon(star(head, rng.uniform(0.4, 0.5), 14, 0.6), C.GOLD)
        sketch.disc(head, 0.2, C.RUST)
        sketch.disc(head, 0.11, C.BARK)


def _misty_peaks(sketch: Sketch, rng: Generator) -> None:
    _wash(sketch, C.BLOSSOM, C.CREAM)
    sketch.disc((2.9, 2.25), 0.45, C.CORAL)
    for n in range(5):
        _hills(sketch, rng, 1.8 - 0.36 * n, 0.25, blend(C.CLOUD_SHADE, C.IRON, n / 4))
    for x, y in ((0.7, 2.5), (1.1, 2.7), (1.35, 2.42)):
        sketch.line([(x - 0.13, y + 0.07), (x, y), (x + 0.13, y + 0.09)], 0.025, C.INK)


def _circles(sketch: Sketch, rng: Generator) -> None:
    for x, y in np.ndindex(4, 3):
        ground, *rings = (_BRIGHT[n] for n in rng.permutation(len(_BRIGHT))[:5])
        sketch.box((x, y), (x + 1, y + 1), ground)
        for n, paint in enumerate(rings):
            sketch.disc(
                (x + rng.normal(0.5, 0.015), y + rng.normal(0.5, 0.015)), 0.46 - 0.11 * n, paint
            )


def _cat(sketch: Sketch, _: Generator) -> None:
    """In a ruff."""
    _wash(sketch, C.INK, C.LEAF_DARK)
    sketch.disc((2, 0), 1.3, shaded(C.CORAL, 0.35), 0.8)
    for at in bow((0, 0), 1, 0, 360, 22):
        sketch.disc((2 + 0.85 * at[0], 1.05 + 0.28 * at[1]), 0.2, blend(C.CLOUD, C.STONE, at[1]))
    sketch.disc((2, 1.7), 0.76, C.AMBER, 0.85)
    for side in (-1, 1):
        sketch.polygon(
            [(2 + side * 0.72, 1.9), (2 + side * 0.68, 2.75), (2 + side * 0.15, 2.25)], C.AMBER
        )
        sketch.polygon(
            [(2 + side * 0.6, 2.15), (2 + side * 0.6, 2.55), (2 + side * 0.33, 2.28)], C.BLOSSOM
        )
        sketch.disc((2 + side * 0.15, 1.42), 0.21, C.CREAM, 0.8)
        sketch.disc((2 + side * 0.3, 1.84), 0.16, C.LEAF_LIGHT, 0.8)
        sketch.disc((2 + side * 0.3, 1.84), 0.05, C.INK, 2.3)
        for tilt in (-0.15, 0, 0.15):
            sketch.line([(2 + side * 0.3, 1.45), (2 + side * 1.1, 1.5 + tilt)], 0.015, C.CLOUD)
    sketch.polygon([(1.89, 1.62), (2.11, 1.62), (2, 1.48)], C.CORAL)
    sketch.disc((2, 0.35), 0.16, C.GOLD)


def _golden_tree(sketch: Sketch, rng: Generator) -> None:
    _wash(sketch, C.AMBER, C.SAND)
    for x, y in _scatter(rng, 160, 0, 3):
        sketch.box((x, y), (x + 0.09, y + 0.09), C.GOLD if y > 0.4 else _BRIGHT[rng.integers(8)])
    for x, y in (*bow((2, 1.1), 1.5, 5, 175, 7), *bow((2, 1.2), 0.7, 30, 150, 3)):
        curl = _spiral(x, y, 0.33, 2.75)
        sketch.line([*curl, ((x + 2) / 2, (y + 0.9) / 2 - 0.15), (2, 0.7)], 0.05, C.BARK)
        sketch.disc((x, y), 0.07, C.TEAL)
    sketch.polygon(
        [(1.6, 0.2), (2.4, 0.2), (2.12, 0.6), (2.1, 1.2), (1.9, 1.2), (1.88, 0.6)], C.BARK
    )


def _racer(sketch: Sketch, _: Generator) -> None:
    """A poster."""
    sketch.box((0, 0), SIZE, C.GOLD)
    sketch.polygon(star((2, 1.2), 7, 18, 0.1), C.AMBER)
    sketch.disc((2, 1.4), 1.15, C.CREAM)
    sketch.box((0, 0), (4, 0.35), C.TEAL)
    frame = [(1.25, 0.85), (1.95, 0.8), (2.55, 1.5), (1.7, 1.5), (1.25, 0.85)]
    for stroke in (bow((1.25, 0.85), 0.5), bow((2.8, 0.85), 0.5), frame, [(2.8, 0.85), (2.5, 1.7)]):
        sketch.line(stroke, 0.07, C.INK)
    sketch.line([(1.65, 1.75), (2.15, 1.35), (1.95, 0.8)], 0.19, C.IRON)
    sketch.line([(1.7, 1.82), (2.3, 2.1)], 0.36, C.CORAL)
    sketch.line([(2.3, 2.1), (2.35, 1.8), (2.62, 1.68)], 0.12, C.CORAL)
    sketch.disc((2.65, 2.28), 0.19, C.TERRACOTTA)
    sketch.polygon([(2.35, 2.25), (1.9, 2.6), (1.3, 2.45), (1.85, 2.42)], C.TEAL)


def _balloons(sketch: Sketch, rng: Generator) -> None:
    _wash(sketch, C.BLOSSOM, C.SKY_HIGH)
    for y, paint in ((0.7, C.FAR_HILLS), (0.35, C.GRASS)):
        _hills(sketch, rng, y, 0.14, paint)
    for n, (x, y, size) in enumerate(((1.2, 1.95, 0.7), (2.7, 1.6, 0.4), (3.4, 2.4, 0.3))):
        sketch.polygon(
            [
                (x - 0.8 * size, y - 0.6 * size),
                (x + 0.8 * size, y - 0.6 * size),
                (x, y - 1.5 * size),
            ],
            _BRIGHT[n],
        )
        for k, share in enumerate((1, 0.7, 0.3)):
            sketch.disc((x, y), size * share, C.CREAM if k % 2 else _BRIGHT[n], 1 / share)
        sketch.box((x - 0.15 * size, y - 1.75 * size), (x + 0.15 * size, y - 1.5 * size), C.BARK)


def _breakers(sketch: Sketch, _: Generator) -> None:
    """A woodcut."""
    _wash(sketch, C.GRAVEL, C.CREAM)
    sketch.disc((3, 2.2), 0.5, C.CORAL)
    for row in range(7):
        for x in np.arange(row % 2 * 0.45, 4.5, 0.9):
            y = 1.35 - 0.26 * row + 0.35 * math.cos(1.1 * x)
            for n, paint in enumerate((C.CLOUD, C.MOUNTAIN, C.CLOUD, C.DEEP_WATER, C.SKY_LOW)):
                sketch.disc((x, y), 0.58 - 0.1 * n + 0.05 * (n % 2), paint)


def _goldfish(sketch: Sketch, rng: Generator) -> None:
    _wash(sketch, C.MOUNTAIN, C.TEAL)
    for x in np.linspace(0.1, 3.9, 11):
        weed = [(x + 0.1 * math.sin(5 * y + x), y) for y in np.linspace(0, rng.uniform(0.7, 2), 14)]
        sketch.line(weed, 0.09, C.LEAF)
    for x, y, size in ((1.2, 2.1, 0.5), (2.8, 1.5, -0.62), (1.1, 0.8, 0.36), (3.2, 2.55, 0.25)):
        sketch.polygon(
            [
                (x, y),
                (x - 1.7 * size, y + 0.6 * size),
                (x - 1.4 * size, y),
                (x - 1.7 * size, y - 0.6 * size),
            ],
            C.AMBER,
        )
        sketch.disc((x, y), abs(size), C.CORAL, 0.55)
        sketch.disc((x + 0.6 * size, y + 0.05), 0.12 * abs(size), C.CLOUD)


def _hill_town(sketch: Sketch, rng: Generator) -> None:
    _wash(sketch, C.CORAL, C.MOUNTAIN)
    sketch.disc((0.7, 2.45), 0.32, C.GOLD)
    for x, y in _scatter(rng, 70, -0.3, 1.0):
        y *= 2.0 - 0.6 * abs(x - 2.3)
        paint = blend(_BRIGHT[rng.integers(7)], C.CREAM, 0.3)
        sketch.box((x - 0.22, -1), (x + 0.22, y + 0.4), paint)
        sketch.polygon([(x - 0.24, y + 0.4), (x + 0.24, y + 0.4), (x, y + 0.72)], C.RUST)
        sketch.box((x - 0.06, y + 0.1), (x + 0.06, y + 0.3), C.INK)


def _birches(sketch: Sketch, rng: Generator) -> None:
    _wash(sketch, C.RUST, C.SKY_LOW)
    for x, y in (*_scatter(rng, 220, 1.5, 3), *_scatter(rng, 90, 0, 0.6)):
        sketch.disc((x, y), 0.13, blend(C.RUST, C.GOLD, rng.random()))
    for x in np.linspace(0.3, 3.7, 7) + rng.normal(0, 0.12, 7):
        foot, half = rng.uniform(0.1, 0.6), rng.uniform(0.05, 0.11)
        sketch.box((x - half, foot), (x + half, 3), C.CLOUD)
        for y in rng.uniform(foot, 3, 8):
            sketch.box((x - half, y), (x + half / 3, y + 0.04), C.INK)


def _fruit(sketch: Sketch, _: Generator) -> None:
    _wash(sketch, C.IRON, C.MOUNTAIN)
    sketch.box((0, 0), (4, 0.9), C.WOOD)
    sketch.polygon([(0.5, 0.9), (3, 0.9), (3.3, 0), (0.9, 0)], C.CLOUD)
    sketch.disc((3.1, 1.3), 0.45, C.TEAL, 1.3)
    sketch.box((2.95, 1.6), (3.25, 2.5), C.TEAL, 0.06)
    heap = (
        (1.6, 1.75, C.GOLD),
        (1.05, 1.4, C.CORAL),
        (2.1, 1.42, C.LEAF_LIGHT),
        (1.55, 1.3, C.AMBER),
    )
    for x, y, paint in (*heap, (2.8, 0.5, C.CORAL)):
        for n, tone in enumerate((shaded(paint, 0.35), paint, blend(paint, C.CLOUD, 0.6))):
            sketch.disc((x - 0.05 * n * n / 1.5, y + 0.05 * n), (0.33, 0.26, 0.07)[n], tone)
    sketch.polygon([(1.6 + x, 1.2 + 0.7 * y) for x, y in bow((0, 0), 1, 180, 360)], C.SKY_HIGH)


# Each with the length of its brush strokes in pixels; a print has none.
COMPOSITIONS: tuple[tuple[Callable[[Sketch, Generator], None], float], ...] = (
    (_windy_night, 16), (_cat, 7), (_sunflowers, 11), (_circles, 9), (_racer, 0), (_goldfish, 10),
    (_lily_pond, 11), (_fruit, 9), (_misty_peaks, 0), (_harbour, 15), (_golden_tree, 0),
    (_birches, 8), (_breakers, 0), (_balloons, 10), (_hill_town, 5), (_poppy_field, 10),
)  # fmt: skip
