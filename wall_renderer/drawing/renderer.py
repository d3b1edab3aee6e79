"""Puts the painters to work, in the order that shades each pixel least often."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from character_data.easing import ramp
from park_world import Park
from wall_renderer.drawing.camera import Pane
from wall_renderer.drawing.copies import CopyPainter
from wall_renderer.drawing.elements import LakePainter, SkyPainter, SprayPainter
from wall_renderer.drawing.figures import FigurePainter
from wall_renderer.drawing.ground import GroundPainter
from wall_renderer.drawing.labels import LabelPainter
from wall_renderer.drawing.models import Model
from wall_renderer.drawing.scene import Quality, Scene
from wall_renderer.drawing.sunlight import TO_SUN
from wall_renderer.drawing.view import View
from wall_renderer.gpu.api import check_errors, gl
from wall_renderer.gpu.programs import Unit
from wall_renderer.gpu.textures import Size, Target, Texture
from wall_renderer.palette import Colour
from wall_renderer.scenery.layout import lay_out, lay_out_horizon
from wall_renderer.scenery.sprites import paint_sprites

USUAL_HEIGHT_PX = 720  # the distances of the levels of detail suit a wall this high
MIRROR_DETAIL = 0.25
MIRROR_LEAST_RAD = 0.03
MIRROR_GROUND_SINKS_M = 0.6  # or the coarse bank would overhang the water, and be seen through
MIRROR_FADES_IN = (0.012, 0.03)  # as the lake fills this much of the pane


class Renderer:
    """Needs a current GL context, and lives as long as that does."""

    def __init__(self, park: Park, quality: Quality, size: Size) -> None:
        self._quality = quality
        self._make_targets(size)
        heights = park.land.heights
        self._view = View(TO_SUN, (*heights.corner, heights.side_m))
        self._sprites = Texture(paint_sprites())
        self._sprites.make_mipmaps(fine=quality.fine_textures)
        self._copies = CopyPainter(lay_out(park), self._sprites)
        self._horizon = CopyPainter(lay_out_horizon(park), self._sprites)
        self._ground = GroundPainter(park, self._view, self._copies, quality)
        self._sky = SkyPainter(park.seed)
        self._lake = LakePainter(park)
        self._spray = SprayPainter(park)
        self._figures = FigurePainter(TO_SUN, fine=quality.fine_figures)
        self._labels = LabelPainter()

    def _make_targets(self, size: Size) -> None:
        self.target = Target(size, self._quality.samples)
        width, height = (max(side // self._quality.mirror_shrink, 1) for side in size)
        self._mirror = Target((width, height))

    def keep_only(self, models: Collection[Model]) -> None:
        """Free what the GPU holds for every other figure."""
        self._figures.keep_only(models)

    def draw(self, scene: Scene) -> None:
        """Into `target`."""
        if scene.size != self.target.size:
            self.target.free()
            self._mirror.free()
            self._make_targets(scene.size)
        self._copies.move(scene.time_s)
        self._figures.pose(scene.bodies, scene.panes)
        self.target.begin(clear_to=(*Colour.CREAM.rgb, 1.0))
        for pane in scene.panes:
            self._draw_pane(pane, scene)
        self._labels.draw(scene.labels, scene.size)
        self.target.resolve()
        check_errors()

    def _draw_pane(self, pane: Pane, scene: Scene) -> None:
        detail = self._quality.detail * min(pane.height / USUAL_HEIGHT_PX, 1.5) ** 0.8
        gl.glEnable(gl.GL_DEPTH_TEST)
        gl.glEnable(gl.GL_CULL_FACE)
        self._view.look(pane, scene.size[1], scene.time_s)
        self._copies.draw(self._copies.in_view(pane, detail))
        self._ground.draw_paving()
        self._ground.draw(pane, detail)
        if lake_share := self._lake.visible_share(pane):
            if lake_share > MIRROR_FADES_IN[0]:
                self._draw_mirror(pane, scene.time_s, detail)
                self.target.resume()
                self._view.look(pane, scene.size[1], scene.time_s)
            self._lake.draw(reflection=float(ramp(lake_share, *MIRROR_FADES_IN)))
        self._draw_distance(pane)
        self._figures.draw_shadows()
        self._ground.undergrowth.draw(pane, detail, self._sprites)
        self._spray.draw()
        self._figures.draw(pane)

    def _draw_mirror(self, pane: Pane, time_s: float, detail: float) -> None:
        """The view from under the lake. The water's shader turns it upside down."""
        under = replace(pane, camera=pane.camera.mirrored())
        self._mirror.begin()
        self._view.project(under.matrix, under.camera.eye, time_s)
        self._copies.draw(
            self._copies.in_view(under, MIRROR_DETAIL * detail, MIRROR_LEAST_RAD / detail)
        )
        sunk = np.eye(4)
        sunk[1, 3] = -MIRROR_GROUND_SINKS_M
        self._view.project(under.matrix @ sunk, under.camera.eye, time_s)
        self._ground.draw(under, 0.0)
        self._draw_distance(under)
        self._mirror.texture.bind(Unit.MIRROR)

    def _draw_distance(self, pane: Pane) -> None:
        self._horizon.draw(self._horizon.in_view(pane, 1.0))
        self._sky.draw()
