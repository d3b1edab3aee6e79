"""Brief word of other venues: one that opens, a gathering, a line of chat."""

import math
from collections import deque

from network_layer import Event, Station
from network_layer.client.partners import consent_of, other_venues
from network_layer.kinds.venues import CHAT, GATHER, Partner, partner_id
from park_world import Park
from wall_renderer.signs.panels import GOLD, Cell, Emblem, Icon, Words
from wall_renderer.viewing.visits.bearings import colour_of_venue

SHOWN_S = 6.0
MOST_WAITING = 3  # Older news is dropped, so that a flood is soon over.
MOST_LETTERS = 70
OPENS_AGAIN_AFTER_S = 300.0  # A link that comes and goes is no news.
_SETTLING_S = 3.0  # Nor are those that were open before this wall was.
_LOOK_EVERY_S = 1.0


class News:
    def __init__(self, station: Station) -> None:
        self._station = station
        self._events: deque[Event] = deque(maxlen=MOST_WAITING)  # from the network's thread
        self._waiting: deque[tuple[Cell, ...]] = deque(maxlen=MOST_WAITING)
        self._item: tuple[Cell, ...] = ()
        self._since_s = self._looked_s = -math.inf
        self._online_s = math.inf
        self._open_s: dict[str, float] = {}  # when each venue last was
        self.close = station.listen(self._hear)

    def current(self, park: Park, now_s: float) -> tuple[tuple[Cell, ...], float]:
        """What to show, if anything, and for how long it has shown."""
        while self._events:
            if item := self._told(park, self._events.popleft()):
                self._waiting.append(item)
        if now_s - self._looked_s >= _LOOK_EVERY_S:
            self._looked_s = now_s
            self._look_for_openings(now_s)
        if now_s - self._since_s >= SHOWN_S:
            self._item = self._waiting.popleft() if self._waiting else ()
            self._since_s = now_s if self._item else -math.inf
        return self._item, now_s - self._since_s

    def forget(self) -> None:
        self._events.clear()
        self._waiting.clear()
        self._item, self._since_s, self._online_s = (), -math.inf, math.inf

    def _hear(self, event: Event) -> None:
        if event.kind in (CHAT, GATHER):
            self._events.append(event)

    def _told(self, park: Park, event: Event) -> tuple[Cell, ...]:
        station = self._station
        own, consent = event.home == station.venue, consent_of(station)
        partner = None if own else station.get(partner_id(event.home))
        city = (Words(Partner.of(partner).city, 30, GOLD),) if partner else ()
        match event.details:
            case {"text": str(text)} if event.kind == CHAT and (own or consent.hears_text):
                line = "".join(c for c in " ".join(text.split()) if c.isprintable())
                said = Words(line, 32, most_letters=MOST_LETTERS)
                sender = city or (Words(event.sender.name, 30, GOLD),)
                return (Icon("speech", 36), *sender, said) if line else ()
            case {"place": str(name)} if event.kind == GATHER and (own or consent.gathers):
                if place := park.places.get(name):
                    where = (Emblem(place.site.plan.kind, 44), Words(place.title, 32))
                    return (Icon("group", 44), *city, *where)
        return ()

    def _look_for_openings(self, now_s: float) -> None:
        self._online_s = min(self._online_s, now_s) if self._station.online else math.inf
        known = {k: s for k, s in self._open_s.items() if now_s - s < OPENS_AGAIN_AFTER_S}
        for venue in other_venues(self._station):
            if (partner := Partner.of(venue)).open:
                if venue.home not in known and now_s - self._online_s > _SETTLING_S:
                    globe = Icon("globe", 40, colour_of_venue(venue.home))
                    self._waiting.append(
                        (globe, Words(partner.city or venue.name, 36), Icon("group", 40))
                    )
                known[venue.home] = now_s
        self._open_s = known
