"""Who and what is in the park at one moment, and what a typed name means."""

import difflib
import re
from collections.abc import Iterable
from functools import cached_property

from network_layer.client.guests import shown_name
from network_layer.client.partners import city_of
from network_layer.client.station import Station
from network_layer.doors.text.prose.english import flat_m, plain
from network_layer.doors.text.prose.guidebook import PERSON, Guidebook, Sight
from network_layer.kinds import CHARACTER, MODEL
from network_layer.kinds.acting import ITEM, Item
from network_layer.kinds.life import is_passer_by
from network_layer.kinds.riding import FREE, RIDER
from network_layer.kinds.venues import is_shared
from network_layer.world.objects import WorldObject

_LONGEST_NAME = 40
_SMALL_WORDS = frozenset({"the", "a", "an", "to", "at", "from"})


class Scene:
    """It reads the station only when asked, and then once for all guests."""

    def __init__(self, station: Station, guidebook: Guidebook) -> None:
        self.station, self.guidebook, self.time_s = station, guidebook, station.park_time()

    @cached_property
    def people(self) -> dict[str, Sight]:
        riders = (e for e in self.station.objects(RIDER) if e.properties.get("stage") != FREE)
        named = (each for each in self.station.objects(CHARACTER) if not is_passer_by(each))
        return self._sights([*named, *riders])

    @cached_property
    def things(self) -> dict[str, Sight]:
        """Items, and the models that makers have added."""
        return self._sights([*self.station.objects(ITEM), *self.station.objects(MODEL)])

    def get(self, sight_id: str) -> Sight | None:
        book = self.guidebook
        found = self.people.get(sight_id) or book.furniture.get(sight_id)
        return found or book.places.get(sight_id) or self.things.get(sight_id)

    def near(self, me: Sight, sights: Iterable[Sight], within_m: float) -> list[Sight]:
        """The nearest first."""
        close = (each for each in sights if each.id != me.id and me.distance_m(each) <= within_m)
        return sorted(close, key=me.distance_m)

    def carried_by(self, person: Sight) -> list[Sight]:
        return [each for each in self.things.values() if carrier_of(each) == person.id]

    def named(self, typed: str, sights: Iterable[Sight], me: Sight) -> Sight | None:
        """The nearest whose name is those words, or failing that has them all."""
        wanted, here = words_of(typed), self.guidebook.outdoors(me)
        fitting = [e for e in sights if wanted and wanted <= words_of(f"{e.name} {e.sort}")]
        return min(
            fitting,
            key=lambda each: (
                words_of(each.name) != wanted,
                not words_of(each.name.split()[-1]) <= wanted,  # The Plaza Cafe is no plaza.
                me.distance_m(each),
                flat_m(here, self.guidebook.outdoors(each)),
            ),
            default=None,
        )

    def _sights(self, things: Iterable[WorldObject]) -> dict[str, Sight]:
        sights = {}
        for thing in things:
            if at := self.station.placement(thing.id):
                where = at.parent.name, at.position, at.heading_rad
                sort, name = self._sort_and_name(thing)
                sights[thing.id] = Sight(thing.id, sort, name, *where, thing)
        return sights

    def _sort_and_name(self, thing: WorldObject) -> tuple[str, str]:
        if thing.kind == ITEM:
            item = Item.of(thing)
            return _short(item.sort), f"the {_short(f'{item.colour} {item.sort}') or 'thing'}"
        if thing.kind == MODEL:
            return MODEL, f"the {_short(thing.name) or MODEL}"
        visitor = thing.properties.get("visitor") if thing.kind == RIDER else ""
        name = visitor if visitor and isinstance(visitor, str) else shown_name(self.station, thing)
        # The park's shared residents belong to no city, whichever venue runs them.
        city = "" if is_shared(thing) else _short(city_of(self.station, thing))
        name = (_short(name) or "Someone") + f" from {city}" * bool(city)
        return RIDER if thing.kind == RIDER else PERSON, name


def carrier_of(item: Sight) -> str:
    parent = item.thing.motion.parent if item.thing else None
    return parent.name if parent and parent.site else ""


def spoken_name(sight: Sight) -> str:
    """What the director knows it by."""
    if sight.site and sight.site.plan.shared:
        return f"the {sight.site.plan.title}"
    return (plain(sight.thing.name) if sight.thing else "") or sight.name


def words_of(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", re.sub("['\u2019]", "", name.casefold()))) - _SMALL_WORDS


def perhaps(typed: str, names: Iterable[str], likeness: float = 0.7) -> str:
    """A suggestion to follow a complaint, if any name is close."""
    known = {name.casefold().removeprefix("the "): name for name in names}
    closest = difflib.get_close_matches(typed.casefold().removeprefix("the "), known, 1, likeness)
    return f" Did you mean {known[closest[0]]}?" if closest else ""


def _short(name: str) -> str:
    return plain(name[:_LONGEST_NAME]).replace("_", " ")
