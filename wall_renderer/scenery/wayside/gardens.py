"""The looks of the wayside sights of glass, box hedge and painted steel."""

import numpy as np

from character_data.rotations import X_AXIS, Y_AXIS, Z_AXIS
from park_world.plans.kit import arc, rectangle
from park_world.plans.wayside import gardens as plan
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Jets, Movement, copies_at
from wall_renderer.scenery.furniture import FESTIVE
from wall_renderer.scenery.parts import animals, garden, rustic
from wall_renderer.scenery.parts.diorama import Diorama
from wall_renderer.scenery.parts.forms import (
    blob,
    block,
    both_sides,
    cutout,
    disc,
    flat,
    hoop,
    limb,
    put,
    rod,
    sized,
    upended,
)
from wall_renderer.scenery.parts.masonry import dome_profile, finial, moulded, ribs
from wall_renderer.scenery.shapes import (
    UP,
    Shape,
    arch,
    blend,
    faces,
    join,
    lathe,
    quilt,
    tube,
)
from wall_renderer.scenery.sketch import bow, star
from wall_renderer.scenery.sprites import Sprite

GLASS = blend(Colour.SHALLOWS, Colour.CLOUD, 0.35)


def _palm(height_m: float) -> Shape:
    spine = np.array([(0, 0, 0), (0, 0.5, 0.8), (0, 0.3, 1.6), (0, -0.4, 2.2)])
    half = np.array([0.04, 0.35, 0.3, 0.0])[:, None] * (1, 0, 0)
    frond = faces(
        quilt(np.stack([spine + half, spine - half], axis=1)), Colour.LEAF, UP
    ).two_sided()
    return join(
        [rod((0, 0, 0), (0, height_m, 0), (0.2, 0.12), Colour.WOOD), frond.around(7).at(y=height_m)]
    )


def glasshouse(scene: Diorama) -> None:
    """Its sides are clear, so that the palms show."""
    (left, back), (right, front) = plan.GLASS_WINGS
    (x, z), radius_m, glass = (
        plan.GLASS_DOME,
        plan.GLASS_DOME_M,
        [GLASS, blend(GLASS, Colour.SKY_LOW, 0.8)],
    )
    bricks = rustic.rubble(Colour.TERRACOTTA, 2.4)
    scene.clad(
        bricks,
        block((left, -0.3, back), (right, 0.6, front), Colour.STONE),
        put(lathe([(radius_m, -0.3), (radius_m, 0.62), (0, 0.62)], Colour.STONE), plan.GLASS_DOME),
    )
    dome = [(out, y + 6.0) for out, y in dome_profile(radius_m, 3.6, 4, 0.6)]
    cornice = lathe(
        [(radius_m, 5.6), (radius_m + 0.25, 6.0), (radius_m, 6.1)], Colour.CLOUD
    ).two_sided()
    crown = [
        lathe([(0.7, 9.5), (0.7, 10.3), (0.95, 10.3), (0, 11)], Colour.CLOUD, 6),
        finial(1.2).at(y=10.9),
    ]
    frame = [ribs([(radius_m, 0.6), (radius_m, 5.9)], 12, 0.11, Colour.CLOUD), cornice, *crown]
    scene.add(
        put(
            join([lathe(dome, glass, faceted=True).two_sided().glowing(0.55), *frame]),
            plan.GLASS_DOME,
        )
    )
    scene.trim(
        put(
            join(
                [
                    ribs(dome, 12, 0.09, Colour.CLOUD),
                    hoop(radius_m, 0.07, Colour.CLOUD, 12, 3).at(y=3.4),
                ]
            ),
            plan.GLASS_DOME,
        )
    )
    vault = arch((front - back) / 2, 1.7, 6)[:, ::-1] + (0, 3.4, z)
    bays = np.linspace(3.2, right, 5)
    rows = np.stack([vault + np.array([bay, 0, 0]) for bay in bays])
    roof = faces(quilt(rows), np.array(glass * 2)[:, None, None]).two_sided().glowing(0.55)
    end = faces(rows[-1], GLASS).two_sided().glowing(0.55)
    posts = [
        rod(foot * (1, 0, 1), foot, 0.09, Colour.CLOUD, 3)
        for foot in (*rows[:, 0], *rows[:, -1], rows[-1, 2] - 1.6 * UP, rows[-1, 3] - 1.6 * UP)
    ]
    eaves = (
        tube([rows[0, 0], rows[-1, 0]], 0.13, Colour.CLOUD, 3),
        tube([rows[0, -1], rows[-1, -1]], 0.13, Colour.CLOUD, 3),
    )
    scene.add(both_sides(join([roof, end, *posts, *eaves])))
    scene.trim(both_sides(join(tube(row, 0.08, Colour.CLOUD, 3) for row in rows)))
    scene.add(put(sized(_palm(3.3), 1.4), (x, z), 0, 0.6))
    scene.trim(*(put(sized(_palm(2.4), 0.85), (at, z), at, 0.6) for at in (-7.2, -2.2, 2.4, 7.0)))
    for paints, sprite, y in (
        (garden.IVY, Sprite.LEAVES, 1.1),
        ((Colour.CORAL, Colour.GOLD), Sprite.ROSES, 1.5),
    ):
        line = garden.evenly(
            [
                (left + 1, y, z + 1.2),
                (-3, y, z + 1.4),
                (0, y, z + 2.8),
                (3, y, z + 1.4),
                (right - 1, y, z + 1.2),
            ],
            0.9,
        )
        scene.trim(
            garden.greenery(
                scene.rng,
                line + scene.rng.normal(0, 0.2, line.shape),
                1.6 - 0.8 * y,
                UP,
                paints,
                sprite,
            )
        )
    for at in (-6.0, 0.0, 6.0):
        scene.light((at, 2.8, z + 1.8), 10.0, (0.9, 0.9, 0.55), 1.6)


def _elephant() -> Shape:
    green = Colour.LEAF
    trunk = [
        (0, 3.0, 2.4, 0.6),
        (0, 2.3, 3.3, 0.42),
        (0, 3.1, 4.1, 0.32),
        (0, 4.4, 3.9, 0.24),
        (0, 4.9, 4.3, 0.0),
    ]
    ear = blob((0, 0, 0), (0.95, 1.15, 0.22), green).turned(0.5).at(1.3, 3.2, 1.5)
    body = [blob((0, 2.5, 0), (1.4, 1.4, 2.0), green, 8), blob((0, 3.2, 2.0), 1.05, green, 7)]
    return join(
        [
            *body,
            both_sides(ear),
            limb(trunk, green, 5, 1),
            animals.legs(0.75, 1.05, 2.0, (0.52, 0.55), green, 6),
        ]
    )


def _giraffe() -> Shape:
    green = Colour.LEAF
    parts = [
        blob((0, 3.1, 0), (0.75, 0.85, 1.4), green, 7),
        rod((0, 3.2, 0.8), (0, 6.9, 1.7), (0.58, 0.28), green, 6),
        blob((0, 7.0, 2.05), (0.38, 0.4, 0.8), green),
        both_sides(rod((0.15, 7.2, 1.7), (0.3, 7.9, 1.55), 0.1, green)),
        animals.legs(0.4, 0.85, 2.9, (0.17, 0.3), green),
    ]
    return join(parts)


def _rabbit() -> Shape:
    green = Colour.LEAF
    body = [
        blob((0, 1.1, 0), (1.0, 1.2, 1.2), green, 7),
        blob((0, 2.5, 0.6), (0.65, 0.62, 0.8), green),
    ]
    ear = blob((0, 0, 0), (0.26, 0.95, 0.2), green, 5).turned(-0.2, Z_AXIS).at(0.4, 3.7, 0.3)
    return join([*body, both_sides(ear), blob((0, 0.6, -1.25), 0.4, green, 5)])


def topiary(scene: Diorama) -> None:
    (left, back), (right, front) = plan.PARTERRE
    hedge = moulded(
        rectangle(*plan.PARTERRE)[::-1],
        [(0.15, 0), (0.15, 0.7), (-0.55, 0.7), (-0.55, 0)],
        Colour.LEAF,
    )
    cone = join(
        [lathe([(0.8, 0.5), (0.1, 2.2)], Colour.LEAF, 6), blob((0, 2.4, 0), 0.4, Colour.LEAF, 5)]
    )
    cones = (
        put(cone, (0.94 * x, z + 0.6 * np.sign(-2 - z))) for x, z in rectangle(*plan.PARTERRE)[:4]
    )
    scene.clad(rustic.leafage(Colour.LEAF_DARK), hedge, *cones)
    beasts = (
        put(_elephant(), (-0.6, -2.0), 1.15),
        put(_giraffe(), (-6.2, -3.0), 1.0),
        put(_rabbit(), (6.8, -0.8), -0.8),
    )
    scene.clad(rustic.leafage(Colour.LEAF), *beasts)
    scene.add(block((left, 0, back), (right, 0.04, front), Colour.GRAVEL))
    line = garden.evenly([(left + 1.6, 0.75, front - 1.0), (right - 1.6, 0.75, front - 1.0)], 0.5)
    scene.trim(
        garden.greenery(
            scene.rng,
            line,
            0.4,
            UP,
            (scene.pick((Colour.CORAL, Colour.LAVENDER)), Colour.BLOSSOM),
            Sprite.ROSES,
        )
    )
    x, _, z = put(blob((0, 0, 4.3), 0.1, Colour.LEAF), (-0.6, -2.0), 1.15).positions.mean(axis=0)
    scene.spray(Jets(6, 10, 0.05, 4.8, 0.7, 3.6, 1.3, (x, 0.0, z)))
    for at, colour in ((-6.0, (1.0, 0.8, 0.4)), (0.0, (0.6, 0.9, 1.0)), (6.0, (1.0, 0.6, 0.7))):
        scene.light((at, 1.4, front - 0.3), 11.0, colour, 2.0)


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
