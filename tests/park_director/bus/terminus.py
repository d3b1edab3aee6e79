"""Real directors' depots and real bikes on a simulated clock, with visitors whom a test plays."""

import random
from unittest import mock

from bike_station import BikeSettings, BikeStation
from bike_station.boarding import Boarding
from bike_station.effort import Effort
from network_layer import RIDER, Rider
from network_layer.kinds.bus import BUS, Bus, Passenger
from park_director.bus import HOVERBUS, Depot
from park_director.scenarios import TICK_S, Order
from park_world import PARK_LOCALE, Spot
from park_world.bus import line_of

PEDALS, RESTS = Effort(power_w=60.0, cadence_rpm=60.0), Effort()


def every(venue, step_s, owner):
    def step():
        if owner.is_running:
            owner.step()
            venue.at(venue.now + step_s, step)

    owner.is_running = True
    step()


class Dispatcher:
    def __init__(self, venue, park, language="en", figure=b"a guide"):
        self.station, self._pressed = venue.station("Director", "director"), []
        self.step = Depot(self.station, park, figure, language, self._orders).step
        every(venue, TICK_S, self)

    def order(self, action, control=""):
        self._pressed.append(Order(action, HOVERBUS, control=control))

    def _orders(self, engine):
        pressed, self._pressed = self._pressed, []
        return pressed

    def buses(self):
        return sorted(map(Bus.of, self.station.objects(BUS)), key=lambda bus: bus.number)

    def are_open(self):
        buses = self.buses()
        return bool(buses) and all(bus.is_open(self.station.park_time()) for bus in buses)

    def are_flying(self):
        return all(0 < bus.left_s < self.station.park_time() for bus in self.buses() or [Bus()])


class Cyclist:
    """It has only pedals, and is its own station's controls."""

    def is_heard(self):
        return True

    def __init__(self, venue, park, lane=0, step_s=0.1, figure="figure"):
        self.doing, self.name, self._park = PEDALS, f"Bike {lane + 1}", park
        self.station = venue.station(self.name, "bike")
        with mock.patch("bike_station.station.open_controls", self._controls):
            self.step = BikeStation(
                self.station,
                park,
                BikeSettings(self.name, "auto", lane=lane),
                figure,
                lambda: venue.now,
                hooks=[Boarding(self.station, park)],
                chance=random.Random(venue.random.random()),
            ).step
        every(venue, step_s, self)

    def _controls(self, settings, ride, station):
        self.ride = ride
        return self

    def effort(self, elapsed_s):
        return self.doing

    def resist(self, elapsed_s):
        pass

    def release(self):
        pass

    def put_before(self, stop, before_m):
        along_m, loop = line_of(self._park).stops[stop].along_m - before_m, self._park.loop
        spot = Spot(self._park.grounded(loop.point(along_m)), loop.heading(along_m))
        self.ride.put(PARK_LOCALE, spot)

    @property
    def thing(self):
        own = (each for each in self.station.objects(RIDER) if each.owner == self.station.id)
        return next(own)

    @property
    def rider(self):
        return Rider.of(self.thing)

    @property
    def stage(self):
        return Passenger.of(self.thing).bus_stage

    def over_ground_m(self, viewer):
        x, y, z = viewer.placement(self.thing.id).position
        return y - self._park.grounded((x, z))[1]
