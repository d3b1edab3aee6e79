"""Every message, and the table of their codes. New fields go at the end, with a default."""

from dataclasses import dataclass, field
from typing import Annotated, Any

import msgpack

from network_layer.wire.fields import WireError, codec_for
from network_layer.world.limits import (
    MAX_ASSET_BYTES,
    MAX_PARTS,
    Amount,
    AtMost,
    Count,
    Name,
    Parts,
    PlainData,
    Properties,
    Seconds,
    Sentence,
    Word,
)
from network_layer.world.motion import Motion, Parent
from network_layer.world.objects import Edit, Holder, WorldObject, WriteNumber

LEASE_S = 2.0
SILENCE_S = 5.0
CHUNK_BYTES = 64 * 1024
MAX_LOCALES = 256
MAX_LEASES = 600
MAX_VIEWPOINTS = 32
MAX_GRANTS_BY_UDP = 100
MAX_RECORDS_BYTES = 64 * 1024
MOST_THRIFT = 4
LAST_SECOND = 10**10
TAKEN_BY = "taken by "  # and a name: why a lease ended that was seized
INVITATION_S = 300.0
NO_INVITATION = "no open invitation has that secret"

Digest = Annotated[bytes, AtMost(32)]
Locales = Annotated[tuple[Word, ...], AtMost(MAX_LOCALES)]
Holders = Annotated[dict[Word, Holder], AtMost(MAX_PARTS)]
AssetSize = Annotated[int, AtMost(MAX_ASSET_BYTES)]
Viewpoint = tuple[Word, Amount, Amount]  # a locale, x and z
Details = Annotated[dict[str, Any], PlainData(2048)]
Second = Annotated[int, AtMost(LAST_SECOND)]  # on the park clock
Records = Annotated[bytes, AtMost(MAX_RECORDS_BYTES)]
ChunkBytes = Annotated[bytes, AtMost(CHUNK_BYTES)]
VoiceCount = Annotated[int, AtMost(65535)]  # of 20 ms frames, silent ones too; it wraps
VoiceLevel = Annotated[int, AtMost(100)]  # RMS in dB of full scale, plus 100
OpusPacket = Annotated[bytes, AtMost(200)]
Manner = Annotated[int, AtMost(2)]  # see `kinds/voices.py`


class Message:
    pass


@dataclass(frozen=True)
class Request(Message):
    """Answered by one `Answer` with the same number."""

    request: Count


@dataclass(frozen=True)
class Answer(Message):
    request: Count


# From a station.


@dataclass(frozen=True)
class Hello(Message):
    token: Name
    secret: Word  # the station's id is derived from it, so nobody else can claim that id
    name: Name
    locales: Locales | None  # None is all of them
    colour: Word | None = None  # the one it had before it reconnected


@dataclass(frozen=True)
class Ping(Message):
    sent_s: Seconds
    hears_datagrams: bool
    missed_after: Count | None = None  # the count up to which it has all `Moves`, if it lacks some
    thrift: Annotated[int, AtMost(MOST_THRIFT)] = 0  # how much less its link can carry


@dataclass(frozen=True)
class Subscribe(Request):
    locales: Locales | None


@dataclass(frozen=True)
class Create(Request):
    id: Word
    kind: Word
    name: Name
    motion: Motion
    properties: Properties
    kept: bool


@dataclass(frozen=True)
class Change(Request):
    """Properties, and parts that nobody holds, in one step."""

    id: Word
    properties: Properties
    edit: Edit


@dataclass(frozen=True)
class Delete(Request):
    id: Word


@dataclass(frozen=True)
class HandOver(Request):
    id: Word
    owner: Word | None


@dataclass(frozen=True)
class Find(Request):
    name: Name


@dataclass(frozen=True)
class Acquire(Request):
    id: Word
    parts: Parts


@dataclass(frozen=True)
class Write(Message):
    """All that has been written under a lease so far, so that any earlier one may be lost."""

    epoch: Count
    grant: Count
    sequence: Count
    edit: Edit
    settle: bool = False  # store it, and pass it on by TCP


@dataclass(frozen=True)
class Drag(Message):
    """A `Write` that need not settle, in the short form of `drags.py`."""

    epoch: Count
    grant: Count
    sequence: Count
    packed: Annotated[bytes, AtMost(7 * MAX_PARTS)]


@dataclass(frozen=True)
class Move(Drag):
    """The same, of a root that is under way, in the short form of `moves.py`."""

    second: Second
    parent: Parent


@dataclass(frozen=True)
class Seize(Request):
    """End every lease that covers any of these parts, whoever has it."""

    id: Word
    parts: Parts


@dataclass(frozen=True)
class Release(Request):
    acquired_by: Count  # the Acquire's number, so that a quick tap need not wait for its grant
    edit: Edit


@dataclass(frozen=True)
class Upload(Request):
    hash: Word
    size: AssetSize
    offset: AssetSize
    content: ChunkBytes


@dataclass(frozen=True)
class Download(Request):
    hash: Word
    offset: AssetSize


@dataclass(frozen=True)
class Invite(Request):
    role: Word


@dataclass(frozen=True)
class Pair(Message):
    """Sent in place of `Hello`, by a tablet that has an invitation and no token."""

    nonce: Digest
    proof: Digest


@dataclass(frozen=True)
class Look(Request):
    """The hub asks other venues for what is near these, and near its own riders and characters."""

    viewpoints: Annotated[tuple[Viewpoint, ...], AtMost(MAX_VIEWPOINTS)]


@dataclass(frozen=True)
class Announce(Request):
    kind: Word
    details: Details
    everywhere: bool  # in other venues too


@dataclass(frozen=True)
class Speak(Message):
    """20 ms of someone's voice."""

    speaker: Word  # the id of a figure; in an announcement, any id
    sequence: VoiceCount
    level: VoiceLevel
    opus: OpusPacket
    manner: Manner = 0


# From the hub.


@dataclass(frozen=True)
class Welcome(Message):
    venue: Word
    epoch: Count
    role: Word
    you: Holder
    park_time_s: Seconds
    channel: Annotated[int, AtMost(2**32 - 1)]
    key: Annotated[bytes, AtMost(32)]
    park: Word  # the content hash of its brief
    started_s: Seconds  # the park time at which the hub did
    staff_code: Word | None = None  # for tablets; a visitor's gets it sealed


@dataclass(frozen=True)
class Recoded(Message):
    """The staff code of a new day."""

    staff_code: Word


@dataclass(frozen=True)
class Goodbye(Message):
    reason: Sentence


@dataclass(frozen=True)
class Pong(Message):
    sent_s: Seconds
    park_time_s: Seconds
    grants: Annotated[tuple[Count, ...], AtMost(MAX_LEASES)]
    clock_steps: Count = 0  # grows when the hub's clock jumps, which a station's then does too
    moves_upto: Count = 0  # of the last `Moves` that was sent


@dataclass(frozen=True)
class Present(Message):
    object: WorldObject


@dataclass(frozen=True)
class CaughtUp(Message):
    """Follows the `Present` messages that greet a station."""


@dataclass(frozen=True)
class Gone(Message):
    id: Word


@dataclass(frozen=True)
class Edited(Message):
    id: Word
    number: WriteNumber
    edit: Edit


@dataclass(frozen=True)
class Described(Message):
    id: Word
    owner: Word | None
    properties: Properties  # those that changed


@dataclass(frozen=True)
class Tagged(Message):
    """From now on, this handle stands for the object, and its motions are in this parent."""

    id: Word
    handle: Annotated[int, AtMost(65535)]
    parent: Parent


@dataclass(frozen=True)
class Moves(Message):
    """The last motion of all that was moved between two write counts. See `moves.py`."""

    after: Count
    upto: Count
    second: Second
    records: Records


@dataclass(frozen=True)
class Gauged(Message):
    """See `gauges.py`."""

    records: Records


@dataclass(frozen=True)
class Held(Message):
    id: Word
    parts: Parts
    holder: Holder | None


@dataclass(frozen=True)
class LeaseEnded(Message):
    grant: Count
    reason: Sentence


@dataclass(frozen=True)
class Summary(Message):
    riders: Annotated[dict[Word, Count], AtMost(MAX_LOCALES)]  # by locale


@dataclass(frozen=True)
class Event(Message):
    """Something that happened, told once to whoever is there. It is not kept."""

    kind: Word
    details: Details
    sender: Holder
    home: Word  # the sender's venue


@dataclass(frozen=True)
class Voice(Message):
    """A `Speak` that is in earshot. A wall gets every second one, with no sound in it."""

    speaker: Word
    sequence: VoiceCount
    level: VoiceLevel
    opus: OpusPacket
    manner: Manner
    from_afar: bool  # from a microphone in another venue


@dataclass(frozen=True)
class Done(Answer):
    pass


@dataclass(frozen=True)
class Refused(Answer):
    reason: Sentence
    held_by: Holders = field(default_factory=dict)


@dataclass(frozen=True)
class Granted(Answer):
    grant: Count


@dataclass(frozen=True)
class Found(Answer):
    object: WorldObject | None


@dataclass(frozen=True)
class Uploaded(Answer):
    received: AssetSize


@dataclass(frozen=True)
class Chunk(Answer):
    size: AssetSize
    content: ChunkBytes


@dataclass(frozen=True)
class Invited(Answer):
    host: Word
    port: Annotated[int, AtMost(65535)]
    secret: Count
    fingerprint: Name


@dataclass(frozen=True)
class Paired(Message):
    token: Name
    proof: Digest


FROM_STATION: dict[int, type[Message]] = {
    1: Hello,
    2: Ping,
    3: Subscribe,
    4: Create,
    5: Change,
    6: Delete,
    7: HandOver,
    8: Find,
    9: Acquire,
    10: Write,
    11: Release,
    12: Upload,
    13: Download,
    14: Drag,
    15: Seize,
    16: Invite,
    17: Pair,
    18: Look,
    19: Announce,
    20: Move,
    21: Speak,
}
FROM_HUB: dict[int, type[Message]] = {
    64: Goodbye,
    65: Welcome,
    66: Pong,
    67: Present,
    68: CaughtUp,
    69: Gone,
    70: Edited,
    71: Described,
    72: Held,
    73: LeaseEnded,
    74: Summary,
    75: Done,
    76: Refused,
    77: Granted,
    78: Found,
    79: Uploaded,
    80: Chunk,
    81: Invited,
    82: Paired,
    83: Event,
    84: Tagged,
    85: Moves,
    86: Gauged,
    87: Voice,
    88: Recoded,
}
_CODES = {kind: code for code, kind in (FROM_STATION | FROM_HUB).items()}


def encode(message: Message) -> bytes:
    kind: Any = type(message)
    return msgpack.packb([_CODES[kind], *codec_for(kind).write(message)])


def decode(payload: bytes, allowed: dict[int, type[Message]]) -> Message:
    try:
        values: Any = msgpack.unpackb(payload)
    except (ValueError, TypeError, OverflowError, msgpack.UnpackException):
        raise WireError("a message is not valid msgpack") from None
    if type(values) is not list or not values or type(values[0]) is not int:
        raise WireError("a message must be a list that starts with its code")
    if values[0] not in allowed:
        raise WireError(f"there is no message with the code {values[0]}")
    kind: Any = allowed[values[0]]
    try:
        message: Message = codec_for(kind).read(values[1:])
    except WireError as error:
        raise WireError(f"{kind.__name__}: {error}") from None
    return message
