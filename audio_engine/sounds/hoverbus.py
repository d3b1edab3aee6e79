"""The hoverbus: a warm hum with a propeller's flutter, the rush of air, and two chimes."""

import numpy as np

from audio_engine.blocks import RATE_HZ, Samples
from audio_engine.sounds.shaping import faded_out, peaking_at, times_s

HUM_HZ = 110.0
OPENING_HZ, CLOSING_HZ = (523.3, 659.3, 784.0, 1046.5), (784.0, 659.3)
_LOOP_S = 4.0  # Every frequency in a loop is a multiple of its inverse.
# A ratio to the hum, a level, and how many times a second it beats with its twin.
_PARTIALS = ((1, 1.0, 0.5), (1.5, 0.45, 0.75), (2, 0.6, 1.0), (3, 0.3, 1.25), (5, 0.12, 1.75))
_FLUTTER_HZ = 7.0
_NOTE_S, _RINGS_S = 0.2, 1.8
_BAR_MODES = ((1.0, 1.0, 0.55), (4.0, 0.18, 0.12))  # a ratio, a level and a decay in seconds
_FASTEST_M_S = 12.0


def hum_loop() -> Samples:
    time_s = times_s(_LOOP_S)
    sound = np.zeros_like(time_s)
    for ratio, level, beat_hz in _PARTIALS:
        for hertz, share in ((HUM_HZ * ratio, 1.0), (HUM_HZ * ratio + beat_hz, 0.35)):
            sound += level * share * np.sin(2 * np.pi * hertz * time_s + ratio)
    sound *= 1 + 0.22 * np.sin(2 * np.pi * _FLUTTER_HZ * time_s)
    return peaking_at(0.3, sound)


def air_loop() -> Samples:
    count = round(_LOOP_S * RATE_HZ)
    hertz = np.fft.rfftfreq(count, 1 / RATE_HZ)
    levels = hertz / (hertz + 200) / (1 + (hertz / 600) ** 2)
    turns = np.random.default_rng(0).random(len(hertz))
    sound = np.fft.irfft(levels * np.exp(2j * np.pi * turns), count)
    return peaking_at(0.25, sound)


def chime(notes_hz: tuple[float, ...]) -> Samples:
    time_s = times_s(_NOTE_S * len(notes_hz) + _RINGS_S)
    sound = np.zeros_like(time_s)
    for number, hertz in enumerate(notes_hz):
        since_s = np.maximum(time_s - number * _NOTE_S, 0)
        for ratio, level, decay_s in _BAR_MODES:
            swell = np.minimum(since_s / 0.004, 1) * np.exp(-since_s / decay_s)
            sound += level * swell * np.sin(2 * np.pi * hertz * ratio * since_s)
    return peaking_at(0.45, faded_out(sound, 0.4))


def hum_gain_and_pitch(level_m_s: float, climb_m_s: float) -> tuple[float, float]:
    """It rises by a fifth at full speed, and further as it climbs."""
    effort = min(level_m_s / _FASTEST_M_S, 1.0) + max(-0.2, min(climb_m_s / 6, 0.5))
    return 0.45 + 0.2 * max(effort, 0.0), 1 + 0.5 * effort


def air_gain(level_m_s: float) -> float:
    return float(0.6 * min(level_m_s / _FASTEST_M_S, 1.0) ** 1.5)
