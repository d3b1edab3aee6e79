"""One try at the hub, on a Twisted reactor: TLS, the check of who answered, and UDP."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from cryptography.hazmat.primitives.serialization import Encoding
from twisted.internet import error, protocol, ssl
from twisted.internet.interfaces import IHandshakeListener
from twisted.protocols.tls import TLSMemoryBIOFactory
from zope.interface import implementer

from network_layer.client.station import Station
from network_layer.wire.datagrams import MAX_DATAGRAM_BYTES
from network_layer.wire.invitations import address_text
from network_layer.wire.messages import SILENCE_S
from network_layer.wire.tokens import expected_fingerprint, fingerprint

_READ_AT_ONCE_BYTES = 4096  # so that a busy station still pings between datagrams
_MOST_COLLECTED = 64  # at a time


@dataclass(frozen=True)
class HubAddress:
    host: str
    port: int
    token: str = field(repr=False)

    def __str__(self) -> str:
        return address_text(self.host, self.port)


class _Datagrams(protocol.DatagramProtocol):
    transport: Any

    def __init__(self, station: Station, reactor: Any) -> None:
        self._station, self._reactor = station, reactor
        self._is_watched = True  # by the reactor

    def collect(self) -> None:
        """From any thread. Waking the reactor for a datagram costs more than reading it does."""
        if (socket := getattr(port := self.transport, "socket", None)) is None:  # It has closed.
            return
        if self._is_watched:
            self._is_watched = False
            self._reactor.callFromThread(port.stopReading)
        for _ in range(_MOST_COLLECTED):
            try:
                packet = socket.recv(MAX_DATAGRAM_BYTES + 1)
            except OSError:  # No more are waiting.
                return
            self._station.datagram_received(packet)

    def datagramReceived(self, datagram: bytes, addr: Any) -> None:
        self._station.datagram_received(datagram)

    def send(self, packet: bytes) -> None:
        # A full buffer or a vanished network loses a packet, as UDP may anyway.
        with contextlib.suppress(OSError):
            if self.transport:
                self.transport.write(packet)


@implementer(IHandshakeListener)
class Connection(protocol.Protocol):
    """The station's port. It is written to from any thread."""

    transport: Any

    def __init__(
        self, station: Station, address: HubAddress, reactor: Any, on_lost: Callable[[], None]
    ) -> None:
        self._station, self._address, self._reactor = station, address, reactor
        self._on_lost = on_lost
        self._datagrams = _Datagrams(station, reactor)
        self._udp: Any = None
        self._closing = False

    def connectionMade(self) -> None:
        self._socket = self.transport.transport
        self._socket.setTcpNoDelay(True)
        self._patience = self._reactor.callLater(SILENCE_S, self._socket.abortConnection)

    def handshakeCompleted(self) -> None:
        self._patience.cancel()
        der = self.transport.getPeerCertificate().to_cryptography().public_bytes(Encoding.DER)
        if fingerprint(der) != expected_fingerprint(self._address.token):
            problem = f"the token is wrong: it does not belong to the hub at {self._address}"
            self._station.disconnected(problem, rejected=True)
            self.close()
            return
        # Bound to the interface that reached the hub, so a loopback venue opens no outside port.
        with contextlib.suppress(error.CannotListenError, OSError):
            self._udp = self._reactor.listenUDP(0, self._datagrams, self._socket.getHost().host)
            self._udp.maxThroughput = _READ_AT_ONCE_BYTES
            self._udp.connect(self._socket.getPeer().host, self._address.port)
            self._station.collect = self._datagrams.collect
        self._station.connected(self, self._address.token)

    def dataReceived(self, data: bytes) -> None:
        self._station.received(data)

    def connectionLost(self, reason: Any = None) -> None:
        if self._patience.active():
            self._patience.cancel()
        if self._udp:
            self._udp.stopListening()
        if not self._closing:
            self._closing = True
            self._station.disconnected(f"the connection to the hub at {self._address} broke")
        self._on_lost()

    def write(self, data: bytes) -> None:
        self._reactor.callFromThread(self.transport.write, data)

    def send_datagram(self, packet: bytes) -> None:
        self._reactor.callFromThread(self._datagrams.send, packet)

    def close(self) -> None:
        if not self._closing:
            self._closing = True
            self._reactor.callFromThread(self._hang_up)

    def _hang_up(self) -> None:
        self.transport.loseConnection()
        self._reactor.callLater(0.2, self._socket.abortConnection)


def secured(connection: Callable[[], Connection], reactor: Any) -> Any:
    """The factory to dial with. No authority vouches for a hub: the token names its certificate."""
    tls: Any = ssl.CertificateOptions(raiseMinimumTo=ssl.TLSVersion.TLSv1_3)
    factory: Any = protocol.Factory.forProtocol(connection)
    return TLSMemoryBIOFactory(tls, True, factory, reactor)
