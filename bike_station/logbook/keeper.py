"""Logs each visit as it is ridden. The disk is touched only by a thread of its own."""

import contextlib
import logging
import queue
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from functools import partial
from typing import Any

from bike_station.hooks import Hooks, Sample, Summary, Visit
from bike_station.logbook.lending import ANSWER, ASKED, QUESTION, sealed_answer
from bike_station.logbook.pages import LONGEST_S, Heading, Second, line_of
from bike_station.logbook.shelf import Shelf
from network_layer import Event, Station, derived_id
from park_world import PARK_LOCALE

WRITE_EVERY_S = 10  # So much is lost in a power cut.
SHORTEST_M = 10.0  # A nudge of the pedals is no ride.
_CLOCK_STEP_S = 2.0
_PRUNE_EVERY_S = 3600.0
_BACKLOG = 64
_CLOSING_S = 3.0

log = logging.getLogger(__name__)


class _Tally:
    """Turns a visit's steps into one row a second."""

    def __init__(self, time_s: float) -> None:
        self.last = Second()
        self._time_s = time_s
        self._ridden_s = self._work_j = self._turns = self._height_m = 0.0

    def add(self, sample: Sample) -> Second | None:
        motion, effort, last = sample.motion, sample.effort, self.last
        elapsed_s, self._time_s = motion.time_s - self._time_s, motion.time_s
        if not 0 <= elapsed_s < _CLOCK_STEP_S or last.ridden_s >= LONGEST_S:
            return None
        self._ridden_s += elapsed_s
        self._work_j += effort.power_w * elapsed_s
        self._turns += effort.cadence_rpm / 60 * elapsed_s
        if motion.parent.name == PARK_LOCALE:  # Indoors has heights of its own.
            self._height_m = motion.position[1]
        if int(self._ridden_s) <= int(last.ridden_s):
            return None
        span_s = self._ridden_s - last.ridden_s
        self.last = Second(
            self._ridden_s,
            sample.ridden_m,
            self._work_j,
            abs(sample.speed_m_s),
            (self._work_j - last.work_j) / span_s,
            60 * self._turns / span_s,
            self._height_m,
        )
        self._turns = 0.0
        return self.last


class Logbook(Hooks):
    def __init__(self, station: Station, shelf: Shelf, keep_days: float) -> None:
        """With no days, it only deletes what was logged before."""
        self._station, self._shelf, self._keep_s = station, shelf, keep_days * 86_400
        self._heading: Heading | None = None
        self._tally = _Tally(0.0)
        self._lines: list[bytes] = []
        self._properties = {ASKED: "", ANSWER: ""}
        self._is_failing = False
        self._jobs: queue.Queue[Callable[[], None] | None] = queue.Queue(_BACKLOG)
        self._later(self._prune)
        self._thread = threading.Thread(target=self._work, name="logbook", daemon=True)
        self._thread.start()
        self._stop_listening = station.listen(self._hear)

    def began(self, visit: Visit) -> None:
        ride_id = derived_id(visit.rider_id, repr(visit.began_s))[:6]
        # A station that has never reached its hub has no park time.
        began_s = visit.began_s if self._station.venue else time.time()
        self._heading = Heading(ride_id, visit.visitor, visit.bike, began_s)
        self._tally, self._lines = _Tally(visit.began_s), []

    def stepped(self, sample: Sample) -> None:
        if self._keep_s and (second := self._tally.add(sample)):
            self._lines.append(line_of([round(value, 2) for value in second]))
            if len(self._lines) >= WRITE_EVERY_S:
                self._write()

    def ended(self, summary: Summary) -> None:
        self._write()
        self._heading = None
        self._later(self._prune)

    def properties(self) -> Mapping[str, Any]:
        return self._properties

    def close(self) -> None:
        self._stop_listening()
        self._later(None)
        self._thread.join(_CLOSING_S)

    def _write(self) -> None:
        if self._heading and self._lines and self._tally.last.ridden_m >= SHORTEST_M:
            self._later(partial(self._append, self._heading, b"".join(self._lines)))
            self._lines = []

    def _hear(self, event: Event) -> None:
        match event.details:
            case {"asked": str(word), "key": str(key), "ride": str(ride_id)}:
                if event.kind == QUESTION and event.home == self._station.venue:
                    if event.details.get("forgets") is True:
                        self._later(partial(self._forget, ride_id))
                    self._later(partial(self._lend, word[:64], key, ride_id))

    def _later(self, job: Callable[[], None] | None) -> None:
        # A disk that hangs loses rides, and never holds up the bike.
        with contextlib.suppress(queue.Full):
            self._jobs.put_nowait(job)

    # On the logbook's thread.

    def _work(self) -> None:
        while True:
            try:
                job = self._jobs.get(timeout=_PRUNE_EVERY_S)
            except queue.Empty:
                job = self._prune
            if job is None:
                return
            job()

    def _prune(self) -> None:
        self._shelf.prune(older_than_s=time.time() - self._keep_s)

    def _forget(self, ride_id: str) -> None:
        with contextlib.suppress(OSError):  # The answer then shows that it is still there.
            self._shelf.delete(ride_id)

    def _append(self, heading: Heading, lines: bytes) -> None:
        try:
            self._shelf.append(heading, lines)
        except OSError as error:
            if not self._is_failing:
                log.warning("rides are not logged in %s: %s", self._shelf.folder, error.strerror)
            self._is_failing = True
        else:
            self._is_failing = False

    def _lend(self, word: str, key: str, ride_id: str) -> None:
        def uploaded(upload: Future[str]) -> None:
            if not upload.exception():
                self._properties = {ASKED: word, ANSWER: upload.result()}

        if answer := sealed_answer(ride_id, self._shelf, key):
            self._station.upload(answer).add_done_callback(uploaded)
        else:
            self._properties = {ASKED: word, ANSWER: ""}
