"""The performers' clips, judged by where the skin is."""

import numpy as np
import pytest

from avatars_hanim import cast_figure, cast_names
from avatars_hanim.posing import sketch_clip, sketch_pose
from avatars_hanim.posing.repertoire.acts import ACTS
from character_data import Pose, crowd_matrices, joint_positions

RUNNER = cast_figure("runner")


def played(name):
    """The frame's length, and for each frame the lowest point of the skin and the joints."""
    clip, skeleton = sketch_clip(ACTS[name], RUNNER), RUNNER.skeleton
    placements = np.tile(np.eye(4), (len(clip.rotations), 1, 1))
    matrices = crowd_matrices(skeleton, Pose(clip.rotations, clip.root_offsets), placements)
    lowest_m = np.full(len(placements), np.inf)
    for mesh in RUNNER.meshes:
        points = np.insert(mesh.positions[::7], 3, 1.0, axis=1)
        rows = matrices[mesh.joints[::7], :, 1]
        heights_m = np.einsum("vjfc,vc,vj->fv", rows, points, mesh.weights[::7])
        lowest_m = np.minimum(lowest_m, heights_m.min(axis=1))
    joints = np.array([joint_positions(skeleton, each) for each in matrices.swapaxes(0, 1)])
    frame_s = ACTS[name].duration_s / (len(placements) - 1)
    return frame_s, lowest_m, dict(zip(skeleton.names, joints.swapaxes(0, 1), strict=True))


@pytest.mark.parametrize("name", ["cartwheel", "handstand"])
def test_something_is_always_on_the_ground_and_upside_down_it_is_the_hands(name):
    _, lowest_m, joints = played(name)
    assert np.abs(lowest_m).max() < 0.07
    over = (joints["l_talocrural"][:, 1] + joints["r_talocrural"][:, 1]).argmax()
    assert joints["l_talocrural"][over, 1] > 1.4
    assert max(joints[f"{side}_radiocarpal"][over, 1] for side in "lr") < 0.12
    assert np.linalg.norm(joints["l_hip"][-1] - joints["l_hip"][0]) < 0.02


def test_a_flip_falls_as_gravity_has_it():
    frame_s, lowest_m, joints = played("triple flip")
    aloft = np.flatnonzero(lowest_m > 0.3)
    heights_m = next(iter(joints.values()))[aloft, 1]
    assert 2 * np.polyfit(aloft * frame_s, heights_m, 2)[0] == pytest.approx(-9.81, rel=0.02)
    assert lowest_m.min() > -0.07


@pytest.mark.long
def test_every_clip_plays_on_all_of_the_cast():
    for figure in map(cast_figure, cast_names()):
        for sketch in ACTS.values():
            posed = sketch_pose(sketch, figure, sketch.duration_s / 2)
            assert np.isfinite([*posed.joints.values()]).all() and np.isfinite(posed.pelvis).all()
