"""Real bike stations and directors on the simulated network, with riders near the line."""

import random
from unittest import mock

from bike_station import BikeSettings, BikeStation
from bike_station.hooks import Hooks
from bike_station.racing import Racing
from bike_station.visits import RideRules
from network_layer import RIDER, Rider
from network_layer.client.tracks import TrackPlace, motion_on_track
from network_layer.kinds.racing import RACE_ID, RESULTS, Race, Racer
from park_director import Director, RaceRules
from park_world import default_park
from tests.network_layer.simulation import advance_until
from tests.races.meeting import pedalling

STEP_S = 0.05


class _PutDown(Hooks):
    def __init__(self, place):
        self.motion = place and motion_on_track("velodrome", place, 5.0, 0.0)

    def carry(self, ride, effort, elapsed_s, time_s):
        motion, self.motion = self.motion, None
        return motion


class Legs:
    def __init__(self, effort):
        self.now = effort

    def effort(self, elapsed_s):
        return self.now

    def is_heard(self):
        return True

    def release(self):
        pass

    def resist(self, elapsed_s):
        pass

    def close(self):
        pass


class Cyclist:
    def __init__(self, venue, name, power_w, place, *, weather=None, hooks=lambda _: (), **own):
        self.name, self.legs = name, Legs(pedalling(power_w))
        self.station = venue.station(name, "bike", weather=weather)
        self.link = venue.links[self.station]
        with mock.patch("bike_station.station.open_controls", return_value=self.legs):
            self.bike = BikeStation(
                self.station,
                default_park(),
                BikeSettings(name, "auto", mass_kg=own.get("mass_kg", 75.0)),
                "",
                lambda: venue.now,
                rules=RideRules(assist=own.get("assist", 0.0)),
                hooks=[_PutDown(place), Racing(self.station), *hooks(self.station)],
                chance=random.Random(name),
            )

    @property
    def thing(self):
        return next((t for t in self.station.objects(RIDER) if t.name == self.name), None)

    @property
    def visitor(self):
        return Rider.of(self.thing).visitor

    @property
    def racer(self):
        return Racer.of(self.thing) if self.thing else Racer()


class Velodrome:
    def __init__(self, timeline):
        self.timeline, self.cyclists, self._steps, self._beats = timeline, {}, {}, 0

    def director(self, venue, **rules):
        """Gives its station."""
        station = venue.station("Director", "director")
        rules = RaceRules(**{"laps": 1, "gather_s": 2.0, **rules})
        director = Director(station, default_park(), (), rules)
        self._steps[venue.links[station]] = lambda: self._beats % 2 or director.step()
        return station

    def rider(self, venue, name, power_w, *, at_line=True, place=None, **options):
        place = place or (TrackPlace(-20.0, 0.6 + len(self.cyclists) % 5) if at_line else None)
        cyclist = self.cyclists[name] = Cyclist(venue, name, power_w, place, **options)
        self._steps[cyclist.link] = cyclist.bike.step
        return cyclist

    def advance(self, seconds):
        for _ in range(round(seconds / STEP_S)):
            self._beats += 1
            for link, step in self._steps.items():
                if not link.is_dead:
                    step()
            self.timeline.advance(STEP_S)

    def until(self, condition, limit_s=90.0):
        advance_until(condition, self.advance, 0.25, limit_s)

    def results(self, station):
        """By the bike's name, or the pacer's."""
        self.until(lambda: race_at(station).stage == RESULTS)
        bikes = {each.thing.id: name for name, each in self.cyclists.items()}
        return {bikes.get(each.id, each.name): each for each in race_at(station).entrants}


def race_at(station):
    return Race.of(thing) if (thing := station.get(RACE_ID)) else Race()
