"""`greenway shot`: one picture of the living park."""

import argparse
from pathlib import Path

from greenway.commands import arguments
from greenway.errors import GreenwayError, InputError, suggestion
from greenway.pictures import check_picture_path, save_picture
from park_world import default_park
from wall_renderer import WallError, park_picture


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--at", default="central-plaza", metavar="PLACE", help="default: %(default)s"
    )
    parser.add_argument("--out", type=Path, required=True, metavar="F.png", help="PNG or JPEG")
    parser.add_argument("--size", type=arguments.size, default=(1280, 720), metavar="WxH")
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    park, place = default_park(), options.at.lower()
    if place not in park.places:
        raise InputError(f'there is no place "{options.at}". {suggestion(place, park.places)}')
    check_picture_path(options.out)
    try:
        save_picture(park_picture(park, park.places[place], options.size), options.out)
    except WallError as error:
        raise GreenwayError(str(error)) from None
