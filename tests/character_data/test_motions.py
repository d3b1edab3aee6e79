import csv
from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation

from character_data import Pose, joint_positions, skin_matrices, standard_skeleton
from character_data.bap import BAPS, AngleUnit, baps_from_pose, pose_from_baps
from character_data.formats import load_figure, read_motions, save_figure
from character_data.motion import retarget
from character_data.rotations import normalised
from tests.character_data.rigs import (
    RIG_NAMES,
    T_CENTRES,
    T_JOINTS,
    T_PARENTS,
    bvh_text,
    t_pose_turns,
)
from tests.character_data.samples import bap_text, clip_places, doll, places

STANDING = (0, 1, 0)
# From the T-pose: the left arm points ahead with its forearm up, and the right arm hangs.
GESTURE = {"l_shoulder": (0, -90, 0), "l_elbow": (0, 0, 90), "r_shoulder": (0, 0, 90)}


@pytest.fixture
def motion_of(written):
    return lambda text, name="take.bvh": read_motions(written(name, text)).motions[0]


def lowest(figure, clip):
    frames = (skin_matrices(figure.skeleton, clip.pose(n)) for n in range(len(clip)))
    return np.array([figure.meshes[0].posed(matrices)[:, 1].min() for matrices in frames])


def assert_gestures(figure, clip):
    at = {name: place[0] for name, place in clip_places(figure, clip).items()}
    for start, end, direction in (
        ("l_shoulder", "l_elbow", (0, 0, 1)),
        ("l_elbow", "l_radiocarpal", (0, 1, 0)),
        ("r_shoulder", "r_radiocarpal", (0, -1, 0)),
        ("l_talocrural", "skullbase", (0, 1, 0)),
    ):
        assert normalised(at[end] - at[start]) @ direction > 0.98, (start, end)


@pytest.mark.parametrize("order", ["".join(axes) for axes in permutations("XYZ")])
def test_bvh_in_any_rotation_order_places_joints_as_scipy_does(motion_of, order):
    turns = list(Rotation.random(len(T_JOINTS), random_state=5))
    motion = motion_of(bvh_text([turns], [(1, 2, 3)], T_JOINTS, order))
    world, expected = [turns[0]], [np.array([1.0, 2, 3])]
    for joint, parent in list(enumerate(T_PARENTS))[1:]:
        expected.append(
            expected[parent] + world[parent].apply(T_CENTRES[joint] - T_CENTRES[parent])
        )
        world.append(world[parent] * turns[joint])
    found = motion.positions[0, [motion.skeleton.index[name] for name in T_JOINTS]]
    assert_allclose(found / 100, expected, atol=1e-5)


@pytest.mark.parametrize("loa", [1, 4])
@pytest.mark.parametrize("rig", RIG_NAMES)
def test_a_gesture_from_any_rig_plays_on_any_figure(motion_of, rig, loa):
    motion = motion_of(bvh_text([t_pose_turns(**GESTURE)], [STANDING], RIG_NAMES[rig]))
    assert {name: motion.skeleton.names[n] for name, n in motion.bones.items()} == dict(
        zip(T_JOINTS, RIG_NAMES[rig], strict=True)
    )
    assert_gestures(doll(loa), retarget(motion, doll(loa)))


def test_a_take_with_z_up_plays_upright(motion_of):
    turns = t_pose_turns(**GESTURE, humanoid_root=(90, 0, 0))
    assert_gestures(doll(), retarget(motion_of(bvh_text([turns], [(0, -3, 1)])), doll()))


def test_someone_lying_down_stays_down(motion_of):
    motion = motion_of(bvh_text([t_pose_turns(humanoid_root=(90, 0, 0))], [(0, 0.12, 4)]))
    assert clip_places(doll(), retarget(motion, doll()))["skullbase"][0, 1] < 0.4


def test_a_rig_whose_bones_all_lie_along_x_still_plays(motion_of):
    def along_x(joint):
        child = T_PARENTS.index(joint) if joint in T_PARENTS else joint
        return Rotation.align_vectors(
            [T_CENTRES[child] - T_CENTRES[T_PARENTS[child]]], [(1, 0, 0)]
        )[0]

    frames = [along_x(joint) for joint in range(len(T_JOINTS))]
    turns = [t_pose_turns(**GESTURE), t_pose_turns(l_shoulder=(0, 0, -80), r_shoulder=(0, 0, 80))]
    motion = motion_of(bvh_text(turns, [STANDING] * 2, order="YZX", frames=frames))
    assert_gestures(doll(), retarget(motion, doll()))


def test_a_child_takes_a_childs_strides(motion_of):
    motion = motion_of(bvh_text([t_pose_turns()] * 2, [(5, 1, 5), (5, 1, 7)], scale=39.37))
    adult, child = (retarget(motion, doll(scale=scale)).root_offsets for scale in (1.0, 0.5))
    assert_allclose(adult, [(0, 0, 0), (0, 0, 2)], atol=0.05)
    assert_allclose(child, adult / 2, atol=1e-6)


@pytest.mark.parametrize("scale", [0.6, 1.0])
def test_feet_stay_on_the_ground_in_a_squat_on_a_slope_and_leave_it_in_a_jump(motion_of, scale):
    bends = np.concatenate([np.linspace(0, 60, 10), np.linspace(60, 0, 10), np.zeros(50)])
    heights = 0.13 + 0.87 * np.cos(np.radians(bends)) + np.linspace(0, 0.1, 70)
    heights[30:41] += 0.4 * np.sin(np.linspace(0, np.pi, 11))
    legs = {"hip": -1, "knee": 2, "talocrural": -1}
    turns = [
        t_pose_turns(**{f"{s}_{j}": (k * bend, 0, 0) for s in "lr" for j, k in legs.items()})
        for bend in bends
    ]
    figure = doll(scale=scale)
    found = lowest(
        figure, retarget(motion_of(bvh_text(turns, np.outer(heights, (0, 1, 0)))), figure)
    )
    assert_allclose(np.delete(found, range(31, 40)), 0, atol=1e-3)
    assert found[35] == pytest.approx(0.4 * scale, rel=0.15)


def test_a_figure_in_a_wheelchair_stays_seated_in_files_and_in_motions(motion_of, tmp_path):
    standing = doll()
    bends = {
        f"{side}_{joint}": (angle, 0, 0)
        for side in "lr"
        for joint, angle in (("hip", -90), ("knee", 90))
    }
    named = {
        name: Rotation.from_rotvec(bend, degrees=True).as_quat() for name, bend in bends.items()
    }
    centres = np.array(list(places(standing, Pose(standing.skeleton.rotations(named))).values()))
    seated = replace(standing, skeleton=replace(standing.skeleton, centres=centres))
    save_figure(tmp_path / "seated.glb", seated)
    assert_allclose(load_figure(tmp_path / "seated.glb").skeleton.centres, centres, atol=1e-6)

    stride = t_pose_turns(**GESTURE, l_hip=(-40, 0, 0))
    clip = retarget(motion_of(bvh_text([stride] * 2, [STANDING, (0, 1.2, 1)])), seated)
    at = clip_places(seated, clip)
    assert_allclose(
        at["l_talocrural"][1] - centres[seated.skeleton.index["l_talocrural"]], (0, 0, 1), atol=0.02
    )
    assert at["l_radiocarpal"][1, 1] > at["l_elbow"][1, 1] + 0.2


def test_a_bow_is_shared_among_however_many_vertebrae_the_figure_has(motion_of):
    motion = motion_of(bvh_text([t_pose_turns(vl5=(20, 0, 0), vt10=(30, 0, 0))], [STANDING]))
    for loa, vertebrae in ((1, 1), (3, 17)):
        names, clip = doll(loa).skeleton.names, retarget(motion, doll(loa))
        spine = [n for n, name in enumerate(names) if name[:2] in ("vl", "vt")]
        bends = Rotation.from_quat(clip.rotations[0, spine]).as_rotvec(degrees=True)[:, 0]
        assert len(bends) == vertebrae and bends.min() > 1 and bends.sum() == pytest.approx(50)


def test_the_bap_table_is_mpeg_4s(shared_data):
    with (shared_data.parent / "reference" / "bap.csv").open() as file:
        rows = [
            (int(r["id"]), r["name"], r["joint_v2"], r["axis"], r["kind"] == "translation")
            for r in csv.DictReader(file)
        ]
    assert [(b.id, b.name, b.joint, b.axis, b.is_translation) for b in BAPS] == rows


@pytest.mark.parametrize("length", [186, 296])
@pytest.mark.parametrize(("version", "right_angle"), [("3.1", 157080), ("3.2", 50000)])
def test_bap_files_in_either_unit_and_mask_bend_a_knee_and_hold_it(
    motion_of, version, right_angle, length
):
    frames = [{}, {10: right_angle, 182: 250}, {length: 0}]
    motion = motion_of("# a comment\n" + bap_text(frames, version, length), "knee.bap")
    knee = Rotation.from_quat(motion.turns[:, motion.bones["l_knee"]]).as_rotvec(degrees=True)
    assert_allclose(knee, [(0, 0, 0), (90, 0, 0), (90, 0, 0)], atol=0.01)
    assert motion.positions[2, 0, 0] == pytest.approx(0.25)
    assert motion.frame_time_s == 0.1


def test_skipped_bap_frames_take_their_time(motion_of):
    text = bap_text([{10: 0}, {10: 999}]).replace("\n1 999", "\n5 999")
    assert len(motion_of(text, "knee.bap")) == 6


@pytest.mark.parametrize("unit", AngleUnit)
def test_bap_values_survive_a_trip_through_a_pose(unit):
    skeleton = standard_skeleton(3)
    values = np.random.default_rng(6).integers(-1 / unit.value, 1 / unit.value, (4, 186))
    assert_allclose(baps_from_pose(skeleton, pose_from_baps(skeleton, values, unit), unit), values)


def test_a_collarbones_twist_which_bap_lacks_still_swings_the_arm():
    skeleton = standard_skeleton(2)
    twist = Rotation.from_rotvec((0.3, 0, 0)).as_quat()
    values = baps_from_pose(
        skeleton, Pose(skeleton.rotations({"l_sternoclavicular": twist})), AngleUnit.RADIANS
    )
    assert {BAPS[n].name: values[n] for n in np.flatnonzero(values)} == {
        "l_shoulder_flexion": -30000
    }


def test_a_finger_bent_past_a_right_angle_keeps_to_its_one_parameter():
    skeleton = standard_skeleton(2)
    curl = {"l_carpal_proximal_interphalangeal_2": Rotation.from_rotvec((0, 0, -2)).as_quat()}
    values = baps_from_pose(skeleton, Pose(skeleton.rotations(curl)), AngleUnit.RADIANS)
    assert {bap.name: values[bap.id - 1] for bap in BAPS if values[bap.id - 1]} == {
        "l_index2_flexion": -200000
    }


@pytest.mark.parametrize(
    ("usual", "odd"),
    [("JOINT ", "JOINT\n  "), ("OFFSET 0 1 0\n", "OFFSET 0 1 0 CHANNELS 0\n"), ("\n{", "{")],
)
def test_bvh_may_be_laid_out_in_other_ways(written, usual, odd):
    text = bvh_text([t_pose_turns(l_knee=(45, 0, 0))], [(0, 1, 0)])
    plain, changed = (
        read_motions(written("a.bvh", one)).motions[0] for one in (text, text.replace(usual, odd))
    )
    assert changed.skeleton.names == plain.skeleton.names
    assert_allclose(changed.positions, plain.positions)


@pytest.mark.parametrize(
    ("hinge", "end"), [("l_elbow", "l_radiocarpal"), ("r_knee", "r_talocrural")]
)
def test_a_limb_bent_askew_ends_in_the_same_place_as_baps(hinge, end):
    skeleton = standard_skeleton(1)
    askew = Rotation.from_rotvec((1.0, 0.2, 0.5)).as_quat()
    pose = Pose(skeleton.rotations({hinge: askew}))
    values = baps_from_pose(skeleton, pose, AngleUnit.RADIANS)
    back = pose_from_baps(skeleton, values, AngleUnit.RADIANS)

    limb = [skeleton.index[hinge], skeleton.index[end]]
    wanted, got = (
        joint_positions(skeleton, skin_matrices(skeleton, p))[limb] for p in (pose, back)
    )
    assert_allclose(got, wanted, atol=1e-4)
