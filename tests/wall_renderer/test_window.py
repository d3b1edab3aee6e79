"""The wall in processes of its own: a real window on an X server of the test's, or no GL at all."""

import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import ImageGrab

from network_layer import Keys, pressed_keys
from tests.network_layer.loopback import PATIENCE_S, LoopbackHub, eventually
from tests.processes import running, x_server
from tests.venue.running import GREENWAY

WINDOWED_WALL = """
import sys
from network_layer import HubAddress, Link, Station
from tests.park_world.yard import yard
from wall_renderer import Wall, WallSettings

address = HubAddress("127.0.0.1", int(sys.argv[1]), sys.argv[2])
with Link(Station("wall"), lambda: address) as link:
    with Wall(link.station, yard(), WallSettings((320, 180))) as wall:
        size = None
        while not wall.closed:
            wall.draw()
            if size != (size := wall.picture().size):
                print(*size, flush=True)
"""
NO_DISPLAY = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
NO_DISPLAY.pop("SDL_VIDEODRIVER", None)


def python(program, **environment):
    command = [sys.executable, "-c", program]
    return subprocess.run(command, env=NO_DISPLAY | environment, capture_output=True, text=True)


@pytest.mark.long
def test_the_window_passes_on_the_arrow_keys_follows_its_size_and_closes_on_escape(display):
    with LoopbackHub() as hub:
        on_server = NO_DISPLAY | {"DISPLAY": display}
        bike, address = hub.station("bike", "bike"), hub.address("wall")

        def xdotool(*words):
            return subprocess.check_output(["xdotool", *words], env=on_server, text=True).strip()

        command = (sys.executable, "-c", WINDOWED_WALL, str(address.port), address.token)
        with running(*command, env=on_server) as wall:
            assert wall.stdout.readline() == "320 180\n"
            window = xdotool("search", "--onlyvisible", "--pid", str(wall.pid))
            xdotool("windowfocus", "--sync", window, "keydown", "Up", "key", "space", "v")
            eventually(lambda: pressed_keys(bike) == Keys(pedal=True, rings=1, views=1))

            xdotool("windowfocus", xdotool("search", "--maxdepth", "0", "--name", ""))
            eventually(lambda: not pressed_keys(bike).pedal)

            xdotool("keyup", "Up", "windowsize", window, "400", "300")
            assert wall.stdout.readline() == "400 300\n"
            xdotool("windowfocus", "--sync", window, "key", "Escape")
            assert wall.wait(PATIENCE_S) == 0


@pytest.mark.long
def test_projectors_fill_their_display_and_the_grid_follows_edits_to_the_venue_file(tmp_path):
    venue = tmp_path / "venue.toml"
    text = """
        [[walls]]
        [[walls.projectors]]
        display = 1
        region = [0, 0, 0.5, 1]
        view = [0, 0, 0.6, 1]
        [[walls.projectors]]
        display = 1
        region = [0.5, 0, 1, 1]
        view = [0.4, 0, 1, 1]
    """
    venue.write_text(text)
    with x_server("800x300") as display:
        command = (*GREENWAY, "wall", "--align", str(venue))

        def row():
            return np.asarray(ImageGrab.grab(xdisplay=display))[20, :, 1].astype(int)

        with running(*command, env=NO_DISPLAY | {"DISPLAY": display}):
            eventually(lambda: np.median(row()[:200]) == np.median(row()[600:]) == 110)
            assert max(row()[395], row()[404]) < 20
            venue.write_text(text + "corners = [[0, 0.2], [1, 0.2], [1, 1], [0, 1]]")
            eventually(lambda: not row()[400:].any() and row()[:200].all())

        venue.write_text("[[walls]]\ndisplay = 3")
        on_server = NO_DISPLAY | {"DISPLAY": display}
        refused = subprocess.run(command, env=on_server, capture_output=True, text=True)
        assert refused.returncode and len(refused.stderr.splitlines()) == 1
        assert "no display 3" in refused.stderr and "1 is 800x300 at (0, 0)" in refused.stderr


def test_importing_the_wall_is_silent_and_loads_no_graphics():
    done = python("import sys, wall_renderer; print({'OpenGL', 'pygame'} & set(sys.modules))")
    assert (done.stdout, done.stderr) == ("set()\n", "")


@pytest.mark.parametrize(("headless", "advice"), [(True, "apt install"), (False, "--headless")])
def test_a_machine_with_no_driver_or_no_display_is_told_what_to_do(headless, advice, tmp_path):
    program = f"""
from network_layer import Station
from tests.park_world.yard import yard
from wall_renderer import Wall, WallError, WallSettings
try:
    Wall(Station("wall"), yard(), WallSettings(headless={headless}))
except WallError as error:
    print(error)
"""
    assert advice in python(program, __EGL_VENDOR_LIBRARY_DIRS=str(tmp_path)).stdout
