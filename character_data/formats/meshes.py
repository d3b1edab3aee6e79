"""Steps that every reader takes between a file's geometry and a figure's meshes."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from character_data.figure import INFLUENCES, Displacer, Figure, FigureError, Material, Mesh
from character_data.formats.numbers import MAX_MAGNITUDE
from character_data.rotations import Floats

Influences = tuple[NDArray[np.uint16], NDArray[np.float32]]


def rigid_influences(vertices: int, joint: int) -> Influences:
    joints = np.zeros((vertices, INFLUENCES), dtype=np.uint16)
    weights = np.zeros((vertices, INFLUENCES), dtype=np.float32)
    joints[:, 0], weights[:, 0] = joint, 1.0
    return joints, weights


def strongest_influences(
    count: int, vertices: NDArray[np.integer], joints: NDArray[np.integer], weights: Floats
) -> Influences:
    """From (vertex, joint, weight) entries. A vertex with no entry has weights of zero."""
    pulling = weights > 0
    vertices, joints, weights = vertices[pulling], joints[pulling], weights[pulling]
    order = np.argsort(vertices + 0.5 / (1.0 + weights), kind="stable")
    vertices, joints, weights = vertices[order], joints[order], weights[order]
    entries = np.bincount(vertices, minlength=count)
    ranks = np.arange(len(vertices)) - (np.cumsum(entries) - entries)[vertices]
    kept = ranks < INFLUENCES
    cells = (vertices * INFLUENCES + ranks)[kept]
    table = np.zeros((count, INFLUENCES), dtype=np.uint16)
    shares = np.zeros((count, INFLUENCES))
    table.reshape(-1)[cells], shares.reshape(-1)[cells] = joints[kept], weights[kept]
    shares /= np.maximum(shares @ np.ones(INFLUENCES), 1e-300)[:, None]
    return table, shares.astype(np.float32)


def merge_meshes(meshes: Iterable[Mesh]) -> tuple[Mesh, ...]:
    """One mesh for each material, since the wall pays for every draw."""
    groups: dict[Material, list[Mesh]] = defaultdict(list)
    for mesh in meshes:
        if len(mesh.triangles):
            groups[mesh.material].append(mesh)
    return tuple(group[0] if len(group) == 1 else _joined(group) for group in groups.values())


def _joined(meshes: list[Mesh]) -> Mesh:
    starts = np.cumsum([0, *(len(mesh.positions) for mesh in meshes[:-1])]).tolist()
    placed = list(zip(meshes, starts, strict=True))
    moves = defaultdict(list)
    for mesh, start in placed:
        for displacer in mesh.displacers:
            moves[displacer.name].append((displacer.vertices + start, displacer.offsets))
    uvs = [mesh.uvs for mesh in meshes if mesh.uvs is not None]
    return Mesh(
        positions=np.concatenate([mesh.positions for mesh in meshes]),
        normals=np.concatenate([mesh.normals for mesh in meshes]),
        colours=np.concatenate([mesh.colours for mesh in meshes]),
        joints=np.concatenate([mesh.joints for mesh in meshes]),
        weights=np.concatenate([mesh.weights for mesh in meshes]),
        triangles=np.concatenate([mesh.triangles + start for mesh, start in placed]),
        uvs=np.concatenate(uvs) if len(uvs) == len(meshes) else None,
        material=meshes[0].material,
        displacers=tuple(
            Displacer(name, *map(np.concatenate, zip(*parts, strict=True)))
            for name, parts in moves.items()
        ),
    )


def colour_bytes(colours: Floats) -> NDArray[np.uint8]:
    return np.asarray(np.clip(colours, 0.0, 1.0) * 255.0 + 0.5, dtype=np.uint8)


def check_magnitudes(figure: Figure, where: object, limit: float = MAX_MAGNITUDE) -> None:
    """Transforms multiply, so numbers that are each in range can still overflow together."""
    clouds = [figure.skeleton.centres, np.array([site.position for site in figure.sites])]
    for mesh in figure.meshes:
        clouds += [mesh.positions, mesh.normals, *(part.offsets for part in mesh.displacers)]
        clouds += [] if mesh.uvs is None else [mesh.uvs]
    if not all(np.abs(cloud).max(initial=0.0) < limit for cloud in clouds):
        raise FigureError(f"{where}: a coordinate comes to over the limit of {limit:g}")
