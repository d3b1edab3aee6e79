"""The looks of the wayside sights with cows and sheep."""

import numpy as np

from park_world.plans.kit import arc, rectangle
from park_world.plans.wayside import pasture as plan
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import copies_at
from wall_renderer.scenery.parts.building import rural
from wall_renderer.scenery.parts.building.masonry import moulded
from wall_renderer.scenery.parts.country import animals, garden
from wall_renderer.scenery.parts.materials import rustic
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import (
    blob,
    both_sides,
    put,
    rod,
    sized,
)
from wall_renderer.scenery.shapes import Shape, join, lathe
from wall_renderer.scenery.sprites import Sprite


def _barn_door(half_m: float, height_m: float) -> Shape:
    corners = [(0, 0.1, 0), (half_m, 0.1, 0), (half_m, height_m, 0), (0, height_m, 0)]
    bars = (
        rod(corners[a], corners[b], 0.11, Colour.CREAM)
        for a, b in ((0, 1), (1, 2), (2, 3), (3, 0), (0, 2), (1, 3))
    )
    return both_sides(join(bars))


def barn(scene: Diorama) -> None:
    (x, _), front = rural.middle(plan.BARN), plan.BARN[1][1]
    pitch = [(1, 4.2), (0.62, 7.3), (0, 9.0)]
    red = rustic.boards(Colour.CORAL, upright=True)
    rural.house(scene, plan.BARN, pitch, red, rustic.shingles(Colour.MOUNTAIN), gable_front=True)
    scene.add(_barn_door(2.0, 3.6).at(x, 0, front), rural.window(1.5, 1.5).at(x, 5.2, front))
    scene.trim(
        rural.window(0.8, 1.0).pair(3.3).at(x, 1.8, front),
        rural.weathercock().at(x, 9.2, front - 1),
    )
    scene.trim(
        *(
            put(rural.window(1.0, 1.0).pair(2.2), (x + 4.5 * side, -2.5), side * np.pi / 2, 1.9)
            for side in (-1, 1)
        )
    )
    garden.wall_lantern(scene, (x, 4.2, front), 11.0, 1.3)
    scene.clad(
        rustic.rubble(Colour.STONE),
        put(lathe([(plan.SILO_M, -1), (plan.SILO_M, 10)], Colour.STONE, 10), plan.SILO),
    )
    dome = [(2.0, 9.9), (2.3, 10), (2.0, 11.1), (1.2, 11.9), (0, 12.3)]
    scene.add(put(lathe(dome, Colour.TEAL, 10, smooth=True), plan.SILO))
    stack = lathe([(1.25, 0), (1.45, 1.0), (1.0, 2.1), (0, 3.0)], Colour.GOLD, 8)
    scene.clad(rustic.thatch(), *(put(stack, xz) for xz in plan.HAYSTACKS))
    garden.lantern_post(scene, (6.0, plan.PADDOCK[1][1]), 2.8, 11.0)
    scene.trim(garden.rail_fence(rectangle(*plan.PADDOCK), Colour.CREAM))
    for xz, heading_rad, size in (
        ((2.4, 3.2), 0.7, 1.1),
        ((7.0, 3.6), -0.9, 1.1),
        ((9.3, 3.4), -0.5, 0.65),
        ((9.6, -1.5), 2.0, 1.1),
    ):
        scene.trim(
            put(sized(animals.cow(scene.pick((Colour.IRON, Colour.BARK))), size), xz, heading_rad)
        )


def sheepfold(scene: Diorama) -> None:
    wall = moulded(
        arc(plan.FOLD_M, sides=18, centre=plan.FOLD),
        [(0.33, -0.3), (0.24, 0.65), (0, 0.8), (-0.24, 0.65), (-0.33, -0.3)],
        Colour.ROCK,
    )
    scene.clad(rustic.rubble(Colour.ROCK, 2.4), wall)
    paint = scene.pick((Colour.TEAL, Colour.GOLD))
    curved = [(1, 2.9), (0.6, 3.4), (0, 3.6)]
    rural.house(
        scene,
        ((-0.5, -7.0), (3.9, -4.8)),
        curved,
        rustic.boards(paint),
        rustic.boards(Colour.RUST, upright=True),
        foot_m=0.7,
    )
    wheel = rural.cartwheel(0.6, Colour.CORAL, 6).pair(1.4).at(1.7, 0.6)
    scene.add(
        rural.window(0.8, 0.8, shutters=Colour.CREAM).pair(1.1).at(1.7, 1.5, -4.8), wheel.at(z=-4.7)
    )
    scene.trim(wheel.at(z=-7.1), rod((3.0, 3.2, -5.9), (3.0, 4.4, -5.9), 0.1, Colour.IRON))
    garden.smoke(scene, (3.0, 4.4, -5.9), 0.6)
    garden.lantern_post(scene, (-1.4, -2.5), reach_m=10.0)
    spots = (
        (-4.0, 1.8),
        (-1.4, 3.4),
        (1.6, 3.2),
        (4.4, 1.2),
        (0.4, 0.2),
        (-4.6, -2.6),
        (4.6, -2.4),
        (-2.6, -5.6),
    )
    for number, xz in enumerate(spots):
        sheep = animals.sheep(Colour.BARK if number == 3 else Colour.CLOUD, grazing=number % 3 == 1)
        scene.trim(put(sized(sheep, 1.3), xz, scene.rng.uniform(-1.6, 1.6)))
        scene.afar(put(blob((0, 0.9, 0), (0.6, 0.6, 0.85), Colour.CLOUD, 5), xz))
    scene.hop(
        sized(animals.sheep(), 0.7),
        copies_at([(-2.6, 0.2, 2.0), (2.8, 0.2, 1.6)], (1.0, -0.6)),
        0.2,
        0.9,
    )
    scene.trim(
        garden.border(
            scene.rng,
            arc(plan.FOLD_M + 0.7, -1.3, 1.3, 10, plan.FOLD),
            (Sprite.DAISY, Sprite.BUTTERCUP),
            0.3,
        )
    )
