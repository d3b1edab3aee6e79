"""The sheet of leaves, grass and flowers, and the cards that show them."""

from dataclasses import replace
from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike

from character_data.rotations import Floats
from wall_renderer.scenery.shapes import Paint, Shape, faces, rgb

ACROSS = 4
WHITE = np.ones(3)
_CORNERS = np.array([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)])


class Sprite(IntEnum):
    """Flowers and lilies have their own colours. The rest take theirs from the card."""

    LEAVES = 0
    FINE_LEAVES = 1
    BLOSSOM = 2
    ROSES = 3
    GRASS = 4
    POPPY = 5
    DAISY = 6
    LUPIN = 7
    BUTTERCUP = 8
    REEDS = 9
    CANOPY = 10
    NEEDLES = 11
    STRANDS = 12
    BARK = 13  # furrowed on the left, and a birch's on the right
    FERN = 14
    LILY = 15


def sprite_uvs(sprite: Sprite, points: Floats) -> Floats:
    """Where `(n, 2)` points of a sprite's square, from -1 to 1, lie in the sheet."""
    return np.add((sprite % ACROSS + 0.5, sprite // ACROSS + 0.5), 0.49 * points) / ACROSS


def cards(
    sprite: Sprite,
    centres: Floats,
    half_sizes_m: ArrayLike,
    paint: Paint,
    normals: Floats,
    *,
    spins_rad: ArrayLike = 0.0,
    rooted: bool = False,
    hides: ArrayLike = False,
) -> Shape:
    """A square for each of `(n, 3)` centres.

    A rooted one stands on its point. One that `hides` is left out when it faces away.
    """
    count = len(centres)
    x, y = (_CORNERS + ((0, 1) if rooted else 0)).T
    spins, sizes = (np.broadcast_to(each, count)[:, None] for each in (spins_rad, half_sizes_m))
    right = (x * np.cos(spins) - y * np.sin(spins)) * sizes
    up = (x * np.sin(spins) + y * np.cos(spins)) * sizes
    uvs = sprite_uvs(sprite, _CORNERS)
    # `faces` drops triangles that have no size, so the corners start apart.
    apart = np.column_stack([_CORNERS, np.zeros(4)])
    shape = faces(
        centres[:, None] + apart,
        np.broadcast_to(rgb(paint), (count, 3))[:, None],
        np.broadcast_to(normals, (count, 3))[:, None],
        sway=0.25 * y if rooted else 0.5,
    )
    spread = np.column_stack([right.ravel(), up.ravel(), np.tile(uvs, (count, 1))])
    lengths = np.where(np.broadcast_to(hides, count), 1.0, 0.2).repeat(4)[:, None]
    return replace(
        shape,
        positions=np.repeat(centres, 4, axis=0),
        normals=shape.normals * lengths,
        cards=spread,
    )
