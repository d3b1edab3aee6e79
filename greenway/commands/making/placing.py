"""What the commands that put a maker's things in the park have in common."""

import argparse
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from greenway.commands import arguments
from greenway.errors import InputError


def add_actions(
    parser: argparse.ArgumentParser,
    kind: str,
    helps: Mapping[str, str],
    listed: Mapping[str, Any] | None = None,
) -> argparse.ArgumentParser:
    """Gives `add`, for its own flags and its `run`. `listed` has properties' defaults."""
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    metres = arguments.number(-1e4, 1e4)

    add = actions.add_parser("add", help=f"put a {kind} in the running park, to stay")
    add.add_argument("file", type=Path, metavar="FILE", help=helps["file"])
    add.add_argument("--name", help=f"default: the file's; a {kind} of that name is replaced")
    add.add_argument("--at", metavar="PLACE", help=helps["at"])
    add.add_argument(
        "--position",
        type=metres,
        nargs=2,
        metavar=("X", "Z"),
        help="in the park, or inside the place if it has an inside",
    )
    add.add_argument("--height", type=metres, metavar="Y", help=helps["height"])

    listing = actions.add_parser("list", help=f"show this venue's {kind}s")
    arguments.add_connection(listing)
    arguments.add_json(listing)
    listing.set_defaults(run=partial(_list, kind, listed or {}))

    remove = actions.add_parser("remove", help=f"take a {kind} out of the running park")
    remove.add_argument("name", metavar="NAME")
    arguments.add_connection(remove)
    remove.set_defaults(run=partial(remove_named, kind))
    return add


def position(options: argparse.Namespace) -> Any:
    """X and Z, with the height between them if one is given; or None."""
    if options.height is None:
        return options.position
    if options.position is None:
        raise InputError("--height goes with --position")
    return options.position[0], options.height, options.position[1]


def _list(kind: str, listed: Mapping[str, Any], options: argparse.Namespace) -> None:
    with arguments.connection(options) as park:
        own = [each for each in park.objects(kind) if not each.venue]
    rows = [
        {"name": each.name, "locale": each.parent, "position": [round(m, 3) for m in each.position]}
        | {key: each.properties.get(key, default) for key, default in listed.items()}
        for each in own
    ]
    arguments.show_table(f"{kind}s", rows, options.json)


def remove_named(kind: str, options: argparse.Namespace) -> None:
    with arguments.connection(options) as park:
        thing = park.find(options.name)
        if thing.kind != kind:
            raise InputError(f"{thing.name} is a {thing.kind}, not a {kind}")
        park.delete(thing)
    print(f"{thing.name} has left the park.")
