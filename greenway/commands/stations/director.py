"""`greenway director`: places the venue's characters, carries out commands, and runs the races."""

import argparse

from greenway.commands import arguments
from greenway.director import director_parts, prepare_director
from greenway.errors import InputError
from greenway.running.control import Control
from greenway.running.following import station_park
from greenway.running.stations import beats_by_hours, configure_part, joined
from greenway.venue.settings import Venue
from park_director.parts import TICKS_PER_S
from park_world import Park


def configure(parser: argparse.ArgumentParser) -> None:
    configure_part(parser, "Director", _run, _prepare)
    arguments.add_hub(parser)


def _prepare(options: argparse.Namespace, venue: Venue, park: Park) -> None:
    prepare_director(venue, park)


def _run(options: argparse.Namespace, venue: Venue, control: Control) -> None:
    if options.hub and venue.file is None:
        raise InputError(
            "--hub needs that venue's file, as a director removes characters that it lacks"
        )
    assemble = director_parts(venue)
    with joined(options, venue, "director", "Director") as station:
        director, parts = assemble(station, station_park(station, venue, control))
        for _ in beats_by_hours(control, station, TICKS_PER_S):
            parts.step()
            if director.cast_is_in_place:
                control.status()
