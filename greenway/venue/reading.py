"""Reads a venue file into settings, and fills in what it leaves out."""

import dataclasses
import json
import os
import typing
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, get_args, get_origin

from audio_engine.speech.settings import SpeechSettings
from avatars_hanim import cast_names
from greenway.errors import suggestion
from greenway.venue.document import Document, KeyPath
from greenway.venue.settings import NOT_KEYS, PLACE_KINDS, PlaceEntry, Venue
from greenway.venue.tables.audio import check_audio
from greenway.venue.tables.bikes import check_bikes
from greenway.venue.tables.dis import check_dis
from greenway.venue.tables.hours import check_hours
from greenway.venue.tables.osc import check_osc
from greenway.venue.tables.relay import check_relay
from greenway.venue.walls import check_walls
from handheld_app.translation import languages
from network_layer.wire.invitations import NETWORK_PORT, is_loopback
from park_world.brief import LANDMARK

MAX_ENTRIES = 64
_NAMED_LISTS = {
    "walls": "Wall",
    "tablets": "Tablet",
    "bikes": "Bike",
    "characters": "Character",
    "pjlink": "Projector",
}


def read_venue(path: Path | None, text: str | None = None) -> Venue:
    """With no path, the built-in venue. Paths come back absolute, and every entry named."""
    if path is None:
        return _resolved(Venue(data=str(_default_data_folder())))
    document = Document(path, text)
    written = _table(document, Venue, document.table, ())
    _check_kinds(document, written)
    data = written.data or f"{path.stem}.data"
    venue = _resolved(replace(written, file=path.absolute(), source=document.text, data=data))
    _check_together(document, venue)
    check_walls(document, venue)
    return venue


def _default_data_folder() -> Path:
    if chosen := os.environ.get("GREENWAY_DATA"):
        return Path(chosen)
    return Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state") / "greenway"


def _table(document: Document, kind: Any, table: Any, keys: KeyPath) -> Any:
    if not isinstance(table, dict):
        raise document.error(keys, f"must be a table, written [{_header(keys)}]")
    hints = typing.get_type_hints(kind, include_extras=True)
    hints = {key: hint for key, hint in hints.items() if key not in NOT_KEYS}
    values: dict[str, Any] = {}
    # The version comes first, since it explains keys that this release does not know.
    for written in sorted(table, key=lambda key: key.lower() != "version"):
        key = written.lower()
        if key not in hints:
            hint = suggestion(key, hints)
            if keys and key in typing.get_type_hints(Venue) and key not in NOT_KEYS:
                hint = "It belongs at the top of the file, above every [table]."
            raise document.error((*keys, key), f"is not a key. {hint}")
        if key in values:
            raise document.error((*keys, key), "is given twice, in different letter cases")
        values[key] = _value(document, hints[key], table[written], (*keys, key))
    for field in dataclasses.fields(kind):
        if (
            field.default is field.default_factory is dataclasses.MISSING
            and field.name not in values
        ):
            raise document.error((*keys, field.name), "is missing")
    return kind(**values)


def _value(document: Document, hint: Any, value: Any, keys: KeyPath) -> Any:
    if get_origin(hint) is Annotated:
        try:
            return get_args(hint)[1](value)
        except ValueError as error:
            shown = json.dumps(value, ensure_ascii=False, default=str)
            shown = shown if len(shown) <= 80 else f"{shown[:77]}..."
            raise document.error(keys, f"is {shown}, which {error}") from None
    if get_origin(hint) is not tuple:
        return _table(document, hint, value, keys)
    if not isinstance(value, list) or not all(isinstance(entry, dict) for entry in value):
        raise document.error(keys, f"is a list: start each entry with [[{_header(keys)}]]")
    if len(value) > MAX_ENTRIES:
        raise document.error(keys, f"has {len(value)} entries; the limit is {MAX_ENTRIES}")
    entry = get_args(hint)[0]
    return tuple(_table(document, entry, table, (*keys, n)) for n, table in enumerate(value))


def _header(keys: KeyPath) -> str:
    return ".".join(key for key in keys if isinstance(key, str))


def _resolved(venue: Venue) -> Venue:
    venue = _in_its_country(venue)

    def located(path: str) -> str:
        return str(venue.located(path))

    def completed(entry: Any, default_name: str) -> Any:
        entry = replace(entry, name=entry.name or default_name)
        if not getattr(entry, "figure", ""):
            return entry
        in_cast = entry.figure.lower() in cast_names()
        return replace(entry, figure=entry.figure.lower() if in_cast else located(entry.figure))

    lists: dict[str, Any] = {
        key: tuple(completed(e, f"{word} {n}") for n, e in enumerate(getattr(venue, key), start=1))
        for key, word in _NAMED_LISTS.items()
    }
    hub = venue.hub
    if hub.port is None:
        hub = replace(hub, port=0 if is_loopback(hub.listen) else NETWORK_PORT)
    park = venue.park
    park = replace(
        park,
        height_map=park.height_map and located(park.height_map),
        paths=tuple(completed(path, f"Path {n}") for n, path in enumerate(park.paths, start=1)),
        places=tuple(map(_with_kind, park.places)),
    )
    verbs = venue.verbs and located(venue.verbs)
    return replace(venue, data=located(venue.data), verbs=verbs, hub=hub, park=park, **lists)


def _in_its_country(venue: Venue) -> Venue:
    """The language and the time zone are said once, for every table that needs them."""
    spoken = venue.speech.language or venue.language or SpeechSettings.language
    read = (venue.language or "").partition("-")[0]
    tablets = venue.tablets
    if read and read in languages():
        tablets = tuple(replace(each, language=each.language or read) for each in tablets)
    hours, relay = venue.hours, venue.relay
    if relay.invitation:
        relay = replace(relay, time_zone=relay.time_zone or hours.time_zone)
    hours = replace(hours, time_zone=hours.time_zone or relay.time_zone)
    speech = replace(venue.speech, language=spoken)
    return replace(venue, speech=speech, tablets=tablets, hours=hours, relay=relay)


def _check_kinds(document: Document, written: Venue) -> None:
    """Or "musem" and "obelisk-2" would become landmarks, of which nothing is seen."""
    for number, place in enumerate(written.park.places):
        meant = get_close_matches(place.name.rstrip("-0123456789"), PLACE_KINDS, 1, 0.85)
        if meant and not place.kind and place.name not in PLACE_KINDS:
            problem = f'is missing: write kind = "{meant[0]}", or "{LANDMARK}" for only a name'
            raise document.error(("park", "places", number, "kind"), problem)


def _with_kind(place: PlaceEntry) -> PlaceEntry:
    return replace(
        place, kind=place.kind or (place.name if place.name in PLACE_KINDS else LANDMARK)
    )


def _check_together(document: Document, venue: Venue) -> None:
    """What no single value's rule can see."""
    for key in _NAMED_LISTS:
        names = [entry.name.casefold() for entry in getattr(venue, key)]
        for number, entry in enumerate(getattr(venue, key)):
            if names.index(names[number]) != number:
                raise document.error((key, number, "name"), f'repeats the name "{entry.name}"')
            figure = getattr(entry, "figure", None)
            if figure and figure not in cast_names() and not os.path.isfile(figure):  # noqa: PTH113
                hint = suggestion(Path(figure).name, cast_names())
                problem = f"is not one of the cast, and there is no file {figure}. {hint}"
                raise document.error((key, number, "figure"), problem)
    check_bikes(document, venue)
    check_audio(document, venue)
    check_dis(document, venue.dis)
    check_hours(document, venue.hours, venue.pjlink)
    check_relay(document, venue.relay)
    if venue.park.highest_m <= venue.park.lowest_m:
        raise document.error(("park", "highest_m"), "must be more than park.lowest_m")
    if not venue.park.height_map:
        for key in ("side_m", "lowest_m", "highest_m"):
            if getattr(venue.park, key) != getattr(Venue.park, key):
                raise document.error(("park", key), "has no use without park.height_map")
    check_osc(document, venue.osc)
    if venue.text.enabled and not is_loopback(venue.text.listen) and not venue.text.allow:
        problem = "opens a door with no password to the network: list who may come in text.allow"
        raise document.error(("text", "listen"), problem)
