"""`greenway remove`, `block` and `unblock`. Muting is `greenway voice mute`."""

import argparse
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from greenway.api.talking import partner_named
from greenway.api.translation import PATIENCE_S
from greenway.commands import arguments
from greenway.commands.sources import operator_station
from greenway.commands.staff import at_the_command_line, printable
from greenway.errors import InputError, suggestion
from greenway.hours.timetable import date_and_minute
from greenway.waiting import awaited
from network_layer import RIDER, Rider, Station, WorldObject
from network_layer.client import moderation, speakers
from network_layer.kinds.blocks import ADDRESS, FOR_GOOD_S
from network_layer.kinds.guests import is_guest
from network_layer.kinds.riding import RIDING
from network_layer.relay.names import venue_of

_WHOM = "a visitor's, a bike's or a figure's: NAME, or NAME@VENUE"
_DOOR_ANSWERS_S = 2.0


def configure_remove(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help=_WHOM)
    _finish(parser, _remove)


def configure_block(parser: argparse.ArgumentParser) -> None:
    whom = parser.add_mutually_exclusive_group()
    whom.add_argument("name", nargs="?", metavar="NAME", help=f"{_WHOM}. Default: list the blocks")
    whom.add_argument("--partner", help="a whole venue, by its name or city")
    _finish(parser, _block)


def configure_unblock(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="or the key, as `greenway block` lists them")
    _finish(parser, _unblock)


def _finish(parser: argparse.ArgumentParser, run: Callable[[argparse.Namespace], None]) -> None:
    arguments.add_connection(parser)
    arguments.add_json(parser)
    parser.set_defaults(run=run)


def _remove(options: argparse.Namespace) -> None:
    with operator_station(options, at_the_command_line()) as station:
        thing = _named(station, options.name)
        label, is_ours = moderation.label_of(thing), not venue_of(thing.home)
        if is_ours and thing.kind == RIDER and Rider.of(thing).stage != RIDING:
            raise InputError(f"nobody is riding {thing.name}")
        if is_ours and not (thing.kind == RIDER or is_guest(thing)):
            raise InputError(f"{label} is no visitor. The tablet's map deletes the venue's things.")
        _confirmed(lambda: moderation.remove(station, thing))
    if options.json:
        arguments.show({"removed": label}, as_json=True)
    else:
        told = f"Ended {label}'s visit." if is_ours else f"{label} is hidden here for an hour."
        print(printable(told))


def _block(options: argparse.Namespace) -> None:
    with operator_station(options, at_the_command_line()) as station:
        if options.partner:
            venue = partner_named(station, options.partner)
            _confirmed(lambda: moderation.block_venue(station, venue))
        elif options.name:
            thing = _named(station, options.name)
            _confirmed(lambda: moderation.block(station, thing))
            awaited(lambda: not station.get(thing.id), _DOOR_ANSWERS_S * (not venue_of(thing.home)))
        _list(station, options.json)


def _unblock(options: argparse.Namespace) -> None:
    with operator_station(options, at_the_command_line()) as station:
        blocks, wanted = moderation.blocks_of(station), options.name.strip().casefold()
        keys = [
            key
            for key, each in blocks.items()
            if wanted in (key.casefold(), key.removeprefix(ADDRESS), each.label.casefold())
        ]
        if len(keys) > 1:
            raise InputError(f'several are called "{options.name}". Give a key: {", ".join(keys)}.')
        if not keys:
            hint = suggestion(options.name, [e.label for e in blocks.values()]) if blocks else ""
            raise InputError(printable(f'"{options.name}" is not blocked. {hint}'.strip()))
        _confirmed(lambda: moderation.unblock(station, keys[0]))
        _list(station, options.json)


def _list(station: Station, as_json: bool) -> None:
    rows = [
        {"name": printable(each.label), "until": _until(each.until_s), "key": printable(key)}
        for key, each in sorted(moderation.blocks_of(station).items())
    ]
    if rows or as_json:
        arguments.show_table("blocks", rows, as_json)
    else:
        print("Nobody is blocked.")


def _until(until_s: float) -> str:
    if until_s >= FOR_GOOD_S:
        return "unblocked"
    return date_and_minute(until_s)


def _named(station: Station, typed: str) -> WorldObject:
    if thing := station.find(typed.strip()).result(PATIENCE_S):
        return thing
    people = [each.figure for each in speakers.speakers(station)]
    hint = suggestion(typed, map(moderation.label_of, people)) if people else ""
    raise InputError(printable(f'nobody in the park is called "{typed}". {hint}'.strip()))


def _confirmed(ask: Callable[[], Future[Any]]) -> None:
    try:
        outcome = ask()
    except ValueError as error:
        raise InputError(printable(str(error))) from None
    outcome.result(PATIENCE_S)
