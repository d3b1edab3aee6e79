"""`greenway shot`: one picture of the living park."""

import argparse
import re
from pathlib import Path

from greenway.commands import arguments
from greenway.errors import GreenwayError
from greenway.parks import place_named, venue_park
from greenway.pictures import check_picture_path, save_picture
from greenway.recording.stills import Stills
from greenway.venue.reading import read_venue
from wall_renderer import DAY_HOUR, NIGHT_HOUR, WallError

NAMED_HOURS = {"day": DAY_HOUR, "night": NIGHT_HOUR}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--at", default="central-plaza", metavar="PLACE", help="default: %(default)s"
    )
    parser.add_argument("--out", type=Path, required=True, metavar="F.png", help="PNG or JPEG")
    parser.add_argument("--size", type=arguments.size, default=(1280, 720), metavar="WxH")
    parser.add_argument("--time", type=_hour, default="day", help="HH:MM, day or night")
    parser.add_argument("--outside", action="store_true", help="the building of a place indoors")
    arguments.add_venue_option(parser)
    parser.set_defaults(run=_run)


def _hour(text: str) -> float:
    if clock := re.fullmatch(r"([01]?[0-9]|2[0-3]):([0-5][0-9])", text.strip()):
        return int(clock[1]) + int(clock[2]) / 60
    if text.lower() not in NAMED_HOURS:
        raise argparse.ArgumentTypeError(f'"{text}" is not day, night or a time such as 18:30')
    return NAMED_HOURS[text.lower()]


def _run(options: argparse.Namespace) -> None:
    check_picture_path(options.out)
    venue = read_venue(options.venue)
    place = place_named(venue_park(venue), options.at)
    try:
        with Stills(venue, options.size) as stills:
            picture = stills.of(place, options.time, outside=options.outside).picture
    except WallError as error:
        raise GreenwayError(str(error)) from None
    save_picture(picture, options.out)
