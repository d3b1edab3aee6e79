"""Work that goes on beside the supervisor, with a station of its own, and outlives every part."""

import threading
from collections.abc import Callable

from greenway.errors import InputError
from network_layer import Link
from network_layer.faults import Guard
from network_layer.reactor import ListenError

_LOOK_EVERY_S = 0.05
_PARTING_S = 3.0


class Beside(threading.Thread):
    def __init__(
        self,
        what: str,
        may_begin: Callable[[], bool],
        link: Callable[[], Link],
        step: Callable[[], None],
        every_s: float,
    ) -> None:
        """Until `may_begin`, the hub and the data may be those of a venue that still runs."""
        super().__init__(name=what, daemon=True)
        self._may_begin, self._link, self._step, self._every_s = may_begin, link, step, every_s
        self._over = threading.Event()

    def close(self) -> None:
        self._over.set()
        self.join(_PARTING_S)

    def run(self) -> None:
        while not self._may_begin():
            if self._over.wait(_LOOK_EVERY_S):
                return
        guard = Guard(self.name, explained=(InputError, ListenError))
        with self._link():
            while not self._over.is_set():
                guard.run(self._step)
                self._over.wait(self._every_s)
