"""The folly's roofless chapel: a gable with a rose window, lancets and a broken arcade."""

from itertools import pairwise

import numpy as np

from character_data.rotations import Floats
from park_world.plans.places import folly as plan
from wall_renderer.palette import Colour
from wall_renderer.scenery.parts.building.masonry import plate
from wall_renderer.scenery.parts.building.ruins import broken, lancet, pierced
from wall_renderer.scenery.parts.country import garden
from wall_renderer.scenery.parts.materials import rustic
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import block, crate, flat, hoop, put, upended
from wall_renderer.scenery.shapes import Shape, blend, join, lathe, tube
from wall_renderer.scenery.sketch import Picture, Sketch, bow, star

_THICK_M = 2 * plan.WALL_HALF_M
_ROSE_Y, _ROSE_M = 8.3, 2.15


def _rose_window() -> Picture:
    sketch = Sketch((-1, -1), (1, 1), 256)
    sketch.disc((0, 0), 1.0, Colour.MOUNTAIN)
    sketch.line(bow((0, 0), 0.97), 0.03, Colour.GOLD)
    glass = (Colour.CORAL, Colour.SKY_HIGH)
    for number, at in enumerate(range(0, 360, 30)):
        (eye,), (bud,), (root,), (gem,) = (
            bow((0, 0), out, deg, deg, 1)
            for out, deg in ((0.66, at), (0.52, at), (0.29, at), (0.86, at + 15))
        )
        sides = bow((0, 0), 0.64, at - 13, at + 13, 2)
        sketch.line([sides[0], root, sides[1]], 0.04, Colour.CREAM)
        sketch.disc(eye, 0.175, Colour.CREAM)
        sketch.polygon([root, *sides], glass[number % 2])
        sketch.disc(eye, 0.148, glass[number % 2])
        sketch.polygon(star(eye, 0.1, 4, 0.5), Colour.GOLD)
        sketch.disc(bud, 0.035, Colour.CLOUD)
        sketch.disc(gem, 0.085, (Colour.TEAL, Colour.LAVENDER)[number % 2])
    sketch.disc((0, 0), 0.25, Colour.MOUNTAIN)
    sketch.polygon(star((0, 0), 0.24, 8, 0.55), Colour.GOLD)
    return sketch.picture()


def _moulding(line: Floats, radius_m: float) -> Shape:
    """Round an opening, on both faces of the wall."""
    return join(
        tube(np.insert(line, 2, side * plan.WALL_HALF_M, axis=1), radius_m, Colour.CREAM, 4)
        for side in (-1, 1)
    )


def _opening(x: float, half_m: float, sill_m: float, top_m: float) -> Floats:
    line = np.vstack([(-half_m, sill_m), lancet(half_m, top_m, 5), (half_m, sill_m)])
    line[:, 0] += x
    return line


def _pinnacle(height_m: float) -> Shape:
    spire = lathe([(0.62, 0), (0.7, 0.2), (0.42, 0.3), (0, 2.6)], Colour.CREAM, 4, faceted=True)
    return spire.at(y=height_m)


def _front(scene: Diorama) -> None:
    stones, z, half_m = rustic.rubble(Colour.SAND), plan.FRONT_Z, plan.NAVE_HALF_M
    portal = _opening(0, plan.PORTAL_HALF_M, -0.2, plan.PORTAL_M)
    line = np.vstack([(-half_m, -0.2), portal, (half_m, -0.2)])
    gable = pierced(line, 14.0 - 1.25 * np.abs(line[:, 0]), _THICK_M)
    end_m = plan.reach_m(z)
    wings = (
        broken(scene.rng, (half_m, 6.4), (end_m, 1.6), _THICK_M),
        broken(scene.rng, (-6.6, 2.9), (-half_m, 2.9), _THICK_M),
    )
    buttress = crate(0.9, 8.4, 0.95, Colour.STONE).pair(half_m - 0.3)
    scene.clad(stones, join([gable, *wings, buttress]).at(z=z))
    verge = np.array([(-half_m, 8.3), (0, 14.05), (half_m, 8.3)])
    outer_order = _opening(0, plan.PORTAL_HALF_M + 0.45, -0.2, plan.PORTAL_M + 0.65)
    trim = [
        _moulding(portal, 0.2),
        _moulding(outer_order, 0.12),
        upended(hoop(_ROSE_M + 0.05, 0.2, Colour.CREAM)).at(0, _ROSE_Y, 0.38).around(2),
    ]
    scene.trim(join(trim).at(z=z))
    scene.add(
        join(
            [
                _moulding(verge, 0.25),
                _pinnacle(8.4).pair(half_m - 0.3),
                _pinnacle(0).stretched(0.6, 0.7, 0.6).at(y=13.8),
            ]
        ).at(z=z)
    )
    rose = plate(-_ROSE_M, -_ROSE_M, _ROSE_M, _ROSE_M, Colour.CREAM).at(
        0, _ROSE_Y, plan.WALL_HALF_M + 0.04
    )
    scene.hang(_rose_window(), rose.around(2).at(z=z), glow=0.95)
    afar = flat(
        bow((0, _ROSE_Y), _ROSE_M, points=9)[:-1], blend(Colour.LAVENDER, Colour.CORAL, 0.5), 0.37
    )
    scene.afar(afar.around(2).at(z=z).glowing())
    solid = pierced([(-half_m, 0), (0, 0), (half_m, 0)], (8.3, 14.0, 8.3), _THICK_M - 0.3)
    way_in = flat(portal[::-2], Colour.BARK, 0.4).around(2)
    scene.remote(join([stones.plain(solid), way_in, afar.around(2).glowing()]).at(z=z))
    for side in (-1, 1):
        garden.wall_lantern(scene, (side * 2.8, 2.9, z + plan.WALL_HALF_M), 10.0, 1.2)
    scene.light((0, 7.0, z + 4.5), 13.0, (1.0, 0.62, 0.62), 1.3)
    face = z + 0.62
    for path in (
        [(-3.9, 0), (-3.4, 3.5), (-3.9, 6.5), (-3.0, 9.6), (-1.8, 11.4)],
        [(3.6, 0), (4.4, 3), (5.0, 6.2), (6.4, 4.0), (7.6, 2.2)],
        [(-3.0, 0), (-3.6, 2.4)],
    ):
        scene.trim(
            garden.climber(scene.rng, np.insert(np.array(path, float), 2, face, axis=1), 0.7)
        )


def _back(scene: Diorama) -> None:
    """Three empty lancets, and the last has lost its head."""
    z, sill_m = plan.BACK_Z, 1.4
    parts = [
        block(
            (-plan.reach_m(z), -0.2, -plan.WALL_HALF_M),
            (1.2, sill_m, plan.WALL_HALF_M),
            Colour.STONE,
        )
    ]
    for x, top_m in ((-0.6, 7.4), (-3.0, 7.0)):
        opening = _opening(x, 0.8, sill_m, top_m)
        line = np.vstack([(x - 1.2, sill_m), opening, (x + 1.2, sill_m)])
        parts.append(pierced(line, top_m + 1.2 + 0.35 * (line[:, 0] - x), _THICK_M))
        scene.trim(_moulding(opening, 0.11).at(z=z))
    parts += [
        broken(scene.rng, (-4.7, 5.2), (-4.2, 6.8), _THICK_M),
        broken(scene.rng, (-7.4, 2.6), (-6.0, 4.6), _THICK_M),
        broken(scene.rng, (0.6, 9.0), (1.2, 9.4), _THICK_M),
    ]
    scene.clad(rustic.rubble(Colour.SAND), join(parts).at(z=z))
    scene.trim(
        garden.climber(
            scene.rng,
            [
                (-6.8, 0.4, z + 0.4),
                (-4.4, 1.7, z + 0.4),
                (-4.2, 7.4, z + 0.4),
                (-1.8, 8.3, z + 0.3),
            ],
            0.5,
            Colour.BLOSSOM,
        )
    )
    for x in (-0.6, -3.0):
        garden.storm_lantern(scene, (x, sill_m, z), 9.0)
    low_wall = garden.on_ground(plan.TOWER_WALL, 0.6)
    scene.trim(garden.climber(scene.rng, low_wall, 0.7, Colour.CORAL))


def _arcade(scene: Diorama) -> None:
    """On the left, one arch stands. The next, and the one on the right, stop in the air."""
    (x, pier_z), spring_m = plan.ARCADE_PIERS[0], 4.2
    shaft = lathe(
        [(0.55, 0), (0.55, 0.5), (0.36, 0.7), (0.36, 3.7), (0.6, spring_m), (0, spring_m)],
        Colour.CREAM,
        8,
    )
    scene.add(put(shaft, (x, pier_z)))
    bays = [
        (x, *pair, kept)
        for pair, kept in zip(pairwise((plan.FRONT_Z, pier_z, plan.BACK_Z)), (7, 3), strict=True)
    ]
    for at, start, end, kept in (*bays, (-x, plan.FRONT_Z, -2.4, 4)):
        half_m = (start - end) / 2
        line = lancet(half_m - 0.3, spring_m + 1.73 * (half_m - 0.3))[:kept]
        rib = np.vstack([(-half_m, spring_m), line, *([(half_m, spring_m)] if kept == 7 else [])])
        wall = pierced(rib, np.maximum(rib[:, 1] + 0.7, spring_m + 2.4), 0.6)
        middle = (at, (start + end) / 2)
        scene.clad(rustic.rubble(Colour.SAND), put(wall, middle, np.pi / 2))
        scene.trim(put(_moulding(line, 0.13), middle, np.pi / 2))
    scene.trim(
        garden.climber(
            scene.rng,
            [(x + 0.4, 0, pier_z), (x, 2, pier_z + 0.45), (x + 0.4, 4.4, pier_z), (x, 7.8, 1.5)],
            0.4,
            Colour.CORAL,
        )
    )
    garden.fireflies(scene, (0.0, 2.4, -0.5), 3.5)


def chapel(scene: Diorama) -> None:
    _front(scene)
    _back(scene)
    _arcade(scene)
