"""`greenway bike decode`: what one frame from a bike says."""

import argparse
from dataclasses import asdict

from bike_station import FrameError, Reading, decode_frame
from bike_station.protocols import DECODERS
from greenway.commands import arguments
from greenway.errors import InputError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--protocol", required=True, type=str.lower, choices=sorted(DECODERS))
    parser.add_argument(
        "frame", nargs="+", metavar="FRAME", help="as hex; for kettler and home-built, as text"
    )
    arguments.add_json(parser)
    parser.set_defaults(run=_decode)


def _decode(options: argparse.Namespace) -> None:
    try:
        values = decode_frame(options.protocol, " ".join(options.frame))
    except FrameError as error:
        raise InputError(str(error)) from None
    arguments.show(asdict(Reading()) | dict(values), options.json)
