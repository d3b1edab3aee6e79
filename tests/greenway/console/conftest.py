"""One small running venue with its console, for all the tests in a file."""

import json
import os
import shutil
import threading
import urllib.error
import urllib.request
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

from greenway.console.console import Console
from greenway.hours.caretaker import Caretaker
from tests.network_layer.loopback import eventually
from tests.venue.running import PATIENCE_S, SMALL_PARK, RunningVenue, plain

VENUE = f"""
tablets = []
characters = [{{ name = "Guide", figure = "guide" }}]
osc.enabled = false
audio.output = "off"
console.port = 0
walls = [{{ name = "Big wall", size = "320x180", max_fps = 3 }}]
bikes = [
    {{ name = "Red", protocol = "auto" }},
    {{ name = "Blue", protocol = "kettler", port = "/dev/null/none" }},
]
{SMALL_PARK}
"""


class Staffed:
    def __init__(self, venue, console):
        self.venue, self.hall = venue, console.hall
        self.address = self.hall.address

    def token(self, role, name="Test"):
        return self.hall.tokens.issue(role, name).text

    def ask(self, path, body=None, token=None):
        """Gives the status and the bytes."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            answer = direct.open(urllib.request.Request(self.address + path, data, headers))
        except urllib.error.HTTPError as refusal:
            answer = refusal
        with answer:
            return answer.status, answer.read()


@contextmanager
def staffed_venue(folder, text):
    stop = threading.Event()

    def supervise():
        while not stop.wait(0.05):
            venue.poll()

    with (
        RunningVenue(folder, text) as venue,
        Caretaker(venue.settings, lambda: venue.has_hub) as day,
        Console(venue.settings, venue, day) as console,
    ):
        thread = threading.Thread(target=supervise)
        thread.start()
        try:
            eventually(lambda: venue.has_opened and console.hall.station.online, PATIENCE_S)
            yield Staffed(venue, console)
        finally:
            stop.set()
            thread.join()


@pytest.fixture(scope="module")
def staffed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("console")
    plain(folder, 5)
    with staffed_venue(folder, VENUE) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    if not (chromium := os.environ.get("CHROMIUM") or shutil.which("chromium")):
        pytest.skip("there is no chromium on PATH")
    with sync_playwright() as playwright:
        opened = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        yield opened
        opened.close()
