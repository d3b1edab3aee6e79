"""`greenway visits`: whose visits are stored, and deleting one."""

import argparse
import time
from contextlib import ExitStack, suppress

from greenway.api.connection import operator_link
from greenway.api.translation import public_errors
from greenway.commands import arguments
from greenway.commands.staff import at_the_command_line, printable
from greenway.errors import GreenwayError, InputError, OfflineError
from greenway.privacy import Visit, delete_visit, visits
from greenway.privacy.deleting import BEYOND_REACH
from greenway.venue.reading import read_venue


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "action", nargs="?", choices=("list", "delete"), default="list", help="default: list"
    )
    parser.add_argument("visit", nargs="?", metavar="VISIT", help="an id from the list")
    arguments.add_venue_option(parser)
    arguments.add_json(parser)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    if (options.visit is None) == (options.action == "delete"):
        raise InputError("a visit's id goes with `greenway visits delete`, which needs one")
    venue, station = read_venue(options.venue), None
    with ExitStack() as stack, public_errors():
        with suppress(OfflineError):
            link = operator_link(options.venue, None, None, "Visits", timeout_s=1.0)
            station = stack.enter_context(link).station
        if options.action == "list":
            _list(visits(venue, station), options.json)
            return
        done = delete_visit(venue, options.visit.strip().lower(), at_the_command_line(), station)
    if options.json:
        arguments.show({"deleted": done.deleted, "problems": done.problems}, as_json=True)
    elif done.deleted:
        print(f"Deleted of {printable(done.visit.visitor)}'s visit: {', '.join(done.deleted)}.")
        print(BEYOND_REACH)
    if done.problems:
        raise GreenwayError(f"some of it is left: {'; '.join(done.problems)}")


def _list(found: list[Visit], as_json: bool) -> None:
    rows = [
        {
            "id": each.id,
            "began": time.strftime("%Y-%m-%d %H:%M", time.localtime(max(each.began_s, 0.0))),
            "visitor": printable(each.visitor),
            "bike": printable(each.bike),
            "stored": each.holds if as_json else ", ".join(each.holds),
        }
        for each in found
    ]
    if rows or as_json:
        arguments.show_table("visits", rows, as_json)
    else:
        print("Nothing is stored of any visit.")
