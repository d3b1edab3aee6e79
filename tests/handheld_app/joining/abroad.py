"""The test's end of `elsewhere.py`."""

import json
import os
import subprocess
import sys
from pathlib import Path

from tests.handheld_app.driven import DrivenTablet
from tests.network_layer.loopback import eventually

OFFSCREEN = {"SDL_VIDEODRIVER": "offscreen", "EGL_PLATFORM": "surfaceless"}


class TabletAbroad(DrivenTablet):
    def __init__(self, folder, entry, arguments=(), android=None):
        script = Path(__file__).with_name("elsewhere.py")
        self.process = subprocess.Popen(
            [sys.executable, "-P", script, json.dumps([android, entry, arguments])],
            cwd=folder,
            env=os.environ | OFFSCREEN | {"GREENWAY_DATA": str(folder)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def key_in(self, code):
        for symbol in code.replace("-", ""):
            self.tap(f"key:{symbol}")

    def says(self, words):
        try:
            self.shows("texts", lambda texts: any(words in text for text in texts))
        except AssertionError:
            raise AssertionError(f"{words!r} is not among {self.state()['texts']}") from None

    def waits_for_its_park(self):
        """The first time, it has to be built."""
        eventually(lambda: self.state()["screen"] != "Welcome", patience_s=150, every_s=0.2)
