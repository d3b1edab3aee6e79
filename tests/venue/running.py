"""A venue of real processes, and hands and eyes for its tablets and walls."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
from PIL import Image

import greenway
from greenway.running.supervisor import Supervisor
from greenway.venue.reading import read_venue
from tests.network_layer.loopback import eventually

PATIENCE_S = 90.0
GREENWAY = [sys.executable, "-m", "greenway"]
NO_LIFE = "life.enabled = false\n"
SMALL_PARK = """
[park]
height_map = "plain.png"
side_m = 256
lowest_m = 0
highest_m = 40
paths = [{ points = [[-70, -70], [70, -70], [70, 70], [-70, 70], [-70, -70]] }]
places = [{ name = "middle", position = [0, 0] }]
"""


def plain(folder, height_m):
    """The ground of `SMALL_PARK`."""
    Image.new("L", (33, 33), round(255 * height_m / 40)).save(folder / "plain.png")


def quoted(path):
    return json.dumps(str(path))


def without_display(tmp_path):
    inherited = {k: v for k, v in os.environ.items() if "DISPLAY" not in k and k[:4] != "SDL_"}
    return inherited | {"GREENWAY_DATA": str(tmp_path / "data"), "SDL_AUDIODRIVER": "dummy"}


def children_of(pid):
    listings = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for listing in listings for child in listing.read_text().split()]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def start_and_wait_until_open(command, log, **options):
    with log.open("w") as errors:
        run = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=errors, start_new_session=True, **options
        )
    eventually(lambda: "The park is open" in log.read_text() or run.poll() is not None, PATIENCE_S)
    assert run.poll() is None, log.read_text()
    return run


class RunningVenue(Supervisor):
    """The park has no life of its own, unless the text has a `life` table."""

    def __init__(self, folder, text):
        self.folder, self.file = folder, folder / "venue.toml"
        self.file.write_text(text if re.search(r"(?m)^\[?life\b", text) else NO_LIFE + text)
        self.settings = read_venue(self.file)
        super().__init__(self.settings, headless=True)

    def until(self, condition):
        return eventually(lambda: self.poll() or condition(), PATIENCE_S)

    def connect(self):
        return greenway.connect(self.file, timeout_s=PATIENCE_S)

    def tablets(self):
        return [Tablet(self, part) for part in self.parts("handheld")]

    def walls(self):
        return [Wall(self, part) for part in self.parts("wall")]

    def kill(self, part):
        os.kill(part.pid, signal.SIGKILL)


class Tablet:
    def __init__(self, venue, part):
        self.venue, self.part = venue, part

    def state(self):
        return self.part.ask("state")

    def press(self, target):
        self.point = self.venue.until(lambda: self.part.ask("where", target))
        self.part.ask("down", 0, *self.point)

    def drag(self, right, up):
        self.point = [self.point[0] + right, self.point[1] + up]
        self.part.ask("move", 0, *self.point)

    def lift(self):
        self.part.ask("up", 0)

    def open(self, character):
        if self.state()["character"]:
            self.press("back")
            self.lift()
        self.press(f"character:{character}")
        self.lift()
        self.venue.until(lambda: self.state()["character"] == character)

    def hold(self, joint):
        self.press(f"joint:{joint}")
        self.venue.until(lambda: joint in self.state()["holding"])


class Wall:
    def __init__(self, venue, part):
        self.venue, self.part = venue, part

    def drawn(self, name):
        """What the last frame drew of something, once that is its real figure."""
        seen = self.part.ask("frame")["drawn"].get(name)
        return seen if seen and seen["real_figure"] else None

    def picture(self):
        path = self.venue.folder / f"{self.part.name}.png"
        self.part.ask("shot", str(path))
        with Image.open(path) as picture:
            return np.asarray(picture.convert("RGB"), dtype=float)
