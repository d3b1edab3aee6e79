"""What is written is read back by other programs, and joints land within a millimetre."""

import json
import resource
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import bvhio
import numpy as np
import pytest
from lxml import etree
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation

from character_data import FigureError, pack_figure, skin_matrices
from character_data.formats import load_figure, read_figure, read_motions, save_figure
from character_data.motion import Clip, retarget
from tests.character_data.glb_reading import glb_pose
from tests.character_data.samples import clip_places, doll
from tests.checkout import PROJECT

NODE_FOLDER = PROJECT / "install" / "node"
VALIDATE = """
const bytes = (path) => new Uint8Array(require("fs").readFileSync(path));
const validator = require("gltf-validator");
Promise.all(process.argv.slice(1).map((path) => validator.validateBytes(bytes(path))))
  .then((reports) => console.log(JSON.stringify(reports.map((report) => report.issues))));
"""
MILLIMETRE = 0.001
FIGURE = replace(doll(loa=3), name='Zoë "<&>" \\')
_TURNS = np.random.default_rng(7).normal(0, 0.4, (3 * len(FIGURE.skeleton), 3))
CLIP = Clip(
    "a dance",
    Rotation.from_rotvec(_TURNS).as_quat().reshape(3, -1, 4),
    np.array([(0, 0, 0), (0.1, 0.2, 0.3), (0.5, 0, 1)]),
    1 / 30,
)
EXPECTED = {name: place[2] for name, place in clip_places(FIGURE, CLIP).items()}
POSED_SKIN = FIGURE.meshes[0].posed(skin_matrices(FIGURE.skeleton, CLIP.pose(2)))


@pytest.fixture
def saved(tmp_path):
    def save(name, figure=FIGURE, clips=(CLIP,)):
        save_figure(tmp_path / name, figure, clips)
        return tmp_path / name

    return save


def assert_placed(found):
    assert found.keys() == EXPECTED.keys()
    assert_allclose([found[name] for name in EXPECTED], list(EXPECTED.values()), atol=MILLIMETRE)


def test_bvhio_finds_the_joints_of_a_bvh(saved):
    root = bvhio.readAsHierarchy(str(saved("dance.bvh"))).loadPose(2)
    assert_placed(
        {joint.Name: np.array(joint.PositionWorld) / 100 for joint, _, _ in root.layout()}
    )


def test_pygltflib_finds_the_joints_and_the_skin_of_a_glb(saved):
    joints, skinned = glb_pose(saved("dance.glb"), 2)
    assert_placed(joints)
    assert_allclose(skinned, POSED_SKIN, atol=MILLIMETRE)


def assert_valid_glb(*paths):
    if not (shutil.which("node") and (NODE_FOLDER / "node_modules" / "gltf-validator").is_dir()):
        pytest.skip("npm's gltf-validator is not in install/node; install/test puts it there")
    run = subprocess.run(
        ["node", "-e", VALIDATE, *paths], cwd=NODE_FOLDER, capture_output=True, check=True
    )
    for path, issues in zip(paths, json.loads(run.stdout), strict=True):
        assert (issues["numErrors"], issues["numWarnings"]) == (0, 0), (path, issues["messages"])


def test_the_khronos_validator_accepts_a_glb(saved):
    bare = replace(FIGURE, meshes=())
    assert_valid_glb(
        saved("a.glb"), saved("b.glb", clips=()), saved("c.glb", bare), saved("d.glb", bare, ())
    )


def test_the_khronos_validator_accepts_converted_files(saved, shared_data):
    paths = []
    for name in (
        "hanim/nancy_h-anim.wrl",
        "hanim/BoxManC.x3d",
        "hanim/gunner.wrl",
        "hanim/JoeHAnimKick1a.x3dv",
        "gltf/CesiumMan.glb",
    ):
        figure = load_figure(shared_data / name)
        clips = [retarget(motion, figure) for motion in read_motions(shared_data / name).motions]
        paths.append(saved(f"{Path(name).stem}.glb", figure, clips))
    assert_valid_glb(*paths)


def assert_x3d_is_placed(document):
    """Poses the file's last key frame with lxml and scipy alone."""

    def numbers(element, name, width=1):
        return np.array(element.get(name, "").replace(",", " ").split(), float).reshape(-1, width)

    root = etree.fromstring(document, etree.XMLParser(no_network=True, huge_tree=True))
    named = {element.get("DEF"): element for element in root.iter("{*}*")}
    driven = {
        (r.get("toNode"), r.get("toField").removeprefix("set_")): named[r.get("fromNode")]
        for r in root.iter("ROUTE")
    }
    points = numbers(named["points"], "point", 3)
    world, found, skin = {}, {}, np.zeros_like(points)
    for joint in root.iterfind(".//HAnimJoint[@DEF]"):
        label, centre, local = joint.get("DEF"), numbers(joint, "center", 3)[0], np.eye(4)
        *axis, angle = numbers(driven[label, "rotation"], "keyValue", 4)[-1]
        local[:3, :3] = Rotation.from_rotvec(np.multiply(axis, angle)).as_matrix()
        local[:3, 3] = centre - local[:3, :3] @ centre
        if (label, "translation") in driven:
            local[:3, 3] += numbers(driven[label, "translation"], "keyValue", 3)[-1]
        matrix = world[label] = world.get(joint.getparent().get("DEF"), np.eye(4)) @ local
        found[joint.get("name")] = matrix[:3] @ (*centre, 1)
        own = numbers(joint, "skinCoordIndex")[:, 0].astype(int)
        skin[own] += numbers(joint, "skinCoordWeight") * (
            points[own] @ matrix[:3, :3].T + matrix[:3, 3]
        )
    assert_placed(found)
    assert_allclose(skin[: len(POSED_SKIN)], POSED_SKIN, atol=MILLIMETRE)


def test_an_x3d_file_poses_by_the_standards_rules(saved):
    assert_x3d_is_placed(saved("dance.x3d").read_bytes())


def test_an_x3d_file_defines_its_points_in_its_first_shape_as_blender_needs(saved):
    first = etree.parse(saved("dance.x3d")).find(".//Coordinate")
    assert (first.getparent().tag, first.get("DEF")) == ("IndexedFaceSet", "points")


@pytest.mark.skipif(not shutil.which("tovrmlx3d"), reason="Debian's view3dscene is not installed")
@pytest.mark.parametrize("name", ["dance.x3d", "dance.x3dv"])
def test_castle_game_engine_reads_an_x3d_file_without_complaint(saved, name):
    run = subprocess.run(
        ["tovrmlx3d", saved(name), "--encoding=xml"], capture_output=True, check=True
    )
    assert run.stderr == b""
    assert_x3d_is_placed(run.stdout)


def test_a_bap_file_holds_the_angles_in_id_order(saved):
    skeleton = FIGURE.skeleton
    knee = skeleton.rotations({"r_knee": Rotation.from_rotvec((0.5, 0, 0)).as_quat()})
    header, mask, values = (
        saved("knee.bap", clips=[Clip("a knee", knee[None], np.array([(0, -0.2, 0)]), 0.04)])
        .read_text()
        .splitlines()
    )
    assert header == "3.1 a_knee 25 1"
    assert [n for n, bit in enumerate(mask.split(), start=1) if bit == "1"] == [11, 181]
    assert (len(mask.split()), values) == (186, "0 50000 -200")


@pytest.mark.parametrize("name", ["a.x3d", "a.x3dz", "a.x3dv", "a.glb"])
def test_a_figure_and_its_clip_come_back_whole(saved, name):
    path = saved(name)
    opened = read_figure(path)
    figure = opened.figure
    assert opened.warnings == () and figure.skeleton.names == FIGURE.skeleton.names
    assert figure.name == ("a" if name == "a.glb" else FIGURE.name)
    assert_allclose(figure.skeleton.limits.low, FIGURE.skeleton.limits.low, atol=1e-5)
    assert_allclose(figure.sites[0].position, FIGURE.sites[0].position, atol=1e-5)
    for mesh, original in zip(
        figure.displaced({"swell": 1}).meshes, FIGURE.displaced({"swell": 1}).meshes, strict=True
    ):
        assert mesh.material == original.material
        for field in ("positions", "normals", "colours", *(["uvs"] * (original.uvs is not None))):
            assert_allclose(
                getattr(mesh, field)[mesh.triangles],
                getattr(original, field)[original.triangles],
                atol=2e-4,
            )
    (motion,) = read_motions(path).motions
    assert_placed(dict(zip(motion.skeleton.names, motion.positions[2], strict=True)))
    assert_allclose(
        np.abs(np.sum(retarget(motion, figure).rotations * CLIP.rotations, axis=-1)), 1, atol=1e-6
    )


@pytest.mark.parametrize("frames_per_s", [10, 24, 120])
@pytest.mark.parametrize("name", ["a.x3d", "a.glb"])
def test_a_clip_comes_back_frame_for_frame_at_its_own_rate(saved, name, frames_per_s):
    (motion,) = read_motions(
        saved(name, clips=[replace(CLIP, frame_time_s=1 / frames_per_s)])
    ).motions
    assert (len(motion), 1 / motion.frame_time_s) == (3, pytest.approx(frames_per_s, rel=1e-4))
    assert_placed(dict(zip(motion.skeleton.names, motion.positions[2], strict=True)))


def test_a_packed_figure_is_a_file_too(saved):
    assert pack_figure(load_figure(saved("a.figure"))) == pack_figure(FIGURE)


def test_an_unknown_extension_or_folder_is_refused(saved):
    with pytest.raises(FigureError, match=r"cannot write '\.fbx'. Known: \.x3d"):
        saved("a.fbx")
    with pytest.raises(FigureError, match="No such file or directory"):
        saved("nowhere/a.glb")


def test_a_full_disk_leaves_the_old_file_and_nothing_else(saved, tmp_path):
    before = saved("a.glb", clips=()).read_bytes()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        with pytest.raises(FigureError, match="File too large"):
            saved("a.glb")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]
