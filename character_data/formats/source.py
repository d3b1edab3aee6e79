"""The one door between a reader and the disk: what it may open, how much, and what it noticed."""

import base64
import binascii
import codecs
import re
import zlib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes

from character_data.figure import FigureError


@dataclass(frozen=True, eq=False)
class Limit:
    most: int
    what: str


FILE_BYTES = Limit(128 * 2**20, "bytes, unpacked and with linked files")
FILES = Limit(1000, "linked files")
WORDS = Limit(1_000_000, "words, not counting numbers")
NODES = Limit(200_000, "nodes")
VISITS = Limit(100_000, "nodes in the figure, counting each repetition")
SHAPES = Limit(5_000, "shapes, counting each repetition")
TRIANGLES = Limit(1_000_000, "triangles, counting each repetition")
NUMBERS = Limit(40_000_000, "numbers (two characters of text count as one)")
PIXELS = Limit(300_000_000, "pixels of texture")
SAMPLES = Limit(2_000_000, "samples of motion (frames times joints)")
MAX_DEPTH = 200
MAX_WARNINGS = 100

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_GZIP_MAGIC = b"\x1f\x8b\x08"  # with its method, since a buffer of numbers may start with any two
_GZIP_WINDOW = 16 + zlib.MAX_WBITS


class Source:
    """One file being read, with the files in its folder tree that it links to."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.warnings: list[str] = []
        self._spent: Counter[Limit] = Counter()
        self._located: dict[tuple[Path, str], Path | None] = {}

    def warn(self, where: object, cause: str) -> None:
        message = f"{where}: {cause}"
        if len(self.warnings) < MAX_WARNINGS and message not in self.warnings:
            self.warnings.append(message)

    def spend(self, limit: Limit, amount: int, where: object) -> None:
        spent = self._spent[limit] = self._spent[limit] + amount
        if spent > limit.most:
            raise FigureError(f"{where}: over the limit of {limit.most:,} {limit.what}")

    def read(self, path: Path) -> bytes:
        """The contents, unpacked if they are gzip whatever the file is called."""
        room = FILE_BYTES.most - self._spent[FILE_BYTES]
        try:
            if not path.is_file():
                cause = "it is not a file" if path.exists() else "there is no such file"
                raise FigureError(f"{path}: {cause}")
            if (size := path.stat().st_size) > room:
                self.spend(FILE_BYTES, size, path)
            data = path.read_bytes()
        except OSError as error:
            raise FigureError(f"{path}: {error.strerror}") from None
        if data.startswith(_GZIP_MAGIC):
            data = _gunzip(data, room, path)
        self.spend(FILE_BYTES, len(data), path)
        return data

    def locate(self, url: str, linked_from: Path) -> Path | None:
        """The file that `url` names, if it lies in the folder tree of the file being read."""
        name = url.partition("#")[0].replace("\\", "/").strip()
        if not name or re.match(r"[A-Za-z][A-Za-z0-9+.-]*:|/", name):
            return None
        if (linked_from, name) not in self._located:
            self.spend(FILES, 1, linked_from)
            self._located[linked_from, name] = self._look_for(name, linked_from)
        return self._located[linked_from, name]

    def _look_for(self, name: str, linked_from: Path) -> Path | None:
        try:
            folder = self.path.parent.resolve()
            for spelling in dict.fromkeys((unquote(name), name)):
                path = _in_any_case(linked_from.parent, spelling, folder)
                if path and path.is_file():
                    return path
        except (OSError, ValueError, RuntimeError):  # too long, a NUL in it, a loop of links
            pass
        return None

    def linked(self, url: str, linked_from: Path) -> bytes | None:
        """The contents of a `data:` URL or a local file. Nothing is ever fetched."""
        if url.startswith("data:"):
            header, _, payload = url.partition(",")
            try:
                return (base64.b64decode if ";base64" in header else unquote_to_bytes)(payload)
            except (binascii.Error, ValueError):
                return None
        path = self.locate(url, linked_from)
        return self.read(path) if path else None


def _in_any_case(start: Path, name: str, within: Path) -> Path | None:
    """Files made on Windows often name their textures in another letter case."""
    path = start
    for part in name.split("/"):
        step = path / part
        if not step.resolve().is_relative_to(within):
            return None
        if not step.exists():
            twins = sorted(entry for entry in path.iterdir() if entry.name.lower() == part.lower())
            if not twins or not twins[0].resolve().is_relative_to(within):
                return None
            step = twins[0]
        path = step
    return path


def _gunzip(data: bytes, room: int, path: Path) -> bytes:
    """Stops one byte past `room`, which is enough for the caller to refuse it."""
    unpacked = bytearray()
    for _ in range(FILES.most):
        stream = zlib.decompressobj(_GZIP_WINDOW)
        try:
            unpacked += stream.decompress(data, room + 1 - len(unpacked))
        except zlib.error as error:
            raise FigureError(f"{path}: the gzip data is damaged ({error})") from None
        if len(unpacked) <= room and not stream.eof:
            line = unpacked.count(b"\n") + 1
            raise FigureError(f"{path}, line {line}: the gzip data is cut off")
        data = stream.unused_data
        if len(unpacked) > room or not data.startswith(_GZIP_MAGIC):
            return bytes(unpacked)
    raise FigureError(f"{path}: over the limit of {FILES.most:,} gzip members")


def decode_text(data: bytes) -> str:
    """The same text whatever encoding and line ending an editor saved it with."""
    encoding = next((name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), None)
    if encoding is None and b"\0" in data[:2] and b"\0" in data[2:4]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    if encoding:
        text = data.decode(encoding, errors="replace")
    else:
        data = data.removeprefix(codecs.BOM_UTF8)
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    if "\r" in text:
        text = re.sub(r"\r+\n|\r", "\n", text)
    # DOS ends a file with Ctrl-Z, and some transfers pad it with zeros.
    return text.rstrip("\x1a\0").lstrip("\ufeff").replace("\xa0", " ")
