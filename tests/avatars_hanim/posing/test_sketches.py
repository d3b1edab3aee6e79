import contextlib

import msgpack
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from avatars_hanim.posing import (
    MAX_KEYS,
    POSES,
    Key,
    Posed,
    Sketch,
    SketchError,
    copied_across,
    key_of,
    mirrored,
    pack_sketch,
    performance_s,
    performed,
    sketch_clip,
    sketch_pose,
    unpack_sketch,
)
from character_data.rotations import X_AXIS, Y_AXIS, angle_between, from_axis_angle
from tests.avatars_hanim.figures import matrix
from tests.avatars_hanim.posing.posers import (
    HEAD,
    LEFT_FOOT,
    LEFT_HAND,
    RIGHT_FOOT,
    RIGHT_HAND,
    ROOT,
    STANDING,
    at,
    figure_called,
    over,
    whole,
)


def bent(angle_rad, axis=X_AXIS):
    return tuple(from_axis_angle(axis, angle_rad).tolist())


def elbow_keys(*moments):
    return Sketch(Key(time_s, {"l_elbow": bent(-angle_rad)}) for time_s, angle_rad in moments)


def elbow_rad(posed):
    return float(angle_between(posed.joints["l_elbow"], bent(0.0)))


CURL = elbow_keys((0.0, 0.5), (1.0, 1.0), (1.5, 2.5), (3.0, 2.5))


@pytest.mark.parametrize("moments", [[], [-1.0], [np.nan], [1.0, 1.0], range(MAX_KEYS + 1)])
def test_impossible_keys_are_refused(moments):
    with pytest.raises(SketchError):
        Sketch(Key(time_s, {}) for time_s in moments)


def test_a_packed_sketch_comes_back_the_same():
    sketch = Sketch([*CURL.keys, Key(4.0, {"tail": bent(1.0)}, (0.0, -0.25, 0.1))])
    assert unpack_sketch(pack_sketch(sketch)) == sketch != CURL


@given(st.data())
def test_damaged_bytes_give_a_sketch_that_plays_or_a_plain_error(data):
    packed = bytearray(pack_sketch(CURL))
    packed[data.draw(st.integers(0, len(packed) - 1))] = data.draw(st.integers(0, 255))
    with contextlib.suppress(SketchError):
        sketch = unpack_sketch(bytes(packed[: data.draw(st.sampled_from([None, 60]))]))
        posed = sketch_pose(sketch, figure_called("loa 1"), 0.7, loops=True)
        assert np.isfinite([*posed.pelvis, *np.ravel(list(posed.joints.values()))]).all()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "update Greenway"),
        ({"format": "figure"}, "not a pose"),
        ({"keys": [[0.0, [0.0] * 3, [[0.0] * 4]]]}, "key 1: l_elbow is not a rotation"),
        ({"keys": [[0.0, [np.nan] * 3, [None]]]}, "key 1: the pelvis"),
    ],
)
def test_an_error_says_what_is_wrong(change, message):
    with pytest.raises(SketchError, match=message):
        unpack_sketch(msgpack.packb(msgpack.unpackb(pack_sketch(CURL)) | change))


def test_a_clip_goes_through_its_keys_without_stopping_or_overshooting():
    guide = figure_called("guide")
    angles = np.array([elbow_rad(sketch_pose(CURL, guide, n / 50)) for n in range(200)])
    assert angles[[0, 50, 75, 150, 199]] == pytest.approx([0.5, 1.0, 2.5, 2.5, 2.5])
    speeds = np.diff(angles)
    assert speeds.min() > -1e-9
    assert speeds[49] == pytest.approx(speeds[50], abs=0.01)
    assert speeds[49] > 0.01


def test_a_loop_has_no_seam_and_a_spin_keeps_turning():
    guide = figure_called("guide")
    spin = Sketch(Key(n / 2, {ROOT: bent(n * 2 * np.pi / 3, Y_AXIS)}) for n in range(3))
    turns = np.array([sketch_pose(spin, guide, n / 20, True).joints[ROOT] for n in range(61)])
    headings = np.unwrap(2 * np.arctan2(turns[:, 1], turns[:, 3]))
    assert 0.05 < np.diff(headings).min() < np.diff(headings).max() < 0.4
    assert headings[-1] == pytest.approx(4 * np.pi)


def test_a_performance_eases_from_what_is_under_it_and_back():
    guide, under = figure_called("guide"), Posed({"l_elbow": bent(-2.0)}, (0.0, -0.1, 0.0))
    moments = np.arange(-0.1, performance_s(CURL) + 0.1, 0.02)
    poses = [over(under, performed(CURL, guide, at_s, False, under)) for at_s in moments]
    angles = [elbow_rad(posed) for posed in poses]
    assert (angles[0], min(angles), max(angles), angles[-1]) == pytest.approx(
        (2, 0.5, 2.5, 2), 0.01
    )
    assert np.abs(np.diff(angles)).max() < 0.15
    assert {posed.pelvis for posed in poses} == {under.pelvis}
    assert not performed(CURL, guide, 99.0, False, under).joints
    assert performed(CURL, guide, 99.0, True, under).joints


def test_a_joint_that_was_posed_past_its_limit_plays_as_it_was_posed():
    posed = sketch_pose(elbow_keys((0.0, -1.0)), figure_called("guide"))
    assert posed.joints["l_elbow"] == pytest.approx(bent(1.0))


def test_a_crouch_is_as_deep_for_a_child_as_for_an_adult():
    big, small = figure_called("loa 1"), figure_called("tiny")
    crouch = Sketch([key_of(big, 0.0, Posed({}, (0.0, -0.3, 0.0)))])
    assert sketch_pose(crouch, big).pelvis == pytest.approx((0, -0.3, 0))
    assert sketch_pose(crouch, small).pelvis == pytest.approx((0, -0.03, 0))
    assert sketch_pose(crouch, figure_called("artist")).pelvis == (0, 0, 0)


def test_a_bend_of_many_vertebrae_is_kept_by_a_figure_with_one():
    bow = Sketch([Key(0.0, dict.fromkeys(("vl5", "vl2", "vt9", "vt3", "vc5"), bent(0.15)))])
    plain = figure_called("loa 1")
    upright = Posed({ROOT: bent(0.0), HEAD: bent(0.0)})
    up = matrix(plain, whole(plain, over(upright, sketch_pose(bow, plain))), HEAD)[:3, 1]
    assert np.arctan2(up[2], up[1]) == pytest.approx(0.75)


def test_an_exported_clip_runs_from_the_first_key_to_the_last():
    guide = figure_called("guide")
    clip = sketch_clip(CURL, guide)
    assert (len(clip) - 1) * clip.frame_time_s == pytest.approx(3.0)
    assert clip.pose(30).rotations == pytest.approx(
        whole(guide, Posed(CURL.keys[1].joints)).rotations
    )
    assert len(sketch_clip(POSES["star"], guide)) == 1


@pytest.mark.parametrize("pose", ["karate", "disco", None])
def test_a_flipped_pose_is_what_a_mirror_shows(pose):
    guide = figure_called("guide")
    posed = sketch_pose(POSES[pose], guide) if pose else Posed({"l_knee": bent(1.0)})
    flipped = mirrored(guide, posed)
    for one, other in ((LEFT_FOOT, RIGHT_FOOT), (RIGHT_FOOT, LEFT_FOOT), (HEAD, HEAD)):
        assert at(guide, flipped, one) == pytest.approx(at(guide, posed, other) * (-1, 1, 1))
    again = mirrored(guide, flipped)
    assert at(guide, again, LEFT_HAND) == pytest.approx(at(guide, posed, LEFT_HAND))


def test_flipping_an_arm_leaves_the_legs_and_the_back_unposed():
    flipped = mirrored(figure_called("guide"), Posed({"l_elbow": bent(-1.0)}))
    assert set(flipped.joints) == {"l_elbow", "r_elbow"}
    assert flipped.pelvis == STANDING.pelvis


def test_one_side_is_copied_to_the_other():
    guide = figure_called("guide")
    posed = sketch_pose(POSES["robot"], guide)
    copied = copied_across(guide, posed, "l")
    assert {name[:2] for name in copied} == {"r_"}
    even = over(posed, Posed(copied, posed.pelvis))
    assert at(guide, even, RIGHT_HAND) == pytest.approx(at(guide, posed, LEFT_HAND) * (-1, 1, 1))
