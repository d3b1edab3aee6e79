"""What goes wrong, and when.

A process that is killed every few minutes can hide any leak. So each part is spared for one half
of the run, in which it sees the others come and go.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

RUN_S, FAULTS = 1800.0, 100
HUB, DIRECTOR, WALL, TABLET, SOUND = "Hub", "Director", "Wall 1", "Tablet 1", "Sound"
BIKES = ("Bike 1", "Bike 2")
PARTS = (HUB, DIRECTOR, WALL, TABLET, SOUND, *BIKES)
KILL, FREEZE, UNPLUG = "kill", "freeze", "unplug"

_HALVES = ((HUB, BIKES[1]), (DIRECTOR, WALL, TABLET, SOUND, BIKES[0]))  # that are not spared
_UNPLUGGED_S = (1.0, 5.0)


@dataclass(frozen=True)
class Fault:
    at_s: float  # or as soon afterwards as the one before is mended
    kind: str
    part: str
    unplugged_s: float = 0.0


@dataclass(frozen=True)
class Plan:
    seed: int
    faults: tuple[Fault, ...]
    lasts_s: float
    warm_up_s: float  # of each process
    grace_s: float  # after which faults that are behind time are dropped


def planned(lasts_s: float, seed: int) -> Plan:
    chance, count = random.Random(seed), max(round(FAULTS * lasts_s / RUN_S), 2)
    decks = [_dealt(parts, chance) for parts in _HALVES]
    faults = []
    for number in range(count):
        kind, part = next(decks[2 * number // count])
        at_s = (number + chance.uniform(0, 0.5)) * lasts_s / count
        faults.append(Fault(at_s, kind, part, chance.uniform(*_UNPLUGGED_S) * (kind == UNPLUG)))
    return Plan(seed, tuple(faults), lasts_s, warm_up_s=lasts_s / 10, grace_s=90.0)


def quick_plan(seed: int) -> Plan:
    """One of each kind."""
    faults = Fault(0, UNPLUG, BIKES[0], 1.0), Fault(0, FREEZE, WALL), Fault(0, KILL, HUB)
    return Plan(seed, faults, lasts_s=10.0, warm_up_s=5.0, grace_s=120.0)


def _dealt(parts: Sequence[str], chance: random.Random) -> Iterator[tuple[str, str]]:
    """Like cards, so that every fault comes up as often."""
    deck = [(kind, part) for part in parts for kind in (KILL, FREEZE)]
    deck += [(UNPLUG, bike) for bike in BIKES]
    while True:
        chance.shuffle(deck)
        yield from deck
