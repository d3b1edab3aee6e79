"""From a touch on the tablet to the finished wall frame that shows it, in a whole running venue.

A touch is a finger that lands on a box and drags it, so the time includes asking for the lock.
Every process reads the same monotonic clock.
"""

import queue
import random
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np

from character_data.rotations import angle_between
from greenway.errors import GreenwayError
from greenway.running.part import Part
from greenway.running.supervisor import Supervisor
from greenway.venue.reading import read_venue
from greenway.waiting import required

TOUCHES, QUICK_TOUCHES, WARM_UP_TOUCHES = 200, 60, 4
CHARACTER, JOINTS = "Guide", ("l_shoulder", "r_shoulder")
DRAG_PX = 18
SAME_RAD = 1e-3
PATIENCE_S = 20.0
VENUE = f"""
osc.enabled = false
life.enabled = false
audio.output = "file"
walls = [{{ size = "640x360" }}]
bikes = [{{ protocol = "auto" }}]
characters = [{{ name = "{CHARACTER}", figure = "guide" }}]
"""
_ECHO = """
import socket, sys
line = socket.socket(type=socket.SOCK_DGRAM)
line.connect(("127.0.0.1", int(sys.argv[1])))
line.settimeout(30)
packet = b"ready"
while packet:
    line.send(packet)
    packet = line.recv(2048)
"""

Frame = dict[str, Any]


def measure(quick: bool) -> dict[str, Any]:
    count = QUICK_TOUCHES if quick else TOUCHES
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "venue.toml"
        file.write_text(VENUE)
        with Supervisor(read_venue(file), headless=True) as supervisor:
            supervisor.start()
            toucher = _Toucher(*supervisor.parts("handheld"), *supervisor.parts("wall"))
            for number in range(WARM_UP_TOUCHES):
                toucher.touch(number)
            toucher.frames.clear()
            latencies_ms = [toucher.touch(WARM_UP_TOUCHES + number) for number in range(count)]
            frames = list(toucher.frames)
            floor_ms = _bare_round_trip_ms(count)
    frame_ms = 1000 * statistics.median(each["finished_s"] - each["started_s"] for each in frames)
    figures = {
        "touch_to_frame_ms_p50": np.percentile(latencies_ms, 50),
        "touch_to_frame_ms_p95": np.percentile(latencies_ms, 95),
        "frame_ms": frame_ms,
        "target_ms_p95": 2 * frame_ms + 50,
        "floor_ms_p95": np.percentile(floor_ms, 95),
    }
    return {name: round(float(value), 2) for name, value in figures.items()} | {"touches": count}


class _Toucher:
    def __init__(self, tablet: Part, wall: Part) -> None:
        self._tablet = tablet
        self._random = random.Random(1)
        self._unseen: queue.SimpleQueue[Frame] = queue.SimpleQueue()
        self.frames: list[Frame] = []
        wall.on_frame = self._unseen.put
        wall.ask("trace", True)
        card = required(
            lambda: tablet.ask("where", f"character:{CHARACTER}"), "the figure's card", PATIENCE_S
        )
        tablet.ask("down", 0, *card)
        tablet.ask("up", 0)
        required(lambda: tablet.ask("state")["character"], "the figure's boxes", PATIENCE_S)

    def touch(self, number: int) -> float:
        tablet, joint = self._tablet, JOINTS[number % 2]
        required(lambda: not tablet.ask("state")["holding"], "the last touch's release", PATIENCE_S)
        x, y = required(
            lambda: tablet.ask("where", f"joint:{joint}"), f"the box of {joint}", PATIENCE_S
        )
        before = tablet.ask("state")["pose"].get(joint)
        outward = (1 if joint == JOINTS[0] else -1) * (1 if number % 4 < 2 else -1)
        # A touch may come at any moment of the wall's frame.
        time.sleep(self._random.uniform(0.1, 0.2))
        touched_s = time.monotonic()
        tablet.send("down", 0, x, y)
        tablet.send("move", 0, x + outward * DRAG_PX, y)
        # Asking the tablet what it did comes afterwards, so that it does not slow the touch.
        time.sleep(0.15)
        tablet.ask("up", 0)
        turned = tablet.ask("state")["pose"][joint]
        if before and angle_between(before, turned) < 10 * SAME_RAD:
            raise GreenwayError(f"a touch did not turn {joint}")
        return 1000 * (self._first_frame_showing(joint, turned, touched_s) - touched_s)

    def _first_frame_showing(self, joint: str, rotation: list[float], after_s: float) -> float:
        while time.monotonic() < after_s + PATIENCE_S:
            try:
                frame = self._unseen.get(timeout=PATIENCE_S)
            except queue.Empty:
                break
            self.frames.append(frame)
            drawn = frame["drawn"].get(CHARACTER)
            shown = drawn and drawn["followed"] and drawn["pose"].get(joint)
            if (
                shown
                and frame["finished_s"] > after_s
                and angle_between(shown, rotation) < SAME_RAD
            ):
                return float(frame["finished_s"])
        raise GreenwayError(f"the wall never showed a touch on {joint}")


def _bare_round_trip_ms(count: int) -> list[float]:
    """The floor: a bare datagram to another process and back, while the venue loads the machine."""
    with socket.socket(type=socket.SOCK_DGRAM) as line:
        line.bind(("127.0.0.1", 0))
        line.settimeout(PATIENCE_S)
        with subprocess.Popen([sys.executable, "-c", _ECHO, str(line.getsockname()[1])]):
            _, echo = line.recvfrom(2048)
            trips_ms = []
            for _ in range(count):
                time.sleep(0.01)
                sent_s = time.monotonic()
                line.sendto(bytes(100), echo)
                line.recv(2048)
                trips_ms.append(1000 * (time.monotonic() - sent_s))
            line.sendto(b"", echo)
    return trips_ms
