"""Shares out the wall's pixels among panes that slide open and shut."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from character_data.easing import ramp
from character_data.rotations import Floats
from wall_renderer.gpu.textures import Size
from wall_renderer.projection.projectors import Box

NARROWEST_ASPECT = 0.28  # riders' panes that would be narrower are put in two rows


@dataclass(frozen=True)
class Column:
    opened: float  # from 0 to 1
    lower: bool = False  # which row it goes to, when there are two


def stage_share(columns: float, stage: float) -> float:
    """Of the wall's width, beside that many panes. Both numbers may be fractions."""
    weight = stage * (0.4 + 0.27 * columns)
    return weight / (columns + weight) if weight else 0.0


def crowded(riders: int, staged: bool, size: Size) -> bool:
    width = size[0] * (1 - stage_share(riders, staged))
    return riders > 2 and width / riders / size[1] < NARROWEST_ASPECT


def boxes(columns: Sequence[Column], stage: float, folded: float, size: Size) -> list[Box]:
    """One for each column in order, then the stage's. No two ever overlap.

    As `folded` goes to 1, the columns first shrink towards their rows, and then widen.
    """
    weights = ramp([column.opened for column in columns], 0, 1)
    lower = np.array([column.lower for column in columns], dtype=bool)
    span = 1 - stage_share(float(weights.sum()), float(ramp(stage, 0, 1)))
    in_rows = np.where(lower, _edges(weights * lower), _edges(weights * ~lower))
    across = span * (_edges(weights) + ramp(folded, 0.5, 1) * (in_rows - _edges(weights)))
    shrunk = 0.5 * float(ramp(folded, 0, 0.5))
    shares = np.column_stack([across[0], shrunk * lower, across[1], 1 - shrunk * ~lower])
    gap = max(size[1] // 180, 1)
    corners = np.round(np.vstack([shares, (span, 0, 1, 1)]) * np.add((*size, *size), gap))
    return [
        (left, top, max(right - left - gap, 0), max(bottom - top - gap, 0))
        for left, top, right, bottom in corners.astype(int).tolist()
    ]


def _edges(weights: Floats) -> Floats:
    """`(2, columns)`: left and right, from 0 to 1."""
    rights = weights.cumsum()
    return np.asarray(np.array([rights - weights, rights]) / max(float(weights.sum()), 1e-9))
