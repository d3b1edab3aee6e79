"""The hall's show, as every station reads it and staff set it."""

from concurrent.futures import Future
from typing import Any

from network_layer.client.hall import keep_in_hall
from network_layer.client.station import Station
from network_layer.kinds.show import SHOW, SHOW_ID, Show


def show_of(station: Station) -> Show:
    thing = station.get(SHOW_ID)
    return Show.of(thing) if thing and thing.kind == SHOW else Show()


def set_show(station: Station, **changes: bool | float | str) -> Future[Any]:
    """By the names of `Show`'s fields. The others stay as they are."""
    return keep_in_hall(station, SHOW, SHOW_ID, changes)
