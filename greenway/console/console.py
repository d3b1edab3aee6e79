"""Opens the console beside a running supervisor, and keeps its counts."""

import logging
import time
from contextlib import ExitStack, closing, suppress
from datetime import date
from typing import Self

from greenway.beside import Beside
from greenway.console.door import Door
from greenway.console.footfall import Footfall
from greenway.console.hall import Hall
from greenway.console.serving import WebServer
from greenway.console.whereabouts import announce, tls_context
from greenway.hours.caretaker import Caretaker
from greenway.running.supervisor import Supervisor
from greenway.venue.settings import Venue
from network_layer import Link

_STEP_S, _LINK_TICK_S, _RETRY_S = 0.5, 0.1, 10.0

log = logging.getLogger(__name__)


class Console:
    """Visitors can do without it, so what keeps it from opening is logged, and tried again."""

    def __init__(self, venue: Venue, supervisor: Supervisor, day: Caretaker) -> None:
        self.hall = Hall(venue, supervisor, day)
        self._running = ExitStack()
        self._footfall, self._retry_at = Footfall(self.hall.station), 0.0
        self._has_greeted = False
        self._thread = Beside(
            "the console", lambda: supervisor.has_hub, self._link, self._step, _STEP_S
        )

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._thread.close()
        self._running.close()

    def _link(self) -> Link:
        hall = self.hall
        return Link(hall.station, lambda: hall.folder.hub_address("technician"), _LINK_TICK_S)

    def _step(self) -> None:
        self.hall.frame_rates.note(self.hall.supervisor.health(), time.monotonic())
        self._footfall.step(date.today())
        self._open()
        self._greet()

    def _open(self) -> None:
        hall, entry = self.hall, self.hall.venue.console
        if hall.port or not entry.enabled or time.monotonic() < self._retry_at:
            return
        self._retry_at = time.monotonic() + _RETRY_S
        server = WebServer(Door(hall).answer, entry.listen, entry.port, tls_context(hall.venue))
        self._running.enter_context(closing(server))
        hall.port = server.port
        with suppress(OSError):
            announce(hall.venue, server.port)
            self._running.callback(announce, hall.venue, None)

    def _greet(self) -> None:
        """Not sooner, or it would stand beside the one message of a start that fails."""
        if self.hall.port and self.hall.supervisor.has_opened and not self._has_greeted:
            self._has_greeted = True
            log.info("The console is at %s, and `greenway console` signs in.", self.hall.address)
