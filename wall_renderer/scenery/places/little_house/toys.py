"""What is left lying about in the Little House: toys, coats and boots, logs and a pot plant."""

from itertools import pairwise

import numpy as np

from character_data.rotations import Y_AXIS, Z_AXIS
from park_world.plans.places.little_house import FLOOR_M, FURNITURE, RUG
from wall_renderer.palette import Colour
from wall_renderer.scenery.furniture import FESTIVE
from wall_renderer.scenery.parts.building.masonry import ledge, stood
from wall_renderer.scenery.parts.country import animals, garden
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import (
    blob,
    both_sides,
    crate,
    limb,
    put,
    rod,
    sized,
    upended,
)
from wall_renderer.scenery.shapes import UP, Paint, Shape, join, lathe

_TRACK_M = 3.35  # its radius


def _train(scene: Diorama) -> None:
    wheel = lathe([(0.06, 0), (0.06, 0.03), (0, 0.03)], Colour.INK, 6).turned(-np.pi / 2, Z_AXIS)
    wheels = both_sides(join(wheel.at(0.09, 0.07, z) for z in (-0.12, 0.12)))
    boiler = upended(lathe([(0.085, -0.05), (0.085, 0.22), (0, 0.24)], Colour.TEAL, 6)).at(y=0.16)
    funnel = lathe([(0.025, 0.22), (0.05, 0.34), (0, 0.34)], Colour.GOLD, 5).at(z=0.15)
    bodies = [join([boiler, funnel, crate(0.19, 0.25, 0.17, Colour.CORAL).at(0, 0.07, -0.12)])]
    bodies += [
        join([crate(0.18, 0.12, 0.38, paint).at(y=0.07), blob(0.22 * UP, 0.08, load, 5)])
        for paint, load in pairwise(FESTIVE[1:])
    ]
    train = join(
        join([wheels, body]).at(-_TRACK_M).turned(-0.14 * n) for n, body in enumerate(bodies)
    )
    scene.spin(train, (RUG[0], FLOOR_M + 0.03, RUG[1]), Y_AXIS, 0.2)
    rails = (
        lathe([(out_m + 0.012, 0.04), (out_m - 0.012, 0.04)], Colour.IRON, 48)
        for out_m in (_TRACK_M - 0.09, _TRACK_M + 0.09)
    )
    bed = lathe([(_TRACK_M + 0.14, 0.03), (_TRACK_M - 0.14, 0.03)], [Colour.BARK, Colour.SAND], 160)
    scene.trim(put(join([*rails, bed]), RUG, 0, FLOOR_M))


def _rocking_horse() -> Shape:
    rocker = limb(
        [
            (0.16, 0.3, -0.8, 0.03),
            (0.16, -0.02, -0.4, 0.04),
            (0.16, -0.02, 0.4, 0.04),
            (0.16, 0.35, 0.8, 0.03),
        ],
        Colour.CORAL,
        4,
        1,
    )
    return join(
        [both_sides(rocker), sized(animals.horse(Colour.CLOUD, Colour.TEAL), 0.8).at(y=0.68)]
    )


def _coat(paint: Paint) -> Shape:
    return lathe([(0, -1.0), (0.3, -1.0), (0.2, -0.25), (0.05, 0), (0, 0)], paint, 7).stretched(
        1, 1, 0.45
    )


def _coats(half_m: float, deep_m: float) -> Shape:
    boot = join(
        [
            lathe([(0.07, 0), (0.08, 0.38)], Colour.CORAL, 6),
            blob((0, 0.05, 0.08), (0.075, 0.07, 0.16), Colour.CORAL, 5),
        ]
    )
    hat = upended(lathe([(0.26, 0), (0.12, 0.02), (0.1, 0.14), (0, 0.15)], Colour.SAND, 10))
    parts = [
        ledge(2 * half_m, 0.14, 0.05, Colour.WOOD).at(0, 1.9, -deep_m),
        _coat(Colour.GOLD).at(-0.22, 1.98, 0.14 - deep_m),
        sized(_coat(Colour.DEEP_WATER), 0.8).at(0.25, 1.98, 0.14 - deep_m),
        hat.at(0, 2.4, 0.02 - deep_m),
        boot.pair(0.1),
    ]
    return join(parts)


def _logs() -> Shape:
    log = join(
        [
            lathe([(0.09, -0.25), (0.09, 0.25)], Colour.BARK, 6),
            lathe([(0.09, 0.25), (0, 0.25)], Colour.SAND, 6),
        ]
    )
    return join(
        upended(log).at(0.18 * (n - (2 - row) / 2), 0.09 + 0.155 * row)
        for row in range(3)
        for n in range(3 - row)
    )


def _lemon_tree(rng: np.random.Generator) -> Shape:
    pot = lathe([(0.24, 0), (0.36, 0.55), (0.3, 0.55), (0, 0.5)], Colour.SKY_HIGH, 8)
    outward = np.array([(np.sin(2.4 * n), n / 5 - 0.9, np.cos(2.4 * n)) for n in range(10)])
    leaves = garden.greenery(rng, 0.26 * outward + 1.7 * UP, 0.3, outward)
    lemons = (blob(0.5 * each * (1, 0.7, 1) + 1.7 * UP, 0.06, Colour.GOLD, 4) for each in outward)
    return join([pot, rod(0.5 * UP, 1.6 * UP, 0.03, Colour.BARK), leaves, *lemons])


def toys(scene: Diorama) -> None:
    _train(scene)
    pieces = {
        "rocking-horse": _rocking_horse(),
        "coats": _coats(*FURNITURE["coats"][1]),
        "logs": _logs(),
        "lemon-tree": _lemon_tree(scene.rng),
    }
    scene.trim(*(stood(shape, FURNITURE[name][0]) for name, shape in pieces.items()))
