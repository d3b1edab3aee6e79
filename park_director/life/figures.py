"""The figures that life has just now: who each is, and what viewers are to know of it."""

import heapq
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from avatars_hanim.planning import Plan
from network_layer.guarding.allowance import Allowance
from park_director.crowd import TICK_S
from park_director.crowd.crossings import Crossing
from park_director.life.cast import Person

_SAYINGS_AT_ONCE, _SAYINGS_EVERY_S = 12, 0.5


@dataclass(eq=False)
class Figure:
    number: int  # its row in the crowd
    person: Person
    is_adopted: bool = False  # a kept character, which life moves but does not own
    is_extra: bool = False  # adopted, or brought on for a role
    is_lost: bool = False  # left where no way leads from. It goes when nobody sees it.
    is_lent: bool = False
    is_leaving: bool = False
    properties: dict[str, Any] = field(default_factory=dict)
    glances: int = 0  # a count, so that only the latest is ended
    stood_at: complex = 0j  # Of a companion: where it has been, and for how long.
    stood_s: int = 0
    waved_s: float = -math.inf
    rang_s: float = -math.inf
    crossing: Crossing | None = None  # at which it was last told to wait

    @property
    def id(self) -> str:
        return self.person.id


class Figures:
    def __init__(self) -> None:
        self.by_id: dict[str, Figure] = {}
        self.by_number: dict[int, Figure] = {}
        self.tick, self.clock_s = 0, 0.0
        self.changed: dict[str, None] = {}  # the ids of those who came, went or changed this tick
        self.said: list[tuple[str, str]] = []  # this tick: an id, and its words
        self.plans: list[Plan] = []  # this tick, for the troupe
        self.revives = False  # all who are limp, this tick
        self._due: list[tuple[int, int, Callable[[], object]]] = []
        self._count = 0
        self._sayings = Allowance(_SAYINGS_AT_ONCE, _SAYINGS_EVERY_S)

    @property
    def time_s(self) -> float:
        return self.tick * TICK_S

    def add(self, figure: Figure) -> None:
        self.by_id[figure.id] = self.by_number[figure.number] = figure
        self.changed[figure.id] = None

    def remove(self, figure: Figure) -> None:
        del self.by_id[figure.id], self.by_number[figure.number]
        self.changed[figure.id] = None

    def show(self, figure: Figure, **properties: Any) -> None:
        """None takes a property away."""
        figure.properties.update(properties)
        self.changed[figure.id] = None

    def say(self, figure: Figure, text: str) -> None:
        """A babble is dropped: it would use up the director's ration, and all venues' speech."""
        if self._sayings.spend(self.time_s):
            self.said.append((figure.id, text))

    def companions(self, leader: Figure) -> list[Figure]:
        found = (self.by_number.get(leader.number + rank) for rank in (1, 2))
        return [f for f in found if f and f.number - f.person.rank == leader.number]

    def later(self, seconds: float, do: Callable[[], object]) -> None:
        self._count += 1
        heapq.heappush(self._due, (self.tick + max(round(seconds / TICK_S), 1), self._count, do))

    def begin_tick(self, clock_s: float) -> None:
        self.tick, self.clock_s, self.changed, self.said = self.tick + 1, clock_s, {}, []
        self.plans, self.revives = [], False
        while self._due and self._due[0][0] <= self.tick:
            heapq.heappop(self._due)[2]()
