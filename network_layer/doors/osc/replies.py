"""What goes back to a sender's port."""

import logging
import math
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from network_layer.doors.osc.packets import write_message
from network_layer.doors.osc.tree import UnknownError
from network_layer.doors.senders import Sender
from network_layer.guarding.allowance import Allowance, Allowances

ADDRESSES = ("/error", "/refused", "/answer")
ERRORS_PER_S = 20
_HINTS_AT_ONCE, _HINTS_EVERY_S = 5, 0.5  # for all senders together
_LOGS_EVERY_S = 5.0
_PATIENCE_S = 8.0

log = logging.getLogger(__name__)


class Replies:
    def __init__(self, write: Callable[[bytes, Sender], None], now: Callable[[], float]) -> None:
        self._write, self._now = write, now
        # A sender's address can be forged, and a flood must not be passed on to it.
        self._errors = Allowances(2 * ERRORS_PER_S, 1 / ERRORS_PER_S)
        self._hints = Allowance(_HINTS_AT_ONCE, _HINTS_EVERY_S)
        self._awaited: deque[tuple[Future[Any], Sender, float]] = deque()
        self._logged_at_s = -math.inf

    def send(self, sender: Sender, address: str, *texts: str) -> None:
        self._write(write_message(address, *texts), sender)

    def complain(self, sender: Sender, problem: str | Exception, address: str = "") -> None:
        if not self._errors.spend(sender[0], self._now()):
            return
        if isinstance(problem, UnknownError) and not self._hints.spend(self._now()):
            problem = problem.problem
        problem = f"{address}: {problem}" if address else str(problem)
        self.send(sender, "/error", problem)
        # Many senders never read replies, but a fader must not fill the log either.
        if self._now() - self._logged_at_s > _LOGS_EVERY_S:
            self._logged_at_s = self._now()
            log.warning("OSC from %s: %r", sender[0], problem)

    def expect(self, sender: Sender, outcome: Future[Any]) -> None:
        """The sender hears of it only if it fails."""
        self._awaited.append((outcome, sender, self._now() + _PATIENCE_S))

    def tick(self) -> None:
        awaited = self._awaited
        while awaited and (awaited[0][0].done() or self._now() > awaited[0][2]):
            outcome, sender, _ = awaited.popleft()
            if not outcome.done():
                self.complain(sender, "no answer came: is the director running?")
            elif failure := outcome.exception():
                self.complain(sender, str(failure))
