"""Fills an exhibit's light map: shade in corners, pools of lamplight, and one bounce."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from character_data.rotations import Floats, normalised
from wall_renderer.baking.baked import BRIGHTEST_LAMPLIGHT
from wall_renderer.baking.charts import Atlas, spread
from wall_renderer.baking.meshes import Draft, Soup, is_cut_out, placed
from wall_renderer.baking.tracing import Points, Radiance, Tracer
from wall_renderer.scenery.exhibit import Exhibit, Light

BOUNCE = 0.9
CLEAR_FROM_GLOW = 0.3  # what glows this much, like a lampshade, lets light through
_LIFT_M = 0.012
_NOTHING = Exhibit(())


@dataclass(frozen=True, eq=False)
class Setting:
    """Where an exhibit is baked."""

    most_texels: int
    shelter: float  # how much a roof darkens what is well below it
    on_ground: bool = False  # which is level with its origin
    neighbours: Exhibit = _NOTHING  # they shade it and light it, and are drawn by others


def light_map_of(
    soup: Soup, atlas: Atlas, parts: list[Draft], lights: Sequence[Light], setting: Setting
) -> NDArray[np.uint8]:
    """Each level of detail is lit among its like, and a part that is not in place by itself."""
    points, corners = _points(soup, atlas), soup.at_corners(soup.shape.positions)
    glows = soup.at_corners(soup.shape.glow).mean(axis=1)
    clear = np.array([bool(part.painting and is_cut_out(part.painting)) for part in parts])
    opaque = ~soup.foliage & ~clear[soup.parts] & (glows < CLEAR_FROM_GLOW)
    last_levels = np.array([len(part.piece.looks) - 1 for part in parts])[soup.parts]
    stages = np.where([part.in_place for part in parts], -1, np.arange(len(parts)))[soup.parts]
    albedos = soup.at_corners(soup.shape.colours).mean(axis=1) ** 2
    beside = _neighbours(setting)
    leaves = soup.foliage[atlas.triangles]
    all_round = replace(points, normals=points.normals * ~leaves[:, None])

    values = np.zeros((atlas.charts.size, 4), dtype=np.float32)
    known = np.zeros(atlas.charts.size, dtype=bool)
    values[:, 3] = 1.0
    for stage, level in sorted(set(zip(stages.tolist(), soup.levels.tolist(), strict=True))):
        here = stages == stage
        blocking = here & opaque & (soup.levels == np.minimum(level, last_levels))
        others = beside if stage < 0 else beside[:0]
        tracer = Tracer(np.concatenate([corners[blocking], others]))
        rows = np.flatnonzero((here & (soup.levels == level))[atlas.triangles])
        texels, radiance = atlas.sampled[rows], None
        if stage < 0 and lights:
            values[texels, :3] = tracer.lamplight(all_round[rows], lights)
            leaving = np.zeros_like(values[:, :3])
            leaving[atlas.sampled] = (
                values[atlas.sampled, :3].clip(0, 1.5) * albedos[atlas.triangles]
            )
            where = np.pad(atlas.corners[blocking] @ (1, 1j), ((0, len(others)), (0, 0)))
            radiance = Radiance(leaving.reshape(*atlas.charts.shape, 3), where.T.astype("c8", "C"))
        seen, buried = tracer.surroundings(points[rows], setting.shelter, radiance)
        if stage < 0 and setting.on_ground:
            seen[:, 3] *= _clear_of_ground(points[rows])
        values[texels, :3] += BOUNCE * seen[:, :3]
        values[texels, 3], known[texels] = seen[:, 3], ~buried
    # A leaf's card stands for a whole sprig, which reaches out of the pot that its middle is in.
    values[atlas.sampled[leaves], 3] = 0.6 + 0.4 * values[atlas.sampled[leaves], 3]
    shape = atlas.charts.shape
    smooth = spread(values.reshape(*shape, 4), known.reshape(shape), atlas.charts)
    smooth[..., :3] = np.sqrt(smooth[..., :3] / BRIGHTEST_LAMPLIGHT)
    return np.asarray(smooth.clip(0, 1) * 255 + 0.5, dtype=np.uint8)


def _points(soup: Soup, atlas: Atlas) -> Points:
    """A little in from the edges of faces, so that none lies in the wall that its floor meets."""
    vertices = soup.shape.triangles[atlas.triangles]
    corners = soup.shape.positions[vertices]
    positions = np.einsum("pc,pci->pi", atlas.weights, corners)
    normals = normalised(np.einsum("pc,pci->pi", atlas.weights, soup.shape.normals[vertices]))
    inward = corners.mean(axis=1) - positions
    positions += inward * np.minimum(0.03 / (np.linalg.norm(inward, axis=1) + 1e-9), 0.5)[:, None]
    faces = normalised(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))
    # The back of a cloth keeps the normals of its front.
    turned = (faces * normals).sum(axis=1, keepdims=True) < 0
    normals = np.where(turned & ~soup.foliage[atlas.triangles, None], -normals, normals)
    positions[:, 1] += np.abs(soup.shape.cards[vertices[:, 0], 1]) * soup.foliage[atlas.triangles]
    return Points(positions + normals * _LIFT_M, normals, atlas.phases)


def _neighbours(setting: Setting) -> Floats:
    shapes = [
        placed(solid, piece.copies)
        for piece in setting.neighbours.pieces
        if (solid := piece.looks[0].solid)
    ]
    solids = [s.positions[s.triangles[s.glow[s.triangles[:, 0]] < CLEAR_FROM_GLOW]] for s in shapes]
    return np.concatenate([np.zeros((0, 3, 3)), *solids])


def _clear_of_ground(points: Points) -> Floats:
    """The ground hides the lower half of the view from what stands on it."""
    closeness = np.clip(1 - np.abs(points.positions[:, 1]) / 1.1, 0, 1) ** 2
    share: Floats = 1 - 0.7 * closeness * (1 - points.normals[:, 1]) / 2
    return share
