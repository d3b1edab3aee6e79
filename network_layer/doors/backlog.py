"""Reads the datagrams that wait at a socket, without giving up the interpreter for each.

Python's own `recvfrom` lets other threads run, and then waits up to 5 ms for its turn. Beside a
busy hub that is slower than a flood, behind which every other sender's packets then queue.
"""

import ctypes
import socket
import sys
import time
from collections.abc import Iterator
from functools import lru_cache

_ADDRESS_BYTES = 28  # of a sockaddr_in6; a sockaddr_in has 16
_NOW = 0x40  # MSG_DONTWAIT


class Backlog:
    """It finds nothing but on Linux, whose layout of addresses it knows."""

    def __init__(self, listening: socket.socket, most_bytes: int) -> None:
        self._socket, self._most_bytes = listening, ctypes.c_size_t(most_bytes)
        self._packet = ctypes.create_string_buffer(most_bytes)
        self._address = ctypes.create_string_buffer(_ADDRESS_BYTES)
        self._receive = ctypes.PyDLL(None).recvfrom if sys.platform == "linux" else None

    def read(self, for_s: float) -> Iterator[tuple[bytes, tuple[str, int]]]:
        """Each packet and its sender, until there is none or the time is up."""
        receive, packet, address = self._receive, memoryview(self._packet), self._address
        room = ctypes.pointer(ctypes.c_uint32(_ADDRESS_BYTES))
        arguments = self._socket.fileno(), self._packet, self._most_bytes, _NOW, address, room
        until_s = time.monotonic() + for_s
        while receive and time.monotonic() < until_s and (size := receive(*arguments)) >= 0:
            yield packet[:size].tobytes(), _sender_in(address.raw)


@lru_cache(maxsize=1024)
def _sender_in(address: bytes) -> tuple[str, int]:
    family = int.from_bytes(address[:2], sys.byteorder)
    host = address[4:8] if family == socket.AF_INET else address[8:24]
    return socket.inet_ntop(family, host), int.from_bytes(address[2:4], "big")
