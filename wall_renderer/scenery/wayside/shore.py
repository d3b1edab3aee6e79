"""The looks of the wayside sights that have water behind them."""

import numpy as np

from character_data.rotations import Y_AXIS, Z_AXIS
from park_world.plans.kit import rectangle
from park_world.plans.wayside import shore as plan
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Jets, copies_at
from wall_renderer.scenery.furniture import bunting
from wall_renderer.scenery.parts.building import rural
from wall_renderer.scenery.parts.building.masonry import finial, moulded, plate
from wall_renderer.scenery.parts.country import animals, garden
from wall_renderer.scenery.parts.fittings.festive import flag
from wall_renderer.scenery.parts.materials import rustic
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import (
    block,
    crate,
    hoop,
    put,
    rod,
    sized,
    upended,
)
from wall_renderer.scenery.props import hull
from wall_renderer.scenery.shapes import Shape, blend, join, lathe, shaded
from wall_renderer.scenery.sprites import Sprite

_FOUNDED_M = -3.0  # walls go down this far, where the bank falls away
STREAM = blend(Colour.SHALLOWS, Colour.DEEP_WATER, 0.35)


def _lifebuoy() -> Shape:
    turns = np.linspace(-np.pi, np.pi, 5)
    profile = [(0.36 + 0.11 * np.cos(turn), 0.11 * np.sin(turn)) for turn in turns]
    return upended(lathe(profile, [Colour.CORAL, Colour.CLOUD], 8, smooth=True))


def lighthouse(scene: Diorama, water_m: float) -> None:
    paint, (x, z) = scene.pick((Colour.CORAL, Colour.CORAL, Colour.DEEP_WATER)), plan.LIGHTHOUSE
    heights_m = np.linspace(1.4, 16.0, 6)
    radii_m = np.interp(heights_m, (1.4, 16.0), (2.55, 1.55))
    bands = [
        lathe(
            [*zip(radii_m[n : n + 2], heights_m[n : n + 2], strict=True)],
            (paint, Colour.CLOUD)[n % 2],
        )
        for n in range(5)
    ]
    gallery = lathe([(1.55, 15.4), (2.4, 16.1), (2.4, 16.3), (0, 16.3)], Colour.CREAM)
    lamp = lathe([(1.15, 16.3), (1.15, 18.8)], rural.PANE, 8).glowing()
    cap = lathe([(0, 18.8), (1.6, 18.8), (1.2, 19.6), (0, 20.3)], paint, 8)
    windows = [
        rural.porthole(0.32, Colour.IRON).at(0, y, out).around(3)
        for y, out in ((5.8, 2.22), (11.6, 1.82))
    ]
    scene.add(put(join([*bands, gallery, lamp, cap]), plan.LIGHTHOUSE))
    foot = lathe(
        [(plan.LIGHTHOUSE_M + 0.2, water_m - 1), (plan.LIGHTHOUSE_M, 1.3), (2.5, 1.45)], Colour.ROCK
    )
    scene.clad(rustic.rubble(Colour.STONE), put(foot, plan.LIGHTHOUSE))
    ironwork = [
        rod((0, 16.3, 2.3), (0, 17.2, 2.3), 0.04, Colour.IRON, 3).around(12),
        hoop(2.3, 0.05, Colour.IRON, 12, 3).at(y=17.2),
        rod((0, 16.3, 1.17), (0, 18.8, 1.17), 0.06, Colour.IRON, 3).around(8, 0.5),
    ]
    scene.trim(put(join([*ironwork, *windows, finial(1.2).at(y=20.2)]), plan.LIGHTHOUSE))
    lens = upended(lathe([(0.3, 1.0), (0.75, 1.5), (0, 1.7)], Colour.CLOUD, 8)).glowing()
    scene.spin(lens.around(2), (x, 17.8, z), Y_AXIS, 0.8)
    scene.light((x, 17.8, z), 34.0, power=2.0)
    scene.light((x + 2, 3.0, z + 7), 18.0, power=1.3)
    rural.house(
        scene,
        plan.KEEPERS_HOUSE,
        [(1, 2.7), (0, 4.5)],
        rustic.rubble(Colour.CREAM),
        rustic.shingles(paint),
    )
    front = plan.KEEPERS_HOUSE[1][1]
    scene.add(rural.window(0.9, 1.0, shutters=Colour.TEAL).at(4.7, 1.0, front))
    scene.trim(
        rural.door(1.0, 2.0, Colour.TEAL).at(2.6, 0, front), _lifebuoy().at(x, 2.3, z + 2.55)
    )
    scene.trim(garden.border(scene.rng, [(3.6, front + 0.4), (6.4, front + 0.4)]))
    scene.add(crate(0.6, 1.5, 0.6, Colour.STONE).at(5.3, 3.9, -2.6))
    animals.flock(scene, (x, 15.0, z), 8.0, 6, size=1.2)


def boathouse(scene: Diorama, water_m: float) -> None:
    paint = scene.pick((Colour.SHALLOWS, Colour.SKY_LOW, Colour.GOLD))
    (x, _), (right, front) = rural.middle(plan.BOATHOUSE), plan.BOATHOUSE[1]
    walls, roof = rustic.boards(paint), rustic.shingles(Colour.TERRACOTTA)
    rural.house(
        scene,
        plan.BOATHOUSE,
        [(1, 3.2), (0, 6.6)],
        walls,
        roof,
        gable_front=True,
        foot_m=_FOUNDED_M,
    )
    oar = join(
        [
            rod((0, -1.2, 0), (0, 0.6, 0), 0.04, Colour.SAND),
            plate(-0.12, 0.5, 0.12, 1.25, Colour.CORAL),
        ]
    )
    oars = join(oar.turned(turn, Z_AXIS).at(z=0.1 + turn / 50) for turn in (-0.95, 0.95))
    face = [
        rural.door(2.2, 2.7, Colour.CORAL),
        oars.at(y=3.7),
        _lifebuoy().at(2.1, 1.6, 0.1),
        rural.barrel().at(-2.3, 0, 0.2),
    ]
    scene.trim(join(face).at(x, 0, front), flag(Colour.CORAL, 2.2).at(x, 6.7, front))
    scene.add(rural.porthole(0.42).at(x, 5.1, front))
    scene.add(
        *(
            put(rural.window(1.1, 1.1).pair(1.8), (x + 3 * side, -5), side * np.pi / 2, 1.2)
            for side in (-1, 1)
        )
    )
    mouth = rural.round_headed(3.8, 3.0 - water_m, shaded(Colour.AMBER, 0.5), 0.05).glowing(0.6)
    scene.add(put(mouth, (x, plan.BOATHOUSE[0][1]), np.pi, water_m))
    garden.wall_lantern(scene, (x - 1.7, 2.3, front))
    (left, end), (edge, start) = plan.JETTY
    scene.clad(
        rustic.boards(Colour.WOOD), block((left, 0.15, end), (edge, 0.35, start), Colour.WOOD)
    )
    piles = [(side, z) for side in (left, edge) for z in np.linspace(start, end, 5)]
    pile = lathe([(0.14, _FOUNDED_M), (0.14, 1.1), (0, 1.2)], Colour.BARK, 5)
    scene.add(*(put(pile, xz) for xz in piles))
    scene.trim(
        garden.rail_fence(rectangle(*plan.JETTY)[1:], Colour.SAND),
        put(sized(animals.perching_bird(Colour.CLOUD), 1.6), piles[5], -0.5, 1.15),
    )
    for z in (start - 3.2, end):
        garden.lantern_post(scene, (edge, z), 3.2, 10.0)
    scene.trim(bunting(np.array([right, 3.3, front]), np.array([edge, 3.2, start - 3.2])))
    for colour, at, heading_rad in (
        (Colour.CORAL, (5.9, -11.5), 0.2),
        (Colour.GOLD, (0.7, -13.0), 3.0),
        (Colour.TEAL, (7.0, -15.5), 0.9),
    ):
        scene.hop(
            hull(colour), copies_at((at[0], water_m, at[1]), heading_rad), 0.04, 3.0 + heading_rad
        )


def _water_wheel(radius_m: float) -> Shape:
    ring = [
        (radius_m - 0.4, 0.05),
        (radius_m - 0.4, -0.05),
        (radius_m, -0.05),
        (radius_m, 0.05),
        (radius_m - 0.4, 0.05),
    ]
    side = join(
        [
            lathe(ring, Colour.RUST, 14),
            rod((0, 0, 0), (radius_m - 0.2, 0, 0), 0.1, Colour.BARK).around(7),
        ]
    )
    paddle = plate(radius_m - 0.55, -0.6, radius_m + 0.15, 0.6, Colour.WOOD).two_sided().around(14)
    hub = lathe([(0.35, -1.2), (0.35, 0.75), (0, 0.85)], Colour.IRON, 6)
    return upended(join([side.at(y=-0.55), side.at(y=0.55), paddle, hub]))


def water_mill(scene: Diorama, water_m: float) -> None:
    (left, back), (right, front) = plan.MILL_HOUSE
    stones = rustic.rubble(Colour.STONE)
    scene.clad(stones, block((left, -1, back), (right, 3.0, front), Colour.STONE))
    upper = ((left - 0.3, back - 0.3), (right + 0.3, front + 0.3))
    rural.house(
        scene,
        upper,
        [(1, 5.4), (0, 9.4)],
        rustic.boards(Colour.CREAM),
        rustic.shingles(scene.pick((Colour.RUST, Colour.MOUNTAIN))),
        gable_front=True,
        foot_m=3.0,
    )
    x = (left + right) / 2
    timbers = [rod((left - 0.3, y, 0), (right + 0.3, y, 0), 0.15, Colour.BARK) for y in (3.0, 5.4)]
    timbers += [
        rod((x + out, 3, 0), (x + out, 5.4, 0), 0.13, Colour.BARK) for out in (-4.2, -1.0, 1.0, 4.2)
    ]
    timbers += [rod((x - side, 3, 0), (x + side, 5.4, 0), 0.11, Colour.BARK) for side in (-1, 1)]
    scene.trim(
        join(timbers).at(z=front + 0.3), rural.door(1.3, 2.3, Colour.TEAL).at(x - 1.6, 0, front)
    )
    windows = [
        rural.window(1.1, 1.2, shutters=Colour.TEAL).pair(2.6).at(y=3.6),
        rural.porthole(0.6, Colour.BARK).at(y=6.9),
    ]
    scene.add(join(windows).at(x, 0, front + 0.3), rural.window(1.1, 1.0).at(x + 1.0, 1.2, front))
    scene.trim(
        garden.climber(
            scene.rng,
            [
                (left, 0, front + 0.1),
                (left + 0.3, 2.8, front + 0.4),
                (left + 2.4, 2.9, front + 0.5),
            ],
            0.45,
            Colour.BLOSSOM,
        )
    )
    garden.wall_lantern(scene, (x - 0.4, 2.0, front))
    (_, far), (end, near) = plan.MILL_RACE
    tail, mouth = plan.MILL_TAIL[0]
    bank = [(plan.MILL_RACE[0][0], far), (plan.MILL_RACE[0][0], near), (end, near), (end, mouth)]
    for line in (bank, [(tail, mouth), (tail, far), (right, far)]):
        scene.clad(
            stones,
            moulded(line, [(0.2, _FOUNDED_M), (0.2, 0.55), (-0.2, 0.55), (-0.2, 0)], Colour.STONE),
        )
    scene.add(
        block((-0.5, 0, far), (end, 0.3, near), STREAM),
        block((tail, water_m - 0.2, mouth), (end, 0.3, far), STREAM),
    )
    scene.spin(_water_wheel(2.7), (2.9, 2.6, 1.75), Z_AXIS, -0.55)
    scene.add(
        block((right, 5.6, 1.2), (3.3, 6.0, 2.3), Colour.WOOD, underside=True),
        block((right - 0.2, 5.6, 0.8), (1.4, 6.0, 1.2), Colour.WOOD),
    )
    scene.add(
        rod((0.2, 0, 2.5), (0.7, 5.6, 2.2), 0.12, Colour.BARK),
        block((2.55, -0.5, 0.35), (3.25, 3.0, 0.85), Colour.STONE),
    )
    scene.spray(Jets(3, 14, 0.3, 5.9, 0.25, 0.0, 0.45, (3.5, 0.0, 1.75)))
    scene.spray(Jets(9, 8, 0.4, 0.35, 0.7, 2.2, 0.5, (4.9, 0.0, 1.75)))
    scene.hop(
        sized(animals.perching_bird(Colour.CLOUD), 1.8),
        copies_at([(6.1, 0.25, 1.9), (5.8, 0.25, -1.2)], (0.5, 2.5)),
        0.03,
        2.0,
    )
    scene.light((4.5, 2.0, 4.5), 9.0)
    scene.trim(
        garden.border(
            scene.rng,
            [(-0.5, near + 0.6), (end + 0.6, near + 0.6), (end + 0.6, -4)],
            (Sprite.REEDS, Sprite.LUPIN, Sprite.BUTTERCUP),
        )
    )
