"""`greenway races`: the velodrome's bests, and taking one off the board."""

import argparse
import time
from collections.abc import Callable
from typing import Any

from greenway.api.translation import PATIENCE_S
from greenway.commands import arguments
from greenway.commands.sources import operator_station, stored
from greenway.errors import InputError, OfflineError, suggestion
from greenway.hours.timetable import date_and_minute
from greenway.venue.data_folder import DataFolder
from greenway.venue.reading import read_venue
from greenway.waiting import awaited
from network_layer import Station, WorldObject
from network_layer.client.partners import city_of, other_venues
from network_layer.kinds.racing import (
    BOARD,
    BOARD_VERSION,
    MAX_LAPS,
    RACE_ID,
    Board,
    Race,
    Record,
    bests,
    board_id,
)
from park_director.races.records import without
from park_world.racing import LAP_M

_JOINS_WITHIN_S = 2.0
_PARTNERS_ANSWER_S = 2.0


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "action",
        nargs="?",
        choices=("list", "strike", "clear"),
        default="list",
        help="list the bests (the default), strike one, or clear the day's",
    )
    parser.add_argument("entry", nargs="?", metavar="ENTRY", help="to strike: an id or a name")
    parser.add_argument("--all-time", action="store_true", help="clear the all-time bests too")
    parser.add_argument(
        "--laps",
        type=int,
        choices=range(1, MAX_LAPS + 1),
        metavar="N",
        help="list the bests over this many; default: what is raced now",
    )
    arguments.add_connection(parser)
    arguments.add_json(parser)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    if (options.entry is None) == (options.action == "strike"):
        raise InputError("an entry's id or name goes with `greenway races strike`, which needs one")
    if options.all_time and options.action != "clear":
        raise InputError("--all-time goes with `greenway races clear`")
    if options.laps and options.action != "list":
        raise InputError("--laps goes with `greenway races list`")
    if options.action == "list":
        _list(options)
    else:
        _take_off(options)


def _list(options: argparse.Namespace) -> None:
    venue = read_venue(options.venue)
    race, time_s = None, time.time()
    try:
        with operator_station(options, "Races", _JOINS_WITHIN_S) as station:
            boards, time_s = _all_boards(station), station.park_time()
            cities = {board.id: city_of(station, board) for board in boards}
            race = Race.of(thing) if (thing := station.get(RACE_ID)) else None
    except OfflineError:
        if options.hub:
            raise
        boards, cities = _stored_boards(DataFolder(venue)), {}
    laps = options.laps or (race.heat.laps if race else venue.races.laps)
    today, all_time = (
        [_row(n, row, cities.get(board.id, "")) for n, (row, board) in enumerate(rows, 1)]
        for rows in (bests(boards, laps, time_s), bests(boards, laps))
    )
    if options.json:
        lists = {"today": today, "all_time": all_time, "race": race.table() if race else None}
        arguments.show({"laps": laps, "distance_m": laps * LAP_M, **lists}, as_json=True)
        return
    for title, rows in (("Today", today), ("All time", all_time)):
        print(f"{title}, over {laps * LAP_M:g} m{'' if rows else ': nobody yet.'}")
        if rows:
            arguments.show_table(title, [_readable(row) for row in rows], as_json=False)


def _row(place: int, record: Record, city: str) -> dict[str, Any]:
    return {
        "place": place,
        "name": record.name,
        "city": city if city.isprintable() else "",
        "time_s": record.time_s,
        "assisted": record.assisted,
        "kind": record.kind,
        "ridden": date_and_minute(record.at_s),
        "id": record.id,
    }


def _readable(row: dict[str, Any]) -> dict[str, Any]:
    return row | {"time_s": f"{row['time_s']:.3f}", "assisted": "yes" if row["assisted"] else ""}


def _all_boards(station: Station) -> list[WorldObject]:
    """A hub hears of its partners' boards only while somebody looks at the velodrome."""
    homes = {partner.home for partner in other_venues(station)}
    if homes:
        seen = [*station.objects(BOARD), *filter(None, [station.get(RACE_ID)])]
        station.look_from([(seen[0].motion.parent.name if seen else "velodrome", 0.0, 0.0)])
    awaited(lambda: homes <= {board.home for board in station.objects(BOARD)}, _PARTNERS_ANSWER_S)
    return station.objects(BOARD)


def _stored_boards(folder: DataFolder) -> list[WorldObject]:
    with stored(folder) as store:
        return [thing for thing in store.objects() if thing.kind == BOARD]


def _take_off(options: argparse.Namespace) -> None:
    with operator_station(options, "Races", _JOINS_WITHIN_S) as station:
        thing = station.get(board_id(station.venue))
        before = Board.of(thing) if thing else Board()
        if before.version != BOARD_VERSION:
            raise InputError(f"the board has version {before.version}, from a newer Greenway")
        if options.action == "strike":
            after = without(before, _named(before, options.entry))
        else:
            after = without(before, lambda _: True, all_time=options.all_time)
        if thing:
            lists = {name: after.table()[name] for name in ("today", "all_time")}
            station.change(thing.id, lists).result(PATIENCE_S)
    today, all_time = (
        len(before.today) - len(after.today),
        len(before.all_time) - len(after.all_time),
    )
    if options.json:
        arguments.show({"removed_today": today, "removed_all_time": all_time}, as_json=True)
    else:
        print(f"Took {today} off today's bests, and {all_time} off those of all time.")


def _named(board: Board, typed: str) -> Callable[[Record], bool]:
    records, wanted = (*board.today, *board.all_time), typed.strip().casefold()
    ids = {each.id for each in records if wanted in (each.id, each.name.casefold())}
    if not ids:
        hint = suggestion(typed, {each.name for each in records})
        raise InputError(
            f'this venue\'s board has no "{typed}"; each venue strikes its own. {hint}'
        )
    if len(ids) > 1:
        raise InputError(f'several are called "{typed}". Give an id: {", ".join(sorted(ids))}.')
    return lambda record: record.id in ids
