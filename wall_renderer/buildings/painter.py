"""Draws the exhibits of any locale: each mesh once, for all its copies in view."""

import math
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from park_world import PARK_LOCALE
from wall_renderer.baking.baked import GRAINS_M, Baked
from wall_renderer.buildings.effects import EffectPainter, Effects
from wall_renderer.buildings.pictures import Pictures
from wall_renderer.buildings.standing import Batches, Lookout, Mesh, Standing
from wall_renderer.buildings.store import Picture, Stored
from wall_renderer.drawing.camera import Pane
from wall_renderer.drawing.scene import Quality
from wall_renderer.drawing.view import Sight
from wall_renderer.gpu.api import gl
from wall_renderer.gpu.geometry import Geometry
from wall_renderer.gpu.programs import Program, Unit
from wall_renderer.gpu.textures import Texture

LEAST_RADIUS_PX = 1.5
LEAST_CASTER_RAD = 0.003
LIFT_PX = 0.4  # a painting wins over what is this much of a pixel's depth in front of it
# A door as the near plane tilts all depths, and the more steeply the nearer the eye is. By how near
# that is in metres, in few steps, because llvmpipe compiles code anew for each polygon offset.
LIFTS_PX = {3.0: 0.05 * LIFT_PX, 12.0: 0.25 * LIFT_PX, math.inf: LIFT_PX}
ROUGHNESS = 6.0
MAPPED_WITHIN_M = {False: 45.0, True: 110.0}  # by day, and when lamps make pools of light
AHEAD_M = 12.0  # a rider may be this much nearer to a painting before its picture has been read
LOADED_AHEAD = 2  # exhibits at a time
_LEAVES = ("CARDS", "CUT_OUT", "BY_VERTEX")
# In the order that shades a pixel least often: small things stand before paintings, and those lie
# on broad faces. Of paintings that are lit by the vertex, most are far away.
_PASSES = (
    *(("BY_VERTEX",), _LEAVES, ("PAINTED", "CUT_OUT"), ("PAINTED",), ()),
    *(("PAINTED", "CUT_OUT", "BY_VERTEX"), ("PAINTED", "BY_VERTEX")),
)
_Draw = tuple[Mesh, NDArray[np.float32], int, int]  # its copies, first triangle and count


class _Lift(NamedTuple):
    """What keeps paintings before the faces that they lie on, and each layer before the last."""

    px: float
    layer_rad: float
    layer_depth: float

    @classmethod
    def within(cls, pane: Pane) -> "_Lift":
        layer_rad = 0.2 * LIFT_PX / pane.pixels_per_rad
        if pane.threshold is None:
            return cls(LIFT_PX, layer_rad, 4e-7)
        before_m = -float(pane.threshold[:3] @ pane.camera.eye + pane.threshold[3])
        return cls(
            next(px for up_to_m, px in LIFTS_PX.items() if before_m < up_to_m), layer_rad, 6e-6
        )


_NO_LIFT = _Lift(0.0, 0.0, 0.0)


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
        self.set_quality(quality)
        self._unloaded = {each.baked: each.read_surfaces for each in exhibits}
        self._loaded: dict[Baked, tuple[Geometry, Texture]] = {}
        self._program = cache(lambda *flags: Program("exhibit.vert", "exhibit.frag", *flags))
        self._painting: Mesh | None = None  # any that has been drawn
        self._time_s = 0.0

    def set_quality(self, quality: Quality) -> None:
        self._fine = quality.live_shadows
        self._pixel = 0.4 if quality.samples else 1.0  # samples show what is finer than a pixel
        self._pictures.set_fine(quality.fine_textures)
        lights = [("FINE",)] if self._fine else [(), ("DAYLIT",)]
        places = [(), *(("OUTDOORS", *light) for light in lights)]
        self._unrehearsed = [
            ((*flags, *place), px)
            for px in sorted(LIFTS_PX.values())
            for place in places
            for flags in _PASSES
            if "PAINTED" in flags or px == LIFT_PX
        ]

    def expect(self, lookouts: Iterable[Lookout]) -> None:
        """Have their pictures ready, and let the others go."""
        sides_px: dict[Picture, float] = defaultdict(float)
        for lookout in lookouts:
            pixels_per_rad = lookout.view.pixels_per_rad
            for mesh, gap_m in self._standing[lookout.view.camera.locale].paintings_for(lookout):
                assert mesh.canvas and mesh.picture
                side_px = mesh.canvas.side_m * pixels_per_rad / max(gap_m - AHEAD_M, 1.0)
                sides_px[mesh.picture] = max(sides_px[mesh.picture], side_px)
        self._pictures.want(sides_px)

    def begin_frame(self, time_s: float, *, complete: bool) -> None:
        self._time_s = time_s
        if complete:
            self._pictures.load(wait=True)

    def end_frame(self) -> None:
        self._pictures.load(wait=False)

    def rehearse(self, sprites: Texture) -> None:
        """A driver compiles a program when it is first used. This uses one more, unseen."""
        if self._unrehearsed and self._painting:
            unseen = (self._painting, np.zeros((1, 3, 4), dtype=np.float32), 0, 1)
            flags, px = self._unrehearsed.pop()
            self._draw([unseen], sprites, *flags, lift=_NO_LIFT._replace(px=px))

    def load_ahead(self) -> None:
        """A few more meshes, so that no later frame waits for the disk or takes more memory."""
        for baked in list(islice(self._unloaded, LOADED_AHEAD)):
            self._load(baked)

    def draw(
        self, pane: Pane, detail: float, sprites: Texture, night: float, *, rough: bool = False
    ) -> None:
        """A `rough` picture, as in a lake, leaves out more of what is small."""
        pixel_rad = (ROUGHNESS if rough else self._pixel) / pane.pixels_per_rad
        outdoors = pane.camera.locale == PARK_LOCALE
        mapped_within_m = MAPPED_WITHIN_M[night > 0] * detail if outdoors else math.inf
        fine = self._fine and not rough
        passes: dict[tuple[str, ...], list[_Draw]] = {flags: [] for flags in _PASSES}
        for mesh, copies, gap_m in self._in_view(pane.camera.locale, pane, detail, pixel_rad):
            level, canvas = mesh.level, mesh.canvas
            kind = () if not canvas else ("PAINTED", "CUT_OUT") if canvas.cut_out else ("PAINTED",)
            solid = level.solids[bisect(GRAINS_M, max(gap_m, 0) * pixel_rad) - 1]
            mapped = solid if fine else level.broad * (gap_m < mapped_within_m and not rough)
            if mapped:
                passes[kind].append((mesh, copies, level.first, mapped))
            if solid > mapped:
                passes[*kind, "BY_VERTEX"].append(
                    (mesh, copies, level.first + mapped, solid - mapped)
                )
            if level.foliage:
                passes[_LEAVES].append((mesh, copies, level.first + level.solids[0], level.foliage))
        passes["PAINTED",].sort(key=lambda draw: -draw[0].canvas.layer if draw[0].canvas else 0)
        light = ("FINE",) if fine else () if night else ("DAYLIT",)
        place, lift = ("OUTDOORS", *light) if outdoors else (), _Lift.within(pane)
        for flags, draws in passes.items():
            if draws:
                self._draw(draws, sprites, *flags, *place, lift=lift)
                gl.glFlush()  # A CPU's other threads can start on them.

    def cast(self, locale: str, sight: Sight, detail: float, sprites: Texture) -> None:
        """Depth alone, for shadows."""
        batches = self._in_view(locale, sight, detail, LEAST_CASTER_RAD, casting=True)
        grain = 0 if self._fine else 2
        solids = [(m, copies, m.level.first, m.level.solids[grain]) for m, copies, _ in batches]
        self._draw(solids, sprites, "CASTING")
        if leaves := [
            (mesh, copies, mesh.level.first + mesh.level.solids[0], mesh.level.foliage)
            for mesh, copies, _ in batches
            if mesh.level.foliage
        ]:
            self._draw(leaves, sprites, "CASTING", *_LEAVES)

    def draw_effects(self, pane: Pane, detail: float, night: float) -> None:
        self._effect_painter.draw(self.effects[pane.camera.locale], pane, detail, night)

    def _in_view(
        self, locale: str, sight: Sight, detail: float, pixel_rad: float, casting: bool = False
    ) -> Batches:
        self._standing[locale].move(self._time_s)
        return self._standing[locale].in_view(sight, detail, LEAST_RADIUS_PX * pixel_rad, casting)

    def _load(self, baked: Baked) -> None:
        read = self._unloaded.pop(baked)()
        attributes = [*np.split(read.vertices, (3, 7), axis=1), *read.paints.swapaxes(0, 1)]
        self._loaded[baked] = Geometry(attributes, read.triangles), Texture(read.light_map)

    def _draw(
        self, draws: list[_Draw], sprites: Texture, *flags: str, lift: _Lift = _NO_LIFT
    ) -> None:
        for baked in {draw[0].baked for draw in draws} - self._loaded.keys():
            self._load(baked)
        program = self._program(*flags)
        program.use()
        gl.glPolygonOffset(-lift.px, -6.0)
        layer = None
        sprites.bind(Unit.IMAGE)
        painted, mapped = "PAINTED" in flags, "BY_VERTEX" not in flags
        switches = [gl.GL_POLYGON_OFFSET_FILL] * painted
        switches += [gl.GL_SAMPLE_ALPHA_TO_COVERAGE] * ("CUT_OUT" in flags)
        for switch in switches:
            gl.glEnable(switch)
        for mesh, copies, first, count in draws:
            geometry, light_map = self._loaded[mesh.baked]
            if mapped:
                light_map.bind(Unit.BAKED)
            if painted and mesh.canvas and mesh.picture:
                self._pictures.bind(mesh.picture)
                self._painting = mesh
                if layer != mesh.canvas.layer:
                    layer = mesh.canvas.layer
                    program.use(lift=(layer * lift.layer_rad, layer * lift.layer_depth))
            geometry.draw_instances(copies, first, count)
        for switch in switches:
            gl.glDisable(switch)
