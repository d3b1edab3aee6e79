"""An operator's tablet invites another."""

from collections.abc import Callable
from concurrent.futures import Future

import numpy as np
import segno
from numpy.typing import NDArray

from network_layer import Station
from network_layer.wire.invitations import Invitation
from network_layer.wire.messages import INVITATION_S


class Inviting:
    def __init__(self, station: Station, now: Callable[[], float]) -> None:
        self._station, self._now = station, now
        self._asked: Future[Invitation] = Future()
        self._until = 0.0

    def ask(self, role: str) -> None:
        self._asked, self._until = self._station.invite(role), self._now() + INVITATION_S

    @property
    def left_s(self) -> float:
        return max(0.0, self._until - self._now())

    @property
    def problem(self) -> str:
        return str(self._asked.exception() or "") if self._asked.done() else ""

    @property
    def invitation(self) -> Invitation | None:
        good = self._asked.done() and not self.problem and self.left_s
        return self._asked.result() if good else None


def qr_pixels(link: str) -> NDArray[np.uint8]:
    """`(modules, modules, 3)`, bottom row first, with the white border that a scanner needs."""
    dark = np.array(list(segno.make_qr(link, error="m").matrix_iter()), bool)[::-1]
    return np.where(dark[..., None], np.zeros(3, np.uint8), np.uint8(255))
