"""The middle of a drag in few bytes: no names, and 16 bits for each number.

The bytes are a mask with a bit for each of the lease's parts, in sorted order and from the lowest
bit up, and then six bytes for each part whose bit is set.
"""

import math
import struct
from array import array
from collections.abc import Collection

from network_layer.wire.fields import WireError
from network_layer.world.limits import MAX_PELVIS_M, Quaternion
from network_layer.world.objects import PELVIS, ROOT, Edit

_PART = struct.Struct("<3h")
_STEPS_PER_M = 32767 / MAX_PELVIS_M
# A rotation leaves out its largest number, so the others are at most the root of a half. The lowest
# bits of the first two say which one that was.
_STEPS_PER_UNIT = 16383 * math.sqrt(2)


def pack_drag(edit: Edit, parts: Collection[str]) -> bytes | None:
    """None for an edit with no short form, such as one that moves the root or resets a joint."""
    if edit.motion or None in edit.joints.values() or not edit.joints.keys() <= set(parts):
        return None
    mask, values = 0, []
    for bit, part in enumerate(sorted(parts)):
        if part == PELVIS and edit.pelvis:
            values.append(_PART.pack(*(round(metres * _STEPS_PER_M) for metres in edit.pelvis)))
        elif rotation := edit.joints.get(part):
            values.append(_packed_rotation(rotation))
        else:
            continue
        mask |= 1 << bit
    return mask.to_bytes(_mask_bytes(parts), "little") + b"".join(values)


def unpack_drag(packed: bytes, parts: Collection[str]) -> Edit:
    mask, values = (
        int.from_bytes(packed[: _mask_bytes(parts)], "little"),
        packed[_mask_bytes(parts) :],
    )
    present = [part for bit, part in enumerate(sorted(parts)) if mask >> bit & 1]
    if len(values) != len(present) * _PART.size or ROOT in present:
        raise WireError("a drag does not fit its lease")
    steps = dict(zip(present, _PART.iter_unpack(values), strict=True))
    pelvis = None
    if PELVIS in steps:
        x, y, z = (max(step, -32767) / 32767 * MAX_PELVIS_M for step in steps.pop(PELVIS))
        pelvis = (x, y, z)
    return Edit(joints={name: _rotation(each) for name, each in steps.items()}, pelvis=pelvis)


def _mask_bytes(parts: Collection[str]) -> int:
    return (len(parts) + 7) // 8


def _packed_rotation(rotation: Quaternion) -> bytes:
    largest = max(range(4), key=lambda axis: abs(rotation[axis]))
    scale = math.copysign(_STEPS_PER_UNIT, rotation[largest])
    a, b, c = (round(rotation[axis] * scale) for axis in range(4) if axis != largest)
    return _PART.pack(2 * a + largest % 2, 2 * b + largest // 2, 2 * c)


def _rotation(steps: tuple[int, ...]) -> Quaternion:
    numbers = [(step >> 1) / _STEPS_PER_UNIT for step in steps]
    left_out = math.sqrt(max(1 - sum(number**2 for number in numbers), 0.25))
    numbers.insert(steps[0] % 2 + steps[1] % 2 * 2, left_out)
    # As it will be passed on, so that the hub's copy equals everyone else's.
    x, y, z, w = array("f", (number / math.hypot(*numbers) for number in numbers))
    return x, y, z, w
