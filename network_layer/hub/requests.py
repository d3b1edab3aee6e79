"""Hands what an admitted station sends to whichever part of the hub deals with it."""

from collections.abc import Callable
from typing import Any

from network_layer.hub.assets import Assets
from network_layer.hub.authority import Authority
from network_layer.hub.clock import HubClock
from network_layer.hub.guard.chronicle import Chronicle
from network_layer.hub.pairing import Pairing
from network_layer.hub.session import RefusalError, Session
from network_layer.hub.store import StoreError
from network_layer.hub.voices import Switchboard
from network_layer.relay.federation import Federation
from network_layer.wire import messages as wire
from network_layer.wire.fields import WireError


class Requests:
    def __init__(
        self,
        authority: Authority,
        assets: Assets,
        voices: Switchboard,
        pairing: Pairing,
        chronicle: Chronicle,
        clock: HubClock,
        monotonic: Callable[[], float],
    ) -> None:
        self.federation: Federation | None = None
        self._authority, self._voices, self._chronicle = authority, voices, chronicle
        self._clock, self._now = clock, monotonic
        self._handlers: dict[type, Callable[[Session, Any], wire.Answer]] = {
            wire.Subscribe: authority.subscribe,
            wire.Look: authority.look,
            wire.Announce: authority.announce,
            wire.Create: authority.create,
            wire.Change: authority.change,
            wire.Delete: authority.delete,
            wire.HandOver: authority.hand_over,
            wire.Find: authority.find,
            wire.Acquire: authority.acquire,
            wire.Release: authority.release,
            wire.Seize: authority.seize,
            wire.Invite: pairing.invite,
            wire.Upload: assets.upload,
            wire.Download: assets.download,
        }

    def by_tcp(self, session: Session, message: wire.Message) -> None:
        if isinstance(message, wire.Ping):
            session.hears_datagrams = message.hears_datagrams
            session.tell(self._pong(session, message, wire.MAX_LEASES))
        elif isinstance(message, wire.Write | wire.Drag):
            self._write(session, message)
        elif isinstance(message, wire.Speak):
            self._voices.spoke(session, message, self._now())
        elif isinstance(message, wire.Request):
            session.alive_at = self._now()
            before = self._authority.world.objects.get(getattr(message, "id", ""))
            if answer := self._answer(session, message):
                session.tell(answer)
            if not isinstance(answer, wire.Refused):
                self._chronicle.granted(session, message, before, self._now())

    def by_udp(self, session: Session, message: wire.Message) -> wire.Pong | None:
        """What it gives is to go back the same way. Raises WireError."""
        match message:
            case wire.Ping():
                return self._pong(session, message, wire.MAX_GRANTS_BY_UDP)
            case wire.Write(settle=False) | wire.Drag():
                self._write(session, message)
            case wire.Speak():
                self._voices.spoke(session, message, self._now())
            case _:
                raise WireError(f"{type(message).__name__} must come by TCP")
        return None

    def _write(self, session: Session, write: wire.Write | wire.Drag) -> None:
        if not (self.federation and self.federation.errands.write(session, write)):
            self._authority.write(session, write)

    def _answer(self, session: Session, ask: wire.Request) -> wire.Answer | None:
        """None if the answer is to come from another venue."""
        try:
            if self.federation and self.federation.takes(session, ask):
                return None
            return self._handlers[type(ask)](session, ask)
        except RefusalError as refusal:
            return wire.Refused(ask.request, str(refusal), refusal.held_by)
        except StoreError:  # Whoever runs the hub reports the store's trouble, once.
            return wire.Refused(ask.request, "the hub cannot use its store; its log says why")

    def _pong(self, session: Session, ping: wire.Ping, most: int) -> wire.Pong:
        session.pinged(ping, self._now())
        grants = [lease.grant for lease in self._authority.leases.held_by(session)]
        if self.federation:
            grants += self.federation.errands.grants(session)
        counts = self._clock.steps, session.moves_upto
        return wire.Pong(ping.sent_s, self._clock.time(), tuple(grants[:most]), *counts)
