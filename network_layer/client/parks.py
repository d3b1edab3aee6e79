"""The brief of the park that a station's hub has opened."""

from pathlib import Path

from network_layer.client.assets import fetch
from network_layer.client.station import Station
from network_layer.world.objects import content_hash
from park_world import Brief
from park_world.packing import pack_brief

BUILT_IN = pack_brief(Brief())
DOWNLOAD_WITHIN_S = 60.0


def fetch_park(station: Station, park_hash: str, folder: Path | None) -> bytes:
    """It blocks, and raises what `fetch` raises. With no hash, it is the built-in park."""
    if park_hash in ("", content_hash(BUILT_IN)):
        return BUILT_IN
    return fetch(station, park_hash, folder, DOWNLOAD_WITHIN_S)
