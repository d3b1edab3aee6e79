"""Footsteps: a heel and then a toe, no two alike."""

import numpy as np

from audio_engine.blocks import RATE_HZ, Samples
from audio_engine.sounds.shaping import band, peaking_at
from park_world import Surface

WALKING_M_S = 1.3
STEPS_PER_S = 1.8
_STEPS = 8
_PEAK = 0.16
_TREADS = {
    # the thud's pitch, the scuff's pitch, its level against the thud, and its decay in seconds
    Surface.BOARDS: (130, 700, 0.5, 0.025),
    Surface.PAVING: (170, 1400, 0.7, 0.014),
    Surface.PATH: (120, 1900, 0.6, 0.05),
    Surface.GRASS: (90, 2200, 0.2, 0.06),
    Surface.SAND: (90, 1200, 0.45, 0.07),
    Surface.WATER: (260, 1500, 1.0, 0.09),
}


def steps_loop(surface: Surface) -> Samples:
    """At a walk."""
    thud_hz, scuff_hz, scuff, scuff_s = _TREADS[surface]
    rng = np.random.default_rng(thud_hz + scuff_hz)
    frames = round(RATE_HZ / STEPS_PER_S)
    thuds, scuffs = (
        band(rng.standard_normal(_STEPS * frames), hz, 0.6).reshape(_STEPS, frames)
        for hz in (thud_hz, scuff_hz)
    )
    sound = np.zeros((_STEPS, frames))
    for at_s, force in ((0.0, 1.0), (0.09, 0.45)):
        since_s = np.maximum(np.arange(frames) / RATE_HZ - at_s, 0)
        both = thuds * np.exp(-since_s / 0.022) + scuff * scuffs * np.exp(-since_s / scuff_s)
        sound += force * rng.uniform(0.7, 1, (_STEPS, 1)) * -np.expm1(-since_s / 0.002) * both
    sound *= np.linspace(10, 0, frames).clip(max=1)
    return peaking_at(_PEAK, sound.ravel())


def steps_gain_and_pitch(speed_m_s: float, size: float) -> tuple[float, float]:
    """A fit to the cadence of the drawn gait, for an adult at that scale."""
    pace = min(speed_m_s / WALKING_M_S / size**0.5, 3.2) ** 0.45
    return pace * min(size, 2.0) ** 0.5, max(pace, 0.7) / size**0.5
