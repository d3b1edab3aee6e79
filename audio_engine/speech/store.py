"""Keeps what was spoken lately on disk. What cannot be read or written is merely spoken anew."""

import hashlib
import io
import os
from collections.abc import Callable
from contextlib import suppress

import numpy as np
import soundfile

from audio_engine.blocks import RATE_HZ, Samples
from character_data.saving import write_whole
from network_layer.client.assets import drop_the_least_used
from park_world.cache import cache_folder

VERSION = 1
MOST_BYTES = 64 * 2**20
_FULL_SCALE = 2**15


def stored(recipe: tuple[object, ...], speak: Callable[[], Samples]) -> Samples:
    name = hashlib.sha256(ascii((VERSION, recipe)).encode()).hexdigest()[:32]
    path = cache_folder() / "speech" / f"{name}.flac"
    try:
        whole, _ = soundfile.read(path, dtype="int16")
    except (OSError, soundfile.SoundFileError):
        whole = np.round(speak() * (_FULL_SCALE - 1)).astype(np.int16)
        flac = io.BytesIO()
        with suppress(OSError, soundfile.SoundFileError):
            path.parent.mkdir(parents=True, exist_ok=True)
            soundfile.write(flac, whole, RATE_HZ, format="FLAC")
            write_whole(path, flac.getvalue(), durable=False)
            drop_the_least_used(path.parent, MOST_BYTES)
    else:
        with suppress(OSError):
            os.utime(path)
    return np.asarray(whole / np.float32(_FULL_SCALE), np.float32)
