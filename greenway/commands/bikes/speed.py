"""`greenway bike speed`: the steady speed for a power and a slope."""

import argparse

from greenway.commands import arguments
from park_world.rolling import Cyclist, Road, steady_speed_m_s


def configure(parser: argparse.ArgumentParser) -> None:
    number = arguments.number
    parser.add_argument("--watts", type=number(0, 3000), required=True, help="at the pedals")
    parser.add_argument("--grade", type=number(-50, 50), default=0.0, metavar="PERCENT")
    parser.add_argument(
        "--mass", type=number(1, 1000), default=Cyclist.mass_kg, metavar="KG", help="with the bike"
    )
    parser.add_argument(
        "--cda", type=number(0, 10), default=Cyclist.cda_m2, metavar="M2", help="drag area"
    )
    parser.add_argument("--crr", type=number(0, 1), default=Road.crr, help="rolling resistance")
    arguments.add_json(parser)
    parser.set_defaults(run=_speed)


def _speed(options: argparse.Namespace) -> None:
    cyclist, road = Cyclist(options.mass, options.cda), Road(options.grade / 100, options.crr)
    arguments.show({"speed_m_s": steady_speed_m_s(cyclist, road, options.watts)}, options.json)
