"""Figures to pose, and measurements that owe nothing to the solver."""

from functools import cache

import numpy as np
import pytest
from scipy.spatial import ConvexHull

from avatars_hanim import cast_figure, standing_pose
from avatars_hanim.posing import Posed
from character_data import Pose, human_limits
from character_data.formats import load_figure
from character_data.rotations import angle_between
from tests.avatars_hanim.figures import bare_skeleton, matrix, moved_by, skin, where
from tests.conftest import SHARED_DATA

STANDING = Posed({})
LEFT_HAND, RIGHT_HAND = "l_radiocarpal", "r_radiocarpal"
LEFT_FOOT, RIGHT_FOOT = "l_talocrural", "r_talocrural"
HEAD, ROOT = "skullbase", "humanoid_root"
IMPORTED = "hanim/JinLOA4.x3d"
_BARE = {
    "loa 0": {"loa": 0},
    "loa 1": {"loa": 1},
    "loa 4": {"loa": 4},
    "tiny": {"loa": 2, "scale": 0.1},
    "one-armed": {"loa": 2, "without": ("r_elbow", "l_knee", "skullbase")},
    "armless": {"loa": 1, "without": ("l_shoulder", "r_shoulder")},
    "arms on the skull": {"loa": 1, "hang": {"l_shoulder": "skullbase"}},
}
ODD = tuple(_BARE)


@cache
def figure_called(name):
    if name in _BARE:
        return bare_skeleton(**_BARE[name])
    if "/" not in name:
        return cast_figure(name)
    if not SHARED_DATA.is_dir():
        pytest.skip("the sample files are not in ../shared/data")
    return load_figure(SHARED_DATA / name)


@cache
def _stance(figure):
    return standing_pose(figure, 0.0)


def over(posed, change):
    return Posed({**posed.joints, **change.joints}, change.pelvis)


def whole(figure, posed):
    stance = _stance(figure)
    rotations = figure.skeleton.rotations(posed.joints, stance.rotations)
    return Pose(rotations, stance.root_offset + posed.pelvis)


def at(figure, posed, joint):
    return where(figure, whole(figure, posed), joint)


def slipped_m(figure, before, after, joint):
    """How far a segment has gone, counting a radian of turn as a tenth of a metre."""
    turns = [matrix(figure, whole(figure, posed), joint)[:3, :3] for posed in (before, after)]
    moved_m = np.linalg.norm(at(figure, after, joint) - at(figure, before, joint))
    return moved_m + 0.1 * np.abs(turns[0] - turns[1]).max()


def past_limits_rad(figure, posed):
    skeleton = figure.skeleton
    rotations = skeleton.rotations(posed.joints)
    allowed = (skeleton.limits or human_limits(skeleton)).clamp(rotations)
    return angle_between(allowed, rotations).max()


def line(start, end, step_m=0.01):
    steps = int(np.linalg.norm(np.subtract(end, start)) / step_m) + 2
    return np.linspace(start, end, steps)[1:]


def dragged(pull, *corners, posed=STANDING, step_m=0.01):
    """The pose after each move of a finger that goes through these points."""
    points = [pull.point, *corners]
    return [
        over(posed, pull.to(point))
        for start, end in zip(points, corners, strict=False)
        for point in line(start, end, step_m)
    ]


def depth_in_skin_m(figure, posed, joints, points):
    """How far each point is inside the hull of the skin on these joints; outside, below zero."""
    hull = ConvexHull(skin(figure, whole(figure, posed))[moved_by(figure, *joints) > 0.5])
    return -(np.atleast_2d(points) @ hull.equations[:, :3].T + hull.equations[:, 3]).max(axis=1)
