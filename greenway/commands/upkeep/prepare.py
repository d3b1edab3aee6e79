"""`greenway prepare`: does the slow part of a park's first start beforehand."""

import argparse

from audio_engine import soundscape
from greenway.commands import arguments
from greenway.parks import venue_park
from greenway.venue.reading import read_venue
from greenway.venue.tables.speech import speech_settings
from park_world.cache import cache_folder
from wall_renderer.drawing.renderer import prepare


def configure(parser: argparse.ArgumentParser) -> None:
    arguments.add_venue(parser)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    venue = read_venue(options.venue)
    prepare(venue_park(venue))
    if venue.audio.soundscape:
        soundscape.prepare(speech_settings(venue))
    print(f"The park is ready, in {cache_folder()}.")
