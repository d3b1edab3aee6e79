"""The back of the lodge: the kitchen, and the loft over it."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from park_world.plans.places import lodge as plan
from park_world.plans.places.lodge import END_M, HALF_M, LOFT_M, LOG_M, PARTITION_M, RIDGE_M
from wall_renderer.palette import Colour
from wall_renderer.scenery.parts.building.masonry import plate, stood, surround
from wall_renderer.scenery.parts.building.rural import door
from wall_renderer.scenery.parts.building.timber import log, log_wall, logs, pole_railing
from wall_renderer.scenery.parts.country.animals import teddy
from wall_renderer.scenery.parts.country.garden import on_ground, storm_lantern, teapot
from wall_renderer.scenery.parts.fittings import furnishings
from wall_renderer.scenery.parts.fittings.festive import BULB, festoon
from wall_renderer.scenery.parts.fittings.furnishings import (
    CROCKERY,
    cupboards,
    dresser,
    pitcher,
    shelf,
)
from wall_renderer.scenery.parts.materials.urban import chequer
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import (
    blob,
    crate,
    disc,
    rod,
    sized,
    upended,
)
from wall_renderer.scenery.parts.modelling.mounting import painted, tiled
from wall_renderer.scenery.shapes import box, faces, join, lathe

CANDLELIGHT = (1.0, 0.8, 0.55)
INNER_M = HALF_M - LOG_M


def kitchen(scene: Diorama) -> None:
    (width_m, height_m), x = plan.KITCHEN_DOOR_M, plan.KITCHEN_DOOR_X_M
    wall = log_wall(HALF_M, LOFT_M, LOFT_M, (x - width_m / 2, x + width_m / 2, height_m))
    back = replace(wall, triangles=wall.triangles[:, ::-1], normals=-wall.normals)
    sides = join([wall.at(z=0.12), back.at(z=-0.12)]).at(z=PARTITION_M)
    scene.paint(logs().on(sides, np.inf))
    leaf = door(width_m / 2 - 0.1, height_m - 0.15, Colour.TEAL, Colour.TEAL).pair(
        0.75 * width_m + 0.1
    )
    scene.add(
        surround(width_m - 0.04, height_m - 0.02, 0.18, 0.32, Colour.TEAL).at(
            x, 0, PARTITION_M - 0.14
        ),
        leaf.turned(np.pi).at(x, 0, PARTITION_M - 0.15),
    )
    (length_m, depth_m), top_m = plan.COUNTER_M, plan.COUNTER_HEIGHT_M
    pan = join(
        [upended(disc(0.17, 0, Colour.RUST, 10)), plate(-0.02, 0.15, 0.02, 0.42, Colour.IRON)]
    )
    stove = [
        crate(1.5, top_m + 0.03, depth_m + 0.06, Colour.IRON),
        plate(-0.45, 0.25, 0.45, 0.62, Colour.AMBER).at(z=depth_m / 2 + 0.04).glowing(),
        rod((0, top_m, -0.15), (0, LOFT_M, -0.15), 0.11, Colour.IRON, 8),
        sized(teapot(Colour.CORAL), 1.2).at(0.4, top_m + 0.03, 0.1),
    ]
    counter = [
        cupboards(length_m, top_m, depth_m, Colour.SKY_LOW),
        join(stove).at(-2.3),
        *(shelf(scene.rng, 2.4).at(2.7, y, -depth_m / 2) for y in (1.6, 2.1)),
        *(pan.at(-3.7 + 0.4 * n, 1.7, 0.03 - depth_m / 2) for n in range(3)),
        *(
            blob((1.2 + 0.16 * n, top_m + 0.07, 0.1 * (n % 2)), 0.08, CROCKERY[2 + n % 2])
            for n in range(5)
        ),
        blob((-0.9, top_m + 0.07, 0.1), (0.26, 0.1, 0.11), Colour.AMBER, 8),
        furnishings.sink(plan.TAP_M - top_m, plan.TAP_OUT_M).at(y=top_m),
    ]
    scene.add(stood(join(counter), plan.COUNTER))
    for at_x in (-3.2, 1.4):
        scene.add(
            lathe([(0, -0.14), (0.2, -0.08), (0.26, 0)], BULB, 8)
            .glowing()
            .at(at_x, LOFT_M - 0.2, -15.2)
        )
        scene.light((at_x, LOFT_M - 0.5, -15.2), 7.0, CANDLELIGHT, 2.0)


def larder(scene: Diorama) -> None:
    rng, tiles = (
        scene.rng,
        [(-INNER_M, PARTITION_M), (INNER_M, PARTITION_M), (INNER_M, END_M), (-INNER_M, END_M)],
    )
    floor = tiled(faces(on_ground(tiles), Colour.CREAM), 0.6)
    scene.paint(painted(chequer(Colour.CREAM, Colour.TERRACOTTA), floor))
    joist = log(PARTITION_M - END_M - 0.2, 0.12, Colour.BARK).turned(np.pi / 2)
    scene.add(
        *(joist.at(x, LOFT_M - 0.2, (PARTITION_M + END_M) / 2) for x in (-4.6, -2.0, 0.6, 3.2))
    )
    scene.add(stood(dresser(rng, *plan.PANTRY_M, Colour.CORAL), plan.PANTRY))
    (width_m, depth_m), top_m = plan.WORKTOP_M, plan.COUNTER_HEIGHT_M
    pie = lathe([(0.17, 0), (0.22, 0.06), (0, 0.11)], [Colour.AMBER, Colour.SAND], 12)
    baking = [
        pie.pair(0.3).at(-0.5),
        pitcher(0.3, Colour.SKY_HIGH).at(0.3),
        blob((0.8, 0.15, 0), (0.24, 0.18, 0.24), Colour.RUST, 8),
    ]
    worktop = join([cupboards(width_m, top_m, depth_m, Colour.TEAL), join(baking).at(y=top_m)])
    scene.add(stood(worktop, plan.WORKTOP))


def loft(scene: Diorama) -> None:
    x, half_m = plan.LADDER_X_M, plan.LADDER_WIDTH_M / 2 + 0.12
    for from_m, to_m, posts in ((-INNER_M, x - half_m, 5), (x + half_m, INNER_M, 2)):
        line = np.linspace((from_m, LOFT_M, PARTITION_M), (to_m, LOFT_M, PARTITION_M), posts)
        scene.add(pole_railing(line, plan.LOFT_RAIL_M))
        scene.add(
            *(festoon(start, end, 0.35, 0.45).at(0, 0.9, 0.14) for start, end in pairwise(line))
        )
    ladder = furnishings.ladder(plan.LADDER_WIDTH_M, LOFT_M, plan.LADDER_RUN_M - 0.15, plan.RUNG_M)
    bear = (
        sized(teddy(Colour.WOOD, Colour.CORAL), 0.6).turned(-1.2).at(-0.4, plan.BED_HEIGHT_M, -0.4)
    )
    scene.add(
        box(2 * HALF_M, 0.26, 0.3, Colour.BARK).at(0, LOFT_M - 0.25, PARTITION_M),
        ladder.at(x, 0, PARTITION_M + 0.15),
        stood(join([furnishings.bed(*plan.BED_M, plan.BED_HEIGHT_M), bear]), plan.BED),
    )
    for z in (-12.6, -16.0):
        scene.add(rod((0, 6.7, z), (0, RIDGE_M, z), 0.015, Colour.IRON, 3))
        storm_lantern(scene, (0, 6.2, z), 8.0)
    width_m, depth_m = plan.CHEST_M
    scene.add(stood(cupboards(width_m, 0.6, depth_m, Colour.CORAL), plan.CHEST))
    storm_lantern(scene, plan.CHEST.outward((0, 0.6, 0)), 4.0, 0.6)
