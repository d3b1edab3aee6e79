"""A station's view of the world, and all that it can ask of the hub. Safe from any thread."""

import logging
import secrets
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from typing import Any

from network_layer.client.channel import Channel, HubPort
from network_layer.client.errors import OfflineError, RefusedError
from network_layer.client.station.asking import Asking
from network_layer.wire import messages as wire
from network_layer.wire.fields import WireError, check
from network_layer.world.limits import Name
from network_layer.world.objects import WorldObject, carriers, derived_id

_BY_UDP = (wire.Moves, wire.Voice, wire.Edited, wire.Pong, wire.Summary)

log = logging.getLogger(__name__)


class Station(Asking):
    """Nothing here blocks or touches a socket: a `Link` carries it to the hub.

    A request returns a future, which fails with RefusedError or OfflineError. Values that the
    wire does not allow raise WireError at once. Callbacks run on the network's thread, and must
    not wait for anything.
    """

    def __init__(
        self,
        name: str,
        locales: Iterable[str] | None = None,
        monotonic: Callable[[], float] = time.monotonic,
    ) -> None:
        check(name, Name, "a station's name")
        super().__init__(locales, monotonic)
        self.name = name
        self._secret = secrets.token_hex(16)
        self.id = derived_id(self._secret)
        self.has_failed = False  # to reach the hub, or to stay with it, at least once
        self.rejected = False  # the hub was reached, and will not have this station
        self.colour = ""  # "#rrggbb", given by the hub
        self.venue = self.role = self.staff_code = ""
        self.asleep = False  # its link stays down meanwhile
        self.park = ""  # the content hash of the hub's park, if it has said
        self.hub_started_s: float | None = None  # in park time
        # Takes in the datagrams that wait. Whoever calls it once must go on, about every 10 ms.
        self.collect: Callable[[], None] = lambda: None
        self._clock_steps: int | None = None
        self._to_restore: dict[str, WorldObject] = {}

    def sleep(self) -> None:
        """Hang up, which frees every lease at once, and stay away until `wake`."""
        self.asleep = True
        self.disconnected("this station is asleep")

    def wake(self) -> None:
        self.asleep = False

    # For the link.

    def connected(self, port: HubPort, token: str) -> None:
        with self._lock:
            hello = wire.Hello(token, self._secret, self.name, self._locales, self.colour or None)
            self._channel = Channel(port, hello, self._now())
            if self.asleep:  # since the link dialled
                self.sleep()

    def received(self, data: bytes) -> None:
        with self._lock:
            if channel := self._channel:
                try:
                    for message in channel.read(data, self._now()):
                        self._handle(channel, message)
                except WireError as error:
                    self.disconnected(str(error), rejected=not self.online)

    def datagram_received(self, packet: bytes) -> None:
        with self._lock:
            if channel := self._channel:
                try:
                    message = channel.read_datagram(packet, self._now())
                    if isinstance(message, _BY_UDP):
                        self._handle(channel, message)
                except WireError as error:
                    self.disconnected(str(error))

    def disconnected(self, problem: str, *, rejected: bool = False) -> None:
        with self._lock:
            channel, self._channel = self._channel, None
            if self.online:
                self._to_restore |= {t.id: t for t in self.objects() if t.owner == self.id}
            self.online, self.problem, self.rejected = False, problem, rejected
            self.has_failed = True
            self._touch()
            for hold in self._holds:
                hold.fail(OfflineError(problem))
            if channel:
                channel.port.close()
                channel.abandon()

    def tick(self) -> None:
        with self._lock:
            self._holds = [hold for hold in self._holds if not hold.over]
            self._transfers = [each for each in self._transfers if not each.outcome.done()]
            if self._channel is None:
                return
            if self._now() - self._channel.pulse.heard_at > wire.SILENCE_S:
                self.disconnected(f"the hub said nothing for {wire.SILENCE_S:g} s")
                return
            self._channel.keep_alive(self._now())
            for hold in self._holds:
                hold.tick()

    def _handle(self, channel: Channel, message: wire.Message) -> None:
        now = self._now()
        match message:
            case wire.Moves():
                is_whole = self._replica.move(message, channel.epoch, now, self._clock.time(now))
                channel.pulse.moved(message, is_whole=is_whole)
            case wire.Voice():
                channel.pulse.voiced()
                self.on_voice(message)
            case wire.Goodbye(reason):
                raise WireError(f"the hub hung up: {reason}")
            case wire.Welcome():
                channel.welcomed(message)
                self.colour, self.venue, self.role = message.you.colour, message.venue, message.role
                self.park, self.hub_started_s = message.park, message.started_s
                self.staff_code = message.staff_code or ""
                self._clock.join(message.park_time_s, now)
                self._clock_steps = None
                self._replica.start_over()
            case wire.Pong(sent_s, park_time_s, grants, clock_steps):
                if self._clock_steps is not None and clock_steps < self._clock_steps:
                    return
                if clock_steps != self._clock_steps:
                    self._clock_steps = clock_steps
                    self._clock.join(park_time_s, now)
                self._clock.measure(sent_s, park_time_s, now)
                for hold in self._holds:
                    if hold.grant in grants:
                        hold.extend(sent_s)
            case wire.LeaseEnded(grant, reason):
                for hold in self._holds:
                    if hold.grant == grant:
                        hold.fail(RefusedError(f"the lease ended: {reason}"))
            case wire.Event():
                for listener in self._listeners:
                    try:
                        listener(message)
                    except Exception:
                        log.exception("a listener to events failed")
            case wire.Recoded(staff_code):
                self.staff_code = staff_code
            case wire.Summary(riders):
                self.riders_by_locale = riders
            case _:
                self._replica.apply(message, now, self._clock.time(now))
                if isinstance(message, wire.CaughtUp):
                    self._resume(channel)

    def _resume(self, channel: Channel) -> None:
        self.online, self.problem, self.rejected = True, "", False
        self._touch()
        if self._viewpoints:
            self._ask(lambda n: wire.Look(n, self._viewpoints), lambda _: None)
        mine = dict(self._to_restore)
        for thing in sorted(mine.values(), key=lambda t: len(list(carriers(t.motion, mine)))):
            self._restore(thing)
        for transfer in self._transfers:
            if not transfer.outcome.done():
                transfer.advance(channel)

    def _restore(self, thing: WorldObject) -> None:
        def answered(outcome: Future[Any]) -> None:
            if not isinstance(outcome.exception(), OfflineError):
                self._to_restore.pop(thing.id, None)

        motion = thing.motion.stopped()
        self.create(thing.kind, thing.name, motion, thing.properties, object_id=thing.id)
        self.change(thing.id, joints=thing.joints, pelvis=thing.pelvis).add_done_callback(answered)
