"""The tablet in a real window on a private X server, under a mouse and a keyboard."""

import os
import subprocess

import pytest

from avatars_hanim import cast_figure
from network_layer import Keys, pressed_keys
from tests.handheld_app.driven import DrivenTablet
from tests.network_layer.loopback import LoopbackHub, add_character, eventually
from tests.processes import x_server


class Desktop:
    def __init__(self, environment, tablet):
        self.environment, self.tablet = environment, tablet
        tablet.shows("online", True)
        self.window = self.do("search", "--sync", "--pid", tablet.process.pid)
        self.do("windowfocus", "--sync", self.window)

    def do(self, *words):
        command, environment = ["xdotool", *map(str, words)], os.environ | self.environment
        return subprocess.check_output(command, env=environment, text=True, timeout=30).strip()

    def point_at(self, target, *then):
        x, y = eventually(lambda: self.tablet.where(target))
        top = self.tablet.state()["size"][1] - 1
        self.do("mousemove", "--window", self.window, round(x), round(top - y), *then)


@pytest.fixture(scope="module")
def hub():
    with LoopbackHub() as hub:
        yield hub


@pytest.fixture(scope="module")
def desktop(hub):
    with x_server("1000x800") as display:
        environment = {"DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
        with DrivenTablet(hub.address(), "Desk", (640, 480), False, environment) as tablet:
            yield Desktop(environment, tablet)


@pytest.mark.long
def test_a_mouse_poses_and_zooms_in_a_window_that_is_resized(hub, desktop):
    wall, tablet = hub.station("Wall"), desktop.tablet
    guide = add_character(wall, "Guide", cast_figure("guide"))
    desktop.point_at("character:Guide", "click", 1)
    tablet.shows("character", "Guide")
    desktop.do("windowsize", desktop.window, 400, 700)
    tablet.shows("size", [400, 700])
    assert 200 < tablet.where("redo")[0] < 400

    desktop.point_at("joint:l_shoulder", "mousedown", 1, "mousemove_relative", "--", 70, -70)
    eventually(lambda: list(wall.pose(guide)) == ["l_shoulder"])
    desktop.do("mouseup", 1)
    eventually(lambda: not wall.get(guide).holders)

    # Kivy would leave a red dot here, as a finger that stays down.
    desktop.point_at("joint:r_knee", "click", 3)
    head = tablet.where("pivot:skullbase")
    desktop.point_at("pivot:l_hip", "click", 4)
    eventually(lambda: tablet.where("pivot:skullbase")[1] > head[1] + 10)
    assert tablet.state()["holding"] == []


@pytest.mark.long
def test_the_arrow_keys_reach_the_bike_until_the_window_loses_the_focus(hub, desktop):
    bike = hub.station("Bike", "bike")
    desktop.do("key", "Escape", "key", "space", "keydown", "Up", "keydown", "Left")
    eventually(lambda: pressed_keys(bike) == Keys(pedal=True, left=True, rings=1))
    desktop.do("keyup", "Left")
    eventually(lambda: pressed_keys(bike) == Keys(pedal=True, rings=1))

    root_window = desktop.do("search", "--maxdepth", 0, "--name", "")
    desktop.do("mousemove", 999, 799, "windowfocus", root_window)
    eventually(lambda: pressed_keys(bike) == Keys(rings=1))
    assert desktop.tablet.state()["online"]
