"""A hand or a foot follows a point."""

from dataclasses import replace
from math import ceil, inf

from avatars_hanim.posing.anatomy import anatomy_of
from avatars_hanim.posing.sketch import Posed
from avatars_hanim.posing.solving.comfort import Comfort
from avatars_hanim.posing.solving.descent import Goal
from avatars_hanim.posing.solving.drag import Aids, Drag
from avatars_hanim.posing.solving.floats import (
    Vec,
    add,
    at_most,
    between,
    clipped,
    length,
    part_way,
    product,
    sub,
    undone,
)
from character_data import Figure

# In lengths of the limb.
_LEAST_STEP, _STEP = 0.04, 0.1
_LEAP = 0.3  # a target that moves this far at once is not being followed by the eye
_LOST = 0.25  # a hand this far from a free target looks for another way there
_UNBENDING = 0.05  # what an elbow needs beyond a step, when the arm is nearly straight
_THERE = 8e-4
_TOUCHING = 0.004
_PRESS = 0.12
_STRETCH = 0.06  # how far beyond its reach a limb tries for
_GIRDLE = 0.45  # the most that a shoulder adds to an arm's reach
_LIFTED = 0.35  # a foot this high has stopped keeping level

_CATCHING_UP = 3.0  # times as fast as the finger
_MOST_STEPS = 24
_MOST_JERK = 1.3
_ROUND_RAD = (0.08, 0.16)
_SWIVELS_RAD = (0.0, -0.9, 0.9, -1.8, 1.8, 3.1, -2.5, 2.5)
_CORNERS = ((0.1, 0.5, 0.1), (0.1, 0.5, 0.8), (0.9, 0.1, 0.1), (0.9, 0.9, 0.1), (0.9, 0.5, 0.8))


class LimbPull(Drag):
    def __init__(self, figure: Figure, posed: Posed, aids: Aids, handle: str) -> None:
        anatomy = anatomy_of(figure)
        self._limb = limb = Comfort(anatomy, anatomy.limbs[handle], aids.limits)
        self._length_m, self._is_leg = limb.limb.length_m, not limb.limb.is_arm
        ankle = {limb.end: (3.0, 0.0, 0.5)} if self._is_leg else {}
        aids = replace(aids, pins=frozenset())
        super().__init__(figure, posed, aids, limb.ease | ankle, floor=aids.collisions)
        self._level, self._ankle = self.frames.of(limb.end)[0], self.frames.rotations[limb.end]
        self._touching = self._arrived = False
        self._first_m = self.point()[1]
        self._grounded = self._first_m - anatomy.centres[limb.end][1] < 0.1 * self._length_m

    def point(self) -> Vec:
        return self.frames.of(self._limb.end)[1]

    def chase(self, target: Vec, moved_m: float) -> None:
        self._target = target
        if moved_m > _LEAP * self._length_m and self._leapt():
            return
        far = _CATCHING_UP * moved_m / self._length_m
        self._step_m = clipped(far, _LEAST_STEP, _STEP) * self._length_m
        self._mark()
        if self._left_m() - moved_m > _LOST * self._length_m and self._went_round(far):
            return
        there_m = _THERE * self._length_m
        for _ in range(min(ceil(far / _STEP), _MOST_STEPS) or 1):
            before_m = self._left_m()
            if before_m < there_m / 4 or not self.advance(
                self._smooth_step, self._left_if_smooth_m
            ):
                break
            if self._arrived or before_m - self._left_m() < there_m:
                break
            self._mark()

    def _left_m(self) -> float:
        return length(sub(self._target, self.point()))

    def _left_if_smooth_m(self) -> float:
        return self._left_m() if self._jerk() < _MOST_JERK else inf

    def _mark(self) -> None:
        self._marks = [(j, self.frames.of(j)[1]) for j in (self._limb.middle, self._limb.end)]

    def _jerk(self) -> float:
        """How far the elbow or the hand has gone since the mark; 1 is as far as a step may go."""
        gone_m = max(length(sub(self.frames.of(joint)[1], was)) for joint, was in self._marks)
        return gone_m / (self._step_m + _UNBENDING * self._length_m)

    def _smooth_step(self, share: float) -> None:
        """A limb that slips off a limit or off the body takes several moves to catch up."""
        frames, start = self.frames, self.frames.angles.copy()
        self._step(share)
        if (jerk := self._jerk()) > 1.0:
            self._arrived = False
            for joint, was in start.items():
                frames.bend(joint, between(was, frames.angles[joint], 1.0 / jerk))

    def _step(self, share: float) -> None:
        frames, limb, here = self.frames, self._limb, self.point()
        top, most_m = frames.of(limb.top)[1], (1.0 + _STRETCH) * self._length_m
        beyond = length(sub(self._target, top)) > most_m
        wish = sub(add(top, at_most(sub(self._target, top), most_m)), here)
        # Beyond its reach, the last of the way is only a direction to stretch in.
        step_m = share * self._step_m + beyond * _STRETCH * self._length_m
        self._arrived = length(wish) <= step_m
        goals = [Goal(limb.end, add(here, at_most(wish, step_m)))]
        limb.carry(frames, goals[0].place)
        self._level_foot()
        # Contacts cost as much as all the rest, so they are left out until one is near.
        rounds, carried = 2 if beyond else 6, frames.save()
        if not self._touching:
            self.descent.towards(goals, rounds, contacts=False)
            self._touching = bool(self._contacts and self._contacts.least_gap_m() < 0.0)
            if not self._touching:
                return
            frames.restore(carried)
        # The body takes up most of a step that presses on it, and only the rest slides.
        pressed = add(here, at_most(wish, step_m + share * _PRESS * self._length_m))
        self.descent.towards([Goal(limb.end, pressed)], rounds + 1)
        near_m = _TOUCHING * self._length_m
        self._touching = bool(self._contacts and self._contacts.least_gap_m() < near_m)

    def _level_foot(self) -> None:
        """A foot that slides over the floor stays flat on it, and relaxes as it is lifted."""
        if self._is_leg and self._grounded:
            frames, end = self.frames, self._limb.end
            level = product(undone(frames.of(frames.anatomy.parents[end])[0]), self._level)
            lifted = clipped((self.point()[1] - self._first_m) / (_LIFTED * self._length_m), 0, 1)
            frames.turn(end, part_way(frames.ranges[end].clamp(level), self._ankle, lifted))

    def _went_round(self, far: float) -> bool:
        """A hand that is caught behind the back must first go further from a target in front."""
        frames, limb, start = self.frames, self._limb, self.frames.save()
        if length(sub(self._target, frames.of(limb.top)[1])) > self._length_m:
            return False
        limb.place(frames, self._target)
        goals = [Goal(limb.end, self._target)]
        free = self.descent.towards(goals, rounds=3) < _TOUCHING * self._length_m
        ways = {joint: sub(frames.angles[joint], start[0][joint]) for joint in limb.ease}
        frames.restore(start)
        most_rad = clipped(2.0 * far, *_ROUND_RAD)
        for step_rad in (most_rad, most_rad / 3.0) if free else ():
            share = step_rad / max(step_rad, *map(length, ways.values()))
            for joint, way in ways.items():
                frames.bend(joint, add(frames.angles[joint], way, share))
            if self.holds() and self._jerk() < _MOST_JERK:
                return True
            frames.restore(start)
        return False

    def _leapt(self) -> bool:
        """Tries the limb afresh, most comfortable first: the way there may not be straight."""
        frames, limb, target = self.frames, self._limb, self._target
        span_m = length(sub(target, frames.of(limb.top)[1]))
        if span_m > (1.0 + _GIRDLE * bool(limb.girdle)) * self._length_m:
            return False
        start, goals = frames.save(), [Goal(limb.end, target)]
        best, least_m = start, self._left_m()
        shoulder = frames.anatomy.ranges[limb.top]
        # A point inside the body fails every attempt, and those cost most with contacts.
        attempts, rounds = (
            (5, 10) if self._contacts else (len(_SWIVELS_RAD) + 2 * len(_CORNERS), 30)
        )
        for attempt in range(attempts):
            frames.restore(start)
            limb.place(frames, target, limb.limb.side * _SWIVELS_RAD[attempt % len(_SWIVELS_RAD)])
            if attempt >= len(_SWIVELS_RAD) and not shoulder.free:
                x, y, z = _CORNERS[(attempt - len(_SWIVELS_RAD)) // 2]
                shares = (x, y, z) if limb.limb.side > 0 else (x, 1.0 - y, 1.0 - z)
                a, b, c = (
                    low + share * (high - low)
                    for low, high, share in zip(shoulder.low, shoulder.high, shares, strict=True)
                )
                frames.bend(limb.top, (a, b, c))
                # A forearm lies a little off its own axis, so its twist moves the wrist too.
                bend, _, side = frames.angles[limb.middle]
                frames.bend(limb.middle, (bend, (-1.5, 1.5)[attempt % 2], side))
            self._level_foot()
            self.descent.towards(goals, rounds)
            if self.holds() and self._left_m() < least_m - _THERE * self._length_m / 4:
                best, least_m = frames.save(), self._left_m()
            if least_m < _THERE * self._length_m:
                break
        frames.restore(best)
        return best is not start
