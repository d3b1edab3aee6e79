"""A posture as shaded, outlined boxes, with a face and the marks of who holds what."""

import itertools

import numpy as np

from character_data.rotations import Floats, normalised
from handheld_app import palette
from handheld_app.drawing import quads
from handheld_app.drawing.quads import FARTHEST, Quads
from handheld_app.palette import Rgba
from handheld_app.posing.camera import Camera
from handheld_app.posing.puppet import HEAD, Posture
from handheld_app.posing.studio import Scene
from handheld_app.posing.tints import FRONT, SIDE_NORMALS

LIGHT = normalised((-0.45, 0.7, 0.6))  # in the camera's axes, so that no view is a dark one

# The corners round each side, in the order of SIDE_NORMALS; then each edge's corners and sides.
_SIDES = np.array(
    [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
)
_EDGE_SIDES = np.array([(a, b) for a, b in itertools.combinations(range(6), 2) if a // 2 != b // 2])
_EDGES = np.array([np.intersect1d(_SIDES[a], _SIDES[b]) for a, b in _EDGE_SIDES])
_SMILE = np.array(
    [(0.5 + 0.17 * np.sin(a), 0.36 - 0.13 * np.cos(a)) for a in np.linspace(-1, 1, 7)]
)
_EYES = np.array([(0.3, 0.54), (0.7, 0.54)])


def draw_boxes(scene: Scene, own_colour: Rgba) -> Quads:
    posture, camera, names = scene.posture, scene.camera, scene.posture.boxes.names
    held = {part: palette.rgba(holder.colour) for part, holder in scene.others.items()}
    held |= dict.fromkeys(scene.mine, own_colour)
    marked = {names.index(part): colour for part, colour in held.items() if part in names}

    normals = SIDE_NORMALS @ posture.matrices[posture.boxes.joints, :3, :3].swapaxes(1, 2)
    facing = np.sum(normals * (camera.eye - posture.corners[:, _SIDES[:, 0]]), axis=-1) > 0
    # Lifted, so that even black clothes show their shading.
    tints = 0.1 + 0.9 * posture.boxes.tints
    for box, colour in marked.items():
        tints[box] = colour[:3]
    paints = np.ones((*facing.shape, 4))
    paints[..., :3] = shaded(tints, normals, camera)

    dp = camera.viewport.dp
    sides = camera.project(posture.corners)[:, _SIDES]
    sides_seen = facing[:, _EDGE_SIDES].sum(axis=-1)  # (boxes, 12): one on the outline, two within
    edge_paints = np.where(facing[:, _EDGE_SIDES, None], paints[:, _EDGE_SIDES], 0.0).max(axis=2)
    edge_paints[..., :3] = np.where(
        sides_seen[..., None] == 1,
        0.45 * edge_paints[..., :3] + 0.3 * np.array(palette.INK[:3]),
        0.72 * edge_paints[..., :3] + 0.28,
    )
    drawn = [quads.solid(sides[facing], paints[facing][:, None])]
    for count, nearer_dp in ((2, 1.5), (1, 3.5)):
        corners = camera.project(posture.corners, nearer_dp * dp / camera.pixels_per_m)
        starts, ends = corners[:, _EDGES][sides_seen == count].swapaxes(0, 1)
        drawn.append(quads.lines(starts, ends, 1.4 * dp, edge_paints[sides_seen == count]))
    if HEAD in names and facing[names.index(HEAD), FRONT]:
        head = names.index(HEAD)
        drawn += _face(posture, camera, head, paints[head, FRONT])

    outlined = dict.fromkeys(marked, palette.WHITE)
    if scene.selected in names:
        outlined.setdefault(names.index(scene.selected), own_colour)
    for box, colour in outlined.items():
        near = camera.project(posture.corners[box], nearer_m=8 * dp / camera.pixels_per_m)
        starts, ends = near[_EDGES[sides_seen[box] == 1]].swapaxes(0, 1)
        drawn.append(quads.lines(starts, ends, 3.5 * dp, colour))
        drawn.append(quads.dots(np.concatenate([starts, ends]), 1.75 * dp + 0.5, colour))
    for joint in scene.twisting:
        drawn += _twist_ring(posture, camera, names.index(joint))
    beads = camera.project(posture.beads) * (1, 1, 0) - (0, 0, FARTHEST)  # over everything
    bead_paints = [marked.get(box, palette.PAPER) for box in posture.boxes.buried.tolist()]
    drawn += [quads.dots(beads, 5 * dp, palette.INK), quads.dots(beads, 3.6 * dp, bead_paints)]
    return np.concatenate(drawn)


def shaded(colours: Floats, normals: Floats, camera: Camera) -> Floats:
    """Warm in the sun, and cool in the shade."""
    sun = (0.5 + 0.5 * normals @ (LIGHT @ camera.axes))[..., None]
    lit: Floats = np.minimum(colours * ((0.5, 0.53, 0.62) + sun * (0.64, 0.59, 0.46)), 1.0)
    return lit


def _face(posture: Posture, camera: Camera, head: int, skin: Floats) -> list[Quads]:
    """Eyes and a smile, which tell the front from the back."""
    origin, right, _, up = posture.corners[head, _SIDES[FRONT]]
    plane = np.stack([right - origin, up - origin])
    nearer_m = 0.06 * float(np.linalg.norm(plane[0]))

    def on_face(points: Floats) -> Floats:
        return camera.project(origin + points @ plane, nearer_m)

    ink = palette.INK if skin[:3] @ (0.3, 0.6, 0.1) > 0.27 else palette.CREAM
    eyes = on_face(_EYES)
    radii = [on_face(_EYES + radius) - eyes for radius in np.diag((0.065, 0.075))]
    width_px = 0.045 * float(np.linalg.norm(plane[0])) * camera.pixels_per_m
    return [
        quads.ovals(eyes, radii[0], radii[1], ink),
        quads.stroke(on_face(_SMILE), width_px, ink),
    ]


def _twist_ring(posture: Posture, camera: Camera, box: int) -> list[Quads]:
    """A hoop round the bone, with a bead that turns with the box."""
    boxes, dp = posture.boxes, camera.viewport.dp
    bone, sides = boxes.bones[box], boxes.high[box] - boxes.low[box]
    first = normalised(np.cross(bone, np.eye(3)[np.abs(bone).argmin()]))
    radius_m = np.linalg.norm(sides * (1 - np.abs(bone))) / 2 + 10 * dp / camera.pixels_per_m
    turns = np.linspace(0, 2 * np.pi, 41)[:, None]
    hoop = radius_m * (first * np.cos(turns) + np.cross(bone, first) * np.sin(turns))
    points = posture.carried(boxes.joints[box], hoop + (boxes.low[box] + boxes.high[box]) / 2)
    px_m = 1.0 / camera.pixels_per_m
    return [
        quads.stroke(camera.project(points), 6.5 * dp, palette.INK),
        quads.stroke(camera.project(points, 12 * dp * px_m), 3.5 * dp, palette.GOLD),
        quads.dots(camera.project(points[::10], 20 * dp * px_m), 4.5 * dp, palette.WHITE),
    ]
