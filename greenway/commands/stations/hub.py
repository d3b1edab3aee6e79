"""`greenway hub`: the hub, its store, its doors and its link to the relay."""

import argparse
import fcntl
import logging
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from greenway.doors.dis import open_dis
from greenway.doors.osc import open_osc
from greenway.doors.text import open_text_door
from greenway.errors import InputError
from greenway.keeping.running import StoreWatch, finish_restore
from greenway.parks import park_from
from greenway.relay.joining import RelayLink, venue_invitation
from greenway.running.control import Control
from greenway.running.opening import open_park, own_park
from greenway.running.stations import configure_part
from greenway.venue.data_folder import DataFolder
from greenway.venue.settings import Venue
from network_layer import CHARACTER, RIDER
from network_layer.guarding.allowance import Allowance
from network_layer.hub.guard import Guards
from network_layer.hub.server import HubServer
from network_layer.hub.store import Store, StoreError
from network_layer.reactor import ListenError

_FORGETS_EVERY_S = 600.0

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    configure_part(parser, "Hub", _run)


def _run(options: argparse.Namespace, venue: Venue, control: Control) -> None:
    folder = DataFolder(venue)
    folder.create()
    with ExitStack() as running:
        try:
            running.enter_context(_only_hub(folder))
            finish_restore(folder)
            tokens = folder.tokens()
            store = running.enter_context(closing(Store(folder.store)))
            relay = _relay_link(venue, running)
            park = open_park(store, venue, relay.park if relay else b"")
            guards = Guards(folder.audit.record, venue.words.word_filter())
            server = HubServer(store, tokens, venue.hub.listen, venue.hub.port or 0, guards)
            running.callback(server.close)
            folder.announce_hub(venue.hub.listen, server.port)
        except (StoreError, ListenError) as error:
            raise InputError(str(error)) from None
        except OSError as error:
            raise InputError(f"{folder.path} cannot be written: {error.strerror}") from None
        running.callback(folder.withdraw_hub)
        if relay:
            relay.start(server, store.venue, park)
        news = f"The hub listens on {venue.hub.listen}, port {server.port}"
        osc_port = open_osc(venue, folder, running, lambda: park_from(park))
        news += f", and OSC on {venue.osc.listen}, port {osc_port}." if osc_port else "."
        if dis_port := open_dis(venue, folder, running, lambda: park_from(park)):
            news += f" DIS is on {venue.dis.listen}, port {dis_port}."
        if text_port := open_text_door(venue, folder, running, lambda: park_from(park)):
            news += f" The text door is on {venue.text.listen}, port {text_port}."
        if not control.supervised:
            log.info("%s", news)
        watch = StoreWatch(folder, store)
        forgetting = Allowance(1, _FORGETS_EVERY_S)
        for _ in control.beats(per_second=10):
            if forgetting.spend(time.monotonic()):
                folder.forget_old()
            if control.status_is_due:  # Counting interrupts the thread that serves the stations.
                kinds = server.census()
                control.status(
                    riders=kinds[RIDER],
                    characters=kinds[CHARACTER],
                    stations=server.stations(),
                    news=news,
                    osc_port=osc_port,
                    dis_port=dis_port,
                    text_port=text_port,
                )
            if watch.step():
                control.start_afresh("a backup is being restored")
            elif relay and relay.step() and (relay.park or own_park(store, venue)) != park:
                whose = "the relay's" if relay.park else "its own"
                control.start_afresh(f"the venue is changing to {whose} park")


def _relay_link(venue: Venue, running: ExitStack) -> RelayLink | None:
    try:
        invitation = venue_invitation(venue)
    except InputError as error:
        # Visitors can do without other venues, so this does not close the park.
        log.error("%s The venue runs on its own.", error)
        return None
    return running.enter_context(closing(RelayLink(venue, invitation))) if invitation else None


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
