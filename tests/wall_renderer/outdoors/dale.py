"""A park in which every measure is known, and a way to take pictures of it with nothing built.

South of z = 0 it is level, with a path along z = -40, an oak at (40, -80), a lamp at (-40, -80) and
a lake round (100, -100). North of that it is hilly, with a clearing sunk into it.
"""

import numpy as np

from character_data.easing import ramp
from park_world import Park, Plant, Site, Spot
from park_world.fields import Grid
from park_world.land import Land
from park_world.paths import PathNetwork
from park_world.plans.plan import Layout, Plan
from wall_renderer.drawing.camera import Camera, Pane
from wall_renderer.drawing.sunlight import outdoor_lighting
from wall_renderer.drawing.view import View
from wall_renderer.gpu.api import check_errors, gl
from wall_renderer.gpu.textures import Target
from wall_renderer.outdoors import Outdoors

SIZE = (320, 180)
LEVEL_M, PATH_Z, PATH_HALF_WIDTH_M = 2.0, -40.0, 2.5
OAK, LAMP, LAKE = (40.0, LEVEL_M, -80.0), (-40.0, LEVEL_M, -80.0), (100.0, 0.0, -100.0)
PIT = Site("pit", "Pit", Plan("pit", "Pit", (9.0, 9.0), Layout()), Spot((21.0, 6.0, 91.0), 0.0))


def dale(side_m=320.0, cells=160, *, planted=True):
    corner, cell_m = (-side_m / 2, -side_m / 2), side_m / cells
    x, z = Grid(np.zeros((cells + 1, cells + 1)), corner, cell_m).nodes()
    heights_m = LEVEL_M + ramp(z, 0, 30) * (9 + 5 * np.sin(x / 9) * np.cos(z / 7))
    heights_m -= 5 * ramp(np.hypot(x - LAKE[0], z - LAKE[2]), 45, 25)
    pit_x, pit_m, pit_z = PIT.spot.position
    heights_m[np.maximum(np.abs(x - pit_x), np.abs(z - pit_z)) < 9 + cell_m] = pit_m
    off_path_m = Grid(np.abs(z - PATH_Z) - PATH_HALF_WIDTH_M, corner, cell_m)
    land = Land(Grid(heights_m, corner, cell_m), off_path_m, PathNetwork(()), ())
    plants = {Plant.OAK: np.array([[OAK[0], OAK[2], 0.0, 1.0]])} if planted else {}
    name = f"dale {side_m} {cells} {planted} {heights_m.sum()}"
    return Park(name, 1, land, (PIT,), plants, (), (), np.zeros((0, 3)))


class Easel:
    def __init__(self, park, quality):
        self.park, self._view = park, View(outdoor_lighting(12.0))
        lights = np.array([(LAMP[0], LEVEL_M + 4, LAMP[2], 12.0, 1.5, 1.08, 0.57)])
        self._outdoors = Outdoors(park, self._view, quality, lights)
        self._quality, self._target, self._time_s = quality, Target(SIZE), 0.0

    def set_quality(self, quality):
        self._quality = quality
        self._outdoors.set_quality(quality)

    def draw(self, eye, target, hour=12.5, *, fov_rad=0.9, complete=True, grass=False):
        self.pane = Pane(
            Camera(np.array(eye, float), np.array(target, float), fov_rad), 0, 0, *SIZE
        )
        self._time_s += 0.0 if complete else 0.04
        outdoors, detail = self._outdoors, self._quality.detail
        outdoors.begin_frame([self.pane], self._time_s, hour, _nothing, _nothing, complete)
        self._target.begin()
        outdoors.enter(self.pane)
        self._view.look(self.pane, SIZE[1], self._time_s)
        outdoors.draw(self.pane, detail)
        if grass:
            outdoors.draw_undergrowth(self.pane, detail)
        outdoors.end_frame()
        check_errors()
        self.picture = self._target.pixels()[::-1, :, :3].astype(float)
        return self

    def colour_at(self, point):
        column, row = self.pane.pixels(np.array(point, float)).astype(int)
        return self.picture[row - 1 : row + 2, column - 1 : column + 2].mean(axis=(0, 1))

    def points(self):
        """`(rows, columns, 3)`: where in the world each pixel lies. The sky's are far off."""
        depths = np.empty(SIZE[::-1], dtype=np.float32)
        gl.glReadPixels(0, 0, *SIZE, gl.GL_DEPTH_COMPONENT, gl.GL_FLOAT, depths)
        x, y = np.meshgrid(*((np.arange(side) + 0.5) / side for side in SIZE))
        clip = np.dstack([2 * x - 1, 2 * y - 1, 2.0 * depths - 1, np.ones_like(x)])
        world = clip @ np.linalg.inv(self.pane.matrix).T
        return (world[..., :3] / world[..., 3:])[::-1]


def _nothing(*_):
    pass
