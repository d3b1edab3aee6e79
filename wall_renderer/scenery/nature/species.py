"""The shape and the colours of each kind of tree and shrub, at size one."""

from dataclasses import dataclass, field

import numpy as np

from park_world import Plant
from wall_renderer.palette import Colour
from wall_renderer.scenery.shapes import Paint, blend
from wall_renderer.scenery.sprites import Sprite

Lobe = tuple[float, float, float, float]  # x, y, z and radius


@dataclass(frozen=True)
class Species:
    lobes: tuple[Lobe, ...]  # the highest last
    dark: Paint
    light: Paint
    sprite: Sprite = Sprite.LEAVES
    trunk_m: float = 0.0  # its radius
    bark: Paint = field(default_factory=lambda: blend(Colour.BARK, Colour.ROCK, 0.3))


def _whorl(count: int, out_m: float, height_m: float, radius_m: float) -> tuple[Lobe, ...]:
    turns = [(n, height_m + 2 * np.pi * n / count) for n in range(count)]
    return tuple(
        (
            out_m * np.sin(turn),
            height_m + 0.3 * radius_m * np.sin(2.4 * n),
            out_m * np.cos(turn),
            radius_m * (1 + 0.12 * np.cos(3.7 * n)),
        )
        for n, turn in turns
    )


def _spire(first_m: float, step: float, radii_m: tuple[float, ...], sway_m: float) -> list[Lobe]:
    """Each lobe is above the one before by `step` times its radius."""
    heights_m = first_m + step * (np.cumsum(radii_m) - radii_m[0])
    return [
        (sway_m * np.sin(2.4 * n), heights_m[n], sway_m * np.cos(2.4 * n), radius_m)
        for n, radius_m in enumerate(radii_m)
    ]


SPECIES = {
    Plant.OAK: Species(
        (*_whorl(5, 2.8, 5.3, 1.85), *_whorl(3, 1.5, 7.4, 1.95), (0.2, 8.8, 0.0, 1.5)),
        blend(Colour.LEAF_DARK, Colour.LEAF, 0.25),
        blend(Colour.LEAF, Colour.LEAF_LIGHT, 0.65),
        trunk_m=0.38,
    ),
    Plant.MAPLE: Species(
        (*_whorl(4, 1.9, 4.9, 1.6), *_whorl(2, 1.0, 6.7, 1.65), (0, 8.0, 0.2, 1.3)),
        Colour.RUST,
        blend(Colour.AMBER, Colour.GOLD, 0.6),
        trunk_m=0.27,
    ),
    Plant.CHERRY: Species(
        (*_whorl(5, 2.3, 4.4, 1.35), *_whorl(3, 1.1, 5.6, 1.4)),
        blend(Colour.BLOSSOM, Colour.CORAL, 0.12),
        blend(Colour.BLOSSOM, Colour.CLOUD, 0.5),
        Sprite.BLOSSOM,
        trunk_m=0.22,
    ),
    Plant.BIRCH: Species(
        (*_whorl(3, 1.2, 5.3, 1.25), *_whorl(2, 0.8, 7.1, 1.25), (0, 8.7, 0, 1.05)),
        Colour.LEAF,
        blend(Colour.LEAF_LIGHT, Colour.GOLD, 0.35),
        Sprite.FINE_LEAVES,
        trunk_m=0.17,
        bark=Colour.CREAM,
    ),
    Plant.POPLAR: Species(
        tuple(_spire(3.2, 1.15, (1.15, 1.4, 1.45, 1.35, 1.15, 0.95, 0.7), 0.18)),
        blend(Colour.LEAF_DARK, Colour.LEAF, 0.45),
        blend(Colour.LEAF, Colour.LEAF_LIGHT, 0.7),
        Sprite.FINE_LEAVES,
        trunk_m=0.22,
    ),
    Plant.WILLOW: Species(
        (*_whorl(6, 2.9, 3.9, 1.9), *_whorl(3, 1.5, 5.9, 1.9), (0.0, 6.9, 0.1, 1.6)),
        blend(Colour.LEAF, Colour.TEAL, 0.15),
        blend(Colour.LEAF_LIGHT, Colour.CREAM, 0.2),
        Sprite.STRANDS,
        trunk_m=0.36,
    ),
    Plant.PINE: Species(
        tuple(_spire(4.9, 0.86, (3.0, 2.6, 2.2, 1.8, 1.45, 1.1, 0.8), 0.0)),
        blend(Colour.LEAF_DARK, Colour.TEAL, 0.15),
        blend(Colour.LEAF_DARK, Colour.LEAF_LIGHT, 0.62),
        Sprite.NEEDLES,
        trunk_m=0.28,
    ),
    Plant.BUSH: Species(
        ((-0.4, 0.35, 0.1, 0.6), (0.35, 0.55, -0.1, 0.72)),
        blend(Colour.LEAF_DARK, Colour.LEAF, 0.3),
        blend(Colour.LEAF, Colour.LEAF_LIGHT, 0.5),
        Sprite.FINE_LEAVES,
    ),
    Plant.AZALEA: Species(
        ((-0.35, 0.3, 0.1, 0.5), (0.3, 0.5, -0.1, 0.62)),
        blend(Colour.LAVENDER, Colour.CORAL, 0.6),
        blend(Colour.BLOSSOM, Colour.CORAL, 0.2),
        Sprite.BLOSSOM,
    ),
}
