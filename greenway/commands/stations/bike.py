"""`greenway bike`: one bike."""

import argparse
from contextlib import closing

from bike_station import BikeStation
from bike_station.bluetooth import BluetoothUnavailable
from bike_station.boarding import Boarding
from bike_station.hooks import Hooks
from bike_station.logbook import Logbook, Shelf
from bike_station.protocols import SIMULATED
from bike_station.racing import Racing
from greenway.errors import GreenwayError, InputError
from greenway.running.control import Control
from greenway.running.following import station_park
from greenway.running.stations import (
    add_entry_arguments,
    beats_by_hours,
    choose,
    configure_part,
    joined,
)
from greenway.venue.data_folder import DataFolder
from greenway.venue.settings import Venue
from greenway.venue.tables.bikes import bike_settings
from greenway.wardrobe import Wardrobe
from network_layer import Station

STEPS_PER_S = 60


def configure(parser: argparse.ArgumentParser) -> None:
    configure_part(parser, "Bike", _run_or_explain)
    add_entry_arguments(parser, "with no windows to take keys, a keyboard bike rides by itself")
    parser.epilog = "See also `greenway bike decode --help` and `greenway bike speed --help`."


def _run_or_explain(options: argparse.Namespace, venue: Venue, control: Control) -> None:
    try:
        _run(options, venue, control)
    except BluetoothUnavailable as missing:
        raise InputError(str(missing)) from None


def _run(options: argparse.Namespace, venue: Venue, control: Control) -> None:
    entry = choose(venue.bikes, options.name, venue, "bike")
    name = entry.name if venue.file else options.name or entry.name
    settings = bike_settings(venue, entry, name, options.headless)
    with joined(options, venue, "bike", name) as station:
        wardrobe = Wardrobe(station, entry.figure, settings.lane, len(venue.bikes))
        for _ in control.beats(STEPS_PER_S):
            if wardrobe.first.done():
                break
        else:
            return
        if refusal := wardrobe.first.exception():
            raise GreenwayError(f"the hub did not take the rider's figure: {refusal}")
        park = station_park(station, venue, control)
        rules, hooks = venue.ride.ride_rules, _hooks(station, venue, settings.protocol)
        hooks += [Boarding(station, park)] if venue.life.enabled else []
        bike = BikeStation(station, park, settings, wardrobe.take, rules=rules, hooks=hooks)
        with closing(bike):
            for _ in beats_by_hours(control, station, STEPS_PER_S):
                bike.step()
                control.status(ridden_m=bike.ridden_m)
            control.status(ridden_m=bike.ridden_m, final=True)


def _hooks(station: Station, venue: Venue, protocol: str) -> list[Hooks]:
    logbook = Logbook(station, Shelf(DataFolder(venue).rides), venue.races.logbook_days)
    if not venue.races.enabled:
        return [logbook]
    riderless = protocol == "auto" or protocol.startswith(SIMULATED)
    return [logbook, Racing(station, pedals_alone=venue.races.pedals_alone, riderless=riderless)]
