"""Many bikes in one process. Each is a whole `Station`, with its own TLS and UDP sockets."""

import gc
import math
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import partial
from typing import Any

from twisted.internet.endpoints import TCP4ClientEndpoint
from twisted.internet.task import LoopingCall
from twisted.protocols import policies

from greenway.bench.byte_counter import TCP_HEADER_BYTES, UDP_HEADER_BYTES
from greenway.bench.load.rides import TELLS_EVERY_S, Rides, properties_of
from greenway.bench.load.servers import PATIENCE_S
from greenway.errors import GreenwayError
from greenway.waiting import required
from network_layer import RIDER, HubAddress, Presence, Station
from network_layer.client.connection import Connection, secured
from network_layer.reactor import ReactorThread

SHIFTS = 5  # Bikes do not step together, so a server gets no help from that.
_JOINING_AT_ONCE = 5


class Bike(Station):
    def __init__(self, number: int) -> None:
        super().__init__(f"Bike {number + 1}")
        self.number, self.received_bytes = number, 0
        self.rider = Presence(self, RIDER, self.name)
        self.looks = properties_of(number)

    def datagram_received(self, packet: bytes) -> None:
        self.received_bytes += len(packet) + UDP_HEADER_BYTES
        super().datagram_received(packet)


class _Meter(policies.ProtocolWrapper):
    """Counts what is read from the socket, under TLS."""

    bike: Bike

    def dataReceived(self, data: bytes) -> None:
        self.bike.received_bytes += len(data) + TCP_HEADER_BYTES
        super().dataReceived(data)  # type: ignore[no-untyped-call]


class Bikes(ExitStack):
    """They stand until `start_s`, a UTC time."""

    def __init__(self, rides: Rides, address: HubAddress, numbers: Iterable[int]) -> None:
        super().__init__()
        self.all = [Bike(number) for number in numbers]
        self.start_s = math.inf
        self.each_round: Callable[[], None] = lambda: None
        self._rides, self._address = rides, address
        self._shift = self._dialled = self._mounted = 0
        self._thread = ReactorThread("bikes")
        self.callback(self._thread.stop)
        self._thread.call(self._begin)

    def wait_until_all_see(self, riders: int) -> None:
        required(
            lambda: self.check() or all(len(bike.objects(RIDER)) >= riders for bike in self.all),
            f"every bike to see {riders} riders",
            PATIENCE_S,
        )
        # Or all stations would stall together, for up to 0.1 s, in each garbage collection.
        gc.disable()
        self.callback(gc.enable)

    def check(self) -> bool:
        """Raises an error if any has lost the hub."""
        for bike in self.all:
            if bike.has_failed:
                raise GreenwayError(f"{bike.name} lost the hub: {bike.problem}")
        return False

    def _begin(self) -> None:
        reactor = self._thread.reactor
        loop = LoopingCall(self._step)
        loop.clock = reactor
        loop.start(TELLS_EVERY_S / SHIFTS)

    def _dial_next(self) -> None:
        if sum(not bike.online for bike in self.all[: self._dialled]) >= _JOINING_AT_ONCE:
            return
        bike, self._dialled = self.all[self._dialled], self._dialled + 1
        reactor, address = self._thread.reactor, self._address
        tls = secured(partial(Connection, bike, address, reactor, lambda: None), reactor)
        metered: Any = policies.WrappingFactory(tls)
        metered.protocol = type("Meter", (_Meter,), {"bike": bike})
        endpoint: Any = TCP4ClientEndpoint(reactor, address.host, address.port)
        endpoint.connect(metered).addErrback(lambda _: bike.disconnected("no hub answers"))

    def _mount_more(self) -> None:
        """A few at a time, as each new rider is work for every station here."""
        if all(bike.get(bike.rider.id) for bike in self.all[: self._mounted]):
            self._mounted += _JOINING_AT_ONCE

    def _step(self) -> None:
        """Each shift has a fixed part of the round, so that a late step does not slow the rest."""
        if self._dialled < len(self.all):
            self._dial_next()
        elif self._mounted < len(self.all):
            self._mount_more()
        due = int(time.monotonic() / TELLS_EVERY_S * SHIFTS)
        for shift in range(max(self._shift + 1, due - SHIFTS + 1), due + 1):
            for bike in self.all[shift % SHIFTS :: SHIFTS]:
                bike.tick()
            for bike in self.all[shift % SHIFTS : self._mounted : SHIFTS]:
                time_s, ride_s = bike.park_time(), max(time.time() - self.start_s, -1.0)
                properties = bike.looks | self._rides.gauges(bike.number, ride_s)
                bike.rider.update(properties, self._rides.motion(bike.number, ride_s, time_s))
            if shift % SHIFTS == 0:
                self.each_round()
        self._shift = due
