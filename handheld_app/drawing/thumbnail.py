"""Any figure or prop at rest, as a small picture."""

import numpy as np

from character_data import Figure
from character_data.rotations import from_euler, normalised, to_matrix
from handheld_app.drawing import quads
from handheld_app.drawing.quads import Quads

_TURN = to_matrix(from_euler((0.22, -0.45, 0.0), "XYZ"))
_TO_LIGHT = normalised((-0.4, 0.7, 0.7))
_FILLS = 0.88  # of the picture
_BUST = 0.5  # of a person's height


def draw_thumbnail(figure: Figure, side_px: int) -> Quads:
    meshes = [mesh for mesh in figure.meshes if len(mesh.triangles)]
    drawn = [quads.solid(np.zeros((0, 4, 3)), 0.0)]
    if not meshes:
        return drawn[0]
    seen = np.concatenate([mesh.positions for mesh in meshes]) @ _TURN.T
    low, high = seen.min(axis=0), seen.max(axis=0)
    size_m, middle = float((high - low)[:2].max()) / _FILLS + 1e-9, (low + high) / 2
    if len(figure.skeleton) > 1:
        size_m *= _BUST
        middle[1] = high[1] - 0.45 * size_m
    scales = (side_px / size_m, side_px / size_m, -1.8 / (high[2] - low[2] + 1e-9))
    for mesh in meshes:
        points = (mesh.positions @ _TURN.T - middle) * scales + (side_px / 2, side_px / 2, 0.0)
        light = 0.72 + 0.33 * np.clip(mesh.normals @ _TURN.T @ _TO_LIGHT, -0.3, 1.0)
        paints = np.column_stack(
            [mesh.colours[:, :3] / 255.0 * light[:, None], np.ones(len(light))]
        )
        corners = mesh.triangles[:, (0, 1, 2, 2)]
        drawn.append(quads.solid(points[corners], paints[corners]))
    return np.concatenate(drawn)
