"""What the commands for staff share."""

import argparse
import getpass
from collections.abc import Callable
from typing import Any

from greenway.commands import arguments

Act = Callable[[Any, argparse.Namespace], object]  # given a connection, or its station


class Actions:
    """A command's actions. The connection's options may come before or after an action's name."""

    def __init__(self, parser: argparse.ArgumentParser, default: str = "") -> None:
        """With no `default`, an action must be given."""
        arguments.add_connection(parser)
        arguments.add_json(parser)
        self._actions = parser.add_subparsers(
            metavar="ACTION", required=not default, help=default and f"default: {default}"
        )

    def add(self, name: str, about: str, act: Act | None) -> argparse.ArgumentParser:
        # With no defaults of its own, an action keeps the options that came before it.
        action = self._actions.add_parser(
            name,
            help=about,
            description=about,
            allow_abbrev=False,
            argument_default=argparse.SUPPRESS,
        )
        arguments.add_connection(action)
        arguments.add_json(action)
        action.set_defaults(act=act)
        return action


def at_the_command_line() -> str:
    """Who is acting, for the log."""
    try:
        return f"{getpass.getuser()[:20]} at the command line"
    except (KeyError, OSError):
        return "someone at the command line"


def printable(text: str) -> str:
    """Another venue's words must not steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
