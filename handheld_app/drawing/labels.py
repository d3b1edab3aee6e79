"""Where a label can go without hiding what it names."""

import numpy as np

from character_data.rotations import Floats
from handheld_app.posing.camera import Pixel

_GAP_DP = 6.0
_OFFSETS_DP = np.array([(x, y) for x in range(-240, 241, 12) for y in range(-72, 73, 24)], float)
# Nearest first, and beside rather than above or below.
_OFFSETS_DP = _OFFSETS_DP[np.argsort(np.linalg.norm(_OFFSETS_DP * (1, 2), axis=1), kind="stable")]


def free_place(anchor: Floats, size: Pixel, taken: Floats, bounds: Floats, dp: float) -> Floats:
    """The place in `bounds` nearest to `anchor` that covers the least of `taken`.

    A rectangle is its left, bottom, right and top, and `taken` is `(rectangles, 4)`.
    """
    gap = _GAP_DP * dp
    least, most = bounds[:2] + gap, bounds[2:] - size - gap
    nearest = np.clip(anchor - np.divide(size, 2), least, most)
    lows = np.clip(nearest + _OFFSETS_DP * dp, least, most)[:, None]
    overlaps = np.minimum(lows + size + gap, taken[:, 2:]) - np.maximum(lows - gap, taken[:, :2])
    low = lows[overlaps.clip(0).prod(axis=-1).sum(axis=-1).argmin(), 0]
    return np.concatenate([low, low + size])
