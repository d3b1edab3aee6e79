"""Where the Little House cooks and has its tea. Each piece stands on the origin and faces +Z."""

import numpy as np

from park_world.plans.places.little_house import FURNITURE
from wall_renderer.palette import Colour
from wall_renderer.scenery.furniture import FESTIVE, posy
from wall_renderer.scenery.parts.building.masonry import ledge, plate, stood
from wall_renderer.scenery.parts.country import animals, garden
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import (
    blob,
    both_sides,
    crate,
    disc,
    put,
    rod,
    sized,
    swaying,
    upended,
)
from wall_renderer.scenery.places.little_house.parlour import candle, shelves
from wall_renderer.scenery.shapes import UP, Paint, Shape, blend, join, lathe
from wall_renderer.scenery.sprites import Sprite, cards


def _cupboard(half_m: float, deep_m: float, paint: Paint, doors: int) -> Shape:
    width_m = 2 * half_m / doors
    door = join(
        [
            ledge(width_m - 0.12, 0.62, 0.025, blend(paint, Colour.CLOUD, 0.25)),
            blob((0, 0.5, 0.04), 0.035, Colour.GOLD, 4),
        ]
    )
    fronts = (door.at((n + 0.5) * width_m - half_m, 0.14, deep_m) for n in range(doors))
    top = crate(2 * half_m + 0.06, 0.06, 2 * deep_m + 0.08, Colour.WOOD).at(y=0.88)
    return join([crate(2 * half_m, 0.88, 2 * deep_m, paint), top, *fronts])


def _dish(radius_m: float, rim: Paint) -> Shape:
    return join([disc(radius_m, 0.01, rim), disc(0.68 * radius_m, 0.018, Colour.CLOUD)])


def _jar(paint: Paint) -> Shape:
    return join(
        [
            lathe([(0.08, 0), (0.09, 0.16), (0.06, 0.2)], paint, 6),
            lathe([(0.085, 0.17), (0.07, 0.23), (0, 0.23)], Colour.CLOUD, 6),
        ]
    )


def _dresser(half_m: float, deep_m: float) -> Shape:
    across = np.linspace(0.25 - half_m, half_m - 0.25, 5)
    rims = (Colour.SKY_HIGH, Colour.CORAL)
    dishes = (
        upended(_dish(0.19, rims[(n + row) % 2])).at(x, y + 0.2, -0.1)
        for row, y in enumerate((1.5, 2.0))
        for n, x in enumerate(across)
    )
    jars = (_jar(paint).at(x, 0.94, 0.12) for x, paint in zip(across, FESTIVE, strict=True))
    rack = shelves(half_m, 0.15, (0.93, 1.5, 2.0, 2.5), Colour.GOLD).at(z=0.15 - deep_m)
    return join([_cupboard(half_m, deep_m, Colour.GOLD, 3), rack, *dishes, *jars])


def _chair(paint: Paint) -> Shape:
    back = [
        rod((x, 0.46, -0.2), (1.15 * x, 1.0, -0.26), 0.02, paint)
        for x in (-0.18, -0.06, 0.06, 0.18)
    ]
    return join(
        [
            animals.legs(0.18, 0.18, 0.45, (0.025, 0.035), paint),
            crate(0.46, 0.05, 0.46, paint).at(y=0.44),
            *back,
            crate(0.52, 0.12, 0.04, paint).at(0, 0.98, -0.26),
        ]
    )


def _table(scene: Diorama) -> None:
    spot, (half_m, deep_m) = FURNITURE["table"]
    top_m, x, z = 0.8, half_m - 0.55, deep_m - 0.05
    cloth = lathe(
        [(1.02, top_m - 0.25), (1, top_m)], [Colour.CLOUD, Colour.CORAL], 24, faceted=True
    )
    cup = join(
        [_dish(0.11, Colour.TEAL), lathe([(0.035, 0.02), (0.065, 0.1), (0, 0.09)], Colour.CLOUD, 6)]
    )
    cake = [
        lathe([(0.2, 0.02), (0.2, 0.16)], Colour.WOOD, 10),
        lathe([(0.21, 0.13), (0.2, 0.2), (0, 0.21)], Colour.BLOSSOM, 10),
        blob((0.13, 0.23, 0), 0.03, Colour.CORAL, 3).around(6),
    ]
    vase = lathe([(0.06, 0), (0.11, 0.12), (0.05, 0.28)], Colour.SKY_HIGH, 6, smooth=True)
    laid = [
        join([_dish(0.28, Colour.GOLD), *cake]).at(0.1, 0, 0.3),
        garden.teapot(Colour.CORAL).at(-0.4, 0, 0.1),
        cup.pair(0.72).at(z=0.15),
        join(
            [
                vase,
                posy(
                    np.array([(0, 0.2, 0), (0.03, 0.2, 0.03)]),
                    (Sprite.DAISY, Sprite.BUTTERCUP),
                    0.22,
                ),
            ]
        ).at(0.3, 0, -0.25),
    ]
    parts = [
        join([cloth, disc(1, top_m, Colour.CLOUD, 24)]).stretched(x, 1, z),
        animals.legs(0.55, 0.35, top_m - 0.02, (0.04, 0.06), Colour.BARK),
        both_sides(put(_chair(Colour.GOLD), (half_m - 0.3, 0.1), -np.pi / 2)),
        join(laid).at(y=top_m),
    ]
    scene.trim(stood(join(parts), spot))
    candle(scene, spot.outward((-0.15, top_m, -0.2)))


def _stove(scene: Diorama) -> None:
    spot, (half_m, deep_m) = FURNITURE["stove"]
    range_ = [
        crate(1.2, 0.75, 2 * deep_m, Colour.IRON).at(y=0.18),
        animals.legs(0.52, deep_m - 0.08, 0.2, (0.03, 0.06), Colour.IRON),
        *(
            plate(x, 0.4, x + 0.06, 0.68, Colour.AMBER).at(z=deep_m + 0.01).glowing()
            for x in np.arange(-0.45, -0.05, 0.1)
        ),
        ledge(0.42, 0.45, 0.03, Colour.CREAM).at(0.28, 0.3, deep_m),
        rod((-0.6, 0.85, deep_m + 0.06), (0.6, 0.85, deep_m + 0.06), 0.02, Colour.GOLD),
        rod((0.3, 0.9, -0.25), (0.3, 3.8, -0.25), 0.11, Colour.IRON, 8),
        sized(garden.teapot(Colour.RUST), 1.2).at(-0.25, 0.93, 0.1),
    ]
    pans = (
        join(
            [
                upended(disc(r, 0.04, Colour.RUST)),
                plate(-0.02, r, 0.02, r + 0.25, Colour.IRON).at(z=0.04),
            ]
        ).at(x, 1.55 - r, -deep_m)
        for x, r in ((-0.55, 0.2), (-0.1, 0.16), (0.28, 0.13), (0.6, 0.1))
    )
    loaf = blob((0.3, 1.02, 0.1), (0.25, 0.11, 0.13), Colour.AMBER, 8)
    bowl = join(
        [
            lathe([(0.1, 0), (0.24, 0.14), (0, 0.1)], Colour.CLOUD, 8),
            blob((0.1, 0.17, 0), 0.07, Colour.CORAL, 5).around(4),
        ]
    )
    jars = (_jar(paint).at(0.28 * n - 0.56, 2.1, 0.13 - deep_m) for n, paint in enumerate(FESTIVE))
    counter = [
        _cupboard(0.85, deep_m - 0.03, Colour.CREAM, 2),
        *pans,
        loaf,
        bowl.at(-0.35, 0.94, 0.1),
        ledge(1.6, 0.05, 0.26, Colour.WOOD).at(0, 2.05, -deep_m),
        *jars,
    ]
    scene.trim(stood(join([join(range_).at(0.6 - half_m), join(counter).at(half_m - 0.87)]), spot))
    garden.smoke(scene, spot.outward((0.72 - half_m, 1.25, 0.1)), 0.16)
    scene.light(spot.outward((-1.15, 0.55, deep_m + 0.25)), 3.0, (1.0, 0.45, 0.15), 0.8)
    candle(scene, spot.outward((1.25, 0.94, 0.1)))
    for sprite, z in ((Sprite.LUPIN, -2.5), (Sprite.BUTTERCUP, -4.9)):
        hooks = garden.evenly([(3.0, 3.55, z), (4.4, 3.55, z)], 0.45)
        drying = cards(sprite, hooks, 0.28, np.ones(3), -UP, spins_rad=np.pi, rooted=True)
        scene.trim(swaying(drying, 0.0))


def kitchen(scene: Diorama) -> None:
    spot, size_m = FURNITURE["dresser"]
    scene.trim(stood(_dresser(*size_m), spot))
    candle(scene, spot.outward((0.2, 0.94, 0.2)))
    _table(scene)
    _stove(scene)
