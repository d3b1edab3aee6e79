"""Figures, models and sounds come from whichever venue has them, when a station first asks."""

import math
from collections.abc import Collection
from dataclasses import dataclass, field

from network_layer.hub.assets import Assets
from network_layer.hub.session import RefusalError, Session
from network_layer.hub.store import StoreError
from network_layer.relay import messages as relay
from network_layer.relay.post import EVERYONE, Post
from network_layer.wire import messages as wire
from network_layer.world.objects import content_hash

# One chunk of each is under way at a time, so a slow link takes them slowly and queues none.
AT_ONCE = (4, 1, 1, 1, 1)  # by thrift
CHUNK_BYTES = (48 * 1024, 16 * 1024, 8 * 1024, 4 * 1024, 4 * 1024)
MAX_WAITING = 1_000
ASKS_AGAIN_S = 3.0
TRIES = 3


@dataclass
class _Fetch:
    waiting: list[tuple[Session, wire.Download]] = field(default_factory=list)
    lacking: set[str] = field(default_factory=set)  # venues
    source: str | None = None
    content: bytearray = field(default_factory=bytearray)
    asked_at: float = -math.inf
    tries: int = 0
    is_passing: bool = False


class Fetching:
    def __init__(self, assets: Assets, post: Post, met: Collection[str]) -> None:
        self._assets, self._post, self._met = assets, post, met
        self._fetches: dict[str, _Fetch] = {}
        self._thrift = 0

    def takes(self, session: Session, ask: wire.Download) -> bool:
        if not self._met or self._assets.size(ask.hash) is not None:
            return False
        if sum(len(fetch.waiting) for fetch in self._fetches.values()) >= MAX_WAITING:
            raise RefusalError("too many things are being fetched from other venues")
        self._fetches.setdefault(ask.hash, _Fetch()).waiting.append((session, ask))
        return True

    def serve(self, venue: str, ask: relay.Fetch) -> None:
        size, content = self._assets.size(ask.hash), b""
        if size is not None and ask.length and ask.offset < size:
            length = min(ask.length, CHUNK_BYTES[self._thrift])
            content = self._assets.chunk(ask.hash, ask.offset, length)
        is_passing = size is not None and not self._assets.is_kept(ask.hash)
        self._post.send(venue, relay.Fetched(ask.hash, size, ask.offset, content, is_passing))

    def fetched(self, venue: str, note: relay.Fetched, now: float) -> None:
        fetch = self._fetches.get(note.hash)
        if fetch is None or venue in fetch.lacking or fetch.source not in (None, venue):
            return
        if note.size is None:
            self._rule_out(fetch, venue)
        elif note.offset == len(fetch.content) and (note.content or fetch.source is None):
            fetch.source, fetch.tries, fetch.is_passing = venue, 0, note.passing
            fetch.content += note.content
            if len(fetch.content) < note.size:
                self._ask(note.hash, fetch, now)
            elif content_hash(bytes(fetch.content)) == note.hash:
                self._finish(note.hash, bytes(fetch.content))
            else:
                self._rule_out(fetch, venue)

    def tick(self, now: float, thrift: int) -> None:
        self._thrift = thrift
        for its_hash, fetch in list(self._fetches.items())[: AT_ONCE[thrift]]:
            overdue = now - fetch.asked_at >= ASKS_AGAIN_S
            if fetch.source and (
                fetch.source not in self._met or (overdue and fetch.tries >= TRIES)
            ):
                self._rule_out(fetch, fetch.source)
            elif fetch.lacking.issuperset(self._met) or (overdue and fetch.tries >= TRIES):
                self._finish(its_hash, None)
            elif overdue:
                self._ask(its_hash, fetch, now)

    def _ask(self, its_hash: str, fetch: _Fetch, now: float) -> None:
        fetch.asked_at, fetch.tries = now, fetch.tries + 1
        if fetch.source:
            length = CHUNK_BYTES[self._thrift]
            self._post.send(fetch.source, relay.Fetch(its_hash, len(fetch.content), length))
        else:
            self._post.publish(EVERYONE, relay.Fetch(its_hash, 0, 0))

    @staticmethod
    def _rule_out(fetch: _Fetch, venue: str) -> None:
        fetch.lacking.add(venue)
        if fetch.source:
            fetch.source, fetch.asked_at, fetch.tries = None, -math.inf, 0
            fetch.content.clear()

    def _finish(self, its_hash: str, content: bytes | None) -> None:
        fetch = self._fetches.pop(its_hash)
        waiting = fetch.waiting
        try:
            if content is None:
                raise RefusalError(f"no venue in the park has anything with the hash {its_hash}")
            if fetch.is_passing:
                self._assets.keep_in_passing(its_hash, content, f"venue {fetch.source}")
            else:
                self._assets.keep(its_hash, content)
            answers = [self._assets.download(session, ask) for session, ask in waiting]
        except (RefusalError, StoreError) as error:
            is_refusal = isinstance(error, RefusalError)
            reason = str(error) if is_refusal else "the hub cannot store it; its log says why"
            answers = [wire.Refused(ask.request, reason) for _, ask in waiting]
        for (session, _), answer in zip(waiting, answers, strict=True):
            session.tell(answer)
