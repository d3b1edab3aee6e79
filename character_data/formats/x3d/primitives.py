"""Geometry that a file gives by its measurements, turned into points and polygons."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from character_data import rotations
from character_data.formats.source import NUMBERS
from character_data.formats.x3d.polygons import Integers
from character_data.formats.x3d.scene import Node
from character_data.rotations import Floats, normalised

_SIDES = 16
_ROUND_CREASE_RAD = 0.8
_SQUARE_SECTION = ((1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0))


@dataclass(frozen=True)
class Polygons:
    points: Floats
    index: Integers  # each polygon ends in -1
    crease_rad: float = 0.0
    uvs: Floats | None = None
    uv_index: Integers | None = None  # in step with `index`; None where it is the same


def _quads(grid: Integers) -> Integers:
    """Anticlockwise when columns run to the right and rows run up."""
    corners = [grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]]
    return np.stack([*corners, np.full_like(corners[0], -1)], axis=-1).ravel()


def _grid_uvs(rows: int, columns: int) -> Floats:
    return np.stack(np.meshgrid(np.linspace(0, 1, columns), np.linspace(0, 1, rows)), -1)


def _tube(
    rings: Floats, wraps: bool, sides: bool, caps: tuple[bool, bool], crease_rad: float
) -> Polygons:
    """Joins `(rings, points, 3)`. Where it `wraps`, each ring's last point repeats its first."""
    rows, columns = rings.shape[:2]
    uv_grid = np.arange(rows * columns).reshape(rows, columns)
    welded = uv_grid.copy()
    if wraps:
        welded[:, -1] = welded[:, 0]

    def polygons(grid: Integers) -> Integers:
        ends = grid[0, : columns - wraps][::-1], grid[-1, : columns - wraps]
        lids = [np.append(end, -1) for end, wanted in zip(ends, caps, strict=True) if wanted]
        return np.concatenate([_quads(grid if sides else grid[:1]), *lids])

    uvs = _grid_uvs(rows, columns).reshape(-1, 2)
    return Polygons(rings.reshape(-1, 3), polygons(welded), crease_rad, uvs, polygons(uv_grid))


def _lathe(radii: Floats, heights: Floats, sides: bool, caps: tuple[bool, bool]) -> Polygons:
    """Textures start at the back, and wrap anticlockwise as seen from above."""
    angles = np.linspace(0.0, 2.0 * np.pi, _SIDES + 1)
    x, z = -np.outer(radii, np.sin(angles)), -np.outer(radii, np.cos(angles))
    rings = np.stack([x, np.broadcast_to(heights[:, None], x.shape), z], axis=-1)
    return _tube(rings, True, sides, caps, _ROUND_CREASE_RAD)


def _sphere(node: Node) -> Polygons:
    radius = node.number("radius", 1.0)
    latitudes = np.linspace(0.0, np.pi, _SIDES // 2 + 1)
    return _lathe(radius * np.sin(latitudes), -radius * np.cos(latitudes), True, (False, False))


def _cylinder(node: Node) -> Polygons:
    heights = np.array([-0.5, 0.5]) * node.number("height", 2.0)
    caps = node.flag("bottom", True), node.flag("top", True)
    return _lathe(np.full(2, node.number("radius", 1.0)), heights, node.flag("side", True), caps)


def _cone(node: Node) -> Polygons:
    heights = np.array([-0.5, 0.5]) * node.number("height", 2.0)
    radii = np.array([node.number("bottomRadius", 1.0), 0.0])
    return _lathe(radii, heights, node.flag("side", True), (node.flag("bottom", True), False))


def _box(node: Node) -> Polygons:
    corners = np.array([(x, y, z) for x in (-0.5, 0.5) for y in (-0.5, 0.5) for z in (-0.5, 0.5)])
    faces = ((1, 5, 7, 3), (4, 0, 2, 6), (0, 1, 3, 2), (5, 4, 6, 7), (3, 7, 6, 2), (0, 4, 5, 1))
    return Polygons(
        corners * node.vector("size", (2.0, 2.0, 2.0)),
        np.array([(*face, -1) for face in faces]).ravel(),
        uvs=_grid_uvs(2, 2).reshape(-1, 2),
        uv_index=np.tile([0, 1, 3, 2, -1], 6),
    )


def _crease(node: Node) -> float:
    return node.number("creaseAngle", 0.0) * node.document.radians_per_unit


def _elevation_grid(node: Node) -> Polygons:
    columns, rows = (max(int(node.number(name, 0)), 0) for name in ("xDimension", "zDimension"))
    heights = node.floats("height")
    if min(rows, columns) < 2:
        return Polygons(np.zeros((0, 3)), np.zeros(0, dtype=np.int64))
    if len(heights) < rows * columns:
        raise node.error("height", f"needs {rows * columns} numbers, not {len(heights)}")
    z, x = np.divmod(np.arange(rows * columns), columns)
    x, z = x * node.number("xSpacing", 1.0), z * node.number("zSpacing", 1.0)
    quads = _quads(np.arange(rows * columns).reshape(rows, columns)).reshape(-1, 5)
    return Polygons(
        np.stack([x, heights[: len(x)], z], axis=-1),
        quads[:, [0, 3, 2, 1, 4]].ravel(),
        _crease(node),
        _grid_uvs(rows, columns).reshape(-1, 2),
    )


def _extrusion(node: Node) -> Polygons:
    def given(name: str, default: tuple[tuple[float, ...], ...]) -> Floats:
        rows = node.rows(name, len(default[0]))
        return rows if len(rows) else np.array(default)

    spine = given("spine", ((0.0, 0.0, 0.0), (0.0, 1.0, 0.0)))
    section = given("crossSection", _SQUARE_SECTION)
    node.document.source.spend(NUMBERS, 20 * len(spine) * len(section), node)
    if len(spine) < 2 or len(section) < 2:
        return Polygons(np.zeros((0, 3)), np.zeros(0, dtype=np.int64))
    scales, turns = (
        rows[np.minimum(np.arange(len(spine)), len(rows) - 1)]
        for rows in (given("scale", ((1.0, 1.0),)), given("orientation", ((0.0, 0.0, 1.0, 0.0),)))
    )
    turned = rotations.from_axis_angle(turns[:, :3], turns[:, 3] * node.document.radians_per_unit)
    flat = np.insert(section * scales[:, None], 1, 0.0, axis=-1)
    frames = _spine_frames(spine) @ rotations.to_matrix(turned)
    rings = flat @ frames.transpose(0, 2, 1) + spine[:, None]
    caps = node.flag("beginCap", True), node.flag("endCap", True)
    return _tube(rings, bool(np.all(section[0] == section[-1])), True, caps, _crease(node))


def _spine_frames(spine: Floats) -> Floats:
    """Y runs along the spine, and Z is normal to its bend."""
    closed = np.all(spine[0] == spine[-1])
    before = np.concatenate([spine[-2:-1] if closed else spine[:1], spine[:-1]])
    after = np.concatenate([spine[1:], spine[1:2] if closed else spine[-1:]])
    y = normalised(after - before)
    z = normalised(np.cross(after - spine, before - spine))
    bent = np.flatnonzero(np.linalg.norm(z, axis=1) > 0.5)
    if not len(bent):
        return rotations.to_matrix(rotations.from_to(rotations.Y_AXIS, y))
    z = z[bent[np.maximum(np.searchsorted(bent, np.arange(len(z)), side="right") - 1, 0)]]
    z[1:] *= np.cumprod(np.where(np.sum(z[1:] * z[:-1], axis=1) < 0, -1.0, 1.0))[:, None]
    return np.stack([normalised(np.cross(y, z)), y, z], axis=-1)


def rods(ends: Floats, radius: float) -> Polygons:
    """A thin three-sided rod for each of `(lines, 2, 3)`; the wall draws only triangles."""
    turns = rotations.from_to(rotations.Y_AXIS, ends[:, 1] - ends[:, 0])
    angles = np.arange(3) * 2.0 * np.pi / 3.0
    ring = radius * np.stack([np.sin(angles), np.zeros(3), np.cos(angles)], axis=-1)
    points = ends[:, :, None] + rotations.rotate(turns[:, None], ring)[:, None]
    one = _quads(np.array([[0, 1, 2, 0], [3, 4, 5, 3]]))
    index = np.where(one < 0, -1, one + 6 * np.arange(len(ends))[:, None])
    return Polygons(points.reshape(-1, 3), index.ravel(), np.pi)


PRIMITIVES: dict[str, Callable[[Node], Polygons]] = {
    "Box": _box,
    "Cone": _cone,
    "Cylinder": _cylinder,
    "ElevationGrid": _elevation_grid,
    "Extrusion": _extrusion,
    "Sphere": _sphere,
}
