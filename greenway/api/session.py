"""What all of a connection's methods stand on: its link, its feeds, and finding a thing."""

import weakref
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Self, TypeVar

from greenway.api.feeds import Feed
from greenway.api.things import Thing, is_housekeeping, is_of_kind, thing_of
from greenway.api.translation import PATIENCE_S, check_timeout, public_errors
from greenway.errors import InputError, OfflineError, RefusedError, suggestion
from greenway.parks import packed_park_at_hub, park_from
from network_layer import Link, WorldObject
from network_layer.relay.names import venue_of
from park_world import Park

T = TypeVar("T")


class Session:
    def __init__(self, link: Link) -> None:
        self._link, self._station = link, link.station
        self._feeds: weakref.WeakSet[Feed[Any]] = weakref.WeakSet()
        self._known_park: tuple[str, Park] | None = None  # by its hash
        self._closed = False

    @property
    def online(self) -> bool:
        return self._station.online

    def find(self, thing: Thing | str) -> Thing:
        """The thing as it is now."""
        return thing_of(self._station, self._object(thing), self._station.park_time())

    def close(self) -> None:
        self._closed = True
        for feed in list(self._feeds):
            feed.close()
        self._link.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _feed(self, sort: type[Feed[T]], kind: str | None, timeout_s: float | None) -> Feed[T]:
        if self._closed:
            raise OfflineError("the connection was closed")
        check_timeout(timeout_s)
        feed = sort(self._station, kind, timeout_s)
        self._feeds.add(feed)
        return feed

    def _park(self) -> Park:
        if self._known_park is None or self._known_park[0] != self._station.park:
            self._known_park = self._station.park, park_from(packed_park_at_hub(self._station))
        return self._known_park[1]

    def _object(self, thing: Thing | str) -> WorldObject:
        wanted = thing.id if isinstance(thing, Thing) else thing
        found = self._confirmed(lambda: self._station.find(wanted))
        if found and (found.id == wanted or not is_housekeeping(found)):
            return found
        if isinstance(thing, Thing):
            raise InputError(f"{thing.name or thing.id} is no longer in the park")
        named = (each for each in self._station.objects() if each.name and is_of_kind(each, None))
        names = (each.name + each.home * bool(venue_of(each.home)) for each in named)
        raise InputError(f'nothing in the park is called "{thing}". {suggestion(thing, names)}')

    def _of_kind(self, thing: Thing | str, *kinds: str) -> WorldObject:
        if (found := self._object(thing)).kind not in kinds:
            wanted = " or a ".join(kinds)
            raise InputError(f"{found.name or found.id} is a {found.kind}, not a {wanted}")
        return found

    def _own_object(self, thing: Thing | str, action: str) -> WorldObject:
        found = self._object(thing)
        if venue := venue_of(found.home):
            name = found.name if found.name.isprintable() and found.name else found.id
            raise RefusedError(f"{name} belongs to the venue {venue}, which alone may {action}")
        return found

    @staticmethod
    def _confirmed(ask: Callable[[], Future[T]]) -> T:
        with public_errors():
            return ask().result(PATIENCE_S)
