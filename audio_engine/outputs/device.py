"""A sound device, through the SDL inside pygame. Importing this module loads pygame."""

import ctypes
import os
import time
from collections.abc import Callable

import numpy as np

from audio_engine.blocks import BLOCK_FRAMES, CHANNELS, RATE_HZ, Samples, ramp
from audio_engine.settings import AudioError

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
from pygame._sdl2 import audio

_CHUNK_FRAMES = 2 * BLOCK_FRAMES
_STALLED_S = 3.0
_SDL_INIT_AUDIO = 0x10
_SDL_AUDIO_PLAYING = 1

# The same SDL, for what pygame lacks. Calls made this way also let go of Python's lock.
_sdl = ctypes.CDLL(audio.__file__)
_sdl.SDL_GetError.restype = ctypes.c_char_p


class Device:
    """Calls `render` from SDL's thread until it is closed. Raises AudioError if it cannot open."""

    def __init__(self, wanted: str | None, render: Callable[[], Samples]) -> None:
        self._render = render
        self._started = False
        # Otherwise SDL swallows the signal that asks this process to end.
        _sdl.SDL_SetHint(b"SDL_NO_SIGNAL_HANDLERS", b"1")
        # Starting SDL's audio afresh each time finds a device that has just been plugged in.
        if _sdl.SDL_InitSubSystem(_SDL_INIT_AUDIO):
            cause = _sdl.SDL_GetError().decode(errors="replace")
            raise AudioError(f"this machine has no working sound system ({cause})")
        try:
            self.name = choose_device(
                audio.get_audio_device_names(False), wanted or _default_name()
            )
            self._device = audio.AudioDevice(
                self.name, False, RATE_HZ, audio.AUDIO_F32, CHANNELS, _CHUNK_FRAMES, 0, self._fill
            )
        except (AudioError, RuntimeError) as error:
            _sdl.SDL_QuitSubSystem(_SDL_INIT_AUDIO)
            if isinstance(error, AudioError):
                raise
            raise AudioError(f"the sound device would not open ({error})") from error
        self._filled_at = time.monotonic()
        _sdl.SDL_PauseAudioDevice(self._device.deviceid, 0)

    @property
    def playing(self) -> bool:
        """SDL goes on asking for sound after a device has vanished, so its status counts too."""
        status: int = _sdl.SDL_GetAudioDeviceStatus(self._device.deviceid)
        return status == _SDL_AUDIO_PLAYING and time.monotonic() - self._filled_at < _STALLED_S

    def close(self) -> None:
        # pygame's pause and close keep Python's lock while waiting for a callback that needs it.
        _sdl.SDL_PauseAudioDevice(self._device.deviceid, 1)
        self._device.close()
        _sdl.SDL_QuitSubSystem(_SDL_INIT_AUDIO)

    def _fill(self, _: audio.AudioDevice, memory: memoryview) -> None:
        for block in np.frombuffer(memory, np.float32).reshape(-1, BLOCK_FRAMES, CHANNELS):
            block[:] = self._render()
            if not self._started:
                block *= ramp(0.0, 1.0)[:, None]
                self._started = True
        self._filled_at = time.monotonic()


def choose_device(names: list[str], wanted: str | None) -> str:
    if not names:
        raise AudioError("this machine has no sound device")
    if wanted in names:
        return wanted
    for name in names:
        if (wanted or "").casefold() in name.casefold():
            return name
    known = ", ".join(f'"{name}"' for name in names)
    raise AudioError(f'no sound device has "{wanted}" in its name. Known: {known}')


def _default_name() -> str | None:
    """pygame opens devices only by name. PulseAudio and PipeWire can name theirs; ALSA cannot."""
    name, specification = ctypes.c_char_p(), ctypes.create_string_buffer(64)
    if _sdl.SDL_GetDefaultAudioInfo(ctypes.byref(name), specification, 0) or not name.value:
        return None
    text = name.value.decode(errors="replace")
    _sdl.SDL_free(name)
    return text
