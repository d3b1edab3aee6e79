"""The shadows of bodies: a soft blob under each, and the largest ones' silhouettes, draped."""

from collections.abc import Mapping, Sequence

import numpy as np

from character_data.easing import ramp
from character_data.rotations import X_AXIS, Y_AXIS, Floats, cross, normalised
from wall_renderer.drawing.camera import Pane
from wall_renderer.drawing.draping import CELLS, Ground, draped, ground_under
from wall_renderer.drawing.roster import Roster
from wall_renderer.drawing.skins import Skins, cull_backs
from wall_renderer.gpu.api import gl
from wall_renderer.gpu.geometry import unit_square
from wall_renderer.gpu.programs import Program, Unit
from wall_renderer.gpu.textures import Target

TILES_ACROSS = 4  # the shadow texture is a grid of silhouettes, as the light sees them
TILE_PX, FINE_TILE_PX = 96, 256
TILE_MARGIN = 1.08
SILHOUETTE_FADES_IN_PX = (14.0, 24.0)
BLOB_FADES_IN_PX = (4.0, 10.0)
REACH = 3.0  # in radii: a body outside the picture can still throw its shadow into it
LOWEST_LIGHT = 0.24  # the sine of its height


class FigureShadows:
    def __init__(self, skins: Skins) -> None:
        self._skins = skins
        self._silhouette = Program("silhouette.vert", "silhouette.frag")
        self._shadow = Program("shadow.vert", "shadow.frag")
        self._blob = Program("blob.vert", "blob.frag")
        self._cell, self._oval = unit_square(), unit_square()
        self._tiles: dict[int, Target] = {}
        self._grounds: Mapping[str, Ground] = {}
        self._cells: dict[Roster, Floats] = {}

    def cast(
        self,
        rosters: Mapping[str, Roster],
        grounds: Mapping[str, Ground],
        views: Sequence[Pane],
        to_light: Mapping[str, Floats],
        *,
        fine: bool,
    ) -> None:
        """It draws into a target of its own."""
        self._grounds, self._cells = grounds, {}
        sizes_px = {
            name: roster.casting * np.max([roster.sizes_px(view, REACH) for view in own], axis=0)
            for name, roster in rosters.items()
            if name in to_light and (own := [view for view in views if view.camera.locale == name])
        }
        # The last to get a tile is faint, so a shadow does not blink as bodies change places.
        ranked_px = np.sort(np.concatenate([np.zeros(TILES_ACROSS**2 + 1), *sizes_px.values()]))
        least_px = max(ranked_px[-(TILES_ACROSS**2) - 1], SILHOUETTE_FADES_IN_PX[0])
        if ranked_px[-1] <= least_px:
            return
        tile_px = FINE_TILE_PX if fine else TILE_PX
        if tile_px not in self._tiles:
            self._tiles[tile_px] = Target((TILES_ACROSS * tile_px,) * 2, depth=False)
        self._tiles[tile_px].begin()
        gl.glDisable(gl.GL_DEPTH_TEST)
        tile = 0
        for name, own_px in sizes_px.items():
            if len(rows := (own_px > least_px).nonzero()[0]):
                roster, axes = rosters[name], _light_axes(to_light[name])
                boxes = np.array([_snug_box(roster, row, axes) for row in rows])
                tiles = np.column_stack(divmod(tile + np.arange(len(rows)), TILES_ACROSS))
                tile += len(rows)
                level_px = own_px * (1.0 if fine else 0.0) + (0.0 if fine else 0.5 * tile_px)
                for row, box, corner in zip(rows, boxes, (tiles * tile_px).tolist(), strict=True):
                    gl.glViewport(*corner, tile_px, tile_px)
                    self._draw_silhouette(roster, row, box, np.minimum(level_px, own_px))
                cells = np.empty((len(rows), CELLS**2, 8, 4))
                feet = roster.placements[rows, :3, 3]
                cells[:, :, :4] = draped(boxes, feet, axes[2], grounds.get(name))
                cells[:, :, 4:6] = boxes[:, None, :2]
                cells[:, :, 6] = np.column_stack([feet, roster.radii_m[rows]])[:, None]
                strengths = ramp(own_px[rows], least_px, least_px + np.ptp(SILHOUETTE_FADES_IN_PX))
                shares = np.full(len(rows), 1 / TILES_ACROSS)
                cells[:, :, 7] = np.column_stack([tiles, shares, strengths])[:, None]
                self._cells[roster] = cells.reshape(-1, 8, 4)
        gl.glEnable(gl.GL_DEPTH_TEST)
        gl.glEnable(gl.GL_CULL_FACE)
        self._tiles[tile_px].texture.bind(Unit.SHADOW)

    def _draw_silhouette(self, roster: Roster, row: int, box: Floats, sizes_px: Floats) -> None:
        self._silhouette.use(to_box=box)
        for batch in roster.batches(np.array([row]), sizes_px):
            if not batch.part.translucent:
                cull_backs(batch.part)
                self._skins.draw(batch)

    def draw(self, roster: Roster, view: Pane) -> None:
        gl.glEnable(gl.GL_DEPTH_TEST)
        gl.glEnable(gl.GL_BLEND)
        gl.glDisable(gl.GL_CULL_FACE)
        gl.glDepthMask(False)
        gl.glBlendFunc(gl.GL_ZERO, gl.GL_SRC_COLOR)
        if roster in self._cells:
            self._shadow.use()
            self._cell.draw_instances(self._cells[roster].astype(np.float32))
        if len(blobs := _blobs(roster, view, self._grounds.get(view.camera.locale))):
            self._blob.use()
            self._oval.draw_instances(blobs.astype(np.float32))
        gl.glDisable(gl.GL_BLEND)
        gl.glEnable(gl.GL_CULL_FACE)
        gl.glDepthMask(True)


def _light_axes(to_light: Floats) -> Floats:
    """Rows: across the light, up it, and towards it."""
    towards = normalised(np.maximum(to_light, (-1.0, LOWEST_LIGHT, -1.0)))
    across = normalised(cross(Y_AXIS if towards[1] < 0.999 else X_AXIS, towards))
    return np.array([across, cross(towards, across), towards])


def _snug_box(roster: Roster, row: int, axes: Floats) -> Floats:
    """From the world to a box round the body, from -1 to 1, that faces the light."""
    (troupe, member), ends = roster.member(row), []
    for number, model in enumerate(troupe.models):
        posed = troupe.member(member, number)
        if model.is_rigid:
            corners = np.stack(np.meshgrid(*model.box.T, 1.0), axis=-1).reshape(-1, 4)
            ends.append(corners @ posed.matrices[0].T @ axes.T)
        else:
            seen, reach_m = posed.joints @ axes.T, model.reach_m[:, None] * roster.scales[row]
            ends += [seen - reach_m, seen + reach_m]
    points = np.concatenate(ends)
    low, high = points.min(axis=0), points.max(axis=0)
    half_m = np.maximum((high - low) / 2 * TILE_MARGIN, 0.001)
    matrix = np.eye(4)
    matrix[:3, :3] = axes / half_m[:, None]
    matrix[:3, 3] = -(low + high) / 2 / half_m
    return matrix


def _blobs(roster: Roster, view: Pane, locale: Ground | None) -> Floats:
    """`(blobs, 3, 4)`: a middle and a strength, then the half axes of an oval on the ground."""
    sizes_px = roster.sizes_px(view) * roster.casting
    if not len(rows := (sizes_px > BLOB_FADES_IN_PX[0]).nonzero()[0]):
        return np.zeros((0, 3, 4))
    placements, boxes = roster.placements[rows], roster.boxes(rows)
    turns = placements[:, :3, :3]
    feet = placements[:, :3, 3] + (turns @ (boxes.mean(axis=1) * (1, 0, 1))[..., None])[..., 0]
    ground, rises = ground_under(feet, locale)
    halves = (boxes[:, 1] - boxes[:, 0]) / 2
    halves = np.maximum(halves, 0.6 * halves[:, ::2].min(axis=1, keepdims=True))
    axes = (turns * (1.25 * halves + 0.1 * halves[:, 1:2])[:, None]).swapaxes(1, 2)[:, ::2]
    axes[..., 1] = (axes[..., ::2] * rises[:, None]).sum(axis=-1)
    grounded = ramp(feet[:, 1] - ground[:, 1], roster.sizes_m[rows] + 1e-6, 0.0)
    blobs = np.zeros((len(rows), 3, 4))
    blobs[:, 0, :3], blobs[:, 1:, :3] = ground, axes
    blobs[:, 0, 3] = grounded * ramp(sizes_px[rows], *BLOB_FADES_IN_PX)
    return blobs
