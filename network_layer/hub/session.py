"""One station's connection, as the hub sees it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from network_layer.hub.credentials import Token
from network_layer.hub.roles import Role
from network_layer.wire.datagrams import MAX_PAYLOAD_BYTES, DatagramCipher
from network_layer.wire.messages import Message, Ping, Viewpoint, encode
from network_layer.wire.stream import Port, framed
from network_layer.world.objects import Holder

SendDatagram = Callable[[bytes, Any], None]


def host_of(peer: str) -> str:
    return peer.rsplit(":", 1)[0]


def sender_of(token: Token, peer: str) -> str:
    """What tells one device from another: its own token, or else a shared one and its address."""
    return token.id if token.issued_s is not None else f"{token.role} at {host_of(peer)}"


class RefusalError(Exception):
    """A request that is well formed but cannot be granted. The station stays connected."""

    def __init__(self, reason: str, held_by: dict[str, Holder] | None = None) -> None:
        super().__init__(reason)
        self.held_by = held_by or {}


@dataclass(eq=False)
class Session:
    who: Holder
    role: Role
    port: Port
    cipher: DatagramCipher
    send_datagram: SendDatagram
    locales: frozenset[str] | None
    alive_at: float
    token: Token
    peer: str  # its address
    address: Any = None
    hears_datagrams: bool = False
    viewpoints: tuple[Viewpoint, ...] = ()
    known: set[str] = field(default_factory=set)  # the objects that it has a copy of
    uploads: dict[str, bytearray] = field(default_factory=dict)

    outbox: list[bytes] = field(default_factory=list)  # frames that wait for the next write

    # How far it has been told, in the counts of the audience's feeds.
    moves_upto: int = 0  # the end of the last `Moves` that was sent
    moves_scanned: int = 0  # past that, if it sees none of what has moved since
    missed_moves: bool = False
    gauges_upto: int = 0
    gauged_at: float = -math.inf

    # On a slow link, far things are sent in rounds.
    thrift: int = 0
    round_at: float = -math.inf
    near_scanned: int = 0
    may_stream_far: bool = True
    eyes: list[Viewpoint] = field(default_factory=list)

    @property
    def sender(self) -> str:
        return sender_of(self.token, self.peer)

    def tell(self, message: Message) -> None:
        self.send(encode(message))

    def send(self, payload: bytes) -> None:
        """At once, and after all that was waiting."""
        self.outbox.append(framed(payload))
        self.flush()

    def flush(self) -> None:
        if self.outbox:
            frames, self.outbox = self.outbox, []
            self.port.write(b"".join(frames))

    def stream(self, payload: bytes) -> None:
        """Something that may be lost."""
        if self.hears_datagrams and self.address and len(payload) <= MAX_PAYLOAD_BYTES:
            self.send_datagram(self.cipher.seal(payload), self.address)
        else:
            self.send(payload)

    def pinged(self, ping: Ping, now: float) -> None:
        self.alive_at, self.thrift = now, ping.thrift
        if ping.missed_after is not None and ping.missed_after < self.moves_upto:
            self.moves_upto = self.moves_scanned = ping.missed_after
            self.missed_moves = True
