"""The folder of logs, which all bikes of one machine share."""

import contextlib
import os
from pathlib import Path

from bike_station.logbook.pages import Heading, LogError, Synopsis, line_of, read_log

MAX_LOGS = 2000
MAX_BYTES = 50 * 1024 * 1024
_LONGEST_LOG_BYTES = 2 * 1024 * 1024
_ENDS_BYTES = 2048


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def append(self, heading: Heading, lines: bytes) -> None:
        """Raises OSError. The first line break ends whatever an earlier failure left unfinished."""
        self.folder.mkdir(parents=True, exist_ok=True)
        first = line_of(heading.table())
        with (self.folder / f"{heading.began_s:.0f}-{heading.id}.ride").open("ab") as file:
            if file.tell() < len(first):
                file.truncate(0)
                file.write(first)
            file.write(b"\n" + lines)

    def prune(self, older_than_s: float) -> None:
        """Delete the logs last written before that UTC, and the oldest beyond the limits."""
        kept_bytes = 0
        for count, path in enumerate(self._paths(), 1):
            # Another bike may be pruning too.
            with contextlib.suppress(OSError):
                status = path.stat()
                kept_bytes += status.st_size
                if count > MAX_LOGS or kept_bytes > MAX_BYTES or status.st_mtime < older_than_s:
                    path.unlink()

    def synopses(self) -> list[Synopsis]:
        """Newest first, and without those that cannot be read."""
        found = []
        for path in self._paths():
            with contextlib.suppress(OSError, LogError), path.open("rb") as file:
                first = file.readline(_ENDS_BYTES)
                file.seek(max(os.fstat(file.fileno()).st_size - _ENDS_BYTES, len(first)))
                log = read_log(first + file.read(_ENDS_BYTES))
                found.append(Synopsis(log.heading, log.seconds[-1]))
        return found

    def content(self, ride_id: str) -> bytes:
        """Empty if there is no such log here."""
        for path in self._paths():
            if path.stem.endswith(f"-{ride_id}"):
                with contextlib.suppress(OSError), path.open("rb") as file:
                    return file.read(_LONGEST_LOG_BYTES)
        return b""

    def delete(self, ride_id: str) -> bool:
        """False if there is no such log here. Raises OSError."""
        paths = [path for path in self._paths() if path.stem.endswith(f"-{ride_id}")]
        for path in paths:
            path.unlink(missing_ok=True)
        return bool(paths)

    def _paths(self) -> list[Path]:
        try:
            return sorted(self.folder.glob("*.ride"), reverse=True)
        except OSError:
            return []
