"""The garden of the Little House: its fence, flowers, vegetables, well and washing."""

import numpy as np

from park_world.plans.kit import arc
from park_world.plans.places import little_house as plan
from park_world.things import heading_to
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import copies_at
from wall_renderer.scenery.parts.building import rural
from wall_renderer.scenery.parts.country import animals, garden
from wall_renderer.scenery.parts.materials import rustic
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import (
    blob,
    block,
    crate,
    disc,
    flat,
    put,
    rod,
    sized,
    slack,
    swaying,
)
from wall_renderer.scenery.shapes import UP, Shape, blend, join, lathe, shaded, tube
from wall_renderer.scenery.sketch import mirrored
from wall_renderer.scenery.sprites import Sprite

# Each hangs from the X axis, and all its corners are in sight of the first.
_SHIRT = [
    (0, -0.2),
    *mirrored([(0.28, -0.85), (0.28, -0.33), (0.5, -0.45), (0.6, -0.22), (0.3, 0)]),
    (0.28, -0.85),
]
_DRESS = mirrored([(0.48, -1.15), (0.17, -0.35), (0.22, 0)])
_SHEET = mirrored([(0.6, -1.3), (0.6, 0)])
_SOCK = [(0.08, -0.34), (0.08, 0), (-0.08, 0), (-0.08, -0.5), (0.24, -0.5), (0.24, -0.38)]


def _washing(scene: Diorama) -> None:
    start, end = garden.on_ground(plan.LINE, 2.5)
    line = slack(start, end, 0.25, 13)
    scene.trim(
        *(rod(top * (1, 0, 1), top + 0.1 * UP, 0.07, Colour.WOOD) for top in (start, end)),
        tube(line[::2], 0.012, Colour.CREAM, 3),
    )
    clothes = (
        (2, _SHIRT, Colour.CORAL),
        (5, _SHEET, Colour.CLOUD),
        (8, _DRESS, Colour.GOLD),
        (10, _SOCK, Colour.TEAL),
        (11, _SOCK, Colour.LAVENDER),
    )
    for at, outline, paint in clothes:
        cloth = flat(outline, paint).two_sided()
        scene.trim(
            swaying(cloth, -cloth.positions[:, 1])
            .turned(heading_to(*plan.LINE) - np.pi / 2)
            .at(*line[at])
        )


def _well(scene: Diorama) -> None:
    (x, z), out_m = plan.WELL, plan.WELL_M
    scene.clad(
        rustic.rubble(Colour.STONE, 2.6),
        put(
            lathe([(out_m, 0), (out_m, 0.9), (0.72, 0.9), (0.72, 0.5)], Colour.STONE, 10), plan.WELL
        ),
    )
    rural.house(
        scene,
        ((x - 0.75, z - 0.5), (x + 0.75, z + 0.5)),
        [(1, 2.6), (0, 3.15)],
        rustic.boards(Colour.WOOD),
        rustic.shingles(Colour.CORAL, 2.2),
        foot_m=2.5,
    )
    winch = [
        disc(0.75, 0.6, Colour.DEEP_WATER, 10),
        rod((0, 0.9, 0), (0, 2.6, 0), 0.09, Colour.BARK).pair(0.8),
        tube([(-0.8, 1.9, 0), (0.95, 1.9, 0)], 0.08, Colour.WOOD),
        tube([(0.95, 1.9, 0), (1.0, 1.6, 0), (1.2, 1.6, 0)], 0.025, Colour.IRON, 3),
        rod((0, 1.9, 0), (0, 1.4, 0), 0.015, Colour.SAND, 3),
        sized(rural.barrel(), 0.42).at(y=1.05),
    ]
    scene.trim(
        put(join(winch), plan.WELL),
        garden.border(
            scene.rng,
            arc(1.3, sides=8, centre=plan.WELL),
            (Sprite.DAISY, Sprite.BUTTERCUP),
            0.3,
            0.1,
        ),
    )
    scene.trim(put(sized(animals.cat(Colour.AMBER), 1.3), (x + 0.25, z + 0.8), 0.5, 0.9))
    scene.trim(put(sized(animals.perching_bird(Colour.SKY_HIGH), 1.2), plan.WELL, 0.8, 3.35))


def _vegetables(scene: Diorama) -> None:
    (left, back), (right, front) = plan.BED
    scene.clad(
        rustic.boards(Colour.WOOD), block((left, 0, back), (right, 0.34, front), Colour.WOOD)
    )
    scene.trim(
        block(
            (left + 0.12, 0.3, back + 0.12),
            (right - 0.12, 0.37, front - 0.12),
            shaded(Colour.BARK, 0.15),
        )
    )
    ribs = [(0.1, 0), (0.38, 0.12), (0.42, 0.32), (0.25, 0.5), (0, 0.46)]
    pumpkin = join(
        [
            lathe(ribs, [Colour.AMBER, blend(Colour.AMBER, Colour.RUST, 0.5)], 8, smooth=True),
            rod(0.45 * UP, (0.05, 0.65, 0), 0.04, Colour.LEAF_DARK, 3),
        ]
    )
    cabbage = join(
        [
            lathe([(0.1, 0), (0.36, 0.22), (0, 0.1)], [Colour.LEAF, Colour.GRASS_LUSH], 6),
            blob(0.22 * UP, 0.18, Colour.LEAF_LIGHT, 4),
        ]
    )
    for z in np.linspace(back + 0.7, front - 0.7, 8):
        scene.trim(put(cabbage, (left + 0.55, z), z, 0.36))
    for z in np.linspace(back + 0.9, front - 0.9, 5):
        scene.trim(put(sized(pumpkin, scene.rng.uniform(0.8, 1.4)), (left + 1.6, z), z, 0.36))
    beans = garden.evenly([(right - 0.6, 0.9, back + 0.6), (right - 0.6, 0.9, front - 0.6)], 0.6)
    scene.trim(garden.greenery(scene.rng, beans, 0.62))
    for z in np.linspace(back + 0.4, front - 0.4, 9):
        scene.trim(
            put(
                sized(garden.sunflower(scene.rng.uniform(1.5, 2.1)), 1.2),
                (right - scene.rng.uniform(0.3, 1.0), z),
                -1.0,
                0.3,
            )
        )


def _hen(paint: Colour) -> Shape:
    comb = blob((0, 0.36, 0.15), (0.015, 0.05, 0.06), Colour.CORAL, 3)
    return sized(
        join(
            [animals.perching_bird(paint), blob((0, 0.13, 0), (0.13, 0.13, 0.17), paint, 5), comb]
        ),
        1.5,
    )


def _gateway(scene: Diorama) -> None:
    x, z = plan.GATE_HALF_M, plan.GARDEN_Z
    for side in (-1, 1):
        scene.clad(
            rustic.rubble(Colour.STONE, 2.6),
            crate(0.45, 1.35, 0.45, Colour.STONE).at(side * (x + 0.1), 0, z),
        )
        garden.storm_lantern(scene, (side * (x + 0.1), 1.35, z), 9.0)


def yard(scene: Diorama) -> None:
    x = plan.WALK_HALF_M
    scene.pave(
        rustic.flagstones(Colour.STONE),
        block((-x, -0.1, plan.FRONT_Z - 0.3), (x, plan.FLOOR_M, plan.CLEARING_M), Colour.STONE),
    )
    for side, fence in zip((-1, 1), plan.FENCES, strict=True):
        scene.trim(garden.picket_fence(fence, Colour.CLOUD))
        scene.trim(
            garden.border(
                scene.rng, [(side * (x + 0.6), -0.6), (side * (x + 0.6), 9.4)], size_m=0.4
            )
        )
        scene.trim(
            garden.border(
                scene.rng,
                [(side * (x + 1.3), 0.8), (side * (x + 1.5), 9.0)],
                (Sprite.LUPIN, Sprite.POPPY),
                0.5,
            )
        )
        scene.trim(garden.border(scene.rng, [(side * 2.8, 10.5), (side * 12.4, 10.5)], size_m=0.36))
        scene.trim(
            garden.border(
                scene.rng,
                [(side * 4.3, -1.4), (side * 5.9, -1.5), (side * 5.9, -4.0)],
                (Sprite.LUPIN,),
                0.7,
                0.1,
            )
        )
    for model in (_gateway, _washing, _well, _vegetables):
        model(scene)
    scene.hop(
        _hen(Colour.CLOUD), copies_at(garden.on_ground(plan.HENS[1:], 0.03), (-0.8, 1.0)), 0.03, 0.7
    )
    scene.trim(put(_hen(Colour.RUST), plan.HENS[0], -1.2))
    garden.fireflies(scene, (0.0, 1.6, 3.0), 8.0, 26)
