"""One character's pose, as one viewer shows it: held over an action, over posed, over the gait."""

import math
import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from avatars_hanim.acting import Held, Where, acted, over_s, parts
from avatars_hanim.acting.timing import POSTURES, TRUNK, hand_of
from avatars_hanim.library.slack import Slack
from avatars_hanim.posing import Posed
from avatars_hanim.posing.anatomy import anatomy_of
from character_data import Figure, Pose, Skeleton
from character_data.easing import ramp
from character_data.rotations import Floats, slerp
from network_layer import PELVIS, ROOT
from network_layer.kinds.acting import Step
from park_world import Spot

HANDOVER_S = 0.25  # for a joint to pass between an action and someone's fingers
_TAKES_OVER_S = 0.5
_ARM = re.compile(r"([lr])_(?:sternoclavicular|acromioclavicular|shoulder)")
_BACK = re.compile(r"v[lt]\d+")


class Doing(NamedTuple):
    root: Spot
    steps: Sequence[Step]
    where: Where
    size: float = 1.0


class Layers:
    """Call `hold` in every frame, and `over` in those that draw the figure."""

    def __init__(self) -> None:
        self.in_hand: tuple[Held, ...] = ()  # as the last `over` left it
        self.slack = Slack()
        self._held: frozenset[str] | None = None
        self._changed_s: dict[str, float] = {}  # of parts that are held, or were just let go
        self._theirs: dict[str, Floats] = {}

    @property
    def in_fingers(self) -> bool:
        return bool(self._changed_s)

    def hold(self, taken: Collection[str], time_s: float) -> None:
        if not (taken or self._changed_s):
            self._held = frozenset()
            return
        held = frozenset(() if self.slack.matters else taken) - {ROOT}
        changed_s = -math.inf if self._held is None else time_s
        self._changed_s |= dict.fromkeys(held ^ (self._held or frozenset()), changed_s)
        self._held = held
        for part in self._changed_s.keys() - held:
            if not 0 <= time_s - self._changed_s[part] < HANDOVER_S:
                del self._changed_s[part]
                self._theirs.pop(part, None)

    def over(self, figure: Figure, gait: Pose, posed: Posed, doing: Doing, time_s: float) -> Pose:
        """`posed` has any clip in it. What is held but not yet posed stays as it was caught."""
        if not self.slack.matters:
            return self._usual(figure, gait, posed, doing, time_s)
        return self.slack.shown(
            lambda: self._limp(figure, posed, doing, time_s),
            lambda under: self._usual(figure, gait, under, doing, time_s),
            posed,
        )

    def _limp(self, figure: Figure, posed: Posed, doing: Doing, time_s: float) -> Pose:
        """It keeps its seat, and what is in its hands."""
        stance, (root, steps, where, size) = anatomy_of(figure).stance, doing
        kept = [step for step in steps if step.action in (*POSTURES, "carry")]
        base = Pose(stance.rotations, stance.root_offset + posed.pelvis)
        pose, self.in_hand = acted(figure, base, root, kept, time_s, where, size)
        return Pose(figure.skeleton.rotations(posed.joints, over=pose.rotations), pose.root_offset)

    def _usual(self, figure: Figure, gait: Pose, posed: Posed, doing: Doing, time_s: float) -> Pose:
        rotations = figure.skeleton.rotations(posed.joints, over=gait.rotations)
        under = Pose(rotations, gait.root_offset + posed.pelvis)
        root, steps, where, size = doing
        pose, self.in_hand = acted(figure, under, root, steps, time_s, where, size)
        if posed.joints and any(step.action in POSTURES for step in steps):
            pose = _posed_above_the_seat(figure.skeleton, pose, under, posed, steps, time_s)
        if not self._changed_s:
            return pose
        rotations, offset, index = pose.rotations.copy(), pose.root_offset, figure.skeleton.index
        if joints := [part for part in self._changed_s if part in index]:
            rows = [index[joint] for joint in joints]
            for joint, row in zip(joints, rows, strict=True):
                if joint in posed.joints:
                    self._theirs[joint] = under.rotations[row]
                self._theirs.setdefault(joint, pose.rotations[row].copy())
            theirs = np.array([self._theirs[joint] for joint in joints])
            rotations[rows] = slerp(rotations[rows], theirs, self._shares(joints, time_s))
        if PELVIS in self._changed_s and any(posed.pelvis):
            offset = offset + (under.root_offset - offset) * self._shares([PELVIS], time_s)
        return Pose(rotations, offset)

    def _shares(self, names: Sequence[str], time_s: float) -> Floats:
        """How far each is its holder's."""
        passed = ramp([abs(time_s - self._changed_s[part]) for part in names], 0.0, HANDOVER_S)
        return np.where([part in (self._held or ()) for part in names], passed, 1.0 - passed)


def _posed_above_the_seat(
    skeleton: Skeleton, pose: Pose, under: Pose, posed: Posed, steps: Sequence[Step], time_s: float
) -> Pose:
    """A posture only rests the arms and the back, so they stay as posed until an action comes."""
    busy = dict.fromkeys(("l", "r", TRUNK), 0.0)
    for step in (step for step in steps if step.action not in POSTURES):
        share = min(time_s - step.starts_s, over_s(step) - time_s) / _TAKES_OVER_S
        for part in busy.keys() & ({hand_of(step)} if step.action == "carry" else parts(step)):
            busy[part] = max(busy[part], share)
    owners = _upper_body(skeleton)
    if not (names := [name for name in posed.joints if name in owners]):
        return pose
    rows, rotations = [skeleton.index[name] for name in names], pose.rotations.copy()
    shares = ramp([busy[owners[name]] for name in names], 0.0, 1.0)
    rotations[rows] = slerp(under.rotations[rows], rotations[rows], shares)
    return Pose(rotations, pose.root_offset)


@lru_cache(maxsize=32)
def _upper_body(skeleton: Skeleton) -> dict[str, str]:
    """By joint: "l" or "r" for an arm's, and TRUNK for the back's."""
    owners: dict[str, str] = {}
    for name, parent in zip(skeleton.names, skeleton.parents.tolist(), strict=True):
        above = owners.get(skeleton.names[parent]) if parent >= 0 else None
        if arm := _ARM.fullmatch(name):
            owners[name] = arm[1]
        elif above in ("l", "r"):
            owners[name] = above
        elif _BACK.fullmatch(name):
            owners[name] = TRUNK
    return owners
