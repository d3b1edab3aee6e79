"""The log of links, chat and staff's actions, in which a complaint can be looked into.

Each day and kind has a file of JSON lines, so that a flood of one kind pushes out no other, and
so that forgetting is deleting a file. Any thread or process may append and read.
"""

import json
import logging
import math
import os
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path

FORMAT_VERSION = 1
LINK, CHAT, STAFF = KINDS = ("link", "chat", "staff")
KEEP_DAYS = 30
MAX_FILE_BYTES = 4 * 1024 * 1024
MAX_BYTES = 200 * 1024 * 1024
MAX_TEXT = 500
FULL = "the log is full for today"
_DAY_S = 86_400

log = logging.getLogger(__name__)

Record = Callable[[str, str, str, str], None]
"""Takes a kind, who, what and details."""


@dataclass(frozen=True)
class Entry:
    time_s: float  # UTC
    kind: str
    who: str
    what: str
    details: str = ""


def unrecorded(kind: str, who: str, what: str, details: str = "") -> None:
    """For a hub that keeps no log."""


class AuditLog:
    def __init__(
        self, folder: Path, keep_days: int = KEEP_DAYS, utc: Callable[[], float] = time.time
    ) -> None:
        """With `keep_days` 0, nothing is written."""
        self._folder, self._keep_days, self._utc = folder, keep_days, utc
        self._has_failed = False

    def record(self, kind: str, who: str, what: str, details: str = "") -> None:
        """It never raises: the park goes on with a full disk."""
        if not self._keep_days:
            return
        entry = Entry(self._utc(), kind, who[:MAX_TEXT], what[:MAX_TEXT], details[:MAX_TEXT])
        try:
            self._append(entry)
        except OSError as error:
            if not self._has_failed:
                log.error("the log in %s cannot be written: %s", self._folder, error.strerror)
            self._has_failed = True
        else:
            self._has_failed = False

    def read(
        self, since_s: float = 0.0, until_s: float = math.inf, kinds: Collection[str] = KINDS
    ) -> list[Entry]:
        """Oldest first. A damaged line is passed over. Raises OSError."""
        since_s = max(since_s, self._utc() - self._keep_days * _DAY_S)
        entries = (
            entry
            for day_s, kind, path in self._files()
            if kind in kinds and since_s - _DAY_S < day_s <= until_s
            for entry in _entries_in(path)
            if since_s <= entry.time_s <= until_s
        )
        return sorted(entries, key=lambda entry: entry.time_s)

    def newest_first(self) -> Iterator[Entry]:
        """A day is read only when it is reached. Raises OSError."""
        for day_s in sorted({day_s for day_s, _, _ in self._files()}, reverse=True):
            yield from reversed(self.read(day_s, math.nextafter(day_s + _DAY_S, 0.0)))

    def forget_old(self) -> None:
        """Delete the days that are past keeping, and the oldest while the whole is too large."""
        oldest_s, total = self._utc() - self._keep_days * _DAY_S, 0
        with suppress(OSError):
            for day_s, _, path in reversed(self._files()):
                total += path.stat().st_size
                if day_s + _DAY_S <= oldest_s or total > MAX_BYTES or not self._keep_days:
                    path.unlink(missing_ok=True)

    def _append(self, entry: Entry) -> None:
        self._folder.mkdir(mode=0o700, exist_ok=True)
        day = datetime.fromtimestamp(entry.time_s, UTC).date()
        path = self._folder / f"{day}.{entry.kind}.jsonl"
        file = os.open(path, os.O_RDWR | os.O_APPEND | os.O_CREAT, 0o600)
        try:
            size, lines = os.fstat(file).st_size, _line(entry)
            if size >= MAX_FILE_BYTES:
                return
            if size + len(lines) >= MAX_FILE_BYTES:
                lines += _line(Entry(entry.time_s, entry.kind, "the log", FULL))
            is_torn = size and os.pread(file, 1, size - 1) != b"\n"  # by a power cut
            os.write(file, b"\n" + lines if is_torn else lines)
        finally:
            os.close(file)

    def _files(self) -> list[tuple[float, str, Path]]:
        found = []
        for path in self._folder.iterdir() if self._folder.exists() else ():
            with suppress(ValueError):
                day, kind, ending = path.name.split(".")
                if ending == "jsonl" and kind in KINDS:
                    start = datetime.strptime(day, "%Y-%m-%d").replace(tzinfo=UTC)
                    found.append((start.timestamp(), kind, path))
        return sorted(found)


def _line(entry: Entry) -> bytes:
    text = json.dumps({"version": FORMAT_VERSION} | asdict(entry), ensure_ascii=False)
    return text.encode(errors="replace") + b"\n"


def _entries_in(path: Path) -> Iterator[Entry]:
    with suppress(FileNotFoundError):
        for line in path.read_bytes().splitlines():
            with suppress(ValueError, KeyError, TypeError):
                stored = json.loads(line)
                texts = (str(stored[key]) for key in ("kind", "who", "what", "details"))
                yield Entry(float(stored["time_s"]), *texts)
