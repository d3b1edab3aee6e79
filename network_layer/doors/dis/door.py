"""The gateway without its socket: datagrams and time in, datagrams and changes to the park out."""

import logging
import math
from collections.abc import Callable, Mapping

from network_layer.client.station import Station
from network_layer.doors.dis import pdus
from network_layer.doors.dis.arrivals import Arrivals, CrowdedError
from network_layer.doors.dis.departures import Departures
from network_layer.doors.dis.events import event_of
from network_layer.doors.dis.pdus import EntityId, EntityState, Pdu, PduError
from network_layer.doors.dis.settings import DisSettings
from network_layer.doors.senders import Sender
from network_layer.doors.turns import Rate, Turns
from network_layer.guarding.allowance import Allowance
from park_world import Park

MAX_PDUS_PER_S = 2000  # of one port; all together get twice that
_LEAST_BYTES = 256  # that a datagram counts as
MAX_BYTES_PER_S = MAX_PDUS_PER_S * _LEAST_BYTES
MAX_EVENTS_PER_S = 20
COMPLAIN_EVERY_S = 60.0
_TOO_FAST = (
    f"over {MAX_PDUS_PER_S} PDUs or {MAX_BYTES_PER_S // 1000} kB arrive a second; some are ignored"
)

log = logging.getLogger(__name__)


class DisDoor:
    """Call it from one thread, with monotonic time."""

    def __init__(
        self,
        station: Station,
        settings: DisSettings,
        park: Park,
        looks: Mapping[str, bytes],
        send: Callable[[bytes], None],
    ) -> None:
        self._station, self._settings, self._send = station, settings, send
        self._arrivals = Arrivals(station, settings, park, looks)
        self._departures = Departures(station, settings, self._send_state)
        self._bytes, self._senders = Rate(MAX_BYTES_PER_S), Rate(MAX_PDUS_PER_S)
        self._turns = Turns()
        self._pdus = Allowance(2 * MAX_PDUS_PER_S, 0.5 / MAX_PDUS_PER_S)
        self._events = Allowance(MAX_EVENTS_PER_S, 1 / MAX_EVENTS_PER_S)
        self._complained_at = -math.inf

    def received(self, datagram: bytes, sender: Sender, now: float) -> None:
        """It waits for `read_next`, and costs its size even if nothing in it can be read."""
        size = max(len(datagram), _LEAST_BYTES)
        if not (self._bytes.allows(sender, now, size) and self._turns.add(datagram, sender)):
            self.complain(_TOO_FAST, now)

    def read_next(self, now: float) -> bool:
        """One datagram, of the sender whose turn it is. False if none was waiting."""
        if not self._turns:
            return False
        datagram, sender = self._turns.next()
        try:
            for pdu in pdus.decode(datagram):
                if not (self._senders.allows(sender, now, 1) and self._pdus.spend(now)):
                    self.complain(_TOO_FAST, now)
                    break
                if reason := self._take(pdu, now):
                    self.complain(f"a PDU from {sender[0]} is ignored: {reason}", now)
        except PduError as error:
            self.complain(f"a datagram from {sender[0]} cannot be read: {error}", now)
        return True

    def tick(self, now: float) -> None:
        self._arrivals.tick(now)
        self._departures.tick(now)

    def close(self) -> None:
        """Tell the others, who would otherwise show the park's entities until they time out."""
        self._departures.withdraw_all()

    def complain(self, problem: str, now: float) -> None:
        if now - self._complained_at >= COMPLAIN_EVERY_S:
            self._complained_at = now
            log.warning("DIS: %s", problem)

    def _take(self, pdu: Pdu, now: float) -> str | None:
        """Gives the reason, if it is ignored for one that a technician would want to know."""
        settings, body = self._settings, pdu.body
        if pdu.exercise != settings.exercise:
            return f"it is of exercise {pdu.exercise}, and dis.exercise is {settings.exercise}"
        if isinstance(body, EntityState):
            if body.id[:2] == (settings.site, settings.application):
                return "it has this gateway's site and application: it is an echo, or they clash"
            try:
                self._arrivals.heard(body, pdu.stamp, now)
            except CrowdedError as error:
                return str(error)
            return None
        kind, details = event_of(body, settings.anchor, self._station, self._object_id)
        near = details["position"] and self._arrivals.is_near(details["position"])
        if near or details["source"] or details["target"]:
            if not self._events.spend(now):
                return f"over {MAX_EVENTS_PER_S} events arrive a second"
            self._station.announce(kind, details)
        return None

    def _object_id(self, entity: EntityId) -> str | None:
        return self._arrivals.object_id(entity) or self._departures.object_id(entity)

    def _send_state(self, state: EntityState) -> None:
        settings, time_s = self._settings, self._station.park_time()
        self._send(pdus.encode(state, settings.version, settings.exercise, time_s))
