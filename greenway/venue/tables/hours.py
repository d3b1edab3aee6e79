"""The venue file's [hours] and [[pjlink]]."""

import datetime
import itertools
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any

from greenway.relay.addresses import full_address
from greenway.venue import rules
from greenway.venue.document import Document
from greenway.venue.keys import Name
from greenway.venue.tables.relay import zone_name

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
DAY_MINUTES = 24 * 60
PJLINK_PORT = 4352
_INPUT_KINDS = ("rgb", "video", "digital", "storage", "network")
_TIME = r"([0-9]{1,2})[:.]([0-5][0-9])"
_SPAN = re.compile(rf"\s*{_TIME}\s*(?:[-\u2010-\u2015]|to)\s*{_TIME}\s*")
_EXAMPLE = 'must be "closed", or times of a 24-hour clock like "10:00-17:30"'

Spans = tuple[str, ...]  # each like "22:00-02:00"


def minutes_of(span: str) -> tuple[int, int]:
    """Since the midnight before it begins."""
    if not (shape := _SPAN.fullmatch(span)):
        raise ValueError(_EXAMPLE)
    opens, closes = (60 * int(shape[n]) + int(shape[n + 1]) for n in (1, 3))
    if opens >= DAY_MINUTES or closes > DAY_MINUTES:
        raise ValueError(_EXAMPLE)
    if opens == closes:
        raise ValueError('opens and closes at once: write "closed", or "00:00-24:00"')
    if closes < opens <= 12 * 60 and len(shape[3]) == 1 and closes:
        meant = f"{closes // 60 + 12}:{shape[4]}"
        raise ValueError(f"may close at {meant} or at 0{shape[3]}:{shape[4]}: write one of those")
    return opens, closes + DAY_MINUTES * (closes < opens)


def _spans(value: Any) -> Spans:
    listed = value if isinstance(value, list) else [value]
    if not all(isinstance(each, str) for each in listed):
        raise ValueError(f"{_EXAMPLE}, in quotes")
    typed = [span.strip().lower() for each in listed for span in re.split("[,;]", each)]
    spans = [] if typed == ["closed"] else sorted(map(minutes_of, typed))
    if any(later[0] < earlier[1] for earlier, later in itertools.pairwise(spans)):
        raise ValueError("has times that overlap")
    return tuple(f"{_clock(opens)}-{_clock(closes)}" for opens, closes in spans)


def _clock(minutes: int) -> str:
    return "{:02}:{:02}".format(*divmod(minutes - DAY_MINUTES * (minutes > DAY_MINUTES), 60))


def _date(value: Any) -> str:
    """With no year it is "--12-25", as in ISO 8601."""
    typed = str(value).strip() if type(value) in (str, datetime.date) else ""
    if shape := re.fullmatch(r"(?:([0-9]{4})-|--)([0-9]{1,2})-([0-9]{1,2})", typed):
        with suppress(ValueError):
            date = datetime.date(int(shape[1] or 2000), int(shape[2]), int(shape[3]))
            return date.isoformat() if shape[1] else date.strftime("--%m-%d")
    raise ValueError('must be year-month-day like "2031-12-24", or "--12-24" for every year')


def _input(value: Any) -> str:
    typed = str(value).strip().lower()
    for number, kind in enumerate(_INPUT_KINDS, start=1):
        if shape := re.fullmatch(f"(?:{kind} ?|{number})([1-9])", typed):
            return f"{number}{shape[1]}"
    raise ValueError('must be PJLink\'s number for the input, like 31, or its name, "digital 1"')


def _password(value: Any) -> str:
    if not (isinstance(value, str) and re.fullmatch("[ -~]{0,32}", value)):
        raise ValueError("must be at most 32 ASCII characters, in quotes")
    return value


def _address(value: Any) -> str:
    try:
        return full_address(rules.text(value), PJLINK_PORT)
    except ValueError:
        raise ValueError('must be the projector\'s HOST or HOST:PORT, like "192.0.2.21"') from None


Day = Annotated[Spans | None, _spans]


@dataclass(frozen=True)
class DateEntry:
    date: Annotated[str, _date]
    until: Annotated[str | None, _date] = None  # the last day
    open: Annotated[Spans, _spans] = ()

    def covers(self, day: datetime.date) -> bool:
        first, last = self.date, self.until or self.date
        today = day.strftime("--%m-%d") if first.startswith("--") else day.isoformat()
        return first <= today <= last if first <= last else not last < today < first


@dataclass(frozen=True)
class HoursEntry:
    time_zone: Annotated[str | None, zone_name] = None  # default: the machine's
    daily: Day = None  # for the days that are not named
    monday: Day = None
    tuesday: Day = None
    wednesday: Day = None
    thursday: Day = None
    friday: Day = None
    saturday: Day = None
    sunday: Day = None
    dates: tuple[DateEntry, ...] = ()
    last_rides_minutes: Annotated[float, rules.number(0, 60)] = 5.0
    warm_up_minutes: Annotated[float, rules.number(0, 120)] = 5.0
    clears: Annotated[str, rules.one_of("visitors", "everything")] = "visitors"


@dataclass(frozen=True)
class PjlinkEntry:
    address: Annotated[str, _address]
    name: Name = ""
    password: Annotated[str, _password] = ""
    input: Annotated[str | None, _input] = None


def check_hours(document: Document, hours: HoursEntry, projectors: tuple[PjlinkEntry, ...]) -> None:
    unnamed = [day for day in WEEKDAYS if getattr(hours, day) is None]
    if hours.daily is None and 0 < len(unnamed) < len(WEEKDAYS):
        problem = 'is missing: give its times, or daily = "closed" for all days that are not named'
        raise document.error(("hours", unnamed[0]), problem)
    for number, entry in enumerate(hours.dates):
        keys, yearly = ("hours", "dates", number, "until"), entry.date.startswith("--")
        if entry.until and entry.until.startswith("--") != yearly:
            raise document.error(keys, "must have a year if date has one, and none otherwise")
        if entry.until and not yearly and entry.until < entry.date:
            raise document.error(keys, f"must not be before its date, {entry.date}")
    addresses = [projector.address for projector in projectors]
    for number, address in enumerate(addresses):
        if addresses.index(address) != number:
            raise document.error(("pjlink", number, "address"), "is also another projector's")
