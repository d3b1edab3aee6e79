from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from avatars_hanim.posing import (
    POSES,
    SHOULDERS,
    Aids,
    Posed,
    Pull,
    Turn,
    handles,
    pinnable,
    sketch_pose,
)
from character_data import Figure, JointLimits, human_limits
from character_data.rotations import X_AXIS, Z_AXIS, angle_between, from_axis_angle, from_euler
from greenway.bench import tablet_ik
from tests.avatars_hanim.figures import skin, where
from tests.avatars_hanim.posing.posers import (
    HEAD,
    IMPORTED,
    LEFT_FOOT,
    LEFT_HAND,
    ODD,
    RIGHT_FOOT,
    RIGHT_HAND,
    ROOT,
    STANDING,
    at,
    dragged,
    figure_called,
    over,
    past_limits_rad,
    slipped_m,
    whole,
)

THROUGH = Aids(collisions=False)
LEFT_ARM = ["l_sternoclavicular", "l_acromioclavicular", "l_shoulder", "l_elbow"]
offsets = st.tuples(*[st.floats(-1.0, 1.0)] * 3)


@pytest.mark.parametrize("name", ["child", "artist", "loa 1", "loa 4", IMPORTED])
def test_a_hand_reaches_wherever_a_legal_pose_puts_it(name):
    figure = figure_called(name)
    for target in where(figure, tablet_ik.legal_poses(figure, LEFT_ARM, 40, seed=2), LEFT_HAND):
        posed = Pull(figure, STANDING, LEFT_HAND, THROUGH).to(target)
        assert np.linalg.norm(at(figure, posed, LEFT_HAND) - target) < 1e-3
        assert past_limits_rad(figure, posed) < 1e-6


@pytest.mark.long
def test_the_benchmark_finds_every_reach_exact_and_legal():
    figures = tablet_ik.measure(quick=True)
    assert figures["ik_error_mm"] < 1.0
    assert figures["ik_past_limits_deg"] == 0.0


@settings(max_examples=40)
@given(
    st.sampled_from(["guide", "artist", *ODD]),
    st.integers(0, 5),
    st.lists(offsets, min_size=1, max_size=2),
    st.sets(st.sampled_from([LEFT_HAND, RIGHT_HAND, LEFT_FOOT, RIGHT_FOOT])),
)
def test_any_pull_keeps_to_its_joints_its_limits_and_its_pins(name, which, moves, pins):
    figure = figure_called(name)
    handle = handles(figure)[which % len(handles(figure))]
    pull = Pull(figure, STANDING, handle, Aids(pins=frozenset(pins)))
    start = np.array(pull.point)
    for move in moves:
        before_m = np.linalg.norm(start + move - pull.point)
        posed = pull.to(start + move)
        assert set(posed.joints) == set(pull.joints)
        assert pull.moves_pelvis or not any(posed.pelvis)
        assert past_limits_rad(figure, posed) < 1e-6
        assert np.linalg.norm(start + move - pull.point) <= before_m + 1e-9
        for pin in (pins & set(pinnable(figure))) - {handle}:
            assert slipped_m(figure, STANDING, posed, pin) < 2e-3


def test_a_reach_asks_for_its_own_limb_and_the_pinned_ones_that_it_would_move():
    guide, pins = figure_called("guide"), Aids(pins=frozenset({LEFT_HAND, RIGHT_FOOT}))
    assert list(Pull(guide, STANDING, LEFT_HAND, pins).joints) == LEFT_ARM
    by_the_head = set(Pull(guide, STANDING, HEAD, pins).joints)
    assert {"vl5", "vt6", "vc4", HEAD, *LEFT_ARM, LEFT_HAND} <= by_the_head
    assert not by_the_head & {"r_shoulder", "r_hip"}
    assert Turn(guide, STANDING, "r_shoulder", pins).joints == ("r_shoulder",)


def test_handles_are_what_the_figure_has():
    guide = figure_called("guide")
    assert {RIGHT_HAND, ROOT} <= set(handles(guide))
    assert set(handles(figure_called("artist"))) == {LEFT_HAND, RIGHT_HAND, HEAD}
    assert set(handles(figure_called("one-armed"))) == {LEFT_HAND, RIGHT_FOOT, ROOT}
    with pytest.raises(ValueError, match="not by 'l_elbow'"):
        Pull(guide, STANDING, "l_elbow", Aids())


@pytest.mark.parametrize("aids", [Aids(), Aids(limits=False, collisions=False)])
def test_an_elbow_never_flips_though_the_arm_straightens_and_goes_overhead(aids):
    guide = figure_called("guide")
    corners = [(0.2, 1.1, 0.3), (0.3, 1.2, 0.8), (0.2, 1.3, 0.3), (0.2, 2, 0), (0.7, 1.2, -0.2)]
    poses = dragged(Pull(guide, STANDING, LEFT_HAND, aids), *corners, (0.3, 1, 0.1))
    elbows = [at(guide, posed, "l_elbow") for posed in [STANDING, *poses]]
    # From straight, a centimetre at the wrist moves the elbow by sqrt(0.01 * 0.24) = 0.049 m.
    assert np.linalg.norm(np.diff(elbows, axis=0), axis=1).max() < 0.06
    assert at(guide, poses[-1], LEFT_HAND) == pytest.approx((0.3, 1, 0.1), abs=1e-3)


def test_a_reach_starts_from_the_elbow_as_it_was_left():
    guide = figure_called("guide")
    winged = Posed(
        {"l_shoulder": from_euler((0, 0, 1.3)), "l_elbow": from_axis_angle(X_AXIS, -1.6)}
    )
    pull = Pull(guide, winged, LEFT_HAND, Aids())
    posed = over(winged, pull.to(np.add(pull.point, (0, 0.01, 0))))
    assert np.linalg.norm(at(guide, posed, "l_elbow") - at(guide, winged, "l_elbow")) < 0.02


def test_an_elbow_hangs_and_a_knee_leads():
    guide = figure_called("guide")
    arm = dragged(Pull(guide, STANDING, LEFT_HAND, Aids()), (0.15, 1.3, 0.3))[-1]
    assert at(guide, arm, "l_elbow")[1] < 1.2
    leg = dragged(Pull(guide, STANDING, LEFT_FOOT, Aids()), (0.1, 0.45, 0.0))[-1]
    assert at(guide, leg, "l_knee")[2] > 0.25


def test_an_arm_points_straight_at_what_it_cannot_reach():
    guide, target = figure_called("guide"), np.array([1.5, 1.6, 1.0])
    pull = Pull(guide, STANDING, LEFT_HAND, Aids())
    posed = dragged(pull, target, step_m=0.03)[-1]
    shoulder, wrist = (at(guide, posed, joint) for joint in ("l_shoulder", LEFT_HAND))
    bones = np.diff([at(guide, STANDING, j) for j in ("l_shoulder", "l_elbow", LEFT_HAND)], axis=0)
    least_m = np.linalg.norm(target - shoulder) - np.linalg.norm(bones, axis=1).sum()
    assert np.linalg.norm(target - wrist) < least_m + 0.005
    assert pull.blocked


def test_without_limits_a_leg_goes_where_no_hip_does():
    guide, behind = figure_called("guide"), (0.1, 1.2, -0.6)
    held, freed = (
        Pull(guide, STANDING, LEFT_FOOT, Aids(limits, collisions=False)).to(behind)
        for limits in (True, False)
    )
    assert np.linalg.norm(at(guide, held, LEFT_FOOT) - behind) > 0.1
    assert at(guide, freed, LEFT_FOOT) == pytest.approx(behind, abs=1e-3)


def test_limits_that_a_file_gives_in_axes_of_its_own_hold():
    skeleton = figure_called("loa 1").skeleton
    human = human_limits(skeleton)
    tilted = JointLimits(
        human.low, human.high, from_euler(np.tile((0.2, 0.3, 0), (len(skeleton), 1)))
    )
    figure = Figure("tilted", replace(skeleton, limits=tilted), ())
    for target in where(figure, tablet_ik.legal_poses(figure, LEFT_ARM, 10, seed=3), LEFT_HAND):
        posed = Pull(figure, STANDING, LEFT_HAND, THROUGH).to(target)
        assert np.linalg.norm(at(figure, posed, LEFT_HAND) - target) < 1e-3
        assert past_limits_rad(figure, posed) < 1e-6


def test_a_point_that_is_no_number_moves_nothing():
    guide = figure_called("guide")
    posed = Pull(guide, STANDING, LEFT_HAND, Aids()).to((np.nan, 0.0, np.inf))
    assert slipped_m(guide, STANDING, posed, LEFT_HAND) < 1e-3


def test_a_hand_stays_under_the_finger_while_someone_else_bends_the_back():
    guide, target = figure_called("guide"), (0.3, 1.1, 0.3)
    pull = Pull(guide, STANDING, LEFT_HAND, Aids())
    bent = over(dragged(pull, target)[-1], Posed({"vl5": from_axis_angle(X_AXIS, 0.04)}))
    assert np.linalg.norm(at(guide, bent, LEFT_HAND) - target) > 0.01
    assert at(guide, over(bent, pull.to(target, bent)), LEFT_HAND) == pytest.approx(
        target, abs=1e-3
    )


@pytest.mark.parametrize("name", ["loa 1", "guide", "loa 4"])
def test_the_head_bends_every_vertebra_the_same_way(name):
    figure = figure_called(name)
    pull = Pull(figure, STANDING, HEAD, THROUGH)
    target = np.add(pull.point, (0.0, -0.1, 0.3))
    posed = dragged(pull, target, step_m=0.03)[-1]
    assert (at(figure, posed, HEAD) - at(figure, STANDING, HEAD))[2] > 0.18
    assert set(posed.joints) == {n for n in figure.skeleton.names if n[0] == "v"} | {HEAD}
    assert all(turn[0] * turn[3] > 0.003 for turn in posed.joints.values())


@pytest.mark.parametrize("name", ["child", IMPORTED])
@pytest.mark.parametrize("way", [(0, -1, 0), (0, 1, 0), (1, 0, 0), (0, -1, -0.6)])
def test_the_pelvis_goes_as_far_as_planted_feet_and_the_floor_let_it(name, way):
    figure = figure_called(name)
    pull = Pull(figure, STANDING, ROOT, Aids(yielding=SHOULDERS))
    posed = pull.to(np.add(pull.point, way))
    assert pull.blocked
    assert max(slipped_m(figure, STANDING, posed, foot) for foot in (LEFT_FOOT, RIGHT_FOOT)) < 2e-3
    assert skin(figure, whole(figure, posed))[:, 1].min() > -0.03
    gone_m = np.dot(posed.pelvis, way) / np.linalg.norm(way)
    assert gone_m < 0.02 if way[1] > 0 else gone_m > 0.25


def test_a_figure_in_the_air_comes_down_as_far_as_the_floor():
    guide = figure_called("guide")
    jumping = sketch_pose(POSES["hooray"], guide)
    pull = Pull(guide, jumping, ROOT, THROUGH)
    posed = over(jumping, pull.to(np.add(pull.point, (0, -2, 0))))
    assert abs(skin(guide, whole(guide, posed))[:, 1].min()) < 0.04


def test_a_pinned_hand_stays_while_the_back_turns_and_stops_it_at_arms_length():
    guide, aids = figure_called("guide"), Aids(collisions=False, pins=frozenset({LEFT_HAND}))
    reaching = dragged(Pull(guide, STANDING, LEFT_HAND, Aids()), (0.5, 1.3, 0.1))[-1]
    turn, wanted = Turn(guide, reaching, ROOT, aids), from_axis_angle(Z_AXIS, 1.2)
    posed = over(reaching, turn.to(wanted))
    assert slipped_m(guide, reaching, posed, LEFT_HAND) < 2e-3
    assert 0.3 < angle_between(posed.joints[ROOT], wanted) < 1.05
    assert turn.blocked


def test_hands_pinned_on_the_hips_let_the_back_bend():
    guide, hands = figure_called("guide"), frozenset({LEFT_HAND, RIGHT_HAND})
    hero = sketch_pose(POSES["hero"], guide)
    pull = Pull(guide, hero, HEAD, Aids(pins=hands))
    posed = dragged(pull, np.add(pull.point, (0.2, -0.05, 0)), posed=hero, step_m=0.03)[-1]
    assert (at(guide, posed, HEAD) - at(guide, hero, HEAD))[0] > 0.12
    assert max(slipped_m(guide, hero, posed, hand) for hand in hands) < 2e-3


@settings(max_examples=6)
@given(st.sampled_from([LEFT_HAND, RIGHT_FOOT]), st.lists(offsets, min_size=2, max_size=2))
def test_no_drag_makes_a_limb_jump_even_through_the_body_and_past_its_limits(handle, corners):
    child = figure_called("child")
    side = handle[:2]
    limb = ("shoulder", "elbow") if handle == LEFT_HAND else ("hip", "knee")
    top, middle, end = (at(child, STANDING, j) for j in (*(side + n for n in limb), handle))
    length_m = np.linalg.norm(middle - top) + np.linalg.norm(end - middle)
    pull = Pull(child, STANDING, handle, Aids())
    poses = dragged(pull, *(top + length_m * np.array(corners)), step_m=0.03 * length_m)
    middles = [at(child, posed, side + limb[1]) for posed in [STANDING, *poses]]
    assert np.linalg.norm(np.diff(middles, axis=0), axis=1).max() < 0.2 * length_m
