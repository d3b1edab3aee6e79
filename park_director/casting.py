"""Makes the park's characters agree with the venue's list, and leaves their poses alone."""

import math
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from network_layer import CHARACTER, Motion, Station, WorldObject, content_hash, derived_id
from park_world import Park, Spot, Xz
from park_world.things import as_xyz, heading_to, turned

ELBOW_ROOM_M = 0.9
_STANDS_IN_A_ROW = 14
# How the venue's list last described a character. Only a change to that undoes what others did.
_LISTED_FIGURE, _LISTED_PLACE = "listed_figure", "listed_place"
# That place is x, z and the heading, and then the hashes of the last parks in which it was placed.
_PARKS_KEPT = 9


@dataclass(frozen=True)
class Listing:
    name: str
    packed_figure: bytes
    xz: Xz | None = None
    heading_rad: float | None = None
    for_visitors: bool = False


def free_stand(park: Park, taken: Iterable[Sequence[float]]) -> Spot:
    """The best place near the start that is clear of the positions in `taken`."""
    others = [(x, z) for x, _, z in taken]

    def room_m(spot: Spot) -> float:
        return min([ELBOW_ROOM_M, *(math.dist(spot.xz, other) for other in others)])

    return max(stands(park), key=room_m)


@lru_cache(maxsize=2)
def stands(park: Park) -> tuple[Spot, ...]:
    """The park's own stands, then rows behind them."""
    return tuple(_rows_of_stands(park))


def _rows_of_stands(park: Park) -> Iterator[Spot]:
    for row in range(6):
        for stand in park.stands[:_STANDS_IN_A_ROW] or _beside_the_start(park):
            back = turned((0.0, 0.0, -1.2 * row), stand.heading_rad)[::2]
            yield Spot(as_xyz(park.outdoors.slide(stand.position, back, 0.3)), stand.heading_rad)


def _beside_the_start(park: Park) -> Iterator[Spot]:
    """For a venue's own park that has no place with stands."""
    for number in range(_STANDS_IN_A_ROW):
        along_m = 12.0 + 2.0 * number
        xz = park.loop.beside(along_m, 3.0 * (-1) ** number)
        yield Spot(park.grounded(xz), heading_to(xz, park.loop.point(along_m - 8.0)))


def placed_by_list(character: WorldObject) -> bool:
    return any(value is not None for value in _listed_place(character)[:2])


def listed_heading_rad(character: WorldObject, otherwise_rad: float) -> float:
    match _listed_place(character):
        case [_, _, float(heading_rad), *_]:
            return heading_rad
    return otherwise_rad


def _listed_place(character: WorldObject | None) -> list[Any]:
    place = character.properties.get(_LISTED_PLACE) if character else None
    return place if isinstance(place, list) else []


def cast(station: Station, park: Park, listings: Sequence[Listing]) -> list[Future[Any]]:
    """Ask for whatever differs. The figures must be at the hub already."""
    at_home = [each for each in station.objects(CHARACTER) if each.home == station.venue]
    # One that was added while the park ran, and is now listed, is the same character.
    ids = {each.name.casefold(): each.id for each in at_home if each.kept}
    named = {listing.name.casefold(): listing for listing in listings}
    listed = {
        ids.get(name) or derived_id(station.venue, CHARACTER, name): listing
        for name, listing in named.items()
    }
    asked: list[Future[Any]] = []
    positions = {}
    for character in at_home:
        if _LISTED_FIGURE in character.properties and character.id not in listed:
            asked.append(station.delete(character.id))
        else:
            positions[character.id] = character.motion.position
    for object_id, listing in listed.items():
        figure, existing = content_hash(listing.packed_figure), station.get(object_id)
        place, last = [*(listing.xz or (None, None)), listing.heading_rad], _listed_place(existing)
        parks = last[len(place) :] if last[: len(place)] == place else []
        known = existing.properties if existing else {}
        news: dict[str, Any] = {}
        motion = None
        if known.get(_LISTED_FIGURE) != figure:
            news |= {"figure": figure, _LISTED_FIGURE: figure}
        if known.get("for_visitors") != listing.for_visitors:
            news["for_visitors"] = listing.for_visitors
        if parks[-1:] != [station.park]:
            earlier = [each for each in parks if each != station.park]
            news[_LISTED_PLACE] = place + [*earlier, station.park][-_PARKS_KEPT:]
        if station.park not in parks:  # Otherwise the hub has put it back where it last stood here.
            positions.pop(object_id, None)
            motion = _standing(park, listing, positions.values())
            positions[object_id] = motion.position
        if existing is None and motion:
            name = listing.name
            asked.append(
                station.create(CHARACTER, name, motion, news, kept=True, object_id=object_id)
            )
        elif news:
            asked.append(station.change(object_id, news, motion=motion))
    return asked


def _standing(park: Park, listing: Listing, taken: Iterable[Sequence[float]]) -> Motion:
    spot = free_stand(park, taken) if listing.xz is None else Spot(park.grounded(listing.xz), 0.0)
    heading_rad = spot.heading_rad if listing.heading_rad is None else listing.heading_rad
    return Motion(spot.position, heading_rad)
