"""Loose bodies: the sorts that there are, and how a body's state travels.

A body's position is that of its centre, or of its hinge. Whoever leases `PARTS` moves it.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

from character_data.rotations import (
    Y_AXIS,
    from_axis_angle,
    inverse,
    multiply,
    to_axis_angle,
)
from network_layer.kinds.view import View
from network_layer.world.limits import Quaternion
from network_layer.world.motion import Motion, Parent
from network_layer.world.objects import ROOT, WorldObject
from park_world import PARK_LOCALE, Spot, Xyz
from park_world.things import as_xyz

BODY = "body"
THROW = "throw"  # an event: {"id": str, "locale": str, "state": the 13 numbers of a `BodyState`}
FURTHEST_M = 4000.0  # from a locale's origin
# Two joints: its attitude after its heading, and the turn that it makes in `_SPIN_S`.
ATTITUDE, SPIN = "attitude", "spin"
PARTS = (ROOT, ATTITUDE, SPIN)
FASTEST_M_S, FASTEST_RAD_S = 30.0, 60.0
UPRIGHT: Quaternion = (0.0, 0.0, 0.0, 1.0)
STILL: Xyz = (0.0, 0.0, 0.0)
_SPIN_S = 0.05


class Sort(NamedTuple):
    mass_kg: float
    centre_m: float  # over the ground, as it stands
    least_m: float  # the same, however it lies
    radius_m: float  # of what a rider meets
    material: str  # for its sound
    is_hinged: bool = False


SEE_SAW, GATE = "see-saw", "gate"
SEE_SAW_M = (2.1, 0.05, 4.5)  # half of the plank's width, thickness and length
SEE_SAW_RAD = 0.097  # at which one end is on the ground
GATE_M = 1.9
SORTS = {
    "ball": Sort(1.0, 0.4, 0.4, 0.4, "rubber"),
    "giant ball": Sort(40.0, 1.0, 1.0, 1.0, "drum"),
    "cone": Sort(1.5, 0.2, 0.13, 0.18, "plastic"),
    "skittle": Sort(2.5, 0.42, 0.16, 0.18, "wood"),
    "crate": Sort(6.0, 0.4, 0.4, 0.42, "board"),
    "present": Sort(1.5, 0.3, 0.3, 0.32, "card"),
    "barrel": Sort(8.0, 0.45, 0.33, 0.33, "board"),
    SEE_SAW: Sort(40.0, 0.42, 0.42, 0.0, "board", is_hinged=True),
    GATE: Sort(8.0, 0.8, 0.8, 0.0, "plastic", is_hinged=True),
}
LOOSE_SORTS = tuple(name for name, sort in SORTS.items() if not sort.is_hinged)


@dataclass(frozen=True)
class Body(View):
    sort: str = ""
    colour: int = 0  # which of its sort's colours


def sort_of(thing: WorldObject) -> str | None:
    """None for anything but a body of a known sort that stands in a locale."""
    sort = thing.properties.get("sort")
    if thing.kind != BODY or thing.motion.parent.site is not None:
        return None
    is_near = max(map(abs, thing.motion.position)) <= FURTHEST_M
    return sort if is_near and isinstance(sort, str) and sort in SORTS else None


class BodyState(NamedTuple):
    """All in the locale's axes."""

    position: Xyz
    attitude: Quaternion = UPRIGHT
    velocity: Xyz = STILL
    spin_rad_s: Xyz = STILL
    locale: str = PARK_LOCALE
    is_lifted: bool = False  # by a hand, or on its way home. It travels as a phase rate.

    @classmethod
    def of(cls, thing: WorldObject) -> "BodyState":
        """As last told. One that nobody holds is still."""
        motion, spin = thing.motion, STILL
        attitude = multiply(heading(motion.heading_rad), thing.joints.get(ATTITUDE, UPRIGHT))
        if ROOT in thing.holders and thing.joints.get(SPIN, UPRIGHT) != UPRIGHT:
            axis, angle_rad = to_axis_angle(thing.joints[SPIN])
            spin = as_xyz(axis * angle_rad / _SPIN_S)
        x, y, z, w = attitude.tolist()
        velocity = _at_most(motion.velocity, FASTEST_M_S)
        locale, is_lifted = motion.parent.name, bool(motion.phase_rad_s)
        return cls(motion.position, (x, y, z, w), velocity, spin, locale, is_lifted)

    @property
    def is_still(self) -> bool:
        return not (any(self.velocity) or any(self.spin_rad_s))

    def stopped(self) -> "BodyState":
        return self._replace(velocity=STILL, spin_rad_s=STILL)

    def limited(self) -> "BodyState":
        return self._replace(
            velocity=_at_most(self.velocity, FASTEST_M_S),
            spin_rad_s=_at_most(self.spin_rad_s, FASTEST_RAD_S),
        )

    def parts(self, heading_rad: float, time_s: float) -> tuple[Motion, dict[str, Quaternion]]:
        """The root and joints of an object with this heading."""
        position, attitude, velocity, spin, locale, is_lifted = self.limited()
        if heading_rad:
            x, y, z, w = multiply(inverse(heading(heading_rad)), attitude).tolist()
            attitude = x, y, z, w
        motion = Motion(
            position, heading_rad, velocity, 0.0, 0.0, float(is_lifted), time_s, Parent(locale)
        )
        return motion, {ATTITUDE: attitude, SPIN: turn_in(spin, _SPIN_S)}


def standing(sort: str, foot: Spot, locale: str = PARK_LOCALE) -> BodyState:
    """At rest on that spot. A see-saw has its near end down."""
    (x, y, z), attitude = foot.position, heading(foot.heading_rad)
    if sort == SEE_SAW:
        i, j, k, w = multiply(attitude, turn_in((-SEE_SAW_RAD, 0.0, 0.0), 1.0)).tolist()
        attitude = i, j, k, w
    return BodyState((x, y + SORTS[sort].centre_m, z), attitude, locale=locale)


def heading(heading_rad: float) -> Quaternion:
    x, y, z, w = from_axis_angle(Y_AXIS, heading_rad).tolist()
    return x, y, z, w


def turn_in(spin_rad_s: Xyz, elapsed_s: float) -> Quaternion:
    if not (rate := math.hypot(*spin_rad_s)):
        return UPRIGHT
    half_rad = rate * elapsed_s / 2
    x, y, z = (each / rate * math.sin(half_rad) for each in spin_rad_s)
    return x, y, z, math.cos(half_rad)


def is_echo(shown: WorldObject, told: WorldObject) -> bool:
    """Whether a body's home tells of a state that its holder here has since replaced."""
    holder = told.holders.get(ROOT)
    held_alike = told.kind == BODY and holder is not None and holder == shown.holders.get(ROOT)
    return held_alike and told.motion.time_s < shown.motion.time_s


def _at_most(vector: Xyz, most: float) -> Xyz:
    share = most / max(math.hypot(*vector), most)
    return vector[0] * share, vector[1] * share, vector[2] * share
