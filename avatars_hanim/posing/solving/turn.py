"""Turning one joint by hand."""

from collections.abc import Sequence
from math import ceil, isfinite

from avatars_hanim.posing.anatomy import anatomy_of
from avatars_hanim.posing.sketch import Posed
from avatars_hanim.posing.solving.drag import Aids, Drag
from avatars_hanim.posing.solving.floats import (
    Quat,
    about,
    add,
    as_quat,
    as_vec,
    at_most,
    clipped,
    dot,
    length,
    product,
    spin_between,
)
from character_data import Figure

_STEP_RAD = 0.04  # moves a hand by about its own thickness, so nothing is jumped over
_CATCHING_UP = 3.0  # times as fast as the finger
_THERE_RAD = 1e-4
_BLOCKED_RAD = 0.02
_SWEEPS = 6


class Turn(Drag):
    """The joint goes the way that it is turned, and slides along its limits and along the body."""

    def __init__(self, figure: Figure, posed: Posed, joint: str, aids: Aids) -> None:
        anatomy = anatomy_of(figure)
        if joint not in anatomy.index:
            raise ValueError(f"{figure.name!r} has no joint called {joint!r}")
        self._joint = anatomy.index[joint]
        super().__init__(figure, posed, aids, {self._joint: (0.01, 0.002, 0.01)})
        self._wanted = self.frames.rotations[self._joint]

    def to(self, rotation: Sequence[float], posed: Posed | None = None) -> Posed:
        """`rotation` is relative to the joint's parent, as in a pose."""
        self.begin(posed)
        if all(map(isfinite, rotation)):
            last, self._wanted = self._wanted, as_quat(rotation)
            allowed_rad = _CATCHING_UP * length(spin_between(last, self._wanted)) + _STEP_RAD / 2
            steps = ceil(allowed_rad / _STEP_RAD)
            self._step_rad = allowed_rad / steps
            for _ in range(steps):
                before_rad = self._left_rad()
                if before_rad < _THERE_RAD or not self.advance(self._move, self._left_rad):
                    break
                if before_rad - self._left_rad() < 0.02 * self._step_rad:
                    break
        self.blocked = self._left_rad() > _BLOCKED_RAD
        return self.posed()

    def _rotation(self) -> Quat:
        return self.frames.rotations[self._joint]

    def _left_rad(self) -> float:
        return length(spin_between(self._rotation(), self._wanted))

    def _move(self, share: float) -> None:
        """The nearest that the limits allow, found from where the joint is, and so never a jump."""
        frames, joint = self.frames, self._joint
        span, most_rad = frames.ranges[joint], share * self._step_rad
        wish = spin_between(self._rotation(), self._wanted)
        if span.free:
            frames.turn(joint, product(about(at_most(wish, most_rad)), self._rotation()))
            return
        start = frames.angles[joint]
        angles, axes = list(start), span.axes(start)
        for _ in range(_SWEEPS):
            for n, axis in enumerate(axes):
                angle = angles[n] + dot(wish, axis) / dot(axis, axis)
                angle = clipped(angle, span.low[n], span.high[n])
                wish, angles[n] = add(wish, axis, angles[n] - angle), angle
        frames.bend(joint, add(start, at_most(add(as_vec(angles), start, -1.0), most_rad)))
