"""The looks of the wayside sights of stone, from far away or long ago."""

import numpy as np

from character_data.rotations import X_AXIS, Y_AXIS, Z_AXIS
from park_world.plans.kit import arc
from park_world.plans.wayside import monuments as plan
from park_world.things import heading_to
from wall_renderer.palette import Colour
from wall_renderer.scenery.parts import animals, garden, rural, rustic
from wall_renderer.scenery.parts.diorama import Diorama
from wall_renderer.scenery.parts.forms import (
    blob,
    block,
    both_sides,
    crag,
    crate,
    flat,
    put,
    rod,
    sized,
)
from wall_renderer.scenery.parts.masonry import dome_profile, plate
from wall_renderer.scenery.parts.ruins import pierced
from wall_renderer.scenery.shapes import UP, Shape, faces, join, lathe, quilt, shaded, tube
from wall_renderer.scenery.sketch import bow, star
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
        ring = tube(
            np.insert(np.array(head), 2, thick_m / 2, axis=1),
            0.2 / (tier + 1),
            Colour.TERRACOTTA,
            4,
        ).around(2)
        for x in plan.PIERS[0][0] + span_m * (1 + 2 * np.array(bays)):
            scene.clad(stones, bay.at(x, 0, z))
            scene.trim(ring.at(x, 0, z))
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
    scene.add(
        join([nest, sized(animals.perching_bird(Colour.CLOUD), 4.0).turned(-0.9).at(y=0.2)]).at(
            8.2, 12.65, z
        )
    )
    animals.flock(scene, (4.0, 15.0, z), 7.0, 3, size=1.4)


def _swept_roof(half_m: float, inner_m: float, rise_m: float) -> tuple[Shape, Shape]:
    """Its tiles, and its eaves. The corners curl up."""
    across = np.linspace(-1, 1, 5)
    rows = [
        np.column_stack(
            [across * out_m, y + curl_m * across**2 * np.abs(across), 0 * across + out_m]
        )
        for out_m, y, curl_m in (
            (half_m, 0, 0.7),
            ((half_m + inner_m) / 2, 0.35 * rise_m, 0.2),
            (inner_m, rise_m, 0),
        )
    ]
    under = np.stack([rows[0] * (0.5, 0, 0.5), rows[0] - 0.18 * UP, rows[0]])
    eaves = faces(quilt(under), np.array([Colour.CORAL.rgb, Colour.GOLD.rgb])[:, None, None])
    return faces(quilt(np.stack(rows)), Colour.TEAL).around(4), eaves.around(4)


def _moon_gate(scene: Diorama, tiles: rustic.Pattern) -> None:
    z, half_m = plan.MOON_GATE_Z, plan.MOON_WALL_HALF_M + 0.2
    ring = np.array(bow((0, 1.3), 1.95, -42, 90, 8))
    outer = np.array(
        [(2.6, 0), (2.6, 0.6), (2.6, 1.2), (2.6, 2), (2.6, 3), (2.6, 3.8), (1, 3.8), (0, 3.8)]
    )
    side = join(
        [
            flat(quilt(np.stack([ring, outer], axis=1)), Colour.CREAM, 0.22),
            plate(2.6, 0, half_m, 2.3, Colour.CREAM).at(z=0.22),
        ]
    )
    ends = [
        block((half_m - 0.3, 0, -0.3), (half_m, 2.4, 0.3), Colour.CORAL),
        block((2.5, 0, -0.28), (2.75, 3.8, 0.28), Colour.CORAL),
    ]
    rim = tube(np.insert(ring, 2, 0, axis=1), 0.3, Colour.CORAL, 6)
    scene.add(join([both_sides(side).around(2), both_sides(join([*ends, rim]))]).at(z=z))
    coping = both_sides(
        faces(
            [(2.7, 2.25, 0.6), (half_m + 0.2, 2.25, 0.6), (half_m + 0.2, 2.7, 0), (2.7, 2.7, 0)],
            Colour.TEAL,
        )
    )
    top = faces([(-3.3, 3.75, 0.8), (3.3, 3.75, 0.8), (3.0, 4.4, 0), (-3.0, 4.4, 0)], Colour.TEAL)
    scene.clad(tiles, join([coping, top]).around(2).two_sided().at(z=z))
    scene.add(garden.paper_lantern(0.3, Colour.CORAL).pair(2.3).at(0, 3.75, z + 0.6))
    scene.light((0, 3.0, z + 1.5), 8.0)


def pagoda(scene: Diorama) -> None:
    tiles, xz = (
        rustic.shingles(scene.pick((Colour.TEAL, Colour.MOUNTAIN)), 2.4),
        rural.middle(plan.PAGODA),
    )
    (left, back), (right, front) = plan.PAGODA
    scene.clad(
        rustic.rubble(Colour.STONE), block((left, -0.5, back), (right, 0.8, front), Colour.STONE)
    )
    for storey in range(4):
        half_m, y = 2.6 - 0.42 * storey, 0.8 + 3.7 * storey
        wall = [
            plate(-half_m, 0, half_m, 3.0, Colour.CREAM),
            rod((half_m, 0, 0), (half_m, 3, 0), 0.24, Colour.CORAL),
        ]
        wall.append(rural.porthole(0.6, Colour.CORAL).at(y=1.6))
        top, eaves = _swept_roof(
            half_m + 1.9, half_m - 0.45 if storey < 3 else 0.1, 1.3 if storey < 3 else 2.4
        )
        scene.add(put(join([join(wall).at(z=half_m).around(4), eaves.at(y=2.8)]), xz, 0, y))
        scene.clad(tiles, put(top, xz, 0, y + 2.8))
        lantern = garden.paper_lantern(0.27, Colour.CORAL).at(half_m + 1.7, 3.25, half_m + 1.7)
        scene.trim(put(lantern.around(4), xz, 0, y))
        scene.light((xz[0], y + 1.2, xz[1] + half_m + 2.0), 8.0, power=1.6)
    spire = [
        (0.3, 0),
        *((0.12 + 0.3 * (n % 2) * (1 - n / 12), 0.3 + 0.25 * n) for n in range(9)),
        (0, 3.8),
    ]
    scene.add(put(lathe(spire, Colour.GOLD, 5), xz, 0, 16.9))
    _moon_gate(scene, tiles)
    foot = lathe(
        [(0.45, 0), (0.18, 0.3), (0.18, 1.0), (0.42, 1.15), (0, 1.15)], Colour.ROCK, 6, faceted=True
    )
    hat = lathe([(0, 1.55), (0.6, 1.52), (0.12, 1.9), (0, 2.15)], Colour.ROCK, 6, faceted=True)
    lamp = join([foot, lathe([(0.24, 1.15), (0.24, 1.55)], rural.PANE, 6).glowing(), hat])
    scene.trim(*(put(lamp, at) for at in plan.STONE_LANTERNS))
    scene.pave(
        rustic.flagstones(Colour.STONE), block((-1.2, 0, front), (1.2, 0.04, 11), Colour.STONE)
    )


def observatory(scene: Diorama) -> None:
    (x, z), radius_m = plan.OBSERVATORY, plan.OBSERVATORY_M
    scene.clad(
        rustic.rubble(Colour.CREAM),
        put(lathe([(radius_m, -0.5), (radius_m - 0.2, 4.6)], Colour.CREAM), plan.OBSERVATORY),
    )
    ledge = lathe([(4.2, 4.3), (4.7, 4.7), (4.7, 4.95), (3.9, 5.0)], Colour.TERRACOTTA)
    windows = join(
        rural.porthole(0.5, Colour.MOUNTAIN).at(0, 2.7, 4.13).turned(n * np.pi / 3)
        for n in range(1, 6)
    )
    scene.add(
        put(
            join([ledge, windows, rural.door(1.4, 2.5, Colour.MOUNTAIN, Colour.GOLD).at(z=4.22)]),
            plan.OBSERVATORY,
        )
    )
    profile = dome_profile(4.0, 4.0, 5)
    paints = [Colour.MOUNTAIN] * 13 + [shaded(Colour.INK, 0.3)]
    stars = [
        flat([(0, 0), *star((0, 0), 0.36), (0, 0.36)], Colour.GOLD, 4.03)
        .turned(-0.2 - 0.3 * (n % 3), X_AXIS)
        .turned(0.6 + 0.34 * n)
        for n in range(16)
    ]
    jambs = tube([(0, y, out + 0.05) for out, y in profile], 0.13, Colour.CREAM, 4)
    barrel = [(0.5, 2.0), (0.62, 5.6), (0.78, 5.6), (0.78, 6.4), (0.62, 6.4)]
    telescope = join(
        [
            lathe(barrel, Colour.GOLD, 8),
            lathe([(0.62, 6.3), (0, 6.45)], Colour.SKY_LOW, 8).glowing(),
        ]
    )
    dome = [
        lathe(profile, paints, 14, smooth=True),
        join(stars).glowing(),
        both_sides(jambs.turned(np.pi / 14)),
        telescope.turned(0.85, X_AXIS),
    ]
    scene.spin(join(dome), (x, 4.95, z), Y_AXIS, 0.06)
    garden.wall_lantern(scene, (x + 1.05, 2.2, z + 4.15))
    scene.light((x + 3, 9.0, z + 8), 14.0, (0.5, 0.6, 1.0), 1.2)
    stand = lathe([(0.6, 0), (0.25, 0.4), (0.2, 1.3), (0.05, 1.5), (0.05, 2.5)], Colour.STONE, 6)
    scene.trim(put(join([stand, blob((0, 2.7, 0), 0.42, Colour.GOLD, 8).glowing()]), plan.ORRERY))
    for number, paint in enumerate((Colour.CORAL, Colour.SKY_HIGH, Colour.LAVENDER)):
        out_m, y = 0.75 + 0.42 * number, 2.25 - 0.12 * number
        arm = tube([(0, y, 0), (out_m, y, 0), (out_m, 2.7, 0)], 0.025, Colour.GOLD, 3)
        planet = blob((out_m, 2.7, 0), 0.13 + 0.05 * number, paint).glowing(0.5)
        scene.spin(
            join([arm, planet]),
            garden.on_ground(plan.ORRERY),
            Y_AXIS,
            0.9 / (number + 1),
            trim=True,
        )
    scene.trim(
        garden.border(
            scene.rng, arc(4.9, 0.35, 5.9, 12, plan.OBSERVATORY), (Sprite.LUPIN, Sprite.DAISY)
        )
    )
