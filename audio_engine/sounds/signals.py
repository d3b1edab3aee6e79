"""A starter's beeps and the bell for the last lap, which the whole hall hears alike."""

import numpy as np

from audio_engine.blocks import Samples
from audio_engine.sounds.shaping import faded_out, peaking_at, times_s
from character_data.rotations import Floats

BEEP, GO, LAST_LAP = "@beep", "@go", "@last-lap"  # No object has such an id.
BEEP_HZ, GO_HZ, LAST_LAP_HZ = 660.0, 1320.0, 880.0
_LEVEL = 0.4
_EDGE_S = 0.01
_STROKES, _STROKE_S = 6, 0.22
_BELL_MODES = ((1.0, 1.0), (2.0, 0.5), (2.4, 0.4), (3.0, 0.2), (4.1, 0.15))  # ratio and level


def _finished(sound: Floats, time_s: Floats) -> Samples:
    return peaking_at(_LEVEL, faded_out(sound * np.minimum(time_s / _EDGE_S, 1), _EDGE_S))


def _beep(pitch_hz: float, lasts_s: float) -> Samples:
    time_s = times_s(lasts_s)
    turns_rad = 2 * np.pi * pitch_hz * time_s
    return _finished(np.sin(turns_rad) + 0.15 * np.sin(3 * turns_rad), time_s)


def _hand_bell() -> Samples:
    time_s = times_s(3.0)
    sound = np.zeros_like(time_s)
    for stroke in range(_STROKES):
        since_s = np.maximum(time_s - stroke * _STROKE_S, 0)
        for ratio, level in _BELL_MODES:
            swell = np.minimum(since_s / 0.002, 1) * np.exp(-since_s * ratio / 0.4)
            sound += level * swell * np.sin(2 * np.pi * LAST_LAP_HZ * ratio * time_s)
    return _finished(sound, time_s)


def signals() -> dict[str, Samples]:
    return {BEEP: _beep(BEEP_HZ, 0.18), GO: _beep(GO_HZ, 0.7), LAST_LAP: _hand_bell()}
