"""A figure's own colours: of each triangle, and of each side of each box."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from character_data import Figure, Mesh, SegmentBoxes
from character_data.rotations import Floats
from character_data.skeleton import Indices

DecodeImage = Callable[[bytes], NDArray[np.uint8] | None]
"""A PNG or JPEG file as `(rows, columns, 3)`, top row first; None if it cannot be read."""

SIDE_NORMALS = np.array([(-1, 0, 0), (1, 0, 0), (0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1.0)])
_BOTTOM, TOP, BACK, FRONT = 2, 3, 4, 5
_BARE = (0.85, 0.74, 0.6)
_SHADES = 5  # of each of red, green and blue, when telling one colour from another
_WHOLE_BOX_SHARE = 0.7  # keeps a detail, such as a toe cap, from colouring a whole side


@dataclass(frozen=True, eq=False)
class Facets:
    """All of a figure's triangles at rest."""

    centres: Floats  # (triangles, 3)
    areas: Floats  # (triangles, 3), along the normal
    colours: Floats  # (triangles, 3)
    joints: Indices  # (triangles,)


def vertex_colours(mesh: Mesh, decode: DecodeImage) -> Floats:
    """`(vertices, 3)` from 0 to 1, with the texture multiplied in."""
    colours = mesh.colours[:, :3] / 255.0
    image = decode(mesh.material.texture) if mesh.material.texture else None
    if image is None or mesh.uvs is None:
        return colours
    rows, columns, _ = image.shape
    u, v = np.where((mesh.uvs >= 0) & (mesh.uvs <= 1), mesh.uvs, mesh.uvs % 1.0).T
    texels = image[((1 - v) * (rows - 1)).astype(int), (u * (columns - 1)).astype(int)]
    textured: Floats = colours * texels / 255.0
    return textured


def facets_of(figure: Figure, colours: tuple[Floats, ...]) -> Facets:
    corners, paints, joints = [np.empty((0, 3, 3))], [np.empty((0, 3))], [np.empty(0, np.intp)]
    for mesh, paint in zip(figure.meshes, colours, strict=True):
        first = mesh.triangles[:, 0]
        corners.append(mesh.positions[mesh.triangles].astype(float))
        paints.append(paint[first])
        joints.append(mesh.joints[first, mesh.weights[first].argmax(axis=1)])
    a, b, c = np.concatenate(corners).swapaxes(0, 1)
    areas = np.cross(b - a, c - a)
    return Facets((a + b + c) / 3, areas, np.concatenate(paints), np.concatenate(joints))


def side_tints(
    facets: Facets, boxes: SegmentBoxes, box_of_joint: Indices, head: int | None
) -> Floats:
    """`(boxes, 6, 3)`: the commonest colour from each side, so a head has a face and hair."""
    tints = np.tile(_BARE, (len(boxes.joints), len(SIDE_NORMALS), 1))
    owners = box_of_joint[facets.joints]
    bins = (facets.colours * (_SHADES - 0.001)).astype(int) @ (_SHADES**2, _SHADES, 1)
    for box, (low, high) in enumerate(zip(boxes.low, boxes.high, strict=True)):
        own = np.flatnonzero(owners == box)
        # What lies outermost counts most: clothes, rather than the skin under them.
        outward = ((facets.centres[own] - (low + high) / 2) / (high - low)) @ SIDE_NORMALS.T + 0.5
        weights = np.maximum(facets.areas[own] @ SIDE_NORMALS.T, 0.0) * outward.clip(0, 1) ** 3
        whole_box = weights.mean(axis=1, keepdims=True)
        weights += _WHOLE_BOX_SHARE * whole_box
        if box == head:  # the face is what lies low and forward, under the fringe
            weights[:, FRONT] *= (outward[:, _BOTTOM] * outward[:, FRONT]).clip(0.01, 1) ** 4
        if weights.any():
            for side, weight in enumerate(weights.T):
                commonest = bins[own] == np.bincount(bins[own], weight).argmax()
                tints[box, side] = np.average(facets.colours[own], 0, weight * commonest)
        elif box:
            tints[box] = tints[box - 1]
    return tints
