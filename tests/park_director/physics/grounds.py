"""Venues with a real physics part, on a simulated clock, and riders whom a test moves."""

import math

from network_layer import RIDER, ROOT, Motion, Presence
from network_layer.client.body_watch import BodyWatch
from network_layer.kinds.bodies import BodyState
from park_director.physics.live import Physics
from park_director.physics.live.course import plaything_id
from park_world import default_park
from park_world.playground import playthings

PARK = default_park()
SPOTS = {each.name: each.spot for each in playthings(PARK)}


class Grounds:
    def __init__(self, venue, park=PARK):
        self.venue, self.is_alive = venue, True
        self.wall = venue.station("Wall", "wall")
        self.director = venue.station("Director", "director")
        self.wall.look_from([("park", *SPOTS["path see-saw"].xz)])
        self.physics, self.watch = Physics(self.director, park), BodyWatch(self.wall, park)
        self.every(0.05, lambda: self.is_alive and self.physics.step())
        self.every(0.02, lambda: self.watch.update(self.wall.park_time()))

    def every(self, seconds, action):
        def again():
            action()
            self.venue.at(self.venue.now + seconds, again)

        again()

    def open(self):
        self.venue.until(lambda: self.thing("path ball"))
        self.venue.advance(0.2)
        return self

    def kill_director(self):
        self.is_alive = False
        self.venue.links[self.director].kill()

    def thing(self, name):
        return self.wall.get(name) or self.wall.get(plaything_id(name))

    def told(self, name):
        return BodyState.of(self.thing(name))

    def shown(self, name):
        return self.watch.trails[self.thing(name).id].at(self.wall.park_time())

    def holder(self, name):
        holder = self.thing(name).holders.get(ROOT)
        return holder and holder.station

    def rider(self, towards, from_m, speed_m_s, stops_m=math.inf, left_m=0.1):
        return Puppet(self, SPOTS[towards], from_m, speed_m_s, stops_m, left_m)


class Puppet:
    """It rides straight through a spot, from so far before it to so far past it."""

    def __init__(self, grounds, spot, from_m, speed_m_s, stops_m, left_m):
        self.stops_m, self.along_m = stops_m, -from_m
        self._station = grounds.venue.station("Bike", "bike")
        self._presence = Presence(self._station, RIDER, "Bike")
        self._spot, self._speed_m_s, self._left_m = spot, speed_m_s, left_m
        grounds.every(0.02, self._step)

    def _step(self):
        speed_m_s, spot = self._speed_m_s * (self.along_m < self.stops_m), self._spot
        self.along_m += 0.02 * speed_m_s
        x, _, z = spot.outward((self._left_m, 0.0, self.along_m)).tolist()
        way = math.sin(spot.heading_rad) * speed_m_s, 0.0, math.cos(spot.heading_rad) * speed_m_s
        time_s = self._station.park_time()
        self._presence.update(
            {}, Motion(PARK.grounded((x, z)), spot.heading_rad, way, time_s=time_s)
        )
