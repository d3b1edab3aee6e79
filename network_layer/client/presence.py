"""An object that a station keeps in the world for as long as it runs, such as a bike's rider."""

import logging
from collections.abc import Mapping
from concurrent.futures import Future
from typing import Any

from network_layer.client.errors import RefusedError
from network_layer.client.hold import Hold
from network_layer.client.station import Station
from network_layer.world.motion import Motion
from network_layer.world.objects import ROOT, new_id

_RETRY_S = 5.0

log = logging.getLogger(__name__)


class Presence:
    """Call `update` regularly with the truth, online or not. It sends what the hub lacks."""

    def __init__(self, station: Station, kind: str, name: str, at: Motion | None = None) -> None:
        """`at` is where one that never moves stands."""
        self.id, self._at = new_id(), at or Motion()
        self._station, self._kind, self._name = station, kind, name
        self._asked: Future[Any] | None = None
        self._hold: Hold | None = None
        self._refused_s: float | None = None

    def update(self, properties: Mapping[str, Any], motion: Motion | None = None) -> None:
        station = self._station
        if not station.online:
            return
        thing = station.get(self.id)
        if thing and motion:
            if self._hold is None or self._hold.over:
                self._hold = station.acquire(self.id, [ROOT])
            self._hold.move(motion)
        if not self._ready_to_ask():
            return
        if thing is None:
            start = motion or self._at
            self._asked = station.create(
                self._kind, self._name, start, properties, object_id=self.id
            )
        elif news := {k: v for k, v in properties.items() if thing.properties.get(k) != v}:
            self._asked = station.change(self.id, news)

    def _ready_to_ask(self) -> bool:
        if self._asked:
            if not self._asked.done():
                return False
            if isinstance(refusal := self._asked.exception(), RefusedError):
                log.error("the hub refused %s: %s", self._name, refusal)
                self._refused_s = self._station.park_time()
            self._asked = None
        # The park clock may step back, as when the venue joins a relay.
        return (
            self._refused_s is None
            or not 0 <= self._station.park_time() - self._refused_s < _RETRY_S
        )
