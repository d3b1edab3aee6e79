"""Sound devices, through the SDL inside pygame.

Samples pass through SDL's own queues, so no Python runs on its threads, and closing a device
cannot deadlock. SDL counts its users: each stream comes and goes without touching the others.
"""

import ctypes
import importlib.util
import re
import unicodedata
from functools import cache
from pathlib import Path

import numpy as np

from audio_engine.blocks import BLOCK_FRAMES, RATE_HZ, Samples
from audio_engine.settings import MAX_CHANNELS, AudioError

_INIT_AUDIO, _FLOAT32, _PLAYING = 0x10, 0x8120, 1
_SAMPLE_BYTES = 4
# What PipeWire and PulseAudio offer when they find no card.
_STAND_INS = ("Dummy Output", "Dummy-Ausgabe")


class _Spec(ctypes.Structure):
    _fields_ = (
        ("rate_hz", ctypes.c_int),
        ("format", ctypes.c_uint16),
        ("channels", ctypes.c_uint8),
        ("silence", ctypes.c_uint8),
        ("frames", ctypes.c_uint16),
        ("padding", ctypes.c_uint16),
        ("size", ctypes.c_uint32),
        ("callback", ctypes.c_void_p),
        ("user", ctypes.c_void_p),
    )


@cache
def _library() -> ctypes.CDLL:
    """Found by way of a module that is linked to it, since importing pygame is slow."""
    package = importlib.util.find_spec("pygame")
    assert package and package.origin
    folder = Path(package.origin).parent
    sdl = ctypes.CDLL(str(next(p for n in ("SDL2.dll", "base.*.so") for p in folder.glob(n))))
    sdl.SDL_GetError.restype = sdl.SDL_GetAudioDeviceName.restype = ctypes.c_char_p
    # Otherwise SDL swallows the signal that asks this process to end.
    sdl.SDL_SetHint(b"SDL_NO_SIGNAL_HANDLERS", b"1")
    sdl.SDL_SetHint(b"SDL_AUDIO_DEVICE_APP_NAME", b"Greenway")
    return sdl


class Stream:
    """A device that plays, or captures, some of its `channels`, which count from 1.

    Raises AudioError if it cannot be opened. With `own_width`, the card is opened with all the
    channels that it has, so that SDL mixes none of them together.
    """

    def __init__(
        self, wanted: str | None, channels: tuple[int, ...], *, captures: bool, own_width: bool
    ) -> None:
        self._sdl = sdl = _library()
        if sdl.SDL_InitSubSystem(_INIT_AUDIO):
            raise AudioError(f"this machine has no working sound system ({self._cause()})")
        try:
            self._open(wanted, channels, captures, own_width)
        except AudioError:
            sdl.SDL_QuitSubSystem(_INIT_AUDIO)
            raise
        self._columns = [channel - 1 for channel in channels]
        sdl.SDL_PauseAudioDevice(self._id, 0)

    @property
    def works(self) -> bool:
        """False once it has been unplugged: close it, and open another."""
        return bool(self._sdl.SDL_GetAudioDeviceStatus(self._id) == _PLAYING)

    @property
    def queued_frames(self) -> int:
        return int(self._sdl.SDL_GetQueuedAudioSize(self._id)) // (_SAMPLE_BYTES * self._width)

    def write(self, block: Samples) -> None:
        """(frames, channels)"""
        frames = np.zeros((len(block), self._width), np.float32)
        frames[:, self._columns] = block
        self._sdl.SDL_QueueAudio(self._id, frames.tobytes(), frames.nbytes)

    def read(self) -> Samples:
        """The whole blocks that have been captured since the last call, (frames, channels)."""
        count = self.queued_frames // BLOCK_FRAMES * BLOCK_FRAMES
        frames = np.zeros((count, self._width), np.float32)
        self._sdl.SDL_DequeueAudio(self._id, ctypes.c_void_p(frames.ctypes.data), frames.nbytes)
        return frames[:, self._columns]

    def close(self) -> None:
        self._sdl.SDL_CloseAudioDevice(self._id)
        self._sdl.SDL_QuitSubSystem(_INIT_AUDIO)

    def _open(
        self, wanted: str | None, channels: tuple[int, ...], captures: bool, own_width: bool
    ) -> None:
        sdl = self._sdl
        exact = _exact_names(captures)
        names = [name.decode(errors="replace") for name in exact]
        number = choose_device(names, wanted or self._default_name(captures))
        if wanted:
            _twins(wanted, captures).check(names, number)
        self.name, self._width, own = names[number], max(channels), _Spec()
        if own_width:
            sdl.SDL_GetAudioDeviceSpec(number, captures, ctypes.byref(own))
            if 0 < own.channels < self._width:
                raise AudioError(f'"{self.name}" has no channel {self._width}')
            # ALSA does not say how many it has.
            self._width = min(own.channels or self._width + self._width % 2, MAX_CHANNELS)
        spec = _Spec(RATE_HZ, _FLOAT32, self._width, frames=BLOCK_FRAMES)
        self._id = sdl.SDL_OpenAudioDevice(exact[number], captures, ctypes.byref(spec), None, 0)
        if not self._id:
            raise AudioError(f'"{self.name}" would not open ({self._cause()})')

    def _default_name(self, captures: bool) -> str | None:
        """PulseAudio and PipeWire can name theirs; ALSA cannot."""
        name = ctypes.c_char_p()
        self._sdl.SDL_GetDefaultAudioInfo(ctypes.byref(name), ctypes.byref(_Spec()), captures)
        text = name.value and name.value.decode(errors="replace")
        self._sdl.SDL_free(name)
        return text or None

    def _cause(self) -> str:
        return str(self._sdl.SDL_GetError().decode(errors="replace"))


def device_names(captures: bool) -> list[str]:
    """It opens none of them."""
    if _library().SDL_InitSubSystem(_INIT_AUDIO):
        return []
    names = [name.decode(errors="replace") for name in _exact_names(captures)]
    _library().SDL_QuitSubSystem(_INIT_AUDIO)
    return names


def _exact_names(captures: bool) -> list[bytes]:
    numbers = range(_library().SDL_GetNumAudioDevices(captures))
    return [_library().SDL_GetAudioDeviceName(number, captures) or b"" for number in numbers]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


class Twins:
    """Devices that only their order tells apart. With one unplugged, the others move up."""

    def __init__(self) -> None:
        self._most = 0

    def check(self, names: list[str], chosen: int) -> None:
        """Raises AudioError if the chosen one could be someone else's."""
        makes = [re.sub(r" \(\d+\)$", "", name) for name in names]
        count = makes.count(makes[chosen])
        if count < self._most:
            raise AudioError(
                f'one of {self._most} devices called "{makes[chosen]}" is missing, '
                "and the others may be in use: plug it in again, or restart"
            )
        self._most = count


@cache
def _twins(wanted: str, captures: bool) -> Twins:
    return Twins()


def choose_device(names: list[str], wanted: str | None) -> int:
    """The place in `names` of a name, or of a part of one. "USB #2" is the second with "USB"."""
    if all(name in _STAND_INS for name in names):
        raise AudioError("this machine has no sound device")
    if wanted in names:
        return names.index(wanted)
    counted = re.fullmatch(r"(.*?) *#([1-9][0-9]?)", wanted or "")
    part, nth = (counted[1], int(counted[2])) if counted else (wanted or "", 1)
    matches = [number for number, name in enumerate(names) if _folded(part) in _folded(name)]
    if len(matches) >= nth:
        return matches[nth - 1]
    known = ", ".join(f'"{name}"' for name in names)
    lack = f"fewer than {nth} sound devices have" if matches else "no sound device has"
    raise AudioError(f'{lack} "{part}" in {"their" if matches else "its"} name. Known: {known}')
