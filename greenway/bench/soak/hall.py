"""The venue that is soaked, and the people in it."""

import http.client
import math
import random
import threading
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import quote

from bike_station.wired.makes import SERIAL_MAKES
from greenway.bench.soak.plan import BIKES, TABLET, WALL
from greenway.console.whereabouts import announced_port
from greenway.venue.data_folder import DataFolder
from greenway.venue.reading import read_venue
from greenway.venue.settings import Venue

_MAKES = dict(zip(BIKES, SERIAL_MAKES, strict=False))
_PEDALS_S, _PAUSES_S, _STAYS_AWAY_S = (10.0, 45.0), (2.0, 6.0), (30.0, 50.0)
_PAGES = ("/api/state", "/metrics", "/healthz", f"/api/wall?name={quote(WALL)}")
_PAGE_EVERY_S = 1.0


def write_venue(folder: Path, seed: int) -> Venue:
    opens = datetime.now(UTC) - timedelta(hours=1)
    bikes = ", ".join(
        f'{{ name = "{name}", protocol = "{make.name}", port = "{folder / make.name}" }}'
        for name, make in _MAKES.items()
    )
    file = folder / "venue.toml"
    file.write_text(f"""
hub.port = 0
osc.port = 0
console.port = 0
audio.output = "file"
life.seed = {seed}
hours = {{ time_zone = "UTC", daily = "{opens:%H:%M}-{opens + timedelta(hours=20):%H:%M}" }}
ride = {{ still_s = 3, summary_s = 3 }}
walls = [{{ name = "{WALL}", size = "320x180", max_fps = 10 }}]
tablets = [{{ name = "{TABLET}" }}]
bikes = [{bikes}]
""")
    return read_venue(file)


class Bike:
    """A console on a pseudo-terminal, and visitors who pedal, pause and leave."""

    def __init__(self, name: str, folder: Path, seed: int) -> None:
        self._make, self._chance = _MAKES[name], random.Random(f"{seed} {name}")
        self._port = folder / self._make.name
        self._cadence_rpm, self._changes_at = 0.0, -math.inf
        self.plug_in()

    def plug_in(self) -> None:
        self._terminal = self._make.terminal(link=self._port)

    def unplug(self) -> None:
        self._terminal.close()

    def step(self, now: float, *, must_pedal: bool) -> None:
        chance = self._chance
        if now >= self._changes_at:
            self._cadence_rpm = 0.0 if self._cadence_rpm else chance.uniform(50, 95)
            lasts_s = _PEDALS_S if self._cadence_rpm else chance.choice((_PAUSES_S, _STAYS_AWAY_S))
            self._changes_at = now + chance.uniform(*lasts_s)
        self._terminal.cadence_rpm = self._cadence_rpm or 70.0 * must_pedal


class Phone:
    """Staff who leave the console open."""

    def __init__(self, venue: Venue) -> None:
        self.pages = 0  # that came
        self._venue, self._stop = venue, threading.Event()
        self._token = DataFolder(venue).tokens().issue("operator", "Phone").text
        self._thread = threading.Thread(target=self._run, name="phone", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        self._thread.join(1.0)

    def _run(self) -> None:
        while True:
            for page in _PAGES:
                if self._stop.wait(_PAGE_EVERY_S):
                    return
                self.pages += self._load(page)

    def _load(self, page: str) -> bool:
        if not (port := announced_port(self._venue)):
            return False
        try:
            with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=10)) as line:
                line.request("GET", page, headers={"Authorization": f"Bearer {self._token}"})
                reply = line.getresponse()
                return bool(reply.read()) and reply.status == http.client.OK
        except (OSError, http.client.HTTPException):
            return False
