"""What a figure is doing, the things that it handles, and how it is told what to do."""

import math
from dataclasses import astuple, dataclass
from typing import Any

from network_layer.kinds import CHARACTER
from network_layer.kinds.bodies import BODY
from network_layer.kinds.venues import is_shared
from network_layer.kinds.view import View
from network_layer.world.objects import Holder, WorldObject

ITEM = "item"
STEPS = "steps"  # a character's property
OFFER = "offer"  # another: see `Offered`
LEVELS = frozenset({"level", "was_level", "changes_s", "changed_s"})
MAX_STEPS = 16
HAND_SITES = {"l": "l_hand", "r": "r_hand"}  # a carried item's parent is one of its carrier's

# Events.
TELL = "tell"  # {"ticket": str, "figure" and "speaker": ids or "", "sentence": str}
ANSWER = "answer"  # {"ticket", "outcome": one of the four below, "text", "choices", "figure"}
BEGUN, FINISHED, ASKED, REFUSED = "begun", "finished", "asked", "refused"

_FOR_EVER_S = 1e11
_FARTHEST_M = 1e6


@dataclass(frozen=True)
class Step:
    """One action, timed on the park clock. Every viewer works out the same pose from it."""

    action: str
    starts_s: float
    ends_s: float = _FOR_EVER_S  # A posture, or carrying, lasts until this is brought forward.
    cut_s: float = 0.0  # when it was interrupted, if it was: it eases out from there
    side: str = ""  # the hand, "l" or "r"
    point: tuple[float, float, float] | None = None  # in the figure's locale: a grip, a seat
    target: str = ""  # the id of what it is about. With no point, a viewer follows that object.
    item: str = ""  # the id of what is in the hand
    amount: float = 0.0  # what the action says it is: a load's mass, a rung's height

    def row(self) -> list[Any]:
        """In plain floats: NumPy's cannot travel, and `steps_of` takes no whole numbers."""
        times_s = map(float, (self.starts_s, self.ends_s, self.cut_s))
        point = self.point and list(map(float, self.point))
        return [self.action, *times_s, self.side, point, self.target, self.item, float(self.amount)]


def steps_of(thing: WorldObject) -> list[Step]:
    """Any program may write any property, so rows that make no sense are left out."""
    rows = thing.properties.get(STEPS)
    steps = []
    for row in rows[:MAX_STEPS] if isinstance(rows, list) else ():
        match row:
            case [
                str(action),
                float(starts_s),
                float(ends_s),
                float(cut_s),
                "" | "l" | "r" as side,
                None | [float(), float(), float()] as point,
                str(target),
                str(item),
                float(amount),
                *_,
            ] if math.hypot(amount, *point or ()) < _FARTHEST_M:
                times_s, xyz = (starts_s, ends_s, cut_s), point and (point[0], point[1], point[2])
                steps.append(Step(action, *times_s, side, xyz or None, target, item, amount))
    return steps


@dataclass(frozen=True)
class Offered:
    """A greeting or a gift, while the figure that has this property waits for an answer."""

    receiver: str  # an id
    action: str  # "shake_hands", "bow" or "give"
    until_s: float
    item: str = ""

    @classmethod
    def of(cls, thing: WorldObject) -> "Offered | None":
        match thing.properties.get(OFFER):
            case [str(receiver), str(action), float(until_s), str(item), *_]:
                return cls(receiver, action, until_s, item)
        return None

    def row(self) -> list[Any]:
        return list(astuple(self))


def is_public(thing: WorldObject) -> bool:
    """A loose body, or a shared resident or item, which operators of any venue may move."""
    return thing.kind == BODY or (thing.kind in (CHARACTER, ITEM) and is_shared(thing))


def handlers(thing: WorldObject) -> dict[str, Holder]:
    """Its holders by part, without a director."""
    return {part: holder for part, holder in thing.holders.items() if not holder.directs}


@dataclass(frozen=True)
class Item(View):
    """Something that figures move or change: a glass, a pitcher, a door's leaf."""

    sort: str = ""  # its kind in the grammar, from which it has its verbs
    colour: str = ""  # a word, such as "red"
    # How full it is, or how far open, from 0 to 1. That changes evenly between the two times.
    level: float = 0.0
    was_level: float = 0.0
    changes_s: float = 0.0
    changed_s: float = 0.0
    shape: str = ""  # the kind that it is drawn and held as, if it inherits that

    @property
    def looks_like(self) -> str:
        return self.shape or self.sort

    def level_at(self, time_s: float) -> float:
        if time_s >= self.changed_s:
            return self.level
        share = max(time_s - self.changes_s, 0.0) / max(self.changed_s - self.changes_s, 1e-3)
        return self.was_level + share * (self.level - self.was_level)
