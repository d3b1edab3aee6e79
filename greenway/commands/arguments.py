"""Arguments and output that several commands share."""

import argparse
import json
import math
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from greenway.venue.sizes import parse_size


def add_venue(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "venue", nargs="?", type=Path, metavar="VENUE.toml", help="default: the built-in venue"
    )


def add_hub(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--hub", metavar="HOST[:PORT]", help="a hub on another machine")
    parser.add_argument("--token", help="goes with --hub; default: $GREENWAY_TOKEN")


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


def show(values: Mapping[str, Any], as_json: bool) -> None:
    """Print a command's result: one JSON object, or a line for each value."""
    if as_json:
        print(json.dumps(values, ensure_ascii=True))
        return
    for key, value in values.items():
        print(
            f"{key}: {value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"
        )
