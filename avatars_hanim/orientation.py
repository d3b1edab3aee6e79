"""Rotation matrices from directions, which is how hands, feet and bones are aimed."""

import numpy as np
from numpy.typing import ArrayLike

from character_data.rotations import Floats, normalised

_NEXT, _LAST = np.array([1, 2, 0]), np.array([2, 0, 1])


def frame(along: ArrayLike, towards: ArrayLike) -> Floats:
    """`(..., 3, 3)` whose columns are `along`, the square part of `towards`, and their cross."""
    first, lean = normalised(along), np.asarray(towards, dtype=float)
    second = normalised(lean - first * (lean * first).sum(axis=-1, keepdims=True))
    # np.cross takes several times as long on arrays this small.
    third = first[..., _NEXT] * second[..., _LAST] - first[..., _LAST] * second[..., _NEXT]
    return np.stack([first, second, third], axis=-1)


def hand_turn(fingers: ArrayLike, palm: ArrayLike) -> Floats:
    """`(3, 3)`: turns a hanging left hand so that its fingers and palm point these ways."""
    return frame(fingers, palm) @ frame((0, -1, 0), (-1, 0, 0)).T


def on_side(left_turn: Floats, side: int) -> Floats:
    """The same turn for the left side (+1), and its mirror image for the right (-1)."""
    flip = np.array([side, 1.0, 1.0])
    turn: Floats = left_turn * flip * flip[:, None]
    return turn
