"""`greenway rides`: the visits that the bikes have logged, and one of them as a FIT file."""

import argparse
import logging
import time
from pathlib import Path

from bike_station.logbook import LogError, Shelf, Synopsis, read_log
from bike_station.logbook.lending import ask_bikes, synopses_in
from greenway.commands import arguments
from greenway.commands.sources import operator_station
from greenway.errors import InputError, suggestion
from greenway.files import write_file
from greenway.hours.timetable import date_and_minute
from greenway.venue.data_folder import DataFolder
from greenway.venue.reading import read_venue

_BIKES_ANSWER_S = 10.0

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "action", nargs="?", choices=("list", "export"), default="list", help="default: list"
    )
    parser.add_argument(
        "ride", nargs="?", metavar="RIDE", help="an id, a visitor's or a bike's name, or last"
    )
    parser.add_argument("out", nargs="?", type=Path, metavar="OUT.fit", help="default: ID.fit")
    parser.add_argument(
        "--all-bikes",
        action="store_true",
        help="ask the running bikes too, on whichever machine; --hub implies it",
    )
    arguments.add_connection(parser)
    arguments.add_json(parser)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    if (options.ride is None) == (options.action == "export"):
        raise InputError("a ride goes with `greenway rides export`, which needs one, such as last")
    if options.out and options.out.suffix.lower() != ".fit":
        raise InputError(f"{options.out}: the name of a FIT file must end in .fit")
    shelf = Shelf(DataFolder(read_venue(options.venue)).rides)
    lent = [each for answer in _ask(options, "") for each in synopses_in(answer)]
    by_id = {each.heading.id: each for each in (*lent, *shelf.synopses())}
    rides = sorted(by_id.values(), key=lambda each: -each.heading.began_s)
    if options.action == "export":
        _export(options, shelf, _chosen(rides, options.ride, shelf))
    elif rides or options.json:
        arguments.show_table("rides", [_row(each) for each in rides], options.json)
    else:
        print(f"No rides are logged in {shelf.folder}.")


def _ask(options: argparse.Namespace, ride_id: str) -> list[bytes]:
    if not (options.all_bikes or options.hub or options.token):
        return []
    with operator_station(options, "Rides") as station:
        answers, silent = ask_bikes(station, ride_id, _BIKES_ANSWER_S)
    for name in silent:
        log.warning("%s did not answer", name)
    return answers


def _row(ride: Synopsis) -> dict[str, object]:
    heading, last = ride.heading, ride.last
    return {
        "id": heading.id,
        "began": date_and_minute(heading.began_s),
        "visitor": heading.visitor,
        "bike": heading.bike,
        "ridden_s": int(last.ridden_s),
        "ridden_m": round(last.ridden_m),
        "mean_power_w": round(last.work_j / max(last.ridden_s, 1.0)),
    }


def _chosen(rides: list[Synopsis], typed: str, shelf: Shelf) -> str:
    """The id of the latest that goes by that name."""
    if not rides:
        raise InputError(f"no rides are logged in {shelf.folder}")
    wanted = typed.strip().casefold()
    for heading in (each.heading for each in rides):
        if wanted in ("last", heading.id, heading.visitor.casefold(), heading.bike.casefold()):
            return heading.id
    hint = suggestion(typed, {each.heading.visitor for each in rides})
    raise InputError(f'`greenway rides` lists no ride called "{typed}". {hint}'.strip())


def _export(options: argparse.Namespace, shelf: Shelf, ride_id: str) -> None:
    from bike_station.logbook.fit import fit_file  # It is slow to import.

    try:
        ride = read_log(shelf.content(ride_id) or next(iter(_ask(options, ride_id)), b""))
    except LogError as error:
        raise InputError(f"ride {ride_id} cannot be exported: {error}") from None
    out = options.out or Path(f"{ride_id}.fit")
    write_file(out, fit_file(ride, time.localtime(ride.heading.began_s).tm_gmtoff))
    row = _row(Synopsis(ride.heading, ride.seconds[-1]))
    if options.json:
        arguments.show({"file": str(out), **row}, as_json=True)
    else:
        print(f"Wrote {out}: {row['visitor']}, {row['ridden_m']} m in {row['ridden_s']} s.")
