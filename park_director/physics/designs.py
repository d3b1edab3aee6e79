"""What a body is made of. Its root's origin is its centre, and Y is up."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from park_world import Xyz

ORIGIN: Xyz = (0.0, 0.0, 0.0)


@dataclass(frozen=True)
class Box:
    half_m: Xyz
    centre: Xyz = ORIGIN

    @property
    def reach_m(self) -> float:
        return math.hypot(*(abs(a) + b for a, b in zip(self.centre, self.half_m, strict=True)))


@dataclass(frozen=True)
class Ball:
    radius_m: float
    centre: Xyz = ORIGIN

    @property
    def reach_m(self) -> float:
        return math.hypot(*self.centre) + self.radius_m


@dataclass(frozen=True)
class Rod:
    """A cylinder, or with round ends a capsule."""

    radius_m: float
    start: Xyz
    end: Xyz
    round_ends: bool = False

    @property
    def reach_m(self) -> float:
        far_m = max(math.hypot(*self.start), math.hypot(*self.end))
        return far_m + self.radius_m


Shape = Box | Ball | Rod


@dataclass(frozen=True)
class Motor:
    """A PID controller's gains, in newton metres for each radian, and the most that it gives."""

    p: float
    i: float
    d: float
    most_n_m: float


@dataclass(frozen=True)
class Joint:
    """With an axis it is a hinge, and without one a ball joint, whose upper limit is a cone."""

    axis: Xyz | None = None
    limits_rad: tuple[float, float] | None = None
    motor: Motor | None = None
    damping_n_m_s: float = 0.0
    rotor_kg_m2: float = 0.0  # its own inertia, which keeps a stiff motor on a light link stable


@dataclass(frozen=True)
class Link:
    """One rigid piece. It turns about its origin, which is at `offset` in its parent."""

    shapes: tuple[Shape, ...]
    mass_kg: float
    joint: Joint | None = None
    parent: int = 0
    offset: Xyz = ORIGIN
    more_joints: tuple[Joint, ...] = ()  # hinges at the same origin, each with a range of its own
    meets_own: bool = False  # the other links of its body, but for its parent and its children


@dataclass(frozen=True, eq=False)
class Design:
    """Links come after their parents. The first is free, or if it has a joint, fixed in place.

    The links of one body do not collide with each other, unless one of them asks to.
    """

    links: tuple[Link, ...]
    friction: float = 0.6
    rolling_m: float = 0.0  # the arm of its rolling resistance, on the ground
    bounce: float = 0.0  # about the share of its speed that it keeps
    role: Literal["loose", "ridden", "striker"] = "loose"  # A striker passes over what is ridden.
    drapes: bool = False  # Each link meets the ground under itself, so that it can lie on steps.

    @property
    def is_fixed(self) -> bool:
        return self.links[0].joint is not None

    @cached_property
    def joints(self) -> tuple[Joint, ...]:
        return tuple(j for link in self.links for j in (link.joint, *link.more_joints) if j)

    @cached_property
    def motors(self) -> tuple[Motor, ...]:
        """One for each axis: a hinge has one, and a ball joint three."""
        return tuple(j.motor for j in self.joints if j.motor for _ in range(1 if j.axis else 3))

    @cached_property
    def reach_m(self) -> float:
        """From its origin, in any pose."""
        away_m = [0.0]
        for link in self.links[1:]:
            away_m.append(away_m[link.parent] + math.hypot(*link.offset))
        pairs = zip(self.links, away_m, strict=True)
        return max(out_m + shape.reach_m for link, out_m in pairs for shape in link.shapes)
