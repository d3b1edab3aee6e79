"""The whole tablet, less its screen: who is in the park, and which of them is open."""

from collections.abc import Callable
from dataclasses import dataclass

from handheld_app import wording
from handheld_app.posing.control import Control, held_by_others
from handheld_app.posing.notices import Notices
from handheld_app.posing.puppets import Arrival, Puppets
from handheld_app.posing.studio import Studio
from network_layer import CHARACTER, Furnishings, Holder, Station, WorldObject
from park_world import Park


@dataclass(frozen=True)
class Entry:
    """A character in the list."""

    id: str
    name: str
    arrival: Arrival
    holders: tuple[Holder, ...]


class Tablet:
    def __init__(
        self, station: Station, park: Park, puppets: Puppets, now: Callable[[], float]
    ) -> None:
        self.station, self._furnishings = station, Furnishings(station, park)
        self.notices = Notices(station, now)
        self.character: WorldObject | None = None  # the open one
        self.arrival = Arrival()  # of its figure
        self.studio: Studio | None = None  # once that has arrived
        self._puppets, self._now = puppets, now

    @property
    def park(self) -> Park:
        return self._furnishings.park

    def entries(self) -> list[Entry]:
        entries = []
        for thing in self.station.objects(CHARACTER):
            holders = dict.fromkeys(held_by_others(self.station, thing.id).values())
            entries.append(Entry(thing.id, thing.name, self._puppets.of(thing), tuple(holders)))
        return entries

    def open(self, character_id: str) -> None:
        self.close()
        self.character = self.station.get(character_id)
        self.step()

    def close(self) -> None:
        self._leave_studio()
        self.character, self.arrival = None, Arrival()
        self.notices.clear()

    def reset_last(self) -> None:
        if self.studio and self.studio.selected in self.studio.control.posed():
            self.studio.control.reset([self.studio.selected])
        else:
            self.notices.say(wording.NOTHING_TO_RESET)

    def reset_all(self) -> None:
        if self.studio and (posed := self.studio.control.posed()):
            self.studio.control.reset(posed)
        else:
            self.notices.say(wording.NOTHING_TO_RESET)

    def step(self) -> None:
        """Follow the open character through the world's changes."""
        self._puppets.keep_only(self.station.objects(CHARACTER))
        if self.character is None:
            return
        name, thing = self.character.name, self.station.get(self.character.id)
        if thing is None:
            self.close()
            self.notices.say(wording.left_the_park(name))
            return
        self.character, self.arrival = thing, self._puppets.of(thing)
        puppet = self.arrival.puppet
        if self.studio and self.studio.puppet is not puppet:
            self._leave_studio()
        if self.studio:
            self.studio.control.step()
        elif puppet:
            control = Control(
                self.station, thing.id, puppet, self._furnishings, self.notices, self._now
            )
            self.studio = Studio(puppet, control)

    def _leave_studio(self) -> None:
        if self.studio:
            self.studio.leave()
        self.studio = None
