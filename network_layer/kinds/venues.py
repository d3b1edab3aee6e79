"""The venues that share the park, and what staff have allowed of the others."""

from dataclasses import dataclass
from typing import NamedTuple

from network_layer.kinds.view import View
from network_layer.world.motion import Motion, Parent
from network_layer.world.objects import WorldObject, derived_id

HALL = "@hall"  # a locale that is nowhere in the park, and that no other venue is told of
NOWHERE = Motion(parent=Parent(HALL))
PARTNER = "venue"
CONSENT = "consent"
CONSENT_ID = derived_id(CONSENT)
SHARED = "@shared"
"""A property. Only the leading venue has such objects, so fixed ids never make doubles."""

# Events.
CHAT = "chat"  # {"text": str}
GATHER = "gather"  # {"place": a place's name}

MAX_CROWDS = 12
_CROWDS_IN_PARK = 300


class Crowd(NamedTuple):
    locale: str
    x: float
    z: float
    riders: int


@dataclass(frozen=True)
class Partner(View):
    """One venue, whose `home` is that of its objects. A hub on a relay lists its own too."""

    city: str = ""
    utc_offset_s: int = 0
    open: bool = False  # heard now, and in its hours; of this venue, that it reaches the relay
    leads: bool = False  # its director runs the park's shared life
    gathers: bool = False
    riders: int = 0
    problem: str = ""  # why it cannot be met
    listens: bool = False  # its staff have opened voice to this venue
    records: bool = False  # and it stores what it hears


def partner_id(home: str) -> str:
    return derived_id(PARTNER, home)


def most_crowds(venues: int) -> int:
    """How many each venue tells of. Every station hears of them all, each second."""
    return max(1, min(_CROWDS_IN_PARK // venues, MAX_CROWDS))


def is_shared(thing: WorldObject) -> bool:
    return thing.properties.get(SHARED) is True and not thing.kept


def crowds_of(partner: WorldObject) -> list[Crowd]:
    """Where its visitors are, to within some metres, however far away that is."""
    rows = partner.properties.get("crowds")
    crowds = []
    for row in rows[:MAX_CROWDS] if isinstance(rows, list) else ():
        match row:
            case [str(locale), int() | float() as x, int() | float() as z, int(riders)]:
                crowds.append(Crowd(locale, float(x), float(z), riders))
    return crowds


@dataclass(frozen=True)
class Consent(View):
    """Kept in `HALL`, with the id `CONSENT_ID`."""

    hears_text: bool = False  # chat from other venues
    gathers: bool = False  # other venues' staff may gather this one's riders

    @classmethod
    def given(cls, thing: WorldObject | None) -> "Consent":
        """Another venue may use the id, but cannot give an object this kind."""
        return cls.of(thing) if thing and thing.kind == CONSENT else cls()
