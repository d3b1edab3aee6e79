"""Ramps and their railings, along the edges that a plan gives."""

import numpy as np

from character_data.rotations import Floats
from park_world.paths import distances_along_m
from wall_renderer.palette import Colour
from wall_renderer.scenery.parts.building.masonry import balustrade, moulded, pedestal, rail, urn
from wall_renderer.scenery.parts.modelling.mounting import with_uvs
from wall_renderer.scenery.shapes import UP, Shape, faces, join, quilt


def ramp_deck(one: Floats, other: Floats) -> Shape:
    """It is straight, and faces up whichever way round its edges come."""
    corners = np.array([one[0], one[-1], other[-1], other[0]])
    upward = np.cross(corners[1] - corners[0], corners[3] - corners[0])[1] > 0
    return faces(corners if upward else corners[::-1], Colour.STONE)


def ramp_sides(*edges: Floats) -> Shape:
    """Balustrades on walls, with an urn at the foot of each."""
    newel = join([pedestal(0.5, 1.1, Colour.CREAM), urn(0.7, Colour.TERRACOTTA, 6).at(y=1.1)])
    wall = [(0.16, -1.0), (0.16, 0.08), (-0.16, 0.08), (-0.16, -1.0)]
    return join(
        join(
            [moulded(ends, wall, Colour.STONE), balustrade(ends, apart_m=0.75), newel.at(*ends[0])]
        )
        for ends in (edge[[0, -1]] for edge in edges)
    )


def iron_railing(edge: Floats, height_m: float = 1.0) -> tuple[Shape, Shape]:
    """A handrail along `(points, 3)`, and the bars below it, to be painted with `ironwork`."""
    along = distances_along_m(edge)[:, None] / height_m
    rows = [np.hstack([edge + up * height_m * UP, along, 0 * along + 1 - up]) for up in (0, 1)]
    corners = quilt(np.stack(rows))
    bars = with_uvs(faces(corners[..., :3], Colour.IRON), corners[..., 3:].reshape(-1, 2))
    return rail(edge, 0.12, 0.08, Colour.WOOD).at(y=height_m), bars.two_sided()
