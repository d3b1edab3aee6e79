"""Rotations, skeletons and limits, against scipy and the standard's tables."""

import csv
from itertools import permutations

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation, Slerp

from character_data import (
    STANDARD_JOINTS,
    Pose,
    Skeleton,
    crowd_matrices,
    human_limits,
    rotations,
    skin_matrices,
    standard_name,
    standard_skeleton,
)
from tests.character_data.samples import doll, places

FIRST, SECOND = Rotation.random(50, random_state=1), Rotation.random(50, random_state=2)
VECTORS = np.random.default_rng(3).normal(size=(50, 3))


def assert_same_turn(quaternions, expected):
    assert_allclose((Rotation.from_quat(quaternions) * expected.inv()).magnitude(), 0, atol=1e-6)


def test_rotations_combine_and_turn_points_as_scipys_do():
    first, second = FIRST.as_quat(), SECOND.as_quat()
    assert_same_turn(rotations.multiply(second, first), SECOND * FIRST)
    assert_same_turn(rotations.inverse(first), FIRST.inv())
    assert_allclose(rotations.rotate(first, VECTORS), FIRST.apply(VECTORS), atol=1e-12)
    assert_allclose(rotations.angle_between(first, second), (SECOND * FIRST.inv()).magnitude())
    assert_same_turn(
        rotations.slerp(first[0], first[1], [0.0, 0.3]), Slerp([0, 1], FIRST[:2])([0, 0.3])
    )


def test_rotations_convert_to_and_from_matrices_and_axes():
    turns = Rotation.concatenate([FIRST, Rotation.from_rotvec(np.pi * np.eye(3))])
    assert_allclose(rotations.to_matrix(turns.as_quat()), turns.as_matrix(), atol=1e-12)
    assert_same_turn(rotations.from_matrix(turns.as_matrix()), turns)
    assert_same_turn(rotations.from_scaled_matrix(turns.as_matrix() * (2, 3, 0.1)), turns)
    assert_same_turn(rotations.from_axis_angle(5 * turns.as_rotvec(), turns.magnitude()), turns)
    axes, angles = rotations.to_axis_angle(-FIRST.as_quat())
    assert_allclose(axes * angles[:, None], FIRST.as_rotvec())


def test_a_zero_axis_is_no_rotation():
    assert_allclose(rotations.from_axis_angle((0, 0, 0), 1.0), rotations.IDENTITY)


@pytest.mark.parametrize("order", ["".join(axes) for axes in permutations("XYZ")])
def test_euler_angles_agree_with_scipy_even_in_gimbal_lock(order):
    assert_same_turn(rotations.from_euler(VECTORS, order), Rotation.from_euler(order, VECTORS))
    assert_allclose(rotations.to_euler(FIRST.as_quat(), order), FIRST.as_euler(order), atol=1e-9)
    locked = Rotation.from_euler(order, [[0.3, np.pi / 2, 0.5], [0.3, -np.pi / 2, 0.5]])
    assert_same_turn(
        rotations.from_euler(rotations.to_euler(locked.as_quat(), order), order), locked
    )


def test_one_direction_turns_to_another_even_its_opposite():
    for ends in (VECTORS[::-1], -VECTORS):
        turned = Rotation.from_quat(rotations.from_to(VECTORS, ends)).apply(
            rotations.normalised(VECTORS)
        )
        assert_allclose(turned, rotations.normalised(ends), atol=1e-7)


def test_a_crowd_is_posed_in_one_call_as_scipy_poses_each_joint():
    figure = doll(loa=4)
    skeleton, offsets = figure.skeleton, VECTORS[:3]
    turns = Rotation.random(3 * len(skeleton), random_state=4).as_quat().reshape(3, -1, 4)
    found = places(figure, Pose(turns, offsets))
    world, expected = [], []
    for joint, parent in enumerate(skeleton.parents):
        own = Rotation.from_quat(turns[:, joint])
        bone = skeleton.centres[joint] - skeleton.centres[parent]
        expected.append(
            expected[parent] + world[parent].apply(bone) if joint else skeleton.centres[0] + offsets
        )
        world.append(world[parent] * own if joint else own)
    assert_allclose(list(found.values()), expected, atol=1e-9)


def test_a_vertex_between_two_joints_goes_part_of_the_way():
    figure = doll(loa=1)
    skeleton, mesh = figure.skeleton, figure.meshes[0]
    knee, bend = skeleton.index["l_knee"], Rotation.from_rotvec((1.0, 0, 0))
    pose = Pose(skeleton.rotations({"l_knee": bend.as_quat(), "a_tail": bend.as_quat()}))
    point, centre = mesh.positions[4 * knee + 3], skeleton.centres[knee]
    expected = 0.25 * point + 0.75 * (bend.apply(point - centre) + centre)
    assert_allclose(mesh.posed(skin_matrices(skeleton, pose))[4 * knee + 3], expected, atol=1e-6)


def test_each_level_of_articulation_has_the_standards_number_of_joints():
    assert [len(standard_skeleton(loa)) for loa in range(5)] == [1, 18, 71, 94, 146]


def test_the_joints_are_those_of_the_x3d_object_model(shared_data):
    with (shared_data.parent / "reference" / "hanim-joints.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert {row["name"] for row in rows} == STANDARD_JOINTS.keys()
    assert all(standard_name(row["name_v1"]) == row["name"] for row in rows if row["name_v1"])
    for loa in range(1, 5):
        skeleton = standard_skeleton(loa)
        parents = {
            name: skeleton.names[skeleton.parents[n]] for name, n in skeleton.index.items() if n
        }
        assert parents == {
            r["name"]: r[f"parent_loa{loa}"] for r in rows[1:] if int(r["loa"]) <= loa
        }


@pytest.mark.parametrize(
    ("names", "parents", "cause"),
    [("aa", [-1, 0], "same name"), ("ab", [1, -1], "before it"), ("ab", [-1], "one parent")],
)
def test_a_malformed_skeleton_is_refused(names, parents, cause):
    with pytest.raises(ValueError, match=cause):
        Skeleton(tuple(names), np.array(parents), np.zeros((2, 3)))


@pytest.mark.parametrize(
    ("joint", "asked", "allowed"),
    [
        ("l_knee", (-40, 0, 0), (0, 0, 0)),
        ("r_knee", (100, 0, 0), (100, 0, 0)),
        ("l_elbow", (-175, 0, 0), (-150, 0, 0)),
        ("l_shoulder", (0, 0, 170), (0, 0, 170)),
        ("r_shoulder", (0, 0, 170), (0, 0, 45)),
        ("r_hip", (0, 0, -80), (0, 0, -45)),
        ("r_carpal_proximal_interphalangeal_2", (0, 0, 110), (0, 0, 110)),
        ("humanoid_root", (100, 120, 30), (100, 120, 30)),
    ],
)
def test_a_joint_stops_where_a_humans_does(joint, asked, allowed):
    skeleton = standard_skeleton(2)
    turn = Rotation.from_rotvec(asked, degrees=True).as_quat()
    clamped = human_limits(skeleton).clamp(turn, skeleton.index[joint])
    assert_same_turn(clamped, Rotation.from_rotvec(allowed, degrees=True))


def test_a_back_of_many_vertebrae_bends_less_at_each():
    few, many = standard_skeleton(1), standard_skeleton(3)
    assert (
        human_limits(many).high[many.index["vl5"], 0]
        < human_limits(few).high[few.index["vl5"], 0] / 4
    )


def test_a_crowd_has_the_matrices_of_its_members():
    skeleton, random = standard_skeleton(2), np.random.default_rng(4)
    turns = Rotation.random(5 * len(skeleton), random_state=5).as_quat().reshape(5, -1, 4)
    pose, placements = Pose(turns, random.normal(size=(5, 3))), np.tile(np.eye(4), (5, 1, 1))
    placements[:, :3] = random.normal(size=(5, 3, 4))
    expected = (placements[:, None] @ skin_matrices(skeleton, pose))[..., :3, :]
    assert_allclose(crowd_matrices(skeleton, pose, placements).swapaxes(0, 1), expected, atol=1e-4)
