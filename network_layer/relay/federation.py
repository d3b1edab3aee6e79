"""One hub's part in the shared park: messages and time in, messages out."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from network_layer.hub.assets import Assets
from network_layer.hub.authority import Authority
from network_layer.hub.clock import HubClock
from network_layer.hub.guard import Guards
from network_layer.hub.session import Session
from network_layer.hub.store import Store, StoreError
from network_layer.hub.voices import Switchboard
from network_layer.hub.world import Touch
from network_layer.kinds.show import SHOW_ID
from network_layer.kinds.venues import is_shared
from network_layer.relay import messages as relay
from network_layer.relay.asking.desk import Desk
from network_layer.relay.bus import Bus, Membership
from network_layer.relay.customs import Customs
from network_layer.relay.listing import Listing
from network_layer.relay.pacing import Pacing
from network_layer.relay.post import EVERYONE, Letter, Post
from network_layer.relay.reception import Reception
from network_layer.relay.roll import Roll
from network_layer.relay.sharing.claims import Claims
from network_layer.relay.sharing.interest import Interest
from network_layer.relay.sharing.publisher import Publisher
from network_layer.relay.sharing.reader import Reader
from network_layer.relay.talking import Talking
from network_layer.relay.tidings import Tidings
from network_layer.relay.timekeeping import Timekeeping
from network_layer.wire import messages as wire

BEACON_EVERY_S = 1.0
REVIEW_EVERY_S = 0.24


class Federation:
    def __init__(
        self,
        membership: Membership,
        bus: Bus,
        authority: Authority,
        assets: Assets,
        voices: Switchboard,
        store: Store,
        clock: HubClock,
        monotonic: Callable[[], float],
        guards: Guards,
    ) -> None:
        self._name, self._bus, self._authority = membership.name, bus, authority
        self._clock, self._now = clock, monotonic
        self._world = world = authority.world
        self._post = post = Post(membership.name, bus)
        self._roll, self._pacing = Roll(self._name), Pacing()
        self._customs = customs = Customs(guards, world, clock.time)
        self._tidings = Tidings(world, voices, customs)
        self._talking = talking = Talking(voices, post, self._pacing)
        voices.on_talk = lambda speak: talking.spoke_here(speak, monotonic(), clock.time())
        self._listing = Listing(authority, self._roll, talking, membership, store)
        self._timekeeping = Timekeeping(clock, self._roll, post)
        self._publisher = Publisher(world, post, self._pacing)
        self._interest, self._claims = Interest(world, post), Claims(authority, customs.blocks)
        self._reader = Reader(self._claims, post, self._interest.cells)
        sharing = self._publisher, self._reader, self._claims
        self._desk = Desk(authority, store, assets, post, self._pacing, self._roll.met, sharing)
        self.errands = self._desk.errands
        self._reception = Reception(
            store.park.hash,
            self._roll,
            post,
            customs,
            on_greeted=self._welcome,
            on_letter=self._read,
            on_parted=self._forget,
        )
        self._beacon = self._listing.beacon(False, clock.time())
        self._beacon_at = self._reviewed_at = -math.inf
        self._vacated: set[str] = set()  # ids that another venue's object may now take
        self._is_up = self._has_left = False
        world.on_touch = self._touched
        post.subscribe(EVERYONE)
        post.subscribe(f"to.{self._name}")
        post.withholds = self._is_hidden()
        self._review(monotonic())

    # From the bus.

    def linked(self, up: bool, problem: str = "") -> None:
        if up != self._is_up:
            self._customs.linked(
                "the relay", "was reached" if up else "was lost", self._now(), problem
            )
        self._listing.problem = problem
        self._is_up = up and not self._has_left
        if self._is_up:
            self._pacing.relinked(self._now())
            self._greet()

    def ponged(self, sent_s: float) -> None:
        self._pacing.ponged(sent_s, self._now())

    def received(self, subject: str, payload: bytes) -> None:
        now = self._now()
        self._pacing.heard(now)
        if not (self._has_left or self._post.withholds):
            with suppress(StoreError):  # The hub reports that, and the other venue asks again.
                self._reception.received(subject, payload, now)

    # From the hub.

    def takes(self, session: Session, ask: wire.Request) -> bool:
        """Whether another venue is to answer this. Raises RefusalError."""
        if isinstance(ask, wire.Announce) and ask.everywhere and session.role.operates:
            self._tidings.publish(self._post, relay.Told(ask.kind, ask.details, session.who))
        return self._desk.takes(session, ask, self._now())

    def tick(self) -> None:
        now, pacing = self._now(), self._pacing
        if self._has_left:
            return
        if self._is_hidden() != self._post.withholds:
            self._step_out_or_in(now)
        if self._is_up and pacing.ping_due(now):
            self._bus.ping(now)
        if now - self._reviewed_at >= REVIEW_EVERY_S or pacing.thrift != self._reviewed_thrift:
            self._review(now)
        while self._vacated:
            self._claims.choose(self._vacated.pop())
        held_back = not self._is_up or pacing.choked(now)
        self._publisher.publish(now, held_back=held_back)
        self._desk.tick(now, held_back=held_back)

    def leave(self) -> None:
        self._post.publish(EVERYONE, relay.Farewell())
        self._is_up, self._has_left = False, True

    def _greet(self) -> None:
        self._post.publish(EVERYONE, replace(self._beacon, greets=True))
        # Behind the greeting, so that even a venue that must first meet this one can answer.
        self._post.publish(EVERYONE, relay.Want(tuple(self._interest.cells)))

    def _is_hidden(self) -> bool:
        show = self._world.own.get(SHOW_ID)
        return show is not None and show.properties.get("hides_remote") is True

    def _step_out_or_in(self, now: float) -> None:
        """A venue that hides the others is on its own, and so a whole park. Its link stays up."""
        self._post.publish(EVERYONE, relay.Farewell())
        self._post.withholds, self._beacon_at = not self._post.withholds, -math.inf
        self._reception.part_from_all()
        self._review(now)
        if self._is_up:
            self._greet()

    def _touched(self, object_id: str, touch: Touch) -> None:
        self._publisher.touch(object_id, touch)
        if touch.whole:
            self._vacated.add(object_id)

    def _welcome(self, venue: str) -> None:
        self._listing.show_partner(venue)
        self._post.send(venue, self._beacon)
        self._post.send(venue, relay.Want(tuple(self._interest.cells)))

    def _read(self, venue: str, letter: Letter, now: float) -> None:
        match note := letter.note:
            case relay.Changes():
                self._reader.read(venue, note, now)
            case relay.Spoken():
                self._talking.spoke_there(venue, note, now, self._clock.time())
            case relay.Listening():
                if self._talking.listens(venue, note, now):
                    self._listing.show_partner(venue)
            case relay.Want():
                self._publisher.show(venue, note.cells, now)
            case relay.Beacon():
                self._reader.heard_beacon(venue, strained=note.strained)
            case relay.Told():
                self._tidings.told(venue, note, now)
            case relay.TimeAsked():
                self._timekeeping.asked(venue, note)
            case relay.TimeTold():
                self._timekeeping.told(venue, letter.run, note, now)
            case _:
                self._desk.read(venue, note, now)

    def _forget(self, venue: str) -> None:
        self._customs.linked(f"the venue {venue}", "left", self._now())
        self._desk.venue_left(venue)
        self._talking.venue_left(venue)
        self._reader.forget_venue(venue)

    def _review(self, now: float) -> None:
        roll, time_s = self._roll, self._clock.time()
        self._reviewed_at, self._reviewed_thrift = now, self._pacing.thrift
        self._reception.part_from_the_silent(now)
        if self._customs.review():
            self._claims.choose_all()
        hidden = self._post.withholds
        self._listing.note_opening()
        roll.keep_rank(-math.inf if hidden else self._pacing.answered_at, now)
        self._choose_leader()
        self._timekeeping.review(now)
        self._talking.review(list(roll.met), now, time_s)
        if now - self._beacon_at >= BEACON_EVERY_S - REVIEW_EVERY_S / 2:
            beacon = self._listing.beacon(self._tidings.consent.gathers, time_s)
            self._beacon = replace(
                beacon, strained=self._pacing.thrift > 0 or self._pacing.choked(now)
            )
            self._beacon_at = now
            self._post.publish(EVERYONE, self._beacon)
            self._listing.show(self._beacon, now, hidden=hidden)
        handled = self._desk.handled()
        bound_for = self._reader.follow(handled)
        for cell in self._interest.review(handled, bound_for, self._pacing.thrift, time_s, now):
            self._reader.forget_cell(cell)
        self._reader.tick(now, may_ask=not self._pacing.choked(now))
        self._desk.review(now)

    def _choose_leader(self) -> None:
        leader, authority = self._roll.leader(self._listing.directs), self._authority
        if leader != self._listing.leader:
            self._listing.leader, self._beacon_at = leader, -math.inf
        authority.leads = leader == self._name
        if not authority.leads:
            for thing in [thing for thing in self._world.own.values() if is_shared(thing)]:
                authority.remove(thing.id)
        self._claims.led_by(leader)
