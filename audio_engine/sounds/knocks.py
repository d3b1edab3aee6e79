"""What loose bodies sound like when struck: a few dying modes, and a puff of noise."""

import numpy as np

from audio_engine.blocks import Samples
from audio_engine.sounds.shaping import faded_out, peaking_at, times_s

KNOCK_S = 0.64
_PEAK = 0.7
_ATTACK_S = 0.0008
# The noise's level and decay in seconds; then each mode's pitch in Hz, level and decay.
_MATERIALS = {
    "wood": (
        (0.35, 0.004),
        ((640, 1.0, 0.045), (1130, 0.7, 0.03), (1810, 0.5, 0.018), (2950, 0.25, 0.01)),
    ),
    "plastic": (
        (0.5, 0.012),
        ((235, 1.0, 0.035), (410, 0.7, 0.025), (760, 0.45, 0.015), (1420, 0.2, 0.01)),
    ),
    "board": (
        (0.45, 0.015),
        ((105, 1.0, 0.08), (188, 0.8, 0.06), (345, 0.6, 0.04), (710, 0.35, 0.02)),
    ),
    "card": ((0.7, 0.02), ((150, 1.0, 0.04), (290, 0.6, 0.025), (520, 0.3, 0.015))),
    "rubber": ((0.15, 0.005), ((140, 1.0, 0.05), (395, 0.3, 0.09), (910, 0.15, 0.12))),
    "drum": (
        (0.15, 0.01),
        ((72, 1.0, 0.16), (131, 0.7, 0.14), (204, 0.45, 0.15), (352, 0.2, 0.12)),
    ),
}


def knocks() -> dict[str, Samples]:
    return {material: _knock(material) for material in _MATERIALS}


def _knock(material: str) -> Samples:
    (noise_level, noise_s), modes = _MATERIALS[material]
    time_s = times_s(KNOCK_S)
    noise = np.convolve(np.random.default_rng(5).normal(size=len(time_s)), np.ones(9) / 3, "same")
    sound = noise_level * noise * np.exp(-time_s / noise_s)
    for pitch_hz, level, decay_s in modes:
        sound += level * np.exp(-time_s / decay_s) * np.sin(2 * np.pi * pitch_hz * time_s)
    sound *= np.minimum(time_s / _ATTACK_S, 1)
    return peaking_at(_PEAK, faded_out(sound, 0.1))
