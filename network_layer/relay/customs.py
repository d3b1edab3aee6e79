"""What another venue may bring in: how much, with which words, and nothing that staff blocked."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from network_layer.guarding.allowance import Allowances
from network_layer.guarding.audit import CHAT, LINK
from network_layer.hub.guard import Guards
from network_layer.hub.guard.chronicle import speech_in
from network_layer.hub.world import HubWorld
from network_layer.kinds.blocks import BLOCKS_ID, VENUE, Blocks, figure_key
from network_layer.relay import messages as relay
from network_layer.wire.messages import Event
from network_layer.world.objects import Holder, WorldObject

NOTES_PER_S, REQUESTS_PER_S, BYTES_PER_S, BURST_S = 5000, 500, 8 * 1024 * 1024, 3.0
CHARACTERS_PER_S = 50_000  # that the filter has not seen lately
BLOCKED = "staff have blocked it"
_REQUESTS = (relay.Ask, relay.Offer, relay.Seek, relay.Want, relay.Fetch, relay.Beacon)
_CODE = re.compile(r"[a-z2-7]{16}|[0-9a-f]{64}|#[0-9a-fA-F]{6}")  # an id, a hash or a colour
_ALWAYS_TEXT = ("text", "name", "visitor", "title", "city")


class Customs:
    def __init__(self, guards: Guards, world: HubWorld, park_time: Callable[[], float]) -> None:
        self._record, self._masked = guards.record, guards.words.masked
        self._words, self._charged_for = guards.words, 0
        self._world, self._park_time = world, park_time
        self._rations, self._links = Allowances(BURST_S, 1.0), Allowances(60, 10.0)
        self._blocked: tuple[WorldObject | None, Blocks] = (None, Blocks())
        self._in_force: set[str] = set()

    def is_spent(self, venue: str, now: float) -> bool:
        """What is over a venue's ration is dropped, as the relay may drop anything."""
        return self._rations.of(venue).wait_s(now) > 0

    def charge(self, venue: str, now: float, note: relay.Note | None, size_bytes: int) -> None:
        per_s = REQUESTS_PER_S if isinstance(note, _REQUESTS) else NOTES_PER_S
        read_s = (self._words.characters_read - self._charged_for) / CHARACTERS_PER_S
        self._charged_for = self._words.characters_read
        self._rations.of(venue).charge(now, max(1 / per_s, size_bytes / BYTES_PER_S, read_s))

    def review(self) -> bool:
        """Whether a block has begun or ended since the last call."""
        if (thing := self._world.own.get(BLOCKS_ID)) is not self._blocked[0]:
            self._blocked = thing, Blocks.given(thing)
        blocks, time_s, before = self._blocked[1], self._park_time(), self._in_force
        self._in_force = {key for key in blocks.by_key if blocks.has(key, time_s)}
        return self._in_force != before

    def blocks_venue(self, venue: str) -> bool:
        return VENUE + venue in self._in_force

    def blocks(self, thing: WorldObject) -> bool:
        return bool(self._in_force) and figure_key(thing) in self._in_force

    def linked(self, who: str, what: str, now: float, details: str = "") -> None:
        if self._links.spend(who, now):
            self._record(LINK, who, what, details)

    def heard(self, venue: str, event: Event) -> Event:
        """The log has its words as they were, for a complaint to the venue that they came from."""
        if speech := speech_in(event.kind, event.details, event.sender, self._world.objects):
            self._record(CHAT, f"{event.sender.name} at {venue}", *speech)
        return replace(event, details=self._value(event.details), sender=self._holder(event.sender))

    def cleared(self, venue: str, note: relay.Note) -> relay.Note:
        """With all that a person may read filtered. An event is left for `heard`."""
        match note:
            case relay.Changes() if note.came or any(map(_has_words, note.patches)):
                came, patches = map(self._object, note.came), map(self._patch, note.patches)
                return replace(note, came=tuple(came), patches=tuple(patches))
            case relay.Beacon():
                return replace(note, city=self._masked(note.city or venue))
            case relay.Ask():
                return replace(note, who=self._holder(note.who))
            case relay.Offer():
                return replace(note, object=self._object(note.object))
            case relay.Reply():
                return replace(
                    note,
                    object=note.object and self._object(note.object),
                    refusal=note.refusal and self._masked(note.refusal),
                    held_by=self._holders(note.held_by),
                )
            case relay.Ended():
                return replace(note, reason=self._masked(note.reason))
        return note

    def _object(self, thing: WorldObject) -> WorldObject:
        return thing.but(
            name=self._masked(thing.name),
            properties=self._value(thing.properties),
            holders=self._holders(thing.holders),
        )

    def _patch(self, patch: relay.Patch) -> relay.Patch:
        if not _has_words(patch):
            return patch
        tenure = patch.tenure and (patch.tenure[0], self._holders(patch.tenure[1]))
        return replace(patch, properties=self._value(patch.properties), tenure=tenure)

    def _holders(self, holders: Mapping[str, Holder]) -> dict[str, Holder]:
        return {part: self._holder(holder) for part, holder in holders.items()}

    def _holder(self, holder: Holder) -> Holder:
        name = self._masked(holder.name)
        return holder if name == holder.name else replace(holder, name=name)

    def _value(self, value: Any, name: str = "") -> Any:
        if type(value) is str:
            is_code = name not in _ALWAYS_TEXT and _CODE.fullmatch(value)
            return value if is_code else self._masked(value)
        if type(value) is dict:
            return {key: self._value(each, key) for key, each in value.items()}
        return [self._value(each) for each in value] if type(value) is list else value


def _has_words(patch: relay.Patch) -> bool:
    return bool(patch.properties or patch.tenure)
