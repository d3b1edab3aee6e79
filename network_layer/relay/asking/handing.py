"""Hands an object to a station of another venue, which becomes its home."""

from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass, replace

from network_layer.hub.authority import Authority
from network_layer.hub.guard.rights import check_owner
from network_layer.hub.session import RefusalError, Session
from network_layer.hub.store import StoreError
from network_layer.kinds.venues import is_shared
from network_layer.relay import messages as relay
from network_layer.relay.asking.errands import refusal_in
from network_layer.relay.asking.tickets import REPLY_WITHIN_S, Tickets
from network_layer.relay.post import Post
from network_layer.relay.sharing.cells import travels
from network_layer.relay.sharing.claims import Claims
from network_layer.relay.sharing.patches import for_others
from network_layer.wire import messages as wire


@dataclass
class _Offered:
    venue: str
    asked_at: float


class Handing:
    """The giver keeps an object until it sees that the other has it, so that none is lost."""

    def __init__(
        self,
        authority: Authority,
        post: Post,
        tickets: Tickets,
        claims: Claims,
        met: Container[str],
    ) -> None:
        self._offered: dict[str, _Offered] = {}  # by the object's id
        self._authority, self._post, self._tickets = authority, post, tickets
        self._claims, self._met = claims, met

    def takes(self, session: Session, ask: wire.HandOver, now: float) -> bool:
        station, _, venue = (ask.owner or "").partition("@")
        if not venue:
            return False
        thing = self._authority.world.get(ask.id)
        check_owner(session, thing)
        if (earlier := self._offered.get(thing.id)) and earlier.venue in self._met:
            raise RefusalError(f"it is on offer to {earlier.venue}, which has yet to answer")
        if venue not in self._met:
            raise RefusalError(f"no venue called {venue} is in the park")
        if is_shared(thing) or not travels(thing):
            raise RefusalError(f"this {thing.kind} cannot leave its venue")

        def on_reply(venue: str, reply: relay.Reply | None) -> bool:
            if reply and reply.refusal is not None:
                self._offered.pop(thing.id, None)
            self._let_go()
            refusal = refusal_in(reply, ask.request, venue, self._post.name)
            session.tell(refusal or wire.Done(ask.request))
            return True

        ticket = self._tickets.issue([venue], now, on_reply)
        self._offered[thing.id] = _Offered(venue, now)
        gift = replace(for_others(thing), owner=station, holders={})
        self._post.send(venue, relay.Offer(ticket, gift))
        return True

    def handled(self) -> set[str]:
        return set(self._offered)

    def tick(self, now: float) -> None:
        self._let_go()
        for object_id, offered in self._offered.items():
            if offered.venue in self._met and now - offered.asked_at > REPLY_WITHIN_S:
                with suppress(RefusalError):
                    self._ask_after(object_id, offered, now)

    def _ask_after(self, object_id: str, offered: _Offered, now: float) -> None:
        """The offer or its reply was lost, and the heir may since have taken it out of sight."""

        def on_reply(venue: str, reply: relay.Reply | None) -> bool:
            self._let_go()
            if reply and self._offered.get(object_id) is offered:
                del self._offered[object_id]
            return True

        offered.asked_at = now
        ticket = self._tickets.issue([offered.venue], now, on_reply)
        self._post.send(offered.venue, relay.Seek(ticket, object_id))

    def _let_go(self) -> None:
        own = self._authority.world.own
        for object_id, offered in list(self._offered.items()):
            if object_id in own and self._claims.get(offered.venue, object_id):
                with suppress(StoreError):  # The hub reports that, and this is tried again.
                    self._authority.remove(object_id)
                self._claims.choose(object_id)
            if object_id not in own:
                del self._offered[object_id]
