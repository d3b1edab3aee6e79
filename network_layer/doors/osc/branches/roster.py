"""Who has an address, kept apart from a crowd that may be thousands strong."""

import threading
from collections.abc import Callable
from concurrent.futures import Future

from network_layer.client.scenarios import scenarios
from network_layer.client.station import Station
from network_layer.doors.osc.tree import as_part, loaded
from network_layer.kinds import CHARACTER
from network_layer.kinds.life import is_passer_by
from network_layer.kinds.riding import RIDER, Rider
from network_layer.kinds.scenarios import SCENARIO
from network_layer.kinds.venues import PARTNER, partner_id
from network_layer.relay.names import venue_of
from network_layer.world.objects import WorldObject
from park_world import Park

MAX_BIKES = 64


class Roster:
    def __init__(self, station: Station, bikes: int, park: Callable[[], Park] | None) -> None:
        """The venue has at least that many bikes. `park` is called only if a place matters."""
        self._station, self._bikes = station, set(range(1, bikes + 1))
        self._make_park = park
        self._park: Future[Park] | None = None
        self._is_stale = True
        self._named: dict[str, str] = {}
        self._listed: dict[str, str] = {}
        self._riders: list[str] = []
        self._scenarios: list[str] = []
        station.watch(self._changed)

    def character(self, typed: str) -> WorldObject:
        """This venue's own come first. `NAME@VENUE` means that venue's."""
        self._refresh()
        if (thing := self._station.get(self._named.get(as_part(typed), ""))) is None:
            raise ValueError("there is no such character")
        return thing

    def characters(self) -> dict[str, WorldObject]:
        """This venue's own, with no passers-by. Others answer only to their names."""
        self._refresh()
        return {name: t for name, key in self._listed.items() if (t := self._station.get(key))}

    def riders(self) -> dict[int, WorldObject | None]:
        """By number, of every bike that this venue has had."""
        self._refresh()
        things = filter(None, map(self._station.get, self._riders))
        present = {Rider.of(thing).bike: thing for thing in things}
        self._bikes |= {number for number in present if 1 <= number <= MAX_BIKES}
        return {number: present.get(number) for number in sorted(self._bikes)}

    def scenarios(self) -> list[WorldObject]:
        self._refresh()
        return list(filter(None, map(self._station.get, self._scenarios)))

    def park(self) -> Park:
        """Raises NotLoadedError at first."""
        if self._make_park is None:
            raise ValueError("the park's places are not known")
        if self._park is None:
            self._park = Future()
            arguments = self._make_park, self._park
            threading.Thread(target=_make, args=arguments, daemon=True).start()
        park: Park = loaded(self._park, "the park")
        return park

    def _changed(self, before: WorldObject | None, after: WorldObject | None) -> None:
        """On the network's thread."""
        thing = before or after
        if thing and not (before and after) and thing.kind in (CHARACTER, RIDER, PARTNER, SCENARIO):
            self._is_stale = True

    def _refresh(self) -> None:
        if not self._is_stale:
            return
        station, self._is_stale = self._station, False
        here = station.get(partner_id(station.venue))
        self._riders = [each.id for each in station.objects(RIDER) if each.home == station.venue]
        self._scenarios = [each.id for each in scenarios(station)]
        self._named, self._listed = {}, {}
        for thing in sorted(station.objects(CHARACTER), key=lambda each: venue_of(each.home)):
            name = as_part(thing.name)
            full = f"{name}@{venue_of(thing.home) or (here.name if here else '')}"
            self._named.setdefault(name, thing.id)
            self._named.setdefault(full, thing.id)
            if name and thing.home == station.venue and not is_passer_by(thing):
                self._listed.setdefault(name, thing.id)


def _make(make: Callable[[], Park], outcome: Future[Park]) -> None:
    try:
        park = make()
        _ = park.places
    except Exception as error:
        outcome.set_exception(error)
    else:
        outcome.set_result(park)
