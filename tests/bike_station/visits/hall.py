"""Real bike stations on a simulated hub, with a visitor whom the test plays."""

import itertools
import random
from unittest import mock

from bike_station import BikeSettings, BikeStation
from bike_station.effort import Effort
from bike_station.hooks import Hooks
from network_layer import RIDER, Rider

STEP_S = 0.1


class Bike(Hooks):
    """It is its station's controls, and hears what a race or a logbook would."""

    def __init__(self, venue, park, lane=0, **options):
        self.doing, self.carried = Effort(), None
        self.visits, self.samples, self.summaries = [], [], []
        self.name = f"Bike {lane + 1}"
        figures = (f"figure-{n}" for n in itertools.count())
        with mock.patch("bike_station.station.open_controls", lambda *_: self):
            self.station = BikeStation(
                venue.station(self.name, "bike"),
                park,
                BikeSettings(self.name, "auto", lane=lane),
                lambda: next(figures),
                lambda: venue.now,
                hooks=[self],
                chance=random.Random(venue.random.random()),
                **options,
            )
        self._venue = venue
        self._step()

    def _step(self):
        self.station.step()
        self._venue.at(self._venue.now + STEP_S, self._step)

    def effort(self, elapsed_s):
        return self.doing

    def is_heard(self):
        return True

    def resist(self, elapsed_s):
        pass

    def release(self):
        pass

    def began(self, visit):
        self.visits.append(visit)

    def carry(self, ride, effort, elapsed_s, time_s):
        return self.carried

    def stepped(self, sample):
        self.samples.append(sample)

    def ended(self, summary):
        self.summaries.append(summary)

    def thing(self, viewer):
        (own,) = (
            t for t in viewer.objects(RIDER) if t.name == self.name and t.home == viewer.venue
        )
        return own

    def rider(self, viewer):
        return Rider.of(self.thing(viewer))

    def place(self, viewer):
        return viewer.placement(self.thing(viewer).id)
