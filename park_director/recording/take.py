"""What an operator had a figure do and say, and its form in the store."""

import zlib
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

import msgpack

from network_layer import PELVIS, Contents, Motion
from network_layer.kinds import PERFORMANCE
from network_layer.kinds.acting import STEPS, Step, steps_of
from network_layer.kinds.guides import LONGEST_TAKE_S
from network_layer.kinds.voices import MAX_SAID_CHARACTERS
from network_layer.wire.fields import codec_for
from network_layer.wire.messages import OpusPacket, VoiceCount, VoiceLevel
from network_layer.world.limits import AtMost, Properties, Seconds, Word
from network_layer.world.objects import Edit, WorldObject

FORMAT_VERSION = 1
MOST_CUES = 40_000
GESTURES = (*sorted(PERFORMANCE), STEPS, "waved_at_s", "gait")  # the properties that a take has
_MAGIC = b"GWTAKE"
_MOST_UNPACKED_BYTES = 32 * 2**20

_Elapsed = Annotated[float, AtMost(LONGEST_TAKE_S + 10)]
Packet = tuple[VoiceCount, VoiceLevel, OpusPacket]  # counted in frames from the start


class TakeError(ValueError):
    pass


@dataclass(frozen=True)
class Cue:
    at_s: _Elapsed
    edit: Edit = field(default_factory=Edit)
    properties: Properties = field(default_factory=dict)
    says: Annotated[str, AtMost(4 * MAX_SAID_CHARACTERS)] = ""


@dataclass(frozen=True)
class Take:
    """The times in its motions and properties are those of the park when it was recorded."""

    park: Word  # the content hash of its brief
    began_s: Seconds
    lasts_s: _Elapsed
    start: Motion
    opening: Cue  # the pose and gestures that it starts from
    cues: Annotated[tuple[Cue, ...], AtMost(MOST_CUES)]
    voice: Annotated[tuple[Packet, ...], AtMost(MOST_CUES)]

    @property
    def clips(self) -> set[str]:
        names = (cue.properties.get("clip") for cue in (self.opening, *self.cues))
        return {name for name in names if isinstance(name, str)}

    @property
    def rest(self) -> Edit:
        """The opening pose, which also has every part that is posed later."""
        later = {part for cue in self.cues for part in cue.edit.parts if part[0] != "@"}
        pose = self.opening.edit
        moves_pelvis = any(PELVIS in cue.edit.parts for cue in self.cues) or any(pose.pelvis or ())
        joints = dict.fromkeys(sorted(later)) | pose.joints
        return Edit(joints=joints, pelvis=pose.pelvis if moves_pelvis else None)


def gestures_of(thing: WorldObject) -> dict[str, Any]:
    """Without the steps that handle items, which would not be there next time."""
    steps = [step.row() for step in steps_of(thing) if not step.item]
    return {name: thing.properties.get(name) for name in GESTURES} | {STEPS: steps or None}


def delayed(properties: dict[str, Any], by_s: float) -> dict[str, Any]:
    later = {name: value for name, value in properties.items() if name in GESTURES}
    for name in ("clip_at_s", "waved_at_s"):
        if type(at_s := later.get(name)) is float and at_s:
            later[name] = at_s + by_s
    if later.get(STEPS):
        steps = steps_of(WorldObject("", "", "", "", None, Motion(), later))
        later[STEPS] = [_delayed(step, by_s).row() for step in steps]
    return later


def _delayed(step: Step, by_s: float) -> Step:
    ends_s = step.ends_s if step.ends_s == Step.ends_s else step.ends_s + by_s
    cut_s = step.cut_s and step.cut_s + by_s
    return replace(step, starts_s=step.starts_s + by_s, ends_s=ends_s, cut_s=cut_s)


def pack_take(take: Take) -> bytes:
    body = msgpack.packb(codec_for(Take).write(take))
    return _MAGIC + bytes([FORMAT_VERSION]) + zlib.compress(body)


def unpack_take(data: bytes) -> Take:
    version, body = data[len(_MAGIC) : len(_MAGIC) + 1], data[len(_MAGIC) + 1 :]
    if not (data.startswith(_MAGIC) and version):
        raise TakeError("it is not a guide's recording")
    if version[0] != FORMAT_VERSION:
        raise TakeError(f"it has format version {version[0]}: upgrade Greenway")
    try:
        values = msgpack.unpackb(zlib.decompressobj().decompress(body, _MOST_UNPACKED_BYTES))
        take: Take = codec_for(Take).read(values)
    except (ValueError, TypeError, zlib.error, msgpack.UnpackException):
        raise TakeError("it is damaged") from None
    return take


class Takes(Contents[Take]):
    noun, error = "guide", TakeError

    def unpack(self, content: bytes) -> Take:
        return unpack_take(content)
