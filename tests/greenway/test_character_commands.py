import json

import numpy as np
import pytest
from PIL import Image

from greenway.bench.characters import measure
from tests.character_data.rigs import bvh_text, t_pose_turns
from tests.character_data.samples import ARM_XML


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "arm.x3d").write_text(ARM_XML.replace("<Shape>", "<Sparkle/><Shape>"))
    (tmp_path / "cut.x3d").write_text(ARM_XML[:400])
    turns = [t_pose_turns(), t_pose_turns(l_shoulder=(0, 0, 90))]
    (tmp_path / "wave.bvh").write_text(bvh_text(turns, [(0, 1, 0)] * 2))


@pytest.fixture
def answer(command):
    def ask(line):
        status, output, errors = command(*line.split(), "--json")
        assert status == 0, errors
        return json.loads(output)

    return ask


def test_info_counts_a_file_and_passes_on_its_warnings(answer):
    info = answer("character info arm.x3d")
    assert [info[key] for key in ("joints", "segments", "sites", "triangles", "height_m")] == [
        2,
        1,
        1,
        2,
        0.3,
    ]
    assert info["centres"]["l_elbow"] == [0.2, 1.1, 0]
    assert "line 8: 'Sparkle'" in info["warnings"][0]


@pytest.mark.parametrize("out", ["child.x3d", "child.glb"])
def test_one_of_the_cast_is_the_same_figure_after_converting(command, answer, out):
    assert command("character", "convert", "child", out)[0] == 0
    before, after = answer("character info child"), answer(f"character info {out}")
    for key in ("joints", "segments", "sites", "triangles", "height_m"):
        assert after[key] == pytest.approx(before[key], abs=1e-3), key
    for name, centre in before["centres"].items():
        assert after["centres"][name] == pytest.approx(centre, abs=1e-3)


def test_converting_keeps_the_files_own_animation(command, answer):
    command("character", "convert", "arm.x3d", "arm.x3dv")
    assert answer("motion info arm.x3dv")["animations"] == ["bend"]


def test_motion_info_places_the_joints_in_the_files_units(answer):
    info = answer("motion info wave.bvh --frame 1")
    assert (info["joints"], info["frames"], info["frame_time_s"]) == (21, 2, 0.04)
    assert info["positions"]["mixamorig:LeftHand"] == [20, 200, 0]
    assert info["hanim_joints"]["mixamorig:LeftHand"] == "l_radiocarpal"


@pytest.mark.parametrize("out", ["wave.bap", "wave.x3d", "wave.glb", "again.bvh"])
def test_a_raised_arm_survives_converting_the_motion(command, answer, out):
    assert command("motion", "convert", "wave.bvh", out)[0] == 0
    frames = answer(f"motion info {out}")["frames"]
    at = answer(f"motion info {out} --frame {frames - 1}")["positions"]
    assert at["l_radiocarpal"][1] > at["skullbase"][1] > at["r_radiocarpal"][1]


def test_shots_show_the_figure_at_rest_bent_and_moving(command):
    pictures = []
    for options in ("", "--bent", "--motion wave.bvh --frames 1", "--triangles 200"):
        line = f"character shot child --out a.png --size 120x160 {options}"
        assert command(*line.split())[0] == 0
        pictures.append(np.asarray(Image.open("a.png"), dtype=int))
    assert pictures[0].shape == (160, 120, 3)
    for other in pictures[1:]:
        assert np.mean(np.abs(other - pictures[0]).max(axis=-1) > 30) > 0.01


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("character info cut.x3d --json", "cut.x3d, line 8: the file is cut off"),
        ("character info gone.x3d", "gone.x3d: there is no such file"),
        ("character info chlid", 'Did you mean "child"?'),
        ("character info wave.bvh", "BVH motion, not a figure"),
        ("character convert gone.x3d child.fbx", "Known: .x3d"),
        ("motion convert wave.bvh wave.figure", "cannot write a motion as '.figure'"),
        ("character shot child --out a.png --animation walk", "give --motion FILE too"),
        ("character shot arm.x3d --out a.png --animation bent", 'Did you mean "bend"?'),
        ("character shot child --out a.png --displace smirk", 'no displacer "smirk"'),
        ("character shot child --out a.png --motion wave.bvh --frames 0,7", "no frame 7"),
        ("motion info wave.bvh --frame -1", "has frames 0 to 1"),
    ],
)
def test_bad_input_exits_2_with_the_cause(command, line, message):
    status, output, errors = command(*line.split())
    assert (status, output) == (2, "")
    assert message in errors


@pytest.mark.long
def test_the_benchmark_reports_its_figures():
    figures = measure(quick=True)
    assert all(figures[key] > 0 for key in ("x3d_ms", "vrml_ms", "floor_ms", "x3d_10x_ms"))
    assert figures["memory_10x_ratio"] <= 12
