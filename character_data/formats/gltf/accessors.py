"""The arrays in a glTF file's buffers."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from character_data.formats.gltf.document import Document, Item
from character_data.formats.numbers import MAX_MAGNITUDE
from character_data.formats.source import NUMBERS
from character_data.rotations import Floats

COMPONENT_TYPES = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}


class Accessors:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._buffers: dict[Item, bytes] = {}

    def floats(self, owner: Item, key: str, *widths: int) -> Floats:
        accessor = owner.follow(key, "accessors")
        stored = self._array(accessor, widths)
        values = stored.astype(np.float64)
        if accessor.get("normalized", False) and stored.dtype.kind != "f":
            values = np.maximum(values / np.iinfo(stored.dtype).max, -1.0)
        if not np.abs(values).max(initial=0.0) < MAX_MAGNITUDE:
            raise accessor.error("bufferView", "it holds a value that is too large or not a number")
        return values

    def integers(self, owner: Item, key: str, width: int) -> NDArray[np.int64]:
        accessor = owner.follow(key, "accessors")
        stored = self._array(accessor, (width,))
        if stored.dtype.kind != "u":
            raise accessor.error("componentType", f"{key} needs unsigned whole numbers")
        return stored.astype(np.int64)

    def view(self, owner: Item) -> memoryview:
        view = owner.follow("bufferView", "bufferViews")
        data = self._buffer(view.follow("buffer", "buffers"))
        start, length = view.count("byteOffset", 0), view.count("byteLength")
        if start + length > len(data):
            raise view.error("byteLength", "it runs past the end of its buffer, which is cut off")
        return memoryview(data)[start : start + length]

    def _buffer(self, buffer: Item) -> bytes:
        if buffer not in self._buffers:
            source, uri = self._document.source, buffer.get("uri", "")
            data = source.linked(uri, source.path) if uri else self._document.binary
            if data is None:
                raise buffer.error("uri", f"{uri[:100]!r} is not in this file or its folder")
            self._buffers[buffer] = data
        return self._buffers[buffer]

    def _array(self, accessor: Item, widths: tuple[int, ...]) -> NDArray[Any]:
        width, count = WIDTHS.get(accessor.get("type", ""), 0), accessor.count("count")
        if width not in widths:
            raise accessor.error("type", f"expected {widths[0]} numbers in each element")
        self._document.source.spend(NUMBERS, count * width, accessor)
        dtype = _dtype(accessor)
        if "bufferView" in accessor:
            values = self._elements(accessor, dtype, count, width)
        else:
            values = np.zeros((count, width), dtype)
        if "sparse" in accessor:
            sparse = accessor.item("sparse")
            changed, indices = min(sparse.count("count"), count), sparse.item("indices")
            rows = self._elements(indices, _dtype(indices), changed, 1)[:, 0]
            if rows.dtype.kind != "u" or np.any(rows >= count):
                raise sparse.error("indices", f"one is not among the {count} elements")
            values = values.copy()
            values[rows] = self._elements(sparse.item("values"), dtype, changed, width)
        return values

    def _elements(self, owner: Item, dtype: np.dtype[Any], count: int, width: int) -> NDArray[Any]:
        data, start, size = self.view(owner), owner.count("byteOffset", 0), dtype.itemsize * width
        stride = owner.follow("bufferView", "bufferViews").count("byteStride", 0) or size
        if not count:
            return np.zeros((0, width), dtype)
        if start + stride * (count - 1) + size > len(data):
            raise owner.error("count", f"{count} elements do not fit in its bufferView")
        return np.ndarray((count, width), dtype, data, start, (stride, dtype.itemsize))


def _dtype(owner: Item) -> np.dtype[Any]:
    code = owner.count("componentType")
    if code not in COMPONENT_TYPES:
        raise owner.error("componentType", f"{code} is not a type of component")
    return np.dtype(COMPONENT_TYPES[code])
