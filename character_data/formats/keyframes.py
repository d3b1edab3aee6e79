"""Key frames, as X3D and glTF have them, sampled at even steps."""

import numpy as np
from numpy.typing import NDArray

from character_data import rotations
from character_data.figure import FigureError
from character_data.rotations import Floats

FRAMES_PER_S = 30
MAX_DURATION_S = 3600.0
_RECORDED_FRAMES_PER_S = (9.5, 250.0)


def sample_times(duration_s: float, keys_s: list[Floats], where: object) -> tuple[Floats, float]:
    """From zero to the end, both included, and the step between them. `keys_s` is by track."""
    if not duration_s <= MAX_DURATION_S:
        raise FigureError(f"{where}: an animation is over the limit of {MAX_DURATION_S:g} s")
    steps = _recorded_steps(duration_s, keys_s) or round(duration_s * FRAMES_PER_S)
    if steps < 1:
        return np.zeros(1), 1.0 / FRAMES_PER_S
    return np.linspace(0.0, duration_s, steps + 1), duration_s / steps


def _recorded_steps(duration_s: float, keys_s: list[Floats]) -> int | None:
    """A recording has a key for every frame, and keeps those frames."""
    steps = max(map(len, keys_s)) - 1
    slowest, fastest = _RECORDED_FRAMES_PER_S
    if steps < 1 or not slowest * duration_s <= steps <= fastest * duration_s:
        return None
    frames = np.concatenate(keys_s) * steps / duration_s
    return steps if np.abs(frames - np.round(frames)).max() < 0.05 else None


def spans(keys: Floats, times: Floats) -> tuple[NDArray[np.intp], NDArray[np.intp], Floats]:
    """The keys before and after each time, and how far it is between them."""
    keys = np.maximum.accumulate(keys)
    before = np.clip(np.searchsorted(keys, times + 1e-7, side="right") - 1, 0, len(keys) - 1)
    after = np.minimum(before + 1, len(keys) - 1)
    gaps = np.maximum(keys[after] - keys[before], 1e-12)
    return before, after, np.clip((times - keys[before]) / gaps, 0.0, 1.0)


def sampled(keys: Floats, values: Floats, times: Floats) -> Floats:
    """Values with four columns are rotations."""
    before, after, fractions = spans(keys, times)
    if values.shape[1] == 4:
        return rotations.slerp(values[before], values[after], fractions)
    return np.asarray(values[before] + (values[after] - values[before]) * fractions[:, None])
