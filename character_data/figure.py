"""A figure: a skeleton and the meshes that it moves. Vehicles are figures too."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from character_data.rotations import Floats, normalised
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

    def posed(self, matrices: Floats) -> Floats:
        """`(vertices, 3)` under one figure's skin matrices. The wall does this on the GPU."""
        blended = np.einsum("vi,virc->vrc", self.weights, matrices[self.joints, :3])
        moved: Floats = np.einsum("vrc,vc->vr", blended[..., :3], self.positions) + blended[..., 3]
        return moved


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
        return points.min(axis=0), points.max(axis=0)


def smooth_normals(
    positions: NDArray[np.floating], triangles: NDArray[np.integer]
) -> NDArray[np.float32]:
    """Each vertex's normal, as the area-weighted mean of its triangles'."""
    corners = positions[triangles]
    faces = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    used = triangles.ravel().astype(np.intp)
    sums = [np.bincount(used, np.repeat(faces[:, axis], 3), len(positions)) for axis in range(3)]
    return normalised(np.stack(sums, axis=-1)).astype(np.float32)
