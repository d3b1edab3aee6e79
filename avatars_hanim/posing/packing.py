"""A sketch as bytes, for the store and the wire. The same sketch always gives the same bytes."""

import math
from typing import Any

import msgpack

from avatars_hanim.posing.sketch import MAX_KEYS, Key, Sketch, SketchError
from character_data.skeleton import MAX_JOINTS

MAX_SKETCH_BYTES = 4 * 1024 * 1024
_FORMAT = "greenway sketch"
_VERSION = 1
_MAX_NAME = 64
_MAX_PELVIS_LEGS = 20.0


def pack_sketch(sketch: Sketch) -> bytes:
    """What is packed can always be unpacked: this refuses whatever `unpack_sketch` would."""
    names = sorted({name for key in sketch.keys for name in key.joints})
    keys = [
        [
            float(key.time_s),
            [float(part) for part in key.pelvis],
            [[*map(float, key.joints[name])] if name in key.joints else None for name in names],
        ]
        for key in sketch.keys
    ]
    record = {"format": _FORMAT, "version": _VERSION, "joints": names, "keys": keys}
    packed: bytes = msgpack.packb(record)
    unpack_sketch(packed)
    return packed


def unpack_sketch(packed: bytes) -> Sketch:
    if len(packed) > MAX_SKETCH_BYTES:
        raise SketchError(f"a pose or clip is at most {MAX_SKETCH_BYTES >> 20} MB")
    try:
        record = msgpack.unpackb(packed, max_array_len=max(MAX_JOINTS, MAX_KEYS), max_map_len=16)
    except (ValueError, TypeError, msgpack.UnpackException):
        raise SketchError("this is not a pose or a clip, or it is damaged") from None
    if not isinstance(record, dict) or record.get("format") != _FORMAT:
        raise SketchError("this is not a pose or a clip")
    if record.get("version") != _VERSION:
        raise SketchError(f"this pose or clip is not of version {_VERSION}: update Greenway")
    names, keys = record.get("joints"), record.get("keys")
    if not isinstance(names, list) or not all(
        isinstance(name, str) and len(name) <= _MAX_NAME for name in names
    ):
        raise SketchError(f"a clip's joints need names of at most {_MAX_NAME} letters")
    if not isinstance(keys, list):
        raise SketchError("a clip's keys are missing")
    return Sketch(_key(names, key, f"key {number}") for number, key in enumerate(keys, 1))


def _key(names: list[str], key: Any, where: str) -> Key:
    match key:
        case [float(time_s), pelvis, list(turns)] if len(turns) == len(names):
            x, y, z = _numbers(pelvis, 3, _MAX_PELVIS_LEGS, f"{where}: the pelvis")
            joints = {
                name: _rotation(turn, f"{where}: {name}")
                for name, turn in zip(names, turns, strict=True)
                if turn is not None
            }
            return Key(time_s, joints, (x, y, z))
    raise SketchError(f"{where} needs a time, a pelvis and an entry for each joint")


def _rotation(value: Any, what: str) -> tuple[float, ...]:
    rotation = _numbers(value, 4, 2.0, what)
    if abs(math.hypot(*rotation) - 1.0) > 0.01:
        raise SketchError(f"{what} is not a rotation")
    return rotation


def _numbers(value: Any, count: int, most: float, what: str) -> tuple[float, ...]:
    if not (
        isinstance(value, list)
        and len(value) == count
        and all(isinstance(part, float) and abs(part) <= most for part in value)
    ):
        raise SketchError(f"{what} needs {count} numbers from -{most:g} to {most:g}")
    return tuple(value)
