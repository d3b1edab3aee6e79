"""One joint's limits as a box of three angles, in which a solver can move freely."""

from dataclasses import dataclass
from math import atan2, cos, hypot, inf, pi, sin

from avatars_hanim.posing.solving.floats import (
    TINY,
    UNTURNED,
    Quat,
    Vec,
    clipped,
    product,
    turned,
    undone,
)
from character_data import JointLimits

_MOST_SWING_RAD = pi - 0.003  # past half a turn, the same rotation reads as other angles


@dataclass(frozen=True)
class Range:
    """The angles are those of `character_data.limits`: a twist about Y, then a swing."""

    low: Vec
    high: Vec
    frame: Quat | None = None

    @property
    def free(self) -> bool:
        return max(self.low) < -pi + 1e-6 and min(self.high) > pi - 1e-6

    def angles(self, rotation: Quat) -> Vec:
        if self.frame:
            rotation = product(undone(self.frame), product(rotation, self.frame))
        x, y, z, w = rotation
        if w < 0.0:
            x, y, z, w = -x, -y, -z, -w
        half_twist = atan2(y, w)
        sine, cosine = sin(half_twist), cos(half_twist)
        x, z = x * cosine + z * sine, z * cosine - x * sine
        size = hypot(x, z)
        times = 2.0 * atan2(size, hypot(y, w)) / size if size > TINY else 0.0
        return (x * times, 2.0 * half_twist, z * times)

    def rotation(self, angles: Vec) -> Quat:
        x, twist, z = angles
        swing = hypot(x, z)
        times = sin(swing / 2.0) / swing if swing > TINY else 0.5
        x, z, w = x * times, z * times, cos(swing / 2.0)
        sine, cosine = sin(twist / 2.0), cos(twist / 2.0)
        local = (x * cosine - z * sine, w * sine, z * cosine + x * sine, w * cosine)
        return product(self.frame, product(local, undone(self.frame))) if self.frame else local

    def axes(self, angles: Vec) -> tuple[Vec, Vec, Vec]:
        """What each angle turns the joint about, for each radian, in its parent's axes."""
        x, _, z = angles
        swing = hypot(x, z)
        if swing < 1e-4:
            a, b, c = 1.0, 0.5, 1.0 / 6.0
        else:
            a = sin(swing) / swing
            b, c = (1.0 - cos(swing)) / swing**2, (1.0 - a) / swing**2
        first = (1.0 - c * z * z, b * z, c * x * z)
        second = (-a * z, cos(swing), a * x)
        third = (c * x * z, -b * x, 1.0 - c * x * x)
        if self.frame:
            return turned(self.frame, first), turned(self.frame, second), turned(self.frame, third)
        return first, second, third

    def within(self, angles: Vec) -> Vec:
        (x, y, z), low, high = angles, self.low, self.high
        x, z = clipped(x, low[0], high[0]), clipped(z, low[2], high[2])
        if (swing := hypot(x, z)) > _MOST_SWING_RAD and not self.free:
            x, z = x * _MOST_SWING_RAD / swing, z * _MOST_SWING_RAD / swing
        return x, clipped(y, low[1], high[1]), z

    def clamp(self, rotation: Quat) -> Quat:
        return self.rotation(self.within(self.angles(rotation)))


UNLIMITED = Range((-inf, -inf, -inf), (inf, inf, inf))


def ranges_of(limits: JointLimits) -> list[Range]:
    rows = zip(limits.low.tolist(), limits.high.tolist(), limits.frames.tolist(), strict=True)
    ranges = (
        Range(tuple(low), tuple(high), None if tuple(frame) == UNTURNED else tuple(frame))
        for low, high, frame in rows
    )
    return [UNLIMITED if span.free else span for span in ranges]
