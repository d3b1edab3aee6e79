"""Draws grass, ferns and flowers round the camera, and the fireflies over them."""

import math
from functools import cache

import numpy as np

from park_world.fields import Grid
from wall_renderer.drawing.camera import Pane
from wall_renderer.drawing.scene import Quality
from wall_renderer.gpu.geometry import Geometry
from wall_renderer.gpu.programs import Program
from wall_renderer.outdoors.cards import Cards
from wall_renderer.outdoors.quads import CENTRED, ROOTED, cut_out, glowing, quads
from wall_renderer.outdoors.sheets import Sheet, plant_flags
from wall_renderer.scenery.nature.stands import Scatter
from wall_renderer.scenery.sprites import Sprite

TILE_M = 6.0
REACH_M = 32.0  # at a detail of 1
TUFTS = {False: 64, True: 400}  # in a tile, by whether the quality is fine
THINNINGS = (0.0, 0.3, 0.45, 0.67)  # tiles beyond these shares of the reach have a lighter mesh
FIREFLIES = 420


class Meadow:
    def __init__(self, flowers: Scatter, heights: Grid, sprites: Sheet) -> None:
        self._flowers, self._heights, self._sprites = Cards(flowers), heights, sprites
        self._fireflies = quads(CENTRED, np.random.default_rng(0).random((FIREFLIES, 4)))
        self._firefly_program = Program("outdoors/firefly.vert", "outdoors/spark.frag")
        self._tiles: list[Geometry] = []
        self._program = cache(Program)

    def set_quality(self, quality: Quality) -> None:
        flags, fine = plant_flags(quality), quality.live_shadows
        self._tuft_program = self._program("outdoors/tuft.vert", "outdoors/plant.frag", *flags)
        self._tuft_program.use(sprites=(Sprite.GRASS, Sprite.FERN), flowering=0.3 if fine else 0.8)
        self._flower_program = self._program(
            "outdoors/card.vert", "outdoors/plant.frag", "FLOWERS", *flags
        )
        for tile in self._tiles:
            tile.free()
        # However many of them are left, they are spread evenly.
        ranks = np.arange(1, TUFTS[fine] + 1)
        xz = np.outer(ranks, (0.7548777, 0.5698403)) % 1 * TILE_M
        xz += np.random.default_rng(0).normal(0, 0.3, xz.shape)
        gone_m = REACH_M * np.minimum((TUFTS[fine] / 9 / ranks) ** 0.55, 1)
        tufts = np.column_stack([xz, gone_m])
        self._tiles = [quads(ROOTED, tufts[gone_m > share * REACH_M]) for share in THINNINGS]

    def draw(self, pane: Pane, detail: float, level: tuple[float, float]) -> None:
        reach_m = REACH_M * detail
        steps = np.arange(-math.ceil(reach_m / TILE_M), math.ceil(reach_m / TILE_M) + 1) + 0.5
        columns, rows = ((at // TILE_M + steps) * TILE_M for at in pane.camera.eye[::2])
        x, z = np.tile(columns, len(rows)), np.repeat(rows, len(columns))
        centres = np.array([x, self._heights.at(x, z), z]).T
        away_m = pane.distances_m(centres) - 0.55 * TILE_M
        tiles = np.flatnonzero(pane.sees(centres, 0.8 * TILE_M) & (away_m < reach_m))
        tiles = tiles[np.argsort(away_m[tiles])]
        corners = np.zeros((len(tiles), 1, 4), dtype=np.float32)
        corners[:, 0, :2] = centres[tiles, ::2] - TILE_M / 2
        ends = np.searchsorted(away_m[tiles], np.multiply(THINNINGS[1:], reach_m))
        self._sprites.bind()
        with cut_out():
            self._flower_program.use(detail=detail)
            self._flowers.draw(pane, detail)
            self._tuft_program.use(detail=detail, level=level)
            for mesh, those in zip(self._tiles, np.split(corners, ends), strict=True):
                if len(those):
                    mesh.draw_instances(those)

    def draw_fireflies(self, level: tuple[float, float]) -> None:
        self._firefly_program.use(level=level)
        with glowing():
            self._fireflies.draw()
