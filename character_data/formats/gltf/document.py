"""A glTF file's JSON, with getters that check it and say which field is wrong."""

import json
import math
import struct
from collections.abc import Iterator
from typing import Any, TypeVar

import numpy as np

from character_data.figure import FigureError
from character_data.formats.numbers import MAX_MAGNITUDE
from character_data.formats.source import NODES, Source, decode_text
from character_data.rotations import Floats

GLB_MAGIC = b"glTF"
JSON_CHUNK = b"JSON"
BINARY_CHUNK = b"BIN\0"
# These change only how a surface is lit, or are read here.
_HARMLESS_EXTENSIONS = (
    "KHR_materials_",
    "KHR_lights_",
    "KHR_texture_",
    "KHR_mesh_quantization",
    "EXT_texture_",
    "VRM",
)

Value = TypeVar("Value")


class Item:
    """One JSON object."""

    def __init__(self, fields: object, path: str, document: "Document") -> None:
        self.path = path
        self.document = document
        if not isinstance(fields, dict):
            raise FigureError(f"{self}: expected an object")
        self.fields: dict[str, Any] = fields

    def __str__(self) -> str:
        return f"{self.document.source.path}, {self.path or 'top level'}"

    def __contains__(self, key: str) -> bool:
        return self.fields.get(key) is not None

    def _path_to(self, key: str) -> str:
        return f"{self.path}.{key}".lstrip(".")

    def error(self, key: str, cause: str) -> FigureError:
        return FigureError(f"{self.document.source.path}, {self._path_to(key)}: {cause}")

    def warn(self, cause: str) -> None:
        self.document.source.warn(self, cause)

    def get(self, key: str, default: Value) -> Value:
        value = self.fields[key] if key in self else default
        if type(value) is not type(default):
            raise self.error(key, f"expected {type(default).__name__}, not {str(value)[:40]!r}")
        return value

    def count(self, key: str, default: int | None = None) -> int:
        return self._whole(key, self.fields.get(key, default), 2**53)

    def index(self, key: str, collection: str) -> int:
        return self._whole(key, self.fields.get(key), len(self.document.all(collection)))

    def indices(self, key: str, collection: str) -> list[int]:
        size = len(self.document.all(collection))
        self.document.source.spend(NODES, len(values := self.get(key, list[object]())), self)
        return [self._whole(key, value, size) for value in values]

    def follow(self, key: str, collection: str) -> "Item":
        return self.document.all(collection)[self.index(key, collection)]

    def item(self, *keys: str) -> "Item":
        """Empty where the file has none."""
        item = self
        for key in keys:
            item = Item(item.get(key, {}), item._path_to(key), self.document)
        return item

    def items(self, key: str) -> list["Item"]:
        self.document.source.spend(NODES, len(values := self.get(key, list[object]())), self)
        path = self._path_to(key)
        return [Item(value, f"{path}[{n}]", self.document) for n, value in enumerate(values)]

    def vector(self, key: str, default: tuple[float, ...]) -> Floats:
        values = self.fields[key] if key in self else list(default)
        if not (
            isinstance(values, list)
            and len(values) == len(default)
            and all(map(_is_number, values))
        ):
            raise self.error(key, f"expected {len(default)} numbers")
        return np.array(values, dtype=np.float64)

    def number(self, key: str, default: float) -> float:
        value = self.fields[key] if key in self else default
        if not _is_number(value):
            raise self.error(key, "expected a number")
        return float(value)

    def _whole(self, key: str, value: Any, below: int) -> int:
        if not _is_number(value) or value != math.floor(value) or value < 0:
            raise self.error(key, f"expected a whole number, not {str(value)[:40]!r}")
        if value >= below:
            raise self.error(key, f"{value} refers to one of only {below}")
        return int(value)


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < MAX_MAGNITUDE


class Document:
    def __init__(self, data: bytes, source: Source) -> None:
        self.source = source
        chunks = dict(_chunks(data, source)) if data.startswith(GLB_MAGIC) else {JSON_CHUNK: data}
        self.binary = chunks.get(BINARY_CHUNK)
        text = decode_text(chunks.get(JSON_CHUNK, b""))
        source.spend(NODES, (text.count("{") + text.count("[")) // 20, source.path)
        try:
            self.top = Item(json.loads(text), "", self)
        except json.JSONDecodeError as error:
            cause = f"the JSON is broken or cut off ({error.msg})"
            raise FigureError(f"{source.path}, line {error.lineno}: {cause}") from None
        except (RecursionError, ValueError):
            cause = "the JSON is nested too deep, or has a number that is too long"
            raise FigureError(f"{source.path}: {cause}") from None
        self._collections: dict[str, list[Item]] = {}
        asset = self.top.item("asset")
        if not (version := asset.get("version", "")).startswith("2."):
            raise asset.error("version", f"only glTF 2 is read, not {version[:20]!r}")
        for name in map(str, self.top.get("extensionsRequired", list[object]())):
            if not name.startswith(_HARMLESS_EXTENSIONS):
                cause = f"{name[:60]} is not supported; export the file again without it"
                raise self.top.error("extensionsRequired", cause)

    def all(self, collection: str) -> list[Item]:
        if collection not in self._collections:
            self._collections[collection] = self.top.items(collection)
        return self._collections[collection]


def _chunks(data: bytes, source: Source) -> Iterator[tuple[bytes, bytes]]:
    version, length = struct.unpack_from("<II", data.ljust(12, b"\xff"), 4)
    if length > len(data):
        raise FigureError(f"{source.path}, byte {len(data)}: the file is cut off")
    if version != 2:
        raise FigureError(f"{source.path}, byte 4: only GLB version 2 is read, not {version}")
    at = 12
    for _ in (JSON_CHUNK, BINARY_CHUNK):
        if at + 8 <= length:
            size, kind = struct.unpack_from("<I4s", data, at)
            if at + 8 + size > length:
                raise FigureError(f"{source.path}, byte {at}: a chunk runs past the file's end")
            yield kind, data[at + 8 : at + 8 + size]
            at += 8 + size
