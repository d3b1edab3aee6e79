"""Changes that let any figure be seen in the park."""

import math
from dataclasses import replace

import numpy as np

from avatars_hanim import has_body
from character_data import Figure, Material, Mesh
from character_data.hanim import ROOT_ONLY
from wall_renderer.drawing.figures.bodies import Matrices, Troupe
from wall_renderer.palette import Colour
from wall_renderer.scenery.shapes import Shape, ball, join, tube

RIDER_HEIGHTS_M = (1.0, 2.1)  # what the camera behind a rider frames
# In heights of the figure.
_SUNK_BELOW = 0.15  # less is a marker or a hem; more is a file whose origin is not at the feet
_BONE_RADIUS = 0.014
_SHORTEST_BONE = 0.03
_HEAD_RADIUS = 0.06
_LIMBS = ("l_elbow", "r_elbow", "l_hip", "r_hip")


def altered(figure: Figure, *, riding: bool) -> Figure:
    """With something to see, out of the ground, and if it rides, about as tall as a person."""
    low, high = figure.bounds()
    height_m = float(high[1] - low[1])
    if height_m < 1e-6:
        return figure
    if not has_body(figure):
        figure = replace(figure, meshes=(*figure.meshes, *_bones(figure, height_m)))
    scale = float(np.clip(height_m, *RIDER_HEIGHTS_M)) / height_m if riding else 1.0
    lift_m = -float(low[1]) * scale if low[1] < -_SUNK_BELOW * height_m else 0.0
    return figure if scale == 1.0 and not lift_m else _moved(figure, scale, lift_m)


def solidified(figure: Figure) -> Figure:
    """In one piece, as it is at rest."""
    meshes = (
        replace(
            mesh,
            joints=np.zeros_like(mesh.joints),
            weights=np.full(mesh.weights.shape, (1, 0, 0, 0), dtype=np.float32),
        )
        for mesh in figure.meshes
    )
    return Figure(figure.name, ROOT_ONLY, tuple(meshes))


def rigid_figure(name: str, shape: Shape, colour: tuple[int, int, int]) -> Figure:
    return Figure(name, ROOT_ONLY, (_rigid_mesh(shape, colour, 0),))


def headless(troupe: Troupe) -> Troupe:
    """All but the forearms and legs shrinks to the root, so no collar hangs before the camera."""
    skeleton = troupe.models[0].figure.skeleton
    limbs = np.isin(skeleton.names, _LIMBS)
    for joints in skeleton.levels[1:]:
        limbs[joints] |= limbs[skeleton.parents[joints]]

    def shrunk(matrices: Matrices, model: int) -> Matrices:
        if model == 0:
            matrices = matrices.copy()
            matrices[~limbs, ..., 3] = matrices[0] @ (*skeleton.centres[0], 1.0)
            matrices[~limbs, ..., :3] = 0.0
        return matrices

    return troupe.changed(shrunk)


def _rigid_mesh(shape: Shape, colour: tuple[int, int, int], joint: int) -> Mesh:
    count = len(shape.positions)
    return Mesh(
        positions=shape.positions.astype(np.float32),
        normals=shape.normals.astype(np.float32),
        colours=np.full((count, 4), (*colour, 255), dtype=np.uint8),
        joints=np.full((count, 4), (joint, 0, 0, 0), dtype=np.uint16),
        weights=np.full((count, 4), (1, 0, 0, 0), dtype=np.float32),
        triangles=shape.triangles.astype(np.uint32),
        material=Material(gloss=0.5),
    )


def _bones(figure: Figure, height_m: float) -> list[Mesh]:
    """A stick figure. Short bones, such as a finger's, are thinner."""
    skeleton, colour, meshes = figure.skeleton, Colour.TEAL, []
    for joint, parent in enumerate(skeleton.parents.tolist()):
        ends = skeleton.centres[[parent, joint]]
        if parent >= 0 and (length_m := math.dist(*ends)):
            radius_m = _BONE_RADIUS * min(height_m, length_m / _SHORTEST_BONE)
            knob = ball(1.3 * radius_m, colour, 6).at(*ends[1])
            bone = join([tube(ends, radius_m, colour), knob])
            meshes.append(_rigid_mesh(bone, colour.bytes, parent))
    if (neck := skeleton.index.get("skullbase")) is not None:
        head = ball(_HEAD_RADIUS * height_m, colour, 12).at(y=0.7 * _HEAD_RADIUS * height_m)
        meshes.append(_rigid_mesh(head.at(*skeleton.centres[neck]), colour.bytes, neck))
    return meshes


def _moved(figure: Figure, scale: float, lift_m: float) -> Figure:
    matrix = np.diag([scale, scale, scale, 1.0])
    matrix[1, 3] = lift_m
    sites = []
    for site in figure.sites:
        x, y, z = (scale * value for value in site.position)
        sites.append(replace(site, position=(x, y + lift_m, z)))
    return Figure(
        figure.name,
        replace(figure.skeleton, centres=figure.skeleton.centres * scale + (0, lift_m, 0)),
        tuple(mesh.transformed(matrix) for mesh in figure.meshes),
        tuple(sites),
    )
