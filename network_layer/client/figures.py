"""Figures by content hash: fetched, cached and unpacked off the caller's thread."""

import difflib
import logging
import threading
import time
from concurrent.futures import Future
from pathlib import Path
from typing import NamedTuple

from character_data import Figure, FigureError, Skeleton, standard_name, unpack_figure
from network_layer.client.assets import fetch
from network_layer.client.errors import RefusedError
from network_layer.client.station import Station

_KEPT_IN_MEMORY = 64
_IDLE_S = 60.0
_RETRY_S = 10.0

log = logging.getLogger(__name__)


class UnknownJointError(ValueError):
    """A figure has no joint of that name."""


def joint_named(skeleton: Skeleton, typed: str) -> str:
    """The joint that someone means. `l_wrist` and `l_radiocarpal` must be one lock, not two."""
    for name in (typed, standard_name(typed)):
        if name and name in skeleton.index:
            return name
    closest = difflib.get_close_matches(typed[:100].lower(), skeleton.names, n=1)
    guess = f' Did you mean "{closest[0]}"?' if closest else ""
    raise UnknownJointError(f'the figure has no joint "{typed[:100]}".{guess}')


class _Load(NamedTuple):
    outcome: Future[Figure]
    started_at: float
    asked_at: float


class Figures:
    """With a `folder`, a figure crosses the network only once."""

    def __init__(self, station: Station, folder: Path | None = None) -> None:
        self._station, self._folder = station, folder
        self._lock = threading.Lock()
        self._loads: dict[str, _Load] = {}  # the one asked for longest ago comes first

    def get(self, figure_hash: str) -> Figure | None:
        """The figure if it has arrived. Ask again every frame, and show a stand-in meanwhile."""
        load = self.load(figure_hash)
        return load.result() if load.done() and not load.exception() else None

    def load(self, figure_hash: str) -> Future[Figure]:
        """Fails with FigureError when the hub lacks the figure or it is damaged."""
        now = time.monotonic()
        with self._lock:
            load, started, _ = self._loads.pop(figure_hash, (None, now, now))
            if load is None or (load.done() and load.exception() and now - started > _RETRY_S):
                first_try, load, started = load is None, Future(), now
                load.set_running_or_notify_cancel()
                arguments = (figure_hash, load, first_try)
                threading.Thread(target=self._load, args=arguments, daemon=True).start()
            self._loads[figure_hash] = _Load(load, started, now)
            # One that is still wanted would only be fetched again, and push out the next.
            oldest = next(iter(self._loads))
            if len(self._loads) > _KEPT_IN_MEMORY and now - self._loads[oldest].asked_at > _IDLE_S:
                del self._loads[oldest]
        return load

    def _load(self, figure_hash: str, load: Future[Figure], first_try: bool) -> None:
        try:
            load.set_result(unpack_figure(fetch(self._station, figure_hash, self._folder)))
        except (FigureError, RefusedError) as error:
            if first_try and figure_hash:
                log.warning("figure %.12r cannot be shown: %s", figure_hash, error)
            load.set_exception(FigureError(str(error)))
