"""The park's buildings, boats and balloons. Each stands on the origin and faces +Z."""

from dataclasses import dataclass, replace

import numpy as np

from character_data.rotations import X_AXIS, Z_AXIS
from wall_renderer.palette import Colour
from wall_renderer.scenery.furniture import FESTIVE, posy, valance
from wall_renderer.scenery.shapes import (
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
    quilt,
    shaded,
    tube,
)
from wall_renderer.scenery.sprites import Sprite

WINDMILL_HUB = (0.0, 11.6, 3.2)
GLASS = shaded(Colour.DEEP_WATER, 0.45)


@dataclass(frozen=True)
class Jets:
    """A ring of jets of water."""

    count: int
    drops: int
    out_m: float
    height_m: float
    out_m_s: float
    up_m_s: float
    flight_s: float


FOUNTAIN_JETS = (
    Jets(8, 16, out_m=0.05, height_m=3.9, out_m_s=0.85, up_m_s=3.7, flight_s=1.42),
    Jets(14, 9, out_m=1.68, height_m=2.02, out_m_s=0.55, up_m_s=0.1, flight_s=0.68),
)


def _pennant(paint: Paint) -> Shape:
    flag = faces([(0, 1.2, 0), (0, 0.75, 0), (1.0, 0.95, 0.2)], paint, sway=(0, 0, 1)).two_sided()
    return join([tube([(0, 0, 0), (0, 1.25, 0)], 0.025, Colour.IRON, 3), flag])


def _opening(width_m: float, height_m: float, paint: Paint) -> Shape:
    """A round-headed door or window in its frame, to set against a wall."""

    def panel(margin_m: float, z: float, colour: Paint) -> Shape:
        half_m = width_m / 2 + margin_m
        head = arch(half_m, half_m, 7)[::-1] + np.array([0, height_m - width_m / 2, 0])
        return faces([(-half_m, -margin_m, 0), (half_m, -margin_m, 0), *head], colour).at(z=z)

    return join([panel(0.12, 0.04, Colour.WOOD), panel(0.0, 0.08, paint)])


def _pool(radius_m: float, height_m: float, foam_at: float, sides: int) -> Shape:
    shares = np.array([1.0, foam_at + 0.2, foam_at, foam_at - 0.2, 0.0])
    water = lathe([(radius_m * share, height_m) for share in shares], Colour.SHALLOWS, sides)
    out = np.hypot(water.positions[:, 0], water.positions[:, 2]) / radius_m
    blue = blend(Colour.SHALLOWS, Colour.DEEP_WATER, 0.45)
    return replace(water, colours=blend(Colour.CLOUD, blue, 0.3 + 5 * np.abs(out - foam_at)))


def fountain() -> tuple[Look, ...]:
    def build(sides: int) -> Shape:
        wall = [(3.7, 0), (3.7, 0.12), (3.45, 0.12), (3.4, 0.46)]
        coping = [(3.4, 0.46), (3.55, 0.48), (3.55, 0.6), (3.1, 0.6), (3.1, 0.4)]
        stem = [(0.8, 0.4), (0.66, 0.7), (0.34, 0.95), (0.42, 1.35), (1.25, 1.6), (1.65, 1.95)]
        upper = [(0.32, 1.9), (0.18, 2.5), (0.24, 2.75), (0.7, 2.92), (0.9, 3.18)]
        return join(
            [
                lathe(wall, blend(Colour.TEAL, Colour.STONE, 0.25), sides).grounded(0.5),
                lathe(coping, Colour.CREAM, sides),
                _pool(3.1, 0.45, 0.66, sides),
                lathe(stem, Colour.CREAM, sides, smooth=True),
                lathe([(1.65, 1.95), (1.68, 2.04), (1.5, 2.04), (0, 2.0)], Colour.SHALLOWS, sides),
                lathe(upper, Colour.CREAM, sides, smooth=True),
                lathe([(0.9, 3.18), (0.92, 3.25), (0, 3.22)], Colour.SHALLOWS, sides),
                lathe([(0.16, 3.2), (0.08, 3.5), (0.2, 3.7), (0, 4)], Colour.GOLD, 6, smooth=True),
            ]
        )

    return Look(build(24), within_m=24), Look(build(12), within_m=70), Look(build(6))


def pavilion() -> tuple[Look, ...]:
    """A bandstand with eight sides and a swept, striped roof."""
    stripes: list[Paint] = [Colour.TEAL, blend(Colour.TEAL, Colour.CREAM, 0.85)]
    steps = [(4.3, 0), (4.3, 0.2), (3.95, 0.2), (3.95, 0.4), (3.6, 0.4), (3.6, 0.6), (3.3, 0.6)]
    roof = [(4.4, 4.0), (3.0, 4.55), (1.8, 5.3), (0.85, 6.25)]
    column = [(0.17, 0.6), (0.17, 0.8), (0.11, 0.85), (0.1, 3.6), (0.19, 3.75)]
    shell = join(
        [
            lathe(steps, Colour.STONE, 8, faceted=True).grounded(0.5),
            lathe([(3.3, 0.6), (0, 0.6)], shaded(Colour.WOOD, 0.35), 8),
            lathe(column, Colour.CREAM, 5).at(z=3.3).around(8, 0.5),
            lathe([(3.45, 3.7), (3.45, 4.05)], Colour.CREAM, 8, faceted=True).two_sided(),
            lathe([(0, 4.6), (4.4, 4.0)], shaded(Colour.WOOD, 0.15), 16),
            lathe(roof, stripes, 16, faceted=True),
            lathe([(0.75, 6.2), (0.75, 6.8)], Colour.CREAM, 8, faceted=True),
            lathe([(0, 6.8), (1.1, 6.8), (0.4, 7.3), (0, 8)], Colour.CORAL, 8, faceted=True),
            _pennant(Colour.GOLD).at(y=7.8),
        ]
    )
    picket = [(-0.04, 0.6, 0), (0.04, 0.6, 0), (0.04, 1.45, 0), (-0.04, 1.45, 0)]
    pickets = [faces(picket, Colour.CREAM).two_sided().at(x) for x in np.linspace(-0.95, 0.95, 7)]
    railing = join([*pickets, box(2.5, 0.08, 0.1, Colour.CORAL).at(y=1.45)]).at(z=3.05)
    trim = [
        *(railing.turned(side * np.pi / 4) for side in range(1, 8)),
        tube(arch(1.2, 0.75, 7), 0.045, Colour.CREAM, 3).at(0, 2.95, 3.05).around(8),
        valance(4.4, 4.0, [Colour.CORAL, Colour.CREAM], 16),
    ]
    return Look(join([shell, *trim]), within_m=70), Look(shell)


def gate() -> tuple[Look, ...]:
    """Two piers, and an iron arch that carries a rising sun."""
    pier = join(
        [
            box(1.15, 0.9, 1.15, Colour.STONE).at(y=-0.3).grounded(),
            box(0.9, 3.0, 0.9, Colour.TERRACOTTA).at(y=0.6),
            *(box(0.98, 0.14, 0.98, Colour.CREAM).at(y=y) for y in (1.5, 2.5)),
            box(1.2, 0.24, 1.2, Colour.CREAM).at(y=3.6),
            ball(0.36, Colour.CREAM).at(y=4.18),
        ]
    )
    inner, outer = arch(3.25, 1.7, 13), arch(3.4, 2.3, 13)
    ironwork = [tube(path, 0.07, Colour.IRON, 4) for path in (inner, outer)]
    ironwork += [tube(ends, 0.035, Colour.IRON, 3) for ends in zip(inner, outer, strict=True)]
    ray = faces([(-0.13, 0.58, 0), (0.13, 0.58, 0), (0, 1.0, 0)], Colour.AMBER).two_sided()
    rays = [ray.turned(n * np.pi / 6, Z_AXIS) for n in range(12)]
    sun = join([ball(0.55, Colour.GOLD, 12).stretched(1, 1, 0.35), *rays]).at(y=5.9)
    return (Look(join([pier.pair(3.7), join(ironwork).at(y=3.6), sun]), within_m=220),)


def windmill() -> tuple[Look, ...]:
    window = _opening(0.6, 1.1, GLASS).turned(-0.13, X_AXIS)
    cap = [(0, 10.6), (2.6, 10.6), (2.45, 11.7), (1.7, 12.9), (0.6, 13.6), (0, 13.8)]
    parts = [
        lathe([(3.8, -1), (3.6, 2.9)], Colour.TERRACOTTA, 8, faceted=True).grounded(2),
        lathe([(3.5, 2.9), (4.2, 3.0), (4.2, 3.2), (3.2, 3.2)], Colour.WOOD, 8, faceted=True),
        lathe([(3.2, 3.2), (2.15, 10.6)], Colour.CREAM, 8, faceted=True),
        lathe(cap, Colour.CORAL, 8, faceted=True),
        tube([(0, WINDMILL_HUB[1], 1.5), WINDMILL_HUB], 0.25, Colour.BARK),
        _opening(1.2, 2.2, Colour.TEAL).at(z=3.46),
        window.at(0, 4.6, 2.8).around(4),
        window.at(0, 7.8, 2.38).around(4, 0.5),
        _pennant(Colour.TEAL).at(y=13.7),
    ]
    return (Look(join(parts)),)


def windmill_sails() -> tuple[Look, ...]:
    """They turn about Z."""
    cloth = [(0.15, 1.5, 0), (1.7, 1.5, 0), (1.9, 7.4, 0), (0.15, 7.4, 0)]
    battens = [box(1.9, 0.08, 0.1, Colour.WOOD).at(0.95, y) for y in np.linspace(1.5, 7.4, 5)]
    sail = join(
        [box(0.22, 7.7, 0.2, Colour.BARK), faces(cloth, Colour.CLOUD).two_sided(), *battens]
    )
    sails = [sail.turned(n * np.pi / 2, Z_AXIS) for n in range(4)]
    return (Look(join([*sails, ball(0.5, Colour.GOLD)])),)


def cottage() -> tuple[Look, ...]:
    gable = faces([(3.6, 2.9, 2.4), (3.6, 2.9, -2.4), (3.6, 5.2, 0)], Colour.CREAM)
    tiles = [
        box(8.0, 0.14, 0.8, blend(Colour.TERRACOTTA, Colour.RUST, 0.3 + 0.5 * (row % 2)))
        .turned(0.66, X_AXIS)
        .at(0, 5.1 - 0.52 * row, 0.26 + 0.55 * row)
        for row in range(5)
    ]
    shutters = box(0.36, 1.15, 0.08, Colour.TEAL).pair(0.75)
    window_box = box(1.3, 0.22, 0.3, Colour.BARK).at(0, -0.3, 0.15)
    window = join([_opening(0.9, 1.2, GLASS), shutters, window_box])
    parts = [
        box(7.3, 1.2, 4.9, Colour.ROCK).at(y=-0.8),
        box(7.2, 2.5, 4.8, Colour.CREAM).at(y=0.4),
        join([gable, *tiles, window.at(0, 1.1, 3.6).turned(np.pi / 2)]).around(2),
        box(0.8, 2.2, 0.8, Colour.STONE).at(2.2, 4.0, -0.5),
        _opening(1.1, 2.1, Colour.CORAL).at(0, 0.1, 2.45),
        window.at(0, 1.1, 2.4).pair(2.2).around(2),
    ]
    sills = np.array([(x + dx, 0.95, 2.65) for x in (-2.2, 2.2) for dx in (-0.4, 0, 0.4)])
    return (Look(join(parts), posy(sills, (Sprite.POPPY, Sprite.DAISY), 0.28), 260),)


def folly() -> tuple[Look, ...]:
    """A round temple."""
    steps = [(3.6, -1), (3.6, 0.3), (3.1, 0.3), (3.1, 0.6), (0, 0.6)]
    dome = [(2.75, 5.2), (2.5, 6.2), (1.7, 7.1), (0.7, 7.6), (0, 7.7)]
    parts = [
        lathe(steps, Colour.STONE),
        lathe([(0.27, 0.6), (0.21, 4.5)], Colour.CREAM, 5).at(z=2.55).around(8, 0.5),
        lathe([(0, 4.5), (2.9, 4.5), (2.9, 5.0), (3.15, 5.2), (2.7, 5.25)], Colour.CREAM),
        lathe(dome, Colour.TEAL, smooth=True),
        lathe([(0.2, 7.6), (0.35, 8.0), (0, 8.9)], Colour.GOLD, 5),
    ]
    return (Look(join(parts)),)


def boat() -> tuple[Look, ...]:
    waterline, deck = circle(10) * (0.6, 1, 1.7), circle(10) * (0.85, 1, 2.2) + (0, 0.5, 0)
    for outline in (waterline, deck):
        outline[:, 0] *= np.clip(1 - 0.3 * outline[:, 2], 0, 1)
    main = [(0, 0.95, 0.4), (0.5, 1.0, -2.0), (0, 5.2, 0.4)]
    jib = [(0, 0.7, 2.1), (0.35, 0.9, 0.55), (0, 4.4, 0.5)]
    parts = [
        faces(quilt(np.stack([waterline - (0, 0.1, 0), deck])), Colour.CORAL),
        faces(deck[:-1], Colour.WOOD),
        tube([(0, 0.5, 0.45), (0, 5.4, 0.45)], 0.05, Colour.BARK, 3),
        faces(main, Colour.CLOUD, (0, 1, 0)).two_sided(),
        faces(jib, Colour.GOLD, (0, 1, 0)).two_sided(),
    ]
    return (Look(join(parts)),)


def swan() -> tuple[Look, ...]:
    neck = [(0, 0.15, 0.35), (0, 0.42, 0.52), (0, 0.72, 0.42), (0, 0.92, 0.5), (0, 0.88, 0.68)]
    parts = [
        ball(0.3, Colour.CLOUD).stretched(1.0, 0.85, 1.8).at(y=0.1),
        ball(0.22, Colour.CLOUD, 6)
        .stretched(0.5, 0.9, 2.1)
        .turned(0.45, X_AXIS)
        .at(0, 0.3, -0.2)
        .pair(0.18),
        tube(neck, [0.13, 0.08, 0.06, 0.075, 0.05], Colour.CLOUD),
        tube([neck[-1], (0, 0.8, 0.86)], [0.05, 0.01], Colour.AMBER, 4),
    ]
    return (Look(join(parts), within_m=110),)


def balloon(number: int) -> tuple[Look, ...]:
    envelope = [(1.1, 3), (3.4, 6), (5.7, 9.5), (6.4, 12.5), (5.6, 15.5), (3.3, 17.6), (0, 18.4)]
    stripes: list[Paint] = [FESTIVE[number % 3], Colour.CREAM]
    parts = [
        lathe(envelope, stripes, 16, smooth=True),
        box(1.5, 1.2, 1.5, Colour.BARK),
        tube([(0.7, 1.2, 0), (1.1, 3, 0)], 0.07, Colour.BARK, 3).around(3),
    ]
    return (Look(join(parts)),)
