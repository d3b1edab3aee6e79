"""Gait, judged from outside: by where forward kinematics puts the body."""

from dataclasses import replace

import numpy as np
import pytest

from avatars_hanim import cast_figure, cast_names, in_wheelchair, standing_pose
from avatars_hanim.gait import Footstep, Manner, Walker, walk, walking_pose
from character_data import Pose
from character_data.formats import load_figure, read_motions
from character_data.rotations import Y_AXIS, angle_between, from_axis_angle, rotate, to_matrix
from greenway.bench.gait.course import COURSE, Trial, hillside, level, perform, stairs
from greenway.bench.gait.soles import Soles
from tests.avatars_hanim.figures import bare_skeleton, matrix, skin, where

IMPORTED = ("gltf/Xbot.glb", "gltf/CesiumMan.glb", "hanim/JinLOA4.x3d", "hanim/nancy_h-anim.wrl")
SIDES = ("Left", "Right")
# Speed in m/s and steps a minute. docs/reference/figures.md gives the sources.
PUBLISHED = [(1.03, 98), (1.4, 114), (2.0, 140), (2.4, 154), (2.9, 160), (3.0, 170)]
SOME = [
    each if n % 3 == 1 else pytest.param(*each, marks=pytest.mark.long)
    for n, each in enumerate(PUBLISHED)
]
# Each part's share of the body's mass, and the joints that it lies between.
TRUNK = [(0.5, "humanoid_root", "vc4"), (0.08, "skullbase", "skullbase")]
LIMBS = [
    (0.1, "hip", "knee"),
    (0.06, "knee", "talocrural"),
    (0.028, "shoulder", "elbow"),
    (0.022, "elbow", "radiocarpal"),
]


def take(trial, name="guide", hz=30):
    return perform([cast_figure(name)], trial, (hz, hz))[0]


def in_park(take, joint):
    own = where(take.figure, take.poses, joint)
    return rotate(from_axis_angle(Y_AXIS, take.headings_rad), own) + take.positions


def during(take, start_s, end_s):
    return (take.times_s > start_s) & (take.times_s < end_s)


def cadence_and_stride(take, start_s=1.5, end_s=4.4):
    soles = Soles.of(take)
    falls = [frame for frame in soles.footfalls(0) if start_s < take.times_s[frame] < end_s]
    strides = len(falls) - 1
    gone_m = soles.points[falls[-1], 0, 0, 2] - soles.points[falls[0], 0, 0, 2]
    return 120 * strides / np.ptp(take.times_s[falls]), gone_m / strides


def assert_planted(take):
    soles = Soles.of(take)
    assert len(soles.slides_m()) > 8
    assert max(soles.slides_m()) < 0.01
    assert soles.ground_error_m() < 0.01


def stood(figure, manner=None, ground=level, at=(0, 0, 0)):
    walker = Walker(figure, manner=manner)
    walk([walker], [at], [0.0], 0.0, ground)
    return walking_pose(figure, [walker], 0.0)


@pytest.mark.parametrize(
    "name",
    [
        pytest.param("corrected", marks=pytest.mark.long),
        pytest.param("slope", marks=pytest.mark.long),
        "stairs",
    ],
)
def test_feet_neither_slide_nor_sink_at_uneven_frame_rates(name):
    for each in perform([cast_figure("child"), cast_figure("guide")], COURSE[name], (8, 60)):
        assert_planted(each)


@pytest.mark.long
@pytest.mark.parametrize("name", COURSE)
def test_the_whole_cast_keeps_its_feet_over_the_course(name):
    cast = [figure for figure in map(cast_figure, cast_names()) if not in_wheelchair(figure)]
    for rates_hz in ((8, 120), (60, 60)):
        for each in perform(cast, COURSE[name], rates_hz, seed=1):
            assert_planted(each)


@pytest.mark.long
@pytest.mark.parametrize("name", COURSE)
def test_imported_figures_keep_their_feet_over_the_course(name, shared_data):
    figures = [load_figure(shared_data / file) for file in IMPORTED]
    for each in perform(figures, COURSE[name], (8, 120)):
        assert_planted(each)


def test_the_measure_catches_a_figure_that_skates_floats_or_sinks():
    good = take(Trial([(1.5, 1.3, 0, 0)]))
    assert max(Soles.of(replace(good, positions=good.positions * 1.05)).slides_m()) > 0.02
    for rise in (0.02, -0.02):
        moved = replace(good, positions=good.positions + np.array([0, rise, 0]))
        assert Soles.of(moved).ground_error_m() > 0.015


@pytest.mark.parametrize(("speed_m_s", "steps_a_minute"), SOME)
def test_cadence_and_stride_are_within_15_percent_of_people(speed_m_s, steps_a_minute):
    cadence, stride_m = cadence_and_stride(take(Trial([(4, speed_m_s, 0, 0)])))
    assert cadence == pytest.approx(steps_a_minute, rel=0.15)
    assert stride_m == pytest.approx(120 * speed_m_s / steps_a_minute, rel=0.15)


def test_cadence_is_within_15_percent_of_a_motion_capture(shared_data):
    motion = read_motions(shared_data / "motion/cmu_12_01_walk.bvh").motions[0]
    unit_m = 0.0254 / 0.45
    left, right = (motion.positions[1:, motion.skeleton.index[f"{s}Foot"], 2] for s in SIDES)
    passes = np.flatnonzero(np.diff(left > right))
    span_s = np.ptp(passes) * motion.frame_time_s
    speed_m_s = np.ptp(motion.positions[1 + passes, 1, 2]) * unit_m / span_s
    cadence = cadence_and_stride(take(Trial([(4, speed_m_s, 0, 0)])))[0]
    assert cadence == pytest.approx(60 * (len(passes) - 1) / span_s, rel=0.15)


@pytest.mark.long
def test_a_child_and_an_elder_take_shorter_steps_and_the_stride_can_be_set():
    trial = Trial([(4, 1.0, 0, 0)])
    adult, child, elder = (
        cadence_and_stride(take(trial, name))[1] for name in ("guide", "child", "grandmother")
    )
    assert child < elder < adult
    mincing = take(replace(trial, manner=Manner(stride=0.7)))
    assert cadence_and_stride(mincing)[1] == pytest.approx(0.7 * adult, rel=0.05)


def test_a_runner_flies_and_a_walker_does_not():
    for speed_m_s, flies in ((1.5, False), (3.0, True)):
        each = take(Trial([(2, speed_m_s, 0, 0)]), hz=40)
        assert (Soles.of(each).gaps_m.min(axis=(1, 2)).max() > 0.01) == flies


def test_a_walk_lands_on_the_heel_leaves_from_the_toe_and_swings_the_other_arm():
    each = take(Trial([(3, 1.3, 0, 0)]), hz=60)
    soles, steady = Soles.of(each), during(each, 1.2, 3.4)
    heel, toe = soles.gaps_m[:, 0].T
    falls = [frame for frame in soles.footfalls(0) if steady[frame]]
    assert falls and (toe[falls] > heel[falls] + 0.03).all()
    assert heel[steady & (toe < 0.005)].max() > 0.08
    foot, hand = (where(each.figure, each.poses, j)[steady, 2] for j in ("l_knee", "r_elbow"))
    assert np.corrcoef(foot, hand)[0, 1] > 0.6
    assert 0.02 < np.ptp(in_park(each, "humanoid_root")[steady, 1]) < 0.06


def test_it_stops_as_it_stands_and_is_then_left_alone():
    figure, asked = cast_figure("guide"), []
    walker = Walker(figure)

    def ground(points):
        asked.append(points)
        return level(points)

    for time_s in np.arange(0, 5, 0.04):
        asked.clear()
        walk([walker], [(0, 0, 1.3 * min(time_s, 1.5))], [0.0], time_s, ground)
    assert walker.is_still and not asked
    apart = skin(figure, _first(walking_pose(figure, [walker], 5.0))) - skin(
        figure, standing_pose(figure, 5.0)
    )
    assert np.linalg.norm(apart, axis=1).max() < 0.08


def _first(pose):
    return Pose(pose.rotations[0], pose.root_offset[0])


def test_it_leans_into_a_curve():
    each = take(Trial([(2.5, 3.0, 0, 1.0)]))
    trunk = where(each.figure, each.poses, "vc4") - where(each.figure, each.poses, "sacroiliac")
    left, up, _ = trunk[during(each, 1.6, 2.9)].mean(axis=0)
    assert np.arctan2(left, up) == pytest.approx(np.arctan(3.0 * 1.0 / 9.81), abs=0.1)


def test_side_steps_never_cross_the_feet():
    each = take(Trial([(2, 0, 0.5, 0), (2, 0, -0.5, 0)]))
    left, right = (where(each.figure, each.poses, f"{s}_talocrural")[:, 0] for s in "lr")
    assert (left - right).min() > 0.09


def test_a_crouch_lowers_the_pelvis_and_a_high_step_lifts_the_foot():
    plain, set_up = (
        take(Trial([(2, 0.8, 0, 0)], manner=manner))
        for manner in (Manner(), Manner(crouch_m=0.2, foot_lift_m=0.2))
    )
    lower_m = (plain.poses.root_offset - set_up.poses.root_offset)[:, 1].mean()
    assert lower_m == pytest.approx(0.2, abs=0.02)
    assert Soles.of(set_up).gaps_m.min(axis=2).max() > 0.2


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("z", [3.0, pytest.param(3.45, marks=pytest.mark.long)])
def test_a_foot_lands_on_a_footstep_wherever_it_falls_in_the_stride(side, z):
    x = 0.15 if side == "left" else -0.15
    manner = Manner(footsteps=(Footstep(side, x, z, lift_m=0.25),))
    each = take(Trial([(4, 1.2, 0, 0)], manner=manner), hz=25)
    ankle = in_park(each, f"{side[0]}_talocrural")
    assert np.hypot(*(ankle[ankle[:, 1] < 0.09, ::2] - (x, z)).T).min() < 0.01
    assert ankle[(ankle[:, 2] > z - 0.9) & (ankle[:, 2] < z), 1].max() > 0.3
    assert_planted(each)


@pytest.mark.parametrize("load_at", [(0, 1.0, 0.35), (0, 1.15, -0.25), (0.3, 0.7, 0)])
def test_under_a_load_the_centre_of_mass_stays_over_the_feet(load_at):
    figure, body_kg, load_kg = cast_figure("guide"), 68, 20
    parts = TRUNK + [(m, f"{s}_{a}", f"{s}_{b}") for m, a, b in LIMBS for s in "lr"]

    def centre(pose, load_kg):
        body = sum(m * (where(figure, pose, a) + where(figure, pose, b)) / 2 for m, a, b in parts)
        load = (matrix(figure, pose, "vt10") @ (*load_at, 1))[..., :3]
        return ((body_kg * body + load_kg * load) / (body_kg + load_kg))[0, ::2]

    free, laden = stood(figure), stood(figure, Manner(load_kg=load_kg, load_at=load_at))
    assert np.linalg.norm(centre(free, load_kg) - centre(free, 0)) > 0.05
    assert np.linalg.norm(centre(laden, load_kg) - centre(free, 0)) < 0.015


def test_a_door_does_not_break_the_stride():
    figure, door = cast_figure("guide"), np.eye(4)
    door[:3, :3], door[:3, 3] = to_matrix(from_axis_angle(Y_AXIS, 2.0)), (40, 3, -7)
    stays, goes = Walker(figure), Walker(figure)
    for frame in range(50):
        time_s, at = frame / 30, np.array([0, 0, 1.3 * frame / 30, 1])
        walk([stays], at[:3], [0.0], time_s, level)
        if frame == 30:
            goes.carry(door)
        if frame < 30:
            walk([goes], at[:3], [0.0], time_s, level)
        else:
            walk([goes], (door @ at)[:3], [2.0], time_s, lambda points: level(points) + 3)
    pose = walking_pose(figure, [stays, goes], time_s)
    assert angle_between(*pose.rotations).max() < 1e-4


@pytest.mark.parametrize("to", [(30, 0, 0), (0, 2, 0.5), (np.nan, 0, 0)])
def test_after_a_jump_it_stands_where_it_was_put(to):
    figure = cast_figure("guide")
    walker = Walker(figure)
    for frame in range(30):
        at = (0, 0, 0.05 * frame) if frame < 10 else to
        walk([walker], [at], [0.0], frame / 30, level)
    assert walker.wander_m < 0.2
    assert np.isfinite(walking_pose(figure, [walker], 1.0).rotations).all()


def test_one_who_is_first_seen_on_a_stair_stands_on_its_treads():
    figure, at = cast_figure("guide"), np.array([0, 0.34, 1.52])
    points = skin(figure, _first(stood(figure, ground=stairs, at=at))) + at
    assert abs((points[:, 1] - stairs(points)).min()) < 0.005


def test_a_scaled_figure_keeps_its_feet_still():
    figure, heels = cast_figure("guide"), []
    walker = Walker(figure, scale=2.0)
    for time_s in np.arange(0, 3, 1 / 30):
        walk([walker], [(0, 0, 1.5 * time_s)], [0.0], time_s, level)
        pose = walking_pose(figure, [walker], time_s)
        heels.append(2.0 * where(figure, pose, "l_metatarsophalangeal_2")[0, 2] + 1.5 * time_s)
    assert np.mean(np.abs(np.diff(heels)) < 0.002) > 0.4


def test_a_crowd_moves_each_figure_as_it_would_move_alone():
    cast, trial = [cast_figure(n) for n in ("child", "artist", "guide")], Trial([(1, 1.5, 0, 1)])
    together = perform(cast, trial, (30, 30))[2]
    assert together.poses.rotations == pytest.approx(take(trial).poses.rotations, abs=1e-6)


def test_figures_with_joints_missing_or_oddly_hung_still_walk():
    odd = [
        bare_skeleton(0),
        bare_skeleton(1, without=("l_knee",)),
        bare_skeleton(1, without=("l_elbow", "vl5", "skullbase")),
        bare_skeleton(2, scale=0.2, hang={"l_shoulder": "humanoid_root"}),
    ]
    takes = perform(odd, Trial([(1, 0.6, 0, 0.5), (0.5, 15, 3, 9)]), (20, 20))
    for each in takes:
        assert np.linalg.norm(each.poses.rotations, axis=-1) == pytest.approx(1.0)
    for each in takes[1:]:
        ankle = in_park(each, "r_talocrural")[during(each, 0.5, 1.4)]
        assert np.linalg.norm(np.diff(ankle, axis=0), axis=1).min() < 0.004


def test_a_wheelchair_keeps_its_wheels_on_a_slope_and_hands_push_the_rims():
    each = take(Trial([(2, 1.0, 0, 0)], hillside), "artist")
    frame = np.searchsorted(each.times_s, 1.5)
    pose = Pose(each.poses.rotations[frame], each.poses.root_offset[frame])
    points = skin(each.figure, pose) + each.positions[frame]
    assert abs((points[:, 1] - hillside(points)).min()) < 0.01
    wrist = where(each.figure, each.poses, "l_radiocarpal")
    rolling = during(each, 1, 2.4)
    assert wrist[rolling, 0].min() > 0.24 > wrist[-1, 0]
    assert np.ptp(wrist[rolling, 2]) > 0.2


def test_a_manner_survives_its_property_and_bad_entries_are_dropped():
    manner = Manner(0.8, load_kg=3, load_at=(0.2, 1, 0), footsteps=(Footstep("left", 1, 2),))
    assert Manner.of(manner.as_property()) == manner
    assert Manner().as_property() == {}
    bad = {"stride": "long", "load_kg": np.nan, "load_at": 3, "footsteps": [[1]], "crouch_m": 0.1}
    assert Manner.of(bad) == Manner(crouch_m=0.1)
    assert Manner.of("fast") == Manner()
    with pytest.raises(ValueError, match=r"stride must be a number from 0\.5 to 1\.3, not 9"):
        Manner(stride=9)
