"""Asks a wall for a picture of what it shows, by way of the hub, and the wall's answer."""

from collections.abc import Callable
from concurrent.futures import Future

from network_layer.client.presence import Presence
from network_layer.client.station import Station
from network_layer.kinds.glimpses import GLIMPSE, LOOK_AT, Glimpse
from network_layer.kinds.venues import NOWHERE
from network_layer.wire.messages import Event
from network_layer.world.objects import WorldObject, new_id

LEAST_GAP_S = 0.5  # between two pictures of a wall, whoever asks


class Sitter:
    """The wall's end. It needs `step` after every frame, and costs nothing until staff look."""

    def __init__(self, station: Station, take_jpeg: Callable[[], bytes]) -> None:
        self._station, self._take_jpeg = station, take_jpeg
        self._presence = Presence(station, GLIMPSE, "", NOWHERE)
        self._asked, self._shown = "", Glimpse()
        self._sending: tuple[str, Future[str]] | None = None
        self._ready_s = station.monotonic()
        station.listen(self._hear)

    def step(self) -> None:
        station = self._station
        if self._sending and self._sending[1].done():
            (ticket, upload), self._sending = self._sending, None
            self._shown = Glimpse(ticket, "" if upload.exception() else upload.result())
        is_due = self._asked != self._shown.ticket and station.monotonic() >= self._ready_s
        if is_due and not self._sending:
            self._sending = self._asked, station.upload(self._take_jpeg())
            self._ready_s = station.monotonic() + LEAST_GAP_S
        if self._shown.ticket:
            self._presence.update(self._shown.properties())

    def _hear(self, event: Event) -> None:
        is_ours = event.kind == LOOK_AT and event.home == self._station.venue
        if is_ours and event.details.get("wall") == self._station.id:
            self._asked = str(event.details.get("ticket"))[:64]


def glimpse_of(station: Station, wall_id: str, within_s: float) -> bytes:
    """A JPEG. It blocks. Raises TimeoutError, OfflineError or RefusedError."""
    ticket, answered = new_id(), Future[str]()

    def note(_: object, thing: WorldObject | None) -> None:
        if thing is None or thing.kind != GLIMPSE or thing.owner != wall_id:
            return
        if (glimpse := Glimpse.of(thing)).ticket == ticket and not answered.done():
            answered.set_result(glimpse.picture)

    stop = station.watch(note)
    try:
        station.announce(LOOK_AT, {"wall": wall_id, "ticket": ticket}).result(within_s)
        return station.download(answered.result(within_s)).result(within_s)
    finally:
        stop()
