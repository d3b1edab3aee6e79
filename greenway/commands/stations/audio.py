"""`greenway audio`: the sound of the hall, or of one headset."""

import argparse
import logging
from contextlib import closing

from audio_engine import AudioError
from audio_engine.soundscape import placed_sounds
from greenway.commands import arguments
from greenway.errors import InputError
from greenway.running.control import Control
from greenway.running.following import station_park
from greenway.running.sound import (
    LINK_TICK_S,
    audio_station,
    favour_sound,
    station_name,
    steps_per_s,
)
from greenway.running.stations import choose, configure_part, joined
from greenway.venue.data_folder import DataFolder
from greenway.venue.settings import Venue
from greenway.venue.tables.audio import audio_settings, headsets
from park_world import Park

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    configure_part(parser, "Sound", _run, _prepare)
    arguments.add_hub(parser)
    parser.add_argument(
        "--name", help="the bike or tablet whose headphones to serve; default: the hall"
    )


def _prepare(options: argparse.Namespace, venue: Venue, park: Park) -> None:
    placed_sounds(park)


def _run(options: argparse.Namespace, venue: Venue, control: Control) -> None:
    folder, headset = DataFolder(venue), None
    if options.name is not None:
        if not headsets(venue):
            raise InputError(f"no bike or tablet has headphones in {venue.file or 'this venue'}")
        headset = choose(headsets(venue), options.name, venue, "bike or tablet with headphones")
    elif venue.audio.output == "off":
        raise InputError(f'{venue.file} has audio.output = "off"')
    folder.create()
    settings = audio_settings(venue, folder, headset)
    with joined(options, venue, "audio", station_name(settings.wearer), LINK_TICK_S) as station:
        try:
            audio = audio_station(station, station_park(station, venue, control), venue, settings)
        except AudioError as error:
            raise InputError(str(error)) from None
        favour_sound()
        try:
            with closing(audio):
                if not control.supervised:
                    log.info("%s", audio.description)
                for _ in control.beats(per_second=steps_per_s(settings)):
                    audio.step()
                    control.status(news=audio.description)
        except AudioError as error:
            raise InputError(str(error)) from None
