"""The museum's landscapes and seascapes."""

import math

import numpy as np
from numpy.random import Generator

from wall_renderer.palette import Colour as C
from wall_renderer.scenery.places.museum.studies import BRIGHT, hills, scatter, spiral, wash
from wall_renderer.scenery.shapes import blend, shaded
from wall_renderer.scenery.sketch import Sketch, bow, star


def windy_night(sketch: Sketch, rng: Generator) -> None:
    wash(sketch, C.SKY_HIGH, shaded(C.MOUNTAIN, 0.3))
    for x, y, radius in ((1.5, 2.0, 0.75), (2.6, 1.6, 0.45)):
        sketch.line(spiral(x, y, radius, 3), 0.1, C.SKY_LOW)
    for x, y, size in ((3.4, 2.45, 0.5), (0.4, 2.6, 0.25), (2.5, 2.65, 0.22), (0.45, 1.5, 0.22)):
        for share, paint in ((1, C.SHALLOWS), (0.72, C.CREAM), (0.45, C.GOLD)):
            sketch.disc((x, y), size * share, paint)
    hills(sketch, rng, 0.85, 0.15, C.IRON)
    for x, y in scatter(rng, 11, 0.1, 0.55):
        sketch.box((x, y), (x + 0.36, y + 0.22), C.MOUNTAIN)
        sketch.polygon([(x - 0.05, y + 0.22), (x + 0.41, y + 0.22), (x + 0.18, y + 0.42)], C.INK)
        sketch.box((x + 0.12, y + 0.04), (x + 0.24, y + 0.17), C.GOLD)


def lily_pond(sketch: Sketch, rng: Generator) -> None:
    wash(sketch, C.DEEP_WATER, C.SHALLOWS)
    for x, y in scatter(rng, 90, 1.9, 3):
        sketch.disc((x, y), 0.16, blend(C.LEAF_DARK, C.LEAF_LIGHT, rng.random()), 2.2)
    for x, y in scatter(rng, 44, 0, 1.4):
        sketch.disc((x, y), 0.3 - 0.11 * y, blend(C.LEAF, C.LEAF_LIGHT, rng.random()), 0.32)
        if rng.random() < 0.45:
            sketch.polygon(star((x, y + 0.06), 0.14 - 0.04 * y, 7, 0.6), C.BLOSSOM)
    low, high = (bow((2, y), 4, 58, 122, 12) for y in (-2.0, -1.6))
    for stroke in (low, high, *zip(low, high, strict=True)):
        sketch.line(stroke, 0.13 if stroke is low else 0.06, C.CORAL)


def poppy_field(sketch: Sketch, rng: Generator) -> None:
    wash(sketch, C.CLOUD, C.SKY_HIGH, 1.2)
    for x, y in scatter(rng, 12, 2.1, 2.8):
        sketch.disc((x, y), 0.35, C.CLOUD, 0.4)
    hills(sketch, rng, 1.5, 0.1, blend(C.LAVENDER, C.HAZE, 0.4))
    for x in (0.4, 0.75, 1.05, 3.1, 3.5):
        sketch.disc((x, 1.75), 0.13, C.LEAF_DARK, rng.uniform(3.5, 5.5))
    wash(sketch, C.GRASS, C.GOLD, 0, 1.3)
    for x, y in scatter(rng, 170, 0, 1.15):
        sketch.disc((x, y), 0.085 - 0.055 * y, C.CORAL)


def harbour(sketch: Sketch, rng: Generator) -> None:
    wash(sketch, C.GOLD, blend(C.CORAL, C.LAVENDER, 0.6), 1.2)
    sketch.disc((2.7, 1.5), 0.42, C.CREAM)
    wash(sketch, C.MOUNTAIN, blend(C.TEAL, C.CORAL, 0.4), 0, 1.25)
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


def misty_peaks(sketch: Sketch, rng: Generator) -> None:
    wash(sketch, C.BLOSSOM, C.CREAM)
    sketch.disc((2.9, 2.25), 0.45, C.CORAL)
    for n in range(5):
        hills(sketch, rng, 1.8 - 0.36 * n, 0.25, blend(C.CLOUD_SHADE, C.IRON, n / 4))
    for x, y in ((0.7, 2.5), (1.1, 2.7), (1.35, 2.42)):
        sketch.line([(x - 0.13, y + 0.07), (x, y), (x + 0.13, y + 0.09)], 0.025, C.INK)


def balloons(sketch: Sketch, rng: Generator) -> None:
    wash(sketch, C.BLOSSOM, C.SKY_HIGH)
    for y, paint in ((0.7, C.FAR_HILLS), (0.35, C.GRASS)):
        hills(sketch, rng, y, 0.14, paint)
    for n, (x, y, size) in enumerate(((1.2, 1.95, 0.7), (2.7, 1.6, 0.4), (3.4, 2.4, 0.3))):
        sketch.polygon(
            [
                (x - 0.8 * size, y - 0.6 * size),
                (x + 0.8 * size, y - 0.6 * size),
                (x, y - 1.5 * size),
            ],
            BRIGHT[n],
        )
        for k, share in enumerate((1, 0.7, 0.3)):
            sketch.disc((x, y), size * share, C.CREAM if k % 2 else BRIGHT[n], 1 / share)
        sketch.box((x - 0.15 * size, y - 1.75 * size), (x + 0.15 * size, y - 1.5 * size), C.BARK)


def breakers(sketch: Sketch, _: Generator) -> None:
    """A woodcut."""
    wash(sketch, C.GRAVEL, C.CREAM)
    sketch.disc((3, 2.2), 0.5, C.CORAL)
    for row in range(7):
        for x in np.arange(row % 2 * 0.45, 4.5, 0.9):
            y = 1.35 - 0.26 * row + 0.35 * math.cos(1.1 * x)
            for n, paint in enumerate((C.CLOUD, C.MOUNTAIN, C.CLOUD, C.DEEP_WATER, C.SKY_LOW)):
                sketch.disc((x, y), 0.58 - 0.1 * n + 0.05 * (n % 2), paint)


def hill_town(sketch: Sketch, rng: Generator) -> None:
    wash(sketch, C.CORAL, C.MOUNTAIN)
    sketch.disc((0.7, 2.45), 0.32, C.GOLD)
    for x, y in scatter(rng, 70, -0.3, 1.0):
        y *= 2.0 - 0.6 * abs(x - 2.3)
        paint = blend(BRIGHT[rng.integers(7)], C.CREAM, 0.3)
        sketch.box((x - 0.22, -1), (x + 0.22, y + 0.4), paint)
        sketch.polygon([(x - 0.24, y + 0.4), (x + 0.24, y + 0.4), (x, y + 0.72)], C.RUST)
        sketch.box((x - 0.06, y + 0.1), (x + 0.06, y + 0.3), C.INK)


def birches(sketch: Sketch, rng: Generator) -> None:
    wash(sketch, C.RUST, C.SKY_LOW)
    for x, y in (*scatter(rng, 220, 1.5, 3), *scatter(rng, 90, 0, 0.6)):
        sketch.disc((x, y), 0.13, blend(C.RUST, C.GOLD, rng.random()))
    for x in np.linspace(0.3, 3.7, 7) + rng.normal(0, 0.12, 7):
        foot, half = rng.uniform(0.1, 0.6), rng.uniform(0.05, 0.11)
        sketch.box((x - half, foot), (x + half, 3), C.CLOUD)
        for y in rng.uniform(foot, 3, 8):
            sketch.box((x - half, y), (x + half / 3, y + 0.04), C.INK)
