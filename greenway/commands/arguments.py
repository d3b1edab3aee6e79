"""Arguments and output that several commands share."""

import argparse
import json
import math
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import greenway
from greenway.venue.sizes import parse_size


def add_venue(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "venue", nargs="?", type=Path, metavar="VENUE.toml", help="default: the built-in venue"
    )


def add_venue_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--venue", type=Path, metavar="VENUE.toml", help="default: the built-in one"
    )


def add_hub(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--hub", metavar="HOST[:PORT]", help="a hub on another machine")
    parser.add_argument("--token", help="goes with --hub; default: $GREENWAY_TOKEN")


def add_connection(parser: argparse.ArgumentParser) -> None:
    add_venue_option(parser)
    add_hub(parser)


def connection(options: argparse.Namespace, name: str = "Program") -> "greenway.Connection":
    return greenway.connect(options.venue, hub=options.hub, token=options.token, name=name)


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def size(text: str) -> tuple[int, int]:
    try:
        return parse_size(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f'"{text}" {error}') from None


def number(low: float, high: float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not low <= value <= high:
            raise argparse.ArgumentTypeError(f'"{text}" is not a number from {low:g} to {high:g}')
        return value

    return parse


def whole(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (re.fullmatch("[0-9]{1,10}", text) and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f'"{text}" is not a whole number from {low} to {high}')
        return int(text)

    return parse


def show(values: Mapping[str, Any], as_json: bool) -> None:
    """Print a command's result: one JSON object, or a line for each value."""
    if as_json:
        print(json.dumps(values, ensure_ascii=True))
        return
    for key, value in values.items():
        print(f"{key}: {_as_text(value)}")


def show_table(key: str, rows: Sequence[Mapping[str, Any]], as_json: bool) -> None:
    """Print a list of like things: under `key` in one JSON object, or in columns."""
    if as_json or not rows:
        show({key: rows}, as_json)
        return
    lines = [list(rows[0]), *([_as_text(value) for value in row.values()] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(map(str.ljust, line, widths)).rstrip())


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
