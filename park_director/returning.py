"""Takes borrowed characters back to where they stood, and never by magic in a rider's view."""

from collections.abc import Collection
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import replace

from network_layer import (
    LOAN,
    ROOT,
    Furnishings,
    Hold,
    Loan,
    Station,
    WorldObject,
    motion_of,
    walker_of,
    wrapped,
)
from park_director.attention import own_characters, visitors
from park_world import Park
from park_world.routes import HURRY_M_S, Journey, Location, Walker, Way, Wish, find_way, in_view

LONGEST_S = 90.0  # after which it is put there, whoever sees it
_LONGEST_STEP_S = 0.25


class Returns:
    """A tablet takes a character out of its hands by seizing the root."""

    def __init__(
        self, station: Station, furnishings: Furnishings, finder: Executor | None = None
    ) -> None:
        self._station, self._furnishings = station, furnishings
        self._finder = finder or ThreadPoolExecutor(1, "ways")
        self._under_way: dict[str, _Return] = {}

    def step(self, busy: Collection[str]) -> None:
        """Those that are `busy` with a plan are left to it. So are residents, who have chores."""
        station, known = self._station, self._furnishings.bare.locales
        for key in self._under_way.keys() & busy:
            self._under_way.pop(key).hold.release()
        self._under_way = {key: each for key, each in self._under_way.items() if not each.hold.over}
        for thing in own_characters(station):
            loan = Loan.of(thing) if thing.kept and thing.id not in busy else None
            in_park = loan and {thing.motion.parent.name, loan.home.parent.name} <= known.keys()
            if in_park and ROOT not in thing.holders and thing.id not in self._under_way:
                self._under_way[thing.id] = _Return(station, thing, self._finder)
        if self._under_way:
            time_s = station.park_time()
            riders = [walker_of(rider.motion.at(time_s)) for rider in visitors(station)]
            for each in self._under_way.values():
                each.step(self._furnishings.park, [r for r in riders if r.locale in known], time_s)


class _Return:
    def __init__(self, station: Station, thing: WorldObject, finder: Executor) -> None:
        self._station, self._finder = station, finder
        self.hold: Hold = station.acquire(thing.id, [ROOT])
        self._walker = walker_of(thing.motion)
        self._began_s = self._stepped_s = station.monotonic()
        self._way: Future[Way | None] | None = None
        self._journey: Journey | None = None

    def step(self, park: Park, riders: list[Walker], time_s: float) -> None:
        thing, now = self._station.get(self.hold.object_id), self._station.monotonic()
        elapsed_s, self._stepped_s = min(now - self._stepped_s, _LONGEST_STEP_S), now
        if not (thing and self.hold.held):
            return
        if (loan := Loan.of(thing)) is None:
            self.hold.release()
            return

        def seen(location: Location) -> bool:
            return any(in_view(park, rider, location) for rider in riders)

        home, walker = walker_of(loan.home), self._walker
        self._way = self._way or self._finder.submit(find_way, park, walker.location, home.location)
        if self._way.done() and not self._journey and (way := self._way.result()):
            self._journey = Journey(way, HURRY_M_S)
        journey = self._journey
        wish = journey.wish(walker, elapsed_s) if journey else Wish()
        if journey and journey.arrived:
            wish = Wish(home.heading_rad)
            done = abs(wrapped(walker.heading_rad - home.heading_rad)) < 0.05
        else:
            done = not (seen(walker.location) or seen(home.location))
        if done or now - self._began_s > LONGEST_S:
            self.hold.move(replace(loan.home, time_s=time_s))
            self.hold.release()
            self._station.change(thing.id, {LOAN: None})
            return
        if journey and not seen(walker.location):
            walker = journey.skip(walker, seen)
        self._walker = walker.after(park, wish, elapsed_s)
        self.hold.move(motion_of(self._walker, time_s))
