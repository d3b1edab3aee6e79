"""The looks of the wayside sights of painted steel."""

import numpy as np

from character_data.rotations import X_AXIS, Y_AXIS, Z_AXIS
from park_world.plans.kit import arc
from park_world.plans.wayside import sculptures as plan
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Movement, copies_at
from wall_renderer.scenery.furniture import FESTIVE
from wall_renderer.scenery.parts.country import garden
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import (
    blob,
    block,
    cutout,
    disc,
    flat,
    hoop,
    limb,
    rod,
    upended,
)
from wall_renderer.scenery.shapes import (
    UP,
    join,
    lathe,
    quilt,
)
from wall_renderer.scenery.sketch import bow, star
from wall_renderer.scenery.sprites import Sprite


def giant_bicycle(scene: Diorama) -> None:
    paint, radius_m = scene.pick((Colour.CORAL, Colour.TEAL)), plan.BICYCLE_WHEEL_M
    rear, fore = garden.on_ground(plan.BICYCLE_WHEELS, radius_m + 0.35)
    z = rear[2]
    crank, seat, head = np.array([(-0.7, 2.5, z), (-1.9, 6.7, z), (2.9, 7.0, z)])
    low_head = head + 0.22 * (fore - head)
    tubes = [
        rod(a, b, 0.2, paint, 6)
        for a, b in ((crank, seat), (seat, head), (crank, low_head), (head, low_head))
    ]
    for hub, joint in ((rear, crank), (rear, seat), (fore, low_head)):
        tubes += [rod(hub + np.array([0, 0, side]), joint, 0.13, paint) for side in (-0.4, 0.4)]
    stem = head + np.array([-0.3, 1.1, 0])
    bars = limb(
        [(0, 0, 0, 0.13), (0.2, 0.2, 1.2, 0.13), (-0.5, 0.2, 1.8, 0.13), (-1.3, 0.1, 1.8, 0.19)],
        Colour.CREAM,
        4,
    )
    tubes += [
        rod(head, stem, 0.14, Colour.CREAM),
        join([bars, bars.stretched(1, 1, -1).two_sided()]).at(*stem),
    ]
    tubes += [
        rod(seat, seat + np.array([-0.2, 0.8, 0]), 0.13, Colour.CREAM),
        blob(seat + np.array([-0.15, 0.9, 0]), (1.1, 0.3, 0.55), Colour.BARK),
    ]
    chain = (
        rod(
            rear + np.array([0, 0.35 * side, 0.3]),
            crank + np.array([0, 0.85 * side, 0.3]),
            0.05,
            Colour.IRON,
            3,
        )
        for side in (-1, 1)
    )
    basket = lathe([(0, 0), (0.75, 0), (1.0, 1.3)], [Colour.WOOD, Colour.SAND], 10).at(4.2, 6.4, z)
    scene.add(*tubes, *chain, basket, block((-7.2, 0, z - 0.7), (7.2, 0.25, z + 0.7), Colour.STONE))
    blooms = scene.rng.normal(0, 0.42, (14, 3)) * (1, 0.5, 1) + (4.2, 8.0, z)
    scene.add(
        garden.greenery(scene.rng, blooms[:5], 0.7),
        garden.greenery(
            scene.rng, blooms + 0.25 * UP, 0.5, UP, (Colour.GOLD, Colour.CORAL), Sprite.ROSES
        ),
    )
    spokes = (
        rod((0, 0, 0), (0, 0, radius_m - 0.2), 0.05, FESTIVE[n % 5], 3)
        .turned(n * np.pi / 7.5)
        .glowing()
        for n in range(15)
    )
    wheel = upended(
        join(
            [
                hoop(radius_m - 0.1, 0.2, Colour.IRON, 20),
                hoop(radius_m - 0.35, 0.1, Colour.CREAM, 20, 3).glowing(),
                *spokes,
                blob((0, 0, 0), (0.3, 0.5, 0.3), Colour.GOLD),
            ]
        )
    )
    scene.repeat(wheel, copies_at([rear, fore]), Movement(Z_AXIS, -0.7))
    pedal = join(
        [
            rod((0, 0, 0.5), (0, 1.4, 0.5), 0.1, Colour.CREAM),
            block((-0.35, 1.3, 0.5), (0.35, 1.5, 1.2), Colour.IRON, underside=True),
        ]
    )
    ring = cutout([(0, 0), *star((0, 0), 0.95, 12, 0.82), (0, 0.95)], 0.1, Colour.GOLD).at(z=0.3)
    scene.spin(join([ring, pedal, pedal.turned(np.pi, X_AXIS)]), crank, Z_AXIS, -0.35)
    scene.trim(garden.border(scene.rng, [(-7.5, z + 1.3), (7.5, z + 1.3)]))
    for x in (-3.0, 3.0):
        scene.light((x, 2.0, z + 4.0), 13.0, power=1.5)


def mobile(scene: Diorama) -> None:
    """The sun, the moon and the weather, turning at their own speeds round one mast."""
    top = np.array([0.0, 4.0, -0.5])
    for x, z in plan.MOBILE_FEET:
        knee = (0.55 * x, 2.8, 0.55 * z - 0.2)
        scene.add(limb([(x, -0.2, z, 0.5), (*knee, 0.34), (*top, 0.22)], Colour.CORAL, 5, 1))
    scene.add(
        rod(top - 0.3 * UP, top + 8.0 * UP, (0.26, 0.06), Colour.CORAL, 6),
        disc(4.2, 0.03, Colour.GRAVEL, 16).at(z=-0.5),
    )
    sun = join(
        [
            cutout([(0, 0), *star((0, 0), 1.7, 10, 0.66), (0, 1.7)], 0.1, Colour.AMBER),
            blob((0, 0, 0), (1.0, 1.0, 0.4), Colour.GOLD, 10),
        ]
    )
    outer, inner = np.array(bow((0, 0), 1.2, 60, 300, 9)), np.array(bow((0.6, 0), 1.04, 90, 270, 9))
    moon = flat(quilt(np.stack([inner, outer], axis=1)), Colour.CREAM).two_sided()
    cloud = join(
        blob((x, y, 0), (r, 0.8 * r, 0.5), Colour.CLOUD)
        for x, y, r in ((-0.8, 0, 0.6), (0, 0.25, 0.85), (0.85, 0, 0.65))
    )
    drop = lathe([(0, -0.7), (0.45, -0.5), (0.5, -0.1), (0, 0.9)], Colour.SKY_HIGH, 7, smooth=True)
    spark = cutout([(0, 0), *star((0, 0), 0.9), (0, 0.9)], 0.15, Colour.LAVENDER)
    tiers = (
        (sun, drop, 5.4, 4.6, 0.16),
        (cloud, spark, 8.4, 3.8, -0.23),
        (moon, blob((0, 0, 0), 0.5, Colour.TEAL), 11.0, 2.4, 0.31),
    )
    for heavy, light, y, out_m, rad_s in tiers:
        arm = limb(
            [(-0.8 * out_m, 0.5, 0, 0.06), (0, -0.25, 0, 0.1), (out_m, 0.9, 0, 0.05)],
            Colour.IRON,
            4,
            2,
        )
        whole = join(
            [
                arm,
                heavy.at(-0.8 * out_m - 0.2, 0.5).glowing(0.85),
                light.at(out_m, 0.9).glowing(0.85),
            ]
        )
        scene.spin(whole.turned(scene.rng.uniform(0, 6)), (0, y, -0.5), Y_AXIS, rad_s)
    scene.light((0, 1.2, 2.5), 11.0, power=1.4)
    scene.trim(garden.border(scene.rng, arc(4.6, 0.6, 5.7, 12, (0, -0.5))))
