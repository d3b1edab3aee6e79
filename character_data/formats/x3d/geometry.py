"""A geometry node as triangles whose vertices each have one normal, colour and texture point."""

from dataclasses import dataclass

import numpy as np

from character_data.formats.source import NUMBERS, TRIANGLES
from character_data.formats.x3d.polygons import Integers, crease_normals, fans, recut_concave
from character_data.formats.x3d.primitives import PRIMITIVES, Polygons, rods
from character_data.formats.x3d.scene import Node
from character_data.rotations import Floats

_CORNERS = {"Triangle": 3, "Quad": 4}
FACE_SETS = frozenset(
    {"IndexedFaceSet"}
    | {
        f"{indexed}{shape}Set"
        for indexed in ("", "Indexed")
        for shape in ("Triangle", "Quad", "TriangleStrip", "TriangleFan")
    }
)
LINE_SETS = frozenset({"IndexedLineSet", "LineSet"})

Attribute = tuple[Floats, Integers]  # values, and (triangles, 3) of which each corner takes


@dataclass(frozen=True)
class Surface:
    points: Floats
    sources: Integers  # which of the Coordinate's points each vertex is
    triangles: Integers
    normals: Floats
    colours: Floats | None  # three or four columns
    uvs: Floats | None


def read_surface(node: Node, textured: bool) -> Surface | None:
    """Of a face set or a primitive. None if it has no faces."""
    polygons = PRIMITIVES[node.kind](node) if node.kind in PRIMITIVES else _face_set(node)
    return _surface(node, polygons, textured)


def read_lines(node: Node, radius: float) -> Surface | None:
    points = _points(node)
    counts, index = node.integers("vertexCount"), node.integers("coordIndex")
    if counts.sum() > len(points) or index.max(initial=-1) >= len(points):
        node.warn(f"lines are left out, since they need more than their {len(points)} points")
        return None
    if node.kind == "LineSet":
        index = _runs(node, "vertexCount", len(points))
    pairs = np.stack([index[:-1], index[1:]], axis=-1)
    node.document.source.spend(TRIANGLES, 6 * len(pairs), node)
    return rod_surface(node, points[pairs[pairs.min(axis=1) >= 0]], radius)


def rod_surface(where: Node, ends: Floats, radius: float) -> Surface | None:
    plain = Node("LineSet", where.document, where.line)
    return _surface(plain, rods(ends, radius), textured=False)


def _points(node: Node) -> Floats:
    coordinates = node.node("coord")
    return coordinates.rows("point", 3) if coordinates else np.zeros((0, 3))


def _checked(node: Node, name: str, index: Integers, points: Floats) -> Integers:
    if "coord" not in node.members:
        return index[:0]
    if len(index) and not -1 <= index.min() <= index.max() < len(points):
        wrong = index[(index < -1) | (index >= len(points))][0]
        raise node.error(name, f"{wrong} is not one of the {len(points)} points")
    return index


def _runs(node: Node, name: str, points: int) -> Integers:
    """Consecutive points, with -1 after each run."""
    counts = node.integers(name)
    if np.any(counts < 0) or np.any(counts > points) or counts.sum() > points:
        raise node.error(name, f"the counts do not fit the {points} points")
    node.document.source.spend(NUMBERS, int(counts.sum()), node)
    return np.insert(np.arange(counts.sum()), np.cumsum(counts), -1)


def _face_set(node: Node) -> Polygons:
    points = _points(node)
    if node.kind == "IndexedFaceSet":
        crease_rad = node.number("creaseAngle", 0.0) * node.document.radians_per_unit
        index = _checked(node, "coordIndex", node.integers("coordIndex"), points)
        return Polygons(points, index, crease_rad)
    shape = node.kind.removeprefix("Indexed").removesuffix("Set")
    if node.kind.startswith("Indexed"):
        index = _checked(node, "index", node.integers("index"), points)
    elif shape in _CORNERS:
        index = np.arange(len(points))
    else:
        index = _runs(node, "fanCount" if shape == "TriangleFan" else "stripCount", len(points))
    if shape == "TriangleStrip":
        places, _ = fans(index, node)
        odd = (places[:, 1] - places[:, 0]) % 2 == 0
        places[:, 0] = places[:, 1] - 1
        places[odd] = places[odd][:, [1, 0, 2]]
        index = np.insert(index[places], 3, -1, axis=1).ravel()
    elif shape in _CORNERS:
        corners, index = _CORNERS[shape], index[index >= 0]
        whole = index[: len(index) // corners * corners].reshape(-1, corners)
        index = np.insert(whole, corners, -1, axis=1).ravel()
    return Polygons(points, index, np.pi if node.flag("normalPerVertex", True) else 0.0)


def _surface(node: Node, shape: Polygons, textured: bool) -> Surface | None:
    places, polygons = fans(shape.index, node)
    if not len(places):
        return None
    if not node.flag("convex", True):
        recut_concave(places, polygons, shape.index, shape.points, node)
    if not node.flag("ccw", True):
        places = places[:, ::-1]
    corners = shape.index[places]
    faces = _Faces(node, places, polygons, corners)
    normals = faces.attribute("normal", "vector", 3)
    if normals is None:
        node.document.source.spend(NUMBERS, len(shape.points) // 8, node)
        normals = crease_normals(shape.points, corners, polygons, shape.crease_rad)
    colour_node = node.node("color")
    colours = faces.attribute("color", "color", 4 if colour_node and "A" in colour_node.kind else 3)
    uvs = faces.attribute("texCoord", "point", 2) if textured else None
    if textured and uvs is None:
        given = corners if shape.uv_index is None else shape.uv_index[places]
        uvs = (_uvs_by_extent(shape.points, corners) if shape.uvs is None else shape.uvs, given)

    first, triangles = _distinct_corners(corners, [normals, colours, uvs])

    def per_vertex(attribute: Attribute) -> Floats:
        return attribute[0].take(attribute[1].take(first), axis=0)

    return Surface(
        per_vertex((shape.points, corners)),
        corners.take(first),
        triangles,
        per_vertex(normals),
        per_vertex(colours) if colours else None,
        per_vertex(uvs) if uvs else None,
    )


@dataclass(frozen=True)
class _Faces:
    node: Node
    places: Integers
    polygons: Integers
    corners: Integers

    def attribute(self, name: str, field: str, width: int) -> Attribute | None:
        holder = self.node.node(name)
        if holder and holder.kind == "MultiTextureCoordinate":
            holder = holder.node(name)
        if holder is None or not len(values := holder.rows(field, width)):
            return None
        index = self.node.integers(f"{name}Index")
        per_vertex = self.node.flag(f"{name}PerVertex", True)
        chosen = self.places if per_vertex else np.repeat(self.polygons, 3).reshape(-1, 3)
        if not len(index):
            chosen = self.corners if per_vertex else chosen
        elif chosen.max() < len(index):
            chosen = index[chosen]
        else:
            self.node.warn(f"{name}Index is too short for the faces, so {name} is left out")
            return None
        if chosen.min() < 0 or chosen.max() >= len(values):
            self.node.warn(f"the faces need more than {len(values)} of {name}, so it is left out")
            return None
        return values, chosen


def _distinct_corners(
    corners: Integers, attributes: list[Attribute | None]
) -> tuple[Integers, Integers]:
    """One corner for each different vertex, and the triangles over those vertices."""
    keys = corners.ravel()
    for values, chosen in filter(None, attributes):
        if chosen is not corners and not np.array_equal(chosen, corners):
            keys = np.unique(keys * len(values) + chosen.ravel(), return_inverse=True)[1]
    if keys.max() > 4 * len(keys):  # a few faces over a large shared Coordinate
        keys = np.unique(keys, return_inverse=True)[1]
    examples = np.full(keys.max() + 1, -1)
    examples[keys] = np.arange(len(keys))
    used = examples >= 0
    return examples[used], (np.cumsum(used) - 1)[keys].reshape(-1, 3)


def _uvs_by_extent(points: Floats, corners: Integers) -> Floats:
    """The standard's default: S runs along the longest side of the bounds, T along the next."""
    used = points[corners.ravel()]
    low, sides = used.min(axis=0), np.ptp(used, axis=0)
    axes = np.argsort(-sides, kind="stable")[:2]
    uvs: Floats = (points - low)[:, axes] / (sides.max() or 1.0)
    return uvs
