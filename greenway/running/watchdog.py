"""Tells systemd that the venue runs, for as long as a wall draws (see sd_notify(3))."""

import os
import socket
import time
from contextlib import suppress

from greenway.running.supervisor import Supervisor

FEED_EVERY_S = 1.0
ALL_RUNNING = "Every part is running"


class Watchdog:
    """Restarting a wall takes seconds, so it bites only when restarts do not help."""

    def __init__(self) -> None:
        # Taken out, so that no part inherits it.
        address = os.environ.pop("NOTIFY_SOCKET", "")
        self._address = f"\0{address[1:]}" if address.startswith("@") else address
        self._due, self._progress, self._said = 0.0, 0.0, ""

    def step(self, supervisor: Supervisor, *, is_closed: bool) -> None:
        """With its projectors off, a hall that is closed may have no display to draw on."""
        if not self._address or time.monotonic() < self._due:
            return
        self._due = time.monotonic() + FEED_EVERY_S
        down = [f"{p.name} is {p.state}" for p in supervisor.health() if p.state != "running"]
        status = "; ".join(down) or ALL_RUNNING
        # A projector that is off at boot must not hold the boot up, so it is ready at once.
        lines = [] if self._said else ["READY=1"]
        lines += [f"STATUS={status}"] * (status != self._said)
        lines += ["WATCHDOG=1"] * self._is_alive(supervisor, is_closed)
        if self._send(lines):
            self._said = status

    def close(self) -> None:
        self._send(["STOPPING=1"])

    def _is_alive(self, supervisor: Supervisor, is_closed: bool) -> bool:
        walls = supervisor.keepers("wall")
        if is_closed or not walls:
            return any(hub.state == "running" for hub in supervisor.keepers("hub"))
        before, self._progress = self._progress, sum(w.part.total("frames") for w in walls)
        return self._progress != before or any(wall.is_baking for wall in walls)

    def _send(self, lines: list[str]) -> bool:
        if self._address and lines:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as out:
                out.setblocking(False)
                out.sendto("\n".join(lines).encode(), self._address)
                return True
        return False
