"""The director and all that runs beside it, put together as a venue's file asks."""

import math
from collections.abc import Callable
from concurrent.futures import Executor

from greenway.figures import packed_figure
from greenway.library.exports import Exporter
from greenway.venue.data_folder import DataFolder
from greenway.venue.scenarios import scenarios_folder
from greenway.venue.settings import Venue
from greenway.venue.verbs import venue_vocabulary
from network_layer import Station
from park_director import Director, Listing
from park_director.bus import HOVERBUS, Depot, bus_registry
from park_director.casting import stands
from park_director.crowd import network_of
from park_director.life import life_registry
from park_director.life.cast import LOOKS
from park_director.life.shell import LifeShell
from park_director.limp.puppeteer import Puppeteer
from park_director.lodge.making import made_figure
from park_director.parts import Parts
from park_director.physics.live import Physics, with_physics_words
from park_director.recording import Guides
from park_director.scenarios.desk import Desk
from park_world import Park


def prepare_director(venue: Venue, park: Park) -> None:
    """All of a director's start that needs no hub."""
    director_parts(venue)
    stands(park)
    if venue.life.enabled:
        network_of(park)
        for look in LOOKS:
            made_figure(look.figure)


def director_parts(
    venue: Venue, worker: Executor | None = None
) -> Callable[[Station, Park], tuple[Director, Parts]]:
    """It reads the venue's files at once, so that a mistake shows before the hub is awaited."""
    listings = [
        Listing(
            entry.name,
            packed_figure(entry.figure),
            entry.position,
            None if entry.heading_deg is None else math.radians(entry.heading_deg),
            entry.for_visitors,
        )
        for entry in venue.characters
    ]
    vocabulary = venue_vocabulary(venue)

    def assemble(station: Station, park: Park) -> tuple[Director, Parts]:
        rules = listings, venue.races.race_rules, packed_figure("rider")
        director = Director(
            station, park, *rules, vocabulary=vocabulary, residents=True, worker=worker
        )
        furnishings, troupe, parts = director.furnishings, director.troupe, Parts()
        parts.add(director, per_second=10)
        parts.add(Puppeteer(station, troupe))
        parts.add(Exporter(station, DataFolder(venue).exports), per_second=10)
        parts.add(Guides(station, furnishings, lambda: troupe.busy))
        if venue.life.enabled:
            folder, physics = scenarios_folder(venue), Physics(station, park)
            desk = Desk(station, park, with_physics_words(life_registry(), physics), folder)
            life = venue.life.figures, venue.life.seed, worker
            parts.add(
                LifeShell(station, furnishings, troupe, *life, desk=desk, acts=venue.life.acts)
            )
            parts.add(physics)
            desk = Desk(station, park, bus_registry(), folder, only=HOVERBUS)
            parts.add(
                Depot(station, park, packed_figure("guide"), venue.speech.language, desk.step)
            )
        return director, parts

    return assemble
