"""Opens the DIS gateway that a venue file asks for."""

import logging
import math
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from avatars_hanim.toys import toy_figure
from character_data import pack_figure
from greenway.venue.data_folder import DataFolder
from greenway.venue.settings import Venue
from greenway.venue.tables.dis import DisEntry
from network_layer import Link, Station
from network_layer.doors.dis.arrivals import LOOKS
from network_layer.doors.dis.door import DisDoor
from network_layer.doors.dis.geodesy import Anchor
from network_layer.doors.dis.port import DisPort
from network_layer.doors.dis.settings import DisSettings
from network_layer.reactor import ListenError
from park_world import Park

log = logging.getLogger(__name__)


def open_dis(
    venue: Venue, folder: DataFolder, running: ExitStack, park: Callable[[], Park]
) -> int | None:
    """The port on which it listens until `running` closes, or None if it does not."""
    entry = venue.dis
    if not entry.enabled:
        return None
    station = Station("DIS")
    looks = {name: pack_figure(toy_figure(name)) for name in LOOKS}
    open_door = partial(DisDoor, station, dis_settings(entry), park(), looks)
    running.enter_context(Link(station, lambda: folder.hub_address("operator")))
    try:
        port = DisPort(open_door, (entry.listen, entry.port), entry.peers, entry.allow)
    except ListenError as error:
        # Visitors can do without DIS, so this does not close the park.
        log.error("%s", error)
        return None
    running.callback(port.close)
    return port.port


def dis_settings(entry: DisEntry) -> DisSettings:
    place_rad = (math.radians(entry.latitude_deg or 0), math.radians(entry.longitude_deg or 0))
    return DisSettings(
        Anchor(*place_rad, entry.height_m, math.radians(entry.heading_deg)),
        exercise=entry.exercise,
        site=entry.site,
        application=entry.application,
        version=entry.protocol_version,
        heartbeat_s=entry.heartbeat_s,
        timeout_s=entry.timeout_s,
        threshold_m=entry.threshold_m,
        threshold_deg=entry.threshold_deg,
        max_entities=entry.max_entities,
        on_ground=entry.on_ground,
    )
