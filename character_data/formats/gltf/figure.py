"""A glTF scene's meshes, skinned into the pose that its nodes have."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from character_data.figure import Displacer, Figure, Mesh, Site, smooth_normals
from character_data.formats.gltf.accessors import Accessors
from character_data.formats.gltf.document import Document, Item
from character_data.formats.gltf.materials import Paints, srgb_from_linear
from character_data.formats.gltf.nodes import Rig
from character_data.formats.meshes import (
    Influences,
    check_magnitudes,
    colour_bytes,
    merge_meshes,
    rigid_influences,
    strongest_influences,
)
from character_data.formats.results import FigureInfo, describe_figure
from character_data.formats.source import SHAPES, TRIANGLES
from character_data.hanim import ROOT_ONLY
from character_data.rigs import adopt, unique_names
from character_data.rigs.names import clean_name
from character_data.rotations import Floats

TRIANGLE_LIST, TRIANGLE_STRIP, TRIANGLE_FAN = 4, 5, 6
_MAX_WEIGHT_SETS = 4


def read_gltf_figure(document: Document) -> tuple[Figure, FigureInfo]:
    rig = Rig(document)
    reader = _MeshReader(document, rig)
    meshes = merge_meshes(mesh for node in rig.parents for mesh in reader.meshes_of(node))
    if not meshes and not rig.bones:
        raise document.top.error("meshes", "the scene has no triangles and no skeleton")
    sites = []
    for node in filter(rig.is_site, rig.parents):
        x, y, z = rig.world[node][:3, 3].tolist()
        joint = rig.skeleton.names[max(rig.carriers[node], 0)]
        sites.append(Site(rig.nodes[node].get("name", ""), joint, (x, y, z)))
    figure = Figure(document.source.path.stem, rig.skeleton, meshes, tuple(sites))
    check_magnitudes(figure, document.top)

    def warn(joint: int | None, cause: str) -> None:
        (document.top if joint is None else rig.nodes[rig.joint_nodes[joint]]).warn(cause)

    figure = adopt(figure, rig.bones, warn)
    joints = rig.skin_joints or len(figure.skeleton)
    return figure, replace(describe_figure(figure), joints=joints, segments=joints)


def read_gltf_model(document: Document) -> Figure:
    """As its maker placed and sized it, and rigid, even if it has a skeleton."""
    rig = Rig(document)
    reader = _MeshReader(document, rig)
    meshes = merge_meshes(_rigid(mesh) for node in rig.parents for mesh in reader.meshes_of(node))
    if not meshes:
        raise document.top.error("meshes", "the scene has no triangles")
    return Figure(clean_name(document.source.path.stem), ROOT_ONLY, meshes)


def _rigid(mesh: Mesh) -> Mesh:
    joints, weights = rigid_influences(len(mesh.positions), 0)
    return replace(mesh, joints=joints, weights=weights, displacers=())


class _MeshReader:
    def __init__(self, document: Document, rig: Rig) -> None:
        self._rig = rig
        self._source = document.source
        self._accessors = Accessors(document)
        self._paints = Paints(self._accessors)

    def meshes_of(self, number: int) -> Iterator[Mesh]:
        node = self._rig.nodes[number]
        if "mesh" not in node:
            return
        holder = node.follow("mesh", "meshes")
        carriers, matrices = (
            self._skin(node.follow("skin", "skins")) if "skin" in node else ([], None)
        )
        for primitive in holder.items("primitives"):
            self._source.spend(SHAPES, 1, primitive)
            attributes = primitive.item("attributes")
            if primitive.count("mode", TRIANGLE_LIST) not in (
                TRIANGLE_LIST,
                TRIANGLE_STRIP,
                TRIANGLE_FAN,
            ):
                primitive.warn("points and lines are not drawn")
            elif "POSITION" in attributes:
                mesh, used = self._mesh(primitive, holder, max(self._rig.carriers[number], 0))
                if matrices is None or "JOINTS_0" not in attributes:
                    yield mesh.transformed(self._rig.world[number])
                    continue
                joints, weights = self._influences(attributes, used, len(carriers))
                mesh = replace(mesh, joints=joints, weights=weights).baked(matrices)
                if np.linalg.det(matrices[0, :3, :3]) < 0:
                    mesh = replace(mesh, triangles=mesh.triangles[:, ::-1].copy())
                yield replace(mesh, joints=np.array(carriers, dtype=np.uint16)[joints])

    def _skin(self, skin: Item) -> tuple[list[int], Floats]:
        nodes = skin.indices("joints", "nodes")
        if not 0 < len(nodes) < 2**16 or not self._rig.parents.keys() >= set(nodes):
            raise skin.error("joints", "it needs 1 to 65,535 nodes, all in the scene")
        matrices = np.array([self._rig.world[node] for node in nodes])
        if "inverseBindMatrices" in skin:
            binds = self._accessors.floats(skin, "inverseBindMatrices", 16)
            if len(binds) < len(nodes):
                raise skin.error("inverseBindMatrices", f"{len(binds)} for {len(nodes)} joints")
            matrices = matrices @ binds[: len(nodes)].reshape(-1, 4, 4).swapaxes(1, 2)
        return [max(self._rig.carriers[node], 0) for node in nodes], matrices

    def _triangles(self, primitive: Item, vertices: int) -> NDArray[np.int64]:
        index = np.arange(vertices)
        if "indices" in primitive:
            index = self._accessors.integers(primitive, "indices", 1)[:, 0]
            if index.max(initial=-1) >= vertices:
                raise primitive.error("indices", f"{index.max()} is not one of {vertices} vertices")
        mode = primitive.count("mode", TRIANGLE_LIST)
        count = len(index) // 3 if mode == TRIANGLE_LIST else max(len(index) - 2, 0)
        self._source.spend(TRIANGLES, count, primitive)
        if mode == TRIANGLE_LIST:
            return index[: 3 * count].reshape(-1, 3)
        steps = np.arange(count)
        if mode == TRIANGLE_STRIP:
            return index[np.stack([steps, steps + 1 + steps % 2, steps + 2 - steps % 2], axis=-1)]
        return index[np.stack([steps + 1, steps + 2, 0 * steps], axis=-1)]

    def _column(self, owner: Item, key: str, used: NDArray[np.int64], *widths: int) -> Floats:
        values = self._accessors.floats(owner, key, *widths)
        if len(values) <= used.max(initial=-1):
            raise owner.error(key, f"it has only {len(values)} elements, fewer than POSITION")
        return values[used]

    def _mesh(self, primitive: Item, holder: Item, joint: int) -> tuple[Mesh, NDArray[np.int64]]:
        """Rigid and unplaced, with only the vertices that it uses: primitives may share theirs."""
        attributes, paint = primitive.item("attributes"), self._paints.of(primitive)
        positions = self._accessors.floats(attributes, "POSITION", 3)
        used = self._triangles(primitive, len(positions)).ravel()
        # With no normals it is faceted, and shares no vertices.
        triangles: NDArray[np.int64] = np.arange(len(used))
        if "NORMAL" in attributes:
            used, triangles = np.unique(used, return_inverse=True)
        positions, triangles = positions[used], triangles.reshape(-1, 3)
        if "NORMAL" in attributes:
            normals = self._column(attributes, "NORMAL", used, 3).astype(np.float32)
        else:
            normals = smooth_normals(positions, triangles)

        colours = np.tile(paint.factor, (len(used), 1))
        if "COLOR_0" in attributes:
            own = self._column(attributes, "COLOR_0", used, 3, 4)
            colours[:, : own.shape[1]] *= own
        if paint.opaque:
            colours[:, 3] = 1.0
        uvs, key = None, paint.uv_attribute()
        if key and key in attributes:
            uvs = paint.mapped(self._column(attributes, key, used, 2)).astype(np.float32)

        displacers = []
        for name, weight, target in _targets(primitive, holder):
            offsets = self._column(target, "POSITION", used, 3)
            positions += weight * offsets
            moved = np.flatnonzero(offsets.any(axis=1))
            if len(moved):
                displacers.append(
                    Displacer(name, moved.astype(np.uint32), offsets[moved].astype(np.float32))
                )
        mesh = Mesh(
            positions.astype(np.float32),
            normals,
            colour_bytes(srgb_from_linear(colours)),
            *rigid_influences(len(used), joint),
            triangles.astype(np.uint32),
            uvs,
            replace(paint.material, texture=None) if uvs is None else paint.material,
            tuple(displacers),
        )
        return mesh, used

    def _influences(self, attributes: Item, used: NDArray[np.int64], joints: int) -> Influences:
        sets = [n for n in range(_MAX_WEIGHT_SETS) if f"JOINTS_{n}" in attributes]
        owners, shares = (
            np.hstack([self._column(attributes, f"{kind}_{n}", used, 4) for n in sets])
            for kind in ("JOINTS", "WEIGHTS")
        )
        if np.any((shares > 0) & ((owners >= joints) | (owners < 0))):
            raise attributes.error("JOINTS_0", f"a vertex names a joint beyond the skin's {joints}")
        vertices = np.repeat(np.arange(len(used)), owners.shape[1])
        table, weights = strongest_influences(
            len(used), vertices, owners.astype(np.int64).ravel(), shares.ravel()
        )
        weights[weights[:, 0] == 0, 0] = 1.0
        return table, weights


def _targets(primitive: Item, holder: Item) -> Iterator[tuple[str, float, Item]]:
    """Morph targets, with the names that exporters put in `extras`, and their stored weights."""
    targets = primitive.items("targets")
    extras = (item.fields.get("extras") for item in (holder, primitive))
    given = [one.get("targetNames") for one in extras if isinstance(one, dict)]
    labels = next((names for names in given if isinstance(names, list)), [])
    names = unique_names(
        str(labels[n]) if n < len(labels) else f"target_{n}" for n in range(len(targets))
    )
    weights = holder.vector("weights", (0.0,) * len(targets)) if targets else ()
    for name, weight, target in zip(names, weights, targets, strict=True):
        if "POSITION" in target:
            yield name, weight, target
