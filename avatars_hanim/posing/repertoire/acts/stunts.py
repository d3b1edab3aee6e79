"""A sketch in which the whole body turns over. Whatever is lowest stays put on the ground."""

import math
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from avatars_hanim.posing.anatomy import anatomy_of
from avatars_hanim.posing.curve import Curve
from avatars_hanim.posing.playing import key_of, sketch_pose
from avatars_hanim.posing.repertoire.directions import Beat, Foot
from avatars_hanim.posing.repertoire.scripts import Script
from avatars_hanim.posing.repertoire.staging import staged
from avatars_hanim.posing.sketch import Key, Posed, Sketch
from avatars_hanim.posing.solving.capsules import capsules_of
from avatars_hanim.posing.solving.floats import ZERO, Vec, as_quat, as_vec
from avatars_hanim.posing.solving.frames import Frames
from character_data import Figure
from character_data.rotations import Floats, from_euler
from park_world.rolling import GRAVITY_M_S2

_STEP_S, _FLOATING_STEP_S = 0.05, 0.25


class Moment(NamedTuple):
    after_s: float
    shape: Beat  # as if it were upright
    turn: Vec = ZERO  # of the whole body, as a bend is written. It may pass a full circle.
    flies: bool = False  # on the way to this moment


def leg(ahead_deg: float = 0.0, out_deg: float = 0.0, reach: float = 1.0, toes: float = 0) -> Foot:
    """From the hip. `reach` is a share of its length, and `toes` points them, in degrees."""
    ahead, out = math.radians(ahead_deg), math.radians(out_deg)
    down, forward = math.cos(out) * math.cos(ahead), math.cos(out) * math.sin(ahead)
    at = reach * math.sin(out), 1 - reach * down, reach * forward
    return Foot(at, tiptoe_deg=toes, knee=(0.1, math.sin(ahead), math.cos(ahead)), loose=True)


class Stunt(Script):
    """It ends where it began. One that `floats` turns about its hips, and leaves the head free."""

    def __init__(self, *moments: Moment, floats: bool = False) -> None:
        self._moments, self._floats = moments, floats
        self._times_s = [round(at_s, 3) for at_s in accumulate(m.after_s for m in moments)]
        super().__init__(*zip(self._times_s, (m.shape for m in moments), strict=True))

    def keys_for(self, figure: Figure) -> tuple[Key, ...]:
        anatomy = anatomy_of(figure)
        if anatomy.seated or len(anatomy.rig.legs) != 2:
            return super().keys_for(figure)
        done = {beat: staged(figure, beat).posed() for beat in {beat for _, beat in self._beats}}
        shapes = Sketch(key_of(figure, at_s, done[beat]) for at_s, beat in self._beats)
        turns = Curve(self._times_s, np.radians([moment.turn for moment in self._moments]))
        steps = round(self.duration_s / (_FLOATING_STEP_S if self._floats else _STEP_S))
        times_s = np.linspace(0.0, self.duration_s, steps + 1)
        left_out = {anatomy.names[joint] for joint in anatomy.neck if self._floats}
        poses = []
        for at_s in times_s.tolist():
            (pitch, yaw, roll), joints = turns.at(at_s), sketch_pose(shapes, figure, at_s).joints
            kept = {name: turn for name, turn in joints.items() if name not in left_out}
            root = as_quat(from_euler((pitch, roll, yaw), "XZY"))
            poses.append(Posed(kept | {anatomy.names[0]: root}))
        path = np.zeros((len(poses), 3)) if self._floats else self._path(figure, poses, times_s)
        return tuple(
            key_of(figure, at_s, pose._replace(pelvis=as_vec(pelvis)))
            for at_s, pose, pelvis in zip(times_s.tolist(), poses, path, strict=True)
        )

    def _path(self, figure: Figure, poses: list[Posed], times_s: Floats) -> Floats:
        """`(poses, 3)`, of the pelvis."""
        points = np.array([_undersides(figure, pose) for pose in poses])
        lowest, rows = points[..., 1].argmin(axis=1), np.arange(len(poses))
        flights = self._flights(times_s)
        slips = points[rows[1:], lowest[1:]] - points[rows[:-1], lowest[1:]]
        for start, end in flights:
            slips[start:end] = 0.0
        path = -np.cumsum(np.vstack([ZERO, slips]), axis=0)
        # What it has strayed is made up in the air, or else little by little.
        spans = flights or [(0, len(poses) - 1)]
        made_up = np.mean([np.interp(rows, span, (0.0, 1.0)) for span in spans], axis=0)
        path -= made_up[:, None] * path[-1]
        path[:, 1] = _undersides(figure, Posed({}))[:, 1].min() - points[rows, lowest, 1]
        for start, end in flights:
            aloft_s = times_s[start : end + 1] - times_s[start]
            level_m = np.linspace(path[start, 1], path[end, 1], len(aloft_s))
            thrown_m = level_m + GRAVITY_M_S2 / 2 * aloft_s * (aloft_s[-1] - aloft_s)
            path[start : end + 1, 1] = np.maximum(path[start : end + 1, 1], thrown_m)
        return np.asarray(path)

    def _flights(self, times_s: Floats) -> list[tuple[int, int]]:
        """The rows at which each leaves the ground and lands."""
        flies = [*(moment.flies for moment in self._moments), False]
        changes_s = [s for s, (a, b) in zip(self._times_s, pairwise(flies), strict=True) if a != b]
        rows = [int(np.abs(times_s - at_s).argmin()) for at_s in changes_s]
        return list(zip(rows[::2], rows[1::2], strict=True))


def _undersides(figure: Figure, posed: Posed) -> Floats:
    frames = Frames(anatomy_of(figure), posed)
    return np.array(
        [
            np.subtract(frames.carried(capsule.joint, end), (0.0, capsule.radius_m, 0.0))
            for capsule in capsules_of(figure)
            for end in (capsule.start, capsule.end)
        ]
    )
