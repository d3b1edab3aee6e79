"""Draws the exhibits of any locale: each mesh once, for all its copies in view."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from character_data.rotations import Floats
from park_world import PARK_LOCALE
from wall_renderer.buildings.baked import Baked
from wall_renderer.buildings.effects import EffectPainter, Effects
from wall_renderer.buildings.pictures import Pictures
from wall_renderer.buildings.standing import Batches, Standing
from wall_renderer.buildings.store import Picture, Stored
from wall_renderer.drawing.camera import Pane
from wall_renderer.drawing.scene import Quality
from wall_renderer.drawing.view import Sight
from wall_renderer.gpu.api import gl
from wall_renderer.gpu.geometry import Geometry
from wall_renderer.gpu.programs import Program, Unit
from wall_renderer.gpu.textures import Texture

LEAST_RADIUS_PX = 1.2
LEAST_CASTER_RAD = 0.004
AHEAD_M = 12.0  # a rider may be this much nearer to a painting before its picture has been read


class ExhibitPainter:
    """The `View` block says where they are seen from, and in what light."""

    def __init__(
        self, exhibits: Sequence[Stored], locales: Iterable[str], quality: Quality
    ) -> None:
        listed = {
            name: [each for each in exhibits if each.entry.locale == name] for name in locales
        }
        self._standing = {name: Standing(here) for name, here in listed.items()}
        self.effects = {name: Effects(here) for name, here in listed.items()}
        self._effect_painter = EffectPainter()
        self._pictures = Pictures(fine=quality.fine_textures)
        self._fine = quality.live_shadows
        self._loaded: dict[Baked, tuple[Geometry, Texture]] = {}
        self._program = cache(lambda *flags: Program("exhibit.vert", "exhibit.frag", *flags))
        self._time_s = 0.0

    def set_quality(self, quality: Quality) -> None:
        self._fine = quality.live_shadows
        self._pictures.set_fine(quality.fine_textures)

    def expect(self, eyes: Iterable[tuple[str, Floats, float, float]]) -> None:
        """Have pictures ready for each: a locale, an eye, its pixels to the radian, its detail."""
        sides_px: dict[Picture, float] = defaultdict(float)
        for locale, eye, pixels_per_rad, detail in eyes:
            for mesh, gap_m in self._standing[locale].paintings_near(eye, detail):
                assert mesh.canvas and mesh.picture
                side_px = mesh.canvas.side_m * pixels_per_rad / max(gap_m - AHEAD_M, 1.0)
                sides_px[mesh.picture] = max(sides_px[mesh.picture], side_px)
        self._pictures.want(sides_px)

    def begin_frame(self, time_s: float, *, complete: bool) -> None:
        self._time_s = time_s
        self._pictures.load(wait=complete)

    def draw(self, pane: Pane, detail: float, sprites: Texture, *, rough: bool = False) -> None:
        """A `rough` picture, as in a lake, leaves out more of what is small."""
        least_rad = LEAST_RADIUS_PX * (8 if rough else 1) / pane.pixels_per_rad
        batches = self._in_view(pane.camera.locale, pane, detail, least_rad)
        flags = (
            (("OUTDOORS", "FINE") if self._fine else ("OUTDOORS",))
            if pane.camera.locale == PARK_LOCALE
            else ()
        )
        painted = [batch for batch in batches if batch[0].canvas]
        # Paintings go first, so that what they lie on is never shaded.
        self._paint([batch for batch in painted if not batch[0].canvas.cut_out], "PAINTED", *flags)
        self._draw([batch for batch in batches if not batch[0].canvas], *flags)
        gl.glEnable(gl.GL_SAMPLE_ALPHA_TO_COVERAGE)
        self._paint(
            [batch for batch in painted if batch[0].canvas.cut_out], "PAINTED", "CUT_OUT", *flags
        )
        sprites.bind(Unit.IMAGE)
        self._draw(batches, "CARDS", "CUT_OUT", *flags)
        gl.glDisable(gl.GL_SAMPLE_ALPHA_TO_COVERAGE)

    def cast(self, locale: str, sight: Sight, detail: float, sprites: Texture) -> None:
        """Depth alone, for shadows."""
        batches = self._in_view(locale, sight, detail, LEAST_CASTER_RAD, casting=True)
        self._draw(batches, "CASTING")
        sprites.bind(Unit.IMAGE)
        self._draw(batches, "CASTING", "CARDS", "CUT_OUT")

    def draw_effects(self, pane: Pane, detail: float, night: float) -> None:
        self._effect_painter.draw(self.effects[pane.camera.locale], pane, detail, night)

    def _in_view(
        self, locale: str, sight: Sight, detail: float, least_rad: float, casting: bool = False
    ) -> Batches:
        self._standing[locale].move(self._time_s)
        return self._standing[locale].in_view(sight, detail, least_rad, casting)

    def _paint(self, batches: Batches, *flags: str) -> None:
        gl.glEnable(gl.GL_POLYGON_OFFSET_FILL)
        self._draw(batches, *flags)
        gl.glDisable(gl.GL_POLYGON_OFFSET_FILL)

    def _draw(self, batches: Batches, *flags: str) -> None:
        cards, painted, bound = "CARDS" in flags, "PAINTED" in flags, None
        for mesh, copies in batches:
            level = mesh.level
            first, count = (
                (level.first + level.solid, level.foliage) if cards else (level.first, level.solid)
            )
            if not count:
                continue
            geometry, light_map = self._loaded.get(mesh.baked) or self._load(mesh.baked)
            if bound is None:
                self._program(*flags).use()
            if light_map is not bound:
                (bound := light_map).bind(Unit.BAKED)
            if painted and mesh.canvas and mesh.picture:
                self._pictures.bind(mesh.picture)
                gl.glPolygonOffset(-0.6 - 0.08 * mesh.canvas.layer, -6.0 - 3 * mesh.canvas.layer)
            geometry.draw_instances(copies, first, count)

    def _load(self, baked: Baked) -> tuple[Geometry, Texture]:
        position, normal, card, map_uv = np.split(baked.vertices, (3, 7, 11), axis=1)
        geometry = Geometry([position, normal, baked.paints, card, map_uv], baked.triangles)
        # Making a texture takes the unit that the leaves' sprites may be bound to.
        gl.glActiveTexture(gl.GL_TEXTURE0 + Unit.IMAGE)
        image = int(gl.glGetIntegerv(gl.GL_TEXTURE_BINDING_2D))
        self._loaded[baked] = geometry, Texture(baked.light_map)
        gl.glBindTexture(gl.GL_TEXTURE_2D, image)
        return self._loaded[baked]
