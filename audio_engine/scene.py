"""What there is to hear at one moment, and from where."""

import math
from dataclasses import dataclass

from park_world import Surface

FULL_LEVEL_WITHIN_M = 5.0
EARSHOT_M = 120.0
_WIDTH = 0.85  # short of one, so that neither loudspeaker ever falls quite silent

Xyz = tuple[float, float, float]


@dataclass(frozen=True)
class Source:
    """A bicycle."""

    id: str
    name: str  # chooses the pitch of its bell
    position: Xyz
    speed_m_s: float = 0.0
    surface: Surface = Surface.PATH
    coasting: bool = False


@dataclass(frozen=True)
class Listener:
    """At heading zero they face +Z, and +X is their left."""

    position: Xyz = (0.0, 0.0, 0.0)
    heading_rad: float = 0.0

    def gains(self, position: Xyz) -> tuple[float, float]:
        """Left and right: the same power from any direction, and half the level twice as far."""
        distance_m = math.dist(position, self.position)
        fade = max(0.0, min(1.0, 3 * (1 - distance_m / EARSHOT_M)))
        level = fade * FULL_LEVEL_WITHIN_M / max(distance_m, FULL_LEVEL_WITHIN_M)
        dx, dz = position[0] - self.position[0], position[2] - self.position[2]
        left_m = dx * math.cos(self.heading_rad) - dz * math.sin(self.heading_rad)
        angle_rad = math.pi / 4 * (1 + _WIDTH * left_m / max(distance_m, 1.0))
        return level * math.sin(angle_rad), level * math.cos(angle_rad)


@dataclass(frozen=True)
class Scene:
    listener: Listener = Listener()
    sources: tuple[Source, ...] = ()
