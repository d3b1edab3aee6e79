"""Tyres on the ground, and the tick of a freewheel."""

import math
from typing import NamedTuple

import numpy as np

from audio_engine.blocks import RATE_HZ, Samples
from audio_engine.sounds.shaping import band
from park_world import Surface

CRUISING_M_S = 7.0
FASTEST_M_S = 14.0  # any faster sounds the same
_WHEEL_M = 2.1  # round the tyre
_TICKS_PER_TURN = 9
_LOOP_FRAMES = 2**18  # 5.5 s. Its pitch never rests, so the ear does not notice it repeat.
FREEWHEELS_M_S = tuple(2 ** (step / 2) for step in range(-1, 9))  # each has a loop of its own


class _Texture(NamedTuple):
    level: float  # root mean square, at cruising speed
    rumble_hz: float
    hiss_hz: float
    hiss: float  # against a rumble of one
    crunch: float  # likewise
    grains_per_s: float = 0.0


# Little lies above 3 kHz, where noise tires the ear.
_TEXTURES = {
    Surface.BOARDS: _Texture(0.06, 140, 420, 0.45, 0.0),
    Surface.PAVING: _Texture(0.045, 210, 800, 0.55, 0.0),
    Surface.PATH: _Texture(0.06, 170, 950, 0.6, 0.5, 260),
    Surface.GRASS: _Texture(0.04, 110, 1700, 0.3, 0.12, 40),
    Surface.SAND: _Texture(0.045, 130, 1150, 1.0, 0.35, 1500),
    Surface.WATER: _Texture(0.06, 300, 1000, 0.9, 0.7, 60),
}


def tyre_loop(surface: Surface) -> Samples:
    """At cruising speed."""
    texture = _TEXTURES[surface]
    rng = np.random.default_rng(list(_TEXTURES).index(surface))
    sound = band(rng.standard_normal(_LOOP_FRAMES), texture.rumble_hz, 0.9)
    sound += texture.hiss * band(rng.standard_normal(_LOOP_FRAMES), texture.hiss_hz, 0.9)
    if texture.crunch:
        struck = rng.random(_LOOP_FRAMES) < texture.grains_per_s / RATE_HZ
        sound += texture.crunch * band(struck * rng.uniform(-1, 1, _LOOP_FRAMES), 1900, 0.6)
    # No wheel is quite round, and the slight pulse tells the ear how fast it turns.
    turns = round(_LOOP_FRAMES / RATE_HZ * CRUISING_M_S / _WHEEL_M)
    sound *= 1 + 0.14 * np.sin(np.linspace(0, turns * math.tau, _LOOP_FRAMES, endpoint=False))
    samples: Samples = (sound * texture.level / sound.std()).astype(np.float32)
    return samples


def tyre_gain_and_pitch(speed_m_s: float) -> tuple[float, float]:
    pace = min(speed_m_s, FASTEST_M_S) / CRUISING_M_S
    return pace**0.8, 0.65 + 0.35 * pace


def freewheel_loop(speed_m_s: float) -> Samples:
    """From one tick to the next."""
    since_s = np.arange(round(RATE_HZ * _WHEEL_M / _TICKS_PER_TURN / speed_m_s)) / RATE_HZ
    age = since_s / 0.0007
    return np.asarray(0.09 * age * np.exp(-age) * np.sin(math.tau * 3100 * since_s), np.float32)


def freewheel_and_pitch(speed_m_s: float) -> tuple[float, float]:
    """The nearest of `FREEWHEELS_M_S`. One loop for all speeds would turn ticks into thuds."""
    speed_m_s = min(max(speed_m_s, FREEWHEELS_M_S[0]), FASTEST_M_S)
    nearest_m_s = FREEWHEELS_M_S[round(2 * math.log2(speed_m_s)) + 1]
    return nearest_m_s, speed_m_s / nearest_m_s
