"""Starts the processes that become parts."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress

_RETRY_S = 10.0


class Launcher:
    def __init__(self, *, hears_errors: bool) -> None:
        self._errors = subprocess.PIPE if hears_errors else None
        self._understudy: subprocess.Popen[bytes] | None = None
        self._retry_at = 0.0

    def launch(self, arguments: Sequence[str]) -> "subprocess.Popen[bytes]":
        if (ready := self._understudy) and ready.stdin and ready.poll() is None:
            with suppress(OSError):
                os.write(ready.stdin.fileno(), json.dumps(arguments).encode() + b"\n")
                self._understudy, self._retry_at = None, 0.0
                return ready
        return self._start("greenway", *arguments)

    def keep_understudy(self) -> None:
        """Call it while no part is starting, as they would share the cores."""
        if self._understudy and self._understudy.poll() is None:
            return
        self.close()
        if time.monotonic() >= self._retry_at:
            self._retry_at = time.monotonic() + _RETRY_S
            with suppress(OSError):
                self._understudy = self._start("greenway.running.understudy")

    def close(self) -> None:
        understudy, self._understudy = self._understudy, None
        if understudy:
            with understudy:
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
