"""Trees and shrubs. A crown is a few round lobes, each covered in cards of leaves."""

from dataclasses import dataclass, replace

import numpy as np

from character_data.rotations import Floats, normalised
from park_world import Plant
from wall_renderer.palette import Colour
from wall_renderer.scenery.shapes import (
    UP,
    Look,
    Paint,
    Shape,
    blend,
    circle,
    faces,
    join,
    quilt,
    shaded,
    tube,
)
from wall_renderer.scenery.sprites import Sprite, cards

Lobe = tuple[float, float, float, float]  # x, y, z and radius
# Up to this many metres away: cards on each lobe, and their half size as a share of its radius.
DETAIL = ((34.0, 18, 0.42), (90.0, 7, 0.58), (np.inf, 0, 0.92))


@dataclass(frozen=True)
class Species:
    lobes: tuple[Lobe, ...]
    dark: Paint
    light: Paint
    sprite: Sprite = Sprite.LEAVES
    trunk_m: float = 0.0  # its radius
    bark: Paint = Colour.BARK


def _whorl(count: int, out_m: float, height_m: float, radius_m: float) -> tuple[Lobe, ...]:
    turns = [(n, height_m + 2 * np.pi * n / count) for n in range(count)]
    return tuple(
        (
            out_m * np.sin(turn),
            height_m + 0.3 * radius_m * np.sin(2.4 * n),
            out_m * np.cos(turn),
            radius_m,
        )
        for n, turn in turns
    )


SPECIES = {
    Plant.OAK: Species(
        (*_whorl(4, 2.4, 5.4, 1.9), *_whorl(2, 1.1, 7.4, 2.0)),
        blend(Colour.LEAF_DARK, Colour.LEAF, 0.3),
        blend(Colour.LEAF, Colour.LEAF_LIGHT, 0.6),
        trunk_m=0.36,
    ),
    Plant.MAPLE: Species(
        (*_whorl(3, 1.7, 5.0, 1.7), *_whorl(2, 0.9, 6.7, 1.6), (0, 8.0, 0.2, 1.3)),
        Colour.RUST,
        blend(Colour.AMBER, Colour.GOLD, 0.6),
        trunk_m=0.27,
    ),
    Plant.CHERRY: Species(
        (*_whorl(5, 2.1, 4.5, 1.35), *_whorl(2, 0.8, 5.7, 1.45)),
        blend(blend(Colour.BLOSSOM, Colour.CORAL, 0.3), Colour.LAVENDER, 0.1),
        blend(Colour.BLOSSOM, Colour.CLOUD, 0.22),
        Sprite.BLOSSOM,
        trunk_m=0.22,
    ),
    Plant.BIRCH: Species(
        (*_whorl(3, 1.1, 5.3, 1.3), *_whorl(2, 0.7, 7.1, 1.25), (0, 8.6, 0, 1.05)),
        Colour.LEAF,
        blend(Colour.LEAF_LIGHT, Colour.GOLD, 0.35),
        Sprite.FINE_LEAVES,
        trunk_m=0.17,
        bark=Colour.CREAM,
    ),
    Plant.POPLAR: Species(
        tuple(
            (0.1 * (-1) ** n, 3.0 + 1.3 * n, 0.0, radius_m)
            for n, radius_m in enumerate((1.05, 1.3, 1.3, 1.15, 0.95, 0.7))
        ),
        blend(Colour.LEAF_DARK, Colour.LEAF, 0.45),
        blend(Colour.LEAF, Colour.LEAF_LIGHT, 0.7),
        Sprite.FINE_LEAVES,
        trunk_m=0.22,
    ),
    Plant.BUSH: Species(
        ((-0.35, 0.4, 0.1, 0.6), (0.35, 0.55, -0.1, 0.7)),
        blend(Colour.LEAF_DARK, Colour.LEAF, 0.3),
        blend(Colour.LEAF, Colour.LEAF_LIGHT, 0.5),
    ),
    Plant.AZALEA: Species(
        ((-0.3, 0.35, 0.1, 0.5), (0.3, 0.5, -0.1, 0.62)),
        blend(Colour.LAVENDER, Colour.CORAL, 0.6),
        blend(Colour.BLOSSOM, Colour.CORAL, 0.2),
        Sprite.BLOSSOM,
    ),
}


def _spiral(count: int) -> Floats:
    """Directions spread evenly over a sphere from the top down, short of the very bottom."""
    y = 1 - 1.75 * (np.arange(count) + 0.5) / max(count, 1)
    turns = 2.39996 * np.arange(count)
    return np.column_stack(
        [np.sqrt(1 - y * y) * np.sin(turns), y, np.sqrt(1 - y * y) * np.cos(turns)]
    )


def crown(species: Species, per_lobe: int, card_share: float) -> Shape:
    rng = np.random.default_rng(per_lobe)
    lobes = np.array(species.lobes)
    lobe = np.repeat(np.arange(len(lobes)), per_lobe + 1)
    # The last card of each lobe fills its heart, so that no sky shows through.
    outward = np.tile(np.vstack([_spiral(per_lobe), np.zeros(3)]), (len(lobes), 1))
    heart = np.linalg.norm(outward, axis=1) == 0
    outward += rng.normal(0, 0.1, outward.shape)
    radii_m = lobes[lobe, 3]
    centres = lobes[lobe, :3] + outward * (radii_m * (1.15 - 0.85 * card_share))[:, None]
    depths = np.linalg.norm(centres[:, None] - lobes[:, :3], axis=2) / lobes[:, 3]
    depths[np.arange(len(lobe)), lobe] = 1.0
    # Hearts are drawn last, when the leaves before them already hide most of their pixels.
    shown = np.concatenate(
        [np.flatnonzero(~heart & (depths.min(axis=1) > 0.72)), np.flatnonzero(heart)]
    )

    low_m, high_m = (lobes[:, 1] - lobes[:, 3]).min(), (lobes[:, 1] + lobes[:, 3]).max()
    height = (centres[:, 1] - low_m) / (high_m - low_m)
    lightness = 0.85 * height + 0.3 * outward[:, 1] + rng.normal(0.08, 0.07, len(lobe))
    colours = blend(species.dark, species.light, lightness - (0.2 * heart if per_lobe else 0.0))
    normals = outward + 0.8 * normalised(centres - lobes[:, :3].mean(axis=0)) + 0.15 * UP
    sizes_m = radii_m * np.where(
        heart, 0.66 + 0.5 * card_share, card_share * rng.uniform(0.9, 1.15, len(lobe))
    )
    spins_rad = rng.normal(0, 0.5, len(lobe))
    return cards(
        species.sprite,
        centres[shown],
        sizes_m[shown],
        colours[shown],
        normals[shown],
        spins_rad=spins_rad[shown],
        hides=~heart[shown],
    )


def _trunk(species: Species, level: int) -> Shape:
    lobes = np.array(species.lobes)[:, :3]
    fork = np.array([0.08, 0.5 * lobes[:, 1].min(), -0.05])
    top = lobes[lobes[:, 1].argmax()] * (0.3, 0.9, 0.3)
    path = np.array([(0, -0.4, 0), (0, 0.05, 0), (0.02, 0.6, 0), fork, top])
    radii_m = species.trunk_m * np.array([1.9, 1.4, 1.0, 0.85, 0.3])
    kept = ([0, 1, 2, 3, 4], [0, 2, 4], [1, 4])[level]
    parts = [tube(path[kept], radii_m[kept], species.bark, (7, 4, 3)[level])]
    for lobe in lobes[np.hypot(lobes[:, 0], lobes[:, 2]) > 1.0] if level < 2 else ():
        elbow = (fork + lobe) / 2 * (1.15, 0.92, 1.15)
        branch = np.array([fork - (0, 0.3, 0), elbow, lobe])[:: level + 1]
        thickness_m = species.trunk_m * np.array([0.62, 0.42, 0.2])[:: level + 1]
        parts.append(tube(branch, thickness_m, species.bark, 4 - level))
    wood = join(parts)
    under_crown = np.clip(wood.positions[:, 1] / lobes[:, 1].min(), 0, 1)
    return replace(wood, colours=blend(species.bark, shaded(species.bark, 0.5), under_crown))


def _pine(tiers: int, boughs: int, undersides: bool) -> Shape:
    rng = np.random.default_rng(tiers)
    parts = [tube([(0, -0.4, 0), (0, 4.0, 0)], [0.36, 0.2], Colour.BARK, 6 if undersides else 3)]
    step_m = 8.4 / tiers
    tips = blend(Colour.LEAF_DARK, Colour.LEAF_LIGHT, 0.36)
    for tier in range(tiers):
        base_m, radius_m = 2.9 + tier * step_m, 2.7 * (1 - tier / tiers) ** 0.9 + 0.15
        # Every other point is the drooping tip of a bough.
        tip = (np.arange(boughs + 1) % 2 == 0) * 1.0
        wobble = np.resize(rng.uniform(0.88, 1.1, boughs), boughs + 1)
        hem = circle(boughs) * (radius_m * (0.72 + 0.33 * tip) * wobble)[:, None]
        hem[:, 1] = base_m + 0.3 - 0.17 * radius_m * tip * wobble
        peak = np.broadcast_to((0.0, base_m + 1.2 + 1.25 * step_m, 0.0), hem.shape)
        outward = circle(boughs) + np.array([0, 0.65, 0])
        inner = np.broadcast_to(shaded(Colour.LEAF_DARK, 0.45 - 0.5 * tier / tiers), hem.shape)
        colours = np.stack([blend(Colour.LEAF_DARK, tips, 0.3 + 0.7 * tip), inner])
        normals = quilt(np.stack([outward, outward]))
        layer = [faces(quilt(np.stack([hem, peak])), quilt(colours), normals, sway=0.3)]
        if undersides:
            under = quilt(np.stack([peak - (0, 1.6, 0), hem]))
            layer.append(
                faces(
                    under, quilt(colours[::-1]), quilt(np.stack([outward, outward])) - UP, sway=0.3
                )
            )
        parts.append(join(layer).turned(1.1 * tier))
    return join(parts)


def tree_looks() -> dict[Plant, tuple[Look, ...]]:
    looks: dict[Plant, tuple[Look, ...]] = {
        Plant.PINE: (
            Look(_pine(7, 18, undersides=True), within_m=45.0),
            Look(_pine(7, 10, undersides=False), within_m=110.0),
            Look(_pine(3, 6, undersides=False)),
        )
    }
    for plant, species in SPECIES.items():
        # A shrub is a third the size of a tree, so it loses its detail sooner.
        looks[plant] = tuple(
            Look(_trunk(species, level), crown(species, per_lobe, share), within_m)
            if species.trunk_m
            else Look(None, crown(species, per_lobe, share), min(0.45 * within_m, 130.0))
            for level, (within_m, per_lobe, share) in enumerate(DETAIL)
        )
    return looks
