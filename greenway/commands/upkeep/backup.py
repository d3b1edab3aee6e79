"""`greenway backup` and `greenway restore`, whether or not the venue runs."""

import argparse
import time
from collections import Counter
from pathlib import Path
from typing import Any

from greenway.commands import arguments
from greenway.errors import InputError
from greenway.keeping.archive import CREDENTIALS, VENUE_FILE, Manifest
from greenway.keeping.backing_up import back_up
from greenway.keeping.restoring import Restored, check_backup, restore
from greenway.venue.data_folder import DataFolder
from greenway.venue.reading import read_venue
from greenway.venue.settings import Venue


def configure_backup(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "out",
        nargs="?",
        default=".",
        metavar="FILE_OR_FOLDER",
        help="in a folder, the file is named by the date and time; default: this folder",
    )
    parser.add_argument("--overwrite", action="store_true", help="replace an earlier backup")
    parser.add_argument("--no-tokens", action="store_true", help="leave the hub's secrets out")
    _add_shared(parser)
    parser.set_defaults(run=_back_up)


def configure_restore(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("backup", type=Path, metavar="FILE")
    parser.add_argument("--check", action="store_true", help="only check it, and change nothing")
    parser.add_argument("--tokens", action="store_true", help="bring back the hub's tokens too")
    _add_shared(parser)
    parser.set_defaults(run=_restore)


def _add_shared(parser: argparse.ArgumentParser) -> None:
    arguments.add_venue_option(parser)
    arguments.add_json(parser)


def _back_up(options: argparse.Namespace) -> None:
    venue, out = read_venue(options.venue), Path(options.out)
    if out.suffix.lower() == ".toml":
        raise InputError(f"{out} would be the backup's name. Did you mean --venue {out}?")
    if out.is_dir() or options.out.endswith("/"):
        name = venue.file.stem if venue.file else "greenway"
        out /= f"{name}-{time.strftime('%Y-%m-%d-%H%M%S')}.zip"
    manifest, kinds = back_up(
        venue, out, secrets=not options.no_tokens, overwrite=options.overwrite
    )
    if options.json:
        arguments.show(_facts(out, manifest, kinds), as_json=True)
        return
    print(f"Wrote and checked {out}: {_in_words(manifest, kinds)}.")
    if CREDENTIALS in manifest.files:
        print("It holds the hub's tokens, so keep it as you would a password.")


def _restore(options: argparse.Namespace) -> None:
    backup = options.backup
    if options.check:
        manifest, kinds = check_backup(backup)
        facts = _facts(backup, manifest, kinds)
        lines = [f"{backup} is sound. It is of {manifest.made}: {_in_words(manifest, kinds)}."]
    else:
        venue = read_venue(options.venue)
        done = restore(backup, DataFolder(venue), tokens=options.tokens)
        lines = _story(done, backup, venue)
        facts = _facts(backup, done.manifest, done.kinds)
        facts |= {"running": done.running, "set_aside": done.set_aside and str(done.set_aside)}
    if options.json:
        arguments.show(facts, as_json=True)
    else:
        print(*lines, sep="\n")


def _story(done: Restored, backup: Path, venue: Venue) -> list[str]:
    what = _in_words(done.manifest, done.kinds)
    lines = [f"Restored {venue.data} as it was at {done.manifest.made}: {what}."]
    if done.set_aside:
        lines.append(f"What it replaced is in {done.set_aside}.")
    if done.running:
        lines.append("The venue is running, and carries on with it.")
    if done.same_switches:
        lines.append("Calm, the volume, hiding, mutes and blocks stay as staff have them now.")
    else:
        lines.append("The volume, hiding, mutes and blocks are the backup's: check them.")
    if done.other_tokens:
        lines.append("The present tokens stay. To use the backup's, restore again with --tokens.")
    if done.other_venue:
        lines.append(
            "The backup is of another venue, or of an earlier installation. If that one still "
            "runs, the two will not see each other's characters in a shared park."
        )
    if done.venue_text is not None and not venue.file:
        lines.append(
            "This is the built-in venue, but the backup is of one with a file. "
            "If you meant that one, restore again with --venue VENUE.toml."
        )
    elif done.venue_text != (venue.file and venue.file.read_bytes()):
        where = (
            "was the built-in one" if done.venue_text is None else f"is {VENUE_FILE} in {backup}"
        )
        lines.append(
            f"The venue's file differs from the one of that time, which {where}. "
            "The present one decides the park, and the characters that are listed."
        )
    return lines


def _facts(path: Path, manifest: Manifest, kinds: Counter[str]) -> dict[str, Any]:
    return {
        "backup": str(path.absolute()),
        "made": manifest.made,
        "objects": dict(sorted(kinds.items())),
        "files": len(manifest.files),
        "tokens": CREDENTIALS in manifest.files,
    }


def _in_words(manifest: Manifest, kinds: Counter[str]) -> str:
    counts = [*sorted(kinds.items()), ("file", len(manifest.files))]
    return ", ".join(f"{count} {kind}{'s' * (count != 1)}" for kind, count in counts)
