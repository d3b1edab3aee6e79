"""The shell of the Little House's room: floor, papered walls, rafters, windows and pictures."""

import numpy as np

from park_world.plans.places import little_house as plan
from park_world.things import Spot
from wall_renderer.palette import Colour
from wall_renderer.scenery.emblems import emblem
from wall_renderer.scenery.furniture import bunting, posy
from wall_renderer.scenery.parts.building.masonry import ledge, moulded, plate, stood, surround
from wall_renderer.scenery.parts.country import garden
from wall_renderer.scenery.parts.materials import rustic
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import (
    blob,
    both_sides,
    disc,
    flat,
    hoop,
    put,
    rod,
    upended,
)
from wall_renderer.scenery.parts.modelling.mounting import from_above, from_front, painted
from wall_renderer.scenery.shapes import Paint, Shape, blend, faces, join, lathe, shaded
from wall_renderer.scenery.sketch import Picture, Sketch, bow, star
from wall_renderer.scenery.sprites import Sprite

HALF_M, BACK_Z = plan.ROOM_HALF_M - 0.1, 0.1 - plan.ROOM_DEPTH_M
_DADO_M, _RUG_M = 1.05, 3.1
_WINDOWS = (
    Spot((HALF_M, 1.35, -6.3), -np.pi / 2),
    Spot((-HALF_M, 1.35, -8.6), np.pi / 2),
    Spot((-HALF_M, 1.35, -3.6), np.pi / 2),
    Spot((3.5, 1.35, 0.0), np.pi),
    Spot((-3.5, 1.35, 0.0), np.pi),
)


def _wallpaper() -> rustic.Pattern:
    sketch = Sketch((0, 0), (1, 1), 192, Colour.CREAM)
    for x, y, paint in ((0.25, 0.3, Colour.CORAL), (0.75, 0.8, Colour.AMBER)):
        sketch.box((x + 0.21, 0), (x + 0.24, 1), Colour.SAND)
        sketch.line([(x, y), (x + 0.02, y - 0.18)], 0.015, Colour.LEAF)
        sketch.disc((x + 0.06, y - 0.12), 0.04, Colour.LEAF, 0.5)
        for petal in bow((x, y), 0.045, points=6):
            sketch.disc(petal, 0.032, blend(paint, Colour.CREAM, 0.2))
        sketch.disc((x, y), 0.022, Colour.GOLD)
    return rustic.Pattern(sketch.picture()[..., :3], 0.8)


def _rug() -> Picture:
    """Braided in rings, round a star."""
    sketch = Sketch((-1, -1), (1, 1), 384, Colour.CORAL)
    paints = (
        Colour.CORAL,
        Colour.CREAM,
        Colour.TEAL,
        Colour.GOLD,
        Colour.TERRACOTTA,
        Colour.CREAM,
        Colour.MOUNTAIN,
    )
    for ring, radius in enumerate(np.arange(0.98, 0.3, -0.04)):
        paint = blend(paints[ring // 2 % len(paints)], Colour.SAND, 0.15)
        sketch.disc((0, 0), radius + 0.022, shaded(paint, 0.22))
        for knot in bow((0, 0), radius, 3 * ring, 3 * ring + 360, round(150 * radius)):
            sketch.disc(knot, 0.019, paint)
    sketch.disc((0, 0), 0.3, Colour.CREAM)
    sketch.polygon(star((0, 0), 0.28, 8, 0.55), Colour.CORAL)
    sketch.disc((0, 0), 0.09, Colour.GOLD)
    return sketch.picture()[..., :3]


def _sunset(rng: np.random.Generator) -> Picture:
    """A square for each window, after one for over the mantel: it is always evening here."""
    wide = len(_WINDOWS) + 1
    sketch = Sketch((0, 0), (wide, 1), 160)
    for y in np.linspace(1, 0, 32):
        low = blend(Colour.GOLD, Colour.BLOSSOM, 2.4 * y - 0.8)
        sketch.box((0, 0), (wide, y), blend(low, Colour.SKY_LOW, 2.5 * y - 1.5))
    for x in (0.66, 1.6):
        sketch.disc((x, 0.5), 0.1, Colour.CLOUD)
    for x, y in rng.uniform((0, 0.65), (wide, 0.9), (12, 2)):
        sketch.disc((x, y), 0.16, blend(Colour.CLOUD, Colour.BLOSSOM, 0.3), 0.2)
    along = np.linspace(0, wide, 120)
    hills: tuple[Paint, ...] = (
        blend(Colour.LAVENDER, Colour.BLOSSOM, 0.3),
        Colour.GRASS_LUSH,
        Colour.GRASS,
    )
    for number, paint in enumerate(hills):
        tops = 0.43 - 0.12 * number + 0.05 * np.sin((6.3 - 1.7 * number) * along + 2 * number)
        sketch.polygon([(0, 0), *zip(along, tops, strict=True), (wide, 0)], paint)
        for at in rng.integers(0, len(along), (0, 22, 8)[number]):
            x, y, size = along[at], tops[at], 0.045 * number
            crown = (Colour.LEAF_DARK, Colour.LEAF, Colour.BLOSSOM, Colour.AMBER)[at % 4]
            sketch.line([(x, y), (x, y + 2 * size)], 0.3 * size, Colour.BARK)
            for across, up in ((-0.6, 2.0), (0.6, 2.1), (0, 2.9)):
                sketch.disc((x + across * size, y + up * size), size, crown)
    return sketch.picture()[..., :3]


def _curtain() -> Shape:
    folds = (
        flat(
            [
                (0.78 + 0.07 * n, -0.15),
                (0.85 + 0.07 * n, -0.15),
                (0.87 + 0.045 * n, 0.45),
                (0.83 + 0.045 * n, 0.45),
            ],
            paint,
        )
        for n, paint in enumerate((Colour.CORAL, Colour.BLOSSOM) * 2)
    )
    swags = (
        flat(
            [
                (0.83 + 0.045 * n, 0.45),
                (0.875 + 0.045 * n, 0.45),
                (0.4 + 0.22 * n, 1.62),
                (0.18 + 0.22 * n, 1.62),
            ],
            paint,
        )
        for n, paint in enumerate((Colour.CORAL, Colour.BLOSSOM) * 2)
    )
    return both_sides(join([*folds, *swags])).at(z=0.14)


def _windows(scene: Diorama) -> None:
    bars = [
        plate(-0.025, 0, 0.025, 1.4, Colour.CLOUD),
        plate(-0.75, 0.68, 0.75, 0.73, Colour.CLOUD),
    ]
    pot = lathe([(0.07, 0), (0.11, 0.18), (0, 0.17)], Colour.TERRACOTTA, 6)
    geranium = posy(np.array([(0, 0.12, 0)]), (Sprite.POPPY,), 0.17)
    frame = [
        surround(1.5, 1.4, 0.1, 0.08, Colour.CLOUD),
        ledge(1.9, 0.07, 0.28, Colour.CLOUD).at(y=-0.07),
        join(bars).at(z=0.05),
        _curtain(),
        rod((-1.2, 1.64, 0.15), (1.2, 1.64, 0.15), 0.03, Colour.GOLD),
        join([pot, geranium]).at(0.35, 0, 0.17),
    ]
    scene.trim(stood(join(frame), *_WINDOWS))
    wide_m = 1.5 * (len(_WINDOWS) + 1)
    glass = plate(-0.75, 0, 0.75, 1.4, Colour.CREAM).at(z=0.03)
    mantel, *views = (
        from_front(glass, (-0.75 - x, 0), (wide_m - 0.75 - x, 1.4))
        for x in np.arange(0, wide_m, 1.5)
    )
    hung = [
        mantel.stretched(1.3 / 1.5, 0.9 / 1.4, 1).at(0, 2.35, BACK_Z + 0.63),
        *map(stood, views, _WINDOWS),
    ]
    scene.paint(painted(_sunset(scene.rng), join(hung), 0.9))
    scene.trim(
        join(
            [
                surround(1.3, 0.9, 0.08, 0.06, Colour.GOLD),
                ledge(1.46, 0.08, 0.06, Colour.GOLD).at(y=-0.08),
            ]
        ).at(0, 2.35, BACK_Z + 0.64)
    )
    for window in _WINDOWS:
        scene.light(window.outward((0, 0.8, 0.8)), 5.5, (1.0, 0.82, 0.62), 0.9)
    for kind, at in (
        ("velodrome", (-4.9, 2.6)),
        ("folly", (-3.9, 2.75)),
        ("outer-space", (2.3, 2.3)),
    ):
        scene.hang(emblem(kind), plate(-0.3, -0.3, 0.3, 0.3, Colour.CREAM).at(*at, BACK_Z + 0.03))
        scene.trim(upended(hoop(0.32, 0.04, Colour.GOLD, 12, 3)).at(*at, BACK_Z + 0.03))


def _rafters(scene: Diorama) -> None:
    eaves_m, ridge_m = plan.ROOM_EAVES_M, plan.ROOM_RIDGE_M
    slope = faces(
        [(HALF_M, eaves_m, BACK_Z), (HALF_M, eaves_m, 0), (0, ridge_m, 0), (0, ridge_m, BACK_Z)],
        Colour.CREAM,
    )
    scene.pave(rustic.boards(Colour.SAND), both_sides(slope))
    gable = flat([(-HALF_M, eaves_m), (HALF_M, eaves_m), (0, ridge_m)], Colour.CREAM)
    scene.trim(
        gable.at(z=BACK_Z),
        gable.turned(np.pi),
        rod((0, ridge_m - 0.1, 0), (0, ridge_m - 0.1, BACK_Z), 0.18, Colour.BARK),
    )
    half = [
        rod((HALF_M, eaves_m - 0.05, 0), (0, ridge_m - 0.05, 0), 0.16, Colour.BARK),
        rod((HALF_M, 2.9, 0), (HALF_M - 1.1, eaves_m + 0.25, 0), 0.11, Colour.BARK),
        rod((0, eaves_m + 0.3, 0), (2.2, 4.8, 0), 0.1, Colour.BARK),
    ]
    tie = rod((-HALF_M, eaves_m + 0.25, 0), (HALF_M, eaves_m + 0.25, 0), 0.17, Colour.BARK)
    truss = join(
        [
            both_sides(join(half)),
            tie,
            rod((0, eaves_m + 0.3, 0), (0, ridge_m, 0), 0.13, Colour.BARK),
        ]
    )
    scene.trim(*(truss.at(z=z) for z in (0.0, -2.5, -4.9, -7.6, BACK_Z)))
    scene.trim(
        *(
            bunting(np.array([side * 5.0, 3.55, -7.45]), np.array([side * 0.9, 3.55, -7.45]))
            for side in (-1, 1)
        )
    )
    candle = join(
        [
            rod((0, 0, 0), (0, 0.22, 0), 0.035, Colour.CLOUD),
            blob((0, 0.29, 0), (0.04, 0.08, 0.04), garden.FLAME, 3),
        ]
    ).glowing()
    wheel = [
        hoop(0.75, 0.045, Colour.IRON, 12),
        candle.at(0.75).around(8),
        rod((0.75, 0, 0), (0, 0.45, 0), 0.015, Colour.IRON, 3).around(4),
    ]
    scene.trim(put(join(wheel), plan.RUG, 0, 3.1))
    scene.light((0, 3.2, plan.RUG[1] + 0.3), 9.0, power=1.0)


def room(scene: Diorama) -> None:
    jamb_m, lintel_m = plan.DOOR_WIDTH_M / 2, plan.FLOOR_M + plan.DOOR_HEIGHT_M
    floor = faces(
        [(-HALF_M, 0, 0.3), (HALF_M, 0, 0.3), (HALF_M, 0, BACK_Z), (-HALF_M, 0, BACK_Z)],
        Colour.WOOD,
    )
    scene.pave(rustic.boards(Colour.WOOD, upright=True), floor.at(y=plan.FLOOR_M))
    outline = [
        (-jamb_m, 0),
        (-HALF_M, 0),
        (-HALF_M, BACK_Z),
        (HALF_M, BACK_Z),
        (HALF_M, 0),
        (jamb_m, 0),
    ]
    scene.pave(
        rustic.boards(Colour.TEAL, 2.0, upright=True),
        moulded(outline, [(0, 0), (0, _DADO_M)], Colour.TEAL),
    )
    over_door = plate(-jamb_m, lintel_m, jamb_m, plan.ROOM_EAVES_M, Colour.CREAM).turned(np.pi)
    scene.pave(
        _wallpaper(),
        moulded(outline, [(0, _DADO_M), (0, plan.ROOM_EAVES_M)], Colour.CREAM),
        over_door,
    )
    for y, size_m, paint in (
        (0.0, 0.2, Colour.CLOUD),
        (_DADO_M, 0.08, Colour.CLOUD),
        (plan.ROOM_EAVES_M - 0.1, 0.2, Colour.BARK),
    ):
        scene.trim(
            moulded(outline, [(0, y), (0.05, y), (0.05, y + size_m), (0, y + size_m)], paint)
        )
    scene.trim(
        surround(plan.DOOR_WIDTH_M - 0.08, lintel_m - 0.04, 0.24, 0.15, Colour.BARK).turned(np.pi)
    )
    rug = from_above(
        disc(_RUG_M, plan.FLOOR_M + 0.012, Colour.CORAL, 36), (-_RUG_M, -_RUG_M), (_RUG_M, _RUG_M)
    )
    scene.paint(painted(_rug(), put(rug, plan.RUG)))
    _windows(scene)
    _rafters(scene)
