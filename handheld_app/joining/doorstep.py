"""From a code, a link or a remembered hub to a connected station and its park."""

import enum
import logging
import re
import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from handheld_app.joining.memory import Memory
from handheld_app.translation import tr, translatable
from handheld_app.translation.refusals import explain
from network_layer import HubAddress, Link, RefusedError, Station
from network_layer.client.pairing import PairingError, Trouble, accept
from network_layer.client.parks import fetch_park
from network_layer.wire.invitations import SCHEME, InvitationError, read_address, read_invitation
from network_layer.wire.tokens import expected_fingerprint
from park_world import BriefError, Park, build_park, default_park
from park_world.packing import unpack_brief

_TROUBLES = {
    Trouble.UNREACHABLE: translatable(
        "No park answers at {address}. Is this tablet on the venue's Wi-Fi?"
    ),
    Trouble.LOOPBACK: translatable(
        "That park is open only to its own computer. Ask staff to open it to the network."
    ),
    Trouble.EXPIRED: translatable("That code has expired or was already used. Ask for a new one."),
    Trouble.IMPOSTOR: translatable("What answers at {address} is not the park that invited you."),
    Trouble.VERSION: translatable(
        "This app and the park are different versions. Update the older one."
    ),
}

log = logging.getLogger(__name__)


class Stage(enum.IntEnum):
    ASKING = 0
    KNOCKING = 1
    FETCHING = 2
    BUILDING = 3
    INSIDE = 4


@dataclass(frozen=True)
class Entrance:
    station: Station
    park: Park
    park_hash: str | None = None  # if the tablet is to start afresh when the hub has another


class Doorstep:
    """Nothing here blocks: the work is done on a thread, and `stage` tells how far it is."""

    def __init__(self, memory: Memory, cache: Path | None) -> None:
        self.stage = Stage.ASKING
        self.entrance: Entrance | None = None
        self._memory, self._cache = memory, cache
        self._problem: Callable[[], str] = str
        self._link: Link | None = None
        if hub := memory.now.hub:
            self._begin(lambda: self._connect(hub))

    @property
    def problem(self) -> str:
        """Why the last try failed, in the language of the moment."""
        return self._problem()

    def dismiss(self) -> None:
        self._problem = str

    def offer(self, text: str, address: str = "") -> None:
        """`text` is a code or a link. With an address, it may also be a token."""
        if self.stage is not Stage.ASKING:
            return
        try:
            place = read_address(address) if address else None
        except InvitationError:
            self._problem = lambda: tr("An address looks like 192.168.1.20 or park.local:7420.")
            return
        if place and expected_fingerprint(token := text.strip().lower()):
            self._begin(lambda: self._try_token(HubAddress(*place, token)))
            return
        try:
            invitation = read_invitation(text)
        except InvitationError:
            self._problem = lambda: tr("That code is not right. Check each character.")
            return
        if place:
            invitation = replace(invitation, host=place[0], port=place[1])
        self._begin(lambda: self._connect(accept(invitation)))

    def offer_pasted(self, text: str) -> None:
        """A link may come with words round it, as in a message."""
        link = re.search(rf"{SCHEME}://[\w:/?=&.\[\]-]*\w", text)
        try:
            read_invitation(found := link[0] if link else text)
        except InvitationError:
            self._problem = lambda: tr("Copy a link or a code first, then tap Paste.")
        else:
            self.offer(found)

    def close(self) -> None:
        if self._link:
            self._link.close()

    def _begin(self, connect: Callable[[], Station | None]) -> None:
        def work() -> None:
            station = None
            try:
                station = connect()
            except PairingError as error:
                self._problem = partial(tr, _TROUBLES[error.trouble], address=error.address)
            if station:
                self.entrance = self._enter(station)
            self.stage = Stage.INSIDE if station else Stage.ASKING

        self.stage, self._problem = Stage.KNOCKING, str
        threading.Thread(target=work, daemon=True).start()

    def _connect(self, hub: HubAddress) -> Station:
        if hub != self._memory.now.hub:
            self._memory.keep_hub(hub)
        return self._knock(hub)

    def _try_token(self, hub: HubAddress) -> Station | None:
        """A typed token is remembered only once it has worked."""
        station = self._knock(hub)
        if station.role:
            self._memory.keep_hub(hub)
            return station
        if "token" in station.problem:
            self._problem = lambda: tr("The park at that address does not know this token.")
        elif station.rejected:
            self._problem = partial(explain, station.problem)
        else:
            self._problem = partial(tr, _TROUBLES[Trouble.UNREACHABLE], address=str(hub))
        self.close()
        return None

    def _knock(self, hub: HubAddress) -> Station:
        if not self._memory.now.name:
            self._memory.keep(name=tr("Tablet {number}", number=10 + secrets.randbelow(90)))
        station = Station(self._memory.now.name)
        self._link = Link(station, lambda: hub)
        while not (station.online or station.has_failed):
            time.sleep(0.01)
        return station

    def _enter(self, station: Station) -> Entrance:
        """With the hub away, it is the park that the tablet last had."""
        wanted = station.park or self._memory.now.park
        self._memory.keep(park=wanted)
        self.stage = Stage.FETCHING
        try:
            brief = unpack_brief(fetch_park(station, wanted, self._cache))
            self.stage = Stage.BUILDING
            return Entrance(station, build_park(brief), wanted)
        except TimeoutError:
            wanted = ""  # so that the tablet starts again once the hub answers
        except (RefusedError, BriefError) as error:
            log.warning("the hub's park cannot be used, so the map is another's: %s", error)
        self.stage = Stage.BUILDING
        return Entrance(station, default_park(), wanted)
