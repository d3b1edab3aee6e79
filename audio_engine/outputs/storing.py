"""Decides which file gets the mix, so that no voice is stored before everyone can know."""

import logging
import math
from collections import deque

import numpy as np

from audio_engine.blocks import BLOCK_S, Samples
from audio_engine.outputs.files import FALL_BACK_S, Recorder, RollingFile
from audio_engine.settings import AudioSettings
from network_layer.kinds.sounds import RECORDING_NOTICE_S

_ECHOES_S = 6.0  # after which no voice is left in any reverberation
_MOST_WAITING_BLOCKS = round(10 / BLOCK_S)

log = logging.getLogger(__name__)


class Storing:
    """Blocks come from whichever thread renders, and are written from the station's own."""

    def __init__(self, settings: AudioSettings) -> None:
        self._settings = settings
        self._file: RollingFile | None = None
        if settings.output == "file":
            self._file = RollingFile(settings.file, settings.layout)
        self._recorder = Recorder(settings.recordings, settings.layout)
        self._waiting: deque[tuple[Samples, bool]] = deque(maxlen=_MOST_WAITING_BLOCKS)
        self._known_since = math.inf
        self._is_asked = self._is_known = False
        self._falls_back = settings.output == "auto"
        self._fall_back_left_s, self._voiced_at = FALL_BACK_S, -math.inf

    @property
    def has_file(self) -> bool:
        return self._file is not None

    @property
    def records(self) -> bool:
        """What the walls are to show."""
        return self._settings.output == "file" or (self._is_asked and not self._recorder.problem)

    @property
    def may_hold_voices(self) -> bool:
        """Whether the mix may have voices from microphones in it."""
        return self._is_known if self._settings.output == "file" else not self._falls_back

    def keep(self, block: Samples) -> None:
        if (recorded := self._is_asked and self._is_known) or self._file:
            self._waiting.append((block, recorded))

    def write(self) -> None:
        """Raises AudioError if the output's file cannot be written."""
        waiting = [self._waiting.popleft() for _ in range(len(self._waiting))]
        if waiting and self._file:
            self._file.write(np.concatenate([block for block, _ in waiting]))
            self._fall_back_left_s -= len(waiting) * BLOCK_S
        if self._is_asked and (recorded := [block for block, is_kept in waiting if is_kept]):
            self._recorder.write(np.concatenate(recorded))

    def tend(self, now: float, *, plays: bool, asked: bool, hub_knows: bool) -> None:
        self._known_since = min(self._known_since, now) if hub_knows else math.inf
        self._is_known = self.records and now - self._known_since >= RECORDING_NOTICE_S
        if self._is_asked and not asked:
            self._recorder.close()
        self._is_asked = asked
        if self._settings.output == "auto":
            self._tend_fall_back(now, wanted=not (plays or asked))

    def close(self) -> None:
        try:
            self.write()
        finally:
            self._recorder.close()
            if self._file:
                self._file.close()

    def _tend_fall_back(self, now: float, *, wanted: bool) -> None:
        if self._file and self._fall_back_left_s <= 0:
            log.warning(
                "There is still no sound device. To spare the disk, %s ends here, after %g minutes."
                ' To go on writing it, set audio.output = "file".',
                self._settings.file,
                FALL_BACK_S / 60,
            )
        if wanted and self._fall_back_left_s > 0:
            self._falls_back = True
            if self._file is None and now - self._voiced_at >= _ECHOES_S:
                self._waiting.clear()
                self._file = RollingFile(self._settings.file, self._settings.layout)
            return
        if self._file:
            self._file.close()
        self._file, self._falls_back, self._voiced_at = None, False, now
