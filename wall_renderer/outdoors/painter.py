"""Puts the outdoor painters to work, and keeps shadows and a mirror for each camera."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from character_data.rotations import Floats
from park_world import Park
from wall_renderer.drawing.camera import Pane
from wall_renderer.drawing.occluders import Occluders
from wall_renderer.drawing.scene import Quality
from wall_renderer.drawing.sunlight import outdoor_lighting
from wall_renderer.drawing.view import Sight, View
from wall_renderer.gpu.api import gl
from wall_renderer.gpu.programs import Unit
from wall_renderer.gpu.textures import Texture, drawing_elsewhere
from wall_renderer.outdoors.country import take_outdoors
from wall_renderer.outdoors.lamps import paint_pools
from wall_renderer.outdoors.meadow import Meadow
from wall_renderer.outdoors.mirror import Mirror
from wall_renderer.outdoors.shadows import Cast, Shadows, SunSight
from wall_renderer.outdoors.sheets import Sheet
from wall_renderer.outdoors.sky import Sky, sky_vectors
from wall_renderer.outdoors.terrain import Terrain
from wall_renderer.outdoors.woods import Woods

SAME_CAMERA_WITHIN_M = 40.0
SPARE_OUTLOOKS = 1  # a rider who has gone indoors finds the shadows still there
MIRROR_DETAIL, MIRROR_DETAIL_AT_PX = 0.35, 720  # less for a lower pane
MIRROR_LASTS = 3  # frames, on a CPU
CASTING_DETAIL = {False: 0.01, True: 1.2}  # of trees, by whether shadows are live
Reflect = Callable[[Pane, float], None]


@dataclass(eq=False)
class _Outlook:
    shadows: Shadows
    mirror: Mirror
    eye: Floats


class Outdoors:
    """Each frame: `begin_frame`, then for each view `enter`, `draw` and `draw_undergrowth`.

    Last comes `end_frame`.
    """

    def __init__(self, park: Park, view: View, quality: Quality, lights: Floats) -> None:
        """`lights` is `(lights, 7)`: a position, a reach and a colour."""
        stock, country = take_outdoors(park)
        self._view, self._side_m = view, country.maps.side_m
        self.sprites = Texture(stock.sprites)
        self.sprites.make_mipmaps()
        self._leaves = Sheet(stock.sprites)
        self._maps = {
            Unit.GROUND: Texture(country.maps.ground),
            Unit.MEADOW: Texture(country.maps.meadow),
            Unit.LAMP: Texture(paint_pools(lights, park, self._side_m)),
            Unit.NOISE: Texture(stock.grain, repeat=True),
            Unit.RIPPLE: Texture(stock.ripples, repeat=True),
            Unit.SKY: Texture(stock.clouds, repeat=True),
        }
        self._terrain = Terrain(country.levels, park.land.heights.side_m)
        trees = list(stock.trees.values())
        self._woods = Woods(trees, country.stand, country.far_trees, self.sprites, view)
        self._meadow = Meadow(country.flowers, park.land.heights, self._leaves)
        self._sky = Sky(park)
        self._outlooks: list[_Outlook] = []
        self._of_pane: dict[Pane, _Outlook] = {}
        self._hour, self._time_s, self._turn = 12.0, -math.inf, 0
        self._fine: bool | None = None
        self._put_off: tuple[Cast, Reflect] | None = None
        self.set_quality(quality)

    def set_quality(self, quality: Quality) -> None:
        self._quality, fine = quality, quality.live_shadows
        # A driver compiles a program when it is first used. That must not wait until dusk.
        self._rehearsing = True
        for outlook in self._outlooks:
            outlook.mirror.shrink = quality.mirror_shrink
        self.sprites.make_mipmaps(fine=quality.fine_textures, blocky=True)
        self._maps[Unit.SKY].set_smooth(quality.fine_textures)
        self._maps[Unit.RIPPLE].make_mipmaps(fine=quality.fine_textures, sharpen=0.7)
        self._maps[Unit.NOISE].make_mipmaps(fine=quality.fine_textures, sharpen=0.4, blocky=True)
        for each in (self._leaves, self._woods, self._meadow):
            each.set_quality(quality)
        if fine != self._fine:
            self._fine = fine
            self._keep_outlooks(0)
            for painter in (self._terrain, self._sky):
                painter.set_quality(fine=fine)

    def begin_frame(
        self,
        panes: Sequence[Pane],
        time_s: float,
        hour: float,
        cast: Callable[[Sight], None],
        reflect: Reflect,
        complete: bool = False,
    ) -> None:
        """Draws shadow maps and mirrors for these views, so it changes the framebuffer.

        `cast` and `reflect` draw what else there is in them. A `complete` frame owes nothing to
        those before it, and nor does the first.
        """
        complete = complete or self._time_s == -math.inf
        passed_s = min(abs(time_s - self._time_s), 0.1)
        self._hour, self._time_s = hour % 24, time_s
        self._view.lighting = outdoor_lighting(self._hour)
        self._view.set_sky(sky_vectors(self._hour))
        self._match(panes)
        gl.glEnable(gl.GL_DEPTH_TEST)

        def cast_all(whole: SunSight, tile: SunSight) -> None:
            self._view.project(whole.matrix, whole.centre + 1e4 * whole.axes[2], time_s)
            cast(tile)
            self._woods.cast(tile, *tile.on_the_ground(), CASTING_DETAIL[bool(self._fine)])

        at_once = complete or self._fine
        self._put_off = None if at_once else (cast_all, reflect)
        for pane, outlook in self._of_pane.items():
            if at_once:
                outlook.shadows.draw_whole(pane, cast_all)
            outlook.shadows.fade_in(passed_s)
            outlook.mirror.follow_the_water(passed_s)
            if complete:
                outlook.mirror.assume(water=bool(self._terrain.in_view(pane, 0.0).wet.any()))
            if outlook.mirror.strength and (at_once or outlook.mirror.age > MIRROR_LASTS):
                self._draw_mirror(pane, outlook.mirror, reflect)

    def end_frame(self) -> None:
        """A CPU draws for the frames to come while this one's last pixels are being filled."""
        if not (self._put_off and (views := list(self._of_pane.items()))):
            return
        (cast, reflect), self._put_off = self._put_off, None
        with drawing_elsewhere():
            for pane, outlook in views:
                if outlook.mirror.strength and outlook.mirror.age >= MIRROR_LASTS:
                    self._draw_mirror(pane, outlook.mirror, reflect)
            # One tile a frame, however many cameras there are.
            self._view.lighting = outdoor_lighting(self._hour)
            self._turn = (self._turn + 1) % len(views)
            for pane, outlook in views[self._turn :] + views[: self._turn]:
                if outlook.shadows.draw_a_tile(pane, cast):
                    break

    def _match(self, panes: Sequence[Pane]) -> None:
        """Each pane takes the outlook that was nearest to it. Those in use come first."""
        free, self._of_pane = list(self._outlooks), {}
        for pane in panes:
            if outlook := self._nearest(pane, free):
                free.remove(outlook)
                self._of_pane[pane] = outlook
        for pane in panes:
            if pane not in self._of_pane:
                if len(free) > SPARE_OUTLOOKS:
                    self._of_pane[pane] = free.pop()
                    self._of_pane[pane].shadows.forget()
                else:
                    shadows = Shadows(self._view, live=bool(self._fine))
                    mirror = Mirror(self._quality.mirror_shrink)
                    self._of_pane[pane] = _Outlook(shadows, mirror, pane.camera.eye)
            self._of_pane[pane].eye = pane.camera.eye
        self._outlooks = [*self._of_pane.values(), *free]
        self._keep_outlooks(len(panes) + SPARE_OUTLOOKS + 1)

    @staticmethod
    def _nearest(pane: Pane, outlooks: Sequence[_Outlook]) -> _Outlook | None:
        gaps_m = {outlook: math.dist(outlook.eye, pane.camera.eye) for outlook in outlooks}
        near = [outlook for outlook in outlooks if gaps_m[outlook] < SAME_CAMERA_WITHIN_M]
        return min(near, key=gaps_m.__getitem__, default=None)

    def _keep_outlooks(self, count: int) -> None:
        for outlook in self._outlooks[count:]:
            outlook.shadows.free()
            outlook.mirror.free()
        del self._outlooks[count:]

    def _draw_mirror(self, pane: Pane, mirror: Mirror, reflect: Reflect) -> None:
        """The view from under the water. The water's shader turns it upside down."""
        under, detail = (
            pane.mirrored(),
            MIRROR_DETAIL * self._quality.detail * min(pane.height / MIRROR_DETAIL_AT_PX, 1),
        )
        self.enter(pane)
        mirror.begin(under)
        gl.glEnable(gl.GL_CULL_FACE)
        pixels_per_rad = under.pixels_per_rad / mirror.shrink
        self._view.project(under.matrix, under.camera.eye, self._time_s, pixels_per_rad)
        reflect(under, detail)
        self._woods.draw_near(under, detail, self._leaves)
        patches = self._terrain.in_view(under, detail, seamless=False)
        self._terrain.draw_ground(patches, self._view.lighting.night, plain=True)
        self._woods.draw_far(under, detail)
        self._sky.draw(under, stars=False)

    def enter(self, pane: Pane) -> None:
        """Set the light and the maps for a view, before `View.look`."""
        self._view.lighting = outdoor_lighting(self._hour)
        self._view.cover((-self._side_m / 2,) * 2, self._side_m)
        for unit, texture in self._maps.items():
            texture.bind(unit)
        if outlook := self._of_pane.get(pane) or self._nearest(pane, self._outlooks):
            outlook.shadows.use()
        else:
            self._view.shade(0.0)

    def draw(self, pane: Pane, detail: float, occluders: Occluders | None = None) -> None:
        """All that is solid, nearest first, and then the sky.

        A CPU fills no pixels until it is flushed, and then does so while this goes on.
        """
        self._woods.draw_near(pane, detail, self._leaves)
        gl.glFlush()
        patches = self._terrain.in_view(pane, detail)
        self._terrain.draw_ground(patches, self._view.lighting.night)
        gl.glFlush()
        self._woods.draw_far(pane, detail, occluders)
        if patches.wet.any():
            if outlook := self._of_pane.get(pane):
                mirror = outlook.mirror
                with mirror.counting(pane):
                    mirror.use()
                    self._terrain.draw_water(patches, mirror.strength, mirror.matrix)
            else:
                self._terrain.draw_water(patches, 0.0, pane.matrix)
        if self._rehearsing:
            self._terrain.rehearse()
        self._sky.draw(pane, stars=self._rehearsing or self._view.lighting.night > 0.8)
        gl.glFlush()

    def draw_undergrowth(self, pane: Pane, detail: float) -> None:
        """After the shadows that are laid on the ground. At night, fireflies too."""
        level = self._terrain.bind_finest()
        self._meadow.draw(pane, detail, level)
        if self._rehearsing or self._view.lighting.night:
            self._meadow.draw_fireflies(level)
        self._rehearsing = False
        gl.glFlush()
