"""Tablets with no window, in three venues on a simulated relay."""

from types import SimpleNamespace

import pytest

from handheld_app.posing.puppets import Arrival
from handheld_app.posing.tablet import Tablet
from network_layer import CHARACTER, Motion
from park_director import Director
from tests.handheld_app.test_world import HOME, PARK
from tests.network_layer.simulated_relay import SimulatedPark
from tests.network_layer.simulation import AtOnce


class Venues:
    def __init__(self, puppet):
        self.park, self.parts = SimulatedPark(), []
        self.leeds, self.lyon, self.oslo = map(self.park.venue, ("leeds", "lyon", "oslo"))
        self._puppets = SimpleNamespace(
            of=lambda _: Arrival(puppet), keep_only=lambda _: None, figures=None
        )

    def tablet(self, venue, role="operator"):
        station = venue.station("Tablet", role)
        self.parts.append(Tablet(station, PARK, self._puppets, lambda: self.park.now))
        return self.parts[-1]

    def direct(self, venue):
        self.parts.append(Director(venue.station("Director", "director"), PARK, []))

    def add(self, venue, name, position=HOME, properties=None, kind=CHARACTER):
        maker = venue.station("Maker")
        kept = kind == CHARACTER
        return venue.result(maker.create(kind, name, Motion(position), properties, kept=kept))

    def run(self, seconds):
        for _ in range(round(seconds / 0.1)):
            for part in self.parts:
                part.step()
            self.park.advance(0.1)


@pytest.fixture
def venues(puppet, monkeypatch):
    for module in ("handheld_app.world.world", "park_director.returning"):
        monkeypatch.setattr(f"{module}.ThreadPoolExecutor", AtOnce)
    return Venues(puppet)
