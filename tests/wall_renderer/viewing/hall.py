"""A wall's watcher on a simulated hub and clock, with no GL."""

import math
from concurrent.futures import Future
from dataclasses import replace

import numpy as np

from avatars_hanim import cast_figure
from character_data.rotations import Z_AXIS, from_axis_angle
from network_layer import CHARACTER, RIDER, ROOT, Motion, Parent, Rider
from tests.network_layer.loopback import eventually
from tests.network_layer.simulation import SimulatedVenue
from tests.park_world.yard import LEVEL_M
from tests.wall_renderer.grounds import GROUNDS
from wall_renderer.signs.panels import Panel
from wall_renderer.viewing.watcher import Watcher

BENT = {"l_elbow": from_axis_angle(Z_AXIS, 1.0).tolist()}


def body(reading, object_id):
    return reading.scene.bodies.posed(list(reading.objects).index(object_id))


class AlwaysTheGuide:
    def get(self, figure_hash):
        return cast_figure("guide")

    def load(self, figure_hash):
        done = Future()
        done.set_result(self.get(figure_hash))
        return done


class Hall:
    def __init__(self, park=GROUNDS, size=(1280, 720), venue=None, **settings):
        self.venue, self.size = venue or SimulatedVenue(), size
        self.operator, self.wall = self.venue.station("operator"), self.venue.station("w", "wall")
        self.watcher = Watcher(self.wall, park, AlwaysTheGuide(), **settings)
        self._holds = {}

    def character(self, name, at=(40.0, LEVEL_M, 0.0), heading_rad=0.0, locale="park"):
        motion = Motion(at, heading_rad, parent=Parent(locale))
        return self.venue.result(self.operator.create(CHARACTER, name, motion, kept=True))

    def rider(self, bike=1, at=None, heading_rad=0.0, locale="park", power_w=100.0, **properties):
        """It pedals on the spot."""
        motion = Motion(at or (10.0 * bike, LEVEL_M, 70.0), heading_rad, parent=Parent(locale))
        table = Rider(bike=bike, power_w=power_w, **properties).properties()
        rider = self.venue.result(self.operator.create(RIDER, f"Bike {bike}", motion, table))
        self._holds[rider] = (self.operator.acquire(rider, [ROOT]), motion)
        return rider

    def take(self, character, mover):
        """From then on it can be moved like a rider."""
        self._holds[character] = mover.acquire(character, [ROOT]), mover.get(character).motion

    def ride(self, rider, speed_m_s, turn_rad_s=0.0):
        hold, motion = self._holds[rider]
        ahead = np.array([math.sin(motion.heading_rad), 0.0, math.cos(motion.heading_rad)])
        moving = {"velocity": tuple((speed_m_s * ahead).tolist()), "turn_rad_s": turn_rad_s}
        self._holds[rider] = hold, replace(motion, **moving, time_s=self.operator.park_time())

    def put(self, rider, motion):
        self._holds[rider] = self._holds[rider][0], motion

    def pedal(self, rider, power_w):
        self.operator.change(rider, {"power_w": power_w})

    def dressed(self):
        self.after(0.1)
        eventually(lambda: all(drawn.real_figure for drawn in self.look().objects.values()))

    def look(self):
        return self.watcher.read(self.size, self.venue.now)

    def readings(self, seconds, step_s=0.25):
        for _ in range(math.ceil(seconds / step_s)):
            for rider, (hold, motion) in self._holds.items():
                self._holds[rider] = hold, motion.at(self.operator.park_time())
                hold.move(self._holds[rider][1])
            self.venue.advance(step_s)
            yield self.look()

    def after(self, seconds):
        *_, last = self.readings(seconds, 0.25 if seconds < 5 else 0.5)
        return last

    def says(self, seconds):
        """The lines of its panels."""
        return [line for panel in self.signs(seconds, Panel) for line in panel.text.splitlines()]

    def signs(self, seconds, *kinds):
        labels = self.after(seconds).scene.labels
        return [label.sign for label in labels if isinstance(label.sign, kinds)]
