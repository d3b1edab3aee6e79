"""The museum's portraits, still lifes and posters."""

import math

import numpy as np
from numpy.random import Generator

from wall_renderer.palette import Colour as C
from wall_renderer.scenery.places.museum.studies import BRIGHT, SIZE, scatter, spiral, wash
from wall_renderer.scenery.shapes import blend, rgb, shaded
from wall_renderer.scenery.sketch import Sketch, bow, star


def sunflowers(sketch: Sketch, rng: Generator) -> None:
    wash(sketch, C.SHALLOWS, C.TEAL)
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


def circles(sketch: Sketch, rng: Generator) -> None:
    for x, y in np.ndindex(4, 3):
        ground, *rings = (BRIGHT[n] for n in rng.permutation(len(BRIGHT))[:5])
        sketch.box((x, y), (x + 1, y + 1), ground)
        for n, paint in enumerate(rings):
            sketch.disc(
                (x + rng.normal(0.5, 0.015), y + rng.normal(0.5, 0.015)), 0.46 - 0.11 * n, paint
            )


def cat(sketch: Sketch, _: Generator) -> None:
    """In a ruff."""
    wash(sketch, C.INK, C.LEAF_DARK)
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


def golden_tree(sketch: Sketch, rng: Generator) -> None:
    wash(sketch, C.AMBER, C.SAND)
    for x, y in scatter(rng, 160, 0, 3):
        sketch.box((x, y), (x + 0.09, y + 0.09), C.GOLD if y > 0.4 else BRIGHT[rng.integers(8)])
    for x, y in (*bow((2, 1.1), 1.5, 5, 175, 7), *bow((2, 1.2), 0.7, 30, 150, 3)):
        curl = spiral(x, y, 0.33, 2.75)
        sketch.line([*curl, ((x + 2) / 2, (y + 0.9) / 2 - 0.15), (2, 0.7)], 0.05, C.BARK)
        sketch.disc((x, y), 0.07, C.TEAL)
    sketch.polygon(
        [(1.6, 0.2), (2.4, 0.2), (2.12, 0.6), (2.1, 1.2), (1.9, 1.2), (1.88, 0.6)], C.BARK
    )


def racer(sketch: Sketch, _: Generator) -> None:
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


def goldfish(sketch: Sketch, rng: Generator) -> None:
    wash(sketch, C.MOUNTAIN, C.TEAL)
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


def fruit(sketch: Sketch, _: Generator) -> None:
    wash(sketch, C.IRON, C.MOUNTAIN)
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
        for n, tone in enumerate((shaded(paint, 0.35), rgb(paint), blend(paint, C.CLOUD, 0.6))):
            sketch.disc((x - 0.05 * n * n / 1.5, y + 0.05 * n), (0.33, 0.26, 0.07)[n], tone)
    sketch.polygon([(1.6 + x, 1.2 + 0.7 * y) for x, y in bow((0, 0), 1, 180, 360)], C.SKY_HIGH)
