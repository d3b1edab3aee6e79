"""The folder in which a relay keeps its authority, its roster and its park."""

import fcntl
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO, Annotated

from greenway.errors import InputError
from greenway.files import read_record, write_file, write_record
from greenway.relay.addresses import MAX_PORT, RELAY_PORT, is_everywhere
from greenway.relay.hosting.authority import Authority
from greenway.relay.roster import MAX_VENUES, Addresses, Roster, Terms
from greenway.venue.keys import LOOPBACK
from network_layer import content_hash
from network_layer.client.parks import BUILT_IN
from network_layer.relay.messages import RELAY_VERSION
from network_layer.wire.invitations import address_text
from network_layer.world.limits import AtMost, Count, Sentence, Word
from park_world import GENERATOR_VERSION

CLUSTER_NODES = 3
STATE, _STATUS = "relay node", "relay status"


@dataclass(frozen=True)
class Layout:
    listen: Word
    ports: Annotated[tuple[Annotated[int, AtMost(MAX_PORT)], ...], AtMost(CLUSTER_NODES)]  # here
    nodes: Addresses = ()  # of a cluster, those here first

    @property
    def own_addresses(self) -> tuple[str, ...]:
        """Of the nodes on this machine, as this machine reaches them."""
        host = LOOPBACK if is_everywhere(self.listen) else self.listen
        return tuple(address_text(host, port) for port in self.ports)


@dataclass(frozen=True)
class State:
    authority: Authority
    layout: Layout
    roster: Roster

    def with_terms(self, terms: Terms) -> "State":
        return replace(self, roster=self.roster.with_terms(terms, now_ms()))


@dataclass(frozen=True)
class Status:
    """What a running relay tells the other commands."""

    roster_hash: Word = ""
    nodes: Count = 0  # that enforce that roster
    venues: Annotated[dict[Word, Sentence], AtMost(MAX_VENUES)] = field(default_factory=dict)


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def hash_of(roster: Roster) -> str:
    return content_hash(repr((roster.terms, sorted(roster.members.items()))).encode())


class RelayFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._state, self._status = path / "relay.json", path / "status.json"
        self._park = path / "park"

    @property
    def exists(self) -> bool:
        return self._state.is_file()

    @property
    def stamp(self) -> object:
        """It differs after every change."""
        stamps = []
        for file in (self._state, self._park):
            with suppress(OSError):
                stamps.append((file.stat().st_ino, file.stat().st_mtime_ns))
        return stamps

    def read(self) -> State:
        return read_record(self._state, STATE, State)

    def change(self, changed: Callable[[State], State]) -> State:
        """One process at a time. The first change makes the relay."""
        with self._lock_file("changing.lock") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            before = self.read() if self.exists else None
            after = changed(before or _new_state())
            if after != before:
                write_record(self._state, STATE, after)
            return after

    def park(self, park_hash: str) -> bytes:
        """Empty if it is not here."""
        if park_hash == content_hash(BUILT_IN):
            return BUILT_IN
        with suppress(OSError):
            if content_hash(packed := self._park.read_bytes()) == park_hash:
                return packed
        return b""

    def save_park(self, packed: bytes) -> None:
        write_file(self._park, packed, private=True)

    def status(self) -> Status | None:
        """None if the relay is not running."""
        with self._lock_file("running.lock") as lock, suppress(BlockingIOError):
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
            return None
        with suppress(InputError):
            return read_record(self._status, _STATUS, Status)
        return Status()

    def save_status(self, status: Status) -> None:
        write_record(self._status, _STATUS, status)

    @contextmanager
    def only_user(self, otherwise: str) -> Iterator[None]:
        """The system frees this lock however the process ends."""
        with self._lock_file("running.lock") as lock:
            for _ in range(5):  # `status` holds it for an instant
                with suppress(BlockingIOError):
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    break
                time.sleep(0.02)
            else:
                raise InputError(f"the relay in {self.path} {otherwise}")
            self._status.unlink(missing_ok=True)
            yield

    def _lock_file(self, name: str) -> IO[str]:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            return (self.path / name).open("a+")
        except OSError as error:
            raise InputError(f"{self.path} cannot be written: {error.strerror}") from None


def _new_state() -> State:
    layout = Layout(LOOPBACK, (RELAY_PORT,))
    park = (content_hash(BUILT_IN), len(BUILT_IN))
    terms = Terms(now_ms(), *park, (RELAY_VERSION,), GENERATOR_VERSION, layout.own_addresses)
    return State(Authority.new(), layout, Roster(terms, {}))
