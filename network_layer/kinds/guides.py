"""Guides: characters that play what an operator recorded, when a visitor comes near."""

from dataclasses import dataclass

from network_layer.kinds.view import View
from network_layer.world.objects import derived_id

GUIDE = "guide"

COUNTDOWN_S = 3.0  # in which the walls put up their sign
LONGEST_TAKE_S = 180.0
RANGES_M = (2.0, 30.0)
RESTS_S = (0.0, 3600.0)

# What an operator has asked of the director, which clears it when it is done.
RECORD, STOP, TRY = "record", "stop", "try"

STOOD = "stood"  # a property: the `Loan` that takes its character back to where that came from
# The starts of properties that name the clips in its takes, so that the hub keeps those.
DRAFT_CLIP, TAKE_CLIP = "draft_clip:", "take_clip:"


@dataclass(frozen=True)
class Guide(View):
    """Kept in `HALL`, one for each character. `network_layer.client.guides` reads and sets it."""

    character: str = ""  # an id
    title: str = ""
    range_m: float = 10.0  # from its start, within which a visitor sets it off
    rest_s: float = 20.0  # after it has played
    asked: str = ""
    asked_s: float = 0.0  # park time
    # The one that visitors get, and a newer one that is neither kept nor discarded yet.
    take: str = ""  # a content hash
    take_s: float = 0.0
    take_speaks: bool = False
    draft: str = ""
    draft_s: float = 0.0
    draft_speaks: bool = False
    playing_s: float = 0.0  # the park time at which it began, while it plays
    problem: str = ""  # why the last recording came to nothing
    trouble: str = ""  # why it cannot play
    double_of: str = ""  # The character was made for it, after this one, which could not stay.


def guide_id(character_id: str) -> str:
    return derived_id(GUIDE, character_id)
