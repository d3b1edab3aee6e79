"""The grove's trees, what hangs from them and grows under them, and its two gateways."""

import numpy as np

from park_world.plans.places import poets_grove as plan
from wall_renderer.palette import Colour
from wall_renderer.scenery.emblems import emblem
from wall_renderer.scenery.lettering import lettering
from wall_renderer.scenery.parts.building.masonry import plate
from wall_renderer.scenery.parts.country import garden
from wall_renderer.scenery.parts.country.great_tree import (
    BARK,
    GREENS,
    LOW_BOUGH,
    great_tree,
    silhouette,
)
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import block, both_sides, limb, rod, slack, swaying
from wall_renderer.scenery.places.poets_grove.verses import page
from wall_renderer.scenery.shapes import UP, blend, join, rgb, tube
from wall_renderer.scenery.sketch import Sketch
from wall_renderer.scenery.sprites import Sprite, cards

_GREEN = (GREENS, Sprite.LEAVES)
_GOLDEN = ((blend(Colour.LEAF, Colour.AMBER, 0.6), rgb(Colour.GOLD)), Sprite.FINE_LEAVES)
_PINK = (
    (blend(Colour.BLOSSOM, Colour.LAVENDER, 0.3), blend(Colour.BLOSSOM, Colour.CLOUD, 0.3)),
    Sprite.BLOSSOM,
)
_CROWNS = (_GREEN, _GOLDEN, _GREEN, _PINK, _GREEN, _GOLDEN, _PINK, _GREEN)
_PAPERS = (Colour.AMBER, Colour.CORAL, Colour.GOLD, Colour.RUST, Colour.BLOSSOM)
_BLUEBELLS = 480


def _hangings(scene: Diorama) -> None:
    """A cord from each tree to the next. Nothing on it hangs as low as a rider's camera."""
    hooks = [tree.outward(LOW_BOUGH) for tree in plan.TREES]
    for number, hook in enumerate(hooks):
        cord = slack(hook, hooks[number - 1], 1.1, 10)
        scene.trim(tube(cord[::3], 0.015, Colour.BARK, 3))
        for nth, top in enumerate(garden.evenly(cord[::3], 1.0)[:-1]):
            end = top - scene.rng.uniform(0.4, 1.9) * UP
            thread = rod(top, end, 0.008, Colour.CREAM, 3)
            if nth % 3 == 0:
                lantern = garden.paper_lantern(scene.rng.uniform(0.28, 0.42), scene.pick(_PAPERS))
                scene.trim(thread, lantern.at(*end))
                scene.light(end - 0.35 * UP, 7.5, (1.0, 0.6, 0.26), 1.1)
            else:
                leaf = (
                    page(0.42)
                    .at(y=-0.56)
                    .turned(plan.TREES[number].heading_rad + scene.rng.normal(0, 0.6))
                )
                scene.trim(thread, swaying(leaf, -leaf.positions[:, 1] * 2).at(*end))


def _bluebells(scene: Diorama) -> None:
    turns_rad = scene.rng.uniform(0, 2 * np.pi, _BLUEBELLS)
    out_m = plan.CIRCLE_M + 0.5 + 11.0 * scene.rng.random(_BLUEBELLS) ** 1.7
    centres = np.column_stack([out_m * np.sin(turns_rad), 0 * out_m, out_m * np.cos(turns_rad)])
    centres = centres[np.abs(centres[:, 0]) > plan.WALK_HALF_M + 0.4]
    tints = blend(np.array([0.62, 0.85, 1.0]), np.ones(3), scene.rng.random(len(centres)) ** 2)
    scene.trim(
        cards(
            Sprite.LUPIN,
            centres,
            scene.rng.uniform(0.34, 0.5, len(centres)),
            tints,
            UP,
            rooted=True,
        )
    )
    for x in (-plan.WALK_HALF_M - 0.4, plan.WALK_HALF_M + 0.4):
        for side in (-1, 1):
            line = [(x, side * plan.CIRCLE_M), (x, side * plan.CLEARING_M)]
            scene.trim(garden.border(scene.rng, line, (Sprite.DAISY, Sprite.LUPIN), 0.36, 0.15))


def wood(scene: Diorama) -> None:
    for tree, (paints, sprite) in zip(plan.TREES, _CROWNS, strict=True):
        great_tree(scene, tree, paints, sprite)
        scene.remote(silhouette(tree, paints, sprite))
        scene.light(tree.outward((0, 7.0, 7.0)), 7.5, (1.0, 0.85, 0.45), 1.5)
    _hangings(scene)
    _bluebells(scene)
    garden.fireflies(scene, (0.0, 1.9, 0.0), 11.0, 50)


def gateways(scene: Diorama, title: str) -> None:
    """Two boughs bent together, under wisteria."""
    x = plan.GATE_HALF_M
    joints = [
        (x, -0.2, 0, 0.3),
        (x - 0.1, 2.0, 0, 0.22),
        (x + 0.1, 4.0, 0, 0.2),
        (1.2, 5.4, 0.1, 0.15),
        (-0.7, 6.1, 0.15, 0.05),
    ]
    board = Sketch((-1.9, -0.4), (1.9, 0.4), 128, Colour.LEAF_DARK)
    board.lay(emblem("poets-grove"), (-1.48, 0), 0.66)
    board.lay(lettering(title, 128, Colour.CREAM, serif=True, width_px=560), (0.36, 0), 0.64)
    frame = [
        both_sides(limb(joints, BARK, 5, 1)),
        block((-2.5, 3.65, -0.06), (2.5, 4.55, 0.06), Colour.WOOD, underside=True),
    ]
    scene.trim(
        join([*frame, garden.paper_lantern(0.26, Colour.AMBER).pair(2.1).at(y=3.65)])
        .at(z=plan.GATE_Z)
        .around(2)
    )
    sign = plate(-1.9, 3.7, 1.9, 4.5, Colour.CREAM).at(z=0.07).around(2)
    scene.hang(board.picture(), sign.at(z=plan.GATE_Z).around(2), glow=0.6)
    for z in (-plan.GATE_Z, plan.GATE_Z):
        for side in (-1, 1):
            stem = np.array(joints)[:, :3] * (1.08 * side, 1, 1) + np.array([0, 0.2, z])
            scene.trim(garden.climber(scene.rng, stem[1:], 0.62, Colour.LAVENDER))
            scene.light((2.1 * side, 3.4, z), 8.0)
