"""What a vehicle is told about its rider, and what it says in return.

Vehicles are drawn in metres for a rider with `PLAIN_RIDER`'s legs, and scaled afterwards.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from avatars_hanim.modelling.part import Part
from character_data.rotations import X_AXIS, Floats

Point = tuple[float, float, float] | Floats


class Rider(NamedTuple):
    leg: float = 0.795  # hip to ankle
    hip_height: float = 0.88  # at rest
    ball_of_foot: Point = (0.0, -0.085, 0.107)  # from the ankle
    shoulder: Point = (0.175, 0.46, 0.1)  # the left one from between the hips, while riding
    reach: float = 0.59  # shoulder to the middle of the fist


PLAIN_RIDER = Rider()


class Gearing(NamedTuple):
    """A pivot's angle is the sum of these, each times its cause."""

    crank: float = 0.0
    wheel: float = 0.0
    steer: float = 0.0
    rock_rad: float = 0.0  # times the cosine of the crank's angle
    tilt_rad: float = 0.0  # constant


class Pivot(NamedTuple):
    name: str
    parent: str | None
    centre: Point
    gearing: Gearing = Gearing()
    axis: Point = X_AXIS


FRAME = Pivot("frame", None, (0.0, 0.0, 0.0))


@dataclass(frozen=True, eq=False)
class Hold:
    """Where a pair of hands or feet go. `turn` and `bend` are the left's; the right's mirror."""

    name: str
    joints: tuple[str, str]  # left, right
    places: tuple[Point, Point]
    turn: Floats  # (3, 3), from the rest pose
    bend: Point  # the way the knee or elbow points

    def site_name(self, side: int) -> str:
        return f"{'l' if side > 0 else 'r'}_{self.name}"


@dataclass(frozen=True, eq=False)
class Layout:
    parts: Sequence[Part]
    pivots: Sequence[Pivot]  # parents first
    wheel_radius: float
    hips: Point
    hand: Hold
    foot: Hold | None  # None leaves the legs as they are


@dataclass(frozen=True)
class Design:
    name: str
    build: Callable[[Rider], Layout]
    pelvis_lean_rad: float  # forward
    spine_lean_rad: float
    max_steer_rad: float
    fist: float = 1.0  # how far the fingers curl
