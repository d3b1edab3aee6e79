"""A sketch that is written as beats, and worked out for each figure when it first plays there."""

from functools import cached_property
from itertools import pairwise

import numpy as np

from avatars_hanim.posing.anatomy import anatomy_of
from avatars_hanim.posing.curve import Curve
from avatars_hanim.posing.playing import key_of, sketch_pose
from avatars_hanim.posing.repertoire.directions import Beat
from avatars_hanim.posing.repertoire.staging import plant, staged
from avatars_hanim.posing.sketch import EASE_S, SAME_KEY_S, Key, Sketch
from avatars_hanim.posing.solving.descent import Goal
from avatars_hanim.posing.solving.floats import as_quat, as_vec, between, sub, turned
from avatars_hanim.posing.solving.frames import Frames
from character_data import Figure, standard_skeleton
from character_data.rotations import IDENTITY, Z_AXIS, Floats, beside

_STRIDE_LEGS = 0.04  # the most that the pelvis or a foot moves between two keys


class Script(Sketch):
    def __init__(self, *beats: tuple[float, Beat]) -> None:
        self._beats = beats

    @cached_property
    def keys(self) -> tuple[Key, ...]:
        """On the standard's own figure."""
        return self.keys_for(Figure("standard", standard_skeleton(2), ()))

    @property
    def duration_s(self) -> float:
        return self._beats[-1][0]

    @property
    def lead_s(self) -> float:
        return EASE_S if len(self._beats) == 1 else 0.0

    @property
    def loop_s(self) -> float:
        return self.duration_s or EASE_S

    @property
    def uses_legs(self) -> bool:
        return any(beat.feet for _, beat in self._beats)

    def keys_for(self, figure: Figure) -> tuple[Key, ...]:
        done = {beat: staged(figure, beat) for beat in {beat for _, beat in self._beats}}
        keys = [key_of(figure, at_s, done[beat].posed()) for at_s, beat in self._beats]
        if self.uses_legs and len(keys) > 1 and not anatomy_of(figure).seated:
            keys += _in_betweens(figure, keys, [done[beat] for _, beat in self._beats])
        return Sketch(keys).keys


def _in_betweens(figure: Figure, keys: list[Key], beats: list[Frames]) -> list[Key]:
    """Knees that merely turned evenly from key to key would push the feet through the floor."""
    anatomy, rough = anatomy_of(figure), Sketch(keys)
    rows = np.array([_footings(frames) for frames in beats])
    footings = Curve([key.time_s for key in keys], rows.reshape(len(keys), -1))
    added = []
    for number, (early, late) in enumerate(pairwise(keys)):
        feet = np.abs(rows[number + 1, :, :3] - rows[number, :, :3]).max(initial=0) / anatomy.leg_m
        moved = max(feet, *map(abs, sub(late.pelvis, early.pelvis)))
        gap_s = late.time_s - early.time_s
        steps = min(int(moved / _STRIDE_LEGS) + 2 * (moved > 0), int(gap_s / SAME_KEY_S + 1e-9))
        for at_s in np.linspace(early.time_s, late.time_s, steps + 1)[1:-1].tolist():
            posed = sketch_pose(rough, figure, at_s)
            frames = Frames(anatomy, posed)
            for leg, row in zip(anatomy.rig.legs, footings.at(at_s).reshape(-1, 10), strict=True):
                goal = Goal(leg.joints[2], as_vec(row[:3]), as_quat(row[6:]), 0.1 * anatomy.leg_m)
                plant(frames, leg, goal, as_vec(row[3:6]), rounds=2)
            joints = {**posed.joints, **frames.posed().joints}
            added.append(key_of(figure, at_s, posed._replace(joints=joints)))
    return added


def _footings(frames: Frames) -> Floats:
    """`(legs, 10)`: each ankle's place, the way that its knee points, and the foot's turn."""
    rows = []
    for leg in frames.anatomy.rig.legs:
        (thigh, _), (calf, _), (turn, ankle) = map(frames.of, leg.joints)
        knee = between(turned(thigh, Z_AXIS), turned(calf, Z_AXIS), 0.5)
        rows.append((*ankle, *knee, *beside(np.array(IDENTITY), np.array(turn))))
    return np.reshape(rows, (-1, 10))
