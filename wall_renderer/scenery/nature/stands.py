"""Where plants stand, and each of them as one card, sorted so that few are drawn from afar."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from character_data.rotations import Floats
from park_world import Park, Plant
from park_world.fields import noise
from park_world.land import WATER_LEVEL_M
from wall_renderer.scenery.nature.maps import APRON_M
from wall_renderer.scenery.nature.relief import country_heights_m
from wall_renderer.scenery.nature.trees import Tree
from wall_renderer.scenery.sprites import Sprite

FLOWERS = {  # and half their size
    Plant.POPPY: (Sprite.POPPY, 0.3),
    Plant.DAISY: (Sprite.DAISY, 0.26),
    Plant.LUPIN: (Sprite.LUPIN, 0.38),
    Plant.BUTTERCUP: (Sprite.BUTTERCUP, 0.25),
    Plant.REEDS: (Sprite.REEDS, 0.75),
}
# Distances here are for a detail of 1.
SPACINGS_SEEN = 22.0  # a wood is thinned until its trees are this many times closer than it is
FURTHEST_M = 4000.0
_MESH_WITHIN_M = (14.0, 4.2)  # and this much more for each metre of its height
_OUTER_TREES_PER_M2 = 0.006


@dataclass(frozen=True, eq=False)
class Stand:
    """The plants that have a mesh, in order of x."""

    copies: NDArray[np.float32]  # (plants, 2, 4): x, y, z, size; heading, mesh's reach, tint, kind
    spheres: NDArray[np.float32]  # (plants, 4): a centre and a radius


@dataclass(frozen=True, eq=False)
class Scatter:
    """Upright cards, by square cell. In a cell, those that are seen furthest come first."""

    roots: NDArray[np.float32]  # (cards, 4): x, y, z, and the number of its picture
    sizes: NDArray[np.float32]  # (cards, 4): half width, height, seen from and up to these metres
    traits: NDArray[np.uint8]  # (cards, 3): tint, how much it grows as woods thin, and taper
    firsts: NDArray[np.intp]  # (cells + 1,)
    spheres: Floats  # (cells, 4)


def with_outer_woods(park: Park) -> dict[Plant, Floats]:
    """The park's plants, and trees on the hills round it."""
    rng, half_m = np.random.default_rng(park.seed), park.land.heights.side_m / 2
    count = int(_OUTER_TREES_PER_M2 * (2 * (half_m + APRON_M)) ** 2)
    x, z = rng.uniform(-half_m - APRON_M, half_m + APRON_M, (2, count))
    wooded = (np.maximum(np.abs(x), np.abs(z)) > half_m) & (noise(rng, x, z, 130) > -0.3)
    wooded &= country_heights_m(park, x, z) > 1.0
    rows = np.column_stack([x, z, rng.uniform(0, 6.3, count), rng.uniform(1.0, 1.5, count)])
    pines = noise(rng, x, z, 90) + rng.normal(0, 0.2, count) > -0.15
    plants = {kind: np.reshape(park.plants.get(kind, ()), (-1, 4)) for kind in Plant}
    for kind, chosen in ((Plant.PINE, pines), (Plant.OAK, ~pines)):
        plants[kind] = np.concatenate([plants[kind], rows[wooded & chosen]])
    return plants


def _rooted(park: Park, rows: Floats) -> Floats:
    x, z = rows[:, 0], rows[:, 1]
    return np.column_stack([x, np.maximum(country_heights_m(park, x, z), WATER_LEVEL_M), z])


def plant_trees(
    park: Park, plants: Mapping[Plant, Floats], trees: Mapping[Plant, Tree]
) -> tuple[Stand, Scatter]:
    """A tree's kind, and the number of its picture, is its place in `trees`."""
    rng = np.random.default_rng(park.seed)
    rows = np.concatenate([plants[plant] for plant in trees])
    kinds = np.repeat(np.arange(len(trees)), [len(plants[plant]) for plant in trees])
    roots, sizes = _rooted(park, rows), rows[:, 3]
    extents_m = np.array([(tree.half_width_m, tree.height_m) for tree in trees.values()])
    half_widths_m, heights_m = extents_m[kinds].T * sizes
    mesh_m = _MESH_WITHIN_M[0] + _MESH_WITHIN_M[1] * np.maximum(heights_m, 2 * half_widths_m)
    tints = 0.5 + 0.3 * noise(rng, roots[:, 0], roots[:, 2], 60) + rng.uniform(-0.3, 0.3, len(rows))
    tints = np.clip(tints, 0, 1)
    copies = np.column_stack([roots, sizes, rows[:, 2], mesh_m, tints, kinds]).reshape(-1, 2, 4)
    radii_m = np.hypot(half_widths_m, 0.4 * heights_m)
    spheres = np.column_stack([roots + np.outer(heights_m, (0, 0.5, 0)), radii_m])
    order = np.argsort(roots[:, 0])
    stand = Stand(copies[order].astype(np.float32), spheres[order].astype(np.float32))

    tall, gone_m, crowded = heights_m > 4, 70 * heights_m, np.zeros(len(rows))
    gone_m[tall], crowded[tall] = _thinned(rng, roots[tall, ::2], heights_m[tall])
    mirrored = half_widths_m * rng.choice((-1, 1), len(rows))
    traits = (tints, crowded, np.array([tree.taper for tree in trees.values()])[kinds])
    cards = np.column_stack([roots, kinds, mirrored, heights_m, mesh_m, gone_m, *traits])
    return stand, _scatter(cards[gone_m > mesh_m], 56.0)


def _thinned(rng: np.random.Generator, xz: Floats, heights_m: Floats) -> tuple[Floats, Floats]:
    """How far each is seen, and how thick its wood is. A tree on its own is never left out."""
    standing = np.argsort(-heights_m * rng.uniform(0.6, 1.4, len(xz)))
    gone_m = np.empty(len(xz))
    for spacing_m in 5.0 * 1.3 ** np.arange(10):
        gone_m[standing] = SPACINGS_SEEN * spacing_m
        cells = np.floor(xz[standing] / spacing_m + rng.random(2)) @ (1, 100_000)
        standing = standing[np.sort(np.unique(cells, return_index=True)[1])]
    gone_m[standing] = FURTHEST_M
    cells = np.floor(xz / 30) @ (1, 100_000)
    _, cell, counts = np.unique(cells, return_inverse=True, return_counts=True)
    crowded = np.clip((counts[cell] - 2) / 5, 0, 1)
    return np.minimum(gone_m * rng.uniform(1.0, 1.3, len(xz)), FURTHEST_M), crowded


def plant_flowers(park: Park, plants: Mapping[Plant, Floats]) -> Scatter:
    rng, beds = np.random.default_rng(park.seed), []
    for plant, (sprite, half_size_m) in FLOWERS.items():
        rows = plants[plant]
        half_m, each = half_size_m * rows[:, 3], np.ones(len(rows))
        gone_m = half_m * (80 + 170 * rng.random(len(rows)) ** 3)
        sizes = (half_m * rng.choice((-1, 1), len(rows)), 2 * half_m, 0 * each, gone_m)
        beds.append(
            np.column_stack(
                [_rooted(park, rows), sprite * each, *sizes, np.outer(each, (0.5, 0, 0))]
            )
        )
    return _scatter(np.concatenate(beds), 20.0)


def _scatter(cards: Floats, cell_m: float) -> Scatter:
    """`(cards, 11)`: the columns of a `Scatter`, side by side."""
    cells = np.floor(cards[:, [0, 2]] / cell_m) @ (1, 100_000)
    order = np.lexsort((-cards[:, 7], cells))
    cards, firsts = cards[order], np.unique(cells[order], return_index=True)[1]
    reach_m = np.abs(cards[:, [4, 5, 4]])
    least = np.minimum.reduceat(cards[:, :3] - reach_m * (1, 0, 1), firsts)
    most = np.maximum.reduceat(cards[:, :3] + reach_m, firsts)
    return Scatter(
        cards[:, :4].astype(np.float32),
        cards[:, 4:8].astype(np.float32),
        np.rint(cards[:, 8:] * 255).astype(np.uint8),
        np.append(firsts, len(cards)),
        np.column_stack([(least + most) / 2, np.linalg.norm(most - least, axis=1) / 2]),
    )
