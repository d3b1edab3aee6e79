"""A wheelchair is drawn as it is. As a box, it would swallow whoever sits in it."""

from dataclasses import dataclass, replace

import numpy as np

from character_data import Figure
from character_data.rotations import Floats


@dataclass(frozen=True, eq=False)
class Chair:
    """At rest. It moves with the root."""

    points: Floats  # (triangles, 3, 3)
    normals: Floats  # (triangles, 3, 3)
    colours: Floats  # (triangles, 3, 3)


def out_of_chair(figure: Figure, colours: tuple[Floats, ...]) -> tuple[Figure, Chair]:
    """The chair is whatever only the root moves."""
    meshes, pieces = [], []
    for mesh, paint in zip(figure.meshes, colours, strict=True):
        on_root = np.sum(mesh.weights * (mesh.joints == 0), axis=1) > 0.99
        of_chair = on_root[mesh.triangles].all(axis=1)
        pieces.append(np.stack([mesh.positions, mesh.normals, paint])[:, mesh.triangles[of_chair]])
        meshes.append(replace(mesh, triangles=mesh.triangles[~of_chair]))
    return replace(figure, meshes=tuple(meshes)), Chair(*np.concatenate(pieces, axis=1))
