"""`greenway voice`: who is heard, and what is recorded."""

import argparse
import math
from dataclasses import asdict
from typing import Any

from greenway import Connection, Thing, Voice, VoiceLink
from greenway.commands import arguments
from greenway.commands.staff import Actions, printable
from network_layer.client.voices import MAX_OPEN_S, MAX_RECORDING_S

OPEN_MINUTES, RECORDING_MINUTES = 30.0, 10.0


def configure(parser: argparse.ArgumentParser) -> None:
    actions = Actions(parser, "status")
    parser.set_defaults(run=_run, act=_leave)
    actions.add("status", "Show the microphones, who is muted, and where voice is open.", _leave)
    opening = actions.add("open", "Let voice pass to and from other venues, for a time.", _open)
    opening.add_argument("partners", nargs="+", metavar="PARTNER", help="see `greenway venues`")
    _add_minutes(opening, MAX_OPEN_S, OPEN_MINUTES)
    closing = actions.add("close", "End voice with other venues.", _close)
    closing.add_argument("partners", nargs="*", default=[], metavar="PARTNER", help="default: all")
    for name, about in (("mute", "Silence"), ("unmute", "No longer silence")):
        action = actions.add(name, f"{about} a person, or a whole venue.", _mute)
        action.set_defaults(muted=name == "mute")
        whom = action.add_mutually_exclusive_group(required=True)
        about = "a rider's, a bike's or a character's: NAME, or NAME@VENUE"
        whom.add_argument("person", nargs="?", default=None, metavar="NAME", help=about)
        whom.add_argument("--partner", default=None, help="another venue: its voices and its text")
    recording = actions.add("record", "Store the hall's sound, voices too. Walls show it.", _record)
    how_long = recording.add_mutually_exclusive_group()
    _add_minutes(how_long, MAX_RECORDING_S, RECORDING_MINUTES)
    how_long.add_argument("--stop", action="store_const", const=0.0, dest="minutes")


def _add_minutes(to: argparse._ActionsContainer, most_s: float, default: float) -> None:
    parse, about = arguments.number(0.1, most_s / 60), "default: %(default)g"
    to.add_argument("--minutes", type=parse, default=default, metavar="N", help=about)


def _run(options: argparse.Namespace) -> None:
    with arguments.connection(options) as park:
        options.act(park, options)
        voice = park.voice()
    if options.json:
        arguments.show(_facts(voice), as_json=True)
    else:
        print("\n".join(map(printable, _sentences(voice))))


def _leave(park: Connection, options: argparse.Namespace) -> None:
    """Every action ends by showing the status."""


def _open(park: Connection, options: argparse.Namespace) -> None:
    park.open_voice(*options.partners, for_s=60 * options.minutes)


def _close(park: Connection, options: argparse.Namespace) -> None:
    park.close_voice(*options.partners)


def _mute(park: Connection, options: argparse.Namespace) -> None:
    if options.partner is None:
        park.mute(options.person, options.muted)
    else:
        park.mute_venue(options.partner, options.muted)


def _record(park: Connection, options: argparse.Namespace) -> None:
    park.record(60 * options.minutes)


def _facts(voice: Voice) -> dict[str, Any]:
    return {
        "links": [
            asdict(each) | {"left_s": round(each.left_s), "passes": each.passes}
            for each in voice.links
        ],
        "microphones": voice.microphones,
        "speaking": list(map(_address, voice.speaking)),
        "muted": list(map(_address, voice.muted)),
        "recording": voice.recording,
        "recording_left_s": round(voice.recording_left_s),
    }


def _sentences(voice: Voice) -> list[str]:
    told = [f"Microphone of {name}: {state}" for name, state in voice.microphones.items()]
    told = told or ["No microphone is running."]
    for title, people in (("Speaking", voice.speaking), ("Muted", voice.muted)):
        told += [f"{title}: {', '.join(map(_address, people))}"] * bool(people)
    told += [f"Voice with {each.venue}: {_link_state(each)}" for each in voice.links]
    if voice.recording_left_s:
        began = "It runs." if voice.recording else "It runs once the hall's sound takes it up."
        return [*told, f"Recording: {_left(voice.recording_left_s)}. {began}"]
    return [*told, "The hall's sound is being stored." if voice.recording else "Not recording."]


def _link_state(link: VoiceLink) -> str:
    if link.muted:
        return "muted"
    if not link.left_s:
        return "closed here, open there" if link.opened_there else "closed"
    if not link.opened_there:
        return f"waiting for its staff to open too, {_left(link.left_s)}"
    return f"open, {_left(link.left_s)}" + ", and it is recording" * link.records


def _left(seconds: float) -> str:
    return f"{math.ceil(round(seconds) / 60)} min left"


def _address(person: Thing) -> str:
    """As `mute` takes it."""
    name = str(person.properties.get("visitor") or person.name)
    return f"{name}@{person.venue}" if person.venue else name
