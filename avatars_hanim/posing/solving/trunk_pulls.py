"""The head or the pelvis follows a point."""

from math import ceil, hypot

from avatars_hanim.posing.anatomy import HEAD, Anatomy, anatomy_of
from avatars_hanim.posing.sketch import Posed
from avatars_hanim.posing.solving.drag import Aids, Drag
from avatars_hanim.posing.solving.floats import (
    ZERO,
    Vec,
    add,
    at_most,
    clipped,
    cross,
    dot,
    length,
    sub,
    turned,
)
from avatars_hanim.posing.solving.frames import Frames
from character_data import Figure
from character_data.rotations import X_AXIS, Y_AXIS, Z_AXIS

# In lengths of the leg.
_LEAST_STEP, _STEP = 0.025, 0.05
_THERE = 5e-4
_PLANTED = 0.12  # an ankle no higher than this above its place at rest is on the floor
_STRAIGHTEST = 0.9995

_CATCHING_UP = 3.0  # times as fast as the finger
_MOST_STEPS = 50
_FARTHEST_M = 2.5
_NECK_SHARE = 0.35
_MOST_CURVE_RAD = 2.2
_PLUMB = 0.9  # the cosine within which an arm hangs, and so goes on hanging as the back bends


class _TrunkPull(Drag):
    def point(self) -> Vec:
        raise NotImplementedError

    def _step(self, share: float) -> None:
        raise NotImplementedError

    def chase(self, target: Vec, moved_m: float) -> None:
        self._target, leg_m = target, self.frames.anatomy.leg_m
        self._step_m = clipped(_CATCHING_UP * moved_m, _LEAST_STEP * leg_m, _STEP * leg_m)
        for _ in range(min(ceil(_CATCHING_UP * moved_m / self._step_m) or 1, _MOST_STEPS)):
            before_m = self._left_m()
            if before_m < _THERE * leg_m or not self.advance(self._step, self._left_m):
                break
            if before_m - self._left_m() < _THERE * leg_m / 5:
                break

    def _left_m(self) -> float:
        return length(sub(self._target, self.point()))


class PelvisPull(_TrunkPull):
    """Feet that are on the floor stay there, and the pelvis slides round the edge of reach."""

    def __init__(self, figure: Figure, posed: Posed, aids: Aids) -> None:
        anatomy = anatomy_of(figure)
        frames = Frames(anatomy, posed)
        planted = [
            anatomy.names[ankle]
            for ankle in (leg.joints[2] for leg in anatomy.rig.legs)
            if frames.of(ankle)[1][1] - anatomy.centres[ankle][1] < _PLANTED * anatomy.leg_m
        ]
        super().__init__(figure, posed, aids, {}, planted=planted, floor=True, pelvis_ease=0.002)

    def point(self) -> Vec:
        return self.frames.of(0)[1]

    def _step(self, share: float) -> None:
        frames = self.frames
        wish = at_most(sub(self._target, self.point()), share * self._step_m)
        # Least squares is slow at a straight knee, so the legs' lengths are seen to first.
        tethers = [
            (sub(frames.of(limb.top)[1], pin.place), _STRAIGHTEST * limb.longest_m(frames))
            for limb, pin in zip(self._pinned, self._pins, strict=True)
            if not limb.girdle
        ]
        for span, longest_m in tethers * 3:
            wish = sub(at_most(add(span, wish), max(longest_m, length(span))), span)
        frames.shift(at_most(add(frames.pelvis, wish), max(_FARTHEST_M, length(frames.pelvis))))


class HeadPull(_TrunkPull):
    """The back and neck bend as one even curve, on top of the shape that they had."""

    def __init__(self, figure: Figure, posed: Posed, aids: Aids) -> None:
        anatomy = anatomy_of(figure)
        self._head = anatomy.index[HEAD]
        self._middle = add(anatomy.centres[self._head], (0.0, 0.04 * anatomy.rig.height_m, 0.0))
        self._shares = curve_shares(anatomy, anatomy.back, 1.0 - _NECK_SHARE)
        self._shares |= curve_shares(anatomy, anatomy.neck, _NECK_SHARE)
        super().__init__(figure, posed, aids, dict.fromkeys(self._shares, ZERO))
        self._first = self.frames.angles.copy()
        turns = {joint: self.frames.of(joint)[0] for joint in self._hanging}
        self._dangling = {j: turn for j, turn in turns.items() if turned(turn, Y_AXIS)[1] > _PLUMB}

    def point(self) -> Vec:
        return self.frames.carried(self._head, self._middle)

    def _step(self, share: float) -> None:
        frames, point = self.frames, self.point()
        wish = sub(self._target, point)
        # How the head moves for a radian more of pitch, and of roll.
        pitch, roll = self._rate(point, X_AXIS), self._rate(point, Z_AXIS)
        # A target that is far off the head's path would otherwise be overshot.
        damping = 0.25 * length(wish) * frames.anatomy.leg_m + 1e-9
        pp, pr, rr = dot(pitch, pitch) + damping, dot(pitch, roll), dot(roll, roll) + damping
        p, r = dot(pitch, wish), dot(roll, wish)
        by = ((rr * p - pr * r) / (pp * rr - pr * pr), (pp * r - pr * p) / (pp * rr - pr * pr))
        times = share * min(1.0, 0.12 / (hypot(*by) or 1.0))
        for joint, part in self._shares.items():
            (x, y, z), (first_x, _, first_z) = frames.angles[joint], self._first[joint]
            most = _MOST_CURVE_RAD * part
            x = clipped(x + times * part * by[0], first_x - most, first_x + most)
            z = clipped(z + times * part * by[1], first_z - most, first_z + most)
            frames.bend(joint, (x, y, z))
        for joint, turn in self._dangling.items():
            frames.aim(joint, turn)
            self._hanging[joint] = frames.angles[joint]

    def _rate(self, point: Vec, axis: Vec) -> Vec:
        frames, rate = self.frames, ZERO
        for joint, part in self._shares.items():
            above = frames.of(frames.anatomy.parents[joint])[0]
            rate = add(rate, cross(turned(above, axis), sub(point, frames.of(joint)[1])), part)
        return rate


def curve_shares(anatomy: Anatomy, column: tuple[int, ...], whole: float) -> dict[int, float]:
    """Each vertebra's part in a bend, by its range, so that they reach their limits together."""
    spans = [anatomy.ranges[joint] for joint in column]
    widths = [min(span.high[0] - span.low[0], 2.0) for span in spans]
    total = sum(widths) or 1.0
    return {joint: whole * width / total for joint, width in zip(column, widths, strict=True)}
