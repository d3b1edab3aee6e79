"""Walls, mouldings, columns and domes. Each stands on the origin and faces +Z."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from character_data.rotations import Floats, normalised
from park_world.curves import Xz
from park_world.paths import distances_along_m
from park_world.things import Spot
from wall_renderer.palette import Colour
from wall_renderer.scenery.shapes import UP, Paint, Shape, faces, join, lathe, quilt, tube

Profile = Sequence[tuple[float, float]]  # how far out, and how high, going up the outside


def stood(shape: Shape, *spots: Spot) -> Shape:
    """A copy on each spot."""
    return join(shape.turned(spot.heading_rad).at(*spot.position) for spot in spots)


def repeated(shape: Shape, positions: Iterable[Sequence[float]]) -> Shape:
    return join(shape.at(*position) for position in positions)


def oblong(width_m: float, depth_m: float) -> Floats:
    """A closed outline round the origin, for `moulded` and `lid`."""
    x, z = width_m / 2, depth_m / 2
    return np.array([(-x, z), (x, z), (x, -z), (-x, -z), (-x, z)])


def moulded(outline: ArrayLike, profile: Profile, paint: Paint) -> Shape:
    """A profile run along `(x, z)` or `(x, y, z)` points and mitred. Going +X, it faces +Z."""
    points = np.asarray(outline, dtype=np.float64)
    if points.shape[1] == 2:
        points = np.insert(points, 1, 0.0, axis=1)
    outward = normalised(np.cross(np.diff(points, axis=0), UP))
    first, last = outward[[-1, 0] if np.allclose(points[0], points[-1]) else [0, -1]]
    before, after = np.vstack([first, outward]), np.vstack([outward, last])
    mitres = (before + after) / (1 + (before * after).sum(axis=1, keepdims=True))
    out_m, up_m = np.transpose(profile)[:, :, None, None]
    return faces(quilt(points + out_m * mitres + up_m * UP), paint)


def lid(outline: ArrayLike, height_m: float, paint: Paint) -> Shape:
    """A level face over a closed convex outline. It faces down if the outline is reversed."""
    return faces(np.insert(np.asarray(outline, float)[:-1], 1, height_m, axis=1), paint)


def pier(width_m: float, depth_m: float, profile: Profile, paint: Paint) -> Shape:
    """A profile run round an oblong, with a top."""
    out_m, top_m = profile[-1]
    top = lid(oblong(width_m + 2 * out_m, depth_m + 2 * out_m), top_m, paint)
    return join([moulded(oblong(width_m, depth_m), profile, paint), top])


def pedestal(width_m: float, height_m: float, paint: Paint = Colour.STONE) -> Shape:
    lip_m, neck_m = 0.07 * width_m, height_m - 0.12 * width_m
    foot = [(lip_m, 0.0), (lip_m, 2 * lip_m), (0.0, 3 * lip_m)]
    head = [(0.0, neck_m - lip_m), (lip_m, neck_m), (lip_m, height_m)]
    return pier(width_m, width_m, [*foot, *head], paint)


def cornice(outline: ArrayLike, top_m: float, size_m: float, paint: Paint = Colour.CREAM) -> Shape:
    """It stands out from a wall by as much as it is deep."""
    steps = ((0, -1), (0.3, -0.85), (0.4, -0.5), (1, -0.35), (1, 0), (0, 0.08))
    return moulded(outline, [(out * size_m, top_m + up * size_m) for out, up in steps], paint)


def plate(left_m: float, bottom_m: float, right_m: float, top_m: float, paint: Paint) -> Shape:
    """An upright rectangle."""
    corners = [(left_m, bottom_m), (right_m, bottom_m), (right_m, top_m), (left_m, top_m)]
    return faces([(x, y, 0.0) for x, y in corners], paint)


def ledge(width_m: float, height_m: float, depth_m: float, paint: Paint) -> Shape:
    """A box against a wall, so with no back."""
    x = width_m / 2
    outline = [(-x, 0.0), (-x, depth_m), (x, depth_m), (x, 0.0), (-x, 0.0)]
    sides = moulded(outline[:-1], [(0, 0), (0, height_m)], paint)
    return join([sides, lid(outline, height_m, paint), lid(outline[::-1], 0.0, paint)])


def gable(half: Profile, depth_m: float, paint: Paint, edge: Paint) -> Shape:
    """A wall behind z = 0, from its right edge going up."""
    right = np.array([(x, y, 0.0) for x, y in half])
    left, behind = right * (-1, 1, 1), np.array([0, 0, -depth_m])
    rising = np.diff(right[:, 1]) > 0
    front = quilt(np.stack([left, right], axis=1))[rising]
    rim = np.vstack([right, left[::-1][int(right[-1, 0] == 0) :]])
    return join(
        [
            faces(front, paint),
            faces(front[..., ::-1, :] + behind, paint),
            faces(quilt(np.stack([rim, rim + behind], axis=1)), edge),
        ]
    )


def surround(width_m: float, height_m: float, band_m: float, depth_m: float, paint: Paint) -> Shape:
    """Two jambs and a lintel round an opening, standing out from z = 0."""
    inner = np.array([(1, 0, 0), (1, 1, 0), (-1, 1, 0), (-1, 0, 0)]) * (width_m / 2, height_m, 0)
    outer = inner + band_m * np.array([(1, 0, 0), (1, 1, 0), (-1, 1, 0), (-1, 0, 0)])
    out = np.array([0, 0, depth_m])
    return faces(quilt(np.stack([inner, inner + out, outer + out, outer], axis=1)), paint)


def column(radius_m: float, height_m: float, paint: Paint = Colour.CREAM, sides: int = 10) -> Shape:
    """With a gilded capital. With fewer than six sides, it is only a shaft for the distance."""
    if sides < 6:
        return lathe([(radius_m * 1.15, 0), (radius_m, height_m)], paint, sides)
    top = height_m / radius_m

    def turned(profile: Profile, colour: Paint) -> Shape:
        return lathe([(out * radius_m, up * radius_m) for out, up in profile], colour, sides)

    tile = pier(2.5 * radius_m, 2.5 * radius_m, [(0, 0), (0, 0.4 * radius_m)], paint)
    shaft = [(1.22, 0.4), (1.2, 0.7), (1.0, 0.9), (0.82, top - 1.5)]
    capital = [(0.82, top - 1.5), (0.98, top - 1.35), (0.92, top - 0.9), (1.25, top - 0.4)]
    abacus = tile.turned(np.pi, (1, 0, 0)).at(y=height_m)
    return join([tile, turned(shaft, paint), turned(capital, Colour.GOLD), abacus])


def dome_profile(radius_m: float, rise_m: float, rings: int, eye_m: float = 0.0) -> list[Xz]:
    angles = np.linspace(0, np.arccos(eye_m / radius_m), rings + 1)
    return [(radius_m * np.cos(angle), rise_m * np.sin(angle)) for angle in angles]


def ribs(profile: Profile, count: int, radius_m: float, paint: Paint) -> Shape:
    """Up the corners of a `lathe` of that profile."""
    return tube([(0, y, out) for out, y in profile], radius_m, paint, 3).around(count, 0.5)


def finial(height_m: float, paint: Paint = Colour.GOLD) -> Shape:
    profile = [(0.12, 0), (0.05, 0.2), (0.17, 0.36), (0.05, 0.52), (0, 1)]
    return lathe([(out * height_m, up * height_m) for out, up in profile], paint, 6)


def urn(height_m: float, paint: Paint = Colour.CREAM, sides: int = 7) -> Shape:
    profile = [(0.26, 0), (0.09, 0.2), (0.38, 0.5), (0.3, 0.85), (0.44, 1), (0, 0.95)]
    return lathe([(out * height_m, up * height_m) for out, up in profile], paint, sides)


def spaced(edge: ArrayLike, apart_m: float) -> Floats:
    """Points evenly along `(points, 3)`, but for its ends."""
    points = np.asarray(edge, dtype=np.float64)
    along_m = distances_along_m(points)
    count = max(round(along_m[-1] / apart_m), 1)
    at_m = (np.arange(count) + 0.5) * along_m[-1] / count
    return np.column_stack([np.interp(at_m, along_m, axis) for axis in points.T])


def rail(edge: ArrayLike, width_m: float, height_m: float, paint: Paint) -> Shape:
    """A bar that lies along `(points, 3)`."""
    x = width_m / 2
    return moulded(edge, [(-x, 0), (x, 0), (x, height_m), (-x, height_m), (-x, 0)], paint)


def balustrade(edge: ArrayLike, height_m: float = 0.9, apart_m: float = 0.5) -> Shape:
    """Along `(points, 3)`."""
    vase = [(0.06, 0), (0.13, 0.28 * height_m), (0.05, height_m - 0.13)]
    balusters = repeated(lathe(vase, Colour.CREAM, 3), spaced(edge, apart_m).tolist())
    return join([balusters, rail(edge, 0.3, 0.14, Colour.CREAM).at(y=height_m - 0.14)])
