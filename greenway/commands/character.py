"""`greenway character`: figures from files and from the cast."""

import argparse
from pathlib import Path

import greenway
from greenway.commands import arguments


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")

    add = actions.add_parser("add", help="put a figure in the running park")
    add.add_argument("figure", metavar="FILE", help="a figure's file, or one of the cast")
    add.add_argument("--name", help="default: the file's; a character of that name is replaced")
    _add_connection(add)
    add.set_defaults(run=_add)

    remove = actions.add_parser("remove", help="take a character out of the running park")
    remove.add_argument("name", metavar="NAME")
    _add_connection(remove)
    remove.set_defaults(run=_remove)


def _add_connection(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--venue", type=Path, metavar="VENUE.toml", help="default: the built-in one"
    )
    arguments.add_hub(parser)


def _connect(options: argparse.Namespace) -> "greenway.Connection":
    return greenway.connect(options.venue, hub=options.hub, token=options.token)


def _add(options: argparse.Namespace) -> None:
    stem = Path(options.figure).stem
    with _connect(options) as park:
        added = park.add_character(options.name or stem[:1].upper() + stem[1:], options.figure)
    print(f"{added.name} is in the park.")


def _remove(options: argparse.Namespace) -> None:
    with _connect(options) as park:
        character = park.find(options.name)
        park.delete(character)
    print(f"{character.name} has left the park.")
