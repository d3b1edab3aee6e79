"""`greenway log`: who joined, what was typed, and what staff did."""

import argparse
import math
import re
import time
from dataclasses import asdict
from datetime import date, datetime, timedelta

from greenway.commands import arguments
from greenway.commands.staff import printable
from greenway.errors import InputError
from greenway.venue.data_folder import DataFolder
from greenway.venue.reading import read_venue
from network_layer.guarding.audit import KINDS

_UNITS_S = {"s": 1, "m": 60, "min": 60, "h": 3600, "d": 86_400}
_FORMS = "14:30, today, yesterday, 2031-05-17, '2031-05-17 14:30', or a time ago: 20m, 3h, 7d"


def configure(parser: argparse.ArgumentParser) -> None:
    arguments.add_venue(parser)
    parser.add_argument("--since", default="1d", metavar="WHEN", help=f"{_FORMS}. Default: 1d")
    parser.add_argument("--until", metavar="WHEN", help="the same; a day counts to its end")
    parser.add_argument("--kind", action="append", choices=KINDS, help="may be given again")
    parser.add_argument("--find", default="", metavar="TEXT", help="such as a visitor's name")
    arguments.add_json(parser)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    venue, since_s = read_venue(options.venue), _span_s(options.since)[0]
    until_s = _span_s(options.until)[1] if options.until else math.inf
    if until_s < since_s:
        raise InputError(f"--until {options.until} is before --since {options.since}")
    folder, wanted = DataFolder(venue), options.find.casefold()
    try:
        entries = folder.audit.read(since_s, until_s, options.kind or KINDS)
    except OSError as error:
        raise InputError(f"the log in {folder.path} cannot be read: {error.strerror}") from None
    entries = [
        each for each in entries if wanted in f"{each.who} {each.what} {each.details}".casefold()
    ]
    if options.json:
        arguments.show({"entries": list(map(asdict, entries))}, as_json=True)
        return
    for each in entries:
        at = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(each.time_s))
        details = f": {each.details}" * bool(each.details)
        print(printable(f"{at}  {each.kind:<5}  {each.who} {each.what}{details}"))
    if not entries:
        print(f"Nothing like that is in the log, which goes back {venue.privacy.log_days} days.")


def _span_s(typed: str) -> tuple[float, float]:
    """The first and last second of it, on this machine's clock."""
    text, today = typed.strip().lower(), date.today()
    if ago := re.fullmatch(r"([0-9]{1,6}(?:\.[0-9]+)?) ?(s|min|m|h|d)", text):
        at_s = time.time() - float(ago[1]) * _UNITS_S[ago[2]]
        return at_s, at_s
    text = text.replace("today", str(today)).replace("yesterday", str(today - timedelta(1)))
    try:
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
            start = datetime.fromisoformat(text)
            return start.timestamp(), (start + timedelta(1)).timestamp()
        if re.fullmatch(r"\d\d?:\d\d(:\d\d)?", text):
            text = f"{today} {text.zfill(3 * text.count(':') + 2)}"
        start = datetime.fromisoformat(text.upper())
        return start.timestamp(), start.timestamp() + (60 if text.count(":") == 1 else 1)
    except (ValueError, OverflowError):
        raise InputError(f'"{typed}" is no time. Write {_FORMS}.') from None
