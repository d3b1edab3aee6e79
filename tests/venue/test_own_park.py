"""A venue with a park of its own, as real processes."""

import subprocess
import time

import numpy as np
import pytest

from tests.greenway.boxes import write_box
from tests.greenway.relay.real_relay import free_ports
from tests.venue.running import GREENWAY, SMALL_PARK, RunningVenue, plain, without_display

pytestmark = pytest.mark.timeout(400)

VENUE = """
osc.enabled = false
audio.output = "off"
tablets = []
characters = []
walls = [{ size = "480x270", max_fps = 4 }]
bikes = [{ name = "Ada", protocol = "auto" }]
[daylight]
day_minutes = 0
hour = 13
"""
VENUE += SMALL_PARK


def magenta_share(picture):
    red, green, blue = np.moveaxis(picture, -1, 0)
    return np.mean((red > 2 * green) & (blue > 2 * green) & (red > 80))


@pytest.mark.long
def test_a_model_reaches_the_wall_of_a_running_park_and_damaged_ones_disturb_nothing(tmp_path):
    plain(tmp_path, 24)
    with RunningVenue(tmp_path, VENUE) as venue:
        venue.start()
        (wall,) = venue.walls()
        assert venue.until(lambda: wall.drawn("Ada"))["position"][1] == pytest.approx(24, abs=0.5)
        assert magenta_share(wall.picture()) < 0.002

        roof = write_box(tmp_path / "roof.gltf", (380, 1, 380))
        (tmp_path / "cut.gltf").write_text(roof.read_text()[:300])
        add = [*GREENWAY, "model", "add", "--venue", venue.file, "--position", "0", "0"]
        refused = subprocess.run([*add, tmp_path / "cut.gltf"], capture_output=True, text=True)
        assert refused.returncode == 2 and "cut.gltf" in refused.stderr
        with venue.connect() as park:
            park.create("model", "Ghost", properties={"figure": "0" * 64, "solid": "junk"})
            subprocess.run([*add, roof, "--height", "36"], check=True)
            venue.until(lambda: time.sleep(0.3) or magenta_share(wall.picture()) > 0.1)
        assert venue.restarts == 0


@pytest.mark.long
def test_a_bike_with_no_venue_file_rides_the_hubs_park_and_follows_it_to_another(tmp_path):
    plain(tmp_path, 24)
    text = VENUE.replace("walls = [", "walls = []\n#").replace("bikes = [", "bikes = []\n#")
    (port,) = free_ports()
    with RunningVenue(tmp_path, f"hub.port = {port}\n{text}") as venue:
        token = subprocess.check_output([*GREENWAY, "token", "bike", venue.file], text=True).strip()
        command = [*GREENWAY, "bike", "--headless", "--hub", f"127.0.0.1:{port}"]
        venue.start()
        with (
            subprocess.Popen(
                command, env=without_display(tmp_path) | {"GREENWAY_TOKEN": token}
            ) as bike,
            venue.connect() as park,
        ):

            def rides_at(height_m):
                return any(abs(r.position[1] - height_m) < 0.5 for r in park.objects("rider"))

            try:
                venue.until(lambda: rides_at(24))
                plain(tmp_path, 8)
                venue.kill(*venue.parts("hub"))
                venue.until(lambda: rides_at(8))
            finally:
                bike.terminate()
