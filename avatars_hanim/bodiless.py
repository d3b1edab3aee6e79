"""Some files only mark their joints, and so have next to nothing to look at."""

import numpy as np

from character_data import Figure
from character_data.figure import triangle_normals

_LEAST_SKIN = 0.1  # of the figure's size squared; a person's is about 0.6


def has_body(figure: Figure) -> bool:
    low, high = figure.bounds()
    normals = (triangle_normals(mesh.positions, mesh.triangles) for mesh in figure.meshes)
    skin_m2 = sum(float(np.linalg.norm(each, axis=1).sum()) for each in normals) / 2
    return skin_m2 > _LEAST_SKIN * float((high - low).max()) ** 2
