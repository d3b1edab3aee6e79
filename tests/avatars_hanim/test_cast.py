import subprocess
import sys
from hashlib import sha256

import numpy as np
import pytest
from scipy.spatial import ConvexHull

from avatars_hanim import cast_figure, cast_names
from character_data import STANDARD_JOINTS, Pose, pack_figure
from character_data.rotations import from_euler, to_axis_angle
from tests.avatars_hanim.figures import moved_by, skin

everyone = pytest.mark.parametrize("name", cast_names())


def bent(figure, **degrees):
    turns = {joint: from_euler(np.radians(angles)) for joint, angles in degrees.items()}
    return Pose(figure.skeleton.rotations(turns))


def test_the_cast_has_a_dozen_members_from_small_children_to_tall_adults():
    heights = {name: cast_figure(name).bounds()[1][1] for name in cast_names()}

    assert len(heights) >= 12
    assert cast_names()[0] == "guide"
    assert {"rider", "child", "astronaut", "waiter"} <= set(heights)
    assert 1.0 < heights["child"] < 1.3 < 1.75 < heights["waiter"] < 2.0


def test_a_mistyped_name_gets_a_suggestion():
    with pytest.raises(ValueError, match=r'no cast member "Astronot"\. Did you mean "astronaut"'):
        cast_figure("Astronot")


def test_another_process_generates_the_same_bytes_with_only_what_the_tablet_has():
    program = (
        "import sys, hashlib\n"
        "sys.modules.update(scipy=None, PIL=None, lxml=None)\n"
        "import avatars_hanim, character_data\n"
        "packed = character_data.pack_figure(avatars_hanim.cast_figure('guide'))\n"
        "print(hashlib.sha256(packed).hexdigest())"
    )
    theirs = subprocess.check_output([sys.executable, "-c", program], text=True)

    assert theirs.strip() == sha256(pack_figure(cast_figure("guide"))).hexdigest()


@everyone
def test_each_is_a_sound_h_anim_figure_that_a_wall_can_afford(name):
    figure = cast_figure(name)

    assert set(figure.skeleton.names) <= set(STANDARD_JOINTS)
    assert figure.triangle_count <= 15_000
    assert figure.bounds()[0][1] == pytest.approx(0.0, abs=0.004)
    for mesh in figure.meshes:
        assert mesh.weights.min() >= 0
        assert np.allclose(mesh.weights.sum(axis=1), 1.0, atol=1e-5)
        assert np.allclose(np.linalg.norm(mesh.normals, axis=1), 1.0, atol=1e-4)
        a, b, c = mesh.positions[mesh.triangles.T]
        agreement = np.sum(np.cross(b - a, c - a) * mesh.normals[mesh.triangles].sum(axis=1), 1)
        assert np.mean(agreement > 0) > 0.98


@everyone
def test_at_rest_the_arms_hang_with_thumbs_forward(name):
    skeleton = cast_figure(name).skeleton
    at = dict(zip(skeleton.names, skeleton.centres, strict=True))

    assert at["l_shoulder"][0] > 0 > at["r_shoulder"][0]
    across, down, _ = at["l_shoulder"] - at["l_radiocarpal"]
    assert down > 4 * abs(across)
    assert at["l_metacarpophalangeal_1"][2] > at["l_metacarpophalangeal_5"][2]


@everyone
def test_a_knee_does_not_bend_backwards(name):
    skeleton = cast_figure(name).skeleton

    allowed = skeleton.limits.clamp(from_euler((-1.0, 0, 0)), skeleton.index["l_knee"])

    assert to_axis_angle(allowed)[1] < 0.2


@everyone
def test_arms_raised_overhead_leave_the_ribs_where_they_were(name):
    figure = cast_figure(name)
    rest = skin(figure, bent(figure))
    raised = skin(figure, bent(figure, l_shoulder=(0, 0, 170), r_shoulder=(-170, 0, 0)))
    trunk = moved_by(figure, "vl3", "vl1", "vt10", "vt6", "l_acromioclavicular") > 0.5

    assert np.linalg.norm(raised - rest, axis=1)[trunk].max() < 0.035


@pytest.mark.parametrize("name", ["rider", "child", "runner"])
@pytest.mark.parametrize(
    ("joint", "above", "degrees"),
    [
        ("l_knee", "l_hip", (130, 0, 0)),
        ("l_elbow", "l_shoulder", (-140, 0, 0)),
        ("l_shoulder", "l_shoulder", (0, 0, 170)),
    ],
)
def test_a_fully_bent_joint_keeps_its_thickness(name, joint, above, degrees):
    figure = cast_figure(name)
    limb = moved_by(figure, joint, above) > 0.99
    centre = figure.skeleton.centres[figure.skeleton.index[joint]]

    def depth_of_joint(pose):
        planes = ConvexHull(skin(figure, pose)[limb] - centre).equations
        return -planes[:, 3].max()

    assert depth_of_joint(bent(figure, **{joint: degrees})) > 0.75 * depth_of_joint(bent(figure))


def test_the_wheelchair_user_is_seated_even_with_no_pose():
    figure = cast_figure("artist")
    at = dict(zip(figure.skeleton.names, figure.skeleton.centres, strict=True))
    chair = skin(figure, bent(figure))[moved_by(figure, "humanoid_root") > 0.99]

    assert at["l_knee"][1] == pytest.approx(at["l_hip"][1], abs=0.05)
    assert at["l_knee"][2] > at["l_hip"][2] + 0.3
    assert chair[:, 1].min() == pytest.approx(0.0, abs=0.004)
