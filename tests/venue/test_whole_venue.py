"""Every part as a real process, worked only through a serial port, touches and signals."""

import math
import subprocess
import time
import wave
from contextlib import closing

import numpy as np
import pytest

from bike_station import SimulatedKettler
from park_world import default_park
from tests.venue.looking import VISIBLE_CHANGE, changed_share, forearms, limb, shows
from tests.venue.running import GREENWAY, RunningVenue, quoted

pytestmark = pytest.mark.timeout(300)

# Few, small frames leave two cores enough for everything else.
SCREENS = """
osc.enabled = false
tablets = [{ name = "Ada", size = "480x640" }, { name = "Ben", size = "480x640" }]
[[walls]]
name = "Stage"
view = "stage"
size = "480x360"
max_fps = 4
"""
RIDE = """
[[walls]]
name = "Ride"
size = "480x270"
max_fps = 4
[audio]
output = "file"
[ride]
still_s = 600
[[bikes]]
name = "Kettler"
protocol = "kettler"
port = {port}
[[characters]]
name = "Guide"
figure = "guide"
"""


def raise_both_arms(venue, name):
    """Each tablet lifts one arm and keeps its finger down. Returns a check of the wall."""
    ada, ben = venue.tablets()
    stage = venue.walls()[0]
    ada.open(name)
    ben.open(name)
    ada.hold("l_shoulder")
    ben.hold("r_shoulder")
    venue.until(lambda: (stage.drawn(name) or {}).get("followed"))
    time.sleep(1.5)  # the figure finishes any wave, and turns its head back
    hanging, before = forearms(stage.drawn(name)), stage.picture()

    for _ in range(8):
        ada.drag(9, 5)  # the figure faces the tablet, so its left is on the right
        ben.drag(-9, 5)
    pose = {
        joint: t.state()["pose"][joint] for t, joint in ((ada, "l_shoulder"), (ben, "r_shoulder"))
    }

    def check_the_wall():
        raised = forearms(venue.until(lambda: shows(stage, name, pose)))
        after = stage.picture()
        for side, outward in (("l", 1), ("r", -1)):
            right, down = np.mean(raised[side] - hanging[side], axis=0)
            assert outward * right > 20
            assert down < -20
            assert changed_share(before, after, raised[side]) > 0.5
            assert changed_share(before, after, hanging[side]) > 0.5
        shin = limb(stage.drawn(name), "l_knee", "l_talocrural")
        assert changed_share(before, after, shin) < 0.5

    check_the_wall()
    return pose, check_the_wall


def ride_up_the_first_hill(venue, kettler):
    park, wall = default_park(), venue.walls()[1]
    start = park.start.position
    with venue.connect() as connection:
        (bike,) = venue.until(lambda: connection.objects("rider"))
    assert bike.properties["stage"] == "free" and not wall.drawn("Kettler")
    waiting = wall.picture()

    kettler.cadence_rpm = 90
    venue.until(lambda: wall.drawn("Kettler"))
    level_w, uphill_w = [], []

    def climbed():
        position = wall.drawn("Kettler")["position"]
        heading_rad = park.loop.heading(park.loop.nearest(*position[::2]))
        grade = park.outdoors.footing(position).grade(heading_rad)
        if abs(grade) < 0.01 and math.dist(position, start) > 12:
            level_w.append(kettler.target_w)
        elif grade > 0.04:
            uphill_w.append(kettler.target_w)
        return len(uphill_w) >= 16

    venue.until(climbed)
    assert math.dist(wall.drawn("Kettler")["position"], start) > 30
    assert np.abs(wall.picture() - waiting).mean() > VISIBLE_CHANGE
    assert max(uphill_w) >= np.median(level_w) + 30
    kettler.cadence_rpm = 0
    venue.until(lambda: kettler.target_w == 25)


@pytest.mark.long
def test_a_visitor_rides_while_two_tablets_pose_one_figure_and_processes_die(tmp_path):
    with (
        closing(SimulatedKettler()) as kettler,
        RunningVenue(tmp_path, SCREENS + RIDE.format(port=quoted(kettler.path))) as venue,
    ):
        venue.start()
        ride_up_the_first_hill(venue, kettler)
        pose, check_the_wall = raise_both_arms(venue, "Guide")
        ada, ben = venue.tablets()
        ride = venue.walls()[1]
        assert ride.drawn("Guide")["followed"]
        assert ride.drawn("Kettler")["followed"]

        ben.lift()
        ben.press("joint:l_shoulder")
        ben.drag(0, -60)
        refused = ben.state()
        ben.lift()
        assert "l_shoulder" not in refused["holding"]
        assert refused["held_by_others"]["l_shoulder"] == {
            "name": "Ada",
            "colour": ada.state()["colour"],
        }
        assert "Ada" in refused["notice"]

        with venue.connect() as park:
            venue.until(lambda: park.find("Guide").held_by == {"l_shoulder": "Ada"})
            venue.kill(ada.part)
            killed_at = time.monotonic()
            while "l_shoulder" in ben.state()["held_by_others"]:
                assert time.monotonic() - killed_at < 3.0
        ben.hold("l_shoulder")
        ben.lift()
        venue.until(lambda: not ben.state()["holding"])

        (hub,) = venue.parts("hub")
        venue.kill(hub)
        venue.until(lambda: not ben.state()["online"])
        venue.until(lambda: venue.restarts == 2 and hub.status and ben.state()["online"])
        with venue.connect() as park:
            kept = park.find("Guide").pose
            venue.until(lambda: park.objects("rider"))
        for joint, rotation in pose.items():
            assert abs(np.dot(kept[joint], rotation)) == pytest.approx(1, abs=1e-5)

        # A wall that starts afresh can have the pose from nowhere but the restarted hub.
        stage = venue.walls()[0].part
        venue.kill(stage)
        venue.until(lambda: venue.restarts == 3 and stage.status)
        check_the_wall()

    with wave.open(str(tmp_path / "venue.data" / "sound.wav")) as sound:
        samples = np.frombuffer(sound.readframes(sound.getnframes()), np.int16)
    assert np.abs(samples).max() > 300


@pytest.mark.long
def test_the_same_posing_works_on_other_peoples_figures(tmp_path, shared_data):
    characters = "".join(
        f"[[characters]]\nname = '{name}'\nfigure = {quoted(shared_data / 'hanim' / file)}\n"
        for name, file in (("Jin", "JinLOA4.x3d"), ("Joe", "JoeKick.x3d"))
    )
    with RunningVenue(tmp_path, "bikes = []\naudio.output = 'off'" + SCREENS + characters) as venue:
        venue.start()
        for name in ("Jin", "Joe"):
            pose, _ = raise_both_arms(venue, name)
            for tablet in venue.tablets():
                tablet.lift()
            with venue.connect() as park:
                assert park.find(name).pose.keys() == pose.keys()

        # A third arrives while everything runs, in another format and another rest pose.
        file = shared_data / "gltf" / "cryptovoxels.vrm"
        add = ["character", "add", file, "--name", "Newcomer", "--venue", venue.file]
        subprocess.run([*GREENWAY, *add], check=True)
        raise_both_arms(venue, "Newcomer")
        assert venue.restarts == 0
