"""The Poses and Clip panels of the real app, worked by touches."""

import numpy as np
import pytest
from PIL import Image

from avatars_hanim import cast_figure
from avatars_hanim.library import Shelf
from avatars_hanim.posing import Key, Sketch, pack_sketch
from greenway.library.exports import Exporter
from network_layer import CLIP, POSE, Character, Saved
from tests.handheld_app.driven import DrivenTablet
from tests.network_layer.loopback import PATIENCE_S, LoopbackHub, add_character, eventually

PHONE = (360, 640)


@pytest.fixture(scope="module")
def hub():
    with LoopbackHub() as hub:
        yield hub


@pytest.fixture(scope="module")
def other(hub):
    return hub.station("Other")


@pytest.fixture(scope="module")
def shelf(other):
    return Shelf(other)


@pytest.fixture(scope="module")
def guide(other):
    return add_character(other, "Guide", cast_figure("guide"))


@pytest.fixture(scope="module")
def running(hub, guide):
    with DrivenTablet(hub.address(), "Tablet", PHONE) as tablet:
        tablet.open("Guide")
        yield tablet
    assert tablet.process.returncode == 0


@pytest.fixture
def tablet(running, other, shelf, guide):
    yield running
    running.tap(running.state()["panel"])
    other.change(guide, joints=dict.fromkeys(other.pose(guide)), pelvis=(0, 0, 0))
    for entry in shelf.entries():
        shelf.delete(entry).result(PATIENCE_S)


def titles(shelf):
    return [entry.title for entry in shelf.entries()]


def test_a_pose_is_applied_saved_renamed_exported_deleted_and_brought_back(
    tablet, other, shelf, guide, tmp_path
):
    tablet.tap("poses")
    tablet.shows("thumbnails", lambda drawn: {"pose:star", "pose:hero"} <= set(drawn))
    tablet.shot(str(tmp_path / "poses.png"))
    pixels = np.asarray(Image.open(tmp_path / "poses.png").convert("RGB"), int)[::-1]
    places = (map(round, tablet.where(f"pose:{name}")) for name in ("star", "hero"))
    star, hero = (pixels[y - 20 : y + 40, x - 30 : x + 30] for x, y in places)
    assert min(star.std(axis=(0, 1))) > 10 and np.abs(star - hero).mean() > 5

    tablet.tap("pose:robot")
    eventually(lambda: "l_elbow" in other.pose(guide))
    tablet.tap("save_pose")
    eventually(lambda: titles(shelf) == ["Pose 1"])

    tablet.tap("edit_poses")
    tablet.tap("pose:Pose 1")
    tablet.shows("texts", lambda texts: "Saved by Tablet" in texts)
    tablet.write("\x1b")
    state = tablet.state()
    assert state["panel"] == "poses" and "Saved by Tablet" not in state["texts"]
    tablet.tap("pose:Pose 1")
    tablet.tap("entry_name")
    tablet.write("/../[b]\n")
    eventually(lambda: titles(shelf) == ["Pose 1/../[b]"])

    exporter = Exporter(other, tmp_path / "exports")
    tablet.tap("export")
    where = str(tmp_path / "exports" / "Pose-1-b")
    tablet.shows("texts", lambda texts: exporter.step() or any(where in text for text in texts))
    assert len(list((tmp_path / "exports").glob("Pose-1-b.*"))) == 3

    tablet.tap("delete_entry")
    eventually(lambda: not shelf.entries())
    tablet.tap("bring_back")
    tablet.shows("gallery", lambda tags: tags[0] == "pose:Pose 1/../[b]")


def test_a_long_library_draws_only_what_is_in_view_and_scrolls_under_a_finger(tablet, other, shelf):
    packed = pack_sketch(Sketch([Key(0.0, {"l_elbow": (0.6, 0.0, 0.0, 0.8)})]))
    for number in range(40):
        shelf.add(POSE, packed, Saved(f"P{number}")).result(PATIENCE_S)
    tablet.tap("poses")
    assert len(tablet.shows("thumbnails", lambda drawn: "pose:P39" in drawn)) <= 12
    tablet.drag("pose:P39", 0, 300)
    tablet.shows("thumbnails", lambda drawn: drawn and "pose:P39" not in drawn)
    assert tablet.state()["pose"] == {}


def test_keys_are_added_edited_scrubbed_played_saved_and_opened_again(tablet, other, shelf, guide):
    tablet.tap("clip")
    tablet.tap("add_key")
    tablet.drag("joint:l_shoulder", 60, 40)
    raised = pytest.approx(tablet.state()["pose"]["l_shoulder"], abs=1e-5)
    eventually(lambda: other.pose(guide).get("l_shoulder") == raised)
    tablet.shows("holding", [])
    tablet.tap("add_key")
    assert tablet.state()["keys_s"] == [0, 1]

    tablet.slide(1, tablet.press(1, "key:2"), 34, 0)
    state = tablet.state()
    assert state["playhead_s"] == pytest.approx(0.5, abs=0.02)
    assert abs(np.dot(state["pose"]["l_shoulder"], raised.expected)) < 0.999
    assert other.pose(guide)["l_shoulder"] == raised
    tablet.up(1)

    tablet.tap("key:1")
    eventually(lambda: other.pose(guide) == {})
    tablet.tap("duplicate_key")
    tablet.drag("key:2", -34, 0)
    assert tablet.state()["keys_s"] == [0, 0.5, 2]
    other.change(guide, joints={"r_elbow": (-0.6, 0, 0, 0.8)})
    tablet.shows("pose", lambda pose: "r_elbow" in pose)
    tablet.tap("replace_key")
    tablet.tap("delete_key")
    assert tablet.state()["keys_s"] == [0, 0.5]
    tablet.tap("undo_key")
    tablet.tap("key:1")
    eventually(lambda: other.pose(guide) == {})
    tablet.tap("key:2")
    eventually(lambda: list(other.pose(guide)) == ["r_elbow"])
    tablet.tap("deselect")

    tablet.resize(*PHONE[::-1])
    tablet.tap("back")
    tablet.open("Guide")
    tablet.tap("clip")
    tablet.tap("saved_clips")
    tablet.tap("new_clip")
    tablet.tap("no")
    tablet.tap("to_timeline")
    assert tablet.state()["keys_s"] == [0, 0.5, 2]

    tablet.tap("loop")
    tablet.tap("play")
    tablet.shows("playing", True)
    assert Character.of(other.get(guide)).clip_loops
    tablet.tap("play")
    eventually(lambda: not Character.of(other.get(guide)).clip)

    tablet.tap("save_clip")
    tablet.shows("unsaved", False)
    tablet.tap("saved_clips")
    tablet.tap("new_clip")
    assert tablet.state()["keys_s"] == []
    tablet.tap("saved_clips")
    tablet.tap("clip:Clip 1")
    tablet.tap("play_saved")
    eventually(lambda: Character.of(other.get(guide)).clip == shelf.entries(CLIP)[0].saved.sketch)
    tablet.tap("stop_clip")
    tablet.tap("clip:Clip 1")
    tablet.tap("open_clip")
    tablet.shows("keys_s", [0, 0.5, 2])
    tablet.tap("add_key")
    tablet.tap("save_clip")
    tablet.tap("keep_both")
    eventually(lambda: titles(shelf) == ["Clip 2", "Clip 1"])
    tablet.resize(*PHONE)
