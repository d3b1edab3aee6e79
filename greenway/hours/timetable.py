"""When a hall is open, in Unix time. Its hours are those of the clock on its wall."""

import datetime
import math
import time
import zoneinfo
from collections.abc import Iterator

from greenway.venue.tables.hours import WEEKDAYS, HoursEntry, Spans, minutes_of

_HORIZON_DAYS = 370


def date_and_minute(time_s: float) -> str:
    """In local time. Any program may have written the time, so it may be absurd."""
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(min(max(0.0, time_s), 1e10)))


class Timetable:
    def __init__(self, hours: HoursEntry) -> None:
        self._hours = hours
        self._zone = zoneinfo.ZoneInfo(hours.time_zone) if hours.time_zone else None
        self._known = (0.0, 0.0, False)

    def at(self, time_s: float) -> tuple[bool, float]:
        """Whether it is open, and until when. That is infinite if no change is due for a year."""
        if not self._known[0] <= time_s < min(self._known[1], self._known[0] + 3600):
            self._known = (time_s, *self._next_change(time_s))
        return self._known[2], self._known[1]

    def in_words(self, time_s: float) -> str:
        return datetime.datetime.fromtimestamp(time_s, self._zone).strftime("%a %d %b %Y, %H:%M")

    def _next_change(self, time_s: float) -> tuple[float, bool]:
        open_until_s = None
        for opens_s, closes_s in self._openings(time_s):
            if closes_s <= max(time_s, opens_s):
                continue
            if opens_s > (open_until_s or time_s):
                return (open_until_s, True) if open_until_s else (opens_s, False)
            open_until_s = max(closes_s, open_until_s or 0.0)
        if open_until_s and open_until_s < time_s + (_HORIZON_DAYS - 3) * 86400:
            return open_until_s, True
        return math.inf, open_until_s is not None

    def _openings(self, time_s: float) -> Iterator[tuple[float, float]]:
        today = datetime.datetime.fromtimestamp(time_s, self._zone).date()
        for offset in range(-1, _HORIZON_DAYS):
            day = today + datetime.timedelta(days=offset)
            for opens, closes in map(minutes_of, self._spans_of(day)):
                yield self._moment(day, opens), self._moment(day, closes)

    def _moment(self, day: datetime.date, minutes: int) -> float:
        """A time that comes twice is the first; one that the clocks skip comes an hour later."""
        midnight = datetime.datetime.combine(day, datetime.time(), self._zone)
        return (midnight + datetime.timedelta(minutes=minutes)).timestamp()

    def _spans_of(self, day: datetime.date) -> Spans:
        for entry in reversed(self._hours.dates):
            if entry.covers(day):
                return entry.open
        usual = (getattr(self._hours, WEEKDAYS[day.weekday()]), self._hours.daily, ("00:00-24:00",))
        return next(spans for spans in usual if spans is not None)
