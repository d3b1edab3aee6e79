"""A posture as rounded, shaded boxes with a face, in the colours of whoever holds them."""

import itertools
from functools import lru_cache

import numpy as np

from character_data.rotations import Floats, normalised
from character_data.skeleton import Indices
from handheld_app import palette
from handheld_app.drawing import quads
from handheld_app.drawing.marks import draw_marks
from handheld_app.drawing.quads import Quads
from handheld_app.palette import Rgba
from handheld_app.posing.boxes import CORNERS, HEAD, Boxes
from handheld_app.posing.camera import Camera
from handheld_app.posing.chair import Chair
from handheld_app.posing.studio import Scene
from handheld_app.posing.tints import FRONT, SIDE_NORMALS
from network_layer import PELVIS

LIGHT = normalised((-0.45, 0.7, 0.6))  # in the camera's axes, so that no view is a dark one

# Each of a rounded box's 24 points lies on one side, near one corner.
_SIDE_OF_POINT = (2 * np.arange(3) + CORNERS.astype(int)).ravel()
_NORMALS = normalised(SIDE_NORMALS[_SIDE_OF_POINT] + 0.13 * np.repeat(2 * CORNERS - 1, 3, axis=0))


def _facets() -> Indices:
    """`(26, 4)` points, anticlockwise: six sides, twelve edges, and eight corners as triangles."""
    facets = []
    for way in filter(np.any, np.array(list(itertools.product((-1, 0, 1), repeat=3)))):
        heights = _NORMALS @ way
        points = np.flatnonzero(heights > heights.max() - 1e-6)
        spokes = _NORMALS[points] - _NORMALS[points].mean(axis=0)
        turns = np.arctan2(np.cross(spokes[0], spokes) @ normalised(way), spokes @ spokes[0])
        facets.append(np.resize(points[np.argsort(turns)], 4))
    return np.array(facets)


_FACETS = _facets()
_EDGE_FACETS = np.array(
    [
        (a, b)
        for a, b in itertools.combinations(range(len(_FACETS)), 2)
        if len(set(_FACETS[a]) & set(_FACETS[b])) == 2
    ]
)
_EDGES = np.array([np.intersect1d(_FACETS[a], _FACETS[b]) for a, b in _EDGE_FACETS])
_EITHER_SIDE = np.eye(len(_FACETS))[_EDGE_FACETS].sum(axis=1).T  # (facets, edges)
_DIAGONALS = np.stack(
    [np.eye(24)[:, _FACETS[:, n + 2]] - np.eye(24)[:, _FACETS[:, n]] for n in (0, 1)]
)
_SMILE = [(0.5 + 0.16 * np.sin(a), 0.34 - 0.13 * np.cos(a)) for a in np.linspace(-1, 1, 7)]
# Cheeks, eyes, and the glints in them: the middle and two radii, in sides of the face.
_FEATURES = np.array(
    [
        (0.5 + side * out + aside, up, across, high)
        for out, aside, up, across, high in (
            (0.29, 0.0, 0.33, 0.075, 0.05),
            (0.19, 0.0, 0.49, 0.062, 0.072),
            (0.19, -0.018, 0.515, 0.021, 0.021),
        )
        for side in (-1, 1)
    ]
)
_ON_FACE = np.concatenate(
    [*(_FEATURES[:, :2] + _FEATURES[:, 2:] * way for way in ((0, 0), (1, 0), (0, 1))), _SMILE]
)


def draw_boxes(scene: Scene, own_colour: Rgba) -> Quads:
    posture, camera, boxes = scene.posture, scene.camera, scene.posture.boxes.dressed
    held = {part: palette.rgba(holder.colour) for part, holder in scene.others.items()}
    held |= dict.fromkeys(scene.mine, own_colour)
    if PELVIS in held:
        held.setdefault(posture.skeleton.names[0], held[PELVIS])
    marked = {box: held[name] for box, name in enumerate(boxes.names) if name in held}

    matrices = posture.matrices.take(boxes.joints, axis=0)
    turns = matrices[:, :3, :3].swapaxes(1, 2)
    points = camera.project(boxes.rounded @ turns + matrices[:, None, :3, 3])
    vertices = _blank(boxes, tuple(marked.items())).copy()
    vertices[..., :3] = points
    vertices[..., 3:6] = shaded(vertices[..., 3:6], _NORMALS @ turns, camera)
    vertices = vertices.reshape(-1, quads.VERTEX_SIZE)

    facets, edges = _indices(len(boxes.names))
    across, up = points[..., 0] @ _DIAGONALS, points[..., 1] @ _DIAGONALS
    facing = across[0] * up[1] > up[0] * across[1]
    drawn = [vertices.take(facets[facing], axis=0)]

    # An outline tells a box from its neighbour, and smooths its edge.
    outline = edges[facing @ _EITHER_SIDE == 1]
    ends, dp = vertices.take(outline, axis=0), camera.viewport.dp
    chosen = np.array([name == scene.selected for name in boxes.names])[
        outline[:, :1] // len(_NORMALS)
    ]
    paints = np.where(chosen, 1.0, ends[:, 0, 3:7] * (0.5, 0.5, 0.5, 1.0) + (0.03, 0.05, 0.07, 0.0))
    ends[..., 2] -= (2.0 + 5.0 * chosen) * camera.depth_per_dp
    widths_px = (1.3 + 2.2 * chosen[..., None]) * dp
    drawn.append(quads.lines(ends[:, 0, :3], ends[:, 1, :3], widths_px, paints))
    if posture.chair:
        drawn.append(_chair(posture.chair, camera, posture.matrices[0].tobytes()))
    if HEAD in boxes.names:
        drawn += _face(boxes, camera, matrices[boxes.names.index(HEAD)].tobytes())
    return np.concatenate(drawn + draw_marks(scene, marked, own_colour))


def shaded(colours: Floats | Quads, normals: Floats, camera: Camera) -> Floats:
    """Warm in the sun, and cool in the shade."""
    sun = (0.5 + 0.5 * normals @ (LIGHT @ camera.axes))[..., None]
    lit: Floats = np.minimum(colours * ((0.5, 0.53, 0.62) + sun * (0.64, 0.59, 0.46)), 1.0)
    return lit


@lru_cache(maxsize=1)
def _blank(boxes: Boxes, marked: tuple[tuple[int, Rgba], ...]) -> Quads:
    """`(boxes, 24, VERTEX_SIZE)` in their colours, lifted so that even black shows its shading."""
    vertices = quads.solid(boxes.rounded, 1.0)
    vertices[..., 3:6] = 0.1 + 0.9 * boxes.tints[:, _SIDE_OF_POINT]
    for box, colour in marked:
        vertices[box, :, 3:6] = colour[:3]
    return vertices


@lru_cache(maxsize=8)
def _indices(boxes: int) -> tuple[Indices, Indices]:
    firsts = len(_NORMALS) * np.arange(boxes)[:, None, None]
    return firsts + _FACETS, firsts + _EDGES


@lru_cache(maxsize=1)
def _chair(chair: Chair, camera: Camera, root_matrix: bytes) -> Quads:
    """It stays still through most drags."""
    matrix = np.frombuffer(root_matrix).reshape(4, 4)
    points = camera.project(chair.points @ matrix[:3, :3].T + matrix[:3, 3])
    vertices = quads.solid(points, 1.0)
    vertices[..., 3:6] = shaded(chair.colours, chair.normals @ matrix[:3, :3].T, camera)
    (ax, ay), (bx, by) = (points[:, 1:, :2] - points[:, :1, :2]).transpose(1, 2, 0)
    facing: Quads = vertices[ax * by > ay * bx][:, (0, 1, 2, 2)]
    return facing


@lru_cache(maxsize=1)
def _face(boxes: Boxes, camera: Camera, head_matrix: bytes) -> list[Quads]:
    """Eyes and a smile, which tell the front from the back."""
    head, matrix = boxes.names.index(HEAD), np.frombuffer(head_matrix).reshape(4, 4)
    sides = boxes.high[head] - boxes.low[head]
    at_rest = np.full((len(_ON_FACE), 3), boxes.high[head, 2] + 0.004 * sides[2])
    at_rest[:, :2] = boxes.low[head, :2] + _ON_FACE * sides[:2]
    points = camera.project(at_rest @ matrix[:3, :3].T + matrix[:3, 3], 0.03 * sides[0])
    middles, right, up = points[: 3 * len(_FEATURES)].reshape(3, -1, 3)
    right, up = right - middles, up - middles
    if right[0, 0] * up[0, 1] - right[0, 1] * up[0, 0] <= 0:
        return []
    middles[:, 2] -= np.repeat((0.0, 0.3, 0.6), 2) * camera.depth_per_dp
    ink = palette.INK if boxes.tints[head, FRONT] @ (0.3, 0.6, 0.1) > 0.2 else palette.CREAM
    paints = np.repeat([palette.faded(palette.CORAL, 0.25), ink, palette.WHITE], 2, axis=0)
    smile = quads.stroke(points[-len(_SMILE) :], 0.04 * sides[0] * camera.pixels_per_m, ink)
    return [quads.ovals(middles, right, up, paints), smile]
