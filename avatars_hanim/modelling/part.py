"""A piece of a model, the changes that can be made to it, and how pieces become meshes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from character_data import ROOT_JOINT, Figure, Material, Mesh, Skeleton
from character_data.figure import INFLUENCES
from character_data.hanim import ROOT_ONLY, other_side
from character_data.rotations import Floats, normalised, rotate

Colour = int | Floats
"""0xRRGGBB, or sRGB from 0 to 1 on the last axis."""
Weights = Mapping[str, Floats]

MIRROR = np.array([-1.0, 1.0, 1.0])
# Shade takes away more blue than red, which keeps skin from going grey.
_SHADE_LOSS = np.array([0.82, 1.0, 1.0])


def rgb(colour: Colour) -> Floats:
    if isinstance(colour, int):
        return np.array([channel / 255.0 for channel in colour.to_bytes(3, "big")])
    return colour


def mix(first: Colour, second: Colour, fraction: ArrayLike) -> Floats:
    mixed: Floats = rgb(first) + (rgb(second) - rgb(first)) * np.asarray(fraction)[..., None]
    return mixed


def darker(colour: Colour, amount: ArrayLike) -> Floats:
    """A negative amount lightens."""
    shaded: Floats = rgb(colour) * (1.0 - np.asarray(amount)[..., None] * _SHADE_LOSS)
    return shaded


@dataclass(frozen=True, eq=False)
class Part:
    points: Floats  # (vertices, 3)
    normals: Floats  # (vertices, 3)
    colours: Floats  # (vertices, 3)
    triangles: NDArray[np.intp]  # (triangles, 3)
    weights: Weights = field(default_factory=dict)  # joint name -> (vertices,)
    glossy: bool = False

    def on(self, joint: str) -> "Part":
        return self.skinned({joint: np.ones(len(self.points))})

    def skinned(self, weights: Weights) -> "Part":
        return replace(self, weights=weights)

    def polished(self) -> "Part":
        return replace(self, glossy=True)

    def moved(self, offset: ArrayLike) -> "Part":
        return replace(self, points=self.points + np.asarray(offset))

    def scaled(self, factors: ArrayLike) -> "Part":
        by = np.asarray(factors, dtype=float)
        return replace(self, points=self.points * by, normals=normalised(self.normals / by))

    def turned(self, rotation: ArrayLike) -> "Part":
        points, normals = rotate(rotation, np.stack([self.points, self.normals]))
        return replace(self, points=points, normals=normals)

    def posed(self, matrices: Mapping[str, Floats]) -> "Part":
        """Bent for good, by each joint's skin matrix."""
        blend = np.sum([w[:, None, None] * matrices[j] for j, w in self.weights.items()], axis=0)
        points, normals = np.einsum("vrc,kvc->kvr", blend[:, :3, :3], [self.points, self.normals])
        return replace(self, points=points + blend[:, :3, 3], normals=normalised(normals))

    def mirrored(self) -> "Part":
        """The same part on the other side of the body, on that side's joints."""
        weights = {other_side(joint): weight for joint, weight in self.weights.items()}
        return replace(self.scaled(MIRROR), triangles=self.triangles[:, ::-1], weights=weights)

    def shaded(self, amount: ArrayLike) -> "Part":
        return replace(self, colours=darker(self.colours, amount))

    def tinted(self, colour: Colour, fraction: ArrayLike) -> "Part":
        return replace(self, colours=mix(self.colours, colour, fraction))

    @property
    def middles(self) -> Floats:
        """`(triangles, 3)`, for choosing triangles to paint or drop."""
        middles: Floats = self.points[self.triangles].mean(axis=1)
        return middles

    def only(self, chosen: NDArray[np.bool_]) -> "Part":
        used, corners = np.unique(self.triangles[chosen], return_inverse=True)
        return Part(
            self.points[used],
            self.normals[used],
            self.colours[used],
            corners.reshape(-1, 3),
            {joint: weight[used] for joint, weight in self.weights.items()},
            self.glossy,
        )

    def painted(self, chosen: NDArray[np.bool_], colour: Colour) -> "Part":
        """The chosen triangles get their own vertices, so that the colour has a crisp edge."""
        return joined([self.only(~chosen), self.only(chosen).tinted(colour, 1.0)])


def joined(parts: Sequence[Part]) -> Part:
    starts = np.cumsum([0, *(len(part.points) for part in parts)])
    weights: dict[str, Floats] = {}
    for part, start in zip(parts, starts, strict=False):
        for joint, weight in part.weights.items():
            weights.setdefault(joint, np.zeros(starts[-1]))[start : start + len(weight)] = weight
    return Part(
        np.concatenate([part.points for part in parts]),
        np.concatenate([part.normals for part in parts]),
        np.concatenate([part.colours for part in parts]),
        np.concatenate([part.triangles + at for part, at in zip(parts, starts, strict=False)]),
        weights,
        parts[0].glossy,
    )


def both_sides(parts: Iterable[Part]) -> list[Part]:
    return [side for part in parts for side in (part, part.mirrored())]


def to_meshes(parts: Sequence[Part], skeleton: Skeleton) -> tuple[Mesh, ...]:
    """One mesh for all that is matt and one for all that shines, as each costs a draw call."""
    meshes = []
    for glossy, material in ((False, Material(gloss=0.1)), (True, Material(gloss=0.6))):
        if alike := [part for part in parts if part.glossy == glossy]:
            meshes.append(_to_mesh(joined(alike), skeleton, material))
    return tuple(meshes)


def rigid_figure(name: str, parts: Iterable[Part]) -> Figure:
    return Figure(name, ROOT_ONLY, to_meshes([part.on(ROOT_JOINT) for part in parts], ROOT_ONLY))


def _to_mesh(part: Part, skeleton: Skeleton, material: Material) -> Mesh:
    table = np.zeros((len(part.points), max(len(skeleton), INFLUENCES)))
    for joint, weight in part.weights.items():
        table[:, skeleton.index[joint]] = weight
    joints = np.argsort(-table, axis=1, kind="stable")[:, :INFLUENCES]
    weights = np.take_along_axis(table, joints, axis=1)
    opaque = np.column_stack([np.clip(part.colours, 0.0, 1.0), np.ones(len(table))])
    return Mesh(
        positions=part.points.astype(np.float32),
        normals=part.normals.astype(np.float32),
        colours=np.round(opaque * 255).astype(np.uint8),
        joints=np.where(weights > 0, joints, 0).astype(np.uint16),
        weights=(weights / weights.sum(axis=1, keepdims=True)).astype(np.float32),
        triangles=part.triangles.astype(np.uint32),
        material=material,
    )
