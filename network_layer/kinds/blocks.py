"""Whom staff have shut out of a venue."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from network_layer.kinds.riding import RIDER, Rider
from network_layer.world.objects import WorldObject, derived_id

BLOCKS = "blocks"
BLOCKS_ID = derived_id(BLOCKS)
DISMISS = "dismiss"  # An event, for this venue's bikes: {"rider": an id, "began_s": of the visit}

# The starts of the properties' names.
VENUE, FIGURE, ADDRESS = "venue:", "figure:", "address:"
FOR_GOOD_S = 1e11


@dataclass(frozen=True)
class Block:
    label: str  # whom staff saw
    until_s: float  # park time


@dataclass(frozen=True)
class Blocks:
    """Kept in `HALL`, with the id `BLOCKS_ID`. `client.moderation` reads and sets them."""

    by_key: Mapping[str, Block] = field(default_factory=dict)

    @classmethod
    def given(cls, thing: WorldObject | None) -> "Blocks":
        found = {}
        for key, row in thing.properties.items() if thing and thing.kind == BLOCKS else ():
            match row:
                case [str(label), float(until_s), *_]:
                    found[key] = Block(label, until_s)
        return cls(found)

    def has(self, key: str, time_s: float) -> bool:
        return key in self.by_key and time_s < self.by_key[key].until_s


def figure_key(thing: WorldObject) -> str:
    """A rider's is of one visit, so the next visitor on that bike is let in."""
    visit = f":{Rider.of(thing).began_s:.0f}" if thing.kind == RIDER else ""
    return f"{FIGURE}{thing.id}{visit}"
