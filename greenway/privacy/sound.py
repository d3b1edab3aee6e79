"""Recordings of the hall's sound. One holds many visits, so a visit's time in it is silenced."""

import os
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile

from greenway.errors import GreenwayError
from greenway.venue.data_folder import DataFolder
from greenway.venue.settings import Venue

_STILL_WRITTEN_S = 5.0
_MARGIN_S = 2.0


@dataclass(frozen=True)
class SoundFile:
    path: Path
    began_s: float  # UTC
    ended_s: float

    @classmethod
    def at(cls, path: Path) -> "SoundFile":
        ended_s = path.stat().st_mtime
        return cls(path, ended_s - soundfile.info(path).duration, ended_s)

    def overlaps(self, began_s: float, ended_s: float) -> bool:
        return self.began_s < ended_s and began_s < self.ended_s


def sound_files(venue: Venue) -> list[SoundFile]:
    folder, found = DataFolder(venue), []
    rolling = sorted(folder.path.glob(f"{folder.sound.stem}*.wav"))
    for path in (*sorted(folder.recordings.glob("*.wav")), *rolling):
        with suppress(OSError, soundfile.SoundFileError):
            found.append(SoundFile.at(path))
    return found


def silence(path: Path, began_s: float, ended_s: float) -> None:
    """Raises GreenwayError."""
    try:
        whole, age = SoundFile.at(path), path.stat()
        if time.time() - whole.ended_s < _STILL_WRITTEN_S:
            raise GreenwayError(f"{path} is still being recorded. Stop that first.")
        try:
            with soundfile.SoundFile(path, "r+") as file:
                first, last = (
                    min(max(round((at_s - whole.began_s) * file.samplerate), 0), file.frames)
                    for at_s in (began_s - _MARGIN_S, ended_s + _MARGIN_S)
                )
                file.seek(first)
                for start in range(first, last, file.samplerate):
                    file.write(np.zeros((min(file.samplerate, last - start), file.channels)))
        finally:
            os.utime(path, ns=(age.st_atime_ns, age.st_mtime_ns))  # That is when its sound ends.
    except (OSError, soundfile.SoundFileError) as error:
        raise GreenwayError(f"{path} cannot be rewritten: {error}") from None
