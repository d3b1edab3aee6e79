"""Runs the hall's day and its projectors beside the supervisor, where they outlive every part."""

import logging
import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from greenway.beside import Beside
from greenway.errors import InputError
from greenway.files import read_record, write_record
from greenway.hours.day import Day, Notes
from greenway.hours.projectors import Projector, ProjectorHealth
from greenway.venue.data_folder import DataFolder
from greenway.venue.settings import Venue
from network_layer import Link, Station
from network_layer.kinds.show import CLOSED, OPEN
from network_layer.kinds.venues import HALL

STEP_S = 0.25
_WHAT = "note of the opening hours"

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class DayHealth:
    hours: str  # open, closing or closed
    overridden: bool
    changes_at: float | None  # Unix time
    projectors: tuple[ProjectorHealth, ...]


class Caretaker:
    """`override` and `health` may be called from any thread."""

    def __init__(
        self, venue: Venue, may_begin: Callable[[], bool], clock: Callable[[], float] = time.time
    ) -> None:
        """Until `may_begin`, the hub and the projectors may be those of a venue that still runs."""
        self._folder = DataFolder(venue)
        self._clock = clock
        self._file = self._folder.path / "hours.json"
        try:
            self._saved = read_record(self._file, _WHAT, Notes)
        except InputError:
            self._saved = Notes()
        self._station = Station("Opening hours", [HALL])
        self._day = Day(self._station, venue.hours, self._saved)
        self._projectors = [Projector(entry) for entry in venue.pjlink]
        self._lock = threading.Lock()
        self._thread = Beside("the opening hours", may_begin, self._link, self._step, STEP_S)

    def __enter__(self) -> Self:
        self._day.step(self._clock())
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._thread.close()
        for projector in self._projectors:
            projector.close()

    @property
    def is_closed(self) -> bool:
        return self._day.hours == CLOSED

    def override(self, hours: str | None) -> None:
        """Open now or close now; None goes back to the timetable."""
        if hours not in (OPEN, CLOSED, None):
            raise InputError(f'the hall can be "{OPEN}" or "{CLOSED}"')
        with self._lock:
            self._day.override(hours, self._clock())
            self._day.step(self._clock())

    def health(self) -> DayHealth:
        with self._lock:
            day = self._day
            changes_at = day.changes_at_s if day.changes_at_s < math.inf else None
            projectors = tuple(projector.health for projector in self._projectors)
            return DayHealth(day.hours, bool(day.notes.override), changes_at, projectors)

    def _link(self) -> Link:
        return Link(self._station, lambda: self._folder.hub_address("operator"), STEP_S)

    def _step(self) -> None:
        with self._lock:
            self._day.step(self._clock())
            notes, lit = self._day.notes, self._day.needs_projectors
        for projector in self._projectors:
            projector.want(on=lit)
        if notes != self._saved:
            self._saved = notes
            try:
                write_record(self._file, _WHAT, notes)
            except InputError as error:
                log.warning("%s", error)
