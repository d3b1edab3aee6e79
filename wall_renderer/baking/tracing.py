"""Follows rays through an exhibit, to learn how open each point is and what light reaches it."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from character_data.rotations import Floats
from wall_renderer.baking.charts import Indices, row_numbers
from wall_renderer.scenery.exhibit import Light

RAYS = 12  # from each texel; four neighbours share out four times as many directions
CONTACT_M = 1.6  # what is nearer than this darkens a corner
SHELTER_M = 9.0  # and what is nearer than this keeps off some of the sky
BULB_M = 0.3  # a light's own fitting casts no shadow
BURIED_M = 0.8  # a point that sees the backs of faces this near is inside something
_BLUR_M = 0.12 * np.array([(1, 1, 1), (1, -1, -1), (-1, 1, -1), (-1, -1, 1)])
_BATCH = 8192

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Points:
    positions: Floats  # (points, 3), just off their surfaces
    normals: Floats
    phases: Indices  # 0 to 3

    def __getitem__(self, rows: Any) -> "Points":
        return Points(self.positions[rows], self.normals[rows], self.phases[rows])


@cache
def can_trace() -> bool:
    if not (found := find_spec("embreex") is not None):
        log.warning("embreex is not installed, so buildings are lit without shade in their corners")
    return found


class Tracer:
    def __init__(self, corners: Floats) -> None:
        """`(triangles, 3, 3)` that stop light."""
        self._scene: Any = None
        if not (len(corners) and can_trace()):
            return
        # It takes 40 MB, which a start from the cache is spared.
        from embreex import mesh_construction, rtcore_scene

        self._scene = rtcore_scene.EmbreeScene()
        mesh_construction.TriangleMesh(self._scene, np.ascontiguousarray(corners, dtype=np.float32))
        self._normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        # Cloth has a face each way, and neither is a back.
        places = row_numbers(np.rint(corners.sum(axis=1) * 300))
        self._normals[np.bincount(places)[places] > 1] = 0.0

    def lamplight(self, points: Points, lights: Sequence[Light]) -> Floats:
        """`(points, 3)`, straight from the lights. A point with no normal faces them all."""
        total = np.zeros((len(points.phases), 3))
        starts, normals, blurred = (
            np.ascontiguousarray(each.T, dtype=np.float32)
            for each in (
                points.positions,
                points.normals,
                points.positions + _BLUR_M[points.phases],
            )
        )
        all_round = np.where(points.normals.any(axis=1), 0.0, 0.6)
        for light in lights:
            rays = np.array(light.position, dtype=np.float32)[:, None] - blurred
            squares_m2 = np.einsum("ij,ij->j", rays, rays)
            rows = np.flatnonzero(squares_m2 < light.reach_m**2)
            lengths_m = np.sqrt(squares_m2[rows]) + 1e-6
            rays = rays.take(rows, axis=1) / lengths_m
            facing = np.einsum("ij,ij->j", rays, normals.take(rows, axis=1)) + all_round[rows]
            strengths = np.minimum(facing * 4, 0.2 + 0.8 * facing).clip(0)
            strengths *= falloff(lengths_m / light.reach_m)
            lit = np.flatnonzero(strengths > 0.004)
            if self._scene and len(lit):
                free_m = np.maximum(lengths_m[lit] - BULB_M, 1e-3)
                lit = lit[self._run(starts.T[rows[lit]], rays.T[lit], free_m, query="OCCLUDED") < 0]
            total[rows[lit]] += strengths[lit, None] * light.colour
        return eased(total)

    def surroundings(
        self, points: Points, shelter: float, radiance: "Radiance | None"
    ) -> tuple[Floats, NDArray[np.bool_]]:
        """`(points, 4)`: light thrown back, then openness; and which points are buried.

        `shelter` is how much a roof darkens what is well below it.
        """
        seen, buried = np.zeros((len(points.phases), 4)), np.zeros(len(points.phases), dtype=bool)
        seen[:, 3] = 1.0
        for first in range(0, len(seen) if self._scene else 0, _BATCH):
            rows = slice(first, first + _BATCH)
            rays = _hemispheres(points[rows]).reshape(-1, 3)
            starts = points.positions[rows].astype(np.float32).repeat(RAYS, axis=0)
            hits = self._run(starts, rays, np.full(len(rays), SHELTER_M), output=1)
            met, away_m = hits["primID"], hits["tfar"]
            backs = (met >= 0) & (np.einsum("ij,ij->i", self._normals[met], rays) > 0)
            buried[rows] = (backs & (away_m < BURIED_M)).reshape(-1, RAYS).mean(axis=1) > 0.3
            blocked = (1 - shelter) * np.maximum(1 - away_m / CONTACT_M, 0)
            blocked += shelter * (1 - (away_m / SHELTER_M) ** 2)
            seen[rows, 3] -= blocked.reshape(-1, RAYS).mean(axis=1)
            if radiance:
                thrown = radiance.at(met, hits["u"], hits["v"]) * ((met >= 0) & ~backs)[:, None]
                seen[rows, :3] = thrown.reshape(-1, RAYS, 3).mean(axis=1)
        return seen, buried

    def _run(self, starts: ArrayLike, rays: ArrayLike, lengths_m: ArrayLike, **how: object) -> Any:
        starts, rays, lengths_m = (
            np.ascontiguousarray(a, np.float32) for a in (starts, rays, lengths_m)
        )
        return self._scene.run(starts, rays, dists=lengths_m, **how)


@dataclass(frozen=True, eq=False)
class Radiance:
    """The light that leaves a tracer's triangles."""

    texels: NDArray[np.float32]  # (rows, columns, 3)
    corners: NDArray[np.complex64]  # (3, triangles), as complex numbers, in those texels

    def at(self, triangles: Indices, u: Floats, v: Floats) -> Floats:
        first, second, third = self.corners.take(triangles, axis=1)
        where = first + (second - first) * u + (third - first) * v + (0.5 + 0.5j)
        texels = where.imag.astype(np.intp) * self.texels.shape[1] + where.real.astype(np.intp)
        light: Floats = self.texels.reshape(-1, 3).take(texels, axis=0)
        return light


def falloff(shares: Floats) -> Floats:
    """Of a light, at these shares of its reach."""
    squares = np.minimum(shares * shares, 1.0)
    strengths: Floats = 1.6 * (1 - squares) ** 2 / (1 + 5 * squares)
    return strengths


def eased(light: Floats) -> Floats:
    """Where many lights meet they add up less and less, and so keep their colour."""
    total: Floats = light / (1 + 0.45 * light.max(axis=-1, keepdims=True))
    return total


def _hemispheres(points: Points) -> Floats:
    """`(points, RAYS, 3)`, thickest round each normal, as light counts most from there."""
    normals = points.normals.astype(np.float32)
    aside = np.where(np.abs(normals[:, 1:2]) > 0.95, (1.0, 0.0, 0.0), (0.0, 1.0, 0.0))
    across = np.cross(normals, aside)
    across /= np.linalg.norm(across, axis=1, keepdims=True) + 1e-9
    frames = np.stack([across, np.cross(normals, across), normals], axis=1).astype(np.float32)
    rays: Floats = _sunflower()[points.phases] @ frames
    return rays


@cache
def _sunflower() -> Floats:
    """`(4, RAYS, 3)` round +Z: each set is even by itself, and so are the four together."""
    phases, numbers = np.ogrid[:4, :RAYS]
    out = np.sqrt((numbers + (phases + 0.5) / 4) / RAYS)
    angles = numbers * np.pi * (3 - np.sqrt(5)) + phases * np.pi / 2
    rays = np.stack([out * np.cos(angles), out * np.sin(angles), np.sqrt(1 - out**2)], axis=-1)
    return np.asarray(rays, dtype=np.float32)
