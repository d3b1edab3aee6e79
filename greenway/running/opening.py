"""Settles which park a hub opens, and moves what it has kept into that park."""

import logging
from contextlib import suppress
from dataclasses import replace

from greenway.errors import InputError
from greenway.models import foot_m, raised
from greenway.parks import packed_park, park_from
from greenway.venue.settings import Venue
from network_layer import LIBRARY, Motion, content_hash
from network_layer.client.parks import BUILT_IN
from network_layer.hub.store import ParkRecord, Store
from park_director.casting import free_stand
from park_world import GENERATOR_VERSION, BriefError, Park
from park_world.packing import unpack_brief

log = logging.getLogger(__name__)


def open_park(store: Store, venue: Venue) -> None:
    """A park that cannot be built is refused, and visitors keep the one that they had."""
    try:
        packed = packed_park(venue)
    except InputError as error:
        packed = _last_park(store)
        which = "the built-in one" if packed == BUILT_IN else "the one that it last had"
        log.error("%s The venue opens with %s.", error, which)
    record = ParkRecord(content_hash(packed), unpack_brief(packed).seed, GENERATOR_VERSION)
    if record != store.park:
        if store.objects():
            _resettle(store, park_from(packed))
        store.save_park(record, packed)


def _last_park(store: Store) -> bytes:
    if size := store.asset_size(store.park.hash):
        with suppress(BriefError):
            park_from(packed := store.asset_chunk(store.park.hash, 0, size))
            return packed
    return BUILT_IN


def _resettle(store: Store, park: Park) -> None:
    """Each stays where it was, on the new ground, unless that is now water, a wall or nowhere."""
    things = [thing for thing in store.objects() if _stands_in_park(thing.motion)]
    taken = [thing.motion.position for thing in things]
    for thing in things:
        motion = raised(thing.motion, foot_m(thing))
        locale = park.locales.get(motion.parent.name)
        if position := locale and locale.standing_room(motion.position):
            motion = replace(motion, position=position)
        else:
            stand = free_stand(park, taken)
            taken.append(stand.position)
            motion = Motion(stand.position, stand.heading_rad)
        store.save(replace(thing, motion=raised(motion, -foot_m(thing))))


def _stands_in_park(motion: Motion) -> bool:
    return motion.parent.site is None and motion.parent.name != LIBRARY
