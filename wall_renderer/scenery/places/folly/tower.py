"""The folly's tower and its turret, which are seen from across the lake."""

import numpy as np

from park_world.plans.places import folly as plan
from wall_renderer.palette import Colour
from wall_renderer.scenery.parts.building.masonry import ledge
from wall_renderer.scenery.parts.building.ruins import lancet_window
from wall_renderer.scenery.parts.building.rural import door
from wall_renderer.scenery.parts.country import animals, garden
from wall_renderer.scenery.parts.fittings.festive import flag
from wall_renderer.scenery.parts.materials import rustic
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import crate, flat, put
from wall_renderer.scenery.shapes import UP, Shape, join, lathe
from wall_renderer.scenery.sketch import star

_SHAFT_M = 2.6  # its radius


def _ivy(scene: Diorama, count: int, size_m: float) -> Shape:
    """It winds up the tower, and thins as it climbs."""
    share = scene.rng.random(count) ** 1.25
    turns_rad = (
        0.9 - 4.6 * share**2 + 2.6 * share + scene.rng.normal(0, 1, count) * (0.62 - 0.5 * share)
    )
    outward = np.column_stack([np.sin(turns_rad), 0 * share, np.cos(turns_rad)])
    centres = (
        outward * (_SHAFT_M + 0.3 + 0.2 * (share < 0.15))[:, None] + 17.5 * share[:, None] * UP
    )
    return put(garden.greenery(scene.rng, centres, size_m, outward), plan.TOWER)


def _banner() -> Shape:
    cloth = flat([(0, -2.9), (0.65, -3.5), (0.65, 0), (-0.65, 0), (-0.65, -3.5)], Colour.CORAL)
    sun = flat([(0, -1.3), *star((0, -1.3), 0.5, 8, 0.6), (0, -0.8)], Colour.GOLD, 0.03)
    return join([cloth, sun])


def tower(scene: Diorama) -> None:
    stones, top_m, (x, z) = rustic.rubble(Colour.SAND), plan.TOWER_M, plan.TOWER
    wall = [
        (plan.TOWER_RADIUS_M + 0.1, -0.3),
        (_SHAFT_M, 3.0),
        (_SHAFT_M, top_m - 2.0),
        (3.2, top_m - 1.2),
        (3.2, top_m),
        (0, top_m),
    ]
    turret = lathe([(0, 12.0), (1.25, 14.2), (1.25, 22.6)], Colour.STONE, 8).at(2.3, 0, 0.9)
    heights_m = (1.0, 1.0, 1.0, 1.0, 1.0, 0.9, 1.0, 0.5, 0.2, 0.0, 0.4, 1.0)
    merlons = (
        crate(1.0, each, 0.45, Colour.STONE).at(0, top_m, 2.86).turned(n * np.pi / 6)
        for n, each in enumerate(heights_m)
        if each
    )
    scene.clad(stones, put(join([lathe(wall, Colour.STONE), turret, *merlons]), plan.TOWER))
    spire = lathe([(0, 22.5), (1.75, 22.4), (0.85, 24.4), (0, 27.4)], Colour.TEAL, 8).at(
        2.3, 0, 0.9
    )
    scene.clad(rustic.shingles(Colour.TEAL, 2.4), put(spire, plan.TOWER))
    windows = [
        lancet_window(0.42, 2.1).at(0, y, 2.53).around(3, first)
        for y, first in ((8.6, 0.25), (14.0, 0.0))
    ]
    windows.append(lancet_window(0.24, 1.3).at(0, 20.4, 1.17).around(4).at(2.3, 0, 0.9))
    scene.add(put(join([*windows, flag(Colour.CORAL, 3.2).at(2.3, 27.0, 0.9)]), plan.TOWER))
    courses = (
        lathe([(_SHAFT_M, y - 0.2), (_SHAFT_M + 0.18, y), (_SHAFT_M, y + 0.2)], Colour.CREAM)
        for y in (7.2, 12.8)
    )
    corbels = ledge(0.35, 0.7, 0.62, Colour.CREAM).at(0, top_m - 1.9, 2.5).around(12)
    way_in = door(1.3, 2.4, Colour.TEAL).turned(-0.11, (1, 0, 0)).at(z=2.88).turned(-np.pi / 6)
    scene.trim(
        put(
            join(
                [*courses, corbels, way_in, _banner().at(0, top_m - 2.0, 2.75).turned(-np.pi / 3)]
            ),
            plan.TOWER,
        )
    )
    scene.trim(_ivy(scene, 300, 0.42))
    scene.afar(_ivy(scene, 22, 1.3))
    outline = [
        lathe([wall[0], *wall[2:]], stones.colour, 7),
        lathe([(1.25, 13), (1.25, 22.6)], stones.colour, 5).at(2.3, 0, 0.9),
    ]
    outline.append(lathe([(1.75, 22.4), (0, 27.4)], Colour.TEAL, 5).at(2.3, 0, 0.9))
    scene.remote(put(join(outline), plan.TOWER), _ivy(scene, 14, 1.5))

    for offset in ((2.0, 11.0, 7.5), (-7.0, 11.0, 1.0), (7.0, 10.0, -4.0), (2.0, 19.0, 7.0)):
        scene.light(np.add((x, 0, z), offset), 15.0, power=1.4)
    animals.flock(scene, (x, top_m + 3.0, z), 8.0, 9, size=1.3)
