"""The `greenway` command. Each command's module is imported only when it is asked for."""

import argparse
import importlib
import logging
import os
import sys
from collections.abc import Sequence
from importlib import metadata
from typing import NoReturn

from greenway.errors import GreenwayError, InputError, suggestion

# A command's function adds its arguments to a parser, and sets `run` to what carries it out.
COMMANDS = {
    "run": ("run:configure", "Run a whole venue."),
    "init": ("venue_file:configure_init", "Write a venue.toml to start from."),
    "check": ("venue_file:configure_check", "Check a venue file, and print it resolved."),
    "doctor": ("doctor:configure", "Test this machine and its devices, and say what to mend."),
    "prepare": ("prepare:configure", "Build a venue's park now, so that it starts quickly."),
    "token": ("tokens:configure", "Print, list and withdraw the tokens that stations join with."),
    "pair": ("pair:configure", "Show a QR code and a short code with which a tablet joins."),
    "console": ("console:configure", "Show a link with which a browser signs in to the console."),
    "hub": ("hub:configure", "Run only the hub, with its OSC port."),
    "wall": ("wall:configure", "Run only a wall."),
    "handheld": ("handheld:configure", "Run only a tablet."),
    "bike": ("bike:configure", "Run only a bike."),
    "audio": ("audio:configure", "Run only the sound."),
    "speech": ("speech:configure", "Fetch the voices that read typed text, and try them."),
    "director": ("director:configure", "Run only the director."),
    "places": ("places:configure", "List the park's places, and ride to each."),
    "shot": ("shot:configure", "Write a picture of a place in the park."),
    "character": ("character:configure", "Look at figures, and add them to the running park."),
    "model": ("model:configure", "Add glTF models to the running park."),
    "sound": ("sound:configure", "Add sound files to the running park."),
    "motion": ("motion:configure", "Look at recorded motions, and convert them."),
    "library": ("library:configure", "List, export and import saved poses and clips."),
    "bike scan": ("bike_scan:configure", "Find the bikes that are plugged in or in range."),
    "bike calibrate": ("bike_calibrate:configure", "Set up a bike's steering and buttons."),
    "bike decode": ("bike_decode:configure", "Show what one frame from a bike says."),
    "bike speed": ("bike:configure_speed", "Work out the steady speed for a power and a slope."),
    "show": ("show:configure", "Calm the hall, and set its volume, hour and cameras."),
    "turn": ("turn:configure", "Give a class its turn: all bikes start and end together."),
    "races": ("races:configure", "Show the velodrome's bests."),
    "rides": ("rides:configure", "List recent rides, and export them as FIT files."),
    "relay": ("relay:configure", "Run the relay through which venues meet, and invite them."),
    "venues": ("venues:configure", "See the other venues, talk to them, and gather their riders."),
    "voice": ("voice:configure", "Open voice to other venues, mute, and record."),
    "remove": ("moderation:configure_remove", "End a visit, or hide another venue's visitor."),
    "block": ("moderation:configure_block", "Shut out a visitor, a figure or a venue."),
    "unblock": ("moderation:configure_unblock", "Lift a block."),
    "log": ("log:configure", "Read the log of links, chat and staff's actions."),
    "visits": ("visits:configure", "List what is stored of each visit, and delete it."),
    "tell": ("tell:configure", "Give a character a command in plain English."),
    "scenario": ("scenario:configure", "Check, draw, load and work the park's scenarios."),
    "say": ("say:configure", "Have a character speak a sentence."),
    "record": ("recordings:configure_record", "Record a stretch of the park into a file."),
    "replay": ("recordings:configure_replay", "Play a recording on a wall, with its sound."),
    "replay info": ("recordings:configure_info", "Say what a recording holds."),
    "video": ("recordings:configure_video", "Make an MP4 of a recording, or of a simulated ride."),
    "guide": ("guide:configure", "Record guides, which play when a visitor comes near."),
    "backup": ("backup:configure_backup", "Copy what a venue keeps to a file, while it runs."),
    "restore": ("backup:configure_restore", "Bring back what a venue kept, from a backup."),
    "upgrade": ("upgrade:configure", "Install a new version, and roll back if it fails."),
    "shell": ("shell:configure", "Open a Python prompt that is connected to the park."),
    "bench": ("bench:configure", "Run a benchmark."),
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
        print("usage: greenway COMMAND [--help]\n")
        print("\n".join(f"  {name:<16}{about}" for name, (_, about) in COMMANDS.items()))
        return 0
    if arguments[0] == "--version":
        print("greenway", metadata.version("greenway"))
        return 0
    words = 2 if " ".join(arguments[:2]) in COMMANDS else 1
    name = " ".join(arguments[:words])
    if name not in COMMANDS:
        raise InputError(f'there is no command "{name}". {suggestion(name, COMMANDS)}')
    target, about = COMMANDS[name]
    module, function = target.split(":")
    parser = _Parser(prog=f"greenway {name}", description=about, allow_abbrev=False)
    getattr(importlib.import_module(f"greenway.commands.{module}"), function)(parser)
    options = parser.parse_args(arguments[words:])
    options.run(options)
    return 0
