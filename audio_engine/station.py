"""Joins the world to the mixer, and the mixer to whichever output works."""

import logging
import time
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

from audio_engine.blocks import Samples
from audio_engine.hearing import Hearing
from audio_engine.mixer import Mixer
from audio_engine.outputs.wav_file import WavFile
from audio_engine.scene import Scene
from audio_engine.settings import AudioError, AudioSettings
from network_layer import Station
from park_world import Park

if TYPE_CHECKING:
    from audio_engine.outputs.device import Device

REOPEN_S = 3.0
_LISTEN_EVERY_S = 0.025
_FADE_OUT_S = 0.3
_MOST_RINGS_WAITING = 64

log = logging.getLogger(__name__)


class AudioStation:
    """Raises AudioError if the output that the settings insist on cannot be opened."""

    def __init__(
        self,
        station: Station,
        park: Park,
        settings: AudioSettings,
        monotonic: Callable[[], float] = time.monotonic,
    ) -> None:
        self._settings, self._now = settings, monotonic
        self._hearing = Hearing(station, park)
        self._mixer = Mixer(settings.volume)
        # A device renders on its own thread, which these two are shared with.
        self._scene, _ = self._hearing.listen()
        self._rung: deque[str] = deque(maxlen=_MOST_RINGS_WAITING)
        self._device: Device | None = None
        self._file: WavFile | None = None
        self._problem = ""
        self._listened_at = self._tried_at = monotonic()
        if settings.output != "file":
            self._open_device()
        if self._problem and settings.output == "device":
            raise AudioError(self._problem)
        self._tend_file()

    @property
    def description(self) -> str:
        if self._device:
            return f'The sound plays on "{self._device.name}".'
        if self._settings.output == "device":
            return f"There is no sound for now, because {self._problem}."
        because = f", because {self._problem}" if self._problem else ""
        return f"The sound goes into {self._settings.file}{because}."

    def step(self) -> None:
        """Call it about 100 times a second. Raises AudioError if the file cannot be written."""
        if self._now() - self._listened_at >= _LISTEN_EVERY_S:
            self._listened_at = self._now()
            self._scene, rung = self._hearing.listen()
            if self._device or self._file:
                self._rung.extend(rung)
        if self._settings.output != "file":
            self._tend_device()
        self._tend_file()

    def close(self) -> None:
        """Fades out first."""
        self._scene = Scene()
        device, file, self._device, self._file = self._device, self._file, None, None
        if device:
            time.sleep(_FADE_OUT_S)
            device.close()
        if file:
            try:
                file.write_until(self._now() + _FADE_OUT_S)
            finally:
                file.close()

    def _render(self) -> Samples:
        rung = [self._rung.popleft() for _ in range(len(self._rung))]
        return self._mixer.render(self._scene, rung)

    def _tend_device(self) -> None:
        if self._device and not self._device.playing:
            self._problem = f'"{self._device.name}" stopped playing'
            self._device.close()
            self._device, self._tried_at = None, self._now()
            log.warning("%s Trying the device again until it is back.", self.description)
        elif not self._device and self._now() - self._tried_at >= REOPEN_S:
            self._open_device()
            if self._device:
                log.info("%s", self.description)

    def _open_device(self) -> None:
        from audio_engine.outputs.device import Device  # pygame is slow to load

        try:
            self._device, self._problem = Device(self._settings.device, self._render), ""
        except AudioError as error:
            self._problem = str(error)
        self._tried_at = self._now()

    def _tend_file(self) -> None:
        if self._device or self._settings.output == "device":
            if self._file:
                self._file.close()
                self._file = None
            return
        self._file = self._file or WavFile(self._settings.file, self._render, self._now())
        self._file.write_until(self._now())
