"""All that `greenway run` keeps going: the parts, the log, the watchdog, hours and the console."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from greenway.console.console import Console
from greenway.hours.caretaker import Caretaker
from greenway.running.logs import VenueLog
from greenway.running.supervisor import Supervisor
from greenway.running.watchdog import Watchdog
from greenway.venue.data_folder import DataFolder
from greenway.venue.settings import Venue


@dataclass(frozen=True)
class WholeVenue:
    supervisor: Supervisor
    day: Caretaker
    watchdog: Watchdog

    def poll(self) -> None:
        self.supervisor.poll()
        self.watchdog.step(self.supervisor, is_closed=self.day.is_closed)


@contextmanager
def whole_venue(venue: Venue, *, headless: bool, unattended: bool) -> Iterator[WholeVenue]:
    """No part starts until it is polled."""
    folder = DataFolder(venue)
    folder.create()
    with (
        VenueLog(folder.path / "logs", venue.limits.logs_mb) as log,
        Supervisor(venue, headless=headless, unattended=unattended, on_line=log.line) as supervisor,
        closing(Watchdog()) as watchdog,
        Caretaker(venue, lambda: supervisor.has_hub) as day,
        Console(venue, supervisor, day),
    ):
        yield WholeVenue(supervisor, day, watchdog)
