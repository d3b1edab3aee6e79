"""`greenway scenario`: the actions on a running venue."""

import argparse
import json
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from greenway.api.connection import Connection, operator_link
from greenway.api.translation import public_errors
from greenway.commands import arguments
from greenway.errors import GreenwayError, InputError, OfflineError, RefusedError, suggestion
from greenway.scenario_files import file_away, mistakes_as_input, read_scenario
from greenway.venue.data_folder import DataFolder
from greenway.venue.reading import read_venue
from greenway.venue.scenarios import scenarios_folder
from greenway.waiting import awaited
from network_layer import Station, WorldObject
from network_layer.client import scenarios as client
from network_layer.kinds import scenarios as kinds
from network_layer.kinds.scenarios import Scenario
from park_director.scenarios.files import digest_of, name_of, text_of
from park_director.scenarios.naming import named

_POLL_S, _SHOWS_S, _OBEYS_S = 0.05, 1.5, 5.0
_ORDERS = {
    "pause": "Stop its clock.",
    "resume": "Let a paused one go on.",
    "step": "Pause it, and let it carry out one more line.",
    "start": "Start it afresh, or with --on start it as that object's behaviour.",
    "stop": "Stop it, or with --on send that object back to what it was doing.",
    "press": "Press one of its buttons.",
    "set": "Set one of its dials.",
}


def configure(add: Callable[..., argparse.ArgumentParser]) -> None:
    listing = add(
        "list", "List those that are loaded, or with --on those that fit an object.", _list
    )
    load = add("load", "Check a file, and copy it into the venue's folder of scenarios.", _load)
    load.add_argument("file", type=Path, metavar="FILE")
    arguments.add_venue_option(load)
    load.set_defaults(hub=None, token=None)
    arguments.add_json(load)
    named_ones = {"watch": add("watch", "Print each line as it is carried out.", _watch)}
    named_ones |= {name: add(name, about, _order) for name, about in _ORDERS.items()}
    for name, action in named_ones.items():
        action.add_argument("name", metavar="SCENARIO")
        action.set_defaults(action=name, control="", value=None)
    named_ones["press"].add_argument("control", metavar="BUTTON")
    named_ones["set"].add_argument("control", metavar="DIAL")
    named_ones["set"].add_argument(
        "value", type=_setting, help='in its own unit, or "free" to let go'
    )
    named_ones["watch"].add_argument("--seconds", type=arguments.number(0, 86400), metavar="N")
    for name, action in (*named_ones.items(), ("list", listing)):
        action.set_defaults(on=None)
        if name not in ("pause", "resume", "step"):
            action.add_argument("--on", metavar="OBJECT", help="a character or a model")
        arguments.add_connection(action)
        arguments.add_json(action)


def _setting(text: str) -> float | None:
    return None if text.lower() == "free" else arguments.number(-1e6, 1e6)(text)


@contextmanager
def _joined(options: argparse.Namespace) -> Iterator[tuple[Station, str]]:
    """With the id of the object that --on names."""
    with operator_link(options.venue, options.hub, options.token, "Scenarios") as link:
        typed = getattr(options, "on", None)
        yield link.station, Connection(link).find(typed).id if typed else ""


def _all(station: Station) -> list[WorldObject]:
    if not (running := awaited(lambda: client.scenarios(station), _SHOWS_S)):
        raise OfflineError(
            "no scenarios are running: the director has not started yet, or [life] is off"
        )
    return running


def _named(station: Station, typed: str) -> WorldObject:
    known = {each.name: each for each in _all(station)}
    if name := named(name_of(Path(typed)), known):
        return known[name]
    if named(typed, (each.name for each in client.on_standby(station))):
        raise RefusedError(f'"{typed}" does not run, because another venue leads the park')
    raise InputError(f'there is no scenario "{typed}". {suggestion(typed, known)}')


def _ask(station: Station, *order: Any) -> None:
    with public_errors():
        try:
            client.order(station, *order).result(client.PATIENCE_S)
        except TimeoutError:
            raise OfflineError(f"no director answered in {client.PATIENCE_S:g} s") from None


def _facts(station: Station, thing: WorldObject) -> dict[str, Any]:
    shown, ids = Scenario.of(thing), kinds.started_on(thing)
    return {
        "name": thing.name,
        "title": shown.title,
        "status": shown.status,
        "from": "built in"
        if shown.built_in
        else thing.home
        if thing.home != station.venue
        else "here",
        "for": kinds.sorts_of(thing),
        "copies": shown.copies,
        "states": kinds.states_of(thing),
        "buttons": kinds.buttons_of(thing),
        "dials": [dial._asdict() for dial in kinds.dials_of(thing)],
        "started_on": [found.name if (found := station.get(each)) else each for each in ids],
        "failure": shown.failure,
        "mistake": shown.mistake,
    }


def _print(rows: list[dict[str, Any]]) -> None:
    def states(row: dict[str, Any]) -> str:
        counts = row["states"].items()
        return ", ".join(name if row["copies"] == 1 else f"{name} {n}" for name, n in counts)

    def panel(row: dict[str, Any]) -> str:
        dials = [f"{d['name']} = {d['value']:g} {d['unit']}".strip() for d in row["dials"]]
        return ", ".join([*(f"[{each}]" for each in row["buttons"]), *dials])

    plain = ("name", "status", "from", "copies")
    table = [
        {k: row[k] for k in plain} | {"states": states(row), "panel": panel(row)} for row in rows
    ]
    arguments.show_table("scenarios", table, as_json=False)
    for row in rows:
        on = row["started_on"] and f"started on {', '.join(row['started_on'])}"
        for remark in filter(None, (on, row["failure"], row["mistake"])):
            print(f"{row['name']}: {remark}")


def _list(options: argparse.Namespace) -> None:
    with _joined(options) as (station, on):
        things = [*_all(station), *client.on_standby(station)]
        if thing := station.get(on):
            things = client.behaviours_for(station, thing)
        rows = [_facts(station, each) for each in things]
    arguments.show({"scenarios": rows}, as_json=True) if options.json else _print(rows)


def _order(options: argparse.Namespace) -> None:
    with _joined(options) as (station, on):
        before = _named(station, options.name)
        if options.action == "step":  # Its notes are shown only while it is watched or paused.
            _ask(station, "watch", before.name)
            awaited(lambda: kinds.notes_of(station.get(before.id) or before), 2 * _SHOWS_S)
            before = station.get(before.id) or before
        _ask(station, options.action, before.name, on, options.control, options.value)
        last = Scenario.of(before).ordered_at
        awaited(lambda: Scenario.of(station.get(before.id) or before).ordered_at != last, _OBEYS_S)
        thing = station.get(before.id) or before
        facts = _facts(station, thing)
    if options.action == "start" and facts["failure"]:
        raise RefusedError(facts["failure"])
    seen = max((note.number for note in kinds.notes_of(before)), default=0)
    notes = [n for n in kinds.notes_of(thing) if n.number > seen and options.action == "step"]
    if options.json:
        arguments.show(facts | {"notes": [note._asdict() for note in notes]}, as_json=True)
        return
    _print([facts])
    for note in notes:
        print(_line(note))
    if options.action == "step" and not notes:
        print("It is waiting, and will pause after its next line.")


def _line(note: kinds.Note) -> str:
    return (
        f"{note.time_s:9.2f} s  line {note.line:<4}{note.figure and note.figure + ': '}{note.text}"
    )


def _watch(options: argparse.Namespace) -> None:
    if options.json and options.seconds is None:
        raise InputError("--json prints one object at the end, so it needs --seconds")
    end_s = time.monotonic() + (math.inf if options.seconds is None else options.seconds)
    notes: list[kinds.Note] = []
    with _joined(options) as (station, on):
        thing, asked_s, told = _named(station, options.name), -math.inf, None
        latest: set[kinds.Note] = set()
        while asked_s < 0 or time.monotonic() < end_s:
            if time.monotonic() - asked_s > kinds.WATCH_S / 2:
                _ask(station, "watch", thing.name, on)
                asked_s = time.monotonic()
            time.sleep(_POLL_S)
            thing = station.get(thing.id) or thing
            facts, now = _facts(station, thing), kinds.notes_of(thing)
            fresh = [n for n in now if n not in latest and Scenario.of(thing).watched == on]
            latest = set(now) if fresh else latest
            news = [facts[key] for key in ("status", "failure", "mistake")]
            if options.json:
                notes += fresh
                continue
            if told != (told := news):
                _print([facts])
            print(*(f"{_line(note)}\n" for note in fresh), sep="", end="", flush=True)
    if options.json:
        print(json.dumps(facts | {"notes": [note._asdict() for note in notes]}))


def _load(options: argparse.Namespace) -> None:
    venue = read_venue(options.venue)
    name = read_scenario(options.file, venue).name
    with mistakes_as_input():
        text = text_of(options.file)
        path = file_away(options.file, name, text, scenarios_folder(venue))
    try:
        with public_errors():  # It fails at once if no venue is running.
            DataFolder(venue).hub_address("operator")
        with _joined(options) as (station, _):
            status = _loaded(station, name, digest_of(text)) if venue.life.enabled else "off"
    except OfflineError:
        status = "saved"
    remarks = {
        "saved": "It will run when the venue does.",
        "off": "It does not run, because [life] is off.",
        kinds.STANDBY: "Another venue leads the park, so it runs once this one does.",
        kinds.READY: f"Start it with: greenway scenario start {name}",
    }
    if options.json:
        arguments.show({"name": name, "file": str(path), "status": status}, as_json=True)
    else:
        print(f"{name} is in {path}. {remarks.get(status, f'It is {status}.')}")


def _loaded(station: Station, name: str, digest: str) -> str:
    def shown() -> Scenario | None:
        things = (station.get(kinds.scenario_id(name, standby=each)) for each in (True, False))
        views = (Scenario.of(thing) for thing in things if thing)
        return next((view for view in views if view.digest == digest), None)

    if not (view := awaited(shown, client.PATIENCE_S)):
        raise OfflineError("no director has read it")
    if view.mistake or view.failure:
        raise GreenwayError(view.mistake or view.failure)
    return view.status
