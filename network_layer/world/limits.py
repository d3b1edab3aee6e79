"""The bounded types that objects and messages are made of. The wire enforces each limit."""

from dataclasses import dataclass
from typing import Annotated, Any

from character_data.skeleton import MAX_JOINTS


@dataclass(frozen=True)
class AtMost:
    """Bytes of a text, entries of a collection, or the magnitude of a number."""

    limit: float


@dataclass(frozen=True)
class UnitQuaternion:
    """Four 32-bit floats on the wire."""


@dataclass(frozen=True)
class PlainData:
    """What JSON can hold, up to this many packed bytes."""

    limit: int


MAX_PARTS = MAX_JOINTS + 2  # with the root and the pelvis's offset
MAX_NAME_BYTES = 120
MAX_PROPERTY_BYTES = 16_384
MAX_ASSET_BYTES = 32 * 1024 * 1024
MAX_PELVIS_M = 3.0

Word = Annotated[str, AtMost(64)]
Name = Annotated[str, AtMost(MAX_NAME_BYTES)]
Sentence = Annotated[str, AtMost(1000)]
Count = Annotated[int, AtMost(2**62)]
Seconds = Annotated[float, AtMost(1e11)]
Amount = Annotated[float, AtMost(1e9)]
Rate = Annotated[float, AtMost(1e3)]
Quaternion = Annotated[tuple[float, float, float, float], UnitQuaternion()]
_Offset = Annotated[float, AtMost(MAX_PELVIS_M)]
Offset = tuple[_Offset, _Offset, _Offset]
Properties = Annotated[dict[str, Any], PlainData(MAX_PROPERTY_BYTES)]
Parts = Annotated[tuple[Word, ...], AtMost(MAX_PARTS)]
