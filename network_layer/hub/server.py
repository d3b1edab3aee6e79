"""The hub's sockets: TLS over TCP, and UDP on the same port number."""

import logging
import time
from collections import Counter
from typing import Any

from twisted.internet import error, protocol, ssl
from twisted.internet.interfaces import IPushProducer
from twisted.protocols.tls import TLSMemoryBIOFactory
from zope.interface import implementer

from network_layer.hub.core import Hub
from network_layer.hub.credentials import Credentials
from network_layer.hub.guard import Guards
from network_layer.hub.guard.strangers import Strangers
from network_layer.hub.store import Store
from network_layer.hub.token_store import TokenStore
from network_layer.hub.whereabouts import inviting_address, own_addresses
from network_layer.reactor import ListenError, ReactorThread
from network_layer.relay.bus import Bus, BusListener, Membership
from network_layer.relay.federation import Federation
from network_layer.relay.threaded import ThreadedListener

TICK_S = 0.05
MAX_BACKLOG_BYTES = 16 * 1024 * 1024
_PARTING_S = 1.0
_TLS_HANDSHAKE = 0x16
_NOT_TLS = "this is a Greenway hub, and it speaks only TLS"

log = logging.getLogger(__name__)


@implementer(IPushProducer)
class _Station(protocol.Protocol):
    """The decrypted side of a connection, and the hub's port to it."""

    transport: Any

    def __init__(self, hub: Hub, reactor: Any, socket: Any) -> None:
        self._hub, self._reactor, self._socket = hub, reactor, socket
        self._backlog_bytes: int | None = None
        address = socket.getPeer()
        self.peer = f"{address.host}:{address.port}"
        self.reached_at = socket.getHost()

    def connectionMade(self) -> None:
        self.transport.registerProducer(self, True)
        self._hub.connected(self, self.peer, self._throttle)

    def dataReceived(self, data: bytes) -> None:
        self._hub.received(self, data)

    def connectionLost(self, reason: Any = None) -> None:
        self._hub.disconnected(self)

    def write(self, data: bytes) -> None:
        if self._backlog_bytes is not None:
            if self._backlog_bytes > MAX_BACKLOG_BYTES:
                return
            self._backlog_bytes += len(data)
            if self._backlog_bytes > MAX_BACKLOG_BYTES:
                log.warning("%s was disconnected: it stopped reading", self.peer)
                self._socket.abortConnection()
        self.transport.write(data)

    def close(self) -> None:
        self.transport.unregisterProducer()
        self.transport.loseConnection()
        self._reactor.callLater(_PARTING_S, self._socket.abortConnection)

    def pauseProducing(self) -> None:
        self._backlog_bytes = self._backlog_bytes or 0

    def resumeProducing(self) -> None:
        self._backlog_bytes = None

    def stopProducing(self) -> None:
        """The connection is closing, which `connectionLost` deals with."""

    def _throttle(self, stops: bool) -> None:
        (self._socket.pauseProducing if stops else self._socket.resumeProducing)()


class _Doorway(protocol.Protocol):
    """Looks at the first byte, so that one who does not speak TLS is told so in plain text."""

    transport: Any

    def __init__(self, server: "_Listener") -> None:
        self._server = server
        self._tls: Any = None
        self._station: _Station | None = None

    def connectionMade(self) -> None:
        if oldest := self._server.strangers.came(self, self.transport.getPeer().host):
            oldest.transport.abortConnection()
        self.transport.setTcpNoDelay(True)
        self._patience = self._server.reactor.callLater(5.0, self.transport.abortConnection)

    def dataReceived(self, data: bytes) -> None:
        if self._tls is None:
            self._station = station = _Station(
                self._server.hub, self._server.reactor, self.transport
            )
            if data[0] != _TLS_HANDSHAKE:
                log.warning("%s was disconnected: %s", station.peer, _NOT_TLS)
                self.transport.write(f"{_NOT_TLS}\r\n".encode())
                self.transport.loseConnection()
                return
            self._patience.cancel()
            inner: Any = protocol.Factory.forProtocol(lambda: station)
            secured = TLSMemoryBIOFactory(self._server.tls, False, inner, self._server.reactor)
            self._tls = secured.buildProtocol(self.transport.getPeer())
            self._tls.makeConnection(self.transport)
        self._tls.dataReceived(data)
        if self._station and self._server.hub.is_admitted(self._station):
            self._server.strangers.forget(self)

    def connectionLost(self, reason: Any = None) -> None:
        self._server.strangers.forget(self)
        if self._patience.active():
            self._patience.cancel()
        if self._tls:
            self._tls.connectionLost(reason)


class _Listener(protocol.Factory):
    def __init__(self, hub: Hub, reactor: Any, credentials: Credentials) -> None:
        self.hub, self.reactor = hub, reactor
        self.strangers: Strangers[_Doorway] = Strangers()
        identity = ssl.PrivateCertificate.loadPEM(credentials.pem)
        self.tls: Any = ssl.CertificateOptions(
            privateKey=identity.privateKey.original,
            certificate=identity.original,
            raiseMinimumTo=ssl.TLSVersion.TLSv1_3,
        )

    def buildProtocol(self, addr: Any) -> protocol.Protocol | None:
        return _Doorway(self) if self.strangers.may_come(addr.host, time.monotonic()) else None


class _Datagrams(protocol.DatagramProtocol):
    transport: Any
    hub: Hub

    def datagramReceived(self, datagram: bytes, addr: Any) -> None:
        self.hub.datagram_received(datagram, addr)

    def send(self, packet: bytes, address: Any) -> None:
        # Twisted's own write parses the address four times, which costs more than the sending.
        try:
            if self.transport:
                self.transport.socket.sendto(packet, address[:2])
        except OSError:
            pass  # A full buffer or a vanished network loses a packet, as UDP may anyway.


class HubServer:
    """A running hub. Port 0 takes any free one; `port` says which."""

    def __init__(
        self,
        store: Store,
        access: Credentials | TokenStore,
        host: str,
        port: int,
        guards: Guards | None = None,
    ) -> None:
        tokens = access if isinstance(access, TokenStore) else TokenStore(access)
        self._datagrams = _Datagrams()
        self._hub = Hub(store, tokens, self._datagrams.send, time.monotonic, time.time, guards)
        self._datagrams.hub = self._hub
        self._federation: Federation | None = None
        self._host, self._hub.pairing.whereabouts = host, self._whereabouts
        self._thread = ReactorThread("hub")
        listener = _Listener(self._hub, self._thread.reactor, tokens.credentials)
        try:
            self.port = self._thread.call(lambda: self._listen(listener, host, port))
        except error.CannotListenError as failure:
            self._thread.stop()
            raise ListenError("the hub", failure) from None
        self._thread.every(TICK_S, self._hub.tick)

    def census(self) -> Counter[str]:
        """How many of this venue's own objects there are, of each kind, but for shared life."""
        return self._thread.call(self._hub.census)

    def stations(self) -> list[dict[str, str]]:
        """The name, role, address and token's id of each that is connected."""
        return self._thread.call(self._hub.stations)

    def join(self, membership: Membership, bus: Bus) -> BusListener:
        """The bus is called on the hub's thread, and may call its listener from any."""
        self._federation = self._thread.call(lambda: self._hub.join(membership, bus))
        return ThreadedListener(self._federation, self._thread.reactor.callFromThread)

    def close(self) -> None:
        """Close the bus afterwards, so that other venues hear the farewell."""
        if federation := self._federation:
            self._federation = None
            self._thread.call(federation.leave)
        self._thread.stop()

    def _whereabouts(self, station: Any) -> tuple[str, int]:
        reached = station.reached_at
        return inviting_address(self._host, reached.host, own_addresses()), reached.port

    def _listen(self, listener: _Listener, host: str, port: int, tries: int = 10) -> int:
        reactor = self._thread.reactor
        stream = reactor.listenTCP(port, listener, interface=host)
        chosen: int = stream.getHost().port
        try:
            reactor.listenUDP(chosen, self._datagrams, interface=host)
        except error.CannotListenError:
            stream.stopListening()
            if port or not tries:
                raise
            return self._listen(listener, host, port, tries - 1)
        return chosen
