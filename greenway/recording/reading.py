"""Opens a recording, checks all of it, and reads any stretch."""

import math
import stat
from collections import Counter
from collections.abc import Container, Iterator
from pathlib import Path
from typing import Any, BinaryIO, Self, TypeVar

from greenway.errors import InputError
from greenway.recording.blocks import Block, DamageError, Kind, blocks_in, value_of
from greenway.recording.contents import Asset, Header, News, Scene, Visit
from network_layer.wire import messages as wire
from network_layer.wire.fields import WireError, codec_for
from network_layer.wire.stream import WIRE_VERSION

T = TypeVar("T")
_RECORDED = (
    wire.Present,
    wire.Gone,
    wire.Edited,
    wire.Described,
    wire.Held,
    wire.Event,
    wire.Voice,
)
_CODES: dict[int, type[wire.Message]] = {
    code: kind for code, kind in wire.FROM_HUB.items() if kind in _RECORDED
}


class Recording:
    """Raises InputError. Damage after `to_s` is let be. It is for one thread at a time."""

    def __init__(self, path: Path, to_s: float = math.inf) -> None:
        self.path = path
        try:
            if not stat.S_ISREG(path.stat().st_mode):
                raise InputError(f"{path} is not a file")
            self.file: BinaryIO = path.open("rb")
        except OSError as error:
            raise InputError(f"{path} cannot be read: {error.strerror}") from None
        try:
            self.blocks = self._sound_blocks(to_s)
            self.header = self._header()
            self.visits = [self.read(each, Visit) for each in self.of_kind(Kind.VISIT)]
        except BaseException:
            self.close()
            raise
        self.lasts_s = self.blocks[-1].at_s
        self.is_whole = self.blocks[-1].kind == Kind.END
        self._assets: dict[str, Block] | None = None

    def of_kind(self, *kinds: Kind) -> list[Block]:
        return [block for block in self.blocks if block.kind in kinds]

    def read(self, block: Block, kind: type[T]) -> T:
        any_kind: Any = kind
        try:
            record: T = codec_for(any_kind).read(value_of(block, self.file))
        except ValueError as error:
            cause = f"the block at byte {block.start:,} {error}"
            raise DamageError(self.path, block.at_s - 1, cause) from None
        return record

    def asset(self, content_hash: str) -> bytes | None:
        if self._assets is None:
            self._assets = {self.read(b, Asset).hash: b for b in self.of_kind(Kind.ASSET)}
        block = self._assets.get(content_hash)
        return self.read(block, Asset).content if block else None

    def entries(self, from_s: float = 0.0) -> Iterator[tuple[float, Scene | wire.Message]]:
        """In order, from the last scene that is not after `from_s`."""
        blocks = self.of_kind(Kind.SCENE, Kind.NEWS)
        scenes = [number for number, block in enumerate(blocks) if block.kind == Kind.SCENE]
        first = max((n for n in scenes if blocks[n].at_s <= from_s), default=scenes[0])
        for block in blocks[first:]:
            if block.kind == Kind.SCENE:
                yield block.at_s, self.read(block, Scene)
            else:
                yield from self.news(block)

    def news(self, block: Block, but: Container[type] = ()) -> list[tuple[float, wire.Message]]:
        """Messages of the kinds in `but` are passed over unread, by their code's one byte."""
        unread = {bytes([code]) for code, kind in _CODES.items() if kind in but}
        entries = [each for each in self.read(block, News).entries if each[1][1:2] not in unread]
        try:
            return [(min(at_s, block.at_s), wire.decode(data, _CODES)) for at_s, data in entries]
        except WireError as error:
            raise DamageError(self.path, block.at_s - 1, str(error)) from None

    def census(self) -> tuple[Counter[str], bool]:
        """How many objects of each kind ever show, and whether it holds any voice."""
        kinds: dict[str, str] = {}
        has_voices = False
        for block in self.of_kind(Kind.SCENE):
            kinds.update((thing.id, thing.kind) for thing in self.read(block, Scene).objects)
        for block in self.of_kind(Kind.NEWS):
            for _, message in self.news(block, but=(wire.Edited, wire.Described, wire.Held)):
                has_voices |= isinstance(message, wire.Voice)
                if isinstance(message, wire.Present):
                    kinds[message.object.id] = message.object.kind
        return Counter(kinds.values()), has_voices

    def close(self) -> None:
        self.file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _sound_blocks(self, to_s: float) -> list[Block]:
        blocks: list[Block] = []
        try:
            blocks.extend(blocks_in(self.file, self.path))
        except DamageError:
            if not blocks or blocks[-1].at_s < to_s:
                raise
        except OSError as error:
            raise InputError(f"{self.path} cannot be read: {error.strerror}") from None
        return blocks

    def _header(self) -> Header:
        if not self.of_kind(Kind.SCENE):
            raise InputError(f"{self.path} was cut off before it held anything")
        if self.blocks[0].kind != Kind.HEADER:
            raise DamageError(self.path, 0.0, "it has no header")
        header = self.read(self.blocks[0], Header)
        if header.wire_version != WIRE_VERSION:
            raise InputError(
                f"{self.path} has wire version {header.wire_version}, and this Greenway has "
                f"{WIRE_VERSION}: play it with the one that made it"
            )
        return header
