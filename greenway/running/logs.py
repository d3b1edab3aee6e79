"""A venue's log: one harmless line for each event, on the terminal and in rotating files."""

import logging
import os
import queue
import re
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Self

MAX_LINE = 2000
FILES = 5
_BACKLOG_LINES = 2000
_PARTING_S = 1.0
_OWN_LOGS = ("greenway", "network_layer", "bike_station", "audio_engine", "park_director")
_STAMP = re.compile(r"^\d\d:\d\d:\d\d ")


def harmless(text: str) -> str:
    """Nobody's words may begin a line, steer a terminal or turn the writing round."""
    text = text if len(text) <= MAX_LINE else f"{text[: MAX_LINE - 3]}..."
    if text.isprintable():
        return text
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


class _Lines(logging.Formatter):
    def __init__(self, name: str) -> None:
        super().__init__("%(message)s")
        self._name = name

    def format(self, record: logging.LogRecord) -> str:
        lines = [f"{self.formatTime(record, '%H:%M:%S')} {self._name}: {record.getMessage()}"]
        if record.exc_info:
            lines += [f"  {line}" for line in self.formatException(record.exc_info).split("\n")]
        return "\n".join(map(harmless, lines))


def log_as(name: str) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_Lines(name))
    logging.basicConfig(handlers=[handler], force=True)
    for package in _OWN_LOGS:
        logging.getLogger(package).setLevel(logging.INFO)


class _Outlet:
    """A paused terminal or a stalled disk loses lines, and holds nobody up."""

    def __init__(self, write: Callable[[str], None]) -> None:
        self._lines: queue.Queue[str | None] = queue.Queue(_BACKLOG_LINES)
        self._write, self._lost = write, 0
        self._thread = threading.Thread(target=self._drain, daemon=True)
        self._thread.start()

    def put(self, line: str) -> None:
        try:
            self._lines.put_nowait(line)
        except queue.Full:
            self._lost += 1

    def close(self) -> None:
        with suppress(queue.Full):
            self._lines.put(None, timeout=_PARTING_S)
        self._thread.join(_PARTING_S)

    def _drain(self) -> None:
        for line in iter(self._lines.get, None):
            with suppress(OSError):
                self._write(line)
                if self._lost and self._lines.empty():
                    lost, self._lost = self._lost, 0
                    self._write(f"({lost} lines came too fast, and were left out)")


class _Files(RotatingFileHandler):
    def shouldRollover(self, record: logging.LogRecord) -> bool:
        """In bytes, where the base class counts letters."""
        with suppress(OSError):
            size = Path(self.baseFilename).stat().st_size
            return size + len(record.msg.encode()) >= self.maxBytes
        return self.stream is not None  # Somebody has removed the file.

    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk is the hub's to report."""


class VenueLog(logging.Handler):
    """While it is open, it takes this process's log; `line` takes that of the parts."""

    def __init__(self, folder: Path, total_mb: float) -> None:
        super().__init__()
        self._folder = folder
        self._files = _Files(
            folder / "greenway.log",
            maxBytes=int(total_mb * 1e6 / FILES),
            backupCount=FILES - 1,
            encoding="utf-8",
            delay=True,
        )
        self._outlets = [_Outlet(_to_terminal), _Outlet(self._to_file)]

    def __enter__(self) -> Self:
        root = logging.getLogger()
        self._replaced, root.handlers = root.handlers, [self]
        self.setFormatter(_Lines("Greenway"))
        return self

    def __exit__(self, *_: object) -> None:
        logging.getLogger().handlers = self._replaced
        for outlet in self._outlets:
            outlet.close()
        self._files.close()

    def emit(self, record: logging.LogRecord) -> None:
        for line in self.format(record).split("\n"):
            self.line(line)

    def line(self, line: str) -> None:
        for outlet in self._outlets:
            outlet.put(harmless(line))

    def _to_file(self, line: str) -> None:
        self._folder.mkdir(mode=0o700, exist_ok=True)
        stamp = time.strftime("%Y-%m-%d %H:%M:%S%z")
        self._files.handle(logging.makeLogRecord({"msg": f"{stamp} {_STAMP.sub('', line)}"}))


def goes_to_journal() -> bool:
    """A terminal that a service started inherits the variable too (see systemd.exec(5))."""
    stream = os.fstat(2)
    return os.environ.get("JOURNAL_STREAM") == f"{stream.st_dev}:{stream.st_ino}"


def _to_terminal(line: str) -> None:
    if goes_to_journal():
        line = _STAMP.sub("", line)  # It has times of its own.
    # Unbuffered, because Python aborts at exit if a daemon thread holds a buffer's lock.
    os.write(2, f"{line}\n".encode())
