"""Trees and shrubs. A crown is a few round lobes, each a card that is covered in smaller cards.

A tree has three layers. Each finer one is added to those before, and shrinks away with distance.
"""

from dataclasses import dataclass, replace

import numpy as np

from character_data.rotations import Floats, normalised
from park_world import Plant
from wall_renderer.palette import Colour
from wall_renderer.scenery.nature.species import SPECIES, Species
from wall_renderer.scenery.shapes import UP, Shape, blend, faces, join, shaded, tube
from wall_renderer.scenery.sprites import WHITE, Sprite, cards, sprite_uvs

# Cards on each lobe in the finer layers, and their half size as a share of its radius.
_COVERINGS = ((5, 0.6), (12, 0.42))


@dataclass(frozen=True, eq=False)
class Tree:
    layers: tuple[Shape, ...]  # the coarsest first
    half_width_m: float
    height_m: float
    taper: float = 0.0  # the share of its width that the top of its card can do without


def grow_trees() -> dict[Plant, Tree]:
    trees = {Plant.LILY: Tree((_lily_pads(),), 1.0, 0.1)}
    for plant, species in SPECIES.items():
        conifer = species.sprite is Sprite.NEEDLES
        crown = _boughs(species) if conifer else _crown(species)
        layers = [join([*wood, each]) for wood, each in zip(_wood(species), crown, strict=True)]
        whole = join(layers)
        across_m = np.hypot(*whole.positions[:, ::2].T) + np.abs(whole.cards[:, 0])
        top_m = (whole.positions[:, 1] + whole.cards[:, 1]).max()
        welded = tuple(layer.welded() for layer in layers)
        trees[plant] = Tree(
            welded, (1.08 if conifer else 0.9) * float(across_m.max()), float(top_m), 0.68 * conifer
        )
    return trees


def _spiral(count: int) -> Floats:
    """Directions spread evenly over a sphere from the top down, short of the very bottom."""
    y = 1 - 1.8 * (np.arange(count) + 0.5) / count
    turns, level = 2.39996 * np.arange(count), np.sqrt(1 - y * y)
    return np.column_stack([level * np.sin(turns), y, level * np.cos(turns)])


def _crown(species: Species) -> list[Shape]:
    rng = np.random.default_rng(len(species.lobes))
    lobes = np.array(species.lobes)
    middle, hangs = lobes[:, :3].mean(axis=0), species.sprite is Sprite.STRANDS
    low_m, high_m = (lobes[:, 1] - lobes[:, 3]).min(), (lobes[:, 1] + lobes[:, 3]).max()
    own = rng.normal(0, 0.07, len(lobes))

    def colours(centres: Floats, lighter: Floats) -> Floats:
        height = (centres[:, 1] - low_m) / (high_m - low_m)
        return blend(species.dark, species.light, 0.85 * height + lighter)

    normals = normalised(lobes[:, :3] - middle + 0.3 * UP)
    paint = colours(lobes, own + 0.02)
    heart = species.sprite if hangs or species.sprite is Sprite.BLOSSOM else Sprite.CANOPY
    layers = [cards(heart, lobes[:, :3], 1.12 * lobes[:, 3], paint, normals)]
    for count, share in _COVERINGS:
        lobe = np.repeat(np.arange(len(lobes)), count)
        outward = np.tile(_spiral(count), (len(lobes), 1)) + rng.normal(0, 0.16, (len(lobe), 3))
        outward = normalised(outward)
        radii_m = lobes[lobe, 3]
        centres = lobes[lobe, :3] + outward * (radii_m * (1.22 - 0.9 * share))[:, None]
        depths = np.linalg.norm(centres[:, None] - lobes[:, :3], axis=2) / lobes[:, 3]
        depths[np.arange(len(lobe)), lobe] = 1.0
        shown = depths.min(axis=1) > 0.8
        lighter = own[lobe] + 0.3 * outward[:, 1] + rng.normal(0.1, 0.06, len(lobe))
        sizes_m = radii_m * share * rng.uniform(0.85, 1.15, len(lobe)) * (1.4 if hangs else 1)
        layers.append(
            cards(
                species.sprite,
                centres[shown],
                sizes_m[shown],
                colours(centres, lighter)[shown],
                (outward + 0.8 * normalised(centres - middle) + 0.15 * UP)[shown],
                spins_rad=rng.normal(0, 0.04 if hangs else 0.4, shown.sum()),
                hides=True,
            )
        )
    return layers


def _boughs(species: Species) -> list[Shape]:
    """A conifer's lobes are its tiers, and the finer layers hang round their rims."""
    rng = np.random.default_rng(0)
    tiers = np.array(species.lobes)
    height = np.linspace(0, 1, len(tiers))
    paint = blend(species.dark, species.light, 0.3 + 0.6 * height)
    # A little off the axis, or they would all lie in one plane.
    centres = tiers[:, :3] + rng.normal(0, 0.05, (len(tiers), 3))
    layers = [cards(Sprite.NEEDLES, centres, tiers[:, 3], paint, UP)]
    for count, share, out in ((4, 0.62, 0.42), (6, 0.42, 0.66)):
        tier = np.repeat(np.arange(len(tiers) - 1), count)
        turns = (np.arange(len(tier)) + rng.uniform(-0.2, 0.2, len(tier))) * 2 * np.pi / count
        turns += 1.1 * tier + count
        outward = np.column_stack([np.sin(turns), np.full(len(tier), -0.42), np.cos(turns)])
        lighter = 0.25 * out + 0.2 + 0.55 * height[tier] + rng.normal(0.05, 0.13, len(tier))
        layers.append(
            cards(
                Sprite.NEEDLES,
                tiers[tier, :3] + outward * tiers[tier, 3:] * out,
                tiers[tier, 3] * share,
                blend(species.dark, species.light, lighter),
                outward + UP,
                hides=True,
            )
        )
    return layers


def _limb(species: Species, path: Floats, radii: Floats, sides: int) -> Shape:
    limb = tube(path, species.trunk_m * radii, species.bark, sides)
    # The picture goes up one side and is mirrored down the other, so that it has no seam.
    across = limb.normals @ (0.6, 0.0, 0.8) * 0.42 + (0.5 if species.bark is Colour.CREAM else -0.5)
    along = limb.positions[:, 1] / species.lobes[-1][1] * 1.7 - 0.8
    uvs = sprite_uvs(Sprite.BARK, np.column_stack([across, np.clip(along, -0.95, 0.95)]))
    under_crown = limb.positions[:, 1] / min(lobe[1] for lobe in species.lobes)
    return replace(
        limb,
        colours=blend(species.bark, shaded(species.bark, 0.25), under_crown),
        cards=np.column_stack([0 * uvs, uvs]),
    )


def _wood(species: Species) -> list[list[Shape]]:
    """For each layer."""
    if not species.trunk_m:
        return [[], [], []]
    lobes = np.array(species.lobes)[:, :3]
    fork = np.array([0.1, 0.55 * lobes[:, 1].min(), -0.06])
    top = lobes[lobes[:, 1].argmax()] * (0.3, 0.85, 0.3)
    trunk = _limb(species, np.array([(0, -0.5, 0), fork, top]), np.array([1.15, 0.85, 0.25]), 5)
    foot = np.array([(0, -0.4, 0), (0, 0.15, 0), fork * 0.9 / fork[1]])
    roots = _limb(species, foot, np.array([2.3, 1.35, 0.85]), 5)
    branches = [
        _limb(
            species,
            np.array(
                [fork - (0, 0.4, 0), (fork + lobe) / 2 * (0.95, 0.92, 0.95), lobe * (0.75, 1, 0.75)]
            ),
            np.array([0.62, 0.42, 0.2]),
            3,
        )
        for lobe in lobes[np.hypot(lobes[:, 0], lobes[:, 2]) > 1.0][:5]
    ]
    return [[trunk], branches, [roots]]


def _lily_pads() -> Shape:
    square = np.array([(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)])
    pads = faces(np.insert(square, 1, 0.03, axis=1), WHITE, UP)
    return replace(pads, cards=np.column_stack([0 * square, sprite_uvs(Sprite.LILY, square)]))
