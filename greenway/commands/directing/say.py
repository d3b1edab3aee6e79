"""`greenway say`: a character speaks typed text."""

import argparse

from greenway.commands import arguments


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("figure", metavar="FIGURE", help="a character: NAME, or NAME@VENUE")
    parser.add_argument("words", nargs="+", metavar="TEXT")
    arguments.add_connection(parser)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    with arguments.connection(options) as park:
        park.say(options.figure, " ".join(options.words))
