"""A hub's link to its relay, and the venue's memory of that relay's park."""

import logging
import time
from contextlib import suppress
from dataclasses import dataclass, replace

from greenway.errors import InputError
from greenway.files import read_record, write_file, write_record
from greenway.parks import park_from
from greenway.relay.doorman import Doorman
from greenway.relay.invitation import Invitation, read_invitation
from greenway.relay.messages import Hello
from greenway.relay.roster import MAX_ADDRESSES, Addresses, Terms
from greenway.venue.data_folder import DataFolder
from greenway.venue.settings import Venue
from network_layer import content_hash
from network_layer.hub.server import HubServer
from network_layer.relay.bus import Membership
from network_layer.relay.messages import RELAY_VERSION
from network_layer.relay.nats import NatsBus, Trouble
from network_layer.world.limits import Word
from park_world import GENERATOR_VERSION, BriefError

# An outage shorter than this is not news, and one node's refusal is not yet a removal.
PATIENCE_S = 3.0
REMOVED = (
    "the relay does not accept this venue's invitation: the venue was removed, "
    "or has been sent a newer one"
)
_AFTER_DISK_TROUBLE_S = 300.0
_WHAT = "memory of a relay"

log = logging.getLogger(__name__)


def venue_invitation(venue: Venue) -> Invitation | None:
    if not (venue.file and venue.relay.invitation):
        return None
    try:
        return read_invitation(venue.located(venue.relay.invitation))
    except InputError as error:
        raise venue.error(("relay", "invitation"), f"is refused: {error}") from None


@dataclass(frozen=True)
class _Remembered:
    relay: Word  # the hash of its authority
    park: Word
    addresses: Addresses


class RelayMemory:
    """Through outages and restarts, a venue keeps its relay's park and knows where that moved."""

    def __init__(self, folder: DataFolder, invitation: Invitation) -> None:
        self.park = b""
        self.addresses: tuple[str, ...] = ()
        self._file, self._park_file = folder.path / "relay.json", folder.path / "relay.park"
        self._relay = content_hash("".join(invitation.authority).encode())
        self._saved: _Remembered | None = None
        with suppress(InputError, OSError):  # the relay will say it all again
            saved = read_record(self._file, _WHAT, _Remembered)
            if saved.relay == self._relay:
                self.addresses = saved.addresses
                if saved.park == content_hash(packed := self._park_file.read_bytes()):
                    self._saved, self.park = saved, packed

    def keep(self, terms: Terms, packed: bytes) -> None:
        wanted = _Remembered(self._relay, terms.park, terms.addresses)
        if wanted != self._saved:
            write_file(self._park_file, packed, private=True)
            write_record(self._file, _WHAT, wanted)
            self._saved, self.park, self.addresses = wanted, packed, terms.addresses

    def forget(self) -> None:
        try:
            self._park_file.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(f"{self._park_file} cannot be deleted: {error.strerror}") from None
        self._saved, self.park = None, b""


class RelayLink:
    """It dials out, and never waits for the relay."""

    def __init__(self, venue: Venue, invitation: Invitation) -> None:
        memory = RelayMemory(DataFolder(venue), invitation)
        self._entry, self._invitation, self._memory = venue.relay, invitation, memory
        self._bus = NatsBus(replace(invitation.access, addresses=self._addresses()))
        self._doorman: Doorman | None = None
        self._unbuildable = b""
        self._said, self._admitted_at = "", time.monotonic()
        self._refused_at: float | None = None
        self._resting_until = 0.0

    @property
    def park(self) -> bytes:
        """The relay's, packed; empty if the venue is to have its own."""
        return self._memory.park

    def start(self, server: HubServer, hub: str, park: bytes) -> None:
        """`hub` is the id of its store, and `park` the one that it has open."""
        name, city = self._invitation.name, self._entry.city or self._invitation.city
        hello = Hello(hub, time.time(), RELAY_VERSION, GENERATOR_VERSION, content_hash(park))
        self._open_park = park
        self._doorman = doorman = Doorman(name, hello, self._bus, time.monotonic)
        doorman.federation = server.join(Membership(name, city, self._entry.utc_offset_s), doorman)
        self._admitted_at = time.monotonic()
        self._bus.start(doorman)

    def close(self) -> None:
        if self._doorman:
            self._doorman.leave()
        self._bus.close()

    def step(self) -> bool:
        """Whether `park` has changed."""
        assert self._doorman
        self._doorman.tick()
        before, now = self._memory.park, time.monotonic()
        try:
            if now >= self._resting_until:
                self._follow(self._doorman, now)
        except InputError as error:
            log.error("The venue cannot note which park it is to have: %s", error)
            self._resting_until = now + _AFTER_DISK_TROUBLE_S
        return self._memory.park != before

    def _follow(self, doorman: Doorman, now: float) -> None:
        terms, trouble = doorman.terms, self._bus.trouble
        self._refused_at = (self._refused_at or now) if trouble is Trouble.REFUSED else None
        if self._refused_at and now - self._refused_at > PATIENCE_S:
            self._go_home(REMOVED)
        elif terms and doorman.barred_because:
            self._go_home(doorman.barred_because)
        elif terms and doorman.admitted:
            self._admitted_at = now
            self._say("")
            self._memory.keep(terms, self._open_park)
            self._bus.dial(self._addresses())
        elif terms and doorman.park and doorman.park is not self._unbuildable:
            self._take(terms, doorman.park)
        elif not terms and now - self._admitted_at > PATIENCE_S and not self._refused_at:
            where = " or ".join(self._addresses())
            self._say(f"the relay at {where} {(trouble or Trouble.UNREACHABLE).value}")

    def _take(self, terms: Terms, packed: bytes) -> None:
        if content_hash(packed) == terms.park:
            try:
                park_from(packed)
            except BriefError as error:
                self._unbuildable = packed
                self._go_home(f"the relay's park cannot be built here: {error}")
            else:
                self._memory.keep(terms, packed)

    def _go_home(self, problem: str) -> None:
        self._say(problem)
        if self._memory.park:
            self._memory.forget()

    def _addresses(self) -> tuple[str, ...]:
        known = (*self._memory.addresses, *self._invitation.access.addresses)
        return self._entry.addresses or tuple(dict.fromkeys(known))[: 2 * MAX_ADDRESSES]

    def _say(self, problem: str) -> None:
        """Each thing once, until something else is so."""
        assert self._doorman
        news = (
            f"{problem[:1].upper()}{problem[1:]}. The venue runs on its own, and keeps trying."
            if problem
            else f"The venue is on the relay, as {self._invitation.name}."
        )
        if news != self._said:
            self._said = news
            log.log(logging.WARNING if problem else logging.INFO, "%s", news)
            self._doorman.explain(problem)
