"""A relay on loopback that counts what one client really sends to its server, and gets."""

import selectors
import socket
import threading
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

from greenway.venue.keys import LOOPBACK

UDP_HEADER_BYTES, TCP_HEADER_BYTES = 28, 52  # over IPv4, and TCP with its timestamps


@dataclass(frozen=True)
class Sent:
    payload_bytes: int = 0
    header_bytes: int = 0
    datagrams: int = 0


class ByteCounter(ExitStack):
    """Dial its `port` in place of the hub's. Each piece of TCP, either way, counts one header."""

    def __init__(self, hub_port: int) -> None:
        super().__init__()
        self.sent, self._hub = Sent(), (LOOPBACK, hub_port)
        self.received_bytes = 0  # by TCP, with headers
        self._listener = self.enter_context(socket.create_server((LOOPBACK, 0)))
        self.port: int = self._listener.getsockname()[1]
        self._near = self.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        self._far = self.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        self._near.bind((LOOPBACK, self.port))
        self._far.connect(self._hub)
        self._selector = self.enter_context(selectors.DefaultSelector())
        self._station: tuple[str, int] | None = None
        self._lines: list[socket.socket] = []
        self._watch(self._listener, self._accept)
        self._watch(self._near, self._datagram_up)
        self._watch(self._far, self._datagram_down)
        self._done = threading.Event()
        thread = threading.Thread(target=self._run, name="byte counter")
        thread.start()
        self.callback(thread.join)
        self.callback(self._done.set)

    def _watch(self, line: socket.socket, on_data: Callable[[], None]) -> None:
        self._selector.register(line, selectors.EVENT_READ, on_data)

    def _run(self) -> None:
        while not self._done.is_set():
            for key, _ in self._selector.select(0.1):
                key.data()
        for line in self._lines:
            line.close()

    def _count(self, payload_bytes: int, header_bytes: int, datagrams: int = 0) -> None:
        sent = self.sent
        self.sent = Sent(
            sent.payload_bytes + payload_bytes,
            sent.header_bytes + header_bytes,
            sent.datagrams + datagrams,
        )

    def _accept(self) -> None:
        near, far = self._listener.accept()[0], socket.create_connection(self._hub)
        self._lines += [near, far]
        for line in (near, far):
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._watch(near, partial(self._pass_on, near, far, upward=True))
        self._watch(far, partial(self._pass_on, far, near, upward=False))

    def _pass_on(self, source: socket.socket, sink: socket.socket, *, upward: bool) -> None:
        try:
            data = source.recv(65536)
            sink.sendall(data)
        except ConnectionError:
            data = b""
        if data:
            self._count(len(data) * upward, TCP_HEADER_BYTES)
            self.received_bytes += len(data) * (not upward) + TCP_HEADER_BYTES
        else:
            self._selector.unregister(source)

    def _datagram_up(self) -> None:
        packet, self._station = self._near.recvfrom(2048)
        self._count(len(packet), UDP_HEADER_BYTES, 1)
        self._far.send(packet)

    def _datagram_down(self) -> None:
        packet = self._far.recv(2048)
        if self._station:
            self._near.sendto(packet, self._station)
