"""The gateway's socket."""

import time
from collections.abc import Callable, Iterable, Sequence

from network_layer.doors.datagram_port import DatagramPort
from network_layer.doors.dis.door import DisDoor
from network_layer.doors.dis.pdus import MAX_DATAGRAM_BYTES
from network_layer.doors.senders import Sender, Senders

TICK_S = 0.1

Address = tuple[str, int]


class DisPort(DatagramPort):
    """It joins no multicast group, and never asks the system for leave to broadcast."""

    def __init__(
        self,
        open_door: Callable[[Callable[[bytes], None]], DisDoor],
        listen: Address,
        peers: Sequence[Address],
        allow: Iterable[str] = (),
    ) -> None:
        """`open_door` is given the way to send to every peer."""
        self._peers, self._senders = peers, Senders([*allow, *(host for host, _ in peers)])
        self._door = open_door(self._send)
        self._closed = False
        super().__init__("DIS", *listen, MAX_DATAGRAM_BYTES)
        self._thread.every(TICK_S, self._tick)

    def close(self) -> None:
        self._closed = True
        self._thread.call(self._door.close)
        self._thread.stop()

    def _received(self, packet: bytes, sender: Sender) -> None:
        if (host := sender[0]) in self._senders:
            self._door.received(packet, sender, time.monotonic())
        else:
            self._door.complain(f"{host} is in neither dis.peers nor dis.allow", time.monotonic())

    def _work(self, for_s: float) -> bool:
        until_s = time.monotonic() + for_s
        while (now_s := time.monotonic()) < until_s:
            if not self._door.read_next(now_s):
                return False
        return True

    def _tick(self) -> None:
        if not self._closed:
            self._door.tick(time.monotonic())

    def _send(self, datagram: bytes) -> None:
        for host, port in self._peers:
            try:
                self.transport.write(datagram, (host, port))
            except OSError as failure:
                hint = "; is it a broadcast address?" * isinstance(failure, PermissionError)
                problem = f"nothing can be sent to {host}: {failure.strerror}{hint}"
                self._door.complain(problem, time.monotonic())
