"""Things by content hash: fetched, cached and unpacked off the caller's thread."""

import logging
import threading
import time
from abc import ABC, abstractmethod
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Generic, TypeVar

from network_layer.client.assets import fetch
from network_layer.client.errors import RefusedError
from network_layer.client.station import Station

T = TypeVar("T")
_KEPT_IN_MEMORY = 64
_IDLE_S = 60.0
_RETRY_S = 10.0

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Load(Generic[T]):
    outcome: Future[T]
    started_at: float
    asked_at: float


class Contents(ABC, Generic[T]):
    """With a `folder`, a thing crosses the network only once."""

    noun: ClassVar[str]
    error: ClassVar[type[Exception]]  # what `unpack` raises

    def __init__(self, station: Station, folder: Path | None = None) -> None:
        self._station, self._folder = station, folder
        self._lock = threading.Lock()
        self._loads: dict[str, _Load[T]] = {}  # the one asked for longest ago comes first

    @abstractmethod
    def unpack(self, content: bytes) -> T: ...

    def get(self, wanted_hash: str) -> T | None:
        """The thing if it has arrived. Ask again every frame, and show a stand-in meanwhile."""
        load = self.load(wanted_hash)
        return load.result() if load.done() and not load.exception() else None

    def load(self, wanted_hash: str) -> Future[T]:
        """Fails with `error` when the hub lacks the thing or it is damaged."""
        now = time.monotonic()
        with self._lock:
            known = self._loads.pop(wanted_hash, None)
            load, started = (known.outcome, known.started_at) if known else (None, now)
            if load is None or (load.done() and load.exception() and now - started > _RETRY_S):
                load, started = Future(), now
                load.set_running_or_notify_cancel()
                arguments = (wanted_hash, load, known is None)
                threading.Thread(target=self._load, args=arguments, daemon=True).start()
            self._loads[wanted_hash] = _Load(load, started, now)
            # One that is still wanted would only be fetched again, and push out the next.
            oldest = next(iter(self._loads))
            if len(self._loads) > _KEPT_IN_MEMORY and now - self._loads[oldest].asked_at > _IDLE_S:
                del self._loads[oldest]
        return load

    def _load(self, wanted_hash: str, load: Future[T], first_try: bool) -> None:
        try:
            load.set_result(self.unpack(fetch(self._station, wanted_hash, self._folder)))
        except (self.error, RefusedError) as error:
            if first_try and wanted_hash:
                log.warning("%s %.12r cannot be shown: %s", self.noun, wanted_hash, error)
            load.set_exception(self.error(str(error)))
