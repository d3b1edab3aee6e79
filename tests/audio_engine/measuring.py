"""Instruments for rendered sound."""

import numpy as np
from scipy import signal
from scipy.io import wavfile

from audio_engine.blocks import RATE_HZ


def level_db(sound):
    return 10 * np.log10(np.mean(np.square(sound, dtype=np.float64)) + 1e-30)


def band(sound, low_hz, high_hz):
    sections = signal.butter(8, (low_hz, high_hz), "bandpass", fs=RATE_HZ, output="sos")
    return signal.sosfilt(sections, sound, axis=0)


def read_wav(path):
    rate_hz, samples = wavfile.read(path)
    assert rate_hz == RATE_HZ
    return samples / 32767
