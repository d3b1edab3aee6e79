"""A WAV file that grows in real time, is valid at every moment, and never fills the disk."""

import contextlib
import wave
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from audio_engine.blocks import BLOCK_S, CHANNELS, RATE_HZ, Samples
from audio_engine.settings import AudioError

LONGEST_S = 300.0  # 58 MB
_CATCH_UP_S = 2.0  # a longer stall, such as a suspended machine, is left out


class WavFile:
    """When full, `park.wav` becomes `park.previous.wav` and starts again."""

    def __init__(
        self, path: Path, render: Callable[[], Samples], now: float, longest_s: float = LONGEST_S
    ) -> None:
        self._path, self._render = path, render
        self._written_until = now
        self._most_frames = longest_s * RATE_HZ
        with self._explained():
            if path.exists() and not path.is_file():
                raise AudioError(f"cannot write the sound to {path}: it is not an ordinary file")
            path.parent.mkdir(parents=True, exist_ok=True)
            self._open()

    def write_until(self, now: float) -> None:
        self._written_until = max(self._written_until, now - _CATCH_UP_S)
        with self._explained():
            while self._written_until + BLOCK_S <= now:
                if self._wave.getnframes() >= self._most_frames:
                    self.close()
                    self._path.replace(self._path.with_suffix(f".previous{self._path.suffix}"))
                    self._open()
                self._wave.writeframes(np.rint(self._render() * 32767).astype(np.int16).tobytes())
                self._written_until += BLOCK_S

    def close(self) -> None:
        with self._explained(), self._file:
            self._wave.close()

    def _open(self) -> None:
        # Unbuffered, and `wave` mends the header after each write, so being killed does no harm.
        self._file = self._path.open("wb", buffering=0)
        self._wave = wave.Wave_write(self._file)
        self._wave.setparams((CHANNELS, 2, RATE_HZ, 0, "NONE", ""))
        self._wave.writeframes(b"")

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise AudioError(f"cannot write the sound to {self._path}: {error.strerror}") from error
