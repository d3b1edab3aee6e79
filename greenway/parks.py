"""Which park a venue has: the one that its file describes, which its hub hands to every station."""

import math
from pathlib import Path

from greenway.errors import GreenwayError, InputError, suggestion
from greenway.venue.height_map import read_height_map
from greenway.venue.settings import Venue
from network_layer import RefusedError, Station
from network_layer.client.parks import BUILT_IN, DOWNLOAD_WITHIN_S, fetch_park
from park_world import Brief, BriefError, Park, PathBrief, Place, PlaceBrief, build_park
from park_world.packing import pack_brief, unpack_brief


def venue_park(venue: Venue) -> Park:
    """Raises InputError if the venue's file describes a park that cannot be built."""
    return park_from(packed_park(venue))


def packed_park(venue: Venue) -> bytes:
    """The venue's park as it travels, which is known to build."""
    packed = pack_brief(_brief(venue))
    try:
        if packed != BUILT_IN:
            park_from(packed)
    except BriefError as error:
        raise venue.error(("park",), f"cannot be built: {error}") from None
    return packed


def park_from(packed: bytes) -> Park:
    return build_park(unpack_brief(packed))


def packed_park_at_hub(station: Station, folder: Path | None = None) -> bytes:
    try:
        packed = fetch_park(station, station.park, folder)
        unpack_brief(packed)
    except (RefusedError, BriefError) as error:
        raise GreenwayError(f"the hub's park cannot be used: {error}") from None
    except TimeoutError:
        raise GreenwayError(f"the hub's park did not come in {DOWNLOAD_WITHIN_S:g} s") from None
    return packed


def place_named(park: Park, typed: str) -> Place:
    if (name := typed.lower()) not in park.places:
        raise InputError(f'there is no place "{typed}". {suggestion(typed, park.places)}')
    return park.places[name]


def check_inside(park: Park, x: float, z: float) -> None:
    if max(abs(x), abs(z)) > (half_m := park.land.heights.side_m / 2):
        raise InputError(
            f"{x:g} {z:g} is outside the park, which ends {half_m:g} m from its middle"
        )


def _brief(venue: Venue) -> Brief:
    entry, heights = venue.park, None
    if entry.height_map:
        try:
            path = Path(entry.height_map)
            heights = read_height_map(path, entry.side_m, entry.lowest_m, entry.highest_m)
        except InputError as error:
            raise venue.error(("park", "height_map"), f"is refused: {error}") from None
    paths = tuple(PathBrief(path.name, path.points, path.width_m) for path in entry.paths)
    places = tuple(
        PlaceBrief(
            place.name,
            place.kind,
            place.position,
            None if place.heading_deg is None else math.radians(place.heading_deg),
            place.title,
        )
        for place in entry.places
    )
    return Brief(entry.seed, heights, paths, places, entry.start)
