"""Venues with real hubs and directors that run the lodge, on a simulated clock.

park = Lodges()
oslo = park.open("oslo")
oslo.do("Bob, sit down")
"""

import functools
import math
from unittest import mock

from network_layer import CHARACTER, Motion, Parent
from network_layer.client.telling import tell
from network_layer.kinds.acting import FINISHED, ITEM, Item, steps_of
from park_director import Director
from park_director.casting import stands
from park_world import default_park
from tests.network_layer import simulation
from tests.network_layer.simulated_relay import SimulatedPark
from tests.network_layer.simulation import CLEAR, AtOnce, SimulatedVenue, advance_until

TICK_S = 0.1
_stands = functools.cache(lambda park: list(stands(park)))  # the slow part of a director's start


class Lodges:
    def __init__(self, link=None):
        """With a `link`, venues meet on a relay."""
        self.timeline, self.is_relayed = SimulatedPark(link=link or CLEAR), link is not None
        self.halls, self.each_tick = [], lambda: None

    def open(self, name="home", **options):
        if self.is_relayed:
            venue = self.timeline.venue(name, **options)
        else:
            venue = SimulatedVenue(timeline=self.timeline, **options)
        self.halls.append(hall := Hall(self, venue))
        self.until(lambda: len(hall.tablet.objects(ITEM)) == 6)
        self.run(0.5)
        return hall

    def run(self, seconds):
        # Nothing here needs the simulation's finest step, which would take most of the time.
        with mock.patch.object(simulation, "STEP_S", TICK_S / 2):
            for _ in range(round(seconds / TICK_S)):
                for hall in self.halls:
                    if hall.director:
                        hall.director.step()
                self.timeline.advance(TICK_S)
                self.each_tick()

    def until(self, condition, limit_s=60.0):
        advance_until(condition, self.run, TICK_S, limit_s)


class Hall:
    def __init__(self, park, venue):
        self.park, self.venue, self.tablet = park, venue, venue.station("Tablet")
        self.start_director()

    def start_director(self, vocabulary=None):
        self.station = self.venue.station("Director", "director")
        with (
            mock.patch("park_director.director.ThreadPoolExecutor", AtOnce),
            mock.patch("park_director.spreading.stands", _stands),
        ):
            self.director = Director(
                self.station, default_park(), [], vocabulary=vocabulary, residents=True
            )

    def kill_director(self):
        self.venue.links[self.station].kill()
        self.director = None

    def add(self, name, x, z, properties=None, *, station=None, kept=True, locale="lodge"):
        motion = Motion(default_park().grounded((x, z), locale), parent=Parent(locale))
        made = (station or self.tablet).create(CHARACTER, name, motion, properties, kept=kept)
        self.park.until(made.done)
        self.park.run(0.5)
        return made.result()

    def tell(self, sentence, *figure, **speaker):
        telling = tell(self.tablet, sentence, *figure, **speaker)
        self.park.until(telling.answer.done)
        return telling

    def end_of(self, telling, limit_s=90.0):
        self.park.until(telling.end.done, limit_s)
        return telling.end.result()

    def do(self, sentence):
        answer = self.end_of(self.tell(sentence))
        assert answer.outcome == FINISHED, answer.text
        self.park.run(0.3)

    def __getitem__(self, name):
        """A figure by its name, or an item by its colour or sort."""
        for thing in self.tablet.objects():
            if name in (thing.name, Item.of(thing).colour, Item.of(thing).sort):
                return thing
        raise KeyError(name)

    def at(self, name):
        return self.tablet.placement(self[name].id)

    def apart_m(self, one, other):
        return math.dist(self.at(one).position, self.at(other).position)

    def steps(self, name):
        """Those that nothing has cut or ended, by action."""
        time_s = self.tablet.park_time()
        steps = (step for step in steps_of(self[name]) if not step.cut_s)
        return {step.action: step for step in steps if time_s < step.ends_s}

    def seat(self, name):
        return self.steps(name)["sit"].target if "sit" in self.steps(name) else None

    def holder(self, item):
        parent = self[item].motion.parent
        return self.tablet.get(parent.name).name if parent.site else None

    def level(self, item):
        return Item.of(self[item]).level_at(self.tablet.park_time())
