"""Some files only mark their joints, and so have next to nothing to look at."""

from character_data import Figure

_LEAST_SKIN = 0.1  # of the figure's size squared; a person's is about 0.6


def has_body(figure: Figure) -> bool:
    low, high = figure.bounds()
    skin_m2 = sum(float(mesh.areas_m2().sum()) for mesh in figure.meshes)
    return skin_m2 > _LEAST_SKIN * float((high - low).max()) ** 2
