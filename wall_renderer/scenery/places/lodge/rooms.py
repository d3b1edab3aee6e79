"""Inside the lodge: the great room, the kitchen and the loft."""

from dataclasses import replace

import numpy as np

from character_data.rotations import X_AXIS, Z_AXIS
from park_world.park import Park
from park_world.plans import lodge as plan
from park_world.plans.lodge import EAVES_M, END_M, HALF_M, LOFT_M, LOG_M, PARTITION_M, RIDGE_M
from park_world.sites import Site
from park_world.things import Spot
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Air, Exhibit
from wall_renderer.scenery.parts import furnishings, rustic
from wall_renderer.scenery.parts.animals import cat, teddy
from wall_renderer.scenery.parts.bicycles import roadster
from wall_renderer.scenery.parts.diorama import Diorama
from wall_renderer.scenery.parts.festive import BULB, bulbs, festoon
from wall_renderer.scenery.parts.forms import (
    blob,
    block,
    both_sides,
    crate,
    cutout,
    disc,
    hoop,
    rod,
    sized,
    upended,
)
from wall_renderer.scenery.parts.furnishings import CROCKERY, PINE, cupboards, pitcher, shelf
from wall_renderer.scenery.parts.garden import flames, greenery, storm_lantern, teapot
from wall_renderer.scenery.parts.masonry import plate, stood, surround
from wall_renderer.scenery.parts.mounting import from_above, painted, panel
from wall_renderer.scenery.parts.rural import barrel, door
from wall_renderer.scenery.parts.timber import log, log_wall, logs, pole_railing
from wall_renderer.scenery.places.lodge import pictures
from wall_renderer.scenery.places.lodge.cabin import firewood
from wall_renderer.scenery.places.lodge.moose import moose_head
from wall_renderer.scenery.shapes import box, circle, faces, join, lathe, shaded

_AIR = Air((0.28, 0.29, 0.38), (0.24, 0.21, 0.2), (0.08, 0.08, 0.12), backdrop=(0.2, 0.12, 0.08))
_CANDLELIGHT = (1.0, 0.8, 0.55)
_INNER_M = HALF_M - LOG_M


def _shell(scene: Diorama) -> None:
    half_m = plan.DOOR.width_m / 2 + 0.1
    opening = (-half_m, half_m, plan.DOOR.height_m + 0.1)
    side = log_wall(-END_M / 2, EAVES_M + 0.2, EAVES_M + 0.2).turned(-np.pi / 2)
    scene.clad(
        logs(),
        log_wall(HALF_M, EAVES_M, RIDGE_M, opening).turned(np.pi),
        log_wall(HALF_M, EAVES_M, RIDGE_M).at(z=END_M + LOG_M),
        both_sides(side.at(_INNER_M, 0, END_M / 2)),
    )
    frame = surround(plan.DOOR.width_m - 0.1, plan.DOOR.height_m - 0.05, 0.4, 0.12, Colour.CORAL)
    plate_log = log(-END_M, 0.2, Colour.BARK).turned(np.pi / 2).at(_INNER_M, EAVES_M, END_M / 2)
    scene.add(stood(frame, plan.ROOM_DOOR.spot), both_sides(plate_log))
    floor = faces(
        [(-HALF_M, 0, 0.5), (HALF_M, 0, 0.5), (HALF_M, 0, END_M), (-HALF_M, 0, END_M)], PINE
    )
    loft = block(
        (-HALF_M, LOFT_M - 0.2, END_M), (HALF_M, LOFT_M, PARTITION_M), PINE, underside=True
    )
    slope = [
        (HALF_M, EAVES_M, END_M),
        (HALF_M, EAVES_M, 0.4),
        (0, RIDGE_M, 0.4),
        (0, RIDGE_M, END_M),
    ]
    scene.clad(rustic.boards(Colour.WOOD), floor, loft, both_sides(faces(slope, PINE)))
    rafter = both_sides(
        rod((HALF_M, EAVES_M - 0.1, 0), (0, RIDGE_M - 0.1, 0), 0.17, Colour.BARK, 6)
    )
    scene.add(*(rafter.at(z=z) for z in np.linspace(-0.4, END_M + 0.4, 8).tolist()))
    scene.add(log(-END_M, 0.22, Colour.BARK).turned(np.pi / 2).at(0, RIDGE_M - 0.25, END_M / 2))
    windows = [
        *(Spot((_INNER_M, 1.2, z), -np.pi / 2) for z in (-2.4, -8.6, -14.0)),
        *(Spot((-_INNER_M, 1.2, z), np.pi / 2) for z in (-1.9, -14.0)),
        *(Spot((x, 1.2, -0.01), np.pi) for x in (-4.6, 4.6)),
        *(Spot((x, 5.0, END_M + LOG_M), 0.0) for x in (-1.25, 1.25)),
        Spot((plan.COUNTER.position[0], 1.15, END_M + LOG_M), 0.0),
    ]
    scene.paint(painted(pictures.window_view(), stood(panel(1.6, 1.6).at(z=0.04), *windows), 1.0))
    curtain = join(
        rod((0.1 * n, -0.1, 0.12), (0.13 * n - 0.06, 1.8, 0.12), 0.075, Colour.CORAL, 5)
        for n in (-1, 0, 1)
    )
    dressing = [
        both_sides(curtain.at(0.95)),
        box(2.4, 0.1, 0.26, Colour.BARK).at(0, 1.75, 0.1),
        box(1.8, 0.07, 0.24, Colour.CREAM).at(0, -0.07, 0.1),
    ]
    scene.add(stood(join(dressing), *windows))
    leaf = door(plan.DOOR.width_m / 2 - 0.1, plan.DOOR.height_m - 0.1, Colour.TEAL, Colour.TEAL)
    scene.add(stood(leaf.pair(0.75 * plan.DOOR.width_m + 0.3).at(z=0.04), plan.ROOM_DOOR.spot))


def _fireplace(scene: Diorama) -> None:
    (width_m, depth_m), spot = plan.HEARTH_M, plan.HEARTH
    x, z = width_m / 2, depth_m / 2
    stones = [
        block((0.95, 0, -z), (x, 1.6, z), Colour.ROCK),
        block((-x, 0, -z), (-0.95, 1.6, z), Colour.ROCK),
        block((-x, 1.6, -z), (x, 2.1, z), Colour.ROCK, underside=True),
        block((0.4 - x, 2.1, -z), (x - 0.4, 5.6, z - 0.3), Colour.ROCK),
        block((-0.95, 0, -z), (0.95, 0.12, z), Colour.ROCK),
    ]
    scene.clad(rustic.rubble(Colour.ROCK, 2.6), stood(join(stones), spot))
    candle = join(
        [
            rod((0, 0, 0), (0, 0.22, 0), 0.04, Colour.CREAM, 5),
            bulbs(np.array([(0, 0.28, 0)]), 0.035),
        ]
    )
    mantel = [
        plate(-0.95, 0, 0.95, 1.6, shaded(Colour.BARK, 0.75)).at(z=0.1 - z),
        box(width_m + 0.3, 0.2, 0.5, Colour.BARK).at(0, 1.95, z - 0.1),
        candle.pair(1.4).at(0, 2.15, z),
        candle.pair(1.15).at(0, 2.15, z),
        pitcher(0.35, Colour.TEAL).at(0.7, 2.15, z),
        sized(moose_head(), 1.15).at(0, 3.25, z - 0.3),
        firewood(3, 1, 0.9).turned(np.pi / 2).at(0, 0.1, 0.05),
        cat(Colour.AMBER).at(-1.3, 0, z + 0.2),
    ]
    scene.add(stood(join(mantel), spot))
    flames(scene, spot.outward((0, 0.3, 0.15)), 1.1)
    scene.light(spot.outward((0, 0.9, z + 0.7)), 8.0, (1.0, 0.45, 0.15), 1.8)
    scene.light(spot.outward((0, 2.7, z + 1.2)), 4.0, _CANDLELIGHT, 1.2)
    for chair, paint in zip(plan.ARMCHAIRS, (Colour.CORAL, Colour.TEAL), strict=True):
        scene.add(stood(furnishings.armchair(*plan.ARMCHAIR_M, paint), chair))


def _dining(scene: Diorama) -> None:
    x, z = plan.TABLE
    rug = from_above(disc(2.5, 0.012, Colour.CORAL, 24), (-2.5, -2.5), (2.5, 2.5))
    scene.paint(
        painted(pictures.rug(), join([rug.at(x, 0, z), sized(rug, 0.6).at(0, LOFT_M, -15.5)]))
    )
    scene.add(furnishings.round_table(plan.TABLE_RADIUS_M, plan.TABLE_HEIGHT_M).at(x, 0, z))
    paints = (Colour.CORAL, Colour.SKY_HIGH, Colour.LEAF, Colour.GOLD)
    for chair, glass, paint in zip(plan.CHAIRS, plan.GLASSES, paints, strict=True):
        seat = furnishings.chair(plan.SEAT_M, plan.SEAT_HEIGHT_M, plan.CHAIR_BACK_M, Colour.TEAL)
        scene.add(
            stood(seat, chair),
            stood(furnishings.tumbler(plan.GLASS_RADIUS_M, plan.GLASS_HEIGHT_M, paint), glass),
        )
    scene.add(stood(pitcher(plan.PITCHER_HEIGHT_M, Colour.CLOUD), plan.PITCHER))
    candle = lathe([(0.05, 0.05), (0.05, 0.22), (0.07, 0.3), (0, 0.46)], BULB, 5).glowing().at(1.0)
    chains = rod((1.0, 0, 0), (0, 1.4, 0), 0.015, Colour.IRON, 3).around(4)
    wheel = [
        hoop(1.0, 0.07, Colour.BARK),
        candle.around(10),
        chains,
        rod((0, 1.4, 0), (0, RIDGE_M - 3.7, 0), 0.02, Colour.IRON, 3),
    ]
    scene.add(join(wheel).at(x, 3.6, z))
    for at in circle(3)[:-1]:
        scene.light(np.add(at, (x, 3.85, z)), 9.0, _CANDLELIGHT, 0.9)
    width_m, depth_m = plan.DRESSER_M
    dresser = [
        cupboards(width_m, 0.9, depth_m, Colour.TEAL),
        crate(width_m, 2.3, 0.06, Colour.TEAL).at(z=-depth_m / 2),
        *(
            shelf(scene.rng, width_m, books=n == 1).at(0, 1.35 + 0.42 * n, -depth_m / 2)
            for n in range(3)
        ),
    ]
    scene.add(stood(join(dresser), plan.DRESSER))
    scene.add(*(barrel().at(x, 0, z) for x, z in plan.BARRELS))
    for at in (
        (6.0, 2.7, -4.0),
        (6.0, 2.7, -7.1),
        (-3.0, 2.2, -10.7),
        (-3.5, 2.5, -0.3),
        (3.5, 2.5, -0.3),
    ):
        storm_lantern(scene, at, 5.5, 0.7)


def _kitchen(scene: Diorama) -> None:
    (width_m, height_m), x = plan.KITCHEN_DOOR_M, plan.KITCHEN_DOOR_X_M
    wall = log_wall(HALF_M, LOFT_M, LOFT_M, (x - width_m / 2, x + width_m / 2, height_m))
    back = replace(wall, triangles=wall.triangles[:, ::-1], normals=-wall.normals)
    scene.clad(logs(), wall.at(z=PARTITION_M + 0.12), back.at(z=PARTITION_M - 0.12))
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
        blob((-0.7, top_m + 0.07, 0.1), (0.26, 0.1, 0.11), Colour.AMBER, 8),
    ]
    scene.add(stood(join(counter), plan.COUNTER))
    for at_x in (-3.2, 1.4):
        scene.add(
            lathe([(0, -0.14), (0.2, -0.08), (0.26, 0)], BULB, 8)
            .glowing()
            .at(at_x, LOFT_M - 0.2, -15.2)
        )
        scene.light((at_x, LOFT_M - 0.5, -15.2), 7.0, _CANDLELIGHT, 2.0)


def _loft(scene: Diorama) -> None:
    x, half_m = plan.LADDER_X_M, plan.LADDER_WIDTH_M / 2 + 0.12
    for from_m, to_m, posts in ((-_INNER_M, x - half_m, 5), (x + half_m, _INNER_M, 2)):
        line = np.linspace((from_m, LOFT_M, PARTITION_M), (to_m, LOFT_M, PARTITION_M), posts)
        scene.add(pole_railing(line, plan.LOFT_RAIL_M))
        scene.add(
            *(
                festoon(*np.add(line[n : n + 2], (0, 0.9, 0.14)), 0.35, 0.45)
                for n in range(posts - 1)
            )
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


def _belongings(scene: Diorama) -> None:
    (width_m, depth_m), rng = plan.BOOKCASE_M, scene.rng
    bookcase = [
        crate(0.06, 2.2, depth_m, Colour.BARK).pair(width_m / 2),
        box(width_m + 0.2, 0.08, depth_m + 0.06, Colour.BARK).at(y=2.2),
        *(shelf(rng, width_m, books=n != 3).at(0, 0.12 + 0.42 * n, -depth_m / 2) for n in range(5)),
    ]
    scene.add(stood(join(bookcase), plan.BOOKCASE))
    storm_lantern(scene, plan.BOOKCASE.outward((0.3, 2.28, 0.05)), 5.0, 0.7)
    ski = cutout([(-0.06, 0), (0.06, 0), (0.06, 1.7), (0, 1.9), (-0.06, 1.7)], 0.03, Colour.CORAL)
    skis = both_sides(ski.turned(-0.04, Z_AXIS).at(0.09, -1.1, 0.05))
    scene.add(skis.at(5.3, 2.1, PARTITION_M + 0.14))
    bicycle = sized(roadster(Colour.GOLD), 1.1).turned(np.pi / 2)
    scene.add(bicycle.at(0.15 - _INNER_M, 2.2, -9.5))
    for x, z in plan.FERNS:
        pot = lathe([(0.24, 0), (plan.FERN_M, 0.5), (0, 0.45)], Colour.TERRACOTTA, 8)
        crown = np.add(rng.normal(0, (0.18, 0.28, 0.18), (9, 3)), (0, 1.05, 0))
        scene.add(join([pot, greenery(rng, crown, 0.36)]).at(x, 0, z))
    hearth_rug = panel(3.0, 1.5).turned(-np.pi / 2, X_AXIS).at(0, 0.012, 2.25)
    hanging = panel(2.1, 1.4).at(-4.6, 1.3, PARTITION_M + 0.15)
    scene.paint(painted(pictures.blanket(), join([hanging, stood(hearth_rug, plan.HEARTH)])))


def inside(park: Park, site: Site) -> Exhibit:
    scene = Diorama("lodge", np.inf, np.inf)
    for furnish in (_shell, _fireplace, _dining, _kitchen, _loft, _belongings):
        furnish(scene)
    return replace(scene.exhibit(), air=_AIR)
