"""The looks of the wayside sights among the trees."""

import numpy as np

from character_data.rotations import from_to
from park_world.plans.kit import arc, rectangle
from park_world.plans.wayside import woods as plan
from park_world.things import Spot, heading_to
from wall_renderer.palette import Colour
from wall_renderer.scenery.furniture import bunting
from wall_renderer.scenery.parts.building import rural
from wall_renderer.scenery.parts.country import animals, garden
from wall_renderer.scenery.parts.country.great_tree import great_tree
from wall_renderer.scenery.parts.fittings.festive import festoon, flag
from wall_renderer.scenery.parts.materials import rustic
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import (
    block,
    both_sides,
    crag,
    disc,
    flat,
    put,
    rod,
    sized,
)
from wall_renderer.scenery.shapes import UP, Paint, Shape, blend, faces, join, lathe
from wall_renderer.scenery.sprites import Sprite

_MOONLIGHT = (0.9, 0.75, 1.0)


def tree_house(scene: Diorama) -> None:
    (x, z), deck_m = plan.TRUNK, 3.7
    great_tree(scene, Spot((x, 0.0, z), np.pi))
    deck = ((x - 3.4, z - 2.0), (x + 3.4, z + 3.2))
    (left, back), (right, front) = deck
    scene.clad(
        rustic.boards(Colour.WOOD),
        block((left, deck_m - 0.2, back), (right, deck_m, front), Colour.WOOD, underside=True),
    )
    cabin = ((x - 2.9, z - 0.6), (x + 0.5, z + 2.4))
    paint = scene.pick((Colour.GOLD, Colour.TEAL))
    rural.house(
        scene,
        cabin,
        [(1, 5.8), (0, 7.5)],
        rustic.boards(paint),
        rustic.shingles(Colour.CORAL, 2.2),
        gable_front=True,
        foot_m=deck_m,
    )
    face = [
        rural.door(0.8, 1.7, Colour.CORAL).at(0.85),
        rural.window(0.8, 0.8).at(-0.7, 0.9),
        rural.porthole(0.3).at(y=2.7),
    ]
    scene.add(
        join(face).at(x - 1.2, deck_m, cabin[1][1]),
        put(rural.window(0.8, 0.8), (cabin[0][0], z + 0.9), -np.pi / 2, 4.6),
    )
    scene.add(
        *(
            rod((x, 2.0, z), (a, deck_m - 0.2, b), 0.12, Colour.BARK)
            for a, b in rectangle((left + 0.4, back + 0.4), (right - 0.4, front - 0.4))[:4]
        )
    )
    foot_x, foot_z = plan.LADDER
    rim = [
        (foot_x + 0.5, front),
        (right, front),
        (right, back),
        (left, back),
        (left, front),
        (foot_x - 0.5, front),
        (foot_x - 0.45, front),
    ]
    scene.trim(garden.rail_fence(rim, Colour.CREAM, 0.9).at(y=deck_m))
    ropes = rod((0, 0, foot_z), (0, deck_m + 0.8, front), 0.04, Colour.SAND).pair(0.35)
    rungs = (
        rod((-0.35, y, foot_z - 0.045 * y), (0.35, y, foot_z - 0.045 * y), 0.04, Colour.WOOD)
        for y in np.arange(0.3, deck_m, 0.4)
    )
    scene.trim(
        join([ropes, *rungs]).at(foot_x), flag(Colour.LAVENDER, 2.6).at(right, deck_m, front)
    )
    scene.trim(
        festoon((left, deck_m - 0.2, front + 0.1), (right, deck_m - 0.2, front + 0.1), 0.5, 0.5)
    )
    scene.trim(bunting(np.array([cabin[1][0], 6.0, cabin[1][1]]), np.array([right, 6.0, front])))
    scene.light((x, 2.6, front + 0.8), 10.0, power=1.3)
    scene.light((x, 5.6, front + 1.0), 8.0)
    scene.trim(
        garden.border(
            scene.rng,
            arc(2.6, sides=9, centre=plan.TRUNK),
            (Sprite.LUPIN, Sprite.DAISY),
            spread_m=0.6,
        )
    )


def _bell_tent(paint: Paint) -> Shape:
    radius_m = plan.TENT_M
    wall = lathe([(radius_m, 0), (radius_m, 0.8)], paint, 10, faceted=True).glowing(0.5)
    top = lathe(
        [(radius_m + 0.12, 0.75), (0.9, 2.0), (0, 3.4)], [Colour.CREAM, paint], 10, faceted=True
    )
    porch = both_sides(
        faces([(0.85, 0, 2.15), (0.8, 0, 1.0), (0, 1.9, 0.9), (0, 1.9, 2.15)], Colour.CREAM)
    )
    way_in = flat([(-0.85, 0), (0.85, 0), (0, 1.9)], paint, 2.15)
    gap = flat([(-0.45, 0), (0.45, 0), (0, 1.7)], Colour.AMBER, 2.17).glowing()
    return join(
        [wall, top.glowing(0.4), porch.glowing(0.4), way_in, gap, flag(paint, 1.0).at(y=3.3)]
    )


def campsite(scene: Diorama) -> None:
    paints = scene.rng.permutation([Colour.CORAL.rgb, Colour.TEAL.rgb, Colour.GOLD.rgb])
    scene.add(
        *(
            put(_bell_tent(paint), xz, 0.7 * heading_to(xz, plan.FIRE))
            for xz, paint in zip(plan.TENTS, paints, strict=True)
        )
    )
    tops = garden.on_ground(plan.TENTS, 3.4)
    scene.trim(festoon(tops[0], tops[1], 0.7, 0.5), festoon(tops[1], tops[2], 0.7, 0.5))
    stone = crag(scene.rng, [(0.2, 0), (0.18, 0.16), (0, 0.24)], Colour.ROCK, 4)
    sticks = rod((0.55, 0.05, 0), (0, 0.45, 0), 0.07, Colour.BARK).around(5)
    tripod = rod((0.85, 0, 0), (-0.08, 2.3, 0), 0.03, Colour.BARK, 3).around(3)
    pot = lathe([(0, 1.25), (0.24, 1.33), (0.26, 1.6), (0.02, 1.68), (0.01, 2.1)], Colour.IRON, 6)
    earth = disc(1.9, 0.03, blend(Colour.GRAVEL, Colour.WOOD, 0.4))
    scene.trim(put(join([stone.at(0.75).around(10), sticks, tripod, pot, earth]), plan.FIRE))
    x, z = plan.FIRE
    garden.flames(scene, (x, 0.15, z), 1.1)
    garden.smoke(scene, (x, 2.3, z), 0.7)
    for log in plan.LOGS:
        start, end = garden.on_ground(log, 0.25)
        lying = lathe([(0, 0), (0.28, 0), (0.28, 2.3), (0, 2.3)], Colour.WOOD, 7)
        scene.trim(lying.rotated(from_to(UP, end - start)).at(*start))
    scene.trim(
        garden.border(scene.rng, [(-8, 0), (-6.5, 2.0)]),
        garden.border(scene.rng, [(8, 0), (6.5, 2.0)]),
    )


def deer(scene: Diorama) -> None:
    for number, (xz, heading_rad, size) in enumerate(plan.HERD):
        model = animals.deer(antlers=number == 0, grazing=number in (2, 4))
        (scene.trim if number else scene.add)(put(sized(model, size), xz, heading_rad))
    for z in (-4.0, -1.0, 3.0):
        scene.trim(
            garden.border(
                scene.rng, [(-7, z), (7, z)], (Sprite.LUPIN, Sprite.DAISY, Sprite.LUPIN), 0.36, 0.9
            )
        )
    scene.light((0.0, 4.5, 3.0), 12.0, _MOONLIGHT, 1.6)
    garden.fireflies(scene, (0.0, 1.6, 0.0), 5.5)
