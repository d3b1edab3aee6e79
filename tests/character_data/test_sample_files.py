"""Other people's files, against values that other programs worked out from them."""

import json
from functools import cache

import numpy as np
import pytest
from lxml import etree
from numpy.testing import assert_allclose

from character_data import pack_figure, segment_boxes, skin_matrices, standard_name, unpack_figure
from character_data.formats import read_figure, read_motions
from character_data.hanim import STANDARD_JOINTS, segment_name
from character_data.motion import retarget
from tests.character_data.samples import clip_places, doll
from tests.conftest import SHARED_DATA

TRUTH_FILE = SHARED_DATA / "truth.json"
TRUTH = json.loads(TRUTH_FILE.read_text()) if TRUTH_FILE.exists() else {}
HANIM, GLTF, BVH, BAP = (TRUTH.get(kind, {}) for kind in ("hanim", "gltf", "bvh", "bap"))


@cache
def figure_file(name):
    return read_figure(SHARED_DATA / name)


@cache
def motion(name):
    return read_motions(SHARED_DATA / name).motions[0]


@pytest.mark.parametrize("name", HANIM)
def test_an_hanim_file_is_counted_and_measured_right(name):
    info, truth = figure_file(name).info, HANIM[name]
    for key in ("joints", "segments", "sites", "triangles"):
        assert getattr(info, key) == truth[key], key
    assert info.height_m == pytest.approx(truth["height"], abs=1e-4)
    skeleton = figure_file(name).figure.skeleton
    for joint, centre in truth["joint_centres"].items():
        assert_allclose(info.centres[standard_name(joint)], centre["position"], atol=1e-4)
        assert_allclose(
            skeleton.centres[skeleton.index[standard_name(joint)]], centre["position"], atol=1e-4
        )


@pytest.mark.parametrize("name", GLTF)
def test_a_gltf_file_is_counted_right_and_stands_at_rest(name):
    info = figure_file(name).info
    assert ([info.joints], info.triangles) == (
        GLTF[name]["joints_per_skin"],
        GLTF[name]["triangles"],
    )
    assert 1.4 < info.height_m < 1.9
    shoulder, wrist = np.array([info.centres["l_shoulder"], info.centres["l_radiocarpal"]])
    assert shoulder[0] > 0 and shoulder[1] - wrist[1] > 0.98 * np.linalg.norm(shoulder - wrist)
    assert info.centres["l_metatarsophalangeal_2"][2] > info.centres["l_talocrural"][2]


@pytest.mark.parametrize("name", [*HANIM, *GLTF])
def test_every_figure_reaches_a_tablet_with_boxes_on_its_limbs(name):
    figure = unpack_figure(pack_figure(figure_file(name).figure))
    for level in ("full", "simple"):
        boxes = segment_boxes(figure, level)
        assert np.all(boxes.high - boxes.low > 0.005)
    assert 14 <= len(boxes.joints) <= 17
    for upper, lower in (("l_shoulder", "l_elbow"), ("r_knee", "r_talocrural")):
        joints = [figure.skeleton.index[upper], figure.skeleton.index[lower]]
        box, middle = (
            list(boxes.joints).index(joints[0]),
            figure.skeleton.centres[joints].mean(axis=0),
        )
        assert np.all(boxes.low[box] < middle) and np.all(middle < boxes.high[box])


def test_the_known_flaws_are_warnings(shared_data):
    assert any("JoeBodyTexture29.png" in text for text in figure_file("hanim/JoeKick.x3d").warnings)
    assert any("hangs from skullbase" in text for text in figure_file("hanim/JinLOA1.x3d").warnings)


def test_segments_are_named_as_in_the_standards_own_figure(shared_data):
    tree = etree.parse(shared_data / "hanim/JinLOA4.x3d", etree.XMLParser(no_network=True))
    segments = {
        s.getparent().get("name"): s.get("name")
        for s in tree.iterfind(".//HAnimJoint/HAnimSegment")
    }
    standard = {joint: name for joint, name in segments.items() if joint in STANDARD_JOINTS}
    assert len(standard) > 140
    assert {joint: segment_name(joint) for joint in standard} == standard


@pytest.mark.parametrize("name", BVH)
def test_a_bvh_file_places_its_joints_right(name):
    found, truth = motion(name), BVH[name]
    assert (len(found.skeleton), len(found), found.frame_time_s) == (
        truth["joints"],
        truth["frames"],
        truth["frame_time"],
    )
    for frame, positions in truth["world_positions"].items():
        joints = [found.skeleton.index[joint] for joint in positions]
        assert_allclose(found.positions[int(frame), joints], list(positions.values()), atol=1e-3)
    at = clip_places(doll(), retarget(found, doll()))
    assert at["skullbase"][:, 1].max() > 1.45


@pytest.mark.parametrize("name", BAP)
def test_a_bap_file_has_its_frames_and_rate(name):
    assert (len(motion(name)), 1 / motion(name).frame_time_s) == (
        BAP[name]["frames"],
        pytest.approx(BAP[name]["fps"]),
    )


def test_the_bap_files_sit_clap_and_wave(shared_data):
    sit, clap, wave = (
        clip_places(doll(), retarget(motion(f"motion/{name}.bap"), doll()))
        for name in ("sit", "clap", "hi")
    )
    assert_allclose(sit["l_knee"][-1] - sit["l_hip"][-1], (0, 0, 0.43), atol=0.04)
    assert sit["l_talocrural"][-1, 1] < 0.12
    assert np.linalg.norm(clap["l_radiocarpal"][-1] - clap["r_radiocarpal"][-1]) < 0.25
    assert clap["l_radiocarpal"][-1, 2] > 0.2
    assert (
        wave["r_radiocarpal"][24, 1] > wave["r_shoulder"][24, 1]
        and wave["r_radiocarpal"][24, 2] > 0
    )


@pytest.mark.parametrize(
    "name", ["hanim/nancy_h-anim.wrl", "gltf/CesiumMan.glb", "gltf/cryptovoxels.vrm"]
)
def test_the_cmu_walk_walks(shared_data, name):
    figure = figure_file(name).figure
    clip = retarget(motion("motion/cmu_12_01_walk.bvh"), figure)
    at = {joint: place[5:] for joint, place in clip_places(figure, clip).items()}
    assert at["humanoid_root"][-1, 2] > 2
    assert np.all(at["l_radiocarpal"][:, 1] < at["l_elbow"][:, 1])
    arms, legs = (
        at[f"l_{joint}"][:, 2] - at[f"r_{joint}"][:, 2] for joint in ("radiocarpal", "talocrural")
    )
    assert np.corrcoef(arms, legs)[0, 1] < -0.5
    speeds = [
        np.linalg.norm(np.diff(at[f"{side}_talocrural"][:, ::2], axis=0), axis=1) for side in "lr"
    ]
    assert np.median(np.minimum(*speeds)) / clip.frame_time_s < 0.08
    for frame in range(5, len(clip), 40):
        matrices = skin_matrices(figure.skeleton, clip.pose(frame))
        assert abs(min(mesh.posed(matrices)[:, 1].min() for mesh in figure.meshes)) < 0.01
