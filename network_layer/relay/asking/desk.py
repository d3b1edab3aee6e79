"""Sends each request, and each message about one, to the part that deals with it."""

import math
from collections.abc import Collection

from network_layer.hub.assets import Assets
from network_layer.hub.authority import Authority
from network_layer.hub.session import Session
from network_layer.hub.store import Store
from network_layer.relay import messages as relay
from network_layer.relay.asking.errands import Errands
from network_layer.relay.asking.fetching import Fetching
from network_layer.relay.asking.guests import Guests
from network_layer.relay.asking.handing import Handing
from network_layer.relay.asking.seeking import Seeking
from network_layer.relay.asking.tickets import Tickets
from network_layer.relay.pacing import Pacing
from network_layer.relay.post import Post
from network_layer.relay.sharing.claims import Claims
from network_layer.relay.sharing.publisher import FAST_EVERY_S, Publisher
from network_layer.relay.sharing.reader import Reader
from network_layer.wire import messages as wire


class Desk:
    def __init__(
        self,
        authority: Authority,
        store: Store,
        assets: Assets,
        post: Post,
        pacing: Pacing,
        met: Collection[str],
        sharing: tuple[Publisher, Reader, Claims],
    ) -> None:
        publisher, self._reader, claims = sharing
        self._pacing, self._tickets = pacing, Tickets()
        self.errands = Errands(authority, post, self._tickets, store.epoch)
        self._guests = Guests(authority, post, store.epoch, publisher.as_of)
        self._handing = Handing(authority, post, self._tickets, claims, met)
        self._seeking = Seeking(authority.world, post, self._tickets, met)
        self._fetching = Fetching(assets, post, met)

    def takes(self, session: Session, ask: wire.Request, now: float) -> bool:
        match ask:
            case wire.Find():
                return self._seeking.takes(session, ask, now)
            case wire.Download():
                return self._fetching.takes(session, ask)
            case wire.HandOver():
                return self._handing.takes(session, ask, now)
        return self.errands.takes(session, ask, now)

    def read(self, venue: str, note: relay.Note, now: float) -> None:
        match note:
            case relay.Wrote():
                self._guests.wrote(venue, note)
            case relay.Ask():
                self._guests.asked(venue, note, now)
            case relay.Alive():
                self._guests.alive(venue, note, now)
            case relay.Offer():
                self._guests.offered(venue, note)
            case relay.Seek():
                self._guests.sought(venue, note)
            case relay.Reply() if self._tickets.awaits(venue, note.ticket):
                if note.object:
                    self._reader.glimpse(venue, note.object, note.as_of, now)
                self._tickets.settle(venue, note.ticket, note)
            case relay.Holding():
                self.errands.holding(venue, note, now)
            case relay.Ended():
                self.errands.ended(venue, note)
            case relay.Fetch() if not self._pacing.choked(now):
                self._fetching.serve(venue, note)
            case relay.Fetched():
                self._fetching.fetched(venue, note, now)

    def handled(self) -> set[str]:
        """The ids of what must stay in sight, wherever it goes."""
        return self.errands.handled() | self._seeking.handled() | self._handing.handled()

    def venue_left(self, venue: str) -> None:
        self.errands.venue_left(venue)
        self._tickets.give_up_on(venue)
        self._guests.send_home(venue, f"{venue} has left the park")

    def tick(self, now: float, *, held_back: bool) -> None:
        thrift = self._pacing.thrift
        self.errands.tick(now, math.inf if held_back else FAST_EVERY_S[thrift])
        self._fetching.tick(now, thrift)

    def review(self, now: float) -> None:
        self._tickets.tick(now)
        self._guests.tick(now)
        self._handing.tick(now)
