"""Every message between hubs, and the table of their codes. New fields go last, with a default."""

from dataclasses import dataclass, field
from typing import Annotated

from network_layer.kinds.venues import MAX_CROWDS
from network_layer.wire.messages import (
    AssetSize,
    ChunkBytes,
    Details,
    Holders,
    OpusPacket,
    VoiceCount,
    VoiceLevel,
)
from network_layer.world.limits import (
    Amount,
    AtMost,
    Count,
    Name,
    Properties,
    Seconds,
    Sentence,
    Word,
)
from network_layer.world.objects import Edit, Holder, WorldObject

RELAY_VERSION = 1
MAX_CELLS = 512
MAX_IN_CELL = 10_000
MAX_EARS = 64
MAX_TICKETS = 2_000
PART_BYTES = 256 * 1024
MAX_PARTS_OF_NOTE = 48
MAX_NOTE_BYTES = MAX_PARTS_OF_NOTE * PART_BYTES

Tickets = Annotated[tuple[Count, ...], AtMost(MAX_TICKETS)]
StationMessage = Annotated[bytes, AtMost(128 * 1024)]  # as `wire.encode` packs it


class Note:
    pass


# Who is there.


@dataclass(frozen=True)
class Beacon(Note):
    park: Word  # the content hash of its brief
    city: Name
    utc_offset_s: Annotated[float, AtMost(86_400)]
    rank: Count | None  # the lowest has been linked longest; None while it listens for the others
    directs: bool
    gathers: bool
    riders: Count
    crowds: Annotated[tuple[tuple[Word, Amount, Amount, Count], ...], AtMost(MAX_CROWDS)]
    greets: bool = False  # it has just been linked, so it may have missed anything
    strained: bool = False  # its link is slow, so its feeds may pause
    closed: bool = False  # by its hours


@dataclass(frozen=True)
class Farewell(Note):
    pass


@dataclass(frozen=True)
class TimeAsked(Note):
    sent_s: Seconds


@dataclass(frozen=True)
class TimeTold(Note):
    sent_s: Seconds
    park_time_s: Seconds
    steps: Count


@dataclass(frozen=True)
class Told(Note):
    """An event."""

    kind: Word
    details: Details
    sender: Holder


# Objects.


@dataclass(frozen=True)
class Patch:
    """The present values of what has changed about an object."""

    id: Word
    final: bool
    moving: Annotated[bytes, AtMost(48)] | None  # its motion, in the short form of `patches.py`
    locale: Word | None  # of that motion, unless it is outdoors
    edit: Edit | None
    properties: Properties | None
    tenure: tuple[Word | None, Holders] | None  # its owner and its holders


@dataclass(frozen=True)
class Changes(Note):
    """All that changed in one cell between two counts. With `after` zero, all that is there."""

    cell: Word
    after: Count
    upto: Count
    population: Count
    patches: Annotated[tuple[Patch, ...], AtMost(MAX_IN_CELL)] = ()
    came: Annotated[tuple[WorldObject, ...], AtMost(MAX_IN_CELL)] = ()
    left: Annotated[dict[Word, Word | None], AtMost(MAX_IN_CELL)] = field(default_factory=dict)
    """Each one's id, and the cell that it went to, if any."""


@dataclass(frozen=True)
class Want(Note):
    cells: Annotated[tuple[Word, ...], AtMost(MAX_CELLS)]


# Requests. One `Reply` repeats the ticket.


@dataclass(frozen=True)
class Ask(Note):
    """A station's request, whose number is the ticket."""

    who: Holder
    request: StationMessage


@dataclass(frozen=True)
class Offer(Note):
    ticket: Count
    object: WorldObject  # whose owner is one of the receiver's stations


@dataclass(frozen=True)
class Seek(Note):
    ticket: Count
    name: Name
    quietly: bool = False  # a venue that lacks it does not reply


@dataclass(frozen=True)
class Reply(Note):
    ticket: Count
    object: WorldObject | None  # as it is afterwards
    as_of: Count  # in the count of `Changes`
    refusal: Sentence | None = None
    held_by: Holders = field(default_factory=dict)


# Leases, each known by the ticket that asked for it.


@dataclass(frozen=True)
class Wrote(Note):
    ticket: Count
    write: StationMessage


@dataclass(frozen=True)
class Alive(Note):
    """Any other lease that the sender had is over."""

    tickets: Tickets


@dataclass(frozen=True)
class Holding(Note):
    """The answer to `Alive`."""

    kept: Tickets
    lost: Tickets


@dataclass(frozen=True)
class Ended(Note):
    ticket: Count
    reason: Sentence


# Content by hash.


@dataclass(frozen=True)
class Fetch(Note):
    hash: Word
    offset: AssetSize
    length: Annotated[int, AtMost(64 * 1024)]


@dataclass(frozen=True)
class Fetched(Note):
    hash: Word
    size: AssetSize | None  # None if the sender lacks it
    offset: AssetSize
    content: ChunkBytes
    passing: bool = False  # A visitor made it, so no store may keep it.


# Voice.


@dataclass(frozen=True)
class Listening(Note):
    """The sender has opened voice to the receiver, and hears from these places."""

    ears: Annotated[tuple[tuple[Word, Amount, Amount, Amount], ...], AtMost(MAX_EARS)]
    slow: bool
    records: bool


@dataclass(frozen=True)
class Spoken(Note):
    speaker: Word
    sequence: VoiceCount
    level: VoiceLevel
    opus: OpusPacket
    warned: bool = False  # The speaker's walls show that the hearer records.


# Any of the above.


@dataclass(frozen=True)
class Part(Note):
    """Some of a message that is too large for the relay."""

    number: Count
    last: bool
    content: Annotated[bytes, AtMost(PART_BYTES)]


@dataclass(frozen=True)
class Deflated(Note):
    """A message, compressed by zlib."""

    content: Annotated[bytes, AtMost(MAX_NOTE_BYTES)]


NOTES: dict[int, type[Note]] = {
    1: Beacon,
    2: Farewell,
    3: TimeAsked,
    4: TimeTold,
    5: Told,
    6: Changes,
    7: Want,
    8: Ask,
    9: Offer,
    10: Seek,
    11: Reply,
    12: Wrote,
    13: Alive,
    14: Holding,
    15: Ended,
    16: Fetch,
    17: Fetched,
    18: Part,
    19: Listening,
    20: Spoken,
    21: Deflated,
}
