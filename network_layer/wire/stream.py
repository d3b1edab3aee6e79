"""The TCP channel: a greeting with the wire's version, then messages behind their lengths."""

import struct
from collections.abc import Iterator
from typing import Protocol

from network_layer.wire.fields import WireError

WIRE_VERSION = 1
MAX_MESSAGE_BYTES = 512 * 1024
MAX_HELLO_BYTES = 20 * 1024

_MAGIC = b"GRNW"
_VERSION = struct.Struct(">H")
_LENGTH = struct.Struct(">I")
GREETING = _MAGIC + _VERSION.pack(WIRE_VERSION)


class Port(Protocol):
    """One connection, as the logic sees it: a socket in a venue, a queue in a simulation."""

    def write(self, data: bytes) -> None: ...

    def close(self) -> None: ...


def framed(payload: bytes) -> bytes:
    return _LENGTH.pack(len(payload)) + payload


class StreamReader:
    """Bytes in, in pieces of any size; whole payloads out."""

    def __init__(self, limit: int = MAX_MESSAGE_BYTES) -> None:
        self.limit = limit
        self._buffer = bytearray()
        self._greeted = False

    @property
    def unfinished_bytes(self) -> int:
        return len(self._buffer)

    def add(self, data: bytes) -> None:
        self._buffer += data

    def feed(self, data: bytes) -> Iterator[bytes]:
        self.add(data)
        if not self._greeted and not self._take_greeting():
            return
        while len(self._buffer) >= _LENGTH.size:
            (length,) = _LENGTH.unpack_from(self._buffer)
            if length > self.limit:
                raise WireError(f"a message of {length:,} bytes is over the limit, {self.limit:,}")
            end = _LENGTH.size + length
            if len(self._buffer) < end:
                return
            payload = bytes(self._buffer[_LENGTH.size : end])
            del self._buffer[:end]
            yield payload

    def _take_greeting(self) -> bool:
        if not _MAGIC.startswith(self._buffer[: len(_MAGIC)]):
            raise WireError("these bytes are not the Greenway wire")
        if len(self._buffer) < len(GREETING):
            return False
        (version,) = _VERSION.unpack_from(self._buffer, len(_MAGIC))
        if version != WIRE_VERSION:
            raise WireError(
                f"wire version {version} is unknown here, where version {WIRE_VERSION} is spoken: "
                "install the same Greenway on both machines"
            )
        del self._buffer[: len(GREETING)]
        self._greeted = True
        return True
