"""The jazz corner: a piano, a double bass and drums, with notes that float above them."""

from itertools import pairwise

import numpy as np

from character_data.rotations import X_AXIS, Z_AXIS
from park_world.plans.places.plaza_cafe import (
    BACK_Z_M,
    HALF_WIDTH_M,
    STAGE,
    STAGE_HEIGHT_M,
    STAGE_M,
)
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Exhibit, Movement, Piece, copies_at
from wall_renderer.scenery.parts.building.masonry import (
    gable,
    lid,
    moulded,
    pier,
    plate,
    repeated,
    stood,
)
from wall_renderer.scenery.parts.fittings.festive import awning, bulbs
from wall_renderer.scenery.parts.modelling.lighting import lights
from wall_renderer.scenery.shapes import Look, Shape, circle, faces, join, lathe, shaded, tube
from wall_renderer.scenery.sketch import bow


def jazz_corner() -> Exhibit:
    stage = lathe([(STAGE_M, 0), (STAGE_M, STAGE_HEIGHT_M), (0, STAGE_HEIGHT_M)], Colour.WOOD, 14)
    players = [_piano().at(-0.9, 0, 0.6), _bass().at(1.5, 0, 0.7), _drums().at(0.7, 0, -1.2)]
    footlights = bulbs(
        circle(18)[[*range(-5, -1), *range(4)]] * (STAGE_M + 0.03) + (0, 0.2, 0), 0.07
    )
    band = stood(join([stage, footlights, join(players).at(y=STAGE_HEIGHT_M)]), STAGE)
    folds = [
        (x, BACK_Z_M + 0.3 + 0.16 * (n % 2))
        for n, x in enumerate(np.linspace(2.6, HALF_WIDTH_M - 0.2, 22))
    ]
    velvet = np.multiply(Colour.CORAL.rgb, (0.9, 0.55, 0.55))
    curtain = join(
        moulded(ends, [(0, 0), (0, 4.4)], shaded(velvet, 0.35 * (n % 2)))
        for n, ends in enumerate(pairwise(folds))
    )
    pelmet = awning(5.3, 0.25, 0.3, (Colour.GOLD,)).at(5.2, 4.45, BACK_Z_M + 0.4)
    above = STAGE.outward([(1.3, 2.7, 0), (-0.7, 3.1, 1.0), (-0.6, 3.5, -1.1)])
    floating = Movement(orbit_centre=STAGE.position, orbit_rad_s=0.35, bob_m=0.2, bob_s=2.5)
    return Exhibit(
        (
            Piece((Look(join([band, curtain, pelmet]), within_m=60),)),
            Piece((Look(_note(), within_m=45),), copies_at(above, (0, 2, 4)), floating, False),
        ),
        lights=lights([(0, 3.2, 2.0)], 6, 1.3, (1.0, 0.55, 0.6), STAGE),
    )


def _piano() -> Shape:
    """A grand, with its keys to +Z and its lid up."""
    case = [
        (-0.75, 0),
        (0.75, 0),
        (0.75, -0.6),
        (0.15, -1.7),
        (-0.3, -2.0),
        (-0.75, -1.8),
        (-0.75, 0),
    ]
    top = lid(case, 0, Colour.INK).two_sided().at(0.75).turned(0.6, Z_AXIS).at(-0.75, 1.02)
    leg = lathe([(0.04, 0), (0.09, 0.7)], Colour.INK, 4)
    sharp = pier(0.045, 0.13, [(0, 0), (0, 0.03)], Colour.INK)
    return join(
        [
            moulded(case, [(0, 0.66), (0, 1.0)], Colour.INK),
            lid(case, 0.98, Colour.GOLD),
            top,
            tube([(0.7, 1, -0.5), (0.42, 1.82, -0.5)], 0.02, Colour.INK, 3),
            repeated(leg, [(-0.65, 0, -0.1), (0.65, 0, -0.1), (-0.3, 0, -1.8)]),
            pier(1.44, 0.26, [(0, 0.7), (0, 0.78)], Colour.CLOUD).at(z=0.13),
            repeated(
                sharp, [(0.1 * n - 0.6, 0.78, 0.07) for n in (0, 1, 3, 4, 5, 7, 8, 10, 11, 12)]
            ),
            pier(0.7, 0.32, [(-0.05, 0), (-0.05, 0.38), (0, 0.38), (0, 0.48)], Colour.CORAL).at(
                z=0.62
            ),
        ]
    )


def _bass() -> Shape:
    body = [
        (0.18, 0.15),
        (0.36, 0.3),
        (0.38, 0.55),
        (0.22, 0.8),
        (0.3, 1.0),
        (0.22, 1.2),
        (0.04, 1.32),
    ]
    parts = [
        gable(body, 0.22, Colour.RUST, Colour.BARK),
        pier(0.08, 0.06, [(0, 0.7), (0, 1.95), (0.03, 2.0), (0, 2.1)], Colour.INK).at(z=0.03),
        plate(-0.1, 0.56, 0.1, 0.6, Colour.CREAM).at(z=0.02),
        plate(-0.015, 0.5, 0.015, 0.78, Colour.INK).at(z=0.01).pair(0.16),
        tube([(0, 0, -0.1), (0, 0.2, -0.1)], 0.02, Colour.IRON, 3),
    ]
    return join(parts).turned(-0.14, X_AXIS)


def _drums() -> Shape:
    drum = join([lathe([(1, 0), (1, 1)], Colour.TEAL, 8), lathe([(1, 1), (0, 1)], Colour.CREAM, 8)])
    stand = tube([(0, 0, 0), (0, 1.3, 0)], 0.015, Colour.IRON, 3)
    cymbal = join([stand, lathe([(0, 1.26), (0.3, 1.26), (0, 1.33)], Colour.GOLD, 7)])
    return join(
        [
            drum.stretched(0.38, 0.4, 0.38).turned(np.pi / 2, X_AXIS).at(y=0.38),
            drum.stretched(0.19, 0.2, 0.19).at(0, 0.76, 0.15).pair(0.22),
            cymbal.pair(0.72),
        ]
    )


def _note() -> Shape:
    head = faces([(1.3 * x, y, 0) for x, y in bow((0, 0), 0.1, points=8)[:-1]], Colour.GOLD)
    stem = plate(0.09, 0, 0.13, 0.48, Colour.GOLD)
    beam = plate(-0.08, 0.4, 0.3, 0.5, Colour.GOLD)
    return join([join([head, stem]).pair(0.17), beam]).two_sided().glowing()
