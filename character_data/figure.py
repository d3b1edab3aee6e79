"""A figure: a skeleton and the meshes that it moves. Vehicles are figures too."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from character_data.rotations import Floats, cross, normalised
from character_data.skeleton import Skeleton

INFLUENCES = 4


class FigureError(ValueError):
    """A figure or a motion cannot be read. The message says where and why."""


@dataclass(frozen=True)
class Material:
    texture: bytes | None = None  # a PNG or JPEG file, multiplied with the vertex colours
    gloss: float = 0.1  # 0 is cloth, 1 is polished metal
    two_sided: bool = False


@dataclass(frozen=True, eq=False)
class Displacer:
    """A named change of shape, such as a smile: a morph target."""

    name: str
    vertices: NDArray[np.uint32]  # (moved,)
    offsets: NDArray[np.float32]  # (moved, 3), metres at weight one


@dataclass(frozen=True, eq=False)
class Mesh:
    """Triangles at rest, in metres. A rigid segment is a skin with one joint of weight one."""

    positions: NDArray[np.float32]  # (vertices, 3)
    normals: NDArray[np.float32]  # (vertices, 3)
    colours: NDArray[np.uint8]  # (vertices, 4), sRGB and opacity
    joints: NDArray[np.uint16]  # (vertices, INFLUENCES), indices into the skeleton
    weights: NDArray[np.float32]  # (vertices, INFLUENCES), each row sums to one
    triangles: NDArray[np.uint32]  # (triangles, 3), anticlockwise from outside
    uvs: NDArray[np.float32] | None = None  # (vertices, 2), (0, 0) is the texture's lower left
    material: Material = Material()
    displacers: tuple[Displacer, ...] = ()

    def chief_joints(self) -> NDArray[np.uint16]:
        """`(vertices,)`: the joint that has the strongest hold on each."""
        chief: NDArray[np.uint16] = self.joints[np.arange(len(self.joints)), self.weights.argmax(1)]
        return chief

    def areas_m2(self) -> Floats:
        """`(triangles,)`"""
        doubled: Floats = np.linalg.norm(triangle_normals(self.positions, self.triangles), axis=1)
        return doubled / 2

    def posed(self, matrices: Floats) -> Floats:
        """`(vertices, 3)` under one figure's skin matrices. The wall does this on the GPU."""
        blended = np.einsum("vi,virc->vrc", self.weights, matrices[self.joints, :3])
        moved: Floats = np.einsum("vrc,vc->vr", blended[..., :3], self.positions) + blended[..., 3]
        return moved

    def baked(self, matrices: Floats) -> "Mesh":
        """The mesh whose rest shape is this one's under the skin matrices."""
        linear = np.einsum("vi,virc->vrc", self.weights, matrices[:, :3, :3][self.joints])

        def turned(vectors: NDArray[np.float32], at: slice | NDArray[np.uint32]) -> Floats:
            return np.asarray(np.einsum("vrc,vc->vr", linear[at], vectors), dtype=np.float64)

        return replace(
            self,
            positions=self.posed(matrices).astype(np.float32),
            normals=normalised(turned(self.normals, slice(None))).astype(np.float32),
            displacers=tuple(
                replace(part, offsets=turned(part.offsets, part.vertices).astype(np.float32))
                for part in self.displacers
            ),
        )

    def transformed(self, matrix: Floats) -> "Mesh":
        """Under one 4x4 matrix, which may stretch or mirror it."""
        (a, b, c), (d, e, f), (g, h, i) = matrix[:3, :3].tolist()
        cofactors = np.array(
            [
                [e * i - f * h, f * g - d * i, d * h - e * g],
                [c * h - b * i, a * i - c * g, b * g - a * h],
                [b * f - c * e, c * d - a * f, a * e - b * d],
            ]
        )
        mirrored = cofactors[0] @ (a, b, c) < 0
        cofactors /= (np.abs(cofactors).max() or 1.0) * (-1.0 if mirrored else 1.0)
        linear = matrix[:3, :3].T
        return replace(
            self,
            positions=(self.positions @ linear + matrix[:3, 3]).astype(np.float32),
            normals=normalised(self.normals @ cofactors.T).astype(np.float32),
            triangles=self.triangles[:, ::-1].copy() if mirrored else self.triangles,
            displacers=tuple(
                replace(part, offsets=(part.offsets @ linear).astype(np.float32))
                for part in self.displacers
            ),
        )


@dataclass(frozen=True)
class Site:
    """A named point that moves with a joint, such as a fingertip or a saddle."""

    name: str
    joint: str
    position: tuple[float, float, float]


@dataclass(frozen=True, eq=False)
class Figure:
    name: str
    skeleton: Skeleton
    meshes: tuple[Mesh, ...]
    sites: tuple[Site, ...] = ()

    @property
    def triangle_count(self) -> int:
        return sum(len(mesh.triangles) for mesh in self.meshes)

    def bounds(self) -> tuple[Floats, Floats]:
        """The lowest and highest corner at rest; of the joints, where there is no mesh."""
        clouds = [mesh.positions for mesh in self.meshes if len(mesh.positions)]
        points = np.concatenate(clouds, dtype=np.float64) if clouds else self.skeleton.centres
        columns = np.ascontiguousarray(points.T)  # NumPy reduces rows many times faster
        return columns.min(axis=1), columns.max(axis=1)

    def displaced(self, weights: Mapping[str, float]) -> "Figure":
        """With the named displacers applied to the rest shape."""
        meshes = []
        for mesh in self.meshes:
            positions = mesh.positions.copy()
            for part in mesh.displacers:
                if part.name in weights:
                    np.add.at(positions, part.vertices, weights[part.name] * part.offsets)
            meshes.append(replace(mesh, positions=positions))
        return replace(self, meshes=tuple(meshes))


def triangle_normals(positions: NDArray[np.floating], triangles: NDArray[np.integer]) -> Floats:
    """`(triangles, 3)`, each twice as long as its triangle's area."""
    a, b, c = (positions.take(triangles[:, corner], axis=0) for corner in range(3))
    return cross(b - a, c - a)


def smooth_normals(
    positions: NDArray[np.floating], triangles: NDArray[np.integer]
) -> NDArray[np.float32]:
    """Each vertex's normal, as the area-weighted mean of its triangles'."""
    faces = triangle_normals(positions, triangles)
    used = triangles.ravel().astype(np.intp)
    sums = [np.bincount(used, np.repeat(faces[:, axis], 3), len(positions)) for axis in range(3)]
    return normalised(np.stack(sums, axis=-1)).astype(np.float32)
