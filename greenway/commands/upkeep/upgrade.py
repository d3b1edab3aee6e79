"""`greenway upgrade`: replaces the installed Greenway, or leaves it as it was."""

import argparse
import fcntl
import logging
import signal
from pathlib import Path

from greenway.errors import InputError
from greenway.upgrading.upgrade import INTERRUPTS, Upgrade

PREFIX = Path("/opt/greenway")
VENUE = Path("/var/lib/greenway/venue.toml")


def configure(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("source", nargs="?", type=Path, metavar="FOLDER", help="the new version")
    what.add_argument("--recover", action="store_true", help="undo an upgrade that was cut short")
    parser.add_argument("--venue", type=Path, metavar="VENUE.toml", help=f"default: {VENUE}")
    parser.add_argument("--prefix", type=Path, default=PREFIX, help=f"default: {PREFIX}")
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    logging.getLogger("greenway").setLevel(logging.INFO)
    prefix, source = options.prefix.resolve(), options.source
    if not (prefix / "current").is_symlink():
        raise InputError(f"Greenway is not installed in {prefix}: install/service does that")
    if source and not all((source / name).exists() for name in ("install/setup", "greenway")):
        raise InputError(f"{source} is not a copy of Greenway: it has no install/setup")
    if options.venue and not options.venue.exists():
        raise InputError(f"{options.venue}: no such file")
    try:
        lock = (prefix / "upgrade.lock").open("w")
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise InputError("another upgrade is under way") from None
    except OSError as error:
        raise InputError(f"{prefix} cannot be written ({error.strerror}): use sudo") from None
    with lock:
        upgrade = Upgrade(prefix, (options.venue or VENUE).absolute())
        if upgrade.roll_back():
            print("An upgrade that was cut short has been rolled back.")
        elif not source:
            print("No upgrade was cut short.")
        if source:
            for number in INTERRUPTS:
                if signal.getsignal(number) != signal.SIG_IGN:
                    signal.signal(number, signal.default_int_handler)
            print(f"Upgraded: {prefix}/current is now {upgrade.carry_out(source)}.")
