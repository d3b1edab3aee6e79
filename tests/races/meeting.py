"""The director's steward and the bikes' entries, with no network between them."""

from dataclasses import dataclass, field

from bike_station.effort import Effort
from bike_station.racing.entry import Entry
from bike_station.racing.rails import Rails
from network_layer.client.tracks import TrackPlace
from network_layer.kinds.racing import RESULTS, Entrant, Racer
from park_director import RaceRules
from park_director.races.contest import Report
from park_director.races.steward import Steward
from tests.network_layer.simulation import advance_until

STEP_S = 0.1


def pedalling(power_w, **more):
    return Effort(power_w, 80.0 * bool(power_w), **more)


@dataclass
class Bike:
    entry: Entry
    effort: Effort
    heard: bool = True  # by the director
    hears: bool = True
    race: object = None
    says: object = field(default=lambda racer: racer)


class Meeting:
    def __init__(self, **rules):
        self.rules = RaceRules(**{"laps": 1, "gather_s": 2.0, **rules})
        self.steward, self.bikes = Steward(self.rules), {}
        self.time_s, self.more_coming = 1e9, False
        self.advance(STEP_S)

    def arrive(self, **powers_w):
        for name, power_w in powers_w.items():
            rails = Rails("velodrome", TrackPlace(-10.0, 1.0), 6.0)
            self.bikes[name] = Bike(Entry(name, rails, Racer(), self.time_s), pedalling(power_w))
        return self

    def advance(self, seconds):
        for _ in range(round(seconds / STEP_S)):
            self.time_s += STEP_S
            reports = {
                name: Report(Entrant(name, name), bike.says(bike.entry.racer))
                for name, bike in self.bikes.items()
                if bike.heard
            }
            self.race = self.steward.step(reports, self.more_coming, self.time_s)
            for bike in self.bikes.values():
                bike.race = self.race if bike.hears else bike.race
                if not bike.entry.is_over:
                    bike.entry.step(bike.race, 0, bike.effort, STEP_S, self.time_s)

    def until(self, condition):
        advance_until(condition, self.advance, STEP_S, 300.0)
        return self

    def start(self):
        return self.until(lambda: any(bike.entry.racer.off_s for bike in self.bikes.values()))

    def results(self):
        self.until(lambda: self.race.stage == RESULTS)
        return {each.name: each for each in self.race.entrants}

    def places(self):
        return {name: each.place for name, each in self.results().items()}

    def motion(self, name):
        return self.bikes[name].entry.rails.motion(self.time_s)
