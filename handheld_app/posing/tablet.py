"""The whole tablet, less its screen: who is in the park, and which of them is open."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from handheld_app import wording
from handheld_app.library.library import Library
from handheld_app.life.guiding import Guiding
from handheld_app.life.scenarios import Orders
from handheld_app.posing.control import Control
from handheld_app.posing.fingers.hints import Hints
from handheld_app.posing.notices import Notices
from handheld_app.posing.puppets import Arrival, Puppets
from handheld_app.posing.sharing.locks import held_by_others
from handheld_app.posing.studio import Studio
from handheld_app.posing.tools import Tools
from handheld_app.venues.belonging import address_of, city_at, is_own, title_of
from handheld_app.venues.hall import Hall
from handheld_app.voice.commands import Commands
from handheld_app.voice.headset import Headset
from handheld_app.world.world import World
from network_layer import CHARACTER, Character, Furnishings, Holder, Station, WorldObject
from network_layer.kinds.acting import is_public
from network_layer.kinds.life import is_passer_by
from network_layer.wire.messages import Viewpoint
from park_world import Park

MOST_OF_OTHERS = 48  # cards of other venues' characters; the map has them all


@dataclass(frozen=True)
class Entry:
    """A character in the list."""

    id: str
    name: str
    arrival: Arrival
    holders: tuple[Holder, ...]
    borrowed: bool  # by this tablet
    city: str  # empty for this venue's own
    address: str


class Tablet:
    def __init__(
        self, station: Station, park: Park, puppets: Puppets, now: Callable[[], float]
    ) -> None:
        self.station, self.furnishings = station, Furnishings(station, park)
        self.notices = Notices(station, now)
        self.library = Library(station, self.notices, now)
        self.character: WorldObject | None = None  # the open one
        self.arrival = Arrival()  # of its figure
        self.studio: Studio | None = None  # once that has arrived
        self.world = World(station, self.furnishings, self.notices, puppets.figures)
        self.hall = Hall(station, park, self.notices)
        self.headset = Headset(station, self.notices, now)
        self.commands = Commands(station, self.notices)
        self.orders = Orders(station, self.notices)
        self.guiding = Guiding(self.world, self.notices, self.let_go_of)
        self.tools: Tools | None = None
        self.hints = Hints(now)
        self.puppets, self.now = puppets, now

    @property
    def for_visitor(self) -> bool:
        return self.station.role == "visitor"

    @property
    def park(self) -> Park:
        return self.furnishings.park

    def entries(self) -> list[Entry]:
        """This venue's first, and then the others' that are in sight, venue by venue."""
        # A passer-by is picked on the map, and listed only so that it can be given back.
        characters, borrowed_here = self.world.roster.few(CHARACTER), self.world.has_borrowed
        listed = (each for each in characters if not is_passer_by(each) or borrowed_here(each.id))
        offered = list(filter(self._may_open, listed))
        others = sorted((each for each in offered if not is_own(each)), key=lambda each: each.home)
        entries = []
        for thing in (*sorted(filter(is_own, offered), key=is_public), *others[:MOST_OF_OTHERS]):
            holders = dict.fromkeys(held_by_others(self.station, thing.id).values())
            arrival, borrowed = self.puppets.of(thing), self.world.has_borrowed(thing.id)
            origin = city_at(self.station, thing.home), address_of(thing)
            entries.append(Entry(thing.id, thing.name, arrival, tuple(holders), borrowed, *origin))
        return entries

    def open(self, character_id: str) -> None:
        self.close()
        self.character = self.station.get(character_id)
        self.step()

    def close(self) -> None:
        self._leave_studio()
        self.character, self.arrival = None, Arrival()
        self.notices.clear()

    def forget(self) -> None:
        """Leave nothing for the next person. Locks, history, pins and switches go with a studio."""
        self.hints = Hints(self.now)
        self.library.forget()
        self.close()

    def step(self) -> None:
        """Follow the open character through the world's changes."""
        self.library.step(self.studio.control if self.studio else None)
        self.world.step()
        self.hall.step()
        self.orders.step()
        self.guiding.step()
        opened = [self.character] if self.character else []
        self.puppets.keep_only([*opened, *self.world.roster.few(CHARACTER)])
        if self.character is None:
            return
        before, thing = self.character, self.station.get(self.character.id)
        if thing is None or not self._may_open(thing):
            self.close()
            self.notices.say(wording.left_the_park(title_of(self.station, before)))
            return
        self.character, self.arrival = thing, self.puppets.of(thing)
        puppet = self.arrival.puppet
        if self.studio and self.studio.puppet is not puppet:
            if puppet and puppet.figure.skeleton is self.studio.puppet.figure.skeleton:
                self.studio.redress(puppet)
            else:
                self._leave_studio()
        if self.studio:
            self.studio.step()
        elif puppet:
            control = Control(self.station, thing.id, puppet, self.notices, self.now)
            self.studio = Studio(puppet, control)
            self.tools = Tools(self.studio)

    def look(self, map_viewpoints: Sequence[Viewpoint] = ()) -> None:
        """Have the hub bring what other venues have on the map, and round the open character."""
        viewpoints = list(map_viewpoints)
        if self.character and (motion := self.station.placement(self.character.id)):
            viewpoints.append((motion.parent.name, motion.position[0], motion.position[2]))
        self.station.look_from(viewpoints)

    def let_go(self) -> None:
        """Give up every lock, as when the tablet goes to sleep."""
        if self.studio:
            self.studio.leave()
        self.world.let_go()
        self.headset.release()

    def let_go_of(self, object_id: str) -> None:
        """Give up every lock on it, so that the director can move it."""
        if self.studio and self.character and self.character.id == object_id:
            self.studio.leave()
        if driver := self.world.drivers.get(object_id):
            driver.let_go()

    def _may_open(self, thing: WorldObject) -> bool:
        return not self.for_visitor or (is_own(thing) and Character.of(thing).for_visitors)

    def _leave_studio(self) -> None:
        if self.studio:
            self.studio.leave()
        self.studio = self.tools = None
