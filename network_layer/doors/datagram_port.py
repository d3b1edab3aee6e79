"""The UDP socket of a door, at which one sender's flood keeps nobody else waiting."""

import contextlib
import socket
from itertools import chain
from typing import Any

from twisted.internet import error, protocol

from network_layer.doors.backlog import Backlog
from network_layer.doors.senders import Sender
from network_layer.reactor import ListenError, ReactorThread

_BUFFER_BYTES = 4 * 1024 * 1024  # or what the system allows, so that a burst crowds nobody out
_READS_S, _WORKS_S = 0.01, 0.002  # at a stretch


class DatagramPort(protocol.DatagramProtocol):
    """It empties the socket first, and has the door work in between, on a thread of its own."""

    transport: Any
    noisy = False

    def __init__(self, name: str, host: str, port: int, most_bytes: int) -> None:
        """Packets arrive from here on. Raises ListenError."""
        self._room_bytes = most_bytes + 1  # so that a longer packet is seen to be too long
        self._is_behind = False
        self._thread = ReactorThread(name.lower())
        reactor = self._thread.reactor
        try:
            listening = self._thread.call(
                lambda: reactor.listenUDP(port, self, host, self._room_bytes)
            )
        except error.CannotListenError as failure:
            self._thread.stop()
            raise ListenError(name, failure) from None
        self.port: int = listening.getHost().port

    def startProtocol(self) -> None:
        with contextlib.suppress(OSError):
            self.transport.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _BUFFER_BYTES)
        self.transport.maxThroughput = 1  # Twisted reads the first packet, and `Backlog` the rest.
        self._backlog = Backlog(self.transport.socket, self._room_bytes)

    def datagramReceived(self, datagram: bytes, addr: Any) -> None:
        for packet, sender in chain([(datagram, (addr[0], addr[1]))], self._backlog.read(_READS_S)):
            self._received(packet, sender)
        if not self._is_behind:
            self._catch_up()

    def _received(self, packet: bytes, sender: Sender) -> None:
        """It must cost next to nothing: the packet is only counted, and put aside."""
        raise NotImplementedError

    def _work(self, for_s: float) -> bool:
        """Reads what was put aside. True if some is left."""
        raise NotImplementedError

    def _catch_up(self) -> None:
        self._is_behind = True
        try:
            self._is_behind = self._work(_WORKS_S)
        finally:  # A packet that fails must not strand those behind it.
            if self._is_behind:
                self._thread.reactor.callLater(0, self._catch_up)
