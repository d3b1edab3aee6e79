import subprocess
import sys

import numpy as np
import pytest

from avatars_hanim.posing import (
    GESTURES,
    HAND_SHAPES,
    POSES,
    Posed,
    hand_shape,
    performance_s,
    performed,
    sketch_pose,
)
from character_data import joint_positions, skin_matrices
from tests.avatars_hanim.figures import moved_by, skin
from tests.avatars_hanim.posing.posers import (
    HEAD,
    IMPORTED,
    LEFT_FOOT,
    LEFT_HAND,
    ODD,
    RIGHT_FOOT,
    RIGHT_HAND,
    STANDING,
    at,
    depth_in_skin_m,
    figure_called,
    past_limits_rad,
    slipped_m,
    whole,
)

PEOPLE = ["child", "chef", pytest.param(IMPORTED, marks=pytest.mark.long)]
AIRBORNE = {"hooray", "flying", "jump"}
WITH_LEGS = {"bow", "jump", "dance"}


def frames(figure, name, step_s=0.06):
    sketch = GESTURES[name]
    moments = np.arange(0.0, performance_s(sketch) + step_s, step_s)
    return [performed(sketch, figure, at_s, False, STANDING) for at_s in moments]


def lowest_m(figure, posed):
    return skin(figure, whole(figure, posed))[:, 1].min()


@pytest.mark.parametrize("name", PEOPLE)
def test_every_pose_is_legal_and_stands_on_the_ground(name):
    figure = figure_called(name)
    assert len(POSES) >= 16
    for pose, sketch in POSES.items():
        posed = sketch_pose(sketch, figure)
        assert past_limits_rad(figure, posed) < 1e-6, pose
        low_m = lowest_m(figure, posed)
        assert low_m > 0.05 if pose in AIRBORNE else abs(low_m) < 0.025, pose


@pytest.mark.parametrize("name", PEOPLE)
def test_every_gesture_is_legal_and_smooth_and_ends_where_it_began(name):
    figure = figure_called(name)
    assert len(GESTURES) >= 10
    for gesture in GESTURES:
        poses = frames(figure, gesture)
        assert max(past_limits_rad(figure, posed) for posed in poses[6:-8]) < 1e-6, gesture
        matrices = [skin_matrices(figure.skeleton, whole(figure, posed)) for posed in poses]
        places = joint_positions(figure.skeleton, np.array(matrices))
        steps_m = np.linalg.norm(np.diff(places, axis=0), axis=-1).max(axis=1)
        assert max(steps_m[0], steps_m[-1]) < 0.01, gesture
        assert steps_m.max() < 0.6, gesture
        assert np.abs(places[0] - places[-1]).max() < 1e-6, gesture


@pytest.mark.parametrize("name", PEOPLE)
@pytest.mark.parametrize("gesture", sorted(WITH_LEGS))
def test_feet_neither_sink_nor_float(name, gesture):
    figure = figure_called(name)
    lows_m = [lowest_m(figure, posed) for posed in frames(figure, gesture, 0.17)]
    assert min(lows_m) > -0.02
    assert max(lows_m) > 0.15 if gesture in AIRBORNE else max(lows_m) < 0.015


def test_the_other_gestures_leave_the_legs_to_whatever_moves_them():
    child = figure_called("child")
    for gesture, sketch in GESTURES.items():
        posed = sketch_pose(sketch, child, 0.8)
        still = max(slipped_m(child, STANDING, posed, "l_knee"), *map(abs, posed.pelvis)) == 0.0
        assert still == (not sketch.uses_legs) == (gesture not in WITH_LEGS), gesture
        assert not still or not {"humanoid_root", "l_hip", "r_knee"} & set(posed.joints), gesture


def test_someone_in_a_wheelchair_stays_in_it():
    artist = figure_called("artist")
    for sketch in (GESTURES["jump"], GESTURES["dance"], POSES["flying"], POSES["sitting"]):
        posed = sketch_pose(sketch, artist, 1.1)
        assert max(slipped_m(artist, STANDING, posed, j) for j in (LEFT_FOOT, RIGHT_FOOT)) == 0.0
        assert slipped_m(artist, STANDING, posed, RIGHT_HAND) > 0.05


@pytest.mark.parametrize("name", ODD)
def test_a_figure_with_parts_missing_does_what_it_can(name):
    figure = figure_called(name)
    for sketch in (*(POSES[n] for n in ("thinker", "crouch", "sitting", "hero")), GESTURES["bow"]):
        posed = sketch_pose(sketch, figure, 1.2)
        assert set(posed.joints) <= set(figure.skeleton.names)
        assert past_limits_rad(figure, posed) < 1e-6


@pytest.mark.parametrize("name", PEOPLE)
def test_clapping_hands_meet(name):
    figure = figure_called(name)
    poses = frames(figure, "clap", 0.03)
    gaps_m = [np.linalg.norm(at(figure, p, LEFT_HAND) - at(figure, p, RIGHT_HAND)) for p in poses]
    met = poses[int(np.argmin(gaps_m))]
    palm = skin(figure, whole(figure, met))[moved_by(figure, LEFT_HAND) > 0.5]
    assert -0.012 < depth_in_skin_m(figure, met, [RIGHT_HAND], palm).max() < 0.015


def test_gestures_do_what_they_are_called():
    child = figure_called("child")

    def path(gesture, joint):
        return np.array([at(child, posed, joint) for posed in frames(child, gesture, 0.1)])

    eyes_m = at(child, STANDING, HEAD)[1]
    assert path("wave", RIGHT_HAND)[:, 1].max() > eyes_m
    assert min(path("cheer", hand)[:, 1].max() for hand in (LEFT_HAND, RIGHT_HAND)) > eyes_m + 0.1
    assert path("bow", HEAD)[:, 1].min() < eyes_m - 0.12
    assert np.ptp(path("shrug", "l_shoulder")[:, 1]) > 0.02
    for gesture, axis in (("nod", 0), ("shake the head", 1)):
        turns = np.array([posed.joints[HEAD] for posed in frames(child, gesture)[1:-3]])
        assert np.ptp(turns[:, :3], axis=0).argmax() == axis


@pytest.mark.parametrize("name", ["guide", pytest.param("gltf/Xbot.glb", marks=pytest.mark.long)])
@pytest.mark.parametrize("side", "lr")
def test_hand_shapes_straighten_the_right_fingers(name, side):
    figure = figure_called(name)

    def straight(shape):
        posed, joints = Posed(hand_shape(figure, side, shape)), ("metacarpo", "carpal_distal_inter")
        assert past_limits_rad(figure, posed) < 1e-6
        wrist = at(figure, posed, f"{side}_radiocarpal")
        return "".join(
            str(digit)
            for digit in range(2, 6)
            for places in [[at(figure, posed, f"{side}_{j}phalangeal_{digit}") for j in joints]]
            if np.divide(*np.linalg.norm(places - wrist, axis=1)) < 0.72
        )

    found = {shape: straight(shape) for shape in HAND_SHAPES}
    wanted = {"open": "2345", "fist": "", "point": "2", "thumbs up": "", "peace": "23", "OK": "345"}
    assert {shape: found[shape] for shape in wanted} == wanted


@pytest.mark.parametrize(("shape", "touch"), [("OK", True), ("pinch", True), ("relaxed", False)])
def test_finger_and_thumb_touch_in_a_pinch(shape, touch):
    guide = figure_called("guide")
    points = skin(guide, whole(guide, Posed(hand_shape(guide, "r", shape))))
    thumb, finger = (
        points[moved_by(guide, joint) > 0.9]
        for joint in ("r_carpal_interphalangeal_1", "r_carpal_distal_interphalangeal_2")
    )
    assert (np.linalg.norm(thumb[:, None] - finger, axis=-1).min() < 0.006) == touch


def test_a_hand_with_no_fingers_has_no_shape_and_an_unknown_shape_is_named():
    assert hand_shape(figure_called("loa 1"), "l", "fist") == {}
    with pytest.raises(ValueError, match="'paw'"):
        hand_shape(figure_called("loa 1"), "l", "paw")


@pytest.mark.long
def test_importing_works_out_no_pose():
    check = "import avatars_hanim.posing as p; assert not p.anatomy._ANATOMIES"
    subprocess.run([sys.executable, "-c", check], check=True)
