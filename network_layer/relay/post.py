"""Puts notes on the bus and takes them off. Each says its version and its hub's run."""

import secrets
import zlib
from dataclasses import dataclass
from typing import Any

import msgpack

from network_layer.relay.bus import Bus, subject
from network_layer.relay.messages import (
    MAX_NOTE_BYTES,
    MAX_PARTS_OF_NOTE,
    NOTES,
    PART_BYTES,
    RELAY_VERSION,
    Changes,
    Deflated,
    Note,
    Part,
)
from network_layer.wire.fields import WireError, codec_for

EVERYONE = "all"
_DEFLATED_FROM_BYTES = 1024
_MAX_UNFINISHED = 4
_CODES = {kind: code for code, kind in NOTES.items()}


class OtherVersionError(WireError):
    def __init__(self, version: int) -> None:
        older = "it" if version < RELAY_VERSION else "this venue"
        super().__init__(
            f"it speaks wire version {version} and this venue {RELAY_VERSION}: "
            f"{older} needs a newer Greenway"
        )


@dataclass(frozen=True)
class Letter:
    run: int
    note: Note


class Post:
    def __init__(self, name: str, bus: Bus) -> None:
        self.name = name
        self.withholds = False  # Nothing leaves.
        self.opened_bytes = 0  # of the last note, once inflated
        self._bus = bus
        self._run = secrets.randbits(32)  # tells this hub from what it was before a restart
        self._unfinished: dict[str, list[bytes]] = {}

    def publish(self, topic: str, note: Note) -> None:
        if self.withholds:
            return
        payload = packed(note, self._run)
        # A crowd's objects and motions are much alike, and a reader's link may be slow.
        if isinstance(note, Changes) and len(payload) >= _DEFLATED_FROM_BYTES:
            payload = packed(Deflated(zlib.compress(payload, 1)), self._run)
        if len(payload) <= PART_BYTES:
            self._bus.publish(subject(self.name, topic), payload)
            return
        for number, at in enumerate(range(0, len(payload), PART_BYTES)):
            part = Part(number, at + PART_BYTES >= len(payload), payload[at : at + PART_BYTES])
            self._bus.publish(subject(self.name, topic), packed(part, self._run))

    def send(self, venue: str, note: Note) -> None:
        self.publish(f"to.{venue}", note)

    def subscribe(self, topic: str) -> None:
        self._bus.subscribe(subject("*", topic))

    def unsubscribe(self, topic: str) -> None:
        self._bus.unsubscribe(subject("*", topic))

    def open(self, its_subject: str, payload: bytes) -> Letter | None:
        """None for a part of something, and for a kind of note that a later release has added."""
        self.opened_bytes = len(payload)
        letter = self._joined(its_subject, payload)
        if letter and isinstance(letter.note, Deflated):
            self.opened_bytes = len(content := _inflated(letter.note.content))
            return _unpacked(content)
        return letter

    def _joined(self, its_subject: str, payload: bytes) -> Letter | None:
        letter = _unpacked(payload)
        if letter is None or not isinstance(part := letter.note, Part):
            return letter
        earlier = self._unfinished.pop(its_subject, [])[: part.number]
        if part.number != len(earlier) or part.number >= MAX_PARTS_OF_NOTE:
            return None
        if part.last:
            return _unpacked(b"".join([*earlier, part.content]))
        self._unfinished[its_subject] = [*earlier, part.content]
        if len(self._unfinished) > _MAX_UNFINISHED:
            del self._unfinished[next(iter(self._unfinished))]
        return None


def packed(note: Note, run: int) -> bytes:
    kind: Any = type(note)
    return msgpack.packb([RELAY_VERSION, run, _CODES[kind], *codec_for(kind).write(note)])


def _inflated(content: bytes) -> bytes:
    try:
        return zlib.decompressobj().decompress(content, MAX_NOTE_BYTES)
    except zlib.error:
        raise WireError("a compressed message is damaged") from None


def _unpacked(payload: bytes) -> Letter | None:
    try:
        values: Any = msgpack.unpackb(payload)
    except (ValueError, TypeError, OverflowError, msgpack.UnpackException):
        raise WireError("a message is not valid msgpack") from None
    match values:
        case [int(version), *_] if version != RELAY_VERSION:
            raise OtherVersionError(version)
        case [int(), int(run), int(code), *fields]:
            kind: Any = NOTES.get(code)
            try:
                return kind and Letter(run, codec_for(kind).read(fields))
            except WireError as error:
                raise WireError(f"{kind.__name__}: {error}") from None
    raise WireError("a message must be a list that starts with its version, run and code")
