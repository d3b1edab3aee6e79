"""All that scenarios know of the park and the people in it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Protocol

from park_director.parts import TICKS_PER_S
from park_world import Park, Xyz, Xz

TICK_S = 1 / TICKS_PER_S
VISITOR = "visitor"
ANYONE = "anyone"


@dataclass(frozen=True, slots=True)
class Location:
    locale: str
    position: Xyz
    heading_rad: float = 0.0

    @property
    def xz(self) -> Xz:
        return self.position[0], self.position[2]

    def distance_m(self, other: "Location") -> float:
        """Over the ground. It is endless between locales."""
        return math.dist(self.xz, other.xz) if self.locale == other.locale else math.inf

    def beside(self, ahead_m: float, left_m: float) -> Xz:
        (x, z), sin, cos = self.xz, math.sin(self.heading_rad), math.cos(self.heading_rad)
        return x + ahead_m * sin + left_m * cos, z + ahead_m * cos - left_m * sin


@dataclass(frozen=True, slots=True)
class Someone:
    id: str
    sorts: tuple[str, ...]  # such as ("visitor",) or ("cyclist", "passer-by")
    at: Location
    speed_m_s: float = 0.0  # along the heading
    name: str = ""

    def is_a(self, sort: str) -> bool:
        return sort == ANYONE or sort in self.sorts


class World(Protocol):
    """Its answers, and their order, depend only on the seed and the inputs."""

    @property
    def park(self) -> Park: ...

    def visitors(self) -> Sequence[Someone]: ...

    def find(self, who: str) -> Someone | None:
        """A visitor or a figure."""

    def near(self, at: Location, radius_m: float) -> Sequence[Someone]:
        """Figures, not visitors, the nearest first."""

    def in_view(self, at: Location) -> bool:
        """Whether anyone may be seeing that spot."""

    def summon(self, sort: str, at: Location, random: Random) -> str | None:
        """Add an extra figure there, which is out of view, and give its id. None if it cannot."""

    def adopt(self, who: str, sort: str) -> bool:
        """Take on an object that is not the world's own, to behave as one of that sort."""

    def dismiss(self, who: str) -> None:
        """Remove a summoned figure, which is out of view, or let go of an adopted one."""
