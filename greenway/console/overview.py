"""What the page shows of the hall, which it asks for once a second."""

import math
import re
from collections import defaultdict
from dataclasses import asdict, dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Any

from greenway.console.footfall import days_of, every_day
from greenway.console.hall import Hall
from greenway.console.health import BAD, GOOD, WARY
from greenway.console.pictures import title_of
from greenway.console.words import Words
from greenway.hours.timetable import date_and_minute
from handheld_app.wording import part, sentence_case
from network_layer import CHARACTER, RIDER, ROOT, Holder, Rider, Station, WorldObject
from network_layer.client.moderation import blocks_of
from network_layer.client.partners import other_venues
from network_layer.client.show import show_of
from network_layer.client.voices import voice_rules
from network_layer.kinds.acting import handlers
from network_layer.kinds.blocks import VENUE
from network_layer.kinds.riding import FREE
from network_layer.kinds.show import CLOSED, CLOSING, OPEN
from network_layer.kinds.venues import Partner, crowds_of, partner_id
from park_world import Park
from wall_renderer.maps.whereabouts import on_map, outdoors
from wall_renderer.viewing.people.dress import colour_of_rider

DAYS_SHOWN = 28
LOW_DISK_BYTES = 500 * 2**20
_AT_A_PLACE_M = 45.0


@dataclass(frozen=True)
class Verdict:
    state: str
    text: str


def overview_of(hall: Hall) -> dict[str, Any]:
    station, park, today = hall.station, hall.park(), date.today()
    own, show = station.get(partner_id(station.venue)), show_of(station)
    days = every_day(days_of(station), today - timedelta(DAYS_SHOWN - 1), today)
    return {
        "verdicts": list(map(asdict, _verdicts(hall))),
        "show": asdict(show),
        "next_change": _next_change(hall),
        "stations": list(map(asdict, hall.stations())),
        "projectors": hall.projectors(),
        "alignable": _alignable(hall),
        "bikes": bikes_of(hall, park),
        "park": station.park,
        "marks": _marks(station, park) if park else [],
        "locks": locks_of(station, hall.words),
        "on_relay": own is not None,
        "relay_problem": Partner.of(own).problem if own else "",
        "venues": venues_of(hall),
        "days": [{"date": day.date.isoformat(), "visits": day.visits} for day in days],
    }


def problems_of(hall: Hall) -> list[Verdict]:
    """Those that are `BAD` keep visitors from riding, or soon will."""
    station, words = hall.station, hall.words
    problems = [
        Verdict(BAD, f"{each.name}: {each.text[0].lower()}{each.text[1:]}.")
        for each in hall.stations()
        if each.state in (WARY, BAD)
    ]
    if not (problems or station.online):
        problems.append(Verdict(BAD, words("The hub does not answer.")))
    if show_of(station).hours != CLOSED:
        unheard = (bike["name"] for bike in bikes_of(hall) if bike["unheard"])
        problems += [
            Verdict(WARY, words('The bike "{name}" does not answer.', name=name))
            for name in unheard
        ]
    faulty = (each for each in hall.projectors() if each["state"] == BAD)
    problems += [Verdict(WARY, f"{each['name']}: {each['text']}") for each in faulty]
    own = station.get(partner_id(station.venue))
    if own and not Partner.of(own).open and not show_of(station).hides_remote:
        alone = words("Other venues cannot be reached. The park runs on its own.")
        problems.append(Verdict(WARY, alone))
    if (free_bytes := hall.free_bytes()) < LOW_DISK_BYTES:
        full = words("The disk has only {count} MB left.", count=free_bytes // 2**20)
        problems.append(Verdict(BAD, full))
    return problems


def bikes_of(hall: Hall, park: Park | None = None) -> list[dict[str, Any]]:
    station, rows = hall.station, []
    for thing in station.objects(RIDER):
        if thing.home == station.venue:
            rider, motion = Rider.of(thing), station.placement(thing.id) or thing.motion
            rows.append(
                {
                    "id": thing.id,
                    "name": thing.name,
                    "number": rider.bike,
                    "colour": _bike_colour(rider),
                    "stage": rider.stage,
                    "visitor": rider.visitor,
                    "place": _place(hall, park, thing),
                    "speed_kmh": 3.6 * motion.speed_m_s,
                    "power_w": rider.power_w,
                    "unheard": rider.unheard,
                }
            )
    return sorted(rows, key=lambda row: row["number"])


def locks_of(station: Station, words: Words) -> list[dict[str, Any]]:
    """People's, and not those with which a bike or a director moves what is its own."""
    rows = []
    for thing in station.objects():
        held: defaultdict[Holder, list[str]] = defaultdict(list)
        for name, holder in handlers(thing).items():
            if holder.station != thing.owner:
                held[holder].append(name)
        for holder, parts in held.items():
            named = (words("its position") if p == ROOT else words(part(p)) for p in sorted(parts))
            rows.append(
                {
                    "id": thing.id,
                    "figure": title_of(thing.name, words) or thing.kind,
                    "holder": holder.name,
                    "colour": _colour(holder.colour),
                    "parts": parts,
                    "words": sentence_case(", ".join(dict.fromkeys(named))),
                }
            )
    return rows


def venues_of(hall: Hall) -> list[dict[str, Any]]:
    station = hall.station
    blocked = {key.removeprefix(VENUE) for key in blocks_of(station) if key.startswith(VENUE)}
    heard = {each.name: Partner.of(each) for each in other_venues(station)}
    muted = voice_rules(station).muted_venues
    return [
        {
            "name": name,
            "title": partner.city or name,
            "time": f"{datetime.now(UTC) + timedelta(seconds=partner.utc_offset_s):%H:%M}",
            "muted": name in muted,
            "blocked": name in blocked,
        }
        | {key: getattr(partner, key) for key in ("open", "leads", "riders", "problem")}
        for name, partner in sorted((dict.fromkeys(blocked, Partner()) | heard).items())
    ]


def _verdicts(hall: Hall) -> list[Verdict]:
    show, verdicts, words = show_of(hall.station), problems_of(hall), hall.words
    if show.aligning:
        text = words("The walls show the alignment grid, and not the park.")
        verdicts.insert(0, Verdict(WARY, text))
    if show.calm:
        text = words(
            "The hall is calm: no resistance, no sound, and a still wall. Resume ends that."
        )
        verdicts.insert(0, Verdict(WARY, text))
    well = {
        CLOSED: words("All is well. The hall is closed."),
        CLOSING: words("All is well. The hall is closing."),
    }
    return verdicts or [Verdict(GOOD, well.get(show.hours) or words("All is well."))]


def _next_change(hall: Hall) -> dict[str, Any] | None:
    if (day := hall.day.health()).changes_at is None:
        return None
    on, at = date_and_minute(day.changes_at).split()
    return {"closes": day.hours == OPEN, "date": on, "time": at}


def _alignable(hall: Hall) -> list[dict[str, Any]]:
    return [
        {"wall": wall.name, "number": number}
        for wall in hall.venue.walls
        for number in range(len(wall.projectors) or 1)
    ]


def _marks(station: Station, park: Park) -> list[dict[str, Any]]:
    def mark(kind: str, at: complex, colour: str = "", label: int = 0) -> dict[str, Any]:
        return {"kind": kind, "x": at.real, "z": at.imag, "colour": _colour(colour), "label": label}

    marks = [
        mark("character", at)
        for thing in station.objects(CHARACTER)
        if thing.kept and (at := _outdoors(station, park, thing)) is not None
    ]
    for crowd in (crowd for venue in other_venues(station) for crowd in crowds_of(venue)):
        if crowd.locale in park.locales:
            marks.append(mark("guest", outdoors(park, crowd.locale, complex(crowd.x, crowd.z))))
    for thing in station.objects(RIDER):
        rider, at = Rider.of(thing), _outdoors(station, park, thing)
        if thing.home == station.venue and rider.stage != FREE and at is not None:
            marks.append(mark("bike", at, _bike_colour(rider), rider.bike))
    return marks


def _outdoors(station: Station, park: Park, thing: WorldObject) -> complex | None:
    motion = station.placement(thing.id)
    if motion is None or motion.parent.name not in park.locales:
        return None
    return outdoors(park, motion.parent.name, on_map(motion.position))


def _place(hall: Hall, park: Park | None, thing: WorldObject) -> str:
    words = hall.words
    if park is None or (at := _outdoors(hall.station, park, thing)) is None:
        return words("in the park")
    away_m = {p.title: abs(complex(*p.site.spot.xz) - at) for p in park.places.values()}
    nearest = min(away_m, key=away_m.__getitem__, default="")
    if away_m.get(nearest, math.inf) < _AT_A_PLACE_M:
        return words("at {place}", place=title_of(nearest, words))
    return words("on the paths")


def _bike_colour(rider: Rider) -> str:
    """That of its pane on the wall."""
    return f"#{bytes(colour_of_rider(rider)).hex()}"


def _colour(text: str, otherwise: str = "#7a4fb5") -> str:
    """Any program may write any property, and this one becomes a style."""
    return text if re.fullmatch("#[0-9a-fA-F]{6}", text) else otherwise
