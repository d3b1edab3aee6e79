"""Gives the hub the cast's figures that life wears. Every venue does, to be ready to lead."""

from concurrent.futures import Executor, Future

from character_data import Figure
from network_layer import Station
from park_director.acting.sizes import Sizes
from park_director.lodge.making import made_figure

_RETRY_S = 2.0


class Wardrobe:
    def __init__(self, station: Station, sizes: Sizes, worker: Executor) -> None:
        self.hashes: dict[str, str] = {}  # by name, of those that the hub has
        self._station, self._sizes, self._worker = station, sizes, worker
        self._made: dict[str, Future[tuple[Figure, bytes, str]]] = {}
        self._upload: tuple[str, Future[str]] | None = None
        self._venue, self._retries_s = station.venue, 0.0

    @property
    def is_ready(self) -> bool:
        return len(self.hashes) == len(self._made)

    def want(self, name: str) -> None:
        if name not in self._made:
            self._made[name] = self._worker.submit(made_figure, name)

    def step(self) -> None:
        """One at a time, as the hub takes four at once and the cast may be on its way."""
        station = self._station
        if not station.online or self._venue != station.venue:
            self._venue = station.venue
            self.hashes.clear()  # It may have lost its store.
        if self._upload and (asked := self._upload[1]).done():
            if asked.exception():
                self._retries_s = station.monotonic() + _RETRY_S
            else:
                self.hashes[self._upload[0]] = asked.result()
            self._upload = None
        if (
            self._upload
            or self.is_ready
            or not station.online
            or station.monotonic() < self._retries_s
        ):
            return
        for name, made in self._made.items():
            if name not in self.hashes and made.done():
                figure, packed, figure_hash = made.result()
                self._sizes.known[figure_hash] = figure
                self._upload = name, station.upload(packed)
                return
