"""Every clip that a station plays: its own at once, and others when they have been loaded."""

import logging
import math
import queue
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from audio_engine.blocks import RATE_HZ, Samples
from audio_engine.scene import Clip
from audio_engine.sounds.bell import PITCHES_HZ, ring
from audio_engine.sounds.decoding import SoundFileError
from audio_engine.sounds.knocks import knocks
from audio_engine.sounds.signals import signals
from audio_engine.sounds.steps import steps_loop
from audio_engine.sounds.tyres import FREEWHEELS_M_S, freewheel_loop, tyre_loop
from park_world import Surface
from park_world.cache import cached

MOST_BYTES = 256 * 2**20  # of one shelf
_MOST_CLIPS = 256
_IDLE_S = 60.0
_IDLE_WHEN_FULL_S = 2.0
_RETRY_S = 30.0
_CODE = ("audio_engine/sounds", "audio_engine/blocks.py")

log = logging.getLogger(__name__)


class MakeClip(Protocol):
    def __call__(self, samples: Samples, rate_hz: int = RATE_HZ, lasts_s: float = 0.0) -> Clip: ...


class Kit:
    """The sounds of bikes, feet, loose bodies and the starter."""

    def __init__(self, clip: MakeClip) -> None:
        loops = cached("sound-surfaces", list(Surface), _CODE, _loops_by_surface)
        self.tyres = {surface: clip(tyres) for surface, (tyres, _) in loops.items()}
        self.steps = {surface: clip(steps) for surface, (_, steps) in loops.items()}
        self.freewheels = {speed: clip(freewheel_loop(speed)) for speed in FREEWHEELS_M_S}
        self.bells = [clip(ring(pitch_hz)) for pitch_hz in PITCHES_HZ]
        self.knocks = {material: clip(samples) for material, samples in knocks().items()}
        self.signals = {name: clip(samples) for name, samples in signals().items()}


def _loops_by_surface() -> dict[Surface, tuple[Samples, Samples]]:
    return {surface: (tyre_loop(surface), steps_loop(surface)) for surface in Surface}


@dataclass
class _Entry:
    asked_s: float
    retry_s: float = -math.inf
    clip: Clip | None = None
    has_failed: bool = False


class Shelf:
    """Loads clips by name, one at a time on a thread of its own, and forgets the unwanted."""

    def __init__(self, load: Callable[[str], Clip | None], most_bytes: int = MOST_BYTES) -> None:
        self._load, self._most_bytes = load, most_bytes
        self._entries: dict[str, _Entry] = {}
        self._wanted: queue.SimpleQueue[tuple[str, _Entry] | None] = queue.SimpleQueue()
        threading.Thread(target=self._work, name="shelf", daemon=True).start()

    @property
    def is_idle(self) -> bool:
        return self._wanted.empty()

    def get(self, name: str, now: float) -> Clip | None:
        """Ask again and again, for as long as it is wanted."""
        if (entry := self._entries.get(name)) is None:
            if len(self._entries) >= _MOST_CLIPS:
                return None
            entry = self._entries[name] = _Entry(now)
        entry.asked_s = now
        if now >= entry.retry_s:
            entry.retry_s = math.inf
            self._wanted.put((name, entry))
        return entry.clip

    def tidy(self, now: float) -> None:
        idle_s = _IDLE_WHEN_FULL_S if self._is_full() else _IDLE_S
        self._entries = {n: e for n, e in self._entries.items() if now - e.asked_s < idle_s}

    def close(self) -> None:
        self._entries = {}
        self._wanted.put(None)

    def _is_full(self) -> bool:
        clips = [entry.clip for entry in list(self._entries.values())]
        return sum(2 * clip.frames for clip in clips if clip) >= self._most_bytes

    def _work(self) -> None:
        for name, entry in iter(self._wanted.get, None):
            if self._entries.get(name) is not entry:
                continue
            try:
                if self._is_full():
                    raise MemoryError(f"sounds in range already take {self._most_bytes >> 20} MB")
                entry.clip = self._load(name)
            except Exception as error:  # One bad sound must not silence the rest.
                if not entry.has_failed:
                    log.warning("the sound %.24r cannot be played: %s", name, error)
                entry.has_failed = True
                if not isinstance(error, SoundFileError):  # That would only fail again.
                    entry.retry_s = entry.asked_s + _RETRY_S
