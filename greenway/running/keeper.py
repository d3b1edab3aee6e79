"""Keeps one part running."""

import logging
import math
import signal
import time
from dataclasses import dataclass
from typing import Any, Literal

from greenway.running.part import Part
from greenway.running.priority import RESTARTING, USUAL, set_niceness
from greenway.running.vigil import Fault, Vigil
from greenway.running.vitals import Vitals, vitals_of

LOOK_EVERY_S = 0.5
_PARTING_S = 3.0
_FAVOURED_S = 8.0  # It covers a start and the first figures, and is too short to starve the rest.
_UNKILLABLE_S = 5.0
_FROM_OUTSIDE = (0, -signal.SIGKILL, -signal.SIGTERM, -signal.SIGINT, -signal.SIGHUP)

State = Literal["starting", "running", "stopping", "waiting", "closed"]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class PartHealth:
    name: str
    command: str  # hub, director, wall, handheld, bike or audio
    state: State  # "waiting" is for its next start; "closed" is a window that someone closed
    pid: int | None
    restarts: int
    rss_mb: float
    silent_s: float
    last_failure: str
    last_failure_at: float | None  # Unix time
    status: dict[str, Any]


class Keeper:
    def __init__(self, part: Part, memory_mb: float, *, reopens: bool) -> None:
        """With `reopens`, a window that someone closes comes back."""
        self.part, self.restarts = part, 0
        self.vigil = Vigil(memory_mb)
        self.has_been_up = False
        self.restart_wanted = False  # Any thread may set it.
        self.failed_with: int | None = None  # the exit code of the last process that failed
        self._reopens = reopens
        self._failure, self._failed_at, self._start_failed = "", 0.0, False
        self._begin(time.monotonic())

    @property
    def state(self) -> State:
        if self._start_at is not None:
            return "waiting"
        if self._kill_at is not None:
            return "stopping"
        if self.part.closed_by_user:
            return "closed"
        return "running" if self.part.status else "starting"

    @property
    def is_baking(self) -> bool:
        """Hard at work on its start, unless the last start failed too."""
        return self.state == "starting" and self.vigil.at_work and not self._start_failed

    @property
    def complaint(self) -> str:
        return f"{self.part.name} {self._failure}"

    def health(self) -> PartHealth:
        part, state = self.part, self.state
        alive = state not in ("waiting", "closed")
        return PartHealth(
            part.name,
            part.command,
            state,
            part.pid if alive else None,
            self.restarts,
            round(self._vitals.rss_mb, 1) if alive else 0.0,
            round(time.monotonic() - part.heard_at, 1),
            self._failure,
            self._failed_at or None,
            dict(part.status) if alive else {},
        )

    def poll(self, *, quiet: bool = False) -> None:
        now, part = time.monotonic(), self.part
        self.has_been_up |= bool(part.status)
        if self.restart_wanted:
            self.restart_wanted, self._asked = False, True
            log.info("%s is being restarted, as staff asked", part.name)
            self._end(now, _PARTING_S)
        if self._start_at is not None:
            if now >= self._start_at or self._asked:
                self._start(now)
        elif (code := part.exit_code()) is not None:
            self._ended(code, now, quiet)
        elif self._kill_at is not None:
            if now >= self._kill_at:
                part.kill()
            if now >= self._kill_at + _UNKILLABLE_S:
                self._ended(-signal.SIGKILL, now, quiet)
        elif now >= self._look_at:
            self._look(now)

    def _begin(self, now: float) -> None:
        self._start_at: float | None = None
        self._kill_at: float | None = None
        self._fault: Fault | None = None
        self._favoured_until: float | None = None
        self._asked, self._look_at, self._vitals = False, now, Vitals()
        self.vigil.begin(now)

    def _start(self, now: float, *, counts: bool = True) -> None:
        try:
            self.part.restart()
        except OSError as error:  # as when the machine is out of memory
            self._asked = False
            self._fail(f"could not be started: {error.strerror}", 1, now, quiet=False)
        else:
            self.restarts += counts
            self._begin(now)
            if not self._start_failed:
                set_niceness(self.part.pid, RESTARTING)
                self._favoured_until = now + _FAVOURED_S

    def _look(self, now: float) -> None:
        has_had_its_turn = now >= (self._favoured_until or math.inf)
        if has_had_its_turn and set_niceness(self.part.pid, USUAL, only_from=RESTARTING):
            self._favoured_until = None
        vitals = vitals_of(self.part.pid, is_silent=now - self.part.heard_at > 2 * LOOK_EVERY_S)
        self._look_at, self._vitals = now + LOOK_EVERY_S, vitals or Vitals()
        self._fault = self.vigil.look(now, vitals, self.part.beats, up=bool(self.part.status))
        if self._fault:
            self._end(now, _PARTING_S if self._fault is Fault.OUTGROWN else 0.0)

    def _end(self, now: float, patience_s: float) -> None:
        self.part.ask_to_stop()
        self._kill_at = self._kill_at or now + patience_s

    def _ended(self, code: int, now: float, quiet: bool) -> None:
        part = self.part
        if self._asked or part.starts_afresh:
            # One that ends to take up another park has not failed.
            self._start(now, counts=self._asked)
        elif self._reopens or not part.closed_by_user:
            self._fail(self._cause(code), code, now, quiet)

    def _fail(self, cause: str, code: int, now: float, quiet: bool) -> None:
        outside = code in _FROM_OUTSIDE and not self._fault
        wait_s = self.vigil.ended(now, self._fault, from_outside=outside)
        self._start_at, self._fault = now + wait_s, None
        self._failure, self._failed_at, self.failed_with = cause, time.time(), code
        self._start_failed = not self.part.status
        if not quiet:
            log.warning("%s; starting it again in %g s", self.complaint, wait_s)

    def _cause(self, code: int) -> str:
        if self._fault is Fault.OUTGROWN:
            return f"{self._fault.value}, of which it may use {self.vigil.memory_limit_mb:g} MB"
        if self._fault:
            return str(self._fault.value)
        if self.part.failure:
            return f"stopped: {self.part.failure.rstrip('.')}"
        if self.part.closed_by_user:
            return "was closed"
        return f"was ended by signal {-code}" if code < 0 else f"exited with status {code}"
