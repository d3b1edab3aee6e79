"""The OSC door's sockets."""

import contextlib
import logging
import socket
import time
from collections.abc import Iterable, Sequence
from functools import partial

from twisted.internet import error

from network_layer.client.station import Station
from network_layer.doors.datagram_port import DatagramPort
from network_layer.doors.osc.addresses import OscVenue
from network_layer.doors.osc.door import OscDoor
from network_layer.doors.osc.output import Output
from network_layer.doors.osc.packets import MAX_PACKET_BYTES
from network_layer.doors.osc.query import answer
from network_layer.doors.osc.query_port import QuerySite
from network_layer.doors.senders import Sender, Senders
from network_layer.reactor import ListenError

TICK_S = 0.02

log = logging.getLogger(__name__)


class OscPort(DatagramPort):
    """OSC has no password, so only this machine and the networks in `allow` are heard."""

    def __init__(
        self,
        station: Station,
        host: str,
        port: int,
        allow: Iterable[str] = (),
        venue: OscVenue = OscVenue(),  # noqa: B008 - it is frozen
    ) -> None:
        self._station, self._host, self._senders = station, host, Senders(allow)
        self._door = OscDoor(station, self._reply, venue=venue)
        self._closing = contextlib.ExitStack()
        super().__init__("OSC", host, port, MAX_PACKET_BYTES)
        self._thread.every(TICK_S, lambda: self._door.tick(time.time()))

    def answer_queries(self) -> None:
        """OSCQuery, on the TCP port of the same number. Raises ListenError."""
        reactor, root = self._thread.reactor, self._door.addresses.root
        site = QuerySite(partial(answer, root, osc_port=self.port), self._senders, reactor)
        try:
            self._thread.call(lambda: reactor.listenTCP(self.port, site, interface=self._host))
        except error.CannotListenError as failure:
            raise ListenError("OSCQuery", failure) from None

    def send_to(self, targets: Sequence[Sender], rate_hz: float) -> None:
        outlets = [self._closing.enter_context(contextlib.closing(_Outlet(t))) for t in targets]

        def write(packet: bytes) -> None:
            for outlet in outlets:
                outlet.write(packet)

        output = self._thread.call(
            lambda: Output(self._station, self._door.addresses, write, time.monotonic)
        )
        self._closing.callback(output.close)
        self._thread.every(1 / rate_hz, output.tick)
        self._thread.every(TICK_S, output.flush)

    def close(self) -> None:
        self._thread.stop()
        self._closing.close()

    def _received(self, packet: bytes, sender: Sender) -> None:
        if sender[0] in self._senders:
            self._door.received(packet, sender)

    def _work(self, for_s: float) -> bool:
        return self._door.work(time.time(), for_s)

    def _reply(self, packet: bytes, sender: Sender) -> None:
        with contextlib.suppress(OSError, error.MessageLengthError):
            self.transport.write(packet, sender)


class _Outlet:
    """A socket of its own, which reaches the network even while the door keeps to loopback."""

    def __init__(self, target: Sender) -> None:
        self._target, self._has_failed = target, False
        self._socket: socket.socket | None = None

    def write(self, packet: bytes) -> None:
        try:
            if self._socket is None:
                family = socket.AF_INET6 if ":" in self._target[0] else socket.AF_INET
                self._socket = socket.socket(family, socket.SOCK_DGRAM)
                self._socket.setblocking(False)
            self._socket.sendto(packet, self._target)
        except OSError as failure:
            if not self._has_failed:
                log.warning("OSC cannot be sent to %s, port %d: %s", *self._target, failure)
            self._has_failed = True

    def close(self) -> None:
        if self._socket:
            self._socket.close()
