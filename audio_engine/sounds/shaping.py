"""What the sounds at the mixer's own rate are made with."""

import numpy as np

from audio_engine.blocks import RATE_HZ, Samples
from character_data.rotations import Floats


def times_s(lasts_s: float) -> Floats:
    """Of each sample."""
    return np.arange(round(lasts_s * RATE_HZ), dtype=np.float64) / RATE_HZ


def faded_out(sound: Floats, over_s: float) -> Floats:
    return sound * np.minimum(np.arange(len(sound))[::-1] / (over_s * RATE_HZ), 1.0)


def peaking_at(peak: float, sound: Floats) -> Samples:
    return np.asarray(sound * peak / np.abs(sound).max(), np.float32)


def band(noise: np.ndarray, centre_hz: float, octaves: float) -> np.ndarray:
    """Filtered round a circle, so that the end joins the start. Its mean square is one."""
    hz = np.maximum(np.fft.rfftfreq(len(noise), 1 / RATE_HZ), 1.0)
    shape = np.exp(-0.5 * (np.log2(hz / centre_hz) / octaves) ** 2) / np.sqrt(hz)
    band: np.ndarray = np.fft.irfft(np.fft.rfft(noise) * shape)
    band /= band.std()
    return band
