"""Saved poses and clips as files, on the command line and in the API."""

import json
import math
import re
from contextlib import closing

import bvhio
import numpy as np
import pytest
from scipy.spatial.transform import Rotation

import greenway
from avatars_hanim import cast_figure, standing_pose
from avatars_hanim.library import Shelf, Sketches
from avatars_hanim.posing import MAX_KEYS, Posed, Sketch, key_of, pack_sketch, sketch_clip
from character_data import pack_figure
from character_data.formats import save_figure
from character_data.motion import Clip
from greenway.library.exports import Exporter, file_stem
from network_layer import CLIP, Saved
from network_layer.hub.store import Store
from tests.character_data.glb_reading import glb_pose
from tests.network_layer.loopback import PATIENCE_S, LoopbackHub, add_character, eventually

MILLIMETRE = 0.001
GUIDE = cast_figure("guide")
TURNS = {"l_shoulder": (0.2, 0.1, 1.9), "l_elbow": (-1.1, 0, 0), "r_knee": (0.9, 0, 0)}
RAISED = Posed({j: Rotation.from_rotvec(v).as_quat() for j, v in TURNS.items()}, (0.1, -0.2, 0.0))
WAVE = Sketch([key_of(GUIDE, 0.0, Posed({})), key_of(GUIDE, 1.0, RAISED)])


def places(figure, posed):
    """Forward kinematics by scipy alone."""
    skeleton, stance, turns, found = figure.skeleton, standing_pose(figure, 0.0), [], []
    for joint, (name, parent) in enumerate(zip(skeleton.names, skeleton.parents, strict=True)):
        turn = Rotation.from_quat(posed.joints.get(name, stance.rotations[joint]))
        centre = skeleton.centres[joint]
        if parent < 0:
            found.append(centre + stance.root_offset + posed.pelvis)
        else:
            found.append(found[parent] + turns[parent].apply(centre - skeleton.centres[parent]))
        turns.append(turn if parent < 0 else turns[parent] * turn)
    return dict(zip(skeleton.names, found, strict=True))


def bvh_places(path, frame):
    root = bvhio.readAsHierarchy(str(path)).loadPose(frame)
    return {joint.Name: np.array(joint.PositionWorld) / 100 for joint, _, _ in root.layout()}


def stray_m(found, expected):
    return max(math.dist(found[name], place) for name, place in expected.items())


@pytest.fixture
def hub(tmp_path):
    (tmp_path / "venue.data").mkdir()
    (tmp_path / "venue.toml").touch()
    with LoopbackHub(tmp_path / "venue.data" / "park.sqlite") as running:
        yield running


@pytest.fixture
def station(hub):
    return hub.station("Tablet")


@pytest.fixture
def shelf(station):
    shelf, figure = Shelf(station), station.upload(pack_figure(GUIDE)).result(PATIENCE_S)
    shelf.add(CLIP, pack_sketch(WAVE), Saved("Big wave", figure=figure)).result(PATIENCE_S)
    return shelf


def exported(shelf, exporter):
    (entry,) = shelf.entries()
    shelf.ask_for_export(entry)
    done = entry.saved.exports_done
    eventually(lambda: exporter.step() or shelf.get(entry.id).saved.exports_done > done)
    return shelf.get(entry.id).saved


def test_other_programs_find_the_joints_of_a_tablets_export(shelf, station, tmp_path):
    saved = exported(shelf, Exporter(station, tmp_path / "exports"))
    stem = tmp_path / "exports" / "Big-wave"
    assert (saved.export_path, saved.export_problem) == (str(stem), "")
    for frame, posed in ((0, Posed({})), (30, RAISED)):
        expected = places(GUIDE, posed)
        assert stray_m(bvh_places(stem.with_suffix(".bvh"), frame), expected) < MILLIMETRE
        assert stray_m(glb_pose(stem.with_suffix(".glb"), frame)[0], expected) < MILLIMETRE

    # MPEG-4's parameter 11 bends the right knee in 1e-5 rad, and 181 lifts the body in mm.
    header, *lines = stem.with_suffix(".bap").read_text().splitlines()
    values = {}
    for mask, numbers in zip(lines[::2], lines[1::2], strict=True):
        marked = [n for n, bit in enumerate(mask.split(), start=1) if bit == "1"]
        values |= zip(marked, map(int, numbers.split()[1:]), strict=True)
    assert header == "3.1 Big_wave 30 31"
    assert values[11] == pytest.approx(90_000, abs=50)
    assert values[181] == pytest.approx(
        1000 * (standing_pose(GUIDE, 0).root_offset[1] - 0.2), abs=1
    )


def test_an_export_overwrites_nothing_and_says_what_failed(shelf, station, tmp_path):
    folder = tmp_path / "exports"
    folder.write_text("in the way")
    exporter = Exporter(station, folder)
    assert exported(shelf, exporter).export_problem == f"{folder}: File exists"
    folder.unlink()
    folder.mkdir()
    (folder / "Big-wave.bvh").write_text("mine")
    assert exported(shelf, exporter).export_problem == ""
    assert sorted(path.name for path in folder.iterdir()) == [
        *("Big-wave-2.bap", "Big-wave-2.bvh", "Big-wave-2.glb", "Big-wave.bvh")
    ]
    assert (folder / "Big-wave.bvh").read_text() == "mine"


@pytest.mark.parametrize(
    ("title", "stem"),
    [
        ("../../etc/x", "etc-x"),
        ("C:\\a.b", "C-a-b"),
        ("..", "export"),
        ("nul", "nul-export"),
        ("Grüße 挥手", "Grüße-挥手"),
    ],
)
def test_a_name_becomes_a_file_name_in_the_folder_on_any_system(title, stem):
    assert file_stem(title) == stem


def test_a_stopped_venue_is_listed_and_exported_on_another_figure(hub, shelf, command, tmp_path):
    hub.stop()
    venue, child = ("--venue", tmp_path / "venue.toml"), cast_figure("child")
    (row,) = json.loads(command("library", "list", *venue, "--json")[1])["library"]
    assert (row["name"], row["kind"], row["keys"], row["seconds"]) == ("Big wave", "clip", 2, 1.0)
    command("library", "export", "big WAVE", tmp_path / "a.bvh", "--figure", "child", *venue)
    found, expected = bvh_places(tmp_path / "a.bvh", 30), places(child, Posed(RAISED.joints))
    sunk = found["humanoid_root"] - expected["humanoid_root"]
    assert stray_m({name: place - sunk for name, place in found.items()}, expected) < MILLIMETRE
    assert -0.19 < sunk[1] < -0.1
    with closing(Store(tmp_path / "venue.data" / "park.sqlite", read_only=True)) as store:
        assert store.epoch == 1
    hub.start()


@pytest.mark.parametrize("seconds", [1, pytest.param(4, marks=pytest.mark.long)])
def test_a_motion_file_comes_in_as_a_few_keys_and_goes_out_as_it_was(
    address, command, tmp_path, seconds
):
    frames = 30 * seconds + 1
    skeleton, times_s = GUIDE.skeleton, np.arange(frames) / 30
    rotations = np.tile((0.0, 0.0, 0.0, 1.0), (frames, len(skeleton), 1))
    swing = Rotation.from_euler("z", 1 + np.sin(2.5 * times_s)[:, None])
    rotations[:, skeleton.index["l_shoulder"]] = swing.as_quat()
    save_figure(tmp_path / "Swing.bvh", GUIDE, [Clip("", rotations, np.zeros((frames, 3)), 1 / 30)])

    status, said, _ = command("library", "import", tmp_path / "Swing.bvh", *address)
    told = re.fullmatch(
        rf'Saved the clip "Swing": (\d+) keys in {seconds}.0 s, within (.+) cm.\n', said
    )
    assert status == 0 and seconds < int(told[1]) <= 10 * seconds and float(told[2]) < 2.5
    command("library", "export", "Swing", tmp_path / "out.bvh", *address)
    for frame in (0, 1, 17, 16 * seconds, frames - 1):
        found, expected = (bvh_places(tmp_path / name, frame) for name in ("out.bvh", "Swing.bvh"))
        assert stray_m(found, expected) < float(told[2]) / 100 + MILLIMETRE

    assert "already" in command("library", "import", tmp_path / "Swing.bvh", *address)[2]
    assert command("library", "remove", "swing", *address)[:2] == (0, 'Removed the clip "Swing".\n')


@pytest.mark.long
def test_a_busy_recording_is_cut_down_to_the_most_keys(address, station, command, tmp_path):
    turns = np.random.default_rng(1).normal(0, 0.1, (600 * len(GUIDE.skeleton), 3))
    rotations = Rotation.from_rotvec(turns).as_quat().reshape(600, -1, 4)
    save_figure(tmp_path / "a.bvh", GUIDE, [Clip("", rotations, np.zeros((600, 3)), 1 / 30)])
    assert f"{MAX_KEYS} keys" in command("library", "import", tmp_path / "a.bvh", *address)[1]


def test_a_motion_that_stands_still_comes_in_as_a_pose(address, command, tmp_path):
    save_figure(tmp_path / "Rest.bvh", GUIDE)
    said = command("library", "import", tmp_path / "Rest.bvh", *address)
    assert said[:2] == (0, 'Saved the pose "Rest".\n')


def test_bad_input_gets_one_clear_message(shelf, address, command, tmp_path):
    shelf.add(CLIP, pack_sketch(WAVE)[:-3], Saved("Broken")).result(PATIENCE_S)
    long, still = tmp_path / "long.bvh", sketch_clip(WAVE, GUIDE)
    save_figure(long, GUIDE, [Clip("", still.rotations, still.root_offsets, 30.0)])
    for arguments, complaint in (
        (("export", "Big wav", tmp_path / "a.bvh"), 'Did you mean "Big wave"?'),
        (("export", "Big wave", tmp_path / "a.fbx"), "cannot write a motion as '.fbx'"),
        (("export", "Broken", tmp_path / "a.bvh"), '"Broken" cannot be exported'),
        (("import", tmp_path / "none.bvh"), "none.bvh"),
        (("import", long), "at most 600 s"),
        (("remove", "Guide"), 'nothing called "Guide"'),
    ):
        status, output, errors = command("library", *arguments, *address)
        assert (status, output, errors.count("\n")) == (2, "", 1), arguments
        assert complaint in errors


def test_a_program_plays_a_saved_clip_or_a_gesture_and_stops_it(hub, shelf, station):
    add_character(station, "Big wave", GUIDE)
    token = hub.credentials.tokens["operator"]
    with greenway.connect(hub=f"127.0.0.1:{hub.port}", token=token) as park:
        (character,), (clip,) = park.objects(), park.objects("clip")
        assert (character.kind, clip.name) == ("character", "Big wave")
        assert [change.after for change in park.watch(timeout_s=0)] == [character]

        playing = park.play("Big wave", "big wave", loops=True).properties
        assert Sketches(station).load(playing["clip"]).result(PATIENCE_S) == WAVE
        assert playing["clip_loops"]
        assert park.play(character, "Wave").properties["clip"] == "wave"
        assert "clip" not in park.play(character, None).properties
        with pytest.raises(greenway.InputError, match='Did you mean "wave"'):
            park.play(character, "wav")
        with pytest.raises(greenway.InputError, match="not a character"):
            park.play(clip, "wave")
