"""`greenway venues`: who shares the park, and what staff say to them."""

import argparse
import contextlib
import json
import sys
import threading
from collections import deque
from dataclasses import asdict
from typing import Any

from greenway import Connection, Event, Venue
from greenway.commands import arguments
from greenway.commands.staff import Actions, printable
from greenway.errors import InputError
from network_layer.kinds.venues import CHAT, GATHER

NO_RELAY = "This venue is on no relay. To join one, name an invitation under [relay] in its file."
_EVENTS_KEPT = 10_000


def configure(parser: argparse.ArgumentParser) -> None:
    add = Actions(parser, "list").add
    parser.set_defaults(run=_run, act=_list, seconds=None, all=False, name="Staff")
    add("list", "Show which venues are open, their local time and their riders.", _list)
    chat = add("chat", "Write on this venue's wall and tablets, and on those that allow it.", _chat)
    chat.add_argument("words", nargs="+", metavar="TEXT")
    chat.add_argument("--name", help="who says it; default: Staff")
    gather = add("gather", "Bring our riders, and willing venues', to one place.", _gather)
    gather.add_argument("place", metavar="PLACE", help="see `greenway places`")
    for name, about in (("allow", "Let"), ("forbid", "No longer let")):
        action = add(name, f"{about} other venues write here, or gather our riders.", _consent)
        action.add_argument("what", nargs="+", choices=("text", "gathering"))
        action.set_defaults(allowed=name == "allow")
    listen = add("listen", "Print chat and gatherings as they come, until Ctrl+C.", _listen)
    listen.add_argument("--all", action="store_true", help="events of every kind")
    listen.add_argument("--seconds", type=arguments.number(0, 1e6), metavar="N", help="then stop")
    add("reset", "End this venue's locks, poses, clips, class, voice, recording and cues.", _reset)


def _run(options: argparse.Namespace) -> None:
    with arguments.connection(options, options.name) as park:
        options.act(park, options)


def _list(park: Connection, options: argparse.Namespace) -> None:
    venues, consent = park.venues(), park.allow()
    if options.json:
        rows = [asdict(v) | {"local_time": v.local_time.isoformat("T", "seconds")} for v in venues]
        facts = {"on_relay": bool(venues), "venues": rows, "allows": asdict(consent)}
        arguments.show(facts, as_json=True)
    elif venues:
        arguments.show_table("venues", [_row(venue) for venue in venues], as_json=False)
        _tell(options, {}, *_problems(venues), _what_is_allowed(park))
    else:
        print(NO_RELAY)


def _row(venue: Venue) -> dict[str, Any]:
    marks = {"here": venue.here, "leads": venue.leads, "may be gathered": venue.gathers}
    return {
        "venue": venue.name,
        "city": printable(venue.city),
        "state": "open" if venue.open else "cut off" if venue.here else "closed",
        "time": f"{venue.local_time:%a %H:%M}",
        "riders": venue.riders,
        "": ", ".join(mark for mark, applies in marks.items() if applies),
    }


def _problems(venues: list[Venue]) -> list[str]:
    return [f"{venue.name}: {printable(venue.problem)}." for venue in venues if venue.problem]


def _chat(park: Connection, options: argparse.Namespace) -> None:
    park.chat(" ".join(options.words))
    reached = [venue.name for venue in park.venues() if venue.open and not venue.here]
    news = f"Said here, and sent to {', '.join(reached)}. Each shows it if it allows text."
    _tell(options, {"sent_to": reached}, news if reached else f"Said here only. {_alone(park)}")


def _gather(park: Connection, options: argparse.Namespace) -> None:
    park.gather(options.place)
    others = [venue for venue in park.venues() if venue.open and not venue.here]
    willing = [venue.name for venue in others if venue.gathers]
    if willing:
        news = f"Our riders are on their way, and those of {', '.join(willing)}."
    else:
        why = "No other venue allows gathering." if others else _alone(park)
        news = f"Only our own riders are on their way. {why}"
    _tell(options, {"gathered": willing}, news)


def _consent(park: Connection, options: argparse.Namespace) -> None:
    consent = park.allow(**dict.fromkeys(options.what, options.allowed))
    notes = [] if park.venues() else [NO_RELAY]
    _tell(options, {"allows": asdict(consent)}, _what_is_allowed(park), *notes)


def _reset(park: Connection, options: argparse.Namespace) -> None:
    park.reset()
    _tell(options, {"reset": True}, "This venue is reset.")


def _listen(park: Connection, options: argparse.Namespace) -> None:
    if options.json and options.seconds is None:
        raise InputError("--json prints one object at the end, so it needs --seconds")
    events, heard = park.events(), deque[dict[str, Any]](maxlen=_EVENTS_KEPT)
    deaf = "Other venues' chat is off: see `greenway venues allow text`." * (not park.allow().text)
    print(f"Listening. {deaf if park.venues() else NO_RELAY}".strip(), file=sys.stderr, flush=True)
    if options.seconds is not None:
        timer = threading.Timer(options.seconds, park.close)
        timer.daemon = True
        timer.start()
    with contextlib.suppress(KeyboardInterrupt):
        for event in (each for each in events if options.all or each.kind in (CHAT, GATHER)):
            if options.json:
                heard.append(asdict(event))
            else:
                print(printable(_line(event)), flush=True)
    if options.json:
        arguments.show({"events": list(heard)}, as_json=True)


def _line(event: Event) -> str:
    who = f"{event.sender} ({event.city})" if event.venue else event.sender
    match event.details:
        case {"text": str(text)} if event.kind == CHAT:
            return f"{who}: {text}"
        case {"place": str(place)} if event.kind == GATHER:
            return f"{who} gathers the riders at {place}"
    return f"{who} announces {event.kind} {json.dumps(event.details)}"


def _alone(park: Connection) -> str:
    if not (venues := park.venues()):
        return NO_RELAY
    return "No other venue is open." if venues[0].open else "The relay cannot be reached."


def _what_is_allowed(park: Connection) -> str:
    text, gathering = ("may" if yes else "may not" for yes in asdict(park.allow()).values())
    return f"Other venues {text} write here, and {gathering} gather our riders."


def _tell(options: argparse.Namespace, facts: dict[str, Any], *lines: str) -> None:
    if options.json:
        arguments.show(facts, as_json=True)
    else:
        print("\n".join(lines))
