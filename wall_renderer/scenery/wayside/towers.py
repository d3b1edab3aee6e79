"""The looks of the wayside sights that reach for the sky."""

import numpy as np

from character_data.rotations import X_AXIS, Y_AXIS
from park_world.curves import Xz
from park_world.plans.kit import arc
from park_world.plans.wayside import towers as plan
from wall_renderer.palette import Colour
from wall_renderer.scenery.parts.building import rural
from wall_renderer.scenery.parts.building.masonry import dome_profile, plate
from wall_renderer.scenery.parts.country import garden
from wall_renderer.scenery.parts.materials import rustic
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import (
    blob,
    block,
    both_sides,
    flat,
    put,
    rod,
)
from wall_renderer.scenery.shapes import UP, Paint, Shape, faces, join, lathe, quilt, shaded, tube
from wall_renderer.scenery.sketch import bow, star
from wall_renderer.scenery.sprites import Sprite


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
    scene.trim(garden.paper_lantern(0.3, Colour.CORAL).pair(2.3).at(0, 3.75, z + 0.6))
    lattice = rural.porthole(0.5, Colour.CORAL).pair(4.35).at(0, 1.35, 0.22)
    scene.trim(
        join([lattice, plate(2.6, 0, half_m, 0.4, Colour.ROCK).at(-4.4, 0, 0.26).pair(4.4)])
        .around(2)
        .at(z=z)
    )
    for way in (-1, 1):
        scene.trim(
            garden.border(
                scene.rng,
                [(2.8 * way, z + 0.7), (6.4 * way, z + 0.7)],
                (Sprite.LUPIN, Sprite.REEDS),
                0.45,
                0.1,
            )
        )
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
        tiers: list[tuple[list[Xz], Paint]] = [
            ([(1.41 * half_m, 0), (1.41 * half_m, 3.0)], Colour.CREAM),
            ([(half_m, 2.6), (1.41 * half_m + 2.6, 3.3)], Colour.CORAL),
        ]
        tiers.append(([(1.41 * half_m + 2.6, 3.3), (half_m, 4.1), (0, 4.6)], tiles.colour))
        scene.remote(*(put(lathe(*tier, 4, faceted=True).glowing(0.3), xz, 0, y) for tier in tiers))
        scene.light((xz[0], y + 1.2, xz[1] + half_m + 2.0), 8.0, power=1.6)
    spire = [
        (0.3, 0),
        *((0.12 + 0.3 * (n % 2) * (1 - n / 12), 0.3 + 0.25 * n) for n in range(9)),
        (0, 3.8),
    ]
    scene.add(put(lathe(spire, Colour.GOLD, 5), xz, 0, 16.9))
    scene.remote(put(lathe([(0.4, 16.5), (0, 20.7)], Colour.GOLD, 3), xz))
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
