"""The lodge from outside."""

import numpy as np

from park_world.park import Park
from park_world.plans.places import lodge as plan
from park_world.plans.places.lodge import (
    BACK_M,
    DECK_M,
    EAVES_M,
    FRONT_M,
    HALF_M,
    LOG_M,
    PORCH_M,
    RIDGE_M,
)
from park_world.sites import Site
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Exhibit
from wall_renderer.scenery.parts.building.masonry import stood, surround
from wall_renderer.scenery.parts.building.rural import window
from wall_renderer.scenery.parts.building.timber import log, log_ends, log_wall, logs, pole_railing
from wall_renderer.scenery.parts.country.garden import border, flames, smoke, storm_lantern
from wall_renderer.scenery.parts.fittings.festive import festoon
from wall_renderer.scenery.parts.fittings.stadium import signboard
from wall_renderer.scenery.parts.materials import rustic
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import (
    blob,
    block,
    both_sides,
    crate,
    cutout,
    disc,
    rod,
    sized,
)
from wall_renderer.scenery.parts.modelling.mounting import painted, panel
from wall_renderer.scenery.places.lodge.moose import moose_head
from wall_renderer.scenery.shapes import Shape, box, circle, faces, join, lathe

_OVERHANG_M = 1.2
_PITCH = (RIDGE_M - EAVES_M) / HALF_M
_MIDDLE_M, _LENGTH_M = (FRONT_M + BACK_M) / 2, FRONT_M - BACK_M


def _walls(scene: Diorama) -> None:
    half_m, outer_m = plan.DOOR.width_m / 2 + 0.1, HALF_M + LOG_M
    opening = (-half_m, half_m, DECK_M + plan.DOOR.height_m + 0.1)
    side = log_wall(_LENGTH_M / 2 + LOG_M, EAVES_M, EAVES_M).turned(np.pi / 2)
    scene.clad(
        logs(),
        log_wall(outer_m, EAVES_M, RIDGE_M, opening).at(z=FRONT_M + LOG_M),
        log_wall(outer_m, EAVES_M, RIDGE_M).turned(np.pi).at(z=BACK_M - LOG_M),
        both_sides(side.at(outer_m, 0, _MIDDLE_M)),
    )
    corner = log_ends(EAVES_M - 0.4)
    frame = surround(plan.DOOR.width_m - 0.1, plan.DOOR.height_m - 0.05, 0.4, 0.14, Colour.CORAL)
    scene.trim(
        both_sides(corner.at(HALF_M, 0, FRONT_M)),
        both_sides(corner.turned(np.pi / 2).at(HALF_M, 0, BACK_M)),
        stood(frame, plan.DOOR.spot),
    )
    shuttered = window(1.5, 1.5, shutters=Colour.TEAL).at(y=1.45)
    planter = join(
        [
            crate(1.8, 0.25, 0.3, Colour.CORAL),
            border(scene.rng, [(-0.7, 0), (0.7, 0)], size_m=0.24, spread_m=0.03).at(y=0.2),
        ]
    )
    scene.add(
        shuttered.pair(4.1).at(z=FRONT_M + LOG_M),
        window(1.3, 1.7).pair(2.1).at(0, 4.5, FRONT_M + LOG_M),
        window(1.9, 2.6).at(0, 4.5, FRONT_M + LOG_M),
        shuttered.pair(3.0).turned(np.pi).at(z=BACK_M - LOG_M),
        both_sides(shuttered.turned(np.pi / 2).at(HALF_M + LOG_M, 0, -7.0)),
    )
    scene.trim(planter.pair(4.1).at(0, 1.05, FRONT_M + 0.45))


def _roof(scene: Diorama) -> None:
    x, front_m, back_m = HALF_M + _OVERHANG_M, PORCH_M + 0.7, BACK_M - 1.0
    top_m = RIDGE_M + 0.35
    low_m = top_m - _PITCH * x
    slope = np.array(
        [(x, low_m, front_m), (x, low_m, back_m), (0, top_m, back_m), (0, top_m, front_m)]
    )
    scene.clad(rustic.shingles(Colour.LEAF_DARK), both_sides(faces(slope, Colour.LEAF_DARK)))
    verge = cutout(
        [(0, top_m - 0.45), (x, low_m - 0.45), (x, low_m + 0.08), (0, top_m + 0.08)],
        0.14,
        Colour.CORAL,
    )
    eave = box(0.12, 0.35, front_m - back_m, Colour.CORAL).at(
        x, low_m - 0.33, (front_m + back_m) / 2
    )
    soffit = faces(slope[::-1] - (0, 0.2, 0), Colour.WOOD)
    scene.add(both_sides(join([soffit, verge.at(z=front_m), verge.at(z=back_m), eave])))
    ridge = log(front_m - back_m + 0.8, 0.24, Colour.BARK).turned(np.pi / 2)
    scene.trim(ridge.at(0, top_m + 0.05, (front_m + back_m) / 2))
    for side in (-1, 1):
        scene.trim(
            festoon(
                (side * x, low_m - 0.5, front_m + 0.1), (0, top_m - 0.5, front_m + 0.1), 0.15, 0.6
            )
        )
    width_m, depth_m = plan.CHIMNEY_M
    stack = [(0.71, 0), (0.71, 3.2), (0.42, 5.0), (0.4, 9.2), (0.48, 9.2), (0.48, 9.6), (0, 9.6)]
    chimney = lathe(stack, Colour.ROCK, 4, faceted=True).stretched(width_m, 1, 1.6 * depth_m)
    scene.clad(rustic.rubble(Colour.ROCK), stood(chimney.at(z=-0.3 * depth_m), plan.CHIMNEY))
    smoke(scene, plan.CHIMNEY.outward((0, 9.6, -0.3 * depth_m)), 1.3)


def _porch(scene: Diorama) -> None:
    ramp_m, beam_m = plan.RAMP_HALF_M, EAVES_M - 0.1
    foot = [(-ramp_m, plan.GRAVEL_M, plan.RAMP_END_M), (ramp_m, plan.GRAVEL_M, plan.RAMP_END_M)]
    slope = faces([*foot, (ramp_m, DECK_M, PORCH_M), (-ramp_m, DECK_M, PORCH_M)], Colour.WOOD)
    deck = block((-HALF_M, 0, FRONT_M - 0.3), (HALF_M, DECK_M, PORCH_M), Colour.WOOD)
    scene.clad(rustic.boards(Colour.WOOD), deck, slope, trim=True)
    path = block((-ramp_m, 0, plan.RAMP_END_M), (ramp_m, plan.GRAVEL_M, 14), Colour.STONE)
    scene.clad(rustic.flagstones(Colour.STONE), path, trim=True)
    corners = [(HALF_M, FRONT_M + 0.3), (HALF_M, PORCH_M), (4.2, PORCH_M), (ramp_m, PORCH_M)]
    frame = [
        pole_railing([(x, DECK_M, z) for x, z in corners], 0.95),
        rod(
            (ramp_m, DECK_M - 0.08, PORCH_M), (ramp_m, -0.02, plan.RAMP_END_M), 0.16, Colour.BARK, 6
        ),
        rod((0, beam_m, PORCH_M), (3.2, RIDGE_M - 3.2 * _PITCH, PORCH_M), 0.14, Colour.BARK, 6),
        rod((ramp_m, beam_m - 1.0, PORCH_M), (ramp_m + 1.0, beam_m, PORCH_M), 0.1, Colour.BARK),
        rod((HALF_M, beam_m - 1.0, PORCH_M), (HALF_M - 1.0, beam_m, PORCH_M), 0.1, Colour.BARK),
    ]
    posts = join(
        rod((x, 0, PORCH_M), (x, beam_m, PORCH_M), 0.18, Colour.WOOD, 7) for x in (ramp_m, HALF_M)
    )
    king = rod((0, beam_m, PORCH_M), (0, RIDGE_M, PORCH_M), 0.16, Colour.BARK, 6)
    scene.add(both_sides(posts), log(2 * HALF_M, 0.22, Colour.WOOD).at(0, beam_m, PORCH_M), king)
    scene.trim(both_sides(join(frame)), sized(moose_head(), 1.5).at(0, 6.2, PORCH_M + 0.16))
    for x in (-ramp_m, ramp_m):
        storm_lantern(scene, (x, 2.6, PORCH_M + 0.35), 9.0)
        storm_lantern(scene, (1.15 * x, 2.5, FRONT_M + 0.5))
    scene.light((0, 5.6, PORCH_M + 2.2), 7.0, power=1.6)
    scene.light((0, 6.0, FRONT_M + 1.5), 7.0, power=1.6)
    scene.light(plan.CHIMNEY.outward((1.5, 3.0, 3.0)), 9.0)


def firewood(across: int, rows: int, length_m: float) -> Shape:
    """A stack of logs, with their ends towards +Z."""
    billet = log(length_m, 0.16, Colour.BARK, 5).turned(np.pi / 2)
    return join(
        billet.at(0.31 * (n - (across - row - 1) / 2), 0.15 + 0.26 * row, 0.04 * ((n + row) % 3))
        for row in range(rows)
        for n in range(across - row)
    )


def _camp(scene: Diorama) -> None:
    scene.trim(stood(firewood(12, 4, plan.WOODPILE_M[1] - 0.1), plan.WOODPILE))
    scene.trim(stood(log(plan.LOG_SEAT_M[0], 0.25, Colour.BARK, 8).at(y=0.22), *plan.LOG_SEATS))
    (x, z), radius_m = plan.CAMPFIRE, plan.CAMPFIRE_M
    stones = (
        blob(at, (0.24, 0.2, 0.22), Colour.ROCK, 5) for at in circle(10)[:-1] * (radius_m - 0.2)
    )
    sticks = rod((0.5, 0, 0), (0, 0.45, 0), 0.07, Colour.BARK).around(5)
    scene.trim(join([*stones, sticks, disc(radius_m - 0.2, 0.04, Colour.IRON)]).at(x, 0, z))
    flames(scene, (x, 0.1, z), 1.1)
    length_m, beam_m = plan.CANOE_M
    hull = lathe([(0.4, 0), (0.85, 0.14), (1, 0.5)], Colour.CORAL, 12, smooth=True)
    lining = lathe([(1, 0.5), (0.9, 0.5), (0.5, 0.12), (0, 0.12)], Colour.SAND, 12)
    canoe = join([hull, lining]).turned(np.pi / 12).stretched(length_m / 2, 1, beam_m / 2)
    scene.trim(
        stood(join([canoe, box(0.2, 0.04, 0.75, Colour.BARK).pair(0.8).at(y=0.42)]), plan.CANOE)
    )


def outside(park: Park, site: Site) -> Exhibit:
    scene = Diorama("lodge", 80.0, 450.0)
    _walls(scene)
    _roof(scene)
    _porch(scene)
    _camp(scene)
    board = panel(3.4, 0.85).at(0, EAVES_M - 0.5, PORCH_M + 0.24)
    scene.paint(painted(signboard(site.title.upper(), 4, Colour.LEAF_DARK), board, 0.6, 120.0))
    return scene.exhibit()
