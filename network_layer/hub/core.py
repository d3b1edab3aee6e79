"""The hub without its sockets: bytes and time in, bytes out."""

import logging
import secrets
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from network_layer.guarding.audit import LINK
from network_layer.hub.assets import Assets
from network_layer.hub.authority import Authority
from network_layer.hub.clock import HubClock
from network_layer.hub.guard import Guards
from network_layer.hub.guard.admission import WRONG_TOKEN, Admission
from network_layer.hub.guard.chronicle import Chronicle
from network_layer.hub.guard.connection import Connection, Throttle
from network_layer.hub.pairing import Pairing
from network_layer.hub.requests import Requests
from network_layer.hub.roles import ROLES, Role
from network_layer.hub.session import SendDatagram, Session
from network_layer.hub.store import Store
from network_layer.hub.token_store import TokenStore
from network_layer.hub.voices import Switchboard
from network_layer.kinds.riding import RIDER
from network_layer.kinds.venues import is_shared
from network_layer.relay.bus import Bus, Membership
from network_layer.relay.federation import Federation
from network_layer.wire import messages as wire
from network_layer.wire.datagrams import KEY_BYTES, DatagramCipher, channel_of
from network_layer.wire.fields import WireError
from network_layer.wire.stream import GREETING, Port, framed
from network_layer.world.objects import Holder, WorldObject, derived_id, locale_of

MAX_STATIONS = 256
SUMMARY_EVERY_S = 1.0
# Okabe and Ito's palette and two more, so that most colour-blind people can tell them apart.
COLOURS = (
    *("#e69f00", "#56b4e9", "#cc79a7", "#009e73", "#d55e00"),
    *("#f0e442", "#0072b2", "#9b7be0", "#8ccf4d"),
)
FAILED = "the hub failed on a message; its log says why"
_UNCOLOURED = "#9aa0a6"

log = logging.getLogger(__name__)


class Hub:
    def __init__(
        self,
        store: Store,
        tokens: TokenStore,
        send_datagram: SendDatagram,
        monotonic: Callable[[], float],
        utc: Callable[[], float],
        guards: Guards | None = None,
    ) -> None:
        self._store, self._send_datagram = store, send_datagram
        self._now, self._clock = monotonic, HubClock(monotonic, utc)
        self._admission, self._guards = Admission(tokens, utc), guards or Guards()
        self._summary_at, self._started_s = monotonic(), self.park_time()
        self._connections: dict[Port, Connection] = {}
        self._by_channel: dict[int, Connection] = {}
        self._authority = rules = Authority(store, self.park_time)
        self._sessions = rules.world.audience.sessions
        self._assets = assets = Assets(store, rules.world.objects)
        self._voices = Switchboard(rules.world, store.venue, self.park_time)
        self._chronicle = Chronicle(self._guards.record, rules.world.objects)
        self.pairing = Pairing(tokens, monotonic)
        self._requests = Requests(
            rules, assets, self._voices, self.pairing, self._chronicle, self._clock, monotonic
        )

    @property
    def objects(self) -> Mapping[str, WorldObject]:
        return self._authority.world.objects

    def census(self) -> Counter[str]:
        own = self._authority.world.own.values()
        return Counter(thing.kind for thing in own if not is_shared(thing))

    def stations(self) -> list[dict[str, str]]:
        return [
            {"name": it.who.name, "role": it.role.name, "peer": it.peer, "token": it.token.id}
            | {"id": it.who.station}
            for it in self._sessions.values()
        ]

    def park_time(self) -> float:
        return self._clock.time()

    def join(self, membership: Membership, bus: Bus) -> Federation:
        """Share the park with the other venues on a relay, from now on."""
        parts = (self._authority, self._assets, self._voices, self._store, self._clock, self._now)
        self._requests.federation = Federation(membership, bus, *parts, self._guards)
        return self._requests.federation

    def connected(self, port: Port, peer: str, throttle: Throttle = lambda _: None) -> None:
        self._connections[port] = Connection(port, peer, self._now(), throttle)
        port.write(GREETING)

    def is_admitted(self, port: Port) -> bool:
        return port in self._connections and self._connections[port].session is not None

    def received(self, port: Port, data: bytes) -> None:
        if (connection := self._connections.get(port)) is None:
            return
        try:
            for payload in connection.payloads(data, self._now):
                commits, message = self._store.commits, wire.decode(payload, wire.FROM_STATION)
                self._handle(connection, message)
                connection.charge(self._now(), message, len(payload), self._store.commits - commits)
        except WireError as error:
            self.drop(port, str(error))
        except Exception:
            log.exception("a message from %s failed", connection.peer)
            self.drop(port, FAILED)

    def datagram_received(self, packet: bytes, address: Any) -> None:
        """Anyone can forge a source address, so a packet that does not open costs nobody."""
        connection = self._by_channel.get(channel_of(packet) or 0)
        if connection is None or (session := connection.session) is None:
            return
        newest = session.cipher.newest
        if (payload := session.cipher.open(packet)) is None:
            return
        if session.cipher.newest > newest:
            session.address = address
        if connection.by_udp.is_spent(now := self._now()):
            return
        try:
            message = wire.decode(payload, wire.FROM_STATION)
            connection.by_udp.charge(now, message, len(payload))
            if pong := self._requests.by_udp(session, message):
                self._send_datagram(session.cipher.seal(wire.encode(pong)), address)
        except WireError as error:
            self.drop(connection.port, str(error))

    def disconnected(self, port: Port) -> None:
        if (connection := self._connections.get(port)) and connection.reader.unfinished_bytes:
            log.warning("%s hung up after half a message", connection.peer)
        self._forget(port, "")

    def drop(self, port: Port, reason: str) -> None:
        if connection := self._connections.get(port):
            log.warning("%s was disconnected: %s", connection.peer, reason)
            if connection.session:
                connection.session.flush()
            else:
                self._chronicle.turned_away(connection.peer, reason, self._now())
            port.write(framed(wire.encode(wire.Goodbye(reason))))
            self._forget(port, reason)
            port.close()

    def tick(self) -> None:
        now = self._now()
        for port, connection in list(self._connections.items()):
            if connection.is_held:
                self.received(port, b"")
            if not connection.is_held and now - connection.heard_at > wire.SILENCE_S:
                what = "half a message" if connection.reader.unfinished_bytes else "nothing"
                self.drop(port, f"{what} arrived in {wire.SILENCE_S:g} s")
            elif connection.session and now - connection.session.alive_at > wire.LEASE_S:
                self._authority.revoke_all(connection.session, "its keep-alives stopped")
        if now - self._summary_at >= SUMMARY_EVERY_S:
            self._summary_at = now
            self._clock.keep()
            self._assets.step()
            self._summarise()
            for session in self._admission.withdrawn(self._sessions.values()):
                self.drop(session.port, WRONG_TOKEN)
            self._admission.renew_staff_code(self._sessions.values())
        self._voices.tick(now)
        if federation := self._requests.federation:
            federation.tick()
        self._authority.world.audience.tick(now, self.park_time())

    def _forget(self, port: Port, why: str) -> None:
        connection = self._connections.pop(port, None)
        if connection and connection.session:
            self._chronicle.linked(connection.session, "left", self._now(), why)
            del self._by_channel[connection.session.cipher.channel]
            self._authority.dismiss(connection.session)

    def _handle(self, connection: Connection, message: wire.Message) -> None:
        session = connection.session
        if isinstance(message, wire.Hello) and session is None:
            self._admit(connection, message)
        elif isinstance(message, wire.Pair) and session is None:
            connection.port.write(framed(wire.encode(self.pairing.pair(message))))
            self._guards.record(LINK, connection.peer, "accepted an invitation", "")
        elif session is None or isinstance(message, wire.Hello | wire.Pair):
            raise WireError("Hello must be the first message, and only the first")
        else:
            self._requests.by_tcp(session, message)

    def _admit(self, connection: Connection, hello: wire.Hello) -> None:
        token = self._admission.token_in(hello, connection.peer, self._sessions.values())
        role, station = ROLES[token.role], derived_id(hello.secret)
        if earlier := self._sessions.get(station):
            self.drop(earlier.port, "the same station connected again")
        if len(self._sessions) >= MAX_STATIONS:
            raise WireError(f"this hub is full: it serves {MAX_STATIONS} stations")
        while (channel := secrets.randbits(32)) in self._by_channel or not channel:
            pass
        key = secrets.token_bytes(KEY_BYTES)
        who = Holder(station, hello.name, self._colour(role, hello.colour), role.name == "director")
        session = Session(
            who,
            role,
            connection.port,
            DatagramCipher(channel, key, at_hub=True),
            self._send_datagram,
            None if hello.locales is None else frozenset(hello.locales),
            self._now(),
            token,
            connection.peer,
        )
        self._sessions[station] = session
        connection.admit(session, *self._admission.rations(session))
        self._by_channel[channel] = connection
        self._chronicle.linked(session, "joined", self._now())
        store, time_s = self._store, self.park_time()
        greeting = (store.venue, store.epoch, role.name, who, time_s, channel, key)
        staff_code = self._admission.staff_code(role)
        session.tell(wire.Welcome(*greeting, store.park.hash, self._started_s, staff_code))
        self._authority.world.audience.review(self.objects.values(), only=session)
        session.tell(wire.CaughtUp())

    def _colour(self, role: Role, wish: str | None) -> str:
        if role.name not in ("operator", "technician", "visitor"):
            return _UNCOLOURED
        used = Counter(session.who.colour for session in self._sessions.values())
        return min(COLOURS, key=lambda colour: (used[colour], colour != wish))

    def _summarise(self) -> None:
        riders = (thing for thing in self.objects.values() if thing.kind == RIDER)
        counts = Counter(locale_of(rider, self.objects) for rider in riders)
        payload = wire.encode(wire.Summary(dict(counts.most_common(wire.MAX_LOCALES))))
        for session in self._sessions.values():
            session.stream(payload)
