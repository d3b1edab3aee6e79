"""The pictures on the page: each wall's last frame, the map, and QR codes."""

import base64
import threading
import time
from concurrent.futures import Future
from typing import Any

import segno
from PIL import Image

from greenway.pictures import as_jpeg_text
from greenway.running.supervisor import Supervisor
from park_world import PARK_LOCALE, Park
from wall_renderer.maps.sheets import sheets_of

_GLIMPSE_EVERY_S, _GLIMPSE_WITHIN_S = 1.0, 3.0


class Glimpses:
    """However many phones watch, a wall is asked once a second at most."""

    def __init__(self, supervisor: Supervisor) -> None:
        self._supervisor, self._lock = supervisor, threading.Lock()
        self._asked: dict[str, tuple[float, Future[Any]]] = {}

    def of(self, wall: str) -> bytes:
        with self._lock:
            asked_at, asked = self._asked.get(wall, (0.0, None))
            if asked is None or (asked.done() and time.monotonic() - asked_at > _GLIMPSE_EVERY_S):
                asked = self._supervisor.ask(wall, "wall", "glimpse")
                self._asked[wall] = time.monotonic(), asked
        return base64.b64decode(asked.result(_GLIMPSE_WITHIN_S))


def map_of(park: Park) -> dict[str, Any]:
    sheet = sheets_of(park)[PARK_LOCALE]
    places = (place for place in park.places.values() if not place.site.plan.shared)
    return {
        "picture": f"data:image/jpeg;base64,{as_jpeg_text(Image.fromarray(sheet.pixels))}",
        "side_m": sheet.side_m,
        "tour": [{"x": x, "z": z} for x, _, z in park.tour[::10].round().tolist()],
        "places": [
            {"title": place.title, "x": place.site.spot.xz[0], "z": place.site.spot.xz[1]}
            for place in places
        ],
    }


def qr_code(text: str) -> str:
    return segno.make_qr(text, error="m").png_data_uri(scale=8)
