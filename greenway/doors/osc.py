"""Opens the OSC door that a venue file asks for."""

import logging
from collections.abc import Callable
from contextlib import ExitStack

from greenway.venue.data_folder import DataFolder
from greenway.venue.settings import Venue
from network_layer import Link, Station
from network_layer.doors.osc.addresses import OscVenue
from network_layer.doors.osc.port import OscPort
from network_layer.hub.guard.chronicle import OSC
from network_layer.reactor import ListenError
from park_world import Park

log = logging.getLogger(__name__)


def open_osc(
    venue: Venue, folder: DataFolder, running: ExitStack, park: Callable[[], Park]
) -> int | None:
    """The port on which it listens until `running` closes, or None if it does not."""
    entry = venue.osc
    if not entry.enabled:
        return None
    station, door = Station(OSC), None
    running.enter_context(Link(station, lambda: folder.hub_address("operator")))
    facts = OscVenue(len(venue.bikes), park, folder.audit.record)
    try:
        door = OscPort(station, entry.listen, entry.port, entry.allow, facts)
        running.callback(door.close)
        if entry.targets:
            door.send_to(entry.targets, entry.rate_hz)
        if entry.query:
            door.answer_queries()
    except ListenError as error:
        # Visitors can do without OSC, so this does not close the park.
        log.error("%s", error)
    return door.port if door else None
