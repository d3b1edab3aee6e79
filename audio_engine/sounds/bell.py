"""A brass bicycle bell, struck twice."""

import numpy as np

from audio_engine.blocks import RATE_HZ, Samples
from audio_engine.sounds.shaping import faded_out, peaking_at, times_s

PITCHES_HZ = (2093.0, 2349.3, 1760.0, 2637.0, 1568.0)  # pentatonic, so that bells agree
# A dome's modes are not harmonic, and each is a close pair whose beating makes the shimmer.
_MODES = (
    # ratio to the pitch, level, decay in seconds, beats a second
    (1.0, 1.0, 0.42, 5.5),
    (2.61, 0.42, 0.22, 9.0),
    (4.72, 0.16, 0.09, 14.0),
    (7.2, 0.04, 0.035, 21.0),
)
_STRIKES = ((0.0, 0.8), (0.17, 1.0))  # when, and how hard
_ATTACK_S = 0.0015
_PEAK = 0.6
RING_S = 2.56


def ring(pitch_hz: float) -> Samples:
    time_s = times_s(RING_S)
    strike = np.zeros_like(time_s)
    for ratio, level, decay_s, beat_hz in _MODES:
        pair = np.sin(2 * np.pi * pitch_hz * ratio * time_s)
        pair += 0.4 * np.sin(2 * np.pi * (pitch_hz * ratio + beat_hz) * time_s)
        strike += level * np.exp(-time_s / decay_s) * pair
    strike *= np.sin(np.pi / 2 * np.minimum(time_s / _ATTACK_S, 1)) ** 2
    sound = np.zeros_like(time_s)
    for at_s, force in _STRIKES:
        # A whole number of cycles later, so that the second strike adds to the first.
        start = round(round(at_s * pitch_hz) / pitch_hz * RATE_HZ)
        sound[start:] += force * strike[: len(strike) - start]
    return peaking_at(_PEAK, faded_out(sound, 0.5))
