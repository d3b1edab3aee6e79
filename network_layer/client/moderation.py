"""What staff can do about a person or a venue, beyond the mutes of `voices`.

What makes no sense for that sort of figure raises ValueError, whose message says what would.
"""

from concurrent.futures import Future
from typing import Any

from network_layer.client import voices
from network_layer.client.hall import keep_in_hall
from network_layer.client.station import Station
from network_layer.kinds.blocks import (
    BLOCKS,
    BLOCKS_ID,
    DISMISS,
    FIGURE,
    FOR_GOOD_S,
    VENUE,
    Block,
    Blocks,
    figure_key,
)
from network_layer.kinds.guests import is_guest
from network_layer.kinds.riding import RIDER, Rider
from network_layer.kinds.venues import is_shared
from network_layer.relay.names import venue_of
from network_layer.world.objects import WorldObject

MAX_BLOCKS = 80  # They must fit one object.
REMOVED_FOR_S = 3600.0
VISITOR_BLOCKED_FOR_S = 12 * 3600.0  # No visit is longer, and the next has another key.
ADDRESS_BLOCKED_FOR_S = 7 * 24 * 3600.0
_LABEL_BYTES = 64


def blocks_of(station: Station) -> dict[str, Block]:
    """Those in force, by the key that `unblock` takes. Only staff's stations see any."""
    time_s, all_blocks = station.park_time(), Blocks.given(station.get(BLOCKS_ID)).by_key
    return {key: each for key, each in all_blocks.items() if time_s < each.until_s}


def remove(station: Station, thing: WorldObject) -> Future[Any]:
    """End a visit of ours, or hide anything of another venue's for an hour."""
    if venue_of(thing.home):
        return _shut_out(station, thing, REMOVED_FOR_S)
    if thing.kind == RIDER:
        return station.announce(DISMISS, {"rider": thing.id, "began_s": Rider.of(thing).began_s})
    if is_shared(thing):
        raise ValueError(f"{label_of(thing)} is part of the park's own life, and would come back")
    return station.delete(thing.id)


def block(station: Station, thing: WorldObject) -> Future[Any]:
    """Hide anything of another venue's, or turn away the address of one of our text visitors."""
    if not (venue_of(thing.home) or is_guest(thing)):
        raise ValueError(f"{label_of(thing)} is this venue's own: mute or remove them")
    is_visitor = thing.kind == RIDER or is_guest(thing)
    return _shut_out(station, thing, VISITOR_BLOCKED_FOR_S if is_visitor else FOR_GOOD_S)


def block_venue(station: Station, venue: str) -> Future[Any]:
    """Nothing of it is seen, heard or obeyed here."""
    return set_block(station, VENUE + venue, venue, FOR_GOOD_S)


def unblock(station: Station, key: str) -> Future[Any]:
    figure_id = key.removeprefix(FIGURE).partition(":")[0]
    if voices.voice_rules(station).muted_visits_s.get(figure_id) == 0.0:
        voices.forget_mute(station, figure_id)
    return keep_in_hall(station, BLOCKS, BLOCKS_ID, {key: None})


def set_block(station: Station, key: str, label: str, for_s: float) -> Future[Any]:
    if key not in (in_force := blocks_of(station)) and len(in_force) >= MAX_BLOCKS:
        raise ValueError(f"a venue can have {MAX_BLOCKS} blocks: lift one, or block a whole venue")
    short = label.encode()[:_LABEL_BYTES].decode(errors="ignore")
    row = [short, min(station.park_time() + for_s, FOR_GOOD_S)]
    return keep_in_hall(station, BLOCKS, BLOCKS_ID, _lapsed(station) | {key: row})


def forget_lapsed(station: Station) -> None:
    """So that an address is stored no longer than it is blocked."""
    if lapsed := _lapsed(station):
        station.change(BLOCKS_ID, lapsed)


def label_of(thing: WorldObject) -> str:
    """As commands take it: NAME, or NAME@VENUE."""
    name = Rider.of(thing).visitor or thing.name or thing.id
    return f"{name}{thing.home}" if venue_of(thing.home) else name


def _shut_out(station: Station, thing: WorldObject, for_s: float) -> Future[Any]:
    blocked = set_block(station, figure_key(thing), label_of(thing), for_s)
    if is_guest(thing) and venue_of(thing.home):
        voices.mute(station, thing)  # Their whispers need no figure in sight.
    return blocked


def _lapsed(station: Station) -> dict[str, Any]:
    return dict.fromkeys(Blocks.given(station.get(BLOCKS_ID)).by_key.keys() - blocks_of(station))
