"""The pictures on the page: each wall's last frame, the map, and QR codes."""

import base64
import threading
import time
from concurrent.futures import Future
from typing import Any

import segno
from PIL import Image

from greenway.console.words import Words
from greenway.pictures import as_jpeg
from greenway.running.supervisor import Supervisor
from handheld_app.translation.names import BUILT_IN_NAMES
from network_layer import Station
from network_layer.client.glimpses import glimpse_of
from park_world import PARK_LOCALE, Park
from wall_renderer.maps.sheets import sheets_of

_GLIMPSE_EVERY_S, _GLIMPSE_WITHIN_S = 1.0, 3.0


class Glimpses:
    """However many phones watch, a wall is asked once a second at most."""

    def __init__(self, supervisor: Supervisor, station: Station) -> None:
        self._supervisor, self._station, self._lock = supervisor, station, threading.Lock()
        self._asked: dict[tuple[str, str], tuple[float, Future[Any]]] = {}

    def of(self, name: str, station_id: str) -> bytes:
        """A wall on another machine goes by its station's id, and is asked through the hub."""
        key, now_s = (name, station_id), time.monotonic()
        with self._lock:
            self._asked = {
                wall: (at_s, asked)
                for wall, (at_s, asked) in self._asked.items()
                if not asked.done() or now_s - at_s < _GLIMPSE_EVERY_S
            }
            if is_first := key not in self._asked:
                asked = Future() if station_id else self._supervisor.ask(name, "wall", "glimpse")
                self._asked[key] = now_s, asked
            asked = self._asked[key][1]
        if not station_id:
            return base64.b64decode(asked.result(_GLIMPSE_WITHIN_S))
        if is_first:
            try:
                asked.set_result(glimpse_of(self._station, station_id, _GLIMPSE_WITHIN_S))
            except Exception as error:  # Every phone that waits gets it.
                asked.set_exception(error)
        return bytes(asked.result(_GLIMPSE_WITHIN_S))


def map_of(park: Park, words: Words) -> dict[str, Any]:
    sheet = sheets_of(park)[PARK_LOCALE]
    picture = base64.b64encode(as_jpeg(Image.fromarray(sheet.pixels))).decode()
    places = (place for place in park.places.values() if not place.site.plan.shared)
    return {
        "picture": f"data:image/jpeg;base64,{picture}",
        "side_m": sheet.side_m,
        "tour": [{"x": x, "z": z} for x, _, z in park.tour[::10].round().tolist()],
        "places": [
            {
                "title": title_of(place.title, words),
                "x": place.site.spot.xz[0],
                "z": place.site.spot.xz[1],
            }
            for place in places
        ],
    }


def title_of(name: str, words: Words) -> str:
    return words(name) if name in BUILT_IN_NAMES else name


def qr_code(text: str) -> str:
    return segno.make_qr(text, error="m").png_data_uri(scale=8)
