"""Opens what comes from the relay, and lets in only what is from a venue that has been met."""

import logging
import math
from collections.abc import Callable

from network_layer.relay.bus import KEEPER, VENUE_NAME
from network_layer.relay.customs import BLOCKED, Customs
from network_layer.relay.messages import Beacon, Farewell
from network_layer.relay.post import Letter, OtherVersionError, Post
from network_layer.relay.roll import Roll
from network_layer.wire.fields import WireError

_COMPLAINS_EVERY_S = 600.0

log = logging.getLogger(__name__)


class Reception:
    def __init__(
        self,
        park: str,
        roll: Roll,
        post: Post,
        customs: Customs,
        *,
        on_greeted: Callable[[str], None],
        on_letter: Callable[[str, Letter, float], None],
        on_parted: Callable[[str], None],
    ) -> None:
        """A venue that greets may have missed anything. `on_letter` may raise WireError."""
        self._park, self._roll, self._post = park, roll, post
        self._on_greeted, self._on_letter, self._on_parted = on_greeted, on_letter, on_parted
        self._customs = customs
        self._complained_at: dict[str, float] = {}

    def received(self, subject: str, payload: bytes, now: float) -> None:
        venue = subject.split(".")[1]
        if not (venue in self._roll.met or self._may_meet(venue, now)):
            return
        if self._customs.is_spent(venue, now):
            self._complain(venue, f"{venue} sends more than a venue may; some is dropped", now)
            return
        note = None
        try:
            if letter := self._post.open(subject, payload):
                note = self._customs.cleared(venue, letter.note)
                self._take(venue, letter if note is letter.note else Letter(letter.run, note), now)
        except OtherVersionError as error:
            self._set_aside(venue, str(error), now)
        except WireError as error:
            self._complain(venue, f"{venue} sent something that was dropped: {error}", now)
        finally:
            self._customs.charge(venue, now, note, self._post.opened_bytes)

    def part_from_the_silent(self, now: float) -> None:
        for venue in self._roll.silent(now):
            self._part_from(venue)

    def part_from_all(self) -> None:
        for venue in list(self._roll.met):
            self._part_from(venue)

    def _may_meet(self, venue: str, now: float) -> bool:
        if venue == self._post.name:
            problem = f"another hub is on the relay as {venue}: each needs an invitation of its own"
            self._complain(venue, problem, now)
            return False
        is_venue = venue != KEEPER and bool(VENUE_NAME.fullmatch(venue))
        return is_venue and self._roll.has_room_for(venue)

    def _take(self, venue: str, letter: Letter, now: float) -> None:
        note, peer = letter.note, self._roll.met.get(venue)
        if self._customs.blocks_venue(venue):
            self._set_aside(venue, BLOCKED, now, note if isinstance(note, Beacon) else None)
        elif isinstance(note, Beacon) and note.park != self._park:
            self._set_aside(venue, "it is in another park", now, note)
        elif peer is None or peer.run != letter.run:
            if isinstance(note, Beacon):
                self._part_from(venue)
                self._roll.meet(venue, letter.run, note, now)
                self._customs.linked(f"the venue {venue}", "joined", now, note.city)
                self._on_greeted(venue)
        elif isinstance(note, Farewell):
            self._part_from(venue)
        else:
            peer.heard_at = now
            if isinstance(note, Beacon):
                peer.beacon = note
                if note.greets:
                    self._on_greeted(venue)
            self._on_letter(venue, letter, now)

    def _set_aside(
        self, venue: str, problem: str, now: float, beacon: Beacon | None = None
    ) -> None:
        self._part_from(venue)
        self._roll.set_aside(venue, problem, now, beacon)

    def _part_from(self, venue: str) -> None:
        if venue in self._roll.met:
            self._roll.part_from(venue)
            self._on_parted(venue)

    def _complain(self, about: str, problem: str, now: float) -> None:
        if now - self._complained_at.get(about, -math.inf) >= _COMPLAINS_EVERY_S:
            self._complained_at[about] = now
            log.warning("%s", problem)
