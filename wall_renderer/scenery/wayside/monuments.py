"""The looks of the wayside sights from long ago."""

import numpy as np

from character_data.rotations import Y_AXIS, Z_AXIS
from park_world.plans.kit import arc
from park_world.plans.wayside import monuments as plan
from park_world.things import heading_to
from wall_renderer.palette import Colour
from wall_renderer.scenery.parts.building.ruins import pierced
from wall_renderer.scenery.parts.country import animals, garden
from wall_renderer.scenery.parts.materials import rustic
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import (
    block,
    both_sides,
    crag,
    crate,
    flat,
    put,
    sized,
)
from wall_renderer.scenery.shapes import join, lathe, tube
from wall_renderer.scenery.sketch import bow
from wall_renderer.scenery.sprites import Sprite

_AGLOW = (0.45, 0.55, 1.0)


def stone_circle(scene: Diorama) -> None:
    rock, grey = rustic.lichen(), Colour.STONE
    turns = np.linspace(0, 4.5 * np.pi, 16)
    spiral = np.column_stack(
        [0.03 * turns * np.cos(turns), 2.2 + 0.03 * turns * np.sin(turns), 0 * turns + 0.64]
    )
    rune = tube(spiral, 0.05, Colour.SHALLOWS, 3).glowing()
    capped = {0, 4, 5, 6, 7, 11}
    for number, xz in enumerate(plan.STONES):
        top_m = 4.4 if number in capped else scene.rng.uniform(3.0, 3.9)
        stone = crag(
            scene.rng,
            [(0.85, -0.4), (1.0, 1.3), (0.85, 0.75 * top_m), (0.5, top_m), (0, top_m + 0.25)],
            grey,
            7,
        )
        leaning = stone.stretched(0.88, 1, 0.6).turned(
            0 if number in capped else scene.rng.uniform(-0.05, 0.05), Z_AXIS
        )
        scene.clad(rock, put(leaning, xz, heading_to((0, 0), xz)))
        if number % 2:
            scene.trim(put(rune.around(2), xz, heading_to((0, 0), xz)))
    for first in (11, 4, 6):
        x, z = np.add(plan.STONES[first], plan.STONES[(first + 1) % 12]) / 2
        lintel = crag(
            scene.rng,
            [(0, -3.3), (0.55, -3.0), (0.8, -1.4), (0.7, 1.0), (0.6, 2.9), (0, 3.2)],
            grey,
            6,
        ).turned(np.pi / 2, Z_AXIS)
        scene.clad(rock, put(lintel, (x, z), heading_to((0, 0), (x, z)), 4.85))
        moss = garden.climber(
            scene.rng, [(-2.7, 3.4, 0.4), (-2.4, 5.4, 0.3), (0.2, 5.5, 0.2)], 0.45, Colour.BLOSSOM
        )
        scene.trim(put(moss, (x, z), heading_to((0, 0), (x, z))))
    scene.clad(rock, crag(scene.rng, [(1.2, -0.2), (1.25, 0.7), (0, 0.85)], grey, 7))
    crystal = lathe(
        [(0, -0.8), (0.45, 0), (0, 1.1)], [Colour.SHALLOWS, Colour.SKY_LOW], 6, faceted=True
    )
    scene.spin(crystal.glowing(), (0, 2.0, 0), Y_AXIS, 0.5)
    scene.light((0, 2.0, 0), 16.0, _AGLOW, 2.0)
    scene.light((0, 1.5, 11.0), 8.0, _AGLOW, 0.7)
    scene.trim(
        garden.border(
            scene.rng, arc(8.3), (Sprite.LUPIN, Sprite.BUTTERCUP, Sprite.DAISY), 0.38, 0.5
        )
    )
    garden.fireflies(scene, (0.0, 2.0, 0.0), 5.0)


def aqueduct(scene: Diorama) -> None:
    stones, z = rustic.rubble(Colour.SAND, 4.6), plan.PIERS[0][1]
    half_m = plan.PIER_SPACING_M / 2
    for tier, (foot_m, top_m, bays, thick_m) in enumerate(
        ((-0.6, 8.2, range(5), 1.5), (8.2, 12.4, range(1, 8), 1.1))
    ):
        span_m = half_m / (tier + 1)
        hole_m = span_m - 0.75 / (tier + 1)
        head = bow((0, top_m - 0.9 - hole_m), hole_m, 180, 0, 9 - 2 * tier)
        bay = pierced(
            [(-span_m, foot_m), (-hole_m, foot_m), *head, (hole_m, foot_m), (span_m, foot_m)],
            top_m,
            thick_m,
        )
        half = [
            (0, top_m),
            (0, head[len(head) // 2][1]),
            head[-2],
            (hole_m, foot_m),
            (span_m, foot_m),
            (span_m, top_m),
        ]
        outline = both_sides(flat(np.roll(half, 1, axis=0), Colour.STONE)).two_sided()
        ring = tube(
            np.insert(np.array(head), 2, thick_m / 2, axis=1),
            0.2 / (tier + 1),
            Colour.TERRACOTTA,
            4,
        ).around(2)
        for x in plan.PIERS[0][0] + span_m * (1 + 2 * np.array(bays)):
            scene.clad(stones, bay.at(x, 0, z))
            scene.trim(ring.at(x, 0, z))
            scene.remote(stones.plain(outline).at(x, 0, z))
        left, right = plan.PIERS[0][0] + 2 * span_m * np.array([bays[0], bays[-1] + 1])
        scene.add(
            block(
                (left - 0.5, top_m - 0.1, z - 0.95),
                (right + 0.5, top_m + 0.25, z + 0.95),
                Colour.CREAM,
                underside=True,
            )
        )
        for x, side in ((left, -1), (right, 1)):
            for step, height_m in enumerate((top_m - 0.1, top_m - 1.6)):
                end = crate(0.42, height_m - foot_m, thick_m, Colour.STONE)
                scene.clad(stones, end.at(x + side * (0.21 + 0.42 * step), foot_m, z))
    for x, _ in plan.PIERS:
        reach_m = scene.rng.uniform(2.0, 8.0)
        scene.trim(
            garden.climber(
                scene.rng,
                [
                    (x + 0.4, 0, z + 0.9),
                    (x - 0.3, reach_m / 2, z + 0.9),
                    (x + 0.3, reach_m, z + 0.9),
                ],
                0.7,
            )
        )
        scene.trim(
            garden.border(scene.rng, [(x - 1.6, z + 1.4), (x + 1.6, z + 1.4)], (Sprite.POPPY,))
        )
        scene.light((x + 1.0, 0.8, z + 3.5), 15.0, power=1.3)
    for x in (-14.0, -3.0, 10.0):
        scene.trim(
            garden.climber(
                scene.rng,
                [(x, 8.7, z + 0.6), (x + 2.6, 8.6, z + 0.9), (x + 3, 6.8, z + 0.9)],
                0.65,
                Colour.LAVENDER,
            )
        )
    nest = lathe([(0.4, 0), (0.8, 0.4), (0, 0.3)], Colour.BARK, 7)
    scene.trim(
        join([nest, sized(animals.perching_bird(Colour.CLOUD), 4.0).turned(-0.9).at(y=0.2)]).at(
            8.2, 12.65, z
        )
    )
    animals.flock(scene, (4.0, 15.0, z), 7.0, 3, size=1.4)
