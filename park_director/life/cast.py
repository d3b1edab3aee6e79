"""Who the passers-by are. Each number is the same person in every venue, whatever the seed."""

import zlib
from dataclasses import dataclass
from functools import cache

from network_layer import derived_id

PASSER_BY, COMPANION = "passer-by", "companion"
WALKER, JOGGER, RUNNER, CYCLIST = "walker", "jogger", "runner", "cyclist"
SIGHTSEER, DINER, RAMBLER = "sightseer", "diner", "rambler"
SORTS = {
    PASSER_BY: "Any of the figures that fill the park.",
    WALKER: "Walks round the tour, alone or with others.",
    JOGGER: "Jogs round the tour.",
    RUNNER: "Runs round the tour.",
    CYCLIST: "Rides round the tour.",
    SIGHTSEER: "Looks round one of the places.",
    DINER: "Sits at the cafe.",
    RAMBLER: "Walks the paths beyond the tour.",
    COMPANION: "Goes wherever the first of its party does.",
}


@dataclass(frozen=True)
class Look:
    figure: str  # one of the cast
    colour: str = ""
    vehicle: str = ""


# A wall prepares and poses each look apart, so there are few. Sizes cost it nothing.
_ADULTS = (
    *(Look("student"), Look("gardener"), Look("doctor", "#d9774b"), Look("guide", "#7a5fb0")),
    *(Look("rider", "#3f8f6b"), Look("student", "#c2455d"), Look("waiter", "#4f86c6")),
)
_ELDERS = (Look("grandmother"), Look("grandfather"))
_CHILDREN = (Look("child", "#3fa7d6"), Look("schoolgirl"))
_ATHLETES = (Look("runner"), Look("runner", "#f2b134"))
_RIDERS = (
    *(Look("student", "#2f9e9e", "bike"), Look("grandfather", "", "bike")),
    *(Look("runner", "#e4572e", "bike"), Look("schoolgirl", "#f2b134", "bike")),
    *(Look("gardener", "", "recumbent"), Look("doctor", "#d9774b", "bike")),
    *(Look("runner", "#7a5fb0", "handcycle"), Look("waiter", "#4f86c6", "bike")),
    *(Look("guide", "#c2455d", "bike"), Look("grandmother", "", "bike")),
)
_ONE, _TWO, _COUPLE = (_ADULTS,), (_ADULTS, _ADULTS), (_ELDERS, _ELDERS)
_PARENT, _FAMILY = (_ADULTS, _CHILDREN), (_ADULTS, _CHILDREN, _ADULTS)
_RIDER, _ATHLETE = (CYCLIST, (_RIDERS,)), (_ATHLETES,)
# Parties come in this order, over and over, so that a park of any size has the whole mix.
_PARTIES = (
    *((WALKER, _ONE), _RIDER, (SIGHTSEER, _PARENT), (DINER, _COUPLE), (JOGGER, _ATHLETE)),
    *((SIGHTSEER, _ONE), (WALKER, _TWO), _RIDER, (SIGHTSEER, _ONE), (WALKER, _FAMILY)),
    *((SIGHTSEER, _TWO), _RIDER, (RUNNER, _ATHLETE), (SIGHTSEER, _ONE), (DINER, _ONE)),
    *((WALKER, _COUPLE), _RIDER, (SIGHTSEER, _ONE), (JOGGER, _ONE), (SIGHTSEER, _PARENT)),
    *((WALKER, _ONE), _RIDER, (SIGHTSEER, _ONE), (RAMBLER, _ONE), _RIDER, (SIGHTSEER, _ONE)),
)
LOOKS = (*_ADULTS, *_ELDERS, *_CHILDREN, *_ATHLETES, *_RIDERS)
_ROUND = [
    (party, sort, rank, looks)
    for party, (sort, members) in enumerate(_PARTIES)
    for rank, looks in enumerate(members)
]


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    sorts: tuple[str, ...]  # the first is its routine
    look: Look
    scale: float = 1.0
    briskness: float = 1.0  # its speeds, as a share of the usual
    rank: int = 0  # in its party, whose leader's number is so much less
    turn: int = 0  # how many parties of its sort came before


@cache
def person(number: int) -> Person:
    rounds, place = divmod(number, len(_ROUND))
    party, sort, rank, looks = _ROUND[place]
    alike = [other for other, (its_sort, _) in enumerate(_PARTIES) if its_sort == sort]
    turn = rounds * len(alike) + alike.index(party)
    look = looks[(turn + 3 * rank + len(sort)) % len(looks)]
    size, pace = (
        zlib.crc32(f"{what} {number}".encode()) / 2**32 - 0.5 for what in ("size", "pace")
    )
    briskness = (1 + pace * (0.55 if sort == CYCLIST else 0.25)) * (0.85 if looks is _ELDERS else 1)
    scale = 1.0 if look.vehicle else round(1 + 0.12 * size, 2)
    sorts = (COMPANION if rank else sort, PASSER_BY)
    name = f"{'Cyclist' if look.vehicle else 'Walker'} {number + 1}"
    return Person(
        derived_id(PASSER_BY, str(number)), name, sorts, look, scale, briskness, rank, turn
    )


def look_for(sort: str, choice: int) -> Look:
    """For an extra."""
    looks = {CYCLIST: _RIDERS, JOGGER: _ATHLETES, RUNNER: _ATHLETES}.get(sort, _ADULTS)
    return looks[choice % len(looks)]
