"""A small modelling kit: coloured triangles, a few solids, and ways to move and join them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from character_data.rotations import Y_AXIS, Floats, from_axis_angle, from_to, normalised, to_matrix
from wall_renderer.palette import Colour

Paint = Colour | Floats
UP: Floats = np.array(Y_AXIS)


def rgb(paint: Paint) -> Floats:
    return np.array(paint.rgb) if isinstance(paint, Colour) else paint


def blend(start: Paint, end: Paint, fraction: ArrayLike) -> Floats:
    """One colour for each fraction."""
    share = np.clip(np.asarray(fraction, dtype=np.float64), 0, 1)[..., None]
    mixed: Floats = rgb(start) + (rgb(end) - rgb(start)) * share
    return mixed


def shaded(paint: Paint, depth: float) -> Floats:
    """Shade is painted cool, never grey."""
    return blend(paint, rgb(paint) * (0.3, 0.36, 0.5), depth)


@dataclass(frozen=True, eq=False)
class Shape:
    positions: Floats  # (vertices, 3)
    normals: Floats  # (vertices, 3)
    colours: Floats  # (vertices, 3), sRGB
    sway: Floats  # (vertices,), 0 to 1: how much the wind moves it
    cards: Floats  # (vertices, 4), for sprites: metres right and up on screen, then u and v
    triangles: NDArray[np.intp]
    glow: Floats  # (vertices,), 0 to 1: how much it shines by itself, after dusk or indoors

    def glowing(self, glow: float = 1.0) -> "Shape":
        return replace(self, glow=np.full(len(self.positions), glow))

    def at(self, x: float = 0.0, y: float = 0.0, z: float = 0.0) -> "Shape":
        return replace(self, positions=self.positions + np.array([x, y, z]))

    def rotated(self, rotation: Floats) -> "Shape":
        matrix = to_matrix(rotation).T
        return replace(self, positions=self.positions @ matrix, normals=self.normals @ matrix)

    def turned(self, angle_rad: float, axis: ArrayLike = Y_AXIS) -> "Shape":
        return self.rotated(from_axis_angle(axis, angle_rad))

    def stretched(self, x: float, y: float, z: float) -> "Shape":
        scale = np.array([x, y, z])
        normals = normalised(self.normals / scale)
        return replace(self, positions=self.positions * scale, normals=normals)

    def around(self, count: int, first_turn: float = 0.0) -> "Shape":
        """Copies spaced evenly round the Y axis."""
        return join(self.turned(2 * np.pi * (n + first_turn) / count) for n in range(count))

    def pair(self, x: float) -> "Shape":
        return join([self.at(-x), self.at(x)])

    def two_sided(self) -> "Shape":
        """Like thin cloth, whose back is lit through it."""
        back = replace(self, colours=self.colours * 0.92, triangles=self.triangles[:, ::-1])
        return join([self, back])

    def welded(self) -> "Shape":
        """With equal vertices merged, so that each is shaded once."""
        columns = (self.positions, self.normals, self.colours, self.sway, self.cards, self.glow)
        rows = np.ascontiguousarray(np.rint(np.column_stack(columns) * 2000), dtype=np.int32)
        keys = rows.view(f"V{rows[0].nbytes}").ravel()
        _, kept, merged_into = np.unique(keys, return_index=True, return_inverse=True)
        # In their old order, which keeps a triangle's corners near each other in memory.
        order = np.argsort(kept)
        positions, normals, colours, sway, cards, glow = (each[kept[order]] for each in columns)
        triangles = np.argsort(order)[merged_into][self.triangles]
        return Shape(positions, normals, colours, sway, cards, triangles, glow)

    def grounded(self, height_m: float = 0.7) -> "Shape":
        """Darker towards the ground, where less of the sky reaches."""
        light = 0.8 + 0.2 * np.clip(self.positions[:, 1:2] / height_m, 0, 1)
        return replace(self, colours=self.colours * light)


@dataclass(frozen=True)
class Look:
    """One level of detail of something in the park."""

    solid: Shape | None = None
    foliage: Shape | None = None  # sprites that face the camera
    within_m: float = np.inf  # it is used up to this distance


def join(shapes: Iterable[Shape]) -> Shape:
    parts = list(shapes)
    starts = np.cumsum([0, *(len(part.positions) for part in parts)])
    return Shape(
        np.concatenate([part.positions for part in parts]),
        np.concatenate([part.normals for part in parts]),
        np.concatenate([part.colours for part in parts]),
        np.concatenate([part.sway for part in parts]),
        np.concatenate([part.cards for part in parts]),
        np.concatenate([part.triangles + at for part, at in zip(parts, starts, strict=False)]),
        np.concatenate([part.glow for part in parts]),
    )


def faces(
    corners: ArrayLike, paint: Paint, normals: ArrayLike | None = None, sway: ArrayLike = 0.0
) -> Shape:
    """Convex polygons `(..., corners, 3)`, anticlockwise. The rest broadcast to every corner."""
    points = np.asarray(corners, dtype=np.float64)
    sides = points.shape[-2]
    if normals is None:
        spokes = points - points.mean(axis=-2, keepdims=True)
        normals = np.cross(spokes, np.roll(spokes, -1, axis=-2)).sum(axis=-2, keepdims=True)
    count = points.size // 3
    fan = np.array([(0, corner, corner + 1) for corner in range(1, sides - 1)])
    triangles = (np.arange(0, count, sides)[:, None, None] + fan).reshape(-1, 3)
    positions = points.reshape(-1, 3)
    collapsed = (positions[triangles] == positions[np.roll(triangles, 1, axis=1)]).all(axis=2)
    return Shape(
        positions,
        np.broadcast_to(normalised(normals), points.shape).reshape(-1, 3),
        np.broadcast_to(rgb(paint), points.shape).reshape(-1, 3),
        np.broadcast_to(np.asarray(sway, dtype=np.float64), points.shape[:-1]).ravel(),
        np.zeros((count, 4)),
        triangles[~collapsed.any(axis=1)],
        np.zeros(count),
    )


def quilt(rows: Floats) -> Floats:
    """`(rows, columns, n)` -> `(rows - 1, columns - 1, 4, n)`: the corners of each patch."""
    return np.stack([rows[:-1, :-1], rows[:-1, 1:], rows[1:, 1:], rows[1:, :-1]], axis=2)


def circle(sides: int) -> Floats:
    """`(sides + 1, 3)` points one metre from the Y axis. A side, not a corner, faces +Z."""
    angles = (np.arange(sides + 1) + 0.5) * 2 * np.pi / sides
    return np.column_stack([np.sin(angles), np.zeros(sides + 1), np.cos(angles)])


def lathe(
    profile: Sequence[tuple[float, float]],
    paint: Paint | list[Paint],
    sides: int = 12,
    *,
    faceted: bool = False,
    smooth: bool = False,
) -> Shape:
    """(radius, height) pairs going up the outside, spun about Y. Several paints give stripes."""
    radii, heights = np.transpose(profile)[:, :, None, None]
    ring = circle(sides)
    corners = quilt(radii * ring + heights * np.array(Y_AXIS))
    stripes = np.array([rgb(each) for each in (paint if isinstance(paint, list) else [paint])])
    colours = stripes[np.arange(sides) % len(stripes), None]
    if faceted:
        return faces(corners, colours)
    if smooth:
        outward = np.gradient(heights, axis=0) * ring - np.gradient(radii, axis=0) * Y_AXIS
        return faces(corners, colours, quilt(outward))
    bands = np.diff(heights, axis=0) * ring - np.diff(radii, axis=0) * Y_AXIS
    left, right = bands[:, :-1], bands[:, 1:]
    return faces(corners, colours, np.stack([left, right, right, left], axis=2))


def box(width: float, height: float, depth: float, paint: Paint) -> Shape:
    """Standing on the origin."""
    half = np.sqrt(0.5)
    cube = lathe([(0, 0), (half, 0), (half, 1), (0, 1)], paint, 4, faceted=True)
    return cube.stretched(width, height, depth)


def ball(radius: float, paint: Paint, sides: int = 8) -> Shape:
    angles = np.linspace(0, np.pi, sides // 2 + 2)
    profile = [(radius * np.sin(angle), -radius * np.cos(angle)) for angle in angles]
    return lathe(profile, paint, sides, smooth=True)


def tube(path: ArrayLike, radii: ArrayLike, paint: Paint, sides: int = 5) -> Shape:
    """Along `(points, 3)`, open at both ends, with one radius or one for each point."""
    points = np.asarray(path, dtype=np.float64)
    rotations = from_to(Y_AXIS, np.gradient(points, axis=0))
    outward = np.einsum("prc,sc->psr", to_matrix(rotations), circle(sides))
    rings = points[:, None] + outward * np.reshape(radii, (-1, 1, 1))
    return faces(quilt(rings), paint, quilt(outward))


def arch(half_width: float, rise: float, points: int = 9) -> Floats:
    """A path from (-half_width, 0, 0) over to the other side."""
    angles = np.linspace(0, np.pi, points)
    return np.column_stack([-half_width * np.cos(angles), rise * np.sin(angles), 0 * angles])
