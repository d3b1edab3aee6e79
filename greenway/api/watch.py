"""Changes in the park, queued by the network's thread for a reader on another."""

import queue
from typing import Self

from greenway.api.things import Change, is_of_kind, thing_of
from greenway.errors import GreenwayError
from network_layer import Station, WorldObject

MAX_UNREAD = 100_000


class Watch:
    def __init__(self, station: Station, kind: str | None, timeout_s: float | None) -> None:
        self._station, self._kind, self._timeout_s = station, kind, timeout_s
        self._unread: queue.SimpleQueue[Change | GreenwayError | None] = queue.SimpleQueue()
        self._ended = False
        self._stop = station.watch(self._on_change)

    def close(self) -> None:
        self._end(None)

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Change:
        try:
            change = self._unread.get(block=not self._ended, timeout=self._timeout_s)
        except queue.Empty:
            change = None
        if isinstance(change, Change):
            return change
        self.close()
        raise change or StopIteration

    def _on_change(self, before: WorldObject | None, after: WorldObject | None) -> None:
        if not any(each and is_of_kind(each, self._kind) for each in (before, after)):
            return
        time_s = self._station.park_time()
        change = Change(*(thing_of(each, time_s) if each else None for each in (before, after)))
        if self._unread.qsize() >= MAX_UNREAD:
            self._end(GreenwayError(f"a watch fell {MAX_UNREAD:,} changes behind"))
        elif change.before != change.after:
            self._unread.put(change)

    def _end(self, last: GreenwayError | None) -> None:
        if not self._ended:
            self._ended = True
            self._stop()
            self._unread.put(last)
