"""Whatever is asked and whenever it is cut, a figure moves smoothly and as a person can."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from avatars_hanim import acting, cast_figure
from avatars_hanim.acting import contact_s, in_hands, over_s, parts, stopped, timed
from avatars_hanim.acting.timing import TIMINGS
from avatars_hanim.motion.standing import standing_pose
from character_data import Figure, Skeleton, human_limits
from character_data.formats.reading import load_figure
from character_data.limits import swing_and_twist
from character_data.rotations import angle_between
from network_layer.kinds.acting import Step
from tests.avatars_hanim.acting import stage
from tests.avatars_hanim.acting.stage import START_S, TAKES, UPPER_BODY
from tests.avatars_hanim.figures import bare_skeleton

WAITER = cast_figure("waiter")
ODD_FIGURES = (
    WAITER,
    cast_figure("artist"),
    bare_skeleton(0),
    bare_skeleton(1, scale=0.05),
    bare_skeleton(1, without=("r_elbow", "l_knee", "skullbase")),
    bare_skeleton(2, scale=30.0, without=("vl5", "vl3", "vl1", "vt10", "vt6", "vt1")),
    Figure("a ball", Skeleton(("ball",), np.array([-1]), np.zeros((1, 3))), ()),
)


def check_motion(take, from_s, to_s, frame_s=1 / 30, past_limits_deg=10.0):
    base = standing_pose(take.figure, 0.0)
    moments = [take.at(t, base) for t in np.arange(from_s - frame_s, to_s + 2 * frame_s, frame_s)]
    rotations = np.array([moment.acted.pose.rotations for moment in moments])
    joints = np.array([moment.joints for moment in moments])
    # A brisk arm turns at about 10 rad/s, and its hand goes at 5 m/s.
    assert angle_between(rotations[1:], rotations[:-1]).max() < 15.0 * frame_s
    assert np.linalg.norm(np.diff(joints, axis=0), axis=-1).max() < 6.5 * frame_s
    limits, angles = human_limits(take.figure.skeleton), swing_and_twist(rotations)
    assert np.degrees(np.maximum(angles - limits.high, limits.low - angles).max()) < past_limits_deg
    return joints


@pytest.mark.parametrize("name", TAKES)
def test_an_action_moves_smoothly_within_the_human_range(name):
    take = TAKES[name](WAITER)
    joints = check_motion(take, START_S, take.ends_s, 1 / 20, past_limits_deg=5.0)
    assert np.ptp(joints, axis=0).max() > 0.05


def check_cut(figure, name, share):
    take = TAKES[name](figure)
    cut_s = START_S + share * (take.ends_s - START_S)
    cut = take.cut(cut_s)
    if name in ("pick_up", "pick_up pitcher", "pick_up from floor", "pick_up seated", "take"):
        cut.steps = [step for step in cut.steps if step.action != "carry" or step.starts_s < cut_s]
    ends_s = max(over_s(step) for step in cut.steps)
    assert cut.at(cut_s - 0.01).joints == pytest.approx(take.at(cut_s - 0.01).joints)
    check_motion(cut, cut_s, ends_s, 1 / 20)
    base = standing_pose(figure, 0.0)
    assert cut.at(ends_s + 1e-6, base).acted.pose is base


@pytest.mark.parametrize(
    "name", ["wave", "pick_up from floor", "give", "drink", "open", "lie_down"]
)
def test_an_action_that_is_cut_eases_out(name):
    check_cut(WAITER, name, 0.45)


@pytest.mark.long
@pytest.mark.parametrize("name", TAKES)
def test_every_action_can_be_cut_at_any_moment(name):
    for share in (0.03, 0.2, 0.4, 0.55, 0.7, 0.9):
        check_cut(WAITER, name, share)


@pytest.mark.long
@pytest.mark.parametrize(
    "source", ["child", "grandmother", "artist", "hanim/JinLOA4.x3d", "gltf/Xbot.glb"]
)
def test_other_figures_do_every_action(source, request):
    imported = "/" in source
    shared = request.getfixturevalue("shared_data") if imported else None
    figure = load_figure(shared / source) if imported else cast_figure(source)
    for name in UPPER_BODY if source == "artist" else TAKES:
        take = TAKES[name](figure)
        check_motion(take, START_S, take.ends_s, 1 / 20)


@pytest.mark.parametrize("name", ["sit at table", "climb", "climb down"])
def test_one_who_is_stopped_early_goes_back_to_the_mark(name):
    take = TAKES[name](WAITER).cut(START_S + 1.7)
    assert take.root(START_S + 1.7).position != pytest.approx(take.mark.position, abs=0.2)
    assert take.root(over_s(take.steps[0])).position == pytest.approx(take.mark.position, abs=1e-3)


def test_a_climb_that_is_nearly_done_is_finished():
    step = stage.climbing(WAITER).steps[0]
    assert stopped(step, START_S + 6.0) == step


def test_a_glass_changes_hands_only_if_the_hand_got_there():
    up = timed(Step("pick_up", START_S, side="l", item="glass"))
    down = replace(up, action="put_down")
    meets_s, carry = contact_s(up), stage.carrying("glass", "l")
    assert in_hands([up], meets_s - 0.01) == {}
    assert in_hands([up], meets_s) == {"l": "glass"}
    assert in_hands([stopped(up, meets_s - 0.01)], meets_s + 0.1) == {}
    assert in_hands([carry, down], meets_s) == {}
    assert in_hands([carry, stopped(down, meets_s - 0.01)], meets_s + 9.0) == {"l": "glass"}


def test_a_held_posture_runs_into_the_next_action_without_a_jump():
    take = stage.at_table(WAITER, timed(Step("wave", START_S)))
    for edge_s in (START_S - 7.0, START_S, take.ends_s):
        before, after = (take.at(edge_s + step_s).joints for step_s in (-1e-4, 1e-4))
        assert after == pytest.approx(before, abs=1e-3)


def test_a_latecomer_sees_what_everyone_sees():
    watched, joined = (stage.lying(replace(WAITER)) for _ in range(2))
    for time_s in np.arange(START_S, START_S + 7.0, 0.5):
        watched.at(time_s)
    assert watched.at(START_S + 7.3).joints == pytest.approx(joined.at(START_S + 7.3).joints)


def test_actions_on_different_parts_run_side_by_side():
    wave, point = Step("wave", START_S, side="l"), TAKES["point"](WAITER).steps[0]
    assert not parts(wave) & parts(point)
    assert parts(wave) & parts(Step("climb", START_S))
    both = stage.Take(WAITER, stage.ANYWHERE, [wave, point]).at(START_S + 1.2)
    for side in "lr":
        assert both.joint(f"{side}_radiocarpal")[1] > both.joint(f"{side}_shoulder")[1] - 0.05


def test_someone_in_a_wheelchair_stays_in_it():
    artist = ODD_FIGURES[1]
    for name in ("sit", "climb", "bow", "pick_up from floor"):
        base = standing_pose(artist, 0.0)
        pose = TAKES[name](artist).at(START_S + 1.5, base).acted.pose
        assert (pose.rotations[0] == base.rotations[0]).all()
        assert (pose.root_offset == base.root_offset).all()


_metres = st.sampled_from([0.0, 1e-9, 0.4, -0.4, 3.25, -50.0, 9e5])
_times = st.sampled_from(
    [0.0, -1e300, np.inf, np.nan, 1e11, *(START_S + np.arange(-3, 4)).tolist()]
)
_steps = st.builds(
    Step,
    st.sampled_from([*TIMINGS, "fly"]),
    st.sampled_from([START_S - 1.0, START_S - 3.0]) | _times,
    st.just(1e11) | _times,
    st.just(0.0) | _times,
    st.sampled_from(["", "l", "r"]),
    st.none() | st.tuples(_metres, _metres, _metres),
    st.sampled_from(["", "door", "nobody"]),
    st.sampled_from(["", "glass", "pitcher", "nothing"]),
    _metres,
)


@settings(max_examples=3 * settings().max_examples)
@given(
    st.sampled_from(ODD_FIGURES), st.lists(_steps, max_size=8), st.sampled_from([0.25, 1.0, 4.0])
)
def test_absurd_steps_leave_any_figure_whole_and_near_its_root(figure, steps, size):
    root = stage.Spot((0.0, 0.0, 0.0), 0.0)
    moment = stage.Take(figure, root, steps, size).at(START_S + 0.3, root=root)
    assert np.linalg.norm(moment.acted.pose.rotations, axis=1) == pytest.approx(1.0)
    most_m = 6.0 * max(size, 1.0) + 2.0 * acting.actor_of(figure, size).height_m
    assert np.abs(moment.joints).max() < most_m
    assert all(np.isfinite(held.offset).all() for held in moment.acted.held)
