"""Noise that tiles: the grain of turf and gravel, and the ripples on water."""

import numpy as np

from character_data.easing import ramp
from character_data.rotations import Floats
from wall_renderer.gpu.textures import Pixels
from wall_renderer.scenery.nature.maps import as_bytes


def _band(rng: np.random.Generator, side_px: int, cycles: float) -> Floats:
    """About so many across, with a standard deviation of 1."""
    each = np.hypot(np.fft.fftfreq(side_px)[:, None], np.fft.rfftfreq(side_px)) * side_px
    spectrum = np.fft.rfft2(rng.normal(size=(side_px, side_px)))
    field: Floats = np.fft.irfft2(spectrum * np.exp(-((each / cycles - 1) ** 2) * 3))
    return field / float(field.std())


def paint_grain(side_px: int = 512) -> Pixels:
    """Red is turf, green is gravel, and blue and alpha fray the edges of shadows."""
    rng = np.random.default_rng(0)

    def band(cycles: float) -> Floats:
        return _band(rng, side_px, cycles)

    turf = 0.05 * np.tanh(2.5 * band(4)) + 0.06 * np.tanh(2 * band(12))
    turf += 0.05 * band(34) + 0.06 * band(92)
    pebbles = ramp(band(64) + 0.3 * band(6), 1.9, 2.4)
    gravel = 0.035 * band(3) + 0.03 * band(13) + 0.04 * band(140)
    gravel += 0.3 * pebbles - 0.35 * np.roll(pebbles, (2, 2), (0, 1)) * (1 - pebbles)
    return as_bytes(turf + 0.5, gravel + 0.5, *(0.5 + 0.45 * np.tanh(band(130)) for _ in range(2)))


def paint_ripples(side_px: int = 256) -> Pixels:
    """Red and green are the water's tilt."""
    rng = np.random.default_rng(0)
    x, z = (0.15 * _band(rng, side_px, n) + 0.07 * _band(rng, side_px, 22) for n in (7, 9))
    return as_bytes(x + 0.5, z + 0.5, 0 * x, 0 * x)
