"""`greenway bike calibrate`: a guided set-up of one bike's steering and buttons."""

import argparse
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import asdict, replace
from pathlib import Path

from bike_station import BikeSettings
from bike_station.bluetooth import BluetoothUnavailable
from bike_station.inputs import guide
from bike_station.inputs.calibration_file import (
    CalibrationError,
    read_calibration,
    write_calibration,
)
from bike_station.inputs.events import Levels
from bike_station.inputs.hands import HandDevices
from bike_station.inputs.layout import ACTIONS, WIDEST_DEAD_ZONE, Calibration
from bike_station.inputs.terminal import Terminal
from bike_station.protocols import open_device
from greenway.commands import arguments
from greenway.errors import InputError
from greenway.running.stations import choose
from greenway.venue.data_folder import DataFolder
from greenway.venue.reading import read_venue
from greenway.venue.tables.bikes import bike_settings


def configure(parser: argparse.ArgumentParser) -> None:
    arguments.add_venue(parser)
    parser.add_argument("--name", help="which bike; needed if the venue has several")
    parser.add_argument(
        "--dead-zone",
        type=arguments.number(0, 100 * WIDEST_DEAD_ZONE),
        metavar="PERCENT",
        help="how much of the steering counts as straight ahead; default: as measured",
    )
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--only", choices=("steering", "buttons"), help="leave the other as it is")
    instead.add_argument("--show", action="store_true", help="print what is stored, and stop")
    instead.add_argument("--reset", action="store_true", help="go back to the usual layout")
    arguments.add_json(parser)
    parser.epilog = "Stop the bike's station first, since it keeps the controls to itself."
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    if options.json and not options.show:
        raise InputError("--json goes with --show")
    venue = read_venue(options.venue)
    if options.name is None and len(venue.bikes) > 1:
        names = ", ".join(bike.name for bike in venue.bikes)
        raise InputError(f"say which bike with --name. {venue.file} has: {names}.")
    entry = choose(venue.bikes, options.name, venue, "bike")
    settings = bike_settings(venue, entry, entry.name, headless=False)
    file = settings.handlebars.calibration_file
    assert file
    try:
        if options.show:
            arguments.show({"file": str(file)} | asdict(read_calibration(file)), options.json)
            return
        calibration = Calibration() if options.reset else _guided(options, settings, file)
        DataFolder(venue).create()
        write_calibration(file, calibration)
    except (CalibrationError, BluetoothUnavailable) as error:
        raise InputError(str(error)) from None
    except EOFError:
        raise InputError("the input ended before the last step, so nothing was saved") from None
    print(f"Saved for {entry.name} in {file}")


def _guided(options: argparse.Namespace, settings: BikeSettings, file: Path) -> Calibration:
    try:
        calibration = read_calibration(file)
    except CalibrationError as error:
        print(f"{error}. Starting afresh.")
        calibration = Calibration()
    with ExitStack() as stack:
        levels, devices = _controls(settings, stack)
        desk = Terminal(levels)
        desk.say(f"Setting up {settings.name}. Nothing is saved until the end; Ctrl-C stops.")
        guide.await_devices(desk, devices)
        if options.only != "buttons":
            steering = guide.set_up_steering(desk, calibration.steering)
            calibration = replace(calibration, steering=steering)
        if options.dead_zone is not None and calibration.steering:
            steering = replace(calibration.steering, dead_zone=options.dead_zone / 100)
            calibration = replace(calibration, steering=steering)
        if options.only != "steering" and {"controller", "keypad"} & set(devices):
            actions = [a for a in ACTIONS if a != "pedal" or settings.protocol == "controller"]
            levers = guide.set_up_buttons(desk, calibration, actions)
            calibration = replace(calibration, levers=levers)
        guide.try_out(desk, calibration)
    return calibration


def _controls(settings: BikeSettings, stack: ExitStack) -> tuple[Callable[[], Levels], list[str]]:
    """How to read the bike's controls, and the names of its devices."""
    names = [key for key in ("controller", "keypad", "sterzo") if getattr(settings.handlebars, key)]
    bike = None
    if settings.protocol == "home-built":
        bike = stack.enter_context(closing(open_device(settings.protocol, settings.connection)))
        names.append("bike")
    if not names:
        raise InputError(
            f"{settings.name} has nothing to calibrate. Give it a controller, a keypad or a sterzo "
            "in the venue file; `greenway bike scan` lists them."
        )
    devices = stack.enter_context(closing(HandDevices(settings.handlebars)))

    def levels() -> Levels:
        return devices.levels(bike.handlebars().steer if bike else None, time.monotonic())

    return levels, names
