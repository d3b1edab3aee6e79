"""Starts the processes that become parts, and keeps an understudy for each command."""

import json
import os
import select
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress

from greenway.running.vitals import free_memory_mb

_RETRY_S, _PREPARES_S, _STUCK_S = 30.0, 20.0, 300.0
_LEAST_FREE_MB = 1500.0  # with less, a slower restart is the smaller harm
_FIRST = ("hub", "wall", "handheld")  # the commands that a visitor would miss most


class Launcher:
    def __init__(self, *, hears_errors: bool) -> None:
        self._errors = subprocess.PIPE if hears_errors else None
        self._arguments: dict[str, Sequence[str]] = {}  # by command, of its latest part
        self._understudies: dict[str, subprocess.Popen[bytes]] = {}
        self._begun_at: dict[str, float] = {}  # of its latest understudy, unless that was used

    def launch(self, arguments: Sequence[str]) -> "subprocess.Popen[bytes]":
        command = arguments[0]
        self._arguments[command] = arguments
        if self._has_useful_understudy(command) and (line := self._understudies[command].stdin):
            with suppress(OSError):
                os.write(line.fileno(), json.dumps(arguments).encode() + b"\n")
                del self._begun_at[command]
                return self._understudies.pop(command)
        return self._start("greenway", *arguments)

    def keep_understudies(self) -> None:
        """One prepares at a time. Call it while no part is starting, as they share the cores."""
        for command in [key for key, each in self._understudies.items() if each.poll() is not None]:
            self._dismiss(command)
        now, missing = time.monotonic(), self._arguments.keys() - self._understudies.keys()
        due = [
            command
            for command in missing
            if now >= self._begun_at.get(command, -_RETRY_S) + _RETRY_S
        ]
        preparing = (key for key, each in self._understudies.items() if not _is_ready(each))
        if not due or any(now < self._begun_at[key] + _STUCK_S for key in preparing):
            return
        command = min(due, key=lambda each: (each not in _FIRST, each))
        self._begun_at[command] = now
        if free_memory_mb() >= _LEAST_FREE_MB:
            with suppress(OSError):
                understudy = self._start("greenway.running.understudy", *self._arguments[command])
                self._understudies[command] = understudy

    def close(self) -> None:
        for command in list(self._understudies):
            self._dismiss(command)

    def _has_useful_understudy(self, command: str) -> bool:
        """One that takes long is building a park, and a wall should say so meanwhile."""
        if (understudy := self._understudies.get(command)) is None or understudy.poll() is not None:
            return False
        return _is_ready(understudy) or time.monotonic() < self._begun_at[command] + _PREPARES_S

    def _dismiss(self, command: str) -> None:
        with self._understudies.pop(command) as understudy:
            understudy.kill()

    def _start(self, module: str, *arguments: str) -> "subprocess.Popen[bytes]":
        # In a session of its own, Ctrl-C reaches only the supervisor, which stops parts in order.
        return subprocess.Popen(
            [sys.executable, "-P", "-m", module, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            start_new_session=True,
        )


def _is_ready(understudy: "subprocess.Popen[bytes]") -> bool:
    """It has said so, in a line that is left for its part to read."""
    assert understudy.stdout
    poller = select.poll()
    poller.register(understudy.stdout, select.POLLIN)
    return bool(poller.poll(0))
