"""What the page may read. Each row of `READINGS` says whether only a technician may."""

from collections.abc import Callable, Iterable, Mapping
from datetime import date
from http import HTTPStatus
from itertools import islice

from greenway.console.exchange import Refusal, Reply, as_json
from greenway.console.footfall import as_csv, days_of, every_day
from greenway.console.hall import Hall
from greenway.console.overview import overview_of
from greenway.console.pictures import map_of
from greenway.hours.timetable import date_and_minute
from greenway.privacy import visits
from greenway.recording.contents import BY_TEXT
from network_layer import OfflineError
from network_layer.hub.credentials import Token

MOST_ROWS = 40
Query = Mapping[str, str]


def _state(hall: Hall, who: Token, _: Query) -> Reply:
    return as_json(overview_of(hall) | {"you": {"name": who.name, "role": who.role}})


def _wall(hall: Hall, _: Token, query: Query) -> Reply:
    name, station_id = query.get("name", ""), query.get("id", "")
    walls = {(each.name, each.id) for each in hall.stations() if each.kind == "wall"}
    if station_id and (name, station_id) not in walls:  # Waiting for it would hold a worker.
        raise Refusal("No such wall has joined.", HTTPStatus.NOT_FOUND)
    return Reply(hall.glimpses.of(name, station_id), "image/jpeg")


def _map(hall: Hall, *_: object) -> Reply:
    key = hall.station.park
    if (park := hall.park()) is None:
        early = hall.words("The map comes once the park has opened.")
        raise Refusal(early, HTTPStatus.SERVICE_UNAVAILABLE)
    return as_json(map_of(park, hall.words) | {"park": key})


def _csv(hall: Hall, *_: object) -> Reply:
    if not hall.station.online:
        raise OfflineError(hall.station.problem)
    days = days_of(hall.station)
    dates = [date.today(), *(day.date for day in days)]
    return Reply(as_csv(every_day(days, min(dates), max(dates))), "text/csv; charset=utf-8")


def _visits(hall: Hall, _: Token, query: Query) -> Reply:
    rows = [
        {
            "id": visit.id,
            "name": visit.visitor,
            "bike": hall.words("by text") if visit.bike == BY_TEXT else visit.bike,
            "when": date_and_minute(visit.began_s),
            "holds": ", ".join(map(hall.words, visit.holds)),
        }
        for visit in visits(hall.venue, hall.station if hall.station.online else None)
    ]
    return as_json({"visits": _matching(rows, query.get("find", ""))})


def _tokens(hall: Hall, *_: object) -> Reply:
    rows = [
        {
            "id": each.id,
            "name": each.name,
            "role": each.role,
            "since": date_and_minute(each.issued_s),
        }
        for each in hall.tokens.listed()
        if each.issued_s
    ]
    return as_json({"tokens": rows})


def _log(hall: Hall, _: Token, query: Query) -> Reply:
    rows = (
        {"when": date_and_minute(e.time_s), "who": e.who, "text": f"{e.what} {e.details}".strip()}
        for e in hall.audit.newest_first()
    )
    return as_json({"entries": _matching(rows, query.get("find", ""))})


def _matching(rows: Iterable[dict[str, str]], words: str) -> list[dict[str, str]]:
    wanted = words.casefold().split()
    texts = ((row, " ".join(row.values()).casefold()) for row in rows)
    return list(islice((row for row, text in texts if all(w in text for w in wanted)), MOST_ROWS))


READINGS: dict[str, tuple[bool, Callable[[Hall, Token, Query], Reply]]] = {
    "state": (False, _state),
    "wall": (False, _wall),
    "map": (False, _map),
    "visits.csv": (False, _csv),
    "visits": (False, _visits),
    "tokens": (True, _tokens),
    "log": (True, _log),
}
