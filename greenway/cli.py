"""The `greenway` command. Each command's module is imported only when it is asked for."""

import argparse
import importlib
import logging
import os
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from importlib import metadata
from pathlib import Path
from typing import NoReturn

from greenway.errors import GreenwayError, InputError, suggestion

# By package of `greenway.commands`, and heading. A module's `configure`, or the function named
# after it, adds the command's arguments to a parser, and sets `run` to what carries it out.
_SUBJECTS = {
    ("stations", "Running"): {
        "run": ("run", "Run a whole venue."),
        "hub": ("hub", "Run only the hub, with its OSC port."),
        "wall": ("wall", "Run only a wall."),
        "handheld": ("handheld", "Run only a tablet."),
        "bike": ("bike", "Run only a bike."),
        "audio": ("audio", "Run only the sound."),
        "director": ("director", "Run only the director."),
    },
    ("upkeep", "Setting up and upkeep"): {
        "init": ("venue_file:configure_init", "Write a venue.toml to start from."),
        "check": ("venue_file:configure_check", "Check a venue file, and print it resolved."),
        "doctor": ("doctor", "Test this machine and its devices, and say what to mend."),
        "prepare": ("prepare", "Build a venue's park now, so that it starts quickly."),
        "token": ("tokens", "Print, list and withdraw the tokens that stations join with."),
        "pair": ("pair", "Show a QR code and a short code with which a tablet joins."),
        "console": ("console", "Show a link with which a browser signs in to the console."),
        "speech": ("speech", "Fetch the voices that read typed text, and try them."),
        "relay": ("relay", "Run the relay through which venues meet, and invite them."),
        "backup": ("backup:configure_backup", "Copy what a venue keeps to a file, while it runs."),
        "restore": ("backup:configure_restore", "Bring back what a venue kept, from a backup."),
        "upgrade": ("upgrade", "Install a new version, and roll back if it fails."),
        "bench": ("bench", "Run a benchmark."),
    },
    ("bikes", "Bikes and rides"): {
        "bike scan": ("scan", "Find the bikes that are plugged in or in range."),
        "bike calibrate": ("calibrate", "Set up a bike's steering and buttons."),
        "bike decode": ("decode", "Show what one frame from a bike says."),
        "bike speed": ("speed", "Work out the steady speed for a power and a slope."),
        "turn": ("turn", "Give a class its turn: all bikes start and end together."),
        "races": ("races", "Show the velodrome's bests."),
        "rides": ("rides", "List recent rides, and export them as FIT files."),
    },
    ("hall", "While the hall is open"): {
        "show": ("show", "Calm the hall, and set its volume, hour and cameras."),
        "venues": ("venues", "See the other venues, talk to them, and gather their riders."),
        "voice": ("voice", "Open voice to other venues, mute, and record."),
        "remove": ("moderation:configure_remove", "End a visit, or hide another venue's visitor."),
        "block": ("moderation:configure_block", "Shut out a visitor, a figure or a venue."),
        "unblock": ("moderation:configure_unblock", "Lift a block."),
        "log": ("log", "Read the log of links, chat and staff's actions."),
        "visits": ("visits", "List what is stored of each visit, and delete it."),
    },
    ("making", "Making"): {
        "places": ("places", "List the park's places, and ride to each."),
        "shot": ("shot", "Write a picture of a place in the park."),
        "character": ("character", "Look at figures, and add them to the running park."),
        "model": ("model", "Add glTF models to the running park."),
        "sound": ("sound", "Add sound files to the running park."),
        "motion": ("motion", "Look at recorded motions, and convert them."),
        "library": ("library", "List, export and import saved poses and clips."),
        "shell": ("shell", "Open a Python prompt that is connected to the park."),
    },
    ("directing", "Directing and recording"): {
        "tell": ("tell", "Give a character a command in plain English."),
        "scenario": ("scenario", "Check, draw, load and work the park's scenarios."),
        "say": ("say", "Have a character speak a sentence."),
        "record": ("recordings:configure_record", "Record a stretch of the park into a file."),
        "replay": ("recordings:configure_replay", "Play a recording on a wall, with its sound."),
        "replay info": ("recordings:configure_info", "Say what a recording holds."),
        "video": (
            "recordings:configure_video",
            "Make an MP4 of a recording, or of a simulated ride.",
        ),
        "guide": ("guide", "Record guides, which play when a visitor comes near."),
    },
}
COMMANDS = {
    name: (f"{package}.{target}", about)
    for (package, _), commands in _SUBJECTS.items()
    for name, (target, about) in commands.items()
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See `{self.prog} --help`.")


def use_one_blas_thread() -> None:
    """Small matrices gain nothing from more, and their spinning starves the other stations."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def main(arguments: Sequence[str] | None = None) -> int:
    use_one_blas_thread()
    logging.basicConfig(level=logging.WARNING, format="%(message)s")
    try:
        return _dispatch(list(sys.argv[1:] if arguments is None else arguments))
    except GreenwayError as error:
        print(f"greenway: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _dispatch(arguments: list[str]) -> int:
    if not arguments or arguments[0] in ("-h", "--help", "help"):
        print("usage: greenway COMMAND [--help]")
        for (_, heading), commands in _SUBJECTS.items():
            print(f"\n{heading}")
            print("\n".join(f"  {name:<16}{about}" for name, (_, about) in commands.items()))
        return 0
    if arguments[0] == "--version":
        print("greenway", metadata.version("greenway"))
        return 0
    options = parse(arguments)
    with _venues_clock(options):
        options.run(options)
    return 0


def _venues_clock(options: argparse.Namespace) -> AbstractContextManager[None]:
    """A supervised part inherits it."""
    file = getattr(options, "venue", None)
    if not isinstance(file, Path) or getattr(options, "supervised", False):
        return nullcontext()
    from greenway.hours.zone import in_the_zone_of  # as late as a command's own module

    return in_the_zone_of(file)


def parse(arguments: list[str]) -> argparse.Namespace:
    words = 2 if " ".join(arguments[:2]) in COMMANDS else 1
    name = " ".join(arguments[:words])
    if name not in COMMANDS:
        raise InputError(f'there is no command "{name}". {suggestion(name, COMMANDS)}')
    target, about = COMMANDS[name]
    module, _, function = target.partition(":")
    parser = _Parser(prog=f"greenway {name}", description=about, allow_abbrev=False)
    getattr(importlib.import_module(f"greenway.commands.{module}"), function or "configure")(parser)
    return parser.parse_args(arguments[words:])
