import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from avatars_hanim.posing import SHOULDERS, Aids, Posed, Pull, Turn
from avatars_hanim.posing.solving.contacts import nearest_points
from character_data.rotations import (
    IDENTITY,
    X_AXIS,
    Z_AXIS,
    angle_between,
    from_axis_angle,
    from_euler,
    multiply,
)
from tests.avatars_hanim.figures import moved_by, skin
from tests.avatars_hanim.posing.posers import (
    HEAD,
    LEFT_FOOT,
    LEFT_HAND,
    RIGHT_HAND,
    STANDING,
    at,
    depth_in_skin_m,
    dragged,
    figure_called,
    over,
    past_limits_rad,
    whole,
)

TRUNK = ("sacroiliac", "vl5", "vl3", "vl1", "vt10", "vt6")
THROUGH = Aids(collisions=False)
vectors = st.tuples(*[st.floats(-1.0, 1.0)] * 3)


def arm_depth_m(figure, posed, joints=TRUNK):
    forearm = np.linspace(*(at(figure, posed, joint) for joint in ("l_elbow", LEFT_HAND)), 6)
    return depth_in_skin_m(figure, posed, joints, forearm).max()


@given(st.lists(vectors, min_size=4, max_size=4))
def test_no_two_points_of_two_segments_are_nearer_than_the_nearest(numbers):
    first, second = np.reshape(numbers, (2, 1, 2, 3))
    shares = np.linspace(0.0, 1.0, 101)[:, None]
    one, other = (segment[0, 0] + shares * segment[0, 1] for segment in (first, second))
    searched = np.linalg.norm(one[:, None] - other, axis=-1).min()
    assert searched - 0.02 < np.linalg.norm(nearest_points(first, second)[1]) < searched + 1e-4


@pytest.mark.parametrize("joint", ["l_shoulder", "r_elbow", "l_hip", "vc4", "humanoid_root"])
@pytest.mark.parametrize("axis", [(1, 0, 0), (0, 1, 0), (0.3, 0.2, -1)])
def test_a_joint_that_is_turned_round_and_round_never_jumps_or_leaves_its_limits(joint, axis):
    guide = figure_called("guide")
    turn = Turn(guide, STANDING, joint, THROUGH)
    start = whole(guide, STANDING).rotations[guide.skeleton.index[joint]]
    wanted = multiply(from_axis_angle(axis, np.arange(0.0, 7.0, 0.05)), start)
    turns = np.array([turn.to(rotation).joints[joint] for rotation in wanted])
    assert angle_between(turns[1:], turns[:-1]).max() < 5 * 0.05
    assert max(past_limits_rad(guide, Posed({joint: each})) for each in turns[::4]) < 1e-6


def test_a_joint_slides_along_a_limit_and_follows_exactly_once_it_is_back_inside():
    guide = figure_called("guide")
    turn = Turn(guide, STANDING, "l_hip", THROUGH)
    x, _, z, _ = turn.to(from_axis_angle((-0.5, 0, 1.2), 1.3)).joints["l_hip"]
    assert turn.blocked
    assert x < -0.2 < 0.3 < z
    inside = from_euler((-0.4, 0.2, 0.3))
    assert angle_between(turn.to(inside).joints["l_hip"], inside) < 1e-3
    assert not turn.blocked


def test_without_limits_a_knee_bends_forwards():
    guide, wrong = figure_called("guide"), from_axis_angle(X_AXIS, -1.0)
    held, freed = (Turn(guide, STANDING, "l_knee", Aids(limits)).to(wrong) for limits in (1, 0))
    assert angle_between(held.joints["l_knee"], IDENTITY) < 1e-3
    assert angle_between(freed.joints["l_knee"], wrong) < 1e-3


@pytest.mark.parametrize("name", ["child", "chef"])
def test_a_hand_that_is_dragged_through_the_belly_goes_round_it(name):
    figure = figure_called(name)
    belly = at(figure, STANDING, "vl3")
    for aids, inside in ((Aids(), False), (THROUGH, True)):
        poses = dragged(Pull(figure, STANDING, LEFT_HAND, aids), belly, step_m=0.04)
        assert (max(arm_depth_m(figure, posed) for posed in poses) > 0.01) == inside
    behind, front = np.add(belly, (0.05, 0.0, -0.2)), np.add(belly, (0.0, 0.1, 0.3))
    corners = np.add(belly, (0.3, 0.0, -0.1)), behind, front, np.add(front, (0.15, 0.0, 0.0)), front
    poses = dragged(Pull(figure, STANDING, LEFT_HAND, Aids()), *corners, step_m=0.015)
    wrists = [at(figure, posed, LEFT_HAND) for posed in poses]
    assert np.linalg.norm(np.diff(wrists, axis=0), axis=1).max() < 0.12
    assert at(figure, poses[-1], LEFT_HAND) == pytest.approx(front, abs=2e-3)


def test_one_fast_swing_does_not_carry_an_arm_through_the_body():
    guide, across = figure_called("guide"), from_axis_angle(Z_AXIS, -1.7)
    raised = Posed({"l_shoulder": from_axis_angle(Z_AXIS, 1.0), "l_elbow": IDENTITY})
    turn = Turn(guide, raised, "l_shoulder", Aids(limits=False))
    posed = over(raised, turn.to(across))
    assert turn.blocked
    assert arm_depth_m(guide, posed) < 0.0
    freed = Turn(guide, raised, "l_shoulder", Aids(limits=False, collisions=False)).to(across)
    assert angle_between(freed.joints["l_shoulder"], across) < 1e-3


def test_a_leg_does_not_pass_through_the_other():
    guide = figure_called("guide")
    straight = Posed(
        dict.fromkeys(("humanoid_root", "l_hip", "r_hip", "l_knee", "r_knee"), IDENTITY)
    )
    turn = Turn(guide, straight, "l_hip", Aids())
    for angle in np.linspace(0.0, -0.5, 10):
        posed = over(straight, turn.to(from_axis_angle(Z_AXIS, angle)))
        calf = np.linspace(*(at(guide, posed, joint) for joint in ("l_knee", LEFT_FOOT)), 8)
        assert depth_in_skin_m(guide, posed, ["r_hip", "r_knee"], calf).max() < 0.0


@pytest.mark.parametrize("out", [(0.4, 1.0, 0.1), (0.0, 1.05, 0.3), (0.1, 1.0, -0.3)])
def test_an_arm_that_is_already_in_the_body_can_be_taken_out_any_way(out):
    guide = figure_called("guide")
    sunk = dragged(Pull(guide, STANDING, LEFT_HAND, THROUGH), (0.02, 1.0, 0.03), step_m=0.03)[-1]
    assert arm_depth_m(guide, sunk) > 0.04
    posed = dragged(Pull(guide, sunk, LEFT_HAND, Aids()), out, posed=sunk, step_m=0.02)[-1]
    assert at(guide, posed, LEFT_HAND) == pytest.approx(out, abs=2e-3)


@pytest.mark.parametrize(
    ("touched", "corners"),
    [
        (("sacroiliac", "vl5"), [(0.25, 1.0, 0.0), (0.1, 1.0, 0.0)]),
        ((HEAD,), [(0.15, 1.3, 0.3), (0.03, 1.42, 0.05)]),
        ((RIGHT_HAND,), [(0.1, 1.1, 0.3), (-0.06, 1.1, 0.3)]),
    ],
    ids=["hip", "face", "other hand"],
)
def test_a_hand_gets_near_enough_to_touch(touched, corners):
    guide = figure_called("guide")
    ready = dragged(Pull(guide, STANDING, RIGHT_HAND, Aids()), (-0.05, 1.1, 0.3), step_m=0.03)[-1]
    ready = ready if touched == (RIGHT_HAND,) else STANDING
    posed = dragged(Pull(guide, ready, LEFT_HAND, Aids()), *corners, posed=ready, step_m=0.02)[-1]
    hand = [name for name in guide.skeleton.names if name[0] == "l" and "carp" in name]
    points = skin(guide, whole(guide, posed))[moved_by(guide, *hand) > 0.5]
    other = [name.replace("l_", "r_", 1) for name in hand] if touched == (RIGHT_HAND,) else touched
    assert -0.01 < depth_in_skin_m(guide, posed, other, points).max() < 0.035


def test_a_dragged_foot_stays_on_top_of_the_floor():
    guide = figure_called("guide")
    crouched = Pull(guide, STANDING, "humanoid_root", THROUGH).to((0.0, 0.65, -0.1))
    pull = Pull(guide, crouched, LEFT_FOOT, Aids())
    posed = dragged(pull, (0.2, -0.3, 0.2), posed=crouched, step_m=0.03)[-1]
    assert skin(guide, whole(guide, posed))[:, 1].min() > -0.025
    assert at(guide, posed, LEFT_FOOT)[2] > 0.1


def test_a_hanging_arm_gives_way_to_a_side_bend_only_if_it_may_be_leased():
    guide, sideways = figure_called("loa 1"), from_axis_angle(Z_AXIS, -0.55)
    polite = Turn(guide, STANDING, "vl5", Aids(yielding=SHOULDERS))
    assert set(polite.joints) == {"vl5", *SHOULDERS}
    posed = polite.to(sideways)
    assert not polite.blocked
    assert set(posed.joints) == {"vl5", "l_shoulder"}
    alone = Turn(guide, STANDING, "vl5", Aids())
    assert set(alone.to(sideways).joints) == {"vl5"}
    assert alone.blocked
