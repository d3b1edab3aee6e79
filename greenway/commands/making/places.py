"""`greenway places`: the park's places, and whether a bicycle gets to each."""

import argparse

from bike_station.riding.scout import ride_to
from greenway.commands import arguments
from greenway.parks import venue_park
from greenway.venue.reading import read_venue


def configure(parser: argparse.ArgumentParser) -> None:
    arguments.add_venue(parser)
    arguments.add_json(parser)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    park, rows = venue_park(read_venue(options.venue)), []
    for place in park.places.values():
        ridden_m = ride_to(park, place)
        rows.append(
            {
                "name": place.name,
                "title": place.title,
                "locale": place.locale,
                "site": [round(value, 1) for value in place.site.spot.xz],
                "reachable": ridden_m is not None,
                "ride_m": None if ridden_m is None else round(ridden_m),
            }
        )
    arguments.show_table("places", rows, options.json)
