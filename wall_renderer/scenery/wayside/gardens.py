"""The looks of the wayside sights of glass and box hedge."""

import numpy as np

from character_data.rotations import Z_AXIS
from park_world.plans.kit import rectangle
from park_world.plans.wayside import gardens as plan
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Jets
from wall_renderer.scenery.parts.building.masonry import dome_profile, finial, moulded, ribs
from wall_renderer.scenery.parts.country import animals, garden
from wall_renderer.scenery.parts.materials import rustic
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import (
    blob,
    block,
    both_sides,
    hoop,
    limb,
    put,
    rod,
    sized,
)
from wall_renderer.scenery.shapes import (
    UP,
    Paint,
    Shape,
    arch,
    blend,
    faces,
    join,
    lathe,
    quilt,
    tube,
)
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
    (x, z), radius_m = plan.GLASS_DOME, plan.GLASS_DOME_M
    glass: list[Paint] = [GLASS, blend(GLASS, Colour.SKY_LOW, 0.8)]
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
    scene.clad(rustic.leafage(Colour.LEAF_DARK), hedge)
    scene.clad(rustic.leafage(Colour.LEAF_DARK), *cones, trim=True)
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
