"""Turns an exhibit into the arrays that are drawn, with its light baked."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from character_data.rotations import Floats, normalised, rotate
from park_world.things import as_xyz
from wall_renderer.baking.baked import GRAINS_M, MOST_LOOKS, Baked, Canvas, Level, Part, Surfaces
from wall_renderer.baking.charts import Atlas, Indices, lay_flat, row_numbers
from wall_renderer.baking.lighting import CLEAR_FROM_GLOW, Setting, light_map_of
from wall_renderer.baking.meshes import Draft, Soup, bounding_sphere, drafts, is_cut_out
from wall_renderer.baking.tracing import BULB_M, Points, Tracer
from wall_renderer.scenery.exhibit import Exhibit, Light, Painting

COARSENESS = (1.0, 2.5, 6.0)  # of the texels of each level of detail
SHINES = 0.95  # what glows this much needs no light
BROAD_M = (0.9, 0.3)  # a face that is longer and wider than this is lit by the pixel
_GRADES = len(GRAINS_M) + 2  # of triangles in a level: broad, each grain, and foliage


def bake(exhibit: Exhibit, setting: Setting) -> tuple[Baked, Surfaces]:
    parts = drafts(exhibit)
    soup = Soup.of(parts)
    glows = soup.at_corners(soup.shape.glow).min(axis=1)
    corners = soup.at_corners(soup.shape.positions)
    coarseness = np.where(
        glows >= SHINES, 8.0, np.take(COARSENESS, soup.levels) * _remoteness(corners)
    )
    atlas = lay_flat(
        corners, soup.parts * MOST_LOOKS + soup.levels, coarseness, setting.most_texels
    )
    light_map = light_map_of(
        soup, atlas, parts, (*exhibit.lights, *setting.neighbours.lights), setting
    )
    runs = (soup.parts * MOST_LOOKS + soup.levels) * _GRADES + _grades(soup, atlas, glows)
    vertices, paints, triangles = _welded(soup, atlas, light_map, np.argsort(runs, kind="stable"))
    described = tuple(_described(runs, parts))
    copies = [
        _lit_copies(draft, part, exhibit.lights)
        for draft, part in zip(parts, described, strict=True)
    ]
    baked = Baked(
        described,
        np.concatenate(copies, dtype=np.float32),
        _light_rows(exhibit.lights, corners[glows > CLEAR_FROM_GLOW].mean(axis=1)),
        exhibit.jets,
        exhibit.air,
    )
    return baked, Surfaces(vertices, paints, triangles, light_map)


def _remoteness(corners: Floats) -> Floats:
    """Riders look most at floors, and least at what is high up or faces down."""
    upward = normalised(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))[
        :, 1
    ]
    high = np.interp(corners[..., 1].min(axis=1), (2.0, 9.0), (1.0, 2.0))
    factors: Floats = high * np.interp(upward, (-0.9, -0.5, 0.5, 0.9), (1.6, 1.0, 1.0, 0.55))
    return factors


def _grades(soup: Soup, atlas: Atlas, glows: Floats) -> Indices:
    """A wire fades from sight sooner than its area would say, and a bulb much later."""
    lengths_m, widths_m = atlas.faces_m.T
    grains_m = np.minimum(np.sqrt(lengths_m * widths_m), 5 * widths_m) * (1 + 3 * glows)
    fine = len(GRAINS_M) + 1 - np.searchsorted(GRAINS_M, grains_m, side="right")
    broad = (atlas.faces_m > BROAD_M).all(axis=1) & (glows < SHINES)
    return np.where(soup.foliage, _GRADES - 1, np.where(broad, 0, fine))


def _welded(
    soup: Soup, atlas: Atlas, light_map: NDArray[np.uint8], order: Indices
) -> tuple[NDArray[np.float32], NDArray[np.uint8], NDArray[np.uint32]]:
    shape, corners, texels = soup.shape, soup.shape.triangles[order].ravel(), atlas.corners[order]
    map_uvs = (texels.reshape(-1, 2) + 0.5) / atlas.charts.shape[::-1]
    vertices = np.column_stack([shape.positions[corners], shape.cards[corners], map_uvs])
    paints = np.column_stack([shape.normals / 2 + 0.5, shape.glow, shape.colours, shape.sway])
    paints = np.rint(paints.clip(0, 1) * 255)[corners]
    numbers = row_numbers(np.column_stack([np.rint(vertices * 5000), paints]))
    # A corner is the darkest spot of its face, so a vertex takes its light from further in.
    x, y = np.rint(0.5 * texels + 0.5 * texels.mean(axis=1, keepdims=True)).reshape(-1, 2).T
    shares = np.repeat(_areas(texels) + 1e-3, 3)
    sums = [
        np.bincount(numbers, shares * each) for each in light_map[y.astype(int), x.astype(int)].T
    ]
    paints = np.column_stack([paints, np.rint(sums / np.bincount(numbers, shares)).T[numbers]])
    # In the order of their first use, which keeps a triangle's corners near each other in memory.
    firsts = np.unique(numbers, return_index=True)[1]
    kept, triangles = np.sort(firsts), firsts.argsort().argsort()[numbers]
    return (
        vertices[kept].astype(np.float32),
        paints[kept].astype(np.uint8).reshape(-1, 3, 4),
        triangles.astype(np.uint32).reshape(-1, 3),
    )


def _described(runs: Indices, parts: list[Draft]) -> list[Part]:
    counts = np.bincount(runs, minlength=len(parts) * MOST_LOOKS * _GRADES).reshape(-1, _GRADES)
    firsts = np.cumsum(counts.sum(axis=1)) - counts.sum(axis=1)
    table = np.column_stack([firsts, counts[:, -1], counts.cumsum(axis=1)[:, :-1]])
    canvases = dict(enumerate(_canvases([part.painting for part in parts if part.painting])))
    described = []
    for number, piece in enumerate(part.piece for part in parts):
        rows = table[number * MOST_LOOKS :][:MOST_LOOKS].tolist()
        levels = tuple(
            Level(first, broad, tuple(solids[::-1]), foliage, float(look.within_m))
            for (first, foliage, broad, *solids), look in zip(rows, piece.looks, strict=False)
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
        area_m2, pictures = (_areas(each).sum() for each in (painting.corners, painting.uvs))
        side_m = float(np.sqrt(area_m2 / max(pictures, 1e-9)))
        canvases.append(Canvas(number, side_m, max(under, default=-1) + 1, is_cut_out(painting)))
    return canvases


def _areas(corners: Floats) -> Floats:
    sides = np.pad(corners[:, 1:] - corners[:, :1], ((0, 0), (0, 0), (0, 3 - corners.shape[2])))
    areas: Floats = np.linalg.norm(np.cross(sides[:, 0], sides[:, 1]), axis=1) / 2
    return areas


def _lit_copies(draft: Draft, part: Part, lights: Sequence[Light]) -> Floats:
    """A part that is not in place takes the light at its centre, all over."""
    copies = np.pad(draft.piece.copies, ((0, 0), (0, 1), (0, 0)))
    if not draft.in_place:
        centres = copies[:, 0, :3] + rotate(copies[:, 1], part.centre) * copies[:, 0, 3:]
        points = Points(centres, 0 * centres, np.zeros(len(copies), dtype=np.intp))
        copies[:, 2, :3] = Tracer(np.zeros((0, 3, 3))).lamplight(points, lights)
    return copies


def _light_rows(lights: Sequence[Light], glowing: Floats) -> Floats:
    def has_bulb(light: Light) -> bool:
        return bool((np.linalg.norm(glowing - light.position, axis=1) < 1.5 * BULB_M).any())

    rows = [(*light.position, light.reach_m, *light.colour, has_bulb(light)) for light in lights]
    return np.array(rows, dtype=np.float64).reshape(-1, 8)


def without_pictures(exhibit: Exhibit) -> Exhibit:
    """Each painting as one rough pixel: all that baking needs, and the same for a changed title."""

    def plain(painting: Painting) -> Painting:
        colour = painting.pixels[::3, ::3, :3].mean(axis=(0, 1)) // 64 * 64 + 32
        pixel = np.array([[(*colour, 0 if is_cut_out(painting) else 255)]], dtype=np.uint8)
        return replace(painting, pixels=pixel)

    return replace(exhibit, paintings=tuple(map(plain, exhibit.paintings)))
