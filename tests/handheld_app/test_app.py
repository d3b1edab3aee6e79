"""The real Kivy app in its own process, touched through Kivy's input pipeline, on a real hub."""

import math
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageColor
from scipy.spatial.distance import pdist
from scipy.spatial.transform import Rotation

from avatars_hanim import cast_figure
from character_data import pack_figure
from character_data.formats import load_figure
from network_layer import CHARACTER, Character, Motion
from park_world import default_park
from tests.handheld_app.driven import DrivenTablet
from tests.network_layer.loopback import PATIENCE_S, LoopbackHub, add_character, eventually

BENT = (0.5, 0.5, 0.5, 0.5)


@pytest.fixture(scope="module")
def hub(tmp_path_factory):
    with LoopbackHub(tmp_path_factory.mktemp("hub") / "park.db") as hub:
        yield hub


@pytest.fixture(scope="module")
def other(hub):
    return hub.station("[b]Other[/b]")


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def tablet(hub, home):
    cache = os.environ.get("XDG_CACHE_HOME") or str(Path.home() / ".cache")  # has the park
    environment = {"HOME": str(home), "XDG_CACHE_HOME": cache}
    with DrivenTablet(hub.address(), "Tablet", environment=environment) as tablet:
        yield tablet
    assert tablet.process.returncode == 0


@pytest.fixture(scope="module")
def guide_figure(other):
    return other.upload(pack_figure(cast_figure("guide"))).result(PATIENCE_S)


@pytest.fixture
def empty_park(other, tablet):
    yield
    for thing in other.objects(CHARACTER):
        other.delete(thing.id).result(PATIENCE_S)
    tablet.shows("characters", [])


@pytest.fixture
def guide(empty_park, other, tablet, guide_figure):
    start = default_park().start
    motion, properties = Motion(start.position, start.heading_rad), Character(guide_figure)
    asked = other.create(CHARACTER, "Guide", motion, properties.properties(), kept=True)
    tablet.open("Guide")
    return asked.result(PATIENCE_S)


def picture(tablet, folder):
    tablet.shot(str(folder / "shot.png"))
    return np.asarray(Image.open(folder / "shot.png").convert("RGB"), dtype=int)[::-1]


def settled(other, guide, *joints):
    """The hub's pose, once it has just these joints and nobody holds any."""
    eventually(lambda: set((thing := other.get(guide)).joints) == set(joints) and not thing.holders)
    return other.get(guide).joints


def test_the_list_follows_the_park(empty_park, other, tablet, tmp_path):
    tablet.shows("message", "Nobody is in the park yet")
    empty = picture(tablet, tmp_path)
    child = add_character(other, "[color=#f00]Kid", cast_figure("child"))
    tablet.shows("cards", {"[color=#f00]Kid": "Tap to pose"})
    x, y = map(int, tablet.where("character:[color=#f00]Kid"))

    def colours_on_the_card():
        return len(np.unique(picture(tablet, tmp_path)[y : y + 90, x - 40 : x + 40, 2]))

    eventually(lambda: colours_on_the_card() > 100)  # the portrait

    hold = other.acquire(child, ["l_knee"])
    tablet.shows("cards", {"[color=#f00]Kid": "[b]Other[/b]"})
    hold.release()
    other.delete(child)
    tablet.shows("cards", {})
    assert np.array_equal(picture(tablet, tmp_path), empty)


def test_a_long_list_scrolls_under_a_finger(empty_park, other, tablet, guide_figure):
    names = [f"Guide {letter}" for letter in "ABCDEFGHI"]
    for name in names:
        other.create(CHARACTER, name, Motion(), Character(guide_figure).properties(), kept=True)
    tablet.shows("characters", names)
    _, before = tablet.where("character:Guide F")

    tablet.drag("character:Guide F", 0, 120)

    eventually(lambda: tablet.where("character:Guide F")[1] > before + 60)
    assert tablet.state()["character"] is None


def test_two_fingers_bend_two_arms_and_the_boxes_follow(guide, other, tablet, tmp_path):
    ends = {}
    for touch, joint, outward in ((1, "l_shoulder", 1), (2, "r_shoulder", -1)):
        start, pivot = tablet.press(touch, f"joint:{joint}"), tablet.where(f"pivot:{joint}")
        ends[joint] = [pivot[0] + outward * 0.8 * math.dist(start, pivot), pivot[1]]
        tablet.slide(touch, start, *np.subtract(ends[joint], start).tolist())

    tablet.shows("holding", ["l_shoulder", "r_shoulder"])
    eventually(lambda: len(other.pose(guide)) == 2)  # before the fingers lift
    state, pixels = tablet.state(), picture(tablet, tmp_path)
    own = np.array(ImageColor.getrgb(state["colour"]))
    for x, y in np.array(list(ends.values()), int):
        near = pixels[y - 6 : y + 6, x - 6 : x + 6].reshape(-1, 3)
        assert np.max(near @ own / np.linalg.norm(near, axis=1) / np.linalg.norm(own)) > 0.995

    tablet.up(1)
    tablet.up(2)
    joints = settled(other, guide, "l_shoulder", "r_shoulder")
    for joint, outward in (("l_shoulder", 1), ("r_shoulder", -1)):
        assert joints[joint] == pytest.approx(state["pose"][joint], abs=1e-6)
        assert outward * Rotation.from_quat(joints[joint]).apply((0, -1, 0))[0] > 0.5


def test_the_ring_twists_an_arm_and_the_knob_turns_a_wrist(guide, other, tablet):
    tablet.drag("joint:l_shoulder", 40, 10)
    before = Rotation.from_quat(settled(other, guide, "l_shoulder")["l_shoulder"])
    elbow = tablet.where("pivot:l_elbow")
    tablet.drag("ring", 30, 10)
    after = Rotation.from_quat(tablet.state()["pose"]["l_shoulder"])
    assert (after * before.inv()).magnitude() > 0.5
    assert tablet.where("pivot:l_elbow") == pytest.approx(elbow, abs=0.5)

    tablet.tap("joint:r_radiocarpal")
    tablet.drag("aim", -30, 10)
    settled(other, guide, "l_shoulder", "r_radiocarpal")


def test_a_hand_reaches_and_stays_pinned_through_a_crouch(guide, other, tablet):
    start = tablet.where("pivot:l_radiocarpal")
    tablet.drag("joint:l_radiocarpal", 50, 70)
    hand = tablet.where("pivot:l_radiocarpal")
    assert np.subtract(hand, start) == pytest.approx((50, 70), abs=2)
    tablet.tap("pin")
    tablet.drag("joint:humanoid_root", 0, -35)
    eventually(lambda: other.pelvis(guide)[1] < -0.1)
    assert tablet.where("pivot:l_radiocarpal") == pytest.approx(hand, abs=1)


def test_the_switches_let_an_arm_into_the_body_and_past_its_limits(guide, tablet):
    def hand_after_a_push():
        tablet.drag("joint:l_shoulder", -70, 20)
        return tablet.where("pivot:l_radiocarpal")[0] - tablet.where("pivot:humanoid_root")[0]

    tablet.tap("body")
    assert hand_after_a_push() > 0
    tablet.tap("limits")
    tablet.tap("collisions")
    assert hand_after_a_push() < 0


def test_looking_around_changes_nothing_in_the_world(guide, other, tablet):
    def hands_apart():
        return tablet.where("pivot:l_radiocarpal")[0] - tablet.where("pivot:r_radiocarpal")[0]

    before, from_the_front = other.get(guide), hands_apart()
    x, y = tablet.press(1, "empty")
    tablet.down(2, x, y - 120)
    for right in range(20, 341, 20):
        tablet.move(1, x + right, y)
        tablet.move(2, x + right, y - 120)
    from_behind = hands_apart()
    assert from_behind < 0 < from_the_front

    tablet.move(1, x + 340, y + 60)
    tablet.move(2, x + 340, y - 180)
    tablet.up(1)
    tablet.up(2)
    assert hands_apart() == pytest.approx(2 * from_behind, rel=0.15)

    tablet.tap("view")
    eventually(lambda: hands_apart() == from_the_front)
    tablet.drag("joint:l_shoulder", 20, 20)  # the hub hears things in order
    settled(other, guide, "l_shoulder")
    assert other.get(guide).motion == before.motion


def test_what_someone_else_holds_shows_refuses_and_can_be_taken_over(
    guide, other, tablet, tmp_path
):
    def pixels_of_their_colour():
        return np.all(picture(tablet, tmp_path) == ImageColor.getrgb(other.colour), axis=-1).sum()

    assert pixels_of_their_colour() == 0
    hold = other.acquire(guide, ["l_elbow"])
    tablet.shows("held_by_others", {"l_elbow": {"name": "[b]Other[/b]", "colour": other.colour}})
    assert pixels_of_their_colour() > 1500 and "[b]Other[/b]" in tablet.state()["texts"]

    tablet.drag("joint:l_radiocarpal", 50, 50)
    state = tablet.state()
    assert (state["holding"], state["pose"]) == ([], {})
    assert state["notice"] == "[b]Other[/b] has the left forearm. Try another part!"

    tablet.tap("seize")
    eventually(lambda: "taken by Tablet" in str(hold.failure))
    tablet.shows("held_by_others", {})


def test_a_joint_and_a_limb_stay_locked_until_let_go_or_taken(guide, other, tablet):
    tablet.tap("joint:l_knee")
    tablet.tap("keep")
    tablet.tap("joint:r_shoulder")
    tablet.tap("keep_limb")
    tablet.drag("joint:r_shoulder", -40, 20)
    eventually(lambda: "r_shoulder" in other.pose(guide))
    assert {"l_knee", "r_shoulder", "r_radiocarpal"} <= other.get(guide).holders.keys()

    other.seize(guide, ["r_elbow"])
    tablet.shows("notice", "[b]Other[/b] took over the right upper arm.")
    tablet.shows("holding", ["l_knee"])
    tablet.tap("back")
    settled(other, guide, "r_shoulder")


def test_mirror_reset_undo_and_redo(guide, other, tablet):
    other.change(guide, joints={"vl5": BENT}).result(PATIENCE_S)
    tablet.shows("pose", bool)
    tablet.tap("body")
    tablet.tap("reset_all")
    tablet.shows("pose", {})
    tablet.drag("joint:l_shoulder", 60, 40)
    x, y, z, w = settled(other, guide, "l_shoulder")["l_shoulder"]
    tablet.tap("flip")
    flipped = settled(other, guide, "l_shoulder", "r_shoulder")["r_shoulder"]
    assert flipped == pytest.approx((x, -y, -z, w), abs=1e-5)
    tablet.tap("copy_right")
    eventually(lambda: np.allclose(other.pose(guide)["l_shoulder"], (x, y, z, w), atol=1e-5))

    for _ in range(4):
        tablet.tap("undo")
    settled(other, guide, "vl5")
    tablet.tap("redo")
    tablet.tap("redo")
    settled(other, guide, "l_shoulder")
    tablet.tap("close")
    tablet.tap("reset")
    settled(other, guide)


def test_a_hand_takes_a_shape_and_zooming_in_opens_its_fingers(guide, other, tablet):
    finger = "l_carpal_distal_interphalangeal_2"
    assert len(tablet.state()["boxes"]) < 20
    tablet.tap("joint:l_radiocarpal")
    tablet.tap("shape")
    tablet.tap("hand:open")
    shaped = eventually(lambda: not other.get(guide).holders and other.get(guide).joints)
    assert finger in shaped and all(joint.startswith("l_") for joint in shaped)

    tablet.tap("close")
    tablet.tap("zoom")
    tablet.shows("boxes", lambda boxes: finger in boxes)
    eventually(lambda: tablet.where(f"pivot:{finger}") == tablet.where(f"pivot:{finger}"))
    tablet.tap(f"joint:{finger}")
    assert "Left index finger" in tablet.state()["texts"]
    tablet.tap("reset")
    settled(other, guide, *(shaped.keys() - {finger}))


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (1366, 1024)])
def test_no_control_is_off_the_screen_or_on_another(guide, tablet, size):
    tablet.resize(*size)
    try:
        tablet.tap("joint:l_radiocarpal")
        names = (
            "back",
            "undo",
            "redo",
            "body",
            "walk",
            "pin",
            "shape",
            "keep",
            "keep_limb",
            "reset",
        )
        points = np.array([tablet.where(name) for name in names])
    finally:
        tablet.resize(800, 600)
    assert np.all((points >= 24) & (points <= np.subtract(size, 24)))
    assert pdist(points, "chebyshev").min() >= 46


def test_going_back_in_a_drag_lets_go(guide, other, tablet):
    end = tablet.slide(1, tablet.press(1, "joint:l_shoulder"), 40, 40)
    tablet.tap("back")
    tablet.slide(1, end, 10, 10)
    settled(other, guide, "l_shoulder")
    tablet.up(1)
    assert tablet.state()["cards"] == {"Guide": "Tap to pose"}


@pytest.mark.parametrize("button", ["undo", "redo", "flip"])
def test_a_button_that_is_let_go_after_its_figure_was_closed_does_nothing(guide, tablet, button):
    tablet.tap("body")
    tablet.press(1, button)
    tablet.down(2, *tablet.where("back"))
    tablet.up(2)
    tablet.up(1)
    assert tablet.state()["screen"] == "Picker"


def test_a_drag_under_a_gesture_says_why_it_is_hidden_and_a_pose_ends_it(guide, other, tablet):
    other.change(guide, {"clip": "dance", "clip_at_s": other.park_time(), "clip_loops": True})
    tablet.shows("pose", bool)
    eventually(lambda: tablet.drag("joint:skullbase", 30, 0) and other.pose(guide))
    tablet.shows("notice", "A clip is playing over the pose. Stop it under Clip.")

    tablet.tap("puppet")
    tablet.tap("gesture:wave")
    eventually(lambda: Character.of(other.get(guide)).clip == "wave")
    tablet.tap("poses")
    eventually(lambda: tablet.tap("pose:star") or not Character.of(other.get(guide)).clip)


def test_a_figure_that_is_damaged_then_replaced_then_deleted(guide, other, tablet):
    tablet.press(1, "joint:l_shoulder")
    tablet.shows("holding", ["l_shoulder"])
    other.change(guide, {"figure": other.upload(b"not a figure").result(PATIENCE_S)})
    tablet.shows("message", "Cannot be shown")
    settled(other, guide)
    tablet.up(1)

    child = other.upload(pack_figure(cast_figure("child"))).result(PATIENCE_S)
    other.change(guide, {"figure": child})
    tablet.shows("character", "Guide")
    end = tablet.slide(1, tablet.press(1, "joint:l_shoulder"), 40, 40)
    eventually(lambda: other.pose(guide))

    other.delete(guide)
    tablet.shows("notice", "Guide has left the park.")
    tablet.slide(1, end, 10, 10)
    tablet.up(1)
    assert tablet.state()["character"] is None


def test_it_says_when_it_is_offline_and_comes_back_by_itself(guide, hub, other, tablet):
    hub.stop()
    try:
        tablet.shows("notice", lambda text: text.startswith("Offline"))
        tablet.drag("joint:l_shoulder", 40, 40)
        assert tablet.state()["pose"] == {}
    finally:
        hub.start()
    tablet.shows("notice", "")
    eventually(lambda: other.online)
    tablet.drag("joint:l_shoulder", 40, 40)
    settled(other, guide, "l_shoulder")


@pytest.mark.parametrize("file", ["hanim/JinLOA4.x3d", "gltf/CesiumMan.glb"])
def test_other_peoples_figures_can_be_posed(empty_park, other, tablet, shared_data, file):
    figure = add_character(other, file, load_figure(shared_data / file))
    tablet.open(file)
    for side, box, outward in (("l", "elbow", 60), ("r", "radiocarpal", -60)):
        wrist = tablet.where(f"pivot:{side}_radiocarpal")
        tablet.drag(f"joint:{side}_{box}", outward, 40)
        assert (tablet.where(f"pivot:{side}_radiocarpal")[0] - wrist[0]) / outward > 0.4
    eventually(lambda: {"l_elbow", "r_elbow"} <= other.pose(figure).keys())


def test_kivy_leaves_nothing_in_the_home_folder(tablet, home):
    assert tablet.state()["name"] == "Tablet"
    assert not [path for path in home.rglob("*") if "kivy" in path.name]


@pytest.mark.long
def test_a_phone_with_the_wrong_token_is_told_so(hub):
    with DrivenTablet(replace(hub.address(), token="wrong"), "Phone", (360, 640)) as phone:
        phone.shows("notice", lambda text: text.startswith("The park no longer knows this"))


def test_with_no_display_the_error_says_what_to_do():
    program = """
import sys, handheld_app
assert "kivy" not in sys.modules
try:
    handheld_app.run_tablet(None, None, handheld_app.TabletSettings())
except handheld_app.TabletError as error:
    assert sys.stderr is sys.__stderr__
    print(error)
"""
    environment = os.environ | {"SDL_VIDEODRIVER": "x11", "DISPLAY": ""}
    ended = subprocess.run(
        [sys.executable, "-c", program], env=environment, capture_output=True, text=True
    )
    assert ended.stdout.startswith("the tablet cannot open a window")
    assert "apt install" in ended.stdout and ended.stderr == ""
