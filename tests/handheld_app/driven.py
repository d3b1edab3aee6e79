"""The real tablet in a process of its own, worked by lines of JSON on its standard input."""

import json
import os
import queue
import subprocess
import sys
import threading

from handheld_app import TabletSettings, run_tablet
from network_layer import HubAddress, Link, Station
from park_world import default_park
from tests.checkout import PROJECT
from tests.network_layer.loopback import PATIENCE_S, eventually


class DrivenTablet:
    def __init__(self, address, name, size=(800, 600), headless=True, environment=None):
        self.launch(__spec__.name, [address.port, address.token, name, size, headless], environment)

    def launch(self, module, options, environment):
        self.process = subprocess.Popen(
            [sys.executable, "-m", module, json.dumps(options)],
            cwd=PROJECT,
            env=os.environ | (environment or {}),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.stdin.close()
        try:
            self.process.wait(PATIENCE_S)
        finally:
            self.process.kill()
            self.process.stdout.close()

    def __getattr__(self, method):
        def call(*arguments):
            print(json.dumps([method, *arguments]), file=self.process.stdin, flush=True)
            return json.loads(self.process.stdout.readline())

        return call

    def shows(self, key, condition):
        """Wait for one entry of the state to equal a value or to pass a test."""
        passes = condition if callable(condition) else lambda value: value == condition
        return eventually(lambda: passes(value := self.state()[key]) and [value])[0]

    def tap(self, target):
        self.down(9, *eventually(lambda: self.where(target)))
        self.up(9)

    def open(self, name):
        self.tap(f"character:{name}")
        self.shows("character", name)

    def press(self, touch, target):
        point = self.where(target)
        self.down(touch, *point)
        return point

    def slide(self, touch, start, right, up, steps=6):
        for step in range(1, steps + 1):
            point = [start[0] + right * step / steps, start[1] + up * step / steps]
            self.move(touch, *point)
        return point

    def drag(self, target, right, up):
        end = self.slide(9, self.press(9, target), right, up)
        self.up(9)
        return end


def obeying(others=()):
    """An `on_frame` that calls the methods of the remote, or else of `others`."""
    calls = queue.SimpleQueue()

    def listen():
        for line in sys.stdin:
            calls.put(json.loads(line))
        calls.put(None)

    def on_frame(remote):
        while not calls.empty():
            if (call := calls.get()) is None:
                remote.stop()
            else:
                owner = next(each for each in (remote, *others) if hasattr(each, call[0]))
                print(json.dumps(getattr(owner, call[0])(*call[1:])), flush=True)

    threading.Thread(target=listen, daemon=True).start()
    return on_frame


def _serve(port, token, name, size, headless):
    with Link(Station(name), lambda: HubAddress("127.0.0.1", port, token)) as link:
        run_tablet(link.station, default_park(), TabletSettings(tuple(size), headless), obeying())


if __name__ == "__main__":
    _serve(*json.loads(sys.argv[1]))
