"""All that the console knows of its venue, and can reach in it."""

import shutil
import threading
from contextlib import suppress
from functools import lru_cache

from greenway.console.health import BAD, GOOD, OFF, WARY, FrameRates, StationHealth, stations_of
from greenway.console.pictures import Glimpses
from greenway.console.signing_in import Codes
from greenway.console.whereabouts import url_of
from greenway.console.words import Words
from greenway.errors import GreenwayError
from greenway.hours.caretaker import Caretaker
from greenway.parks import packed_park_at_hub, park_from
from greenway.running.supervisor import Supervisor
from greenway.venue.data_folder import DataFolder
from greenway.venue.settings import Venue
from handheld_app.translation import translatable
from network_layer import OfflineError, Station
from network_layer.hub.guard.chronicle import CONSOLE
from park_world import Park

_POWER = {
    "on": (GOOD, translatable("On")),
    "off": (OFF, translatable("Off")),
    "warming": (WARY, translatable("Warming up")),
    "cooling": (WARY, translatable("Cooling down")),
}


class Hall:
    """Safe from any thread."""

    def __init__(self, venue: Venue, supervisor: Supervisor, day: Caretaker) -> None:
        self.venue, self.supervisor, self.day = venue, supervisor, day
        self.words = Words(venue.language)
        self.folder = DataFolder(venue)
        self.tokens, self.audit = self.folder.tokens(), self.folder.audit
        self.codes = Codes(self.folder.path)
        self.station = Station(CONSOLE)
        self.frame_rates, self.glimpses = FrameRates(), Glimpses(supervisor, self.station)
        self.port = 0  # until the console listens
        self._park_of, self._building = lru_cache(1)(self._fetch_park), threading.Lock()

    @property
    def address(self) -> str:
        """As a browser takes it. The machine may have had no network when the console opened."""
        return url_of(self.venue, self.port)

    def park(self) -> Park | None:
        """It is read only once somebody looks, and after the stations have built it."""
        if self.station.park and self.supervisor.has_opened and self._building.acquire(timeout=1):
            try:
                with suppress(GreenwayError, OfflineError):
                    return self._park_of(self.station.park)
            finally:
                self._building.release()
        return None

    def stations(self) -> list[StationHealth]:
        return stations_of(self.supervisor.health(), self.frame_rates.by_wall, self.words)

    def projectors(self) -> list[dict[str, str]]:
        rows = []
        for each in self.day.health().projectors:
            state, text = _POWER.get(each.power, (WARY, translatable("Not heard yet")))
            facts = [each.problem or self.words(text)]
            if each.lamp_hours is not None:
                facts.append(self.words("{count} lamp hours", count=each.lamp_hours))
            state = BAD if each.problem else state
            rows.append({"name": each.name, "state": state, "text": " · ".join(facts)})
        return rows

    def free_bytes(self) -> int:
        return shutil.disk_usage(self.folder.path).free

    def _fetch_park(self, _: str) -> Park:
        return park_from(packed_park_at_hub(self.station, self.folder.figure_cache))
