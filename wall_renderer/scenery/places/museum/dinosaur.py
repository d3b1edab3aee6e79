"""The skeleton of a tyrannosaur, larger than life, in mid-stride towards +Z."""

from itertools import pairwise

import numpy as np

from character_data.rotations import X_AXIS, Floats
from park_world.plans.kit import arc
from park_world.plans.places.museum import DINOSAUR, DINOSAUR_M
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Exhibit, Piece, copies_at
from wall_renderer.scenery.parts.building.masonry import lid, moulded, spaced
from wall_renderer.scenery.parts.modelling.lighting import FLOODLIGHT, lights
from wall_renderer.scenery.shapes import (
    UP,
    Look,
    Shape,
    ball,
    blend,
    faces,
    join,
    lathe,
    quilt,
    tube,
)
from wall_renderer.scenery.sprites import Sprite, cards

BONE = blend(Colour.CREAM, Colour.WOOD, 0.14)
PLINTH_M = 0.55
# From the tip of the tail to the skull: x, y, z, and the size of a vertebra there.
_SPINE = np.array(
    [
        (1.2, 5.6, -10.0, 0.05), (0.5, 4.9, -8.0, 0.1), (0.1, 4.7, -5.8, 0.17),
        (0, 5.0, -3.4, 0.24), (0, 5.4, -1.0, 0.3), (0, 5.5, 1.0, 0.29), (0, 5.4, 2.6, 0.27),
        (0, 5.8, 3.6, 0.26), (0, 6.8, 4.3, 0.25),
    ]
)  # fmt: skip


def dinosaur() -> Exhibit:
    radius_m, reach_m = DINOSAUR_M
    outline = [
        *arc(radius_m, -np.pi / 2, np.pi / 2, 8, (0, reach_m)),
        *arc(radius_m, np.pi / 2, 1.5 * np.pi, 8, (0, -reach_m)),
    ]
    outline.append(outline[0])
    plinth = [
        moulded(outline, [(0, 0), (0, PLINTH_M - 0.1)], Colour.IRON),
        moulded(outline, [(0, PLINTH_M - 0.1), (0, PLINTH_M), (-0.2, PLINTH_M)], Colour.GOLD),
        lid(outline, PLINTH_M - 0.02, Colour.GRAVEL),
        ball(0.26, Colour.HAZE).stretched(1, 1.3, 1).at(0.33, PLINTH_M + 0.25).around(3).at(z=4.8),
    ]
    legs = [
        _leg([(0.75, 4.7, -1.0), (1.05, 3.2, 0.7), (1.0, 1.6, 0.3), (1.0, 0.7, 1.1)]),
        _leg([(-0.75, 4.7, -1.0), (-1.05, 2.9, -0.7), (-1.0, 1.8, -2.3), (-1.0, 0.7, -2.3)]),
    ]
    arm = join(
        [
            _bones([(0, 4.6, 2.3), (0, 3.7, 2.9), (0, 3.3, 3.4), (0, 3.5, 4.0)], 0.1),
            _claws(0.3).at(0, 3.5, 4),
        ]
    )
    hip = ball(1, BONE).stretched(0.16, 0.6, 1.3).at(0, 5.1, -1.0)
    pelvis = join(
        [
            hip.pair(0.48),
            _bones([(0, 2.9, 0.2), (0, 4.8, -0.8)], 0.17),
            _bones([(0, 3.4, -2.3), (0, 4.8, -1.2)], 0.12),
        ]
    )
    props = [tube([(0, 0, z), (0, 5, z)], 0.04, Colour.IRON, 3) for z in (-4.6, 2.8)]
    skull = _skull().turned(0.08, X_AXIS).turned(0.55).at(0, 6.9, 4.2)
    bones = join([_backbone(), _ribs(), *legs, arm.pair(0.8), pelvis, skull]).glowing(0.12)
    ferns_at = spaced(np.insert(np.multiply(outline, (0.72, 0.88)), 1, PLINTH_M, axis=1), 1.5)
    ferns = cards(Sprite.GRASS, ferns_at, 0.55, Colour.LEAF, UP, rooted=True)
    looks = (Look(join([bones, *plinth, *props]), ferns),)
    spots = [(x, 1.4, z) for x in (-3, 3) for z in (-3, 4)]
    return Exhibit(
        (Piece(looks, copies_at(DINOSAUR.position, DINOSAUR.heading_rad)),),
        lights=lights(spots, 9, 1.7, FLOODLIGHT, DINOSAUR),
    )


def _bones(joints: list[tuple[float, float, float]], radius_m: float) -> Shape:
    """From each joint to the next, with knobbly ends."""
    shares, girth = (
        np.array([-0.06, 0.04, 0.25, 0.75, 0.96, 1.06]),
        np.array([0.2, 1.5, 0.85, 0.8, 1.4, 0.2]),
    )
    return join(
        tube(start + np.outer(shares, end - start), radius_m * girth, BONE, 6)
        for start, end in pairwise(np.array(joints))
    )


def _claws(length_m: float) -> Shape:
    toe = tube(
        np.array([(0, 0, 0), (0, 0.02, 0.6), (0, -0.14, 1)]) * length_m,
        np.array([0.13, 0.12, 0]) * length_m,
        BONE,
        4,
    )
    return join(toe.turned(spread) for spread in (-0.45, 0, 0.45))


def _leg(joints: list[tuple[float, float, float]]) -> Shape:
    parts = [_bones(joints[n : n + 2], 0.26 - 0.05 * n) for n in range(3)]
    return join([*parts, _claws(1.2).at(*joints[-1])])


def _along_spine(z: Floats) -> Floats:
    return np.column_stack([np.interp(z, _SPINE[:, 2], column) for column in _SPINE.T])


def _backbone() -> Shape:
    parts = []
    for start, end in pairwise(_along_spine(spaced(_SPINE[:, :3], 0.42)[:, 2])):
        size_m, step = start[3], end[:3] - start[:3]
        middle = start[:3] + step / 2
        spool = start[:3] + np.outer((0, 0.15, 0.5, 0.85, 1), step)
        up = np.cross(step, X_AXIS) / np.linalg.norm(step)
        parts += [
            tube(spool, size_m * np.array([0.5, 1, 0.7, 1, 0.5]), BONE),
            tube(
                [middle, middle + 2.8 * size_m * up - 0.3 * step],
                (0.55 * size_m, 0.2 * size_m),
                BONE,
                3,
            ),
        ]
        if middle[2] < -2.4:
            parts.append(
                tube([middle - 3.6 * size_m * up - step, middle], (0.01, 0.4 * size_m), BONE, 3)
            )
    return join(parts)


def _ribs() -> Shape:
    curve = np.array([(0.45, -1.0), (0.9, -0.72), (1.0, -0.4), (0.72, -0.1), (0.1, 0)])
    ribs = []
    for n, (_, y, z, _) in enumerate(_along_spine(np.linspace(0.2, 3.2, 9))):
        size = np.sin(0.9 + 0.23 * n)
        for side in (-1, 1):
            path = [
                (side * 1.15 * size * out, y + 2.4 * size * up, z + 0.4 * up) for out, up in curve
            ]
            ribs.append(tube(path, (0.02, 0.06, 0.08, 0.085, 0.08), BONE, 4))
    return join(ribs)


def _jaw(sections: list[tuple[float, float, float, float]], bite: float) -> Shape:
    """Each section is its z, half width, bottom and top. Teeth point up (1) or down (-1)."""
    ring = np.array(
        [(0, 0), (1, 0), (0.95, 0.65), (0.5, 1), (-0.5, 1), (-0.95, 0.65), (-1, 0), (0, 0)]
    )
    rings = np.array(
        [
            [(x * half, low + y * (high - low), z) for x, y in ring]
            for z, half, low, high in sections
        ]
    )
    z, half, low, high = np.transpose(sections)
    teeth = [
        lathe([(0.075, 0), (0, 0.3 + 0.1 * (n % 2))], Colour.CLOUD, 3)
        .turned(np.pi * (bite < 0), X_AXIS)
        .at(0, float(np.interp(at, z, high if bite > 0 else low)) - 0.04 * bite, at)
        .pair(float(np.interp(at, z, half)) * (0.6 if bite > 0 else 0.85))
        for n, at in enumerate(np.linspace(1.0, z[-2], 8))
    ]
    return join([faces(quilt(rings), BONE), *teeth])


def _skull() -> Shape:
    upper = [
        (-0.2, 0, 0.3, 0.3),
        (-0.1, 0.6, -0.25, 0.85),
        (0.75, 0.66, -0.2, 1.0),
        (1.7, 0.46, -0.25, 0.75),
        (2.55, 0.33, -0.15, 0.52),
        (2.75, 0, 0.1, 0.1),
    ]
    lower = [
        (-0.1, 0, -0.2, -0.2),
        (0, 0.56, -0.45, 0.05),
        (0.8, 0.56, -0.5, 0),
        (2.35, 0.3, -0.26, 0),
        (2.5, 0, -0.1, -0.1),
    ]
    hollows = [
        ball(1, Colour.INK, 6).stretched(0.08, high, long).turned(-side * turn).at(side * x, y, z)
        for x, y, z, high, long, turn in (
            (0.61, 0.48, 0.62, 0.24, 0.16, 0), (0.51, 0.22, 1.3, 0.24, 0.33, 0.2),
            (0.32, 0.26, 2.35, 0.09, 0.15, 0.15), (0.58, 0.25, 0.15, 0.28, 0.12, 0),
        )
        for side in (-1, 1)
    ]  # fmt: skip
    brow = ball(0.17, BONE, 5).stretched(1, 1, 1.8).at(0, 0.86, 0.7).pair(0.46)
    return join([_jaw(upper, -1), _jaw(lower, 1).turned(0.5, X_AXIS).at(y=-0.25), *hollows, brow])
