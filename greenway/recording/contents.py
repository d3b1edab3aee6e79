"""What each kind of block holds. The wire's codecs write and check these, as lists of fields."""

from dataclasses import dataclass
from typing import Annotated, Any

from network_layer.kinds.guests import JOINED, is_guest
from network_layer.kinds.riding import FREE, RIDER, Rider
from network_layer.wire.fields import codec_for
from network_layer.wire.stream import MAX_MESSAGE_BYTES
from network_layer.world.limits import MAX_ASSET_BYTES, Amount, AtMost, Count, Name, Seconds, Word
from network_layer.world.objects import WorldObject

_Content = Annotated[bytes, AtMost(MAX_ASSET_BYTES)]
_Payload = Annotated[bytes, AtMost(MAX_MESSAGE_BYTES)]
_MOST_ENTRIES = 1_000_000
BY_TEXT = "by text"  # stands for a guest's bike


@dataclass(frozen=True)
class Header:
    wire_version: Count
    generator_version: Count
    brief: _Content  # packed
    venue: Word  # the `home` of the recording venue's own objects
    began_s: Seconds  # park time, as is the next
    opened_s: Seconds  # from which the time of day counts
    day_minutes: Amount
    hour: Amount  # at `opened_s`


@dataclass(frozen=True)
class Scene:
    """Everything at one moment, so that playing can start here."""

    park_time_s: Seconds
    objects: Annotated[tuple[WorldObject, ...], AtMost(_MOST_ENTRIES)]


@dataclass(frozen=True)
class News:
    """The hub's messages, each with its seconds from the start."""

    entries: Annotated[tuple[tuple[Seconds, _Payload], ...], AtMost(_MOST_ENTRIES)]


@dataclass(frozen=True)
class Asset:
    hash: Word
    content: _Content


@dataclass(frozen=True)
class Visit:
    """One visitor's time on one bike, or by text. The first two fields tell it from every other."""

    rider: Word  # an id
    began_s: Seconds  # park time
    bike: Name
    visitor: Name
    home: Word

    @classmethod
    def of(cls, thing: WorldObject) -> "Visit | None":
        if is_guest(thing):
            bike, name, began_s = BY_TEXT, thing.name, thing.properties.get(JOINED)
        elif thing.kind == RIDER and (rider := Rider.of(thing)).stage != FREE:
            bike, name, began_s = thing.name, rider.visitor, rider.began_s
        else:
            return None
        visitor = "".join(filter(str.isprintable, name[:30]))
        began_s = began_s if isinstance(began_s, float) and abs(began_s) < 1e11 else 0.0
        return cls(thing.id, began_s, bike, visitor, thing.home)


def plain(record: Header | Scene | News | Asset | Visit) -> Any:
    kind: Any = type(record)
    return codec_for(kind).write(record)
