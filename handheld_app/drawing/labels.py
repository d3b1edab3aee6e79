"""Where a label can go without hiding what it names."""

import numpy as np

from character_data.rotations import Floats
from handheld_app.posing.camera import Pixel

_GAP_DP = 6.0
_OFFSETS_DP = np.array([(x, y) for x in range(-240, 241, 12) for y in range(-72, 73, 24)], float)
# Nearest first, and beside rather than above or below.
_OFFSETS_DP = _OFFSETS_DP[np.argsort(np.linalg.norm(_OFFSETS_DP * (1, 2), axis=1), kind="stable")]


def free_place(anchor: Floats, size: Pixel, taken: Floats, window: Pixel, dp: float) -> Floats:
    """The left, bottom, right and top nearest to `anchor` that miss the `(n, 4)` in `taken`."""
    gap = _GAP_DP * dp
    lows = np.clip(
        anchor + _OFFSETS_DP * dp - np.divide(size, 2), gap, np.subtract(window, size) - gap
    )
    overlaps = (lows[:, None] - gap < taken[:, 2:]) & (lows[:, None] + size + gap > taken[:, :2])
    low = lows[overlaps.all(axis=-1).any(axis=-1).argmin()]
    return np.concatenate([low, low + size])
