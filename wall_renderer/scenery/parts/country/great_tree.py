"""An old tree with a buttressed trunk, whose boughs reach out further on its +Z side."""

import numpy as np

from character_data.rotations import normalised
from park_world.things import Spot
from wall_renderer.palette import Colour
from wall_renderer.scenery.parts.building.masonry import stood
from wall_renderer.scenery.parts.materials.rustic import bark
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import limb
from wall_renderer.scenery.shapes import UP, Paint, Shape, blend, join
from wall_renderer.scenery.sprites import Sprite, cards

BARK = blend(Colour.BARK, Colour.WOOD, 0.4)
GREENS = (blend(Colour.LEAF_DARK, Colour.LEAF, 0.4), blend(Colour.LEAF, Colour.LEAF_LIGHT, 0.85))
# The middle and the radius of each lobe of its crown, when its trunk has a radius of one.
_LOBES = np.array(
    [
        (0.6, 9.6, 4.6, 2.7),
        (-4.0, 9.0, 1.4, 2.7),
        (4.1, 9.5, 0.4, 2.8),
        (-0.6, 9.0, -4.0, 2.9),
        (-1.5, 12.4, 0.9, 3.0),
        (1.9, 12.6, -1.0, 2.7),
    ]
)
LOW_BOUGH = (0.5, 7.0, 3.4)  # where something may hang from it


def _crown(
    rng: np.random.Generator,
    per_lobe: int,
    share: float,
    paints: tuple[Paint, Paint],
    sprite: Sprite,
) -> Shape:
    lobes = np.repeat(_LOBES, per_lobe, axis=0)
    nth = np.tile(np.arange(per_lobe), len(_LOBES))
    y, turns_rad = 1 - 2 * (nth + 0.5) / per_lobe, 2.4 * np.arange(len(nth))
    level = np.sqrt(1 - y * y)
    outward = np.column_stack([level * np.sin(turns_rad), y, level * np.cos(turns_rad)])
    outward += rng.normal(0, 0.1, outward.shape)
    centres = lobes[:, :3] + outward * lobes[:, 3:] * (1.1 - share) * (1, 0.8, 1)
    lightness = (centres[:, 1] - 7.0) / 9.0 + 0.25 * y + rng.normal(0.1, 0.1, len(y))
    normals = outward + normalised(centres - (0, 9, 0)) + 0.7 * UP
    sizes_m = lobes[:, 3] * share * rng.uniform(0.85, 1.15, len(y))
    return cards(
        sprite,
        centres,
        sizes_m,
        blend(*paints, lightness),
        normals,
        spins_rad=rng.normal(0, 0.5, len(y)),
    )


def great_tree(
    scene: Diorama, spot: Spot, paints: tuple[Paint, Paint] = GREENS, sprite: Sprite = Sprite.LEAVES
) -> None:
    lean = scene.rng.normal(0, 0.15, 2)
    fork = np.array([lean[0], 5.0, lean[1]])
    trunk = [
        (0, -0.3, 0, 1.25),
        (0, 0.6, 0, 0.98),
        (-lean[0], 2.6, 0, 0.82),
        (*fork, 0.92),
        (0, 10.5, 0, 0.2),
    ]
    root = limb([(0, 1.7, 0.55, 0.3), (0, 0.4, 0.95, 0.3), (0.2, -0.15, 2.1, 0.12)], BARK, 4)
    boughs = [
        limb(
            [
                (*fork - 0.8 * UP, 0.6),
                (0.4 * x, 6.5, 0.4 * z, 0.42),
                (0.8 * x, 7.0, 0.76 * z, 0.28),
                (x, y, z, 0.1),
            ],
            BARK,
            4,
        )
        for x, y, z, _ in _LOBES[:4]
    ]
    bole = join([limb(trunk, BARK, 9), root.around(5, scene.rng.random())])
    scene.clad(bark(), stood(bole, spot), trim=True)
    scene.trim(stood(join([*boughs, _crown(scene.rng, 17, 0.46, paints, sprite)]), spot))
    far = [
        limb([trunk[0], trunk[2], trunk[4]], BARK, 4),
        _crown(scene.rng, 4, 0.78, paints, sprite),
    ]
    scene.afar(stood(join(far), spot))


def silhouette(spot: Spot, paints: tuple[Paint, Paint], sprite: Sprite) -> Shape:
    """All that shows of one from across the park."""
    outward = _LOBES[:, :3] - (0, 8, 0)
    colours = blend(*paints, outward[:, 1] / 6)
    crown = cards(sprite, _LOBES[:, :3], 1.15 * _LOBES[:, 3], colours, outward + 3 * UP)
    return stood(join([limb([(0, -0.3, 0, 1.2), (0, 9, 0, 0.7)], BARK, 3), crown]), spot)
