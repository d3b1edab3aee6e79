"""Tyres on the ground, and the tick of a freewheel."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from audio_engine.blocks import BLOCK_FRAMES, RATE_HZ, Glide, Samples, silence
from park_world import Surface

CRUISING_M_S = 7.0
FASTEST_M_S = 14.0  # any faster sounds the same
_WHEEL_M = 2.1  # round the tyre
_TICKS_PER_TURN = 9
_LOOP_FRAMES = 2**19  # 11 s, too long for the ear to notice it repeat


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


def _band(noise: np.ndarray, centre_hz: float, octaves: float) -> np.ndarray:
    """Filtered round a circle, so that the end joins the start. Its mean square is one."""
    hz = np.maximum(np.fft.rfftfreq(len(noise), 1 / RATE_HZ), 1.0)
    shape = np.exp(-0.5 * (np.log2(hz / centre_hz) / octaves) ** 2) / np.sqrt(hz)
    band: np.ndarray = np.fft.irfft(np.fft.rfft(noise) * shape)
    band /= band.std()
    return band


@cache
def _loop(surface: Surface) -> Samples:
    texture = _TEXTURES[surface]
    rng = np.random.default_rng(list(_TEXTURES).index(surface))
    sound = _band(rng.standard_normal(_LOOP_FRAMES), texture.rumble_hz, 0.9)
    sound += texture.hiss * _band(rng.standard_normal(_LOOP_FRAMES), texture.hiss_hz, 0.9)
    if texture.crunch:
        struck = rng.random(_LOOP_FRAMES) < texture.grains_per_s / RATE_HZ
        sound += texture.crunch * _band(struck * rng.uniform(-1, 1, _LOOP_FRAMES), 1900, 0.6)
    samples: Samples = (sound * texture.level / sound.std()).astype(np.float32)
    return samples


def lay_surfaces() -> None:
    """Synthesise every surface now, so that no block has to wait for one."""
    for surface in _TEXTURES:
        _loop(surface)


class Tyres:
    def __init__(self, seed: int) -> None:
        self._speed = Glide(0.08)
        self._shares = {surface: Glide(0.08) for surface in _TEXTURES}
        self._freewheel = Glide(0.05)
        self._position = float(seed % _LOOP_FRAMES)
        self._turns = 0.0

    def block(self, speed_m_s: float, surface: Surface, coasting: bool) -> Samples:
        if not (speed_m_s or self._speed.value):
            return silence()
        speeds_m_s = self._speed.towards(min(speed_m_s, FASTEST_M_S)).astype(np.float64)
        speeds_m_s = np.maximum(speeds_m_s, 0.0)
        turns = self._turns + np.cumsum(speeds_m_s) / (_WHEEL_M * RATE_HZ)
        self._turns = float(turns[-1] % 1)
        pace = speeds_m_s / CRUISING_M_S
        # No wheel is quite round, and the slight pulse tells the ear how fast it turns.
        sound = self._rolling(pace, surface) * pace**0.8 * (1 + 0.14 * np.sin(math.tau * turns))
        if coasting or self._freewheel.value:
            loudness = self._freewheel.towards(float(coasting)) * np.minimum(speeds_m_s, 1.0)
            sound += loudness * _ticks(turns, speeds_m_s)
        samples: Samples = sound.astype(np.float32)
        return samples

    def _rolling(self, pace: np.ndarray, surface: Surface) -> np.ndarray:
        """The ground's loop, played faster and so higher as the bike speeds up."""
        positions = self._position + np.cumsum(0.65 + 0.35 * pace)
        self._position = float(positions[-1] % _LOOP_FRAMES)
        before = positions.astype(np.intp)
        sound = np.zeros(BLOCK_FRAMES)
        for each, share in self._shares.items():
            if each is surface or share.value:
                early, late = (_loop(each)[(before + n) % _LOOP_FRAMES] for n in (0, 1))
                between = early + (late - early) * (positions - before)
                sound += share.towards(float(each is surface)) * between
        return sound


def _ticks(turns: np.ndarray, speeds_m_s: np.ndarray) -> np.ndarray:
    ticks_per_s = np.maximum(speeds_m_s, 0.1) / _WHEEL_M * _TICKS_PER_TURN
    since_s = (turns * _TICKS_PER_TURN) % 1 / ticks_per_s
    age = since_s / 0.0007
    ticks: np.ndarray = 0.09 * age * np.exp(-age) * np.sin(math.tau * 3100 * since_s)
    return ticks
