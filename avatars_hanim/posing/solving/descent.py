"""Damped least squares, within the joints' limits and outside the body.

Each goal and each contact is a row: a force and a torque on one segment. Each angle is a column:
a turn about a line. Their products are the Jacobian, whatever shape the skeleton has.
"""

from collections.abc import Mapping, Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np

from avatars_hanim.posing.solving.contacts import Contacts, Gaps
from avatars_hanim.posing.solving.floats import (
    Quat,
    Vec,
    as_vec,
    cross,
    scaled,
    spin_between,
    sub,
    turned,
    unit,
)
from avatars_hanim.posing.solving.frames import Frames
from character_data.rotations import Floats

# Lengths are in legs, so that a child is solved as well as a giant.
_EXACT = 1e-4
_NEAR = 0.04  # contacts that one round could close
_SKIN = 0.002  # the gap that a pushed contact aims for
_CONTACT_WEIGHT = 10.0
_FIRST_DAMPING = 0.02
_STALLED = 0.995
_SLIDES = ((0, 0, 0, 1, 0, 0), (0, 0, 0, 0, 1, 0), (0, 0, 0, 0, 0, 1))


class Goal(NamedTuple):
    joint: int
    place: Vec
    turn: Quat | None = None
    lever_m: float = 0.0  # a radian of error in the turn counts as this far
    grip: Vec | None = None  # the point at rest that goes to `place`, if not the joint's centre


class _Errors(NamedTuple):
    cost_m: float
    rows: list[float]
    points: list[Vec]
    gaps: Gaps | None


class Descent:
    def __init__(
        self,
        frames: Frames,
        ease: Mapping[int, Vec],
        contacts: Contacts | None = None,
        pelvis_ease: float = 0.0,
    ) -> None:
        """`ease` says how readily each angle of each joint moves, from 0 to about 1."""
        self._frames, self._joints, self._contacts = frames, list(ease), contacts
        self._leg_m = frames.anatomy.leg_m
        self._slides = pelvis_ease > 0.0
        columns = [joint for joint in ease for _ in range(3)] + [0] * 3 * self._slides
        self._moves = frames.anatomy.ancestry[:, columns]
        sliding = [pelvis_ease * self._leg_m**2] * 3 * self._slides
        self._ease = np.array([part for each in ease.values() for part in each] + sliding)
        spans, free = [frames.ranges[joint] for joint in ease], [np.inf] * len(sliding)
        self._low = np.array([part for span in spans for part in span.low] + [-x for x in free])
        self._high = np.array([part for span in spans for part in span.high] + free)
        self._ease[self._low == self._high] = 0.0

    def towards(self, goals: Sequence[Goal], rounds: int, contacts: bool = True) -> float:
        """Moves the frames downhill, and gives the error that is left, in metres."""
        errors, damping = self._errors(goals, contacts), _FIRST_DAMPING
        jacobian = None
        for _ in range(rounds):
            if errors.cost_m < _EXACT * self._leg_m or not len(self._ease):
                break
            if jacobian is None:
                jacobian, wanted = self._linearised(goals, errors)
            saved = self._frames.save()
            self._step(jacobian, wanted, len(errors.rows), damping * errors.cost_m * self._leg_m)
            before, errors = errors, self._errors(goals, contacts)
            if errors.cost_m >= before.cost_m:
                self._frames.restore(saved)
                if errors.cost_m * _STALLED < before.cost_m and damping > 8 * _FIRST_DAMPING:
                    return before.cost_m
                errors, damping = before, damping * 5.0
            elif errors.cost_m > _STALLED * before.cost_m:
                break
            else:
                jacobian, damping = None, damping * 0.5
        return errors.cost_m

    def _errors(self, goals: Sequence[Goal], contacts: bool) -> _Errors:
        rows: list[float] = []
        points = []
        for goal in goals:
            turn, point = self._frames.of(goal.joint)
            if goal.grip:
                point = self._frames.carried(goal.joint, goal.grip)
            points.append(point)
            rows += sub(goal.place, point)
            if goal.turn:
                rows += [part * goal.lever_m for part in spin_between(turn, goal.turn)]
        cost = sum(row * row for row in rows)
        gaps = self._contacts.measure() if self._contacts and contacts else None
        if gaps:
            overlaps_m = np.minimum(gaps.gaps_m, 0.0)
            cost += _CONTACT_WEIGHT**2 * float(overlaps_m @ overlaps_m)
        return _Errors(sqrt(cost), rows, points, gaps)

    def _linearised(self, goals: Sequence[Goal], errors: _Errors) -> tuple[Floats, Floats]:
        pushes: list[tuple[float, ...]] = []
        pushed: list[int] = []
        for goal, (x, y, z) in zip(goals, errors.points, strict=True):
            pushes += [(0, z, -y, 1, 0, 0), (-z, 0, x, 0, 1, 0), (y, -x, 0, 0, 0, 1)]
            if goal.turn:
                arm = goal.lever_m
                pushes += [(arm, 0, 0, 0, 0, 0), (0, arm, 0, 0, 0, 0), (0, 0, arm, 0, 0, 0)]
            pushed += [goal.joint] * (len(pushes) - len(pushed))
        moves, wanted = self._moves[pushed], np.array(errors.rows)
        if errors.gaps and self._contacts:
            gaps_m, points, away = errors.gaps
            near = np.flatnonzero(gaps_m < _NEAR * self._leg_m)
            for point, way in zip(points[near].tolist(), away[near].tolist(), strict=True):
                force = scaled(unit(way), _CONTACT_WEIGHT)
                pushes.append((*cross(point, force), *force))
            first, second = self._contacts.first_joints[near], self._contacts.second_joints[near]
            moves = np.concatenate([moves, self._moves[first] - self._moves[second]])
            # What touches may stay where it is; what overlaps goes a little further than out.
            gaps_m = gaps_m[near]
            room_m = np.where(gaps_m < 0.0, gaps_m - _SKIN * self._leg_m / 4.0, gaps_m)
            wanted = np.concatenate([wanted, -_CONTACT_WEIGHT * room_m])
        return (np.array(pushes, dtype=float) @ self._lines().T) * moves, wanted

    def _lines(self) -> Floats:
        frames = self._frames
        lines: list[tuple[float, ...]] = []
        for joint in self._joints:
            above, pivot = frames.of(frames.anatomy.parents[joint])[0], frames.of(joint)[1]
            for local in frames.ranges[joint].axes(frames.angles[joint]):
                axis = turned(above, local)
                lines.append(axis + cross(pivot, axis))
        return np.array([*lines, *_SLIDES] if self._slides else lines, dtype=float)

    def _step(self, jacobian: Floats, wanted: Floats, firm: int, damping: float) -> None:
        """The first `firm` rows pull both ways. The others are contacts, which only push."""
        frames = self._frames
        now = [part for joint in self._joints for part in frames.angles[joint]]
        angles = np.array([*now, *frames.pelvis] if self._slides else now)
        least, most = self._low - angles, self._high - angles
        ease, step = self._ease, np.zeros(len(angles))
        acting = wanted > 0.0
        acting[:firm] = True
        for _ in range(5):
            rows = jacobian[acting]
            eased = rows * ease
            stiffness = eased @ rows.T
            stiffness.flat[:: len(rows) + 1] += damping
            held = np.where(ease > 0.0, 0.0, step)
            forces = np.linalg.solve(stiffness, wanted[acting] - rows @ held)
            free = held + forces @ eased
            step = np.minimum(np.maximum(free, least), most)
            settled = True
            if len(wanted) > firm:
                pressing = jacobian @ free < wanted
                pressing[:firm] = True
                settled, acting = bool((pressing == acting).all()), pressing
            if settled and (step == free).all():
                break
            if settled:
                ease = np.where(step == free, ease, 0.0)
        moved = (angles + step).tolist()
        for number, joint in enumerate(self._joints):
            x, y, z = moved[3 * number : 3 * number + 3]
            frames.bend(joint, (x, y, z))
        if self._slides:
            frames.shift(as_vec(moved[-3:]))
