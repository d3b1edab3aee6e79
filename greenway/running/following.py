"""A station shows its hub's park, and starts afresh when the hub opens another."""

import threading
import time
from contextlib import suppress

from greenway.errors import InputError
from greenway.parks import packed_park, packed_park_at_hub, park_from
from greenway.running.control import Control
from greenway.venue.data_folder import DataFolder
from greenway.venue.settings import Venue
from network_layer import Station, content_hash
from network_layer.client.parks import BUILT_IN
from park_world import Park

_FIRST_TRY_WITHIN_S = 2.0
_LOOK_EVERY_S = 0.5


def station_park(station: Station, venue: Venue, control: Control) -> Park:
    """With the hub away, it is the park of the venue's file, or else the built-in one."""
    deadline = time.monotonic() + _FIRST_TRY_WITHIN_S
    while not (station.park or station.has_failed) and time.monotonic() < deadline:
        time.sleep(0.005)
    packed = BUILT_IN
    if station.park:
        packed = packed_park_at_hub(station, DataFolder(venue).figure_cache)
    else:
        with suppress(InputError):  # The hub reports it.
            packed = packed_park(venue)
    arguments = (station, content_hash(packed), control)
    threading.Thread(target=_watch, args=arguments, daemon=True).start()
    return park_from(packed)


def _watch(station: Station, park_hash: str, control: Control) -> None:
    while not control.stopping:
        if station.park not in ("", park_hash):
            control.start_afresh("the hub has opened another park")
        time.sleep(_LOOK_EVERY_S)
