"""One process of a venue, as its supervisor sees it. Only `ask` and `wait_or_kill` wait for it."""

import contextlib
import itertools
import json
import os
import queue
import signal
import subprocess
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Future, InvalidStateError
from typing import IO, Any

from greenway.errors import GreenwayError
from greenway.running.launcher import Launcher
from greenway.running.logs import MAX_LINE
from greenway.venue.settings import Venue

TOTALS = ("frames", "ridden_m")
MAX_UNANSWERED = 256
_LAST_WORDS_S = 1.0


class Part:
    def __init__(
        self,
        command: str,
        name: str,
        arguments: Sequence[str],
        venue: Venue,
        on_line: Callable[[str], None] | None = None,
        launcher: Launcher | None = None,
    ) -> None:
        """Without `on_line`, what it logs goes straight to this process's standard error."""
        self.command, self.name = command, name
        self.status: dict[str, Any] = {}  # empty until the current process is up
        self.on_frame: Callable[[dict[str, Any]], None] = lambda frame: None
        self._arguments = [command, "--supervised", *arguments]
        self._arguments += [str(venue.file)] if venue.file else []
        self._venue_text, self._on_line = venue.source, on_line
        self._launcher = launcher or Launcher(hears_errors=bool(on_line))
        self._earlier: Counter[str] = Counter()
        self._numbers = itertools.count()
        self._ended_at = 0.0
        self._lock = threading.Lock()
        self._start()

    @property
    def pid(self) -> int:
        return self._process.pid

    def total(self, key: str) -> float:
        """One of TOTALS, over all the processes that this part has had."""
        return float(self._earlier[key] + self.status.get(key, 0))

    def exit_code(self) -> int | None:
        """Once its last words are read, unless a child of its own holds the line open."""
        if (code := self._process.poll()) is None:
            return None
        self._ended_at = self._ended_at or time.monotonic()
        reading = self._reader.is_alive() and time.monotonic() < self._ended_at + _LAST_WORDS_S
        return None if reading else code

    def restart(self) -> None:
        self.ask_to_stop()
        self._start()

    def send(self, action: str, *arguments: Any) -> Future[Any]:
        """From any thread. The answer is a GreenwayError if the process ends first."""
        reply: Future[Any] = Future()
        with self._lock:
            if not self._listening or len(self._replies) >= MAX_UNANSWERED:
                reply.set_exception(GreenwayError(f"{self.name} is not answering"))
                return reply
            number = next(self._numbers)
            self._orders.put(_line({"number": number, "action": action, "arguments": arguments}))
            self._replies[number] = reply
        return reply

    def ask(self, action: str, *arguments: Any) -> Any:
        return self.send(action, *arguments).result(timeout=30)

    def ask_to_stop(self) -> None:
        with self._lock:
            self._listening = False
            self._orders.put(None)

    def kill(self) -> None:
        """With whatever it has started."""
        if self._process.poll() is None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL)

    def wait_or_kill(self, patience_s: float) -> bool:
        """Whether it ended by itself."""
        try:
            self._process.wait(patience_s)
        except subprocess.TimeoutExpired:
            self.kill()
            with contextlib.suppress(subprocess.TimeoutExpired):  # as when stuck in a driver
                self._process.wait(_LAST_WORDS_S)
            return False
        for thread in self._readers:
            thread.join(_LAST_WORDS_S)
        return True

    def _start(self) -> None:
        process = self._launcher.launch(self._arguments)
        with self._lock:
            self._earlier.update({key: self.status.get(key, 0) for key in TOTALS})
            self.status = {}
            self.failure = ""  # why the current process gave up, if it said
            self.closed_by_user = False
            self.starts_afresh = False  # It is ending on purpose, to be run again.
            self.beats, self.heard_at = 0, time.monotonic()
            self._process, self._listening = process, True
            self._ended_at = 0.0
            self._replies: dict[int, Future[Any]] = {}
            self._orders: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
            # As it was when the venue started, so that a half-made edit cannot keep a part down.
            self._orders.put(_line(self._venue_text))
        _thread(_write, process.stdin, self._orders)
        self._reader: threading.Thread = _thread(self._read, process, self._replies)
        self._readers = [self._reader]
        if self._on_line:
            self._readers.append(_thread(_pass_on, process.stderr, self._on_line))

    def _read(self, process: "subprocess.Popen[bytes]", replies: dict[int, Future[Any]]) -> None:
        assert process.stdout
        with process.stdout:
            for line in process.stdout:
                # A line is cut short when its process is killed, and an asker may have given up.
                with contextlib.suppress(ValueError, KeyError, InvalidStateError):
                    if process is self._process:
                        self._take(json.loads(line))
        with self._lock:
            self._listening &= process is not self._process
        for reply in replies.values():
            with contextlib.suppress(InvalidStateError):
                reply.set_exception(GreenwayError(f"{self.name} ended before it answered"))

    def _take(self, report: dict[str, Any]) -> None:
        self.beats, self.heard_at = self.beats + 1, time.monotonic()
        match report.pop("event"):
            case "status":
                self.status = {"up": True} | report
            case "failed":
                self.failure = report["message"]
            case "closed":
                self.closed_by_user = True
            case "afresh":
                self.starts_afresh = True
            case "frame":
                self.on_frame(report)
            case "reply":
                with self._lock:
                    reply = self._replies.pop(report["number"])
                if "error" in report:
                    reply.set_exception(GreenwayError(f"{self.name}: {report['error']}"))
                else:
                    reply.set_result(report["value"])


def _line(value: object) -> bytes:
    return json.dumps(value).encode() + b"\n"


def _thread(work: Callable[..., None], *arguments: Any) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


def _write(pipe: IO[bytes], orders: "queue.SimpleQueue[bytes | None]") -> None:
    with contextlib.suppress(OSError), pipe:
        for line in iter(orders.get, None):
            pipe.write(line)
            pipe.flush()


def _pass_on(pipe: IO[bytes], on_line: Callable[[str], None]) -> None:
    with pipe:
        while line := pipe.readline(8 * MAX_LINE):
            on_line(line.decode(errors="replace").rstrip("\n"))
