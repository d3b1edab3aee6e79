"""What a hub and one of its stations spend on the beacons of a very large park.

Both are real, on a simulated clock with no sockets, so the relay's client is not counted.
"""

import time
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from greenway.bench.venues.scene import beacon_of
from network_layer import Station, content_hash
from network_layer.hub.core import Hub
from network_layer.hub.credentials import Credentials
from network_layer.hub.server import TICK_S
from network_layer.hub.store import Store
from network_layer.hub.token_store import TokenStore
from network_layer.kinds.venues import PARTNER, Partner
from network_layer.relay.bus import Membership, subject
from network_layer.relay.post import EVERYONE, packed

VENUES, RIDERS_EACH = 500, 50
_PARK = content_hash(b"any park")
_WARM_UP_S, _SECONDS = 2, 3
_TICKS_PER_S = round(1 / TICK_S)


class _NoRelay:
    def _drop(self, *_: Any) -> None:
        """Nobody answers this hub."""

    publish = subscribe = unsubscribe = ping = _drop


@dataclass(eq=False)
class _Port:
    write: Any
    send_datagram: Any = None

    def close(self) -> None:
        """The count of venues that the station sees would show it."""


class _Park:
    def __init__(self) -> None:
        self.used: Counter[str] = Counter()
        self.station = station = Station("Wall", monotonic=lambda: self._now)
        self._now, self._work = 0.0, deque[tuple[str, Callable[[], None]]]()
        store = Store(":memory:")
        store.park = store.park._replace(hash=_PARK)

        def down(receive: Callable[[bytes], None], data: bytes, _: Any = None) -> None:
            self.used["station_bytes"] += len(data)
            self._work.append(("station", partial(receive, data)))

        def up(receive: Callable[..., None], *arguments: Any) -> None:
            self._work.append(("hub", partial(receive, *arguments)))

        clocks = (lambda: self._now, lambda: 1.8e9 + self._now)
        send_datagram = partial(down, station.datagram_received)
        tokens = TokenStore(Credentials("", {"wall": "token"}))
        self._hub = hub = Hub(store, tokens, send_datagram, *clocks)
        self._listener = hub.join(Membership("home", "Home", int), _NoRelay())
        port = _Port(partial(down, station.received))
        hub.connected(port, "Wall")
        write = partial(up, hub.received, port)
        station.connected(_Port(write, lambda data: up(hub.datagram_received, data, port)), "token")

    def run(self, seconds: int) -> None:
        self.used.clear()
        for tick in range(seconds * _TICKS_PER_S):
            self._now += TICK_S
            for number in range(tick % _TICKS_PER_S, VENUES - 1, _TICKS_PER_S):
                beacon = beacon_of(_PARK, VENUES, RIDERS_EACH, self._now)
                letter = subject(f"partner-{number}", EVERYONE), packed(beacon, 0)
                self.used.update(beacons=1, beacon_bytes=sum(map(len, letter)))
                self._work.append(("hub", partial(self._listener.received, *letter)))
            self._work += [("hub", self._hub.tick), ("station", self.station.tick)]
            while self._work:
                (who, work), started_s = self._work.popleft(), time.thread_time_ns()
                work()
                self.used[who] += time.thread_time_ns() - started_s


def measure() -> dict[str, float]:
    park = _Park()
    park.run(_WARM_UP_S)
    park.run(_SECONDS)
    used, seen = park.used, park.station.objects(PARTNER)
    return {
        "roll_partners_seen": sum(Partner.of(each).open for each in seen if each.name != "home"),
        "roll_beacon_bytes": round(used["beacon_bytes"] / used["beacons"]),
        "roll_hub_cpu": round(used["hub"] / 1e9 / _SECONDS, 4),
        "roll_station_cpu": round(used["station"] / 1e9 / _SECONDS, 4),
        "roll_station_kbit_s": round(used["station_bytes"] / 125 / _SECONDS, 1),
    }
