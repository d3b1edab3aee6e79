"""A brief as bytes: how a venue's park is stored, and how it reaches the venue's stations."""

import math
import zlib
from typing import Any

import msgpack
import numpy as np

from park_world.brief import Brief, BriefError, PathBrief, PlaceBrief
from park_world.curves import Xz
from park_world.fields import Grid

FORMAT_VERSION = 1
MAX_NODES_ACROSS = 1025  # of a height map
_MAGIC = b"GWPARK"
_MAX_UNPACKED_BYTES = 8 * 2**20
_MAX_EXTENT_M = 1e5


def pack_brief(brief: Brief) -> bytes:
    heights = brief.heights
    record = {
        "seed": brief.seed,
        "side_m": heights and heights.side_m,
        "heights": heights and heights.values.astype("<f4").tobytes(),
        "paths": [(path.name, path.points, path.width_m) for path in brief.paths],
        "places": [(p.name, p.kind, p.xz, p.heading_rad, p.title) for p in brief.places],
        "start": brief.start,
    }
    return _MAGIC + bytes([FORMAT_VERSION]) + zlib.compress(msgpack.packb(record))


def unpack_brief(data: bytes) -> Brief:
    header = len(_MAGIC) + 1
    if not data.startswith(_MAGIC) or len(data) < header:
        raise BriefError("this is not a park")
    if data[header - 1] > FORMAT_VERSION:
        raise BriefError(f"the park has format version {data[header - 1]}: upgrade Greenway")
    try:
        body = zlib.decompressobj().decompress(data[header:], _MAX_UNPACKED_BYTES)
        return _brief(msgpack.unpackb(body))
    except (ValueError, TypeError, LookupError, ArithmeticError, zlib.error):
        raise BriefError("the park is damaged") from None


def _brief(record: dict[str, Any]) -> Brief:
    paths = tuple(
        PathBrief(str(name), tuple(map(_xz, points)), _number(width_m))
        for name, points, width_m in record["paths"]
    )
    places = tuple(
        PlaceBrief(str(name), str(kind), _xz(xz), heading and _number(heading), str(title))
        for name, kind, xz, heading, title in record["places"]
    )
    heights = _heights(record["heights"], _number(record["side_m"])) if record["heights"] else None
    start = _xz(record["start"]) if record["start"] else None
    return Brief(int(record["seed"]), heights, paths, places, start)


def _heights(raw: bytes, side_m: float) -> Grid:
    values = np.frombuffer(raw, "<f4").astype(np.float64)
    across = math.isqrt(len(values))
    _number(np.abs(values).max())
    return Grid(values.reshape(across, across), (-side_m / 2, -side_m / 2), side_m / (across - 1))


def _xz(pair: Any) -> Xz:
    x, z = pair
    return _number(x), _number(z)


def _number(value: Any) -> float:
    if not abs(value) < _MAX_EXTENT_M:
        raise ValueError(value)
    return float(value)
