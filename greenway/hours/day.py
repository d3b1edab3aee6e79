"""Opens and closes the hall through its Show. It does no I/O: the time and a station come in."""

import logging
import math
from concurrent.futures import Future
from dataclasses import dataclass, replace
from typing import Any

from greenway.hours.timetable import Timetable
from greenway.venue.tables.hours import HoursEntry
from network_layer import RIDER, Station
from network_layer.client.resetting import reset_venue
from network_layer.client.show import set_show, show_of
from network_layer.kinds.riding import FREE, Rider
from network_layer.kinds.show import CLOSED, CLOSING, OPEN
from network_layer.kinds.venues import HALL
from network_layer.world.limits import Seconds, Word

LONGEST_EXTRA_S = 6 * 3600.0  # so that a forgotten "open now" does not burn lamps all night
NEVER_S = 1e11

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Notes:
    """What must outlast a restart. Times are Unix times."""

    override: Word = ""  # OPEN or CLOSED
    override_ends_s: Seconds = 0.0
    clearing_due_s: Seconds = NEVER_S  # so that a hall without power at night is cleared too


class Day:
    def __init__(self, station: Station, hours: HoursEntry, notes: Notes) -> None:
        """The station starts out seeing only `HALL`."""
        self.notes = notes
        self.hours = ""  # until the first step
        self.changes_at_s = math.inf
        self.needs_projectors = False
        self._station, self._entry, self._timetable = station, hours, Timetable(hours)
        self._last_rides_end = 0.0
        self._grid_ends = math.inf
        self._looking: Future[None] | None = None  # at the whole park
        self._clearing: list[Future[Any]] | None = None
        self._asked: Future[Any] | None = None
        self._agreed: tuple[float | None, str] | None = None  # with which run of the hub, on what

    def override(self, hours: str | None, time_s: float) -> None:
        """It lasts until the timetable next changes."""
        is_open, until_s = self._timetable.at(time_s)
        if hours is None or (hours == OPEN) == is_open:
            hours, until_s = "", 0.0
        elif hours == OPEN:
            until_s = min(until_s, time_s + LONGEST_EXTRA_S)
        self.notes = replace(self.notes, override=hours, override_ends_s=min(until_s, NEVER_S))

    def step(self, time_s: float) -> None:
        self._heed_staff(time_s)
        is_open = self._wanted(time_s)
        due = time_s >= self.notes.clearing_due_s
        if is_open:
            hours = OPEN
        elif self.hours == OPEN:
            hours = CLOSED if show_of(self._station).hours == CLOSED else CLOSING
            self._last_rides_end = self._station.monotonic() + 60 * self._entry.last_rides_minutes
        else:
            hours = CLOSING if self.hours == CLOSING and self._rides_go_on() else CLOSED
        if hours != self.hours:
            self._announce(hours)
            if self.hours == OPEN:
                due, self.notes = True, replace(self.notes, clearing_due_s=time_s)
            elif hours == OPEN and self.hours == CLOSING:  # Staff have thought better of it.
                due = False
            self.hours = hours
        warming = self.changes_at_s - time_s <= 60 * self._entry.warm_up_minutes
        self.needs_projectors = self._is_aligning() or hours != CLOSED or warming
        self._look(everywhere=due or hours == CLOSING)
        if not due or (hours != CLOSING and self._clear()):
            due_s = min(self.changes_at_s, NEVER_S) if is_open else NEVER_S
            self.notes = replace(self.notes, clearing_due_s=due_s)
        self._tell_hall()

    def _wanted(self, time_s: float) -> bool:
        if self.notes.override and time_s >= self.notes.override_ends_s:
            self.override(None, time_s)
        is_open, self.changes_at_s = self._timetable.at(time_s)
        if self.notes.override:
            is_open, ends_s = self.notes.override == OPEN, self.notes.override_ends_s
            self.changes_at_s = math.inf
            if ends_s < NEVER_S:
                then_open, later_s = self._timetable.at(ends_s)
                self.changes_at_s = later_s if then_open == is_open else ends_s
        return is_open

    def _heed_staff(self, time_s: float) -> None:
        """Whoever else sets the Show's hours overrides the timetable. A restored store does not."""
        station, agreed = self._station, self._agreed
        shown = show_of(station).hours
        if agreed and agreed[0] == station.hub_started_s and shown != agreed[1]:
            self.override(OPEN if shown == OPEN else CLOSED, time_s)

    def _tell_hall(self) -> None:
        self._agreed, station = None, self._station
        if station.online and (self._asked is None or self._asked.done()):
            if show_of(station).hours == self.hours:
                self._agreed = station.hub_started_s, self.hours
            else:
                self._asked = set_show(station, hours=self.hours)

    def _is_aligning(self) -> bool:
        """That is done after hours, and needs the projectors. A grid that is forgotten ends."""
        station = self._station
        if not show_of(station).aligning:
            self._grid_ends = math.inf
            return False
        self._grid_ends = min(self._grid_ends, station.monotonic() + LONGEST_EXTRA_S)
        if station.monotonic() >= self._grid_ends and station.online:
            self._grid_ends = math.inf
            set_show(station, aligning=False)
        return True

    def _look(self, *, everywhere: bool) -> None:
        """Following the whole park all day would cost as much as a tablet does."""
        looking = self._looking
        if everywhere and (looking is None or (looking.done() and looking.exception())):
            self._looking = self._station.subscribe(None)
        elif not everywhere and looking:
            self._looking = self._clearing = None
            self._station.subscribe([HALL])

    def _sees_all(self) -> bool:
        looking = self._looking
        return bool(self._station.online and looking and looking.done() and not looking.exception())

    def _rides_go_on(self) -> bool:
        station = self._station
        if station.monotonic() >= self._last_rides_end:
            return False
        own = (thing for thing in station.objects(RIDER) if thing.home == station.venue)
        return not self._sees_all() or any(Rider.of(thing).stage != FREE for thing in own)

    def _clear(self) -> bool:
        """True once the hub has taken all of it."""
        if self._clearing is None:
            if self._sees_all():
                spares = self._entry.clears == "visitors"
                self._clearing = reset_venue(self._station, keeps_staffs_poses=spares)
            return False
        if not all(asked.done() for asked in self._clearing):
            return False
        asked, self._clearing = self._clearing, None
        return not any(each.exception() for each in asked)

    def _announce(self, hours: str) -> None:
        if hours == CLOSING:
            log.info("The hall is closing, once the rides under way have ended.")
        elif self.changes_at_s < math.inf:
            log.info("The hall is %s until %s.", hours, self._timetable.in_words(self.changes_at_s))
        elif self.hours or hours == CLOSED:
            log.info("The hall is %s.", hours)
