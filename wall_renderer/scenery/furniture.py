"""The small things of the park. Each stands on the origin and faces +Z."""

from collections.abc import Iterable
from functools import partial

import numpy as np

from character_data.rotations import X_AXIS, Floats, normalised
from park_world.things import FENCE_LENGTH_M
from wall_renderer.palette import Colour
from wall_renderer.scenery.parts.modelling.forms import crag, slack
from wall_renderer.scenery.shapes import (
    UP,
    Look,
    Paint,
    Shape,
    arch,
    ball,
    blend,
    box,
    circle,
    faces,
    join,
    lathe,
    shaded,
    tube,
)
from wall_renderer.scenery.sprites import WHITE, Sprite, cards

FESTIVE = (Colour.CORAL, Colour.GOLD, Colour.TEAL, Colour.CREAM, Colour.LAVENDER)


def lamp() -> tuple[Look, ...]:
    glow = blend(Colour.GOLD, WHITE, 0.6)
    lantern = join(
        [
            lathe([(0.14, 4.2), (0.27, 4.72)], glow, 4, faceted=True).glowing(),
            lathe([(0, 4.72), (0.38, 4.7), (0.08, 4.98), (0, 5.2)], Colour.IRON, 4, faceted=True),
        ]
    )
    foot = [(0.2, -0.2), (0.19, 0.16), (0.12, 0.26), (0.11, 0.95), (0.06, 1.1)]
    post = lathe([*foot, (0.045, 4.05), (0.17, 4.2)], Colour.IRON, 6)
    band = lathe([(0.125, 0.86), (0.125, 0.95)], Colour.GOLD, 6)
    far_post = lathe([(0.12, -0.2), (0.05, 4.2)], Colour.IRON, 3)
    near = Look(join([post, band, lantern]), within_m=50)
    return near, Look(join([far_post, lantern]), within_m=150)


def bench() -> tuple[Look, ...]:
    seat = [box(1.9, 0.05, 0.14, Colour.WOOD).at(0, 0.42, z) for z in (-0.14, 0.02, 0.18)]
    slat = box(1.9, 0.14, 0.04, Colour.WOOD).turned(-0.2, X_AXIS)
    back = [slat.at(0, 0.56, -0.24), slat.at(0, 0.74, -0.28)]
    arm = [(0, -0.1, 0.25), (0, 0.6, 0.24), (0, 0.66, 0.1), (0, 0.64, -0.26)]
    frame = [
        tube(path, 0.035, Colour.IRON, 4) for path in (arm, [(0, -0.1, -0.2), (0, 0.88, -0.33)])
    ]
    far = [
        box(1.9, 0.1, 0.46, Colour.WOOD).at(y=0.37),
        box(1.9, 0.3, 0.05, Colour.WOOD).at(0, 0.56, -0.26),
    ]
    return Look(join([*seat, *back, join(frame).pair(0.85)]), within_m=45), Look(
        join(far), None, 90
    )


def posy(centres: Floats, sprites: Iterable[Sprite], half_size_m: float) -> Shape:
    """Flowers growing at `centres`, taking turns among the kinds."""
    kinds = list(sprites)
    return join(
        cards(sprite, centres[n :: len(kinds)], half_size_m, WHITE, UP, rooted=True)
        for n, sprite in enumerate(kinds)
    )


def planter() -> tuple[Look, ...]:
    pot = lathe(
        [(0.42, 0), (0.64, 0.48), (0.72, 0.5), (0.72, 0.6), (0.6, 0.6)], Colour.TERRACOTTA, 9
    )
    soil = lathe([(0.6, 0.6), (0, 0.75)], Colour.LEAF_DARK, 9)
    leaves = cards(Sprite.LEAVES, circle(5)[:-1] * 0.36 + (0, 0.74, 0), 0.34, Colour.LEAF, UP)
    spots = circle(8)[:-1] * 0.42 + (0, 0.62, 0)
    flowers = posy(spots, (Sprite.POPPY, Sprite.DAISY, Sprite.LUPIN, Sprite.BUTTERCUP), 0.36)
    far_pot = lathe([(0.42, 0), (0.72, 0.6)], Colour.TERRACOTTA, 6).grounded()
    plants = join([flowers, leaves])
    return Look(join([pot.grounded(), soil]), plants, 28), Look(far_pot, plants, 80)


def valance(radius_m: float, height_m: float, paints: list[Paint], sides: int) -> Shape:
    """The scalloped hem of a round canopy."""
    width_m = radius_m * np.sin(np.pi / sides)
    flaps = (
        _scallop(width_m, paints[(side - 1) % len(paints)])
        .at(0, height_m, radius_m * np.cos(np.pi / sides))
        .turned(2 * np.pi * side / sides)
        for side in range(sides)
    )
    return join(flaps)


def _scallop(half_width_m: float, paint: Paint) -> Shape:
    outline = [(1, 0), (-1, 0), (-1, -0.13), (-0.5, -0.23), (0.5, -0.23), (1, -0.13)]
    return faces([(x * half_width_m, y, 0) for x, y in outline], paint).two_sided()


def parasol() -> tuple[Look, ...]:
    stripes: list[Paint] = [Colour.GOLD, Colour.CREAM]
    canopy = lathe([(1.5, 2.3), (0.8, 2.68), (0, 2.9)], stripes, 10, faceted=True).two_sided()
    pole = tube([(0, 0, 0), (0, 3.05, 0)], 0.03, Colour.WOOD, 4)
    table = lathe([(0, 0.68), (0.52, 0.7), (0.52, 0.75), (0, 0.75)], Colour.CREAM, 10)
    stool = lathe([(0.2, 0), (0.05, 0.08), (0.05, 0.4), (0.23, 0.46), (0, 0.48)], Colour.TEAL, 6)
    whole = join([canopy, valance(1.5, 2.3, stripes, 10), pole, table, stool.pair(0.92)])
    return Look(whole, within_m=60), Look(join([canopy, pole]), within_m=200)


def stall() -> tuple[Look, ...]:
    """An ice-cream stall under a striped awning."""
    parts = [
        box(2.8, 1.0, 1.5, Colour.TEAL).grounded(),
        box(3.0, 0.08, 1.75, Colour.CREAM).at(y=1.0),
        box(0.7, 0.55, 0.04, Colour.CREAM).at(0, 0.25, 0.76),
        box(0.7, 0.55, 0.04, Colour.CREAM).at(0, 0.25, 0.76).pair(0.9),
        *(box(0.08, 1.4, 0.08, Colour.CREAM).at(0, 1.05, z).pair(1.35) for z in (-0.7, 0.7)),
        lathe([(0, 2.9), (0.27, 3.7)], Colour.WOOD, 8),
        ball(0.31, Colour.BLOSSOM).at(y=3.8),
        ball(0.25, Colour.CREAM).at(y=4.17),
    ]
    for n, x in enumerate(np.linspace(-1.4, 1.4, 8)):
        paint = (Colour.CORAL, Colour.CREAM)[n % 2]
        slope = [(-0.2, 2.35, 1.15), (0.2, 2.35, 1.15), (0.2, 3.0, 0), (-0.2, 3.0, 0)]
        stripe = join([faces(slope, paint).two_sided(), _scallop(0.2, paint).at(0, 2.35, 1.15)])
        parts.append(stripe.around(2).at(x))
    parts += [ball(0.14, paint, 6).at(0.4 * n - 0.8, 1.14, 0.5) for n, paint in enumerate(FESTIVE)]
    return (Look(join(parts), within_m=170),)


def arbour() -> tuple[Look, ...]:
    """An arch of climbing roses over the path."""
    rng = np.random.default_rng(0)
    path = np.vstack([(-3, -0.3, 0), arch(3.0, 2.3, 11) + np.array([0, 2.3, 0]), (3, -0.3, 0)])
    frame = join(tube(path, 0.055, Colour.CREAM, 4).at(z=z) for z in (-0.25, 0.25))
    along_m = np.concatenate([[0], np.linalg.norm(np.diff(path, axis=0), axis=1).cumsum()])

    def climbers(sprite: Sprite, count: int, size_m: float, spread_m: float, *ends: Paint) -> Shape:
        at_m = np.linspace(0.5, along_m[-1] - 0.5, count)
        centres = np.column_stack([np.interp(at_m, along_m, axis) for axis in path.T])
        outward = normalised(rng.normal(0, 1, centres.shape))
        sizes_m = size_m * rng.uniform(0.7, 1.2, count)
        colours = blend(ends[0], ends[1], rng.random(count))
        spins_rad = rng.uniform(-1, 1, count)
        centres += outward * spread_m
        return cards(sprite, centres, sizes_m, colours, outward + UP, spins_rad=spins_rad)

    leaves = climbers(Sprite.LEAVES, 58, 0.36, 0.2, Colour.GRASS_LUSH, Colour.LEAF_LIGHT)
    roses = climbers(Sprite.ROSES, 54, 0.3, 0.34, Colour.CORAL, Colour.BLOSSOM)
    return Look(frame, join([leaves, roses]), 70), Look(None, leaves, 190)


def fence() -> tuple[Look, ...]:
    half_m = FENCE_LENGTH_M / 2
    post = box(0.13, 1.5, 0.13, Colour.CREAM).at(y=-0.45).grounded().pair(half_m)
    rails = [box(FENCE_LENGTH_M, 0.11, 0.05, Colour.CREAM).at(y=y) for y in (0.38, 0.78)]
    return (Look(join([post, *rails]), within_m=70),)


def boulder() -> tuple[Look, ...]:
    rings = [(1.0, -0.5), (1.12, 0.25), (0.9, 0.68), (0.5, 0.93), (0.0, 1.0)]
    rock = crag(np.random.default_rng(4), rings, blend(Colour.ROCK, Colour.SAND, 0.35), 9)
    return (Look(rock, within_m=150),)


def bunting(start: Floats, end: Floats) -> Shape:
    """A sagging string of flags between two points."""
    count = int(np.linalg.norm(end - start) / 0.52)
    hanging = partial(slack, start, end, 0.55)
    firsts = (np.arange(count) + 0.12) / count
    left, right = hanging(firsts), hanging(firsts + 0.76 / count)
    corners = np.stack([left, (left + right) / 2 - 0.44 * UP, right], axis=1)
    colours = np.array([FESTIVE[n % len(FESTIVE)].rgb for n in range(count)])[:, None]
    flags = faces(corners, colours, sway=(0, 1, 0)).two_sided().glowing(0.35)
    string = tube(hanging(), 0.012, shaded(Colour.CREAM, 0.2), 3)
    return join([flags, string])
