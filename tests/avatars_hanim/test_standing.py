import numpy as np
import pytest

from avatars_hanim import WAVE_S, cast_figure, cast_names, standing_pose
from character_data.rotations import angle_between
from tests.avatars_hanim.figures import bare_skeleton, matrix, skin, where


def facing(figure, look_at):
    return matrix(figure, standing_pose(figure, 0.0, look_at), "skullbase")[:3, 2]


@pytest.mark.parametrize("name", cast_names())
def test_an_idle_figure_sways_while_its_feet_stay_on_the_ground(name):
    figure = cast_figure(name)
    poses = [standing_pose(figure, time_s) for time_s in range(12)]

    def wander_m(joint):
        return np.ptp([where(figure, pose, joint) for pose in poses], axis=0).max()

    assert 0.005 < wander_m("skullbase") < 0.06
    assert max(wander_m("l_talocrural"), wander_m("r_talocrural")) < 0.004
    assert skin(figure, poses[0])[:, 1].min() == pytest.approx(0.0, abs=0.004)


@pytest.mark.parametrize("point", [(3, 1.5, 3), (-2, 1.5, 4), (0, 0.5, 3), (1, 3, 4)])
def test_the_head_turns_to_what_it_looks_at(point):
    figure = cast_figure("guide")
    wanted = np.subtract(point, (0, 1.55, 0))

    assert facing(figure, point) @ wanted / np.linalg.norm(wanted) > np.cos(np.radians(8))


def test_following_someone_who_circles_it_the_head_neither_snaps_nor_turns_too_far():
    figure = cast_figure("guide")
    bearings = np.radians(np.arange(0, 361, 2))

    ways = np.array([facing(figure, (3 * np.sin(b), 1.5, 3 * np.cos(b))) for b in bearings])

    assert np.degrees(np.arccos(ways[:, 2])).max() < 80
    assert np.degrees(np.linalg.norm(np.diff(ways, axis=0), axis=1)).max() < 5


@pytest.mark.parametrize("figure", [cast_figure("child"), cast_figure("artist"), bare_skeleton(1)])
def test_a_wave_raises_a_hand_swings_it_and_lowers_it_without_a_jump(figure):
    times_s = np.arange(-0.1, WAVE_S + 0.1, 1 / 60)
    hand = np.array(
        [where(figure, standing_pose(figure, 0.0, None, t), "r_radiocarpal") for t in times_s]
    )
    idle = standing_pose(figure, 0.0)
    raised = hand[(times_s > 0.3 * WAVE_S) & (times_s < 0.7 * WAVE_S)]

    assert raised[:, 1].min() > where(figure, idle, "r_shoulder")[1]
    assert np.ptp(raised[:, 0]) > 0.05
    assert np.linalg.norm(np.diff(hand, axis=0), axis=1).max() < 0.06
    assert hand[0] == pytest.approx(where(figure, idle, "r_radiocarpal"))
    assert hand[-1] == pytest.approx(hand[0])


@pytest.mark.parametrize("name", ["guide", "child", "artist"])
@pytest.mark.parametrize("wave_s", [None, 1.2, 1.45])
def test_standing_and_waving_stay_within_human_range(name, wave_s):
    figure = cast_figure(name)
    rotations = standing_pose(figure, 0.0, (3, 1, 1), wave_s).rotations

    beyond = np.degrees(angle_between(rotations, figure.skeleton.limits.clamp(rotations)))

    assert {j: a for j, a in zip(figure.skeleton.names, beyond, strict=True) if a > 10} == {}


def test_looking_round_does_not_swing_arms_that_a_file_hung_from_the_skull():
    figure = bare_skeleton(1, hang={"l_shoulder": "skullbase", "r_shoulder": "skullbase"})

    ahead, aside = (standing_pose(figure, 0.0, point) for point in (None, (3, 1.5, 0)))

    assert where(figure, aside, "l_elbow") == pytest.approx(where(figure, ahead, "l_elbow"))


@pytest.mark.parametrize(
    "figure", [bare_skeleton(0), bare_skeleton(4), bare_skeleton(1, without=("l_knee", "vl5"))]
)
def test_any_skeleton_can_stand_look_and_wave(figure):
    pose = standing_pose(figure, 1.7e9, (0, 0, 0), 1.0)

    assert np.linalg.norm(pose.rotations, axis=-1) == pytest.approx(1.0)
