"""A recording's file: a signature, then blocks that each check themselves. It is only added to."""

import contextlib
import os
import shutil
import struct
import sys
import zlib
from collections.abc import Iterator
from enum import IntEnum
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import msgpack

from greenway.errors import GreenwayError, InputError

SUFFIX = ".gwrec"
FORMAT_VERSION = 1
LONGEST_S = 12 * 3600.0
MOST_BYTES = 2 * 10**9
SPARE_BYTES = 500 * 10**6  # of the disk, left to the venue's store

_MAGIC = b"GWREC\r\n"
_SIGNATURE = _MAGIC + bytes([FORMAT_VERSION])
_FIELDS = struct.Struct(">BdII")  # kind, seconds from the start, the body's length and its CRC-32
_CRC = struct.Struct(">I")  # of those fields, so that a damaged length is not taken for a cut
_HEAD_BYTES = _FIELDS.size + _CRC.size
_MOST_BODY_BYTES = 64 * 2**20  # packed or not


class Kind(IntEnum):
    HEADER = 1
    SCENE = 2
    NEWS = 3
    ASSET = 4
    VISIT = 5
    END = 6


class Block(NamedTuple):
    kind: int
    at_s: float
    start: int  # of its body, in the file
    length: int


class DamageError(InputError):
    def __init__(self, path: Path, at_s: float, cause: str) -> None:
        advice = f" `--to {int(at_s)}` plays what comes before." if at_s >= 1 else ""
        super().__init__(f"{path} is damaged after {at_s:.1f} s: {cause}.{advice}")


class FullError(GreenwayError):
    """No more can be added. What was written before is whole."""


class Writer:
    """It never overwrites a file, and leaves no empty one."""

    def __init__(
        self, path: Path, most_bytes: int = MOST_BYTES, spare_bytes: int = SPARE_BYTES
    ) -> None:
        self.path, self.size = path, 0
        self._most_bytes, self._spare_bytes = most_bytes, spare_bytes
        try:
            self._file = open(path, "xb", buffering=0, opener=_private)  # noqa: SIM115
        except FileExistsError:
            raise InputError(f"{path} is there already. Choose another name.") from None
        except OSError as error:
            raise InputError(f"{path} cannot be written: {error.strerror}") from None
        claim(self._file)

    def add(self, kind: int, at_s: float, value: Any) -> None:
        """Raises FullError. Only the end may pass the limits, since it is a few bytes."""
        body = zlib.compress(msgpack.packb(value))
        fields = _FIELDS.pack(kind, at_s, len(body), zlib.crc32(body))
        data = _SIGNATURE * (not self.size) + fields + _CRC.pack(zlib.crc32(fields)) + body
        try:
            if kind != Kind.END:
                self._check_room(len(data))
            left = memoryview(data)
            while left:
                left = left[self._file.write(left) :]
        except OSError as error:
            with contextlib.suppress(OSError):
                self._file.seek(self._file.truncate(self.size))
            raise FullError(f"{self.path} cannot be written: {error.strerror}") from None
        self.size += len(data)

    def sync(self) -> None:
        """Against a power cut. A crash of the program loses nothing that was added."""
        try:
            os.fsync(self._file.fileno())
        except OSError as error:
            raise FullError(f"{self.path} cannot be written: {error.strerror}") from None

    def close(self) -> None:
        if not self._file.closed:
            with contextlib.suppress(FullError):
                self.sync()
            self._file.close()
            if not self.size:
                self.path.unlink(missing_ok=True)

    def _check_room(self, more: int) -> None:
        if self.size + more > self._most_bytes:
            raise FullError(f"{self.path} has reached its limit, {self._most_bytes / 1e6:,g} MB")
        if shutil.disk_usage(self.path.parent).free - more < self._spare_bytes:
            raise FullError(f"the disk of {self.path} is nearly full")


def claim(file: Any) -> bool:
    """For as long as it is open. False if another has: a file that is still being recorded."""
    if sys.platform != "win32":  # There, an open file cannot be replaced anyway.
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        except OSError:  # Some network disks have no locks.
            return True
    return True


def blocks_in(file: BinaryIO, path: Path) -> Iterator[Block]:
    """Up to where it was cut off. Raises DamageError at a bad block that is not the last."""
    signature, size = file.read(len(_SIGNATURE)), os.fstat(file.fileno()).st_size
    if not _MAGIC.startswith(signature[: len(_MAGIC)]):
        raise InputError(f"{path} is not a recording that `greenway record` made")
    if len(signature) == len(_SIGNATURE) and signature != _SIGNATURE:
        raise InputError(f"{path} has format version {signature[-1]}: upgrade Greenway")
    if size > MOST_BYTES + 1000:
        raise InputError(f"{path} is over the limit of a recording, {MOST_BYTES / 1e9:g} GB")
    start, reached_s = len(signature), 0.0
    while len(head := file.read(_HEAD_BYTES)) == _HEAD_BYTES:
        kind, at_s, length, crc = _FIELDS.unpack_from(head)
        is_sound = head[_FIELDS.size :] == _CRC.pack(zlib.crc32(head[: _FIELDS.size]))
        if is_sound and not (reached_s <= at_s <= LONGEST_S + 60 and length <= _MOST_BODY_BYTES):
            raise DamageError(path, reached_s, f"the block at byte {start:,} is out of bounds")
        if not is_sound or zlib.crc32(body := file.read(length)) != crc or len(body) < length:
            # After a power cut, a file may end in zeros that were never written over.
            if any(any(piece) for piece in iter(lambda: file.read(2**16), b"")):
                raise DamageError(path, reached_s, f"the block at byte {start:,} fails its check")
            return
        yield Block(kind, at_s, start + _HEAD_BYTES, length)
        start, reached_s = start + _HEAD_BYTES + length, at_s


def value_of(block: Block, file: BinaryIO) -> Any:
    """Raises ValueError."""
    file.seek(block.start)
    try:
        body = zlib.decompressobj().decompress(file.read(block.length), _MOST_BODY_BYTES)
        return msgpack.unpackb(body)
    except (ValueError, TypeError, zlib.error, msgpack.UnpackException):
        raise ValueError("cannot be unpacked") from None


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
