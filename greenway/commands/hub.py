"""`greenway hub`: the hub, its store and its OSC port."""

import argparse
import fcntl
import logging
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from greenway.errors import InputError
from greenway.running.control import Control
from greenway.running.opening import open_park
from greenway.running.stations import configure_part
from greenway.venue.data_folder import DataFolder
from greenway.venue.settings import Venue
from network_layer import CHARACTER, RIDER, Link, Station
from network_layer.doors.osc_port import OscPort
from network_layer.hub.server import HubServer
from network_layer.hub.store import Store, StoreError
from network_layer.reactor import ListenError

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    configure_part(parser, "Hub", _run)


def _run(options: argparse.Namespace, venue: Venue, control: Control) -> None:
    folder = DataFolder(venue)
    credentials = folder.credentials()
    with ExitStack() as running:
        try:
            running.enter_context(_only_hub(folder))
            store = running.enter_context(closing(Store(folder.store)))
            open_park(store, venue)
            server = HubServer(store, credentials, venue.hub.listen, venue.hub.port or 0)
            running.callback(server.close)
            folder.announce_hub(venue.hub.listen, server.port)
        except (StoreError, ListenError) as error:
            raise InputError(str(error)) from None
        except OSError as error:
            raise InputError(f"{folder.path} cannot be written: {error.strerror}") from None
        running.callback(folder.withdraw_hub)
        news = f"The hub listens on {venue.hub.listen}, port {server.port}"
        osc_port = _open_osc(venue, folder, running) if venue.osc.enabled else None
        news += f", and OSC on {venue.osc.listen}, port {osc_port}." if osc_port else "."
        if not control.supervised:
            log.info("%s", news)
        for _ in control.beats(per_second=10):
            kinds = server.census()
            control.status(
                riders=kinds[RIDER], characters=kinds[CHARACTER], osc_port=osc_port, news=news
            )


@contextmanager
def _only_hub(folder: DataFolder) -> Iterator[None]:
    """The system frees this lock however the process ends."""
    with folder.hub_lock.open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(
                f"this venue is already running, with its data in {folder.path}"
            ) from None
        yield


def _open_osc(venue: Venue, folder: DataFolder, running: ExitStack) -> int | None:
    station = Station("OSC")
    running.enter_context(Link(station, lambda: folder.hub_address("operator")))
    try:
        door = OscPort(station, venue.osc.listen, venue.osc.port, venue.osc.allow)
    except ListenError as error:
        # Visitors can do without OSC, so this does not close the park.
        log.error("%s", error)
        return None
    running.callback(door.close)
    return door.port
