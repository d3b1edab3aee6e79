"""One connection to the hub, which is read no faster than its station's ration allows."""

from collections.abc import Callable, Iterator

from network_layer.hub.guard.rations import Ration
from network_layer.hub.roles import ROLES
from network_layer.hub.session import Session
from network_layer.wire.fields import WireError
from network_layer.wire.messages import Message
from network_layer.wire.stream import MAX_HELLO_BYTES, MAX_MESSAGE_BYTES, Port, StreamReader

MAX_WAITING_BYTES = 16 * 1024 * 1024  # A throttled socket never gets near this.

Throttle = Callable[[bool], None]
"""Stops reading from the socket, so that TCP holds the sender back, or starts again."""


class Connection:
    def __init__(self, port: Port, peer: str, now: float, throttle: Throttle) -> None:
        self.port, self.peer, self.heard_at = port, peer, now
        self.reader = StreamReader(MAX_HELLO_BYTES)
        self.session: Session | None = None
        self.by_udp = self._by_tcp = Ration(ROLES["visitor"].rates)
        self.is_held = False
        self._throttle = throttle

    def admit(self, session: Session, by_tcp: Ration, by_udp: Ration) -> None:
        self.session, self.peer = session, f"{session.who.name} ({self.peer})"
        self._by_tcp, self.by_udp = by_tcp, by_udp
        self.reader.limit = MAX_MESSAGE_BYTES

    def payloads(self, data: bytes, now: Callable[[], float]) -> Iterator[bytes]:
        """The rest wait for a later call, which may bring no data."""
        self.reader.add(data)
        if self.reader.unfinished_bytes > MAX_WAITING_BYTES:
            raise WireError("it sent far more than its role may")
        waiting = self.reader.feed(b"")
        while not (is_spent := self._by_tcp.is_spent(at := now())):
            if (payload := next(waiting, None)) is None:
                break
            self.heard_at = at
            yield payload
        if is_spent != self.is_held:
            self.is_held, self.heard_at = is_spent, at
            self._throttle(is_spent)

    def charge(self, now: float, message: Message, size_bytes: int, commits: int) -> None:
        """For the message that was handed out last."""
        self._by_tcp.charge(now, message, size_bytes)
        if commits:
            self._by_tcp.charge_storing(now, commits, now - self.heard_at)
