"""A clip from a tablet's touches to the wall, and through the hub's sudden death."""

import json

import numpy as np
import pytest
from PIL import Image

from greenway.cli import main
from tests.venue.running import RunningVenue

pytestmark = pytest.mark.timeout(300)

VENUE = """
osc.enabled = false
bikes = []
audio.output = "off"
tablets = [{ name = "Tablet", size = "360x640" }]
walls = [{ name = "Stage", view = "stage", size = "160x120", max_fps = 10, quality = "least" }]
characters = [{ name = "Guide", figure = "guide" }]
[park]  # A bare one is built in a moment.
height_map = "plain.png"
side_m = 256
lowest_m = 5
highest_m = 40
paths = [{ points = [[-30, -30], [30, -30], [30, 30], [-30, 30], [-30, -30]] }]
places = [{ name = "middle", position = [0, 0] }]
"""
NEAR_DEG = 6.0


def apart_deg(first, second):
    return np.degrees(2 * np.arccos(min(abs(np.dot(first, second)), 1.0)))


def tap(tablet, *targets):
    for target in targets:
        tablet.press(target)
        tablet.lift()


def add_a_key(tablet, right, up):
    tablet.hold("l_shoulder")
    for _ in range(4):
        tablet.drag(right / 4, up / 4)
    tablet.lift()
    tap(tablet, "add_key")
    return tablet.state()["pose"]["l_shoulder"]


def see_it_play(venue, wall, first, second):
    def shoulder():
        return (wall.drawn("Guide") or {"pose": {}})["pose"].get("l_shoulder", (1, 0, 0, 0))

    def between():
        away_deg = [apart_deg(turn, key) for turn in [shoulder()] for key in (first, second)]
        return min(away_deg) > NEAR_DEG and sum(away_deg) < apart_deg(first, second) + NEAR_DEG

    venue.until(lambda: apart_deg(shoulder(), first) < NEAR_DEG)
    venue.until(between)
    venue.until(lambda: apart_deg(shoulder(), second) < NEAR_DEG)


@pytest.mark.long
def test_two_keys_play_on_the_wall_and_outlive_the_hub(tmp_path, capsys):
    Image.new("L", (33, 33)).save(tmp_path / "plain.png")
    with RunningVenue(tmp_path, VENUE) as venue:
        venue.start()
        (tablet,), (wall,), (hub,) = venue.tablets(), venue.walls(), venue.parts("hub")
        venue.until(lambda: tablet.part.status and wall.part.status)
        tablet.open("Guide")
        tap(tablet, "clip")
        first, second = add_a_key(tablet, 20, 4), add_a_key(tablet, 15, 50)
        assert apart_deg(first, second) > 4 * NEAR_DEG
        tap(tablet, "loop", "play")
        see_it_play(venue, wall, first, second)

        tap(tablet, "play", "save_clip", "undo", "undo")
        venue.until(lambda: not tablet.state()["unsaved"] and not wall.drawn("Guide")["pose"])
        venue.kill(hub)
        main(["library", "list", "--json", "--venue", str(venue.file)])
        (row,) = json.loads(capsys.readouterr().out)["library"]
        assert (row["name"], row["keys"]) == ("Clip 1", 2)

        venue.until(lambda: venue.restarts == 1 and hub.status and tablet.state()["online"])
        tap(tablet, "saved_clips", "clip:Clip 1", "export", "play_saved")
        see_it_play(venue, wall, first, second)
        venue.until(lambda: tablet.state()["notice"] == "Exported “Clip 1”.")
    written = sorted(path.name for path in (tmp_path / "venue.data" / "exports").iterdir())
    assert written == ["Clip-1.bap", "Clip-1.bvh", "Clip-1.glb"]
