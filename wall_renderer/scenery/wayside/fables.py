"""The looks of the wayside sights out of fairy tales."""

from dataclasses import replace

import numpy as np

from character_data.rotations import X_AXIS, Z_AXIS, from_to
from park_world.plans.kit import arc
from park_world.plans.wayside import fables as plan
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import copies_at
from wall_renderer.scenery.parts.building import rural
from wall_renderer.scenery.parts.country import garden
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import (
    blob,
    both_sides,
    crag,
    flat,
    limb,
    put,
    rod,
    sized,
    smoothed,
)
from wall_renderer.scenery.shapes import UP, Paint, Shape, blend, faces, join, lathe, tube


def _toadstool(scene: Diorama, paint: Paint, sides: int, spots: int) -> Shape:
    """Its stalk has a radius of one."""
    stalk = lathe(
        [(1.0, -0.2), (1.05, 0.5), (0.8, 1.9), (0.68, 3.3)], Colour.CREAM, sides, smooth=True
    )
    gills = lathe([(0.6, 3.3), (2.4, 3.0)], [Colour.SAND, Colour.AMBER], 2 * sides).glowing(0.8)
    turns = np.linspace(0, np.pi / 2, 5)
    cap = lathe(
        [(2.5 * np.cos(t), 2.95 + 1.9 * np.sin(t)) for t in turns], paint, sides + 2, smooth=True
    )
    parts = [stalk, gills, cap.glowing(0.55)]
    for number in range(spots):
        up = (number + 1.5) / (spots + 1)
        at = np.array([np.sqrt(1 - up**2), up, 0])
        spot = lathe([(scene.rng.uniform(0.24, 0.4), -0.05), (0, 0.07)], Colour.CLOUD, 6)
        spot = spot.rotated(from_to(UP, at / (2.5, 1.9, 1))).at(*(at * (2.47, 1.89, 0) + 2.95 * UP))
        parts.append(spot.turned(2.4 * number).glowing())
    return join(parts)


def toadstools(scene: Diorama) -> None:
    paints = (Colour.CORAL, scene.pick((Colour.LAVENDER, Colour.TEAL)), Colour.AMBER, Colour.CORAL)
    for (xz, size), paint in zip(plan.TOADSTOOLS, paints, strict=True):
        leaning = sized(_toadstool(scene, paint, 9, 14), size).turned(-0.02 * xz[0], Z_AXIS)
        scene.trim(put(leaning, xz))
        scene.afar(put(sized(_toadstool(scene, paint, 4, 3), size), xz))
        scene.light((xz[0], 2.2 * size, xz[1] + 1.7 * size), 6.0 * size)
    (x, z), _ = plan.TOADSTOOLS[0]
    home = [
        rural.door(0.9, 1.6, Colour.TEAL, Colour.WOOD).at(z=1.5),
        rural.porthole(0.33, Colour.WOOD).at(0, 2.9, 1.17),
    ]
    scene.trim(join([*home, rod((1.6, 6, 0), (1.9, 7.9, 0), 0.2, Colour.IRON, 5)]).at(x, 0, z))
    garden.smoke(scene, (x + 1.9, 7.9, z), 0.7)
    button = join(
        [
            rod((0, 0, 0), (0, 0.2, 0), 0.05, Colour.CREAM, 3),
            lathe([(0.18, 0.17), (0, 0.3)], Colour.CORAL, 6).glowing(0.8),
        ]
    )
    scene.trim(*(put(button, xz) for xz in arc(2.0, sides=12, centre=(-1.5, 3.0))[1:]))
    scene.trim(
        garden.border(scene.rng, [(-7.5, 0), (-4, 1), (-2, -1.5)]),
        garden.border(scene.rng, [(2, -1.5), (4.5, 1), (7.5, 0)]),
    )
    garden.fireflies(scene, (0.0, 1.8, 0.0), 6.0)


def _dragons_head(skin: Paint) -> Shape:
    horn = limb(
        [(0.45, 0.6, -0.3, 0.22), (0.7, 1.25, -0.7, 0.16), (0.6, 1.75, -0.6, 0.0)], Colour.CREAM, 5
    )
    shut_eye = tube(
        [(0.42, 0.42, 0.82), (0.6, 0.28, 0.76), (0.76, 0.28, 0.6), (0.86, 0.42, 0.36)],
        0.055,
        Colour.INK,
        3,
    )
    ear = flat(
        [(0.7, 0.1), (1.7, 0.3), (1.45, 0.6), (1.5, 1.0), (0.7, 0.6)], Colour.CORAL, -0.3
    ).two_sided()
    nostril = blob((0.3, 0.16, 1.72), 0.13, Colour.RUST, 4).glowing()
    tooth = rod((0.55, -0.38, 1.5), (0.6, -0.02, 1.56), (0.09, 0.0), Colour.CLOUD, 3)
    skull, snout = (
        blob((0, 0, 0), (1.0, 0.9, 1.05), skin, 8),
        blob((0, -0.28, 1.05), (0.74, 0.56, 0.95), skin, 8),
    )
    return join([skull, snout, both_sides(join([horn, shut_eye, ear, nostril, tooth]))])


def _dragons_wing(skin: Paint) -> Shape:
    wrist = (0.9, 2.9, -0.3)
    tips = [
        (0.0, 0.0, 0.0),
        (2.0, 0.1, 0.5),
        (2.6, 0.6, 0.3),
        (3.9, 0.3, 0.5),
        (3.9, 1.2, 0.1),
        (4.9, 1.7, 0.0),
    ]
    web = join(
        faces([wrist, tips[n], tips[n + 1]], blend(Colour.CORAL, Colour.AMBER, n % 2 * 0.4))
        for n in range(5)
    )
    bones = (
        rod(wrist, tip, (0.13, radius_m), skin)
        for tip, radius_m in ((tips[0], 0.25), *((tip, 0.04) for tip in tips[1::2]))
    )
    return join([web.two_sided(), *bones])


def dragon(scene: Diorama) -> None:
    """Asleep on its gold."""
    skin = scene.pick((Colour.SHALLOWS, Colour.LAVENDER))
    joints = [
        (-3.8, 0.95, 0.6, 0.7),
        (-5.6, 1.3, -0.8, 0.8),
        (-4.4, 1.7, -2.8, 1.2),
        (-1.5, 1.7, -2.2, 2.2),
        (1.9, 1.6, -2.2, 2.0),
        (4.8, 0.9, -2.8, 1.1),
        (6.6, 0.6, -0.6, 0.7),
        (5.4, 0.4, 1.8, 0.5),
        (2.6, 0.3, 2.3, 0.3),
        (1.0, 0.2, 2.0, 0.1),
    ]
    body = limb(joints, skin, 9, 1)
    scene.add(replace(body, colours=blend(Colour.SAND, skin, 1.2 + 2.0 * body.normals[:, 1])))
    for x, y, z, girth_m in smoothed(joints, 1)[1:]:
        spike = lathe(
            [(0.3 * girth_m + 0.08, -0.2), (0, 0.4 * girth_m + 0.3)], Colour.GOLD, 4, faceted=True
        )
        scene.trim(spike.at(x, y + 0.92 * girth_m, z))
    claws = join(
        rod((x, 0.25, 0.5), (1.3 * x, 0.05, 1.0), (0.13, 0.0), Colour.CREAM, 3)
        for x in (-0.28, 0, 0.28)
    )
    paw = join([blob((0, 0.3, 0), (0.55, 0.42, 0.8), skin), claws])
    scene.add(
        blob((2.7, 1.2, -0.7), (1.4, 1.3, 0.9), skin, 7),
        put(paw, (2.2, 0.3), -0.6),
        put(paw, (-1.7, 0.9), -0.2),
    )
    scene.add(rod((-2.0, 1.5, -1.0), (-1.6, 0.4, 0.6), (0.8, 0.45), skin, 6))
    scene.hop(sized(_dragons_head(skin), 1.4), copies_at((-3.9, 1.25, 0.1), 0.45), 0.06, 5.0)
    for z, heading_rad in ((-1.2, -0.15), (-3.0, 0.3)):
        scene.wobble(_dragons_wing(skin).turned(heading_rad), (-2.0, 3.1, z), X_AXIS, 0.04, 5.0)
    hoard = crag(scene.rng, [(1.7, 0), (1.0, 0.55), (0, 0.95)], Colour.GOLD, 8)
    scene.add(
        put(
            replace(
                hoard,
                colours=blend(Colour.GOLD, Colour.AMBER, scene.rng.random(len(hoard.glow)) / 2),
            ).glowing(0.7),
            (0.2, 0.4),
        )
    )
    gem = lathe([(0, -0.16), (0.2, 0.05), (0, 0.2)], Colour.CORAL, 4, faceted=True).glowing()
    scene.trim(*(put(gem, xz, 0.0, 0.55) for xz in arc(1.0, -1.2, 1.2, 3, (0.2, 0.5))))

    scene.light((0.0, 1.8, 2.8), 11.0, power=1.8)
