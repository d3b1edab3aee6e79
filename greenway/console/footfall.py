"""Counts each day's visits. The sums are kept at the hub, so they are in every backup."""

import csv
import io
from collections import Counter, defaultdict
from concurrent.futures import Future
from datetime import date, timedelta
from typing import Any, NamedTuple

from network_layer import RIDER, Rider, Station, WorldObject, derived_id
from network_layer.client.hall import keep_in_hall
from network_layer.kinds.riding import FREE, RIDING

FOOTFALL = "footfall"
"""An object for each month. Its properties are days, each with its visits and its metres."""
FORMAT_VERSION = 1
_COUNTED = "counted"  # for each bike in use, when its visit began and how far that has come
_EVERY_M = 500.0
_AWAY_S = 60.0


class Day(NamedTuple):
    date: date
    visits: int
    ridden_m: float


class Footfall:
    def __init__(self, station: Station) -> None:
        self._station = station
        self._asked: Future[Any] | None = None
        self._missed_s: dict[str, float] = {}  # by bike: since when it has been away

    def step(self, today: date) -> None:
        """It works from what the hub has stored, so no restart counts a visit twice."""
        station = self._station
        if not station.online:
            self._missed_s.clear()
        elif self._asked is None or self._asked.done():
            own = (each for each in station.objects(RIDER) if each.home == station.venue)
            riders = {each.name: Rider.of(each) for each in own}
            self._asked = self._count(riders, today) or self._forget_ended(riders)

    def _count(self, riders: dict[str, Rider], today: date) -> Future[Any] | None:
        station = self._station
        rows = (each for month in _months(station) for each in _counted(month).items())
        counted = dict(sorted(rows))  # A visit at the turn of a month is in two: the later wins.
        visits, ridden_m, present = 0, 0.0, {}
        for bike, rider in riders.items():
            if rider.stage == FREE or not rider.began_s:
                continue
            began_s, before_m = counted.get(bike, (0.0, 0.0))
            is_new = began_s != rider.began_s
            more_m = rider.ridden_m - (0.0 if is_new else before_m)
            if is_new or more_m > (_EVERY_M if rider.stage == RIDING else 0.0):
                visits, ridden_m = visits + is_new, ridden_m + max(more_m, 0.0)
                present[bike] = [rider.began_s, rider.ridden_m]
        if not present:
            return None
        day = next((d for d in days_of(station) if d.date == today), Day(today, 0, 0.0))
        recent = sorted((counted | present).items(), key=lambda row: -row[1][0])[:64]
        news = {
            "version": FORMAT_VERSION,
            today.isoformat(): [day.visits + visits, day.ridden_m + ridden_m],
            _COUNTED: dict(recent),
        }
        return keep_in_hall(station, FOOTFALL, derived_id(FOOTFALL, f"{today:%Y-%m}"), news)

    def _forget_ended(self, riders: dict[str, Rider]) -> Future[Any] | None:
        """So that only sums outlast a visit. A bike that is away may come back in the same one."""
        now_s = self._station.monotonic()
        self._missed_s = {bike: at_s for bike, at_s in self._missed_s.items() if bike not in riders}

        def goes_on(bike: str, began_s: float) -> bool:
            if rider := riders.get(bike):
                return rider.stage != FREE and rider.began_s == began_s
            return now_s - self._missed_s.setdefault(bike, now_s) < _AWAY_S

        for month in _months(self._station):
            rows = _counted(month)
            if (left := {bike: row for bike, row in rows.items() if goes_on(bike, row[0])}) != rows:
                return self._station.change(month.id, {_COUNTED: left or None})
        return None


def days_of(station: Station) -> list[Day]:
    """Those with a visit, in order."""
    days = []
    for month in _months(station):
        for name, row in month.properties.items():
            match row:
                case [int(visits), float(ridden_m)] if day := _date(name):
                    days.append(Day(day, visits, ridden_m))
    return sorted(days)


def every_day(days: list[Day], first: date, last: date) -> list[Day]:
    visits, ridden_m = Counter[date](), defaultdict[date, float](float)
    for day in days:
        visits[day.date] += day.visits
        ridden_m[day.date] += day.ridden_m
    dates = (first + timedelta(number) for number in range((last - first).days + 1))
    return [Day(each, visits[each], ridden_m[each]) for each in dates]


def as_csv(days: list[Day]) -> bytes:
    text = io.StringIO()
    rows = ((day.date, day.visits, f"{day.ridden_m / 1000:.2f}") for day in days)
    csv.writer(text).writerows([("date", "visits", "ridden_km"), *rows])
    return text.getvalue().encode()


def _months(station: Station) -> list[WorldObject]:
    return [each for each in station.objects(FOOTFALL) if each.home == station.venue]


def _counted(month: WorldObject) -> dict[str, list[float]]:
    rows = month.properties.get(_COUNTED)
    return {
        bike: row
        for bike, row in (rows.items() if isinstance(rows, dict) else ())
        if isinstance(row, list) and [type(value) for value in row] == [float, float]
    }


def _date(text: str) -> date | None:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        return None
    return day if 2000 <= day.year < 2200 else None
