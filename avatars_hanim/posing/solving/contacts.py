"""How near the parts that a drag moves are to the rest of the body, and to the floor."""

import itertools
from collections.abc import Collection
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from avatars_hanim.posing.anatomy import anatomy_of
from avatars_hanim.posing.sketch import Posed
from avatars_hanim.posing.solving.capsules import TRUNK, Capsule, capsules_of
from avatars_hanim.posing.solving.floats import TINY, UNTURNED, sub, turned
from avatars_hanim.posing.solving.frames import Frames
from character_data import Figure
from character_data.rotations import Y_AXIS, Floats
from character_data.skeleton import Indices

_SOFT_SLICES = 2  # the lowest of the trunk, which a raised thigh presses into
_PRESS_LEGS = 0.025
_DEEP_LEGS = 0.03  # an overlap that no drag would have made, in lengths of the leg
_GROUND = -1


class Gaps(NamedTuple):
    gaps_m: Floats  # (contacts,), below zero where they overlap by more than is allowed
    points: Floats  # (contacts, 3), on the first of each
    away: Floats  # (contacts, 3), the way that the first must go, of any length


def nearest_points(first: Floats, second: Floats) -> tuple[Floats, Floats]:
    """Between two `(pairs, 2, 3)` lots of line segments, each a start and a step.

    It gives the nearest point of the first, and the way to there from that of the second.
    """
    one, other, apart = first[:, 1], second[:, 1], first[:, 0] - second[:, 0]
    lines = np.concatenate([one, other, apart], axis=1).reshape(-1, 3, 3)
    aa, ab, ac, _, bb, bc = np.einsum("pic,pjc->ijp", lines[:, :2], lines).reshape(6, -1)
    aa, bb = aa + TINY, bb + TINY
    s = _shares((ab * bc - ac * bb) / (aa * bb - ab * ab + TINY * TINY))
    t = _shares((ab * s + bc) / bb)
    along = _shares((ab * t - ac) / aa)[:, None] * one
    return first[:, 0] + along, apart + along - t[:, None] * other


def _shares(values: Floats) -> Floats:
    return np.minimum(np.maximum(values, 0.0), 1.0)  # `clip` takes three times as long


def _segments(capsules: Collection[Capsule], frames: Frames) -> Floats:
    numbers: list[float] = []
    for capsule in capsules:
        numbers += frames.carried(capsule.joint, capsule.start)
        numbers += turned(frames.of(capsule.joint)[0], sub(capsule.end, capsule.start))
    return np.array(numbers).reshape(-1, 2, 3)


class _Pairs:
    """Which capsules can meet, and how near they may come: no nearer than they are at rest."""

    def __init__(self, figure: Figure) -> None:
        anatomy, capsules = anatomy_of(figure), capsules_of(figure)
        thighs = {leg.joints[0] for leg in anatomy.rig.legs}
        pairs = [
            (a, b)
            for (a, first), (b, second) in itertools.combinations(enumerate(capsules), 2)
            if first.part != second.part and not (a < _SOFT_SLICES and second.joint in thighs)
        ]
        self.pairs: Indices = np.array(pairs, dtype=np.intp).reshape(-1, 2)
        radii_m = np.array([capsule.radius_m for capsule in capsules])
        self.apart_m: Floats = radii_m[self.pairs].sum(axis=1)
        at_rest = Posed(dict.fromkeys(anatomy.names, UNTURNED))
        for posed in (at_rest, Posed({})):
            segments = _segments(capsules, Frames(anatomy, posed))
            _, away = nearest_points(segments[self.pairs[:, 0]], segments[self.pairs[:, 1]])
            self.apart_m = np.minimum(self.apart_m, np.linalg.norm(away, axis=1))
        ends = segments.cumsum(axis=1)
        feet = {leg.joints[2] for leg in anatomy.rig.legs}
        on_sole = np.array([capsule.joint in feet for capsule in capsules], dtype=bool)
        # (capsules, 2): how low each end may go. A foot may not go lower than it stands.
        resting_m = anatomy.floor_m + radii_m + [capsule.seat_m for capsule in capsules]
        self.lowest_m = np.where(on_sole[:, None], ends[..., 1], resting_m[:, None])


_PAIRS: WeakKeyDictionary[Figure, _Pairs] = WeakKeyDictionary()


def pairs_of(figure: Figure) -> _Pairs:
    if figure not in _PAIRS:
        _PAIRS[figure] = _Pairs(figure)
    return _PAIRS[figure]


class Contacts:
    """For one drag, which turns `joints`. What they move as one piece cannot meet itself."""

    def __init__(
        self, figure: Figure, frames: Frames, joints: Collection[int], body: bool, floor: bool
    ) -> None:
        self._frames, self._capsules, known = frames, capsules_of(figure), pairs_of(figure)
        owners = np.array([capsule.joint for capsule in self._capsules], dtype=np.intp)
        movers = frames.anatomy.ancestry[owners][:, list(joints)]
        meeting = (movers[known.pairs[:, 0]] != movers[known.pairs[:, 1]]).any(axis=1) & body
        self._firsts, self._seconds = known.pairs[meeting].T
        self._moving = np.flatnonzero(movers.any(axis=1))
        self._moved = [self._capsules[each] for each in self._moving]
        self._grounded = self._moving if floor else self._moving[:0]
        grounded = self._grounded.repeat(2)
        self._allowed_m = np.concatenate(
            [known.apart_m[meeting], known.lowest_m[self._grounded].ravel()]
        )
        self._least_m = self._allowed_m
        self._up = np.tile(Y_AXIS, (len(grounded), 1))
        ground = np.full(len(grounded), _GROUND)
        self.first_joints = owners[np.concatenate([self._firsts, grounded])]
        self.second_joints = np.concatenate([owners[self._seconds], ground])
        parts = np.array([capsule.part - TRUNK for capsule in self._capsules], dtype=np.intp)
        self._couples = parts[self._firsts] * (parts.max(initial=0) + 1) + parts[self._seconds]
        self.refresh()

    def refresh(self) -> None:
        """After parts have moved that this drag does not move."""
        self._segments = _segments(self._capsules, self._frames)
        self._measured: tuple[object, Gaps] | None = None

    def soften(self, joint: int) -> None:
        """Lets the body press on a pinned arm, which cannot get out of its way."""
        moved = self._frames.anatomy.ancestry[:, joint]
        pressed = (moved[self.first_joints] + moved[self.second_joints] > 0) & (
            self.second_joints != _GROUND
        )
        self._allowed_m = self._allowed_m - pressed * _PRESS_LEGS * self._frames.anatomy.leg_m

    def forgive(self) -> None:
        """Accepts the pose as it is, so that it can always be moved out of.

        A slight overlap may not deepen. Two parts that are deep in one another pass freely, since
        the way out may lead further in.
        """
        self._least_m = self._allowed_m
        if self.least_gap_m() >= 0.0:
            return
        gaps_m = self.measure().gaps_m
        self._least_m = self._allowed_m + np.minimum(gaps_m, 0.0)
        deep = gaps_m[: len(self._couples)] < -_DEEP_LEGS * self._frames.anatomy.leg_m
        if deep.any():
            self._least_m[np.flatnonzero(np.isin(self._couples, self._couples[deep]))] = -np.inf

    def overlook(self, parts: Collection[int]) -> None:
        """Lets everything pass through the limbs that start at these joints."""
        skipped = np.array([capsule.part in parts for capsule in self._capsules], dtype=bool)
        self._least_m = self._least_m.copy()
        self._least_m[np.flatnonzero(skipped[self._firsts] | skipped[self._seconds])] = -np.inf

    def measure(self) -> Gaps:
        if not self._measured or self._measured[0] is not self._frames.moment:
            self._measured = self._frames.moment, self._distances()
        apart_m, points, away = self._measured[1]
        return Gaps(apart_m - self._least_m, points, away)

    def least_gap_m(self) -> float:
        return float(self.measure().gaps_m.min(initial=np.inf))

    def _distances(self) -> Gaps:
        segments = self._segments
        segments[self._moving] = _segments(self._moved, self._frames)
        points, away = nearest_points(
            segments.take(self._firsts, 0), segments.take(self._seconds, 0)
        )
        apart_m = np.sqrt(np.einsum("pc,pc->p", away, away))
        if len(self._up):
            low = segments[self._grounded].cumsum(axis=1).reshape(-1, 3)
            points, away = np.concatenate([points, low]), np.concatenate([away, self._up])
            apart_m = np.concatenate([apart_m, low[:, 1]])
        return Gaps(apart_m, points, away)
