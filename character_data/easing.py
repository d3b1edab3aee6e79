"""The S-curve that shapes figures, ground and scenery."""

import numpy as np
from numpy.typing import ArrayLike

from character_data.rotations import Floats


def ramp(values: ArrayLike, zero_at: ArrayLike, one_at: ArrayLike) -> Floats:
    """An S-curve from 0 to 1, which may run either way."""
    start = np.asarray(zero_at, dtype=float)
    along = np.clip((np.asarray(values) - start) / (np.asarray(one_at) - start), 0.0, 1.0)
    eased: Floats = along * along * (3.0 - 2.0 * along)
    return eased
