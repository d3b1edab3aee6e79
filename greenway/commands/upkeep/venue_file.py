"""`greenway init` and `check`: setting a venue up."""

import argparse
from dataclasses import asdict
from importlib import resources
from pathlib import Path

from greenway.commands import arguments
from greenway.errors import InputError
from greenway.figures import packed_figure
from greenway.parks import packed_park
from greenway.relay.joining import venue_invitation
from greenway.scenario_files import venue_scenarios
from greenway.venue.reading import read_venue
from greenway.venue.settings import NOT_KEYS
from greenway.venue.verbs import venue_vocabulary


def configure_init(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(run=_init)


def configure_check(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("venue", type=Path, metavar="VENUE.toml")
    arguments.add_json(parser)
    parser.set_defaults(run=_check)


def _init(options: argparse.Namespace) -> None:
    template = (resources.files("greenway.venue") / "template.toml").read_bytes()
    try:
        with Path("venue.toml").open("xb") as file:
            file.write(template)
    except FileExistsError:
        raise InputError("venue.toml is already here, and was left as it is") from None
    except OSError as error:
        raise InputError(f"venue.toml cannot be written: {error.strerror}") from None
    print("Wrote venue.toml. Edit it, then start it with: greenway run venue.toml")


def _check(options: argparse.Namespace) -> None:
    venue = read_venue(options.venue)
    for figure in {
        entry.figure for entries in (venue.characters, venue.bikes) for entry in entries
    } - {""}:
        packed_figure(figure)
    packed_park(venue)
    venue_vocabulary(venue)
    venue_scenarios(venue)
    venue_invitation(venue)
    resolved = {key: value for key, value in asdict(venue).items() if key not in NOT_KEYS}
    for projector in resolved["pjlink"]:  # People paste this when they ask for help.
        projector["password"] = projector["password"] and "(hidden)"
    if options.json:
        arguments.show(resolved, as_json=True)
        return
    for key, value in resolved.items():
        entries = enumerate(value) if isinstance(value, tuple) else None
        lines = {f"{key}[{n}]": entry for n, entry in entries} if entries else {key: value}
        arguments.show(lines, as_json=False)
