"""The OSC door's sockets."""

import contextlib
import logging
import socket
import time
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from twisted.internet import error, protocol

from network_layer.client.station import Station
from network_layer.doors.osc.addresses import OscVenue
from network_layer.doors.osc.door import OscDoor
from network_layer.doors.osc.output import Output
from network_layer.doors.osc.packets import MAX_PACKET_BYTES
from network_layer.doors.osc.query import answer
from network_layer.doors.osc.query_port import QuerySite
from network_layer.doors.osc.tree import Sender
from network_layer.doors.senders import Senders
from network_layer.reactor import ListenError, ReactorThread

TICK_S = 0.02
_BUFFER_BYTES = 4 * 1024 * 1024  # or what the system allows, so that a burst crowds nobody out
_READS_BYTES = 8192  # between two looks at the clock

log = logging.getLogger(__name__)


class OscPort(protocol.DatagramProtocol):
    """OSC has no password, so only this machine and the networks in `allow` are heard."""

    transport: Any
    noisy = False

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
        self._thread = ReactorThread("osc")
        self._closing = contextlib.ExitStack()
        reactor = self._thread.reactor
        try:
            # One byte more than the limit, so that a longer packet is seen to be too long.
            listening = self._thread.call(
                lambda: reactor.listenUDP(port, self, host, MAX_PACKET_BYTES + 1)
            )
        except error.CannotListenError as failure:
            self._thread.stop()
            raise ListenError("OSC", failure) from None
        listening.maxThroughput = _READS_BYTES
        with contextlib.suppress(OSError):
            listening.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _BUFFER_BYTES)
        self.port: int = listening.getHost().port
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

    def datagramReceived(self, datagram: bytes, addr: Any) -> None:
        if addr[0] in self._senders:
            self._door.received(datagram, (addr[0], addr[1]), time.time())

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
