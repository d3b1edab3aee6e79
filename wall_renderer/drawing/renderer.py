"""Puts the painters to work: for each pane, what lies beyond its doors and then its own locale."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from character_data.rotations import normalised
from park_world import PARK_LOCALE, Door, Park
from wall_renderer.buildings.painter import ExhibitPainter
from wall_renderer.buildings.rooms import Room
from wall_renderer.buildings.standing import Lookout
from wall_renderer.buildings.store import stored_exhibits
from wall_renderer.doorways.kept import KeptDoors
from wall_renderer.doorways.masks import Masks
from wall_renderer.doorways.vistas import Vista, plan_vista
from wall_renderer.drawing.beams import BeamPainter
from wall_renderer.drawing.camera import Pane
from wall_renderer.drawing.displays import DisplayPainter
from wall_renderer.drawing.figures.models import Model
from wall_renderer.drawing.figures.painter import FigurePainter
from wall_renderer.drawing.figures.portraits import portray
from wall_renderer.drawing.glows import GlowPainter
from wall_renderer.drawing.labels import LabelPainter
from wall_renderer.drawing.occluders import Occluders
from wall_renderer.drawing.scene import Quality, Scene
from wall_renderer.drawing.sights import camera_beyond, doors_in_view
from wall_renderer.drawing.sunlight import outdoor_lighting
from wall_renderer.drawing.view import Sight, View
from wall_renderer.gpu.api import check_errors, gl, is_software
from wall_renderer.gpu.memory import return_large_blocks
from wall_renderer.gpu.textures import Size, Target
from wall_renderer.maps.sheets import sheets_of
from wall_renderer.outdoors import Outdoors, prepare_outdoors
from wall_renderer.palette import Colour, Rgb
from wall_renderer.scenery.exhibit import Air

USUAL_HEIGHT_PX = 720  # the distances of the levels of detail suit a wall this high
GRASS_FROM_PX = 128  # a door's picture has to be higher than this to show any
LOOK_AHEAD_EVERY = 8  # frames
REHEARSE_EVERY = 4  # so that the median frame, by which quality adapts, is left alone
# Where frames are slow, more is done at a time, so that a wall is warm within about a minute.
REHEARSAL_S, MOST_REHEARSED = 0.5, 8
DOORS_AHEAD_M = {True: 45.0, False: 2.0}  # outdoors and in: pictures beyond these are read early


def prepare(park: Park) -> None:
    """All that is slow the first time, and needs no OpenGL."""
    stored_exhibits(park)
    prepare_outdoors(park)
    sheets_of(park)


class Renderer:
    """Needs a current GL context, and lives as long as that does."""

    def __init__(self, park: Park, quality: Quality, size: Size) -> None:
        return_large_blocks()
        self._park, self._quality = park, quality
        self._make_targets(size)
        self._view = View(outdoor_lighting(12.0))
        stored = stored_exhibits(park)
        self._exhibits = ExhibitPainter(stored, park.locales, quality)
        airs = {each.entry.locale: each.baked.air for each in stored}
        self._rooms = {
            name: Room(airs.get(name, Air()), effects.lights)
            for name, effects in self._exhibits.effects.items()
            if name != PARK_LOCALE
        }
        lights = self._exhibits.effects[PARK_LOCALE].lights[:, :7]
        self._outdoors = Outdoors(park, self._view, quality, lights)
        self._figures = FigurePainter(fine=quality.fine_figures)
        self._labels = LabelPainter(partial(portray, self._figures, self._view))
        self._beams, self._displays = BeamPainter(), DisplayPainter()
        self._glow_painter = GlowPainter()
        self._masks, self._kept = Masks(), KeptDoors()
        self._live_doors: set[Door] = set()
        self._glows: dict[str, Rgb] = {name: room.glow for name, room in self._rooms.items()}
        self._occluders: dict[int, Occluders] = {}  # by the number of their pane
        self._software, self._frames = is_software(), 0
        self._rehearsed_s = math.inf

    def set_quality(self, quality: Quality) -> None:
        """Between frames."""
        before, self._quality = self._quality, quality
        if (before.samples, before.resolution) != (quality.samples, quality.resolution):
            self._remake_targets(self.target.size)
        self._exhibits.set_quality(quality)
        self._outdoors.set_quality(quality)
        self._figures.fine = quality.fine_figures

    def keep_only(self, models: Collection[Model]) -> None:
        """Free what the GPU holds for every other figure."""
        self._figures.keep_only(models)

    def draw(self, scene: Scene) -> None:
        """Into `target`."""
        if scene.size != self.target.size:
            self._remake_targets(scene.size)
        most_live = None if scene.complete else self._quality.live_doors
        vistas = [
            plan_vista(self._park, self._shrunk(pane), most_live, self._live_doors)
            for pane in scene.panes
        ]
        self._live_doors = {each.door for vista in vistas for each in vista if each.door}
        self._begin_frame(scene, vistas)
        sizes = [(pane.left, pane.top, pane.width, pane.height) for pane in scene.panes]
        filled = (0, 0, *scene.size) in sizes and not scene.complete
        self._stage.begin(None if filled else (*Colour.CREAM.rgb, 1.0))
        gl.glFlush()
        gl.glEnable(gl.GL_SCISSOR_TEST)
        for number, vista in enumerate(vistas):
            self._draw_vista(vista, self._stage.size[1], scene, number, on_wall=True)
        gl.glDisable(gl.GL_SCISSOR_TEST)
        self._end_frame(scene, vistas)
        if self._stage is not self.target:
            self._stage.resolve()
            self._stage.stretch_over(self.target)
        self._labels.draw(scene.labels, scene.size)
        self.target.resolve()
        check_errors()

    def _make_targets(self, size: Size) -> None:
        quality = self._quality
        if quality.resolution == 1:
            self._stage = self.target = Target(size, quality.samples)
        else:
            self.target = Target(size, depth=False)
            width, height = (math.ceil(side * quality.resolution) for side in size)
            self._stage = Target((width, height), quality.samples)

    def _remake_targets(self, size: Size) -> None:
        old = {self.target, self._stage}
        self._make_targets(size)
        for target in old:
            target.free()

    def _shrunk(self, pane: Pane) -> Pane:
        if self._stage is self.target:
            return pane
        across, down = (a / b for a, b in zip(self._stage.size, self.target.size, strict=True))
        left, top = round(pane.left * across), round(pane.top * down)
        width = max(round((pane.left + pane.width) * across) - left, 1)
        height = max(round((pane.top + pane.height) * down) - top, 1)
        return replace(pane, left=left, top=top, width=width, height=height)

    def _detail(self, wall_pane: Pane) -> float:
        return float(self._quality.detail * min(wall_pane.height / USUAL_HEIGHT_PX, 1.5) ** 0.8)

    def _begin_frame(self, scene: Scene, vistas: list[Vista]) -> None:
        """What is drawn elsewhere than on the wall: shadows, lakes and the pictures of doors."""
        if scene.complete:
            self._expect(scene.panes, vistas)
            self._occluders.clear()
        self._exhibits.begin_frame(scene.park_time_s or scene.time_s, complete=scene.complete)
        self._kept.begin_frame()
        for number, vista in enumerate(vistas):
            for each in vista:
                self._kept.note(number, each.view, each.kept)
        due = [] if scene.complete else self._kept.due(scene.time_s, self._quality.live_doors or 1)
        beyond = [each.view for vista in vistas for each in vista if each.door]
        beyond.sort(key=lambda view: -math.prod(view.scissor(0)[2:]))
        views = [*(vista.view for vista in vistas), *beyond]
        lighting = outdoor_lighting(scene.hour)
        self._glows[PARK_LOCALE] = lighting.haze
        to_light = {name: normalised(room.air.to_key) for name, room in self._rooms.items()}
        if not self._quality.live_shadows:
            to_light[PARK_LOCALE] = lighting.to_sun
        self._figures.pose(scene.bodies, views, to_light)
        outdoor_views = [view for view in views if view.camera.locale == PARK_LOCALE]
        # Each takes shadow maps and a mirror. The smallest doors of a still go without.
        del outdoor_views[len(vistas) * (self._quality.live_doors + 2) :]
        if outdoor_views or any(picture.door.to == PARK_LOCALE for picture in due):
            self._outdoors.begin_frame(
                outdoor_views, scene.time_s, scene.hour, self._cast, self._reflect, scene.complete
            )
        for picture in due:
            assert picture.target and picture.view
            vista = Vista(picture.view, kept=doors_in_view(self._park, picture.view))
            picture.target.begin()
            self._draw_vista(vista, picture.view.height, scene, picture.pane_number)

    def _end_frame(self, scene: Scene, vistas: list[Vista]) -> None:
        """What only later frames need, while a CPU's other threads finish this one."""
        gl.glFlush()
        self._outdoors.end_frame()
        if self._frames % LOOK_AHEAD_EVERY == 0:
            self._expect(scene.panes, vistas)
        self._frames += 1
        self._exhibits.end_frame()
        if self._frames % REHEARSE_EVERY == 0 and not scene.complete:
            since_s, self._rehearsed_s = scene.time_s - self._rehearsed_s, scene.time_s
            for _ in range(round(min(max(since_s / REHEARSAL_S, 1), MOST_REHEARSED))):
                self._exhibits.rehearse(self._outdoors.sprites)
                self._exhibits.load_ahead()

    def _expect(self, panes: Sequence[Pane], vistas: list[Vista]) -> None:
        """Pictures are read for all round each camera, and beyond the doors that it is near."""
        lookouts = []
        for pane, vista in zip(panes, vistas, strict=True):
            here, detail = vista.view.camera, self._detail(pane)
            reach_m = DOORS_AHEAD_M[here.locale == PARK_LOCALE]
            doors = self._park.locales[here.locale].doors_near(here.eye, reach_m)
            for camera in (here, *(camera_beyond(door, here) for door in doors)):
                lookouts.append(Lookout(replace(vista.view, camera=camera), detail, all_round=True))
            lookouts += [Lookout(each.view, detail, all_round=False) for each in vista if each.door]
        self._exhibits.expect(lookouts)

    def _cast(self, sight: Sight) -> None:
        self._exhibits.cast(PARK_LOCALE, sight, self._quality.detail, self._outdoors.sprites)
        if self._quality.live_shadows:
            self._figures.cast(sight, PARK_LOCALE)

    def _reflect(self, pane: Pane, detail: float) -> None:
        night = self._view.lighting.night
        self._exhibits.draw(pane, detail, self._outdoors.sprites, night, rough=True)

    def _draw_vista(
        self, vista: Vista, height_px: int, scene: Scene, pane_number: int, *, on_wall: bool = False
    ) -> None:
        """Its outline has been opened. What is beyond its doors goes first, and is then sealed."""
        view = vista.view
        gl.glViewport(view.left, height_px - view.top - view.height, view.width, view.height)
        gl.glEnable(gl.GL_DEPTH_TEST)
        gl.glEnable(gl.GL_CULL_FACE)
        for beyond in vista.live:
            gl.glScissor(*beyond.view.scissor(height_px))
            self._masks.open(beyond.outline)
            self._draw_vista(beyond, height_px, scene, pane_number)
        gl.glScissor(*view.scissor(height_px))
        if vista.live:
            self._masks.open(vista.outline)
        for beyond in vista.live:
            assert beyond.outline is not None
            self._masks.seal(beyond.outline)

        wall_pane, room = scene.panes[pane_number], self._rooms.get(view.camera.locale)
        detail = self._detail(wall_pane)
        if room:
            room.enter(self._view)
        else:
            self._outdoors.enter(view)
        self._view.look(view, height_px, scene.time_s)
        night = self._view.lighting.night
        before = self._occluders.pop(pane_number, None) if on_wall else None
        occluders = before if before and before.serve(view) else None
        self._exhibits.draw(view, detail, self._outdoors.sprites, night)
        if not room:
            self._outdoors.draw(view, detail, occluders)
        self._figures.outline()
        self._kept.draw(pane_number, vista.kept, self._glows)
        if room:
            self._masks.backdrop(room.air.backdrop)
        if on_wall and not room and self._software and not self._quality.samples:
            self._occluders[pane_number] = Occluders.of(view, height_px)
        self._displays.draw([d for d in scene.displays if not d.on_a_body], view, scene.size[1])
        self._figures.draw_shadows(view)
        gl.glFlush()
        if not room and (view.threshold is None or view.height > GRASS_FROM_PX):
            self._outdoors.draw_undergrowth(view, detail)
        self._figures.draw(view, wall_pane)
        self._displays.draw([d for d in scene.displays if d.on_a_body], view, scene.size[1])
        self._exhibits.draw_effects(view, detail, night)
        self._glow_painter.draw(scene.glows, view, night)
        self._beams.draw(scene.beams, view)
        gl.glEnable(gl.GL_CULL_FACE)
