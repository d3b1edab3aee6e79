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
_COUNTED = "counted"  # for each bike, when its last visit began and how far that had come
_EVERY_M = 500.0


class Day(NamedTuple):
    date: date
    visits: int
    ridden_m: float


class Footfall:
    def __init__(self, station: Station) -> None:
        self._station = station
        self._asked: Future[Any] | None = None

    def step(self, today: date) -> None:
        """It works from what the hub has stored, so no restart counts a visit twice."""
        station = self._station
        if not station.online or (self._asked and not self._asked.done()):
            return
        months = _months(station)
        counted = {bike: row for month in months for bike, row in _counted(month).items()}
        visits, ridden_m, present = 0, 0.0, {}
        for thing in station.objects(RIDER):
            rider = Rider.of(thing)
            if thing.home != station.venue or rider.stage == FREE or not rider.began_s:
                continue
            began_s, before_m = counted.get(thing.name, (0.0, 0.0))
            is_new = began_s != rider.began_s
            more_m = rider.ridden_m - (0.0 if is_new else before_m)
            if is_new or more_m > (_EVERY_M if rider.stage == RIDING else 0.0):
                visits, ridden_m = visits + is_new, ridden_m + max(more_m, 0.0)
                present[thing.name] = [rider.began_s, rider.ridden_m]
        if present:
            day = next((d for d in days_of(station) if d.date == today), Day(today, 0, 0.0))
            recent = sorted((counted | present).items(), key=lambda row: -row[1][0])[:64]
            news = {
                "version": FORMAT_VERSION,
                today.isoformat(): [day.visits + visits, day.ridden_m + ridden_m],
                _COUNTED: dict(recent),
            }
            month_id = derived_id(FOOTFALL, f"{today:%Y-%m}")
            self._asked = keep_in_hall(station, FOOTFALL, month_id, news)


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
    own = (each for each in station.objects(FOOTFALL) if each.home == station.venue)
    return sorted(own, key=lambda month: max(filter(_date, month.properties), default=""))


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
