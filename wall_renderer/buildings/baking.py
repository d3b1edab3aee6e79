"""Bakes an exhibit's light into one map: shade in corners, pools of lamplight, and one bounce."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from character_data.rotations import Floats, normalised, rotate
from park_world.things import as_xyz
from wall_renderer.buildings.baked import (
    BRIGHTEST_LAMPLIGHT,
    MOST_LOOKS,
    Baked,
    Canvas,
    Level,
    Part,
)
from wall_renderer.buildings.charts import Atlas, Indices, lay_flat, row_numbers, spread
from wall_renderer.buildings.meshes import Draft, bounding_sphere, drafts, placed
from wall_renderer.buildings.tracing import BULB_M, Points, Radiance, Tracer
from wall_renderer.scenery.exhibit import Exhibit, Light, Painting
from wall_renderer.scenery.shapes import Shape, join

COARSENESS = (1.0, 2.5, 6.0)  # of the texels of each level of detail
SHINES = 0.95  # what glows this much needs no light
BOUNCE = 0.9
_LIFT_M = 0.012
_NOTHING = Exhibit(())


@dataclass(frozen=True, eq=False)
class Setting:
    """Where an exhibit is baked."""

    most_texels: int
    shelter: float  # how much a roof darkens what is well below it
    on_ground: bool = False  # which is level with its origin
    neighbours: Exhibit = _NOTHING  # they shade it and light it, and are drawn by others


@dataclass(frozen=True, eq=False)
class _Soup:
    """Every level of every part, as one shape. The rest has a row for each triangle."""

    shape: Shape
    parts: Indices
    levels: Indices
    foliage: NDArray[np.bool_]

    def at_corners(self, values: Floats) -> Floats:
        return values[self.shape.triangles]


def is_cut_out(painting: Painting) -> bool:
    return painting.pixels.shape[2] == 4 and bool(painting.pixels[..., 3].min() < 128)


def bake(exhibit: Exhibit, setting: Setting) -> Baked:
    parts = drafts(exhibit)
    runs = [
        (shape, number, level, is_foliage)
        for number, part in enumerate(parts)
        for level, look in enumerate(part.piece.looks[:MOST_LOOKS])
        for is_foliage, shape in enumerate((look.solid, look.foliage))
        if shape and len(shape.triangles)
    ]
    labels = np.repeat([run[1:] for run in runs], [len(run[0].triangles) for run in runs], axis=0)
    soup = _Soup(join(run[0] for run in runs), labels[:, 0], labels[:, 1], labels[:, 2] > 0)
    glows = soup.at_corners(soup.shape.glow).min(axis=1)
    corners = soup.at_corners(soup.shape.positions)
    coarseness = np.where(
        glows >= SHINES, 8.0, np.take(COARSENESS, soup.levels) * _remoteness(corners)
    )
    atlas = lay_flat(
        corners, soup.parts * MOST_LOOKS + soup.levels, coarseness, setting.most_texels
    )
    light_map = _light_map(
        soup, atlas, parts, (*exhibit.lights, *setting.neighbours.lights), setting
    )
    vertices, paints, triangles = _welded(soup, (atlas.corners + 0.5) / atlas.charts.shape[::-1])
    described = tuple(_described(soup, parts))
    copies = [
        _lit_copies(draft, part, exhibit.lights)
        for draft, part in zip(parts, described, strict=True)
    ]
    return Baked(
        vertices,
        paints,
        triangles,
        light_map,
        described,
        np.concatenate(copies, dtype=np.float32),
        _light_rows(exhibit.lights, corners[glows > 0.3].mean(axis=1)),
        exhibit.jets,
        exhibit.air,
    )


def _remoteness(corners: Floats) -> Floats:
    """Riders look most at floors, and least at what is high up or faces down."""
    upward = normalised(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))[
        :, 1
    ]
    high = np.interp(corners[..., 1].min(axis=1), (2.0, 9.0), (1.0, 2.0))
    factors: Floats = high * np.interp(upward, (-0.9, -0.5, 0.5, 0.9), (1.6, 1.0, 1.0, 0.55))
    return factors


def _light_map(
    soup: _Soup, atlas: Atlas, parts: list[Draft], lights: Sequence[Light], setting: Setting
) -> NDArray[np.uint8]:
    """Each level of detail is lit among its like, and a part that is not in place by itself."""
    points, corners = _points(soup, atlas), soup.at_corners(soup.shape.positions)
    glows = soup.at_corners(soup.shape.glow).mean(axis=1)
    clear = np.array([bool(part.painting and is_cut_out(part.painting)) for part in parts])
    opaque = ~soup.foliage & ~clear[soup.parts] & (glows < 0.3)
    last_levels = np.array([len(part.piece.looks) - 1 for part in parts])[soup.parts]
    stages = np.where([part.in_place for part in parts], -1, np.arange(len(parts)))[soup.parts]
    albedos = soup.at_corners(soup.shape.colours).mean(axis=1) ** 2
    beside = _neighbours(setting)

    values = np.zeros((atlas.charts.size, 4), dtype=np.float32)
    known = np.zeros(atlas.charts.size, dtype=bool)
    values[:, 3] = 1.0
    for stage, level in sorted(set(zip(stages.tolist(), soup.levels.tolist(), strict=True))):
        here = stages == stage
        blocking = here & opaque & (soup.levels == np.minimum(level, last_levels))
        others = beside if stage < 0 else beside[:0]
        tracer = Tracer(np.concatenate([corners[blocking], others]))
        rows = np.flatnonzero((here & (soup.levels == level))[atlas.triangles])
        texels, radiance = atlas.sampled[rows], None
        if stage < 0 and lights:
            values[texels, :3] = tracer.lamplight(points[rows], lights)
            leaving = np.zeros_like(values[:, :3])
            leaving[atlas.sampled] = (
                values[atlas.sampled, :3].clip(0, 1.5) * albedos[atlas.triangles]
            )
            where = np.pad(atlas.corners[blocking] @ (1, 1j), ((0, len(others)), (0, 0)))
            radiance = Radiance(leaving.reshape(*atlas.charts.shape, 3), where.T.astype("c8", "C"))
        seen, buried = tracer.surroundings(points[rows], setting.shelter, radiance)
        if stage < 0 and setting.on_ground:
            seen[:, 3] *= _clear_of_ground(points[rows])
        values[texels, :3] += BOUNCE * seen[:, :3]
        values[texels, 3], known[texels] = seen[:, 3], ~buried
    shape = atlas.charts.shape
    smooth = spread(values.reshape(*shape, 4), known.reshape(shape), atlas.charts)
    smooth[..., :3] = np.sqrt(smooth[..., :3] / BRIGHTEST_LAMPLIGHT)
    return np.asarray(smooth.clip(0, 1) * 255 + 0.5, dtype=np.uint8)


def _points(soup: _Soup, atlas: Atlas) -> Points:
    """A little in from the edges of faces, so that none lies in the wall that its floor meets."""
    vertices = soup.shape.triangles[atlas.triangles]
    corners = soup.shape.positions[vertices]
    positions = np.einsum("pc,pci->pi", atlas.weights, corners)
    normals = normalised(np.einsum("pc,pci->pi", atlas.weights, soup.shape.normals[vertices]))
    inward = corners.mean(axis=1) - positions
    positions += inward * np.minimum(0.03 / (np.linalg.norm(inward, axis=1) + 1e-9), 0.5)[:, None]
    faces = normalised(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))
    # The back of a cloth keeps the normals of its front.
    turned = (faces * normals).sum(axis=1, keepdims=True) < 0
    normals = np.where(turned & ~soup.foliage[atlas.triangles, None], -normals, normals)
    return Points(positions + normals * _LIFT_M, normals, atlas.phases)


def _neighbours(setting: Setting) -> Floats:
    shapes = [
        placed(solid, piece.copies)
        for piece in setting.neighbours.pieces
        if (solid := piece.looks[0].solid)
    ]
    solids = [s.positions[s.triangles[s.glow[s.triangles[:, 0]] < 0.3]] for s in shapes]
    return np.concatenate([np.zeros((0, 3, 3)), *solids])


def _clear_of_ground(points: Points) -> Floats:
    """The ground hides the lower half of the view from what stands on it."""
    closeness = np.clip(1 - np.abs(points.positions[:, 1]) / 1.1, 0, 1) ** 2
    share: Floats = 1 - 0.7 * closeness * (1 - points.normals[:, 1]) / 2
    return share


def _welded(
    soup: _Soup, map_uvs: Floats
) -> tuple[NDArray[np.float32], NDArray[np.uint8], NDArray[np.uint32]]:
    shape, corners = soup.shape, soup.shape.triangles.ravel()
    columns = np.column_stack([shape.positions, shape.normals, shape.glow, shape.cards])[corners]
    vertices = np.column_stack([columns, map_uvs.reshape(-1, 2)]).astype(np.float32)
    paints = np.rint(np.column_stack([shape.colours, shape.sway]).clip(0, 1) * 255)[corners]
    numbers = row_numbers(np.column_stack([np.rint(vertices * 5000), paints]))
    firsts = np.unique(numbers, return_index=True)[1]
    # In their old order, which keeps a triangle's corners near each other in memory.
    order = np.argsort(firsts)
    triangles = np.argsort(order)[numbers].reshape(-1, 3).astype(np.uint32)
    return vertices[firsts[order]], paints[firsts[order]].astype(np.uint8), triangles


def _described(soup: _Soup, parts: list[Draft]) -> list[Part]:
    runs = (soup.parts * MOST_LOOKS + soup.levels) * 2 + soup.foliage
    counts = np.bincount(runs, minlength=len(parts) * MOST_LOOKS * 2).reshape(-1, MOST_LOOKS, 2)
    firsts = np.cumsum(counts).reshape(counts.shape) - counts
    canvases = dict(enumerate(_canvases([part.painting for part in parts if part.painting])))
    described = []
    for number, piece in enumerate(part.piece for part in parts):
        levels = tuple(
            Level(int(firsts[number, n, 0]), *counts[number, n].tolist(), within_m=look.within_m)
            for n, look in enumerate(piece.looks[:MOST_LOOKS])
        )
        centre, radius_m = bounding_sphere(piece)
        leaves = piece.looks[0].foliage
        radius_m += float(np.abs(leaves.cards[:, :2]).max(initial=0)) if leaves else 0.0
        canvas = canvases.get(number)
        casts = not canvas.cut_out if canvas else piece.casts_shadow
        count = len(piece.copies)
        described.append(
            Part(levels, count, as_xyz(centre), radius_m, casts, piece.movement, canvas)
        )
    return described


def _canvases(paintings: list[Painting]) -> list[Canvas]:
    boxes = [(each.corners.min((0, 1)) - 0.02, each.corners.max((0, 1))) for each in paintings]
    canvases: list[Canvas] = []
    for number, (painting, (low, high)) in enumerate(zip(paintings, boxes, strict=True)):
        under = [
            canvas.layer
            for canvas, (least, most) in zip(canvases, boxes, strict=False)
            if (low < most).all() and (least < high).all()
        ]
        area_m2, pictures = (_area(each) for each in (painting.corners, painting.uvs))
        side_m = float(np.sqrt(area_m2 / max(pictures, 1e-9)))
        canvases.append(Canvas(number, side_m, max(under, default=-1) + 1, is_cut_out(painting)))
    return canvases


def _area(corners: Floats) -> float:
    sides = np.pad(corners[:, 1:] - corners[:, :1], ((0, 0), (0, 0), (0, 3 - corners.shape[2])))
    return float(np.linalg.norm(np.cross(sides[:, 0], sides[:, 1]), axis=1).sum() / 2)


def _lit_copies(draft: Draft, part: Part, lights: Sequence[Light]) -> Floats:
    """A part that is not in place takes the light at its centre, all over."""
    copies = np.pad(draft.piece.copies, ((0, 0), (0, 1), (0, 0)))
    if not draft.in_place:
        centres = copies[:, 0, :3] + rotate(copies[:, 1], part.centre) * copies[:, 0, 3:]
        points = Points(centres, 0 * centres, np.zeros(len(copies), dtype=np.intp))
        copies[:, 2, :3] = Tracer(np.zeros((0, 3, 3))).lamplight(points, lights)
    return copies


def _light_rows(lights: Sequence[Light], glowing: Floats) -> NDArray[np.float32]:
    def has_bulb(light: Light) -> bool:
        return bool((np.linalg.norm(glowing - light.position, axis=1) < 1.5 * BULB_M).any())

    rows = [(*light.position, light.reach_m, *light.colour, has_bulb(light)) for light in lights]
    return np.array(rows, dtype=np.float32).reshape(-1, 8)


def without_pictures(exhibit: Exhibit) -> Exhibit:
    """Each painting as one rough pixel: all that baking needs, and the same for a changed title."""

    def plain(painting: Painting) -> Painting:
        colour = painting.pixels[::3, ::3, :3].mean(axis=(0, 1)) // 64 * 64 + 32
        pixel = np.array([[(*colour, 0 if is_cut_out(painting) else 255)]], dtype=np.uint8)
        return replace(painting, pixels=pixel)

    return replace(exhibit, paintings=tuple(map(plain, exhibit.paintings)))
