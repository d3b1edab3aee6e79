"""A figure as one GLB file: a skin whose bones have H-Anim names, and its clips."""

import json
import struct
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from character_data.figure import INFLUENCES, Figure, Mesh
from character_data.formats.gltf.accessors import COMPONENT_TYPES, WIDTHS
from character_data.formats.gltf.document import BINARY_CHUNK, GLB_MAGIC, JSON_CHUNK
from character_data.formats.gltf.materials import linear_from_srgb
from character_data.formats.gltf.nodes import SITE_EXTRAS
from character_data.formats.meshes import Influences, strongest_influences
from character_data.formats.textures import has_transparency, media_type
from character_data.motion import Clip
from character_data.rotations import Y_AXIS, normalised
from character_data.skeleton import Skeleton

Json = dict[str, Any]

_VERTICES, _INDICES = 34962, 34963
_CODES = {dtype: code for code, dtype in COMPONENT_TYPES.items()}
_TYPES = {width: name for name, width in WIDTHS.items()}


class _Asset:
    def __init__(self) -> None:
        self.lists: dict[str, list[Json]] = defaultdict(list)
        self.binary = bytearray()

    def add(self, collection: str, item: Json) -> int:
        self.lists[collection].append(item)
        return len(self.lists[collection]) - 1

    def view(self, data: bytes, target: int | None = None) -> int:
        view = {"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(data)}
        self.binary += data + bytes(-len(data) % 4)
        return self.add("bufferViews", view | ({"target": target} if target else {}))

    def accessor(self, values: ArrayLike, dtype: str = "<f4", target: int | None = None) -> int:
        array = np.asarray(values, dtype=dtype)
        rows = array.reshape(len(array), -1)
        accessor = {
            "bufferView": self.view(rows.tobytes(), target),
            "componentType": _CODES[dtype],
            "count": len(rows),
            "type": _TYPES[rows.shape[1]],
            "min": rows.min(axis=0).tolist(),
            "max": rows.max(axis=0).tolist(),
        }
        return self.add("accessors", accessor)


def write_glb(figure: Figure, clips: Sequence[Clip]) -> bytes:
    asset, skeleton = _Asset(), figure.skeleton
    top = _add_skeleton(asset, figure)
    binds = np.tile(np.eye(4), (len(skeleton), 1, 1))
    binds[:, 3, :3] = -skeleton.centres  # glTF stores columns first
    meshes = [mesh for mesh in figure.meshes if len(mesh.triangles)]
    if meshes:
        joints = list(range(len(skeleton)))
        asset.add("skins", {"joints": joints, "inverseBindMatrices": asset.accessor(binds)})
    textures: dict[bytes, int] = {}
    for mesh in meshes:
        node = {"name": figure.name, "mesh": _add_mesh(asset, mesh, textures), "skin": 0}
        top.append(asset.add("nodes", node))
    for clip in clips:
        _add_clip(asset, skeleton, clip)
    asset.add("scenes", {"name": figure.name, "nodes": top})
    if asset.binary:
        asset.add("buffers", {"byteLength": len(asset.binary)})

    document = {"asset": {"version": "2.0", "generator": "Greenway"}, "scene": 0, **asset.lists}
    text = json.dumps(document, separators=(",", ":")).encode()
    chunks = b"".join(
        struct.pack("<I4s", len(data), kind) + data
        for kind, data in (
            (JSON_CHUNK, text + b" " * (-len(text) % 4)),
            (BINARY_CHUNK, bytes(asset.binary)),
        )
        if data
    )
    return GLB_MAGIC + struct.pack("<II", 2, 12 + len(chunks)) + chunks


def _add_skeleton(asset: _Asset, figure: Figure) -> list[int]:
    """A joint's node has the joint's index. Returns the nodes at the top."""
    skeleton = figure.skeleton

    def add(name: str, parent: int, position: ArrayLike, **more: object) -> None:
        offset = np.subtract(position, skeleton.centres[parent] if parent >= 0 else 0.0)
        number = asset.add("nodes", {"name": name, "translation": offset.tolist(), **more})
        if parent >= 0:
            asset.lists["nodes"][parent].setdefault("children", []).append(number)

    for name, parent, centre in zip(
        skeleton.names, skeleton.parents, skeleton.centres, strict=True
    ):
        add(name, parent, centre)
    for site in figure.sites:
        add(site.name, skeleton.index[site.joint], site.position, extras=SITE_EXTRAS)
    roots: list[int] = skeleton.levels[0].tolist()
    return roots if len(roots) == 1 else [asset.add("nodes", {"name": "rig", "children": roots})]


def _distinct_influences(mesh: Mesh) -> Influences:
    """glTF forbids a vertex to name one joint twice."""
    same = mesh.joints[:, :, None] == mesh.joints[:, None, :]
    first = ~np.tril(same, -1).any(axis=2)
    shares = np.einsum("vij,vj->vi", same, mesh.weights.astype(np.float64)) * first
    vertices = np.repeat(np.arange(len(shares)), INFLUENCES)
    joints, weights = strongest_influences(
        len(shares), vertices, mesh.joints.ravel(), shares.ravel()
    )
    return np.where(weights > 0, joints, 0), weights


def _add_mesh(asset: _Asset, mesh: Mesh, textures: dict[bytes, int]) -> int:
    def attribute(values: ArrayLike, dtype: str = "<f4") -> int:
        return asset.accessor(values, dtype, _VERTICES)

    normals = normalised(mesh.normals)
    normals[np.linalg.norm(normals, axis=1) < 0.999] = Y_AXIS
    joints, weights = _distinct_influences(mesh)
    attributes = {
        "POSITION": attribute(mesh.positions),
        "NORMAL": attribute(normals),
        "COLOR_0": attribute(np.clip(linear_from_srgb(mesh.colours / 255.0), 0.0, 1.0)),
        "JOINTS_0": attribute(joints, "<u2"),
        "WEIGHTS_0": attribute(weights),
    }
    surface: Json = {"metallicFactor": 0.0, "roughnessFactor": 1.0 - mesh.material.gloss}
    mode = "OPAQUE"
    if (file := mesh.material.texture) and mesh.uvs is not None:
        if file not in textures:
            image = asset.add(
                "images", {"bufferView": asset.view(file), "mimeType": media_type(file)}
            )
            textures[file] = asset.add("textures", {"source": image})
        surface["baseColorTexture"] = {"index": textures[file]}
        attributes["TEXCOORD_0"] = attribute(mesh.uvs * (1.0, -1.0) + (0.0, 1.0))
        mode = "MASK" if has_transparency(file) else mode
    material = {
        "pbrMetallicRoughness": surface,
        "doubleSided": bool(mesh.material.two_sided),
        "alphaMode": "BLEND" if np.any(mesh.colours[:, 3] < 255) else mode,
    }
    primitive: Json = {
        "attributes": attributes,
        "indices": asset.accessor(mesh.triangles.ravel(), "<u4", _INDICES),
        "material": asset.add("materials", material),
    }
    holder: Json = {"primitives": [primitive]}
    for displacer in mesh.displacers:
        offsets = np.zeros_like(mesh.positions)
        np.add.at(offsets, displacer.vertices, displacer.offsets)
        primitive.setdefault("targets", []).append({"POSITION": attribute(offsets)})
        holder.setdefault("extras", {"targetNames": []})["targetNames"].append(displacer.name)
    return asset.add("meshes", holder)


def _add_clip(asset: _Asset, skeleton: Skeleton, clip: Clip) -> None:
    times = asset.accessor(np.arange(len(clip)) * clip.frame_time_s)
    tracks = [
        (int(root), "translation", skeleton.centres[root] + clip.root_offsets)
        for root in skeleton.levels[0]
    ]
    for joint, turns in enumerate(normalised(clip.rotations).swapaxes(0, 1)):
        if np.abs(turns[:, :3]).max() > 1e-7:
            # Some players blend the long way round between neighbours of opposite sign.
            flips = np.where(np.sum(turns[1:] * turns[:-1], axis=1) < 0, -1.0, 1.0)
            tracks.append((joint, "rotation", turns * np.cumprod([1.0, *flips])[:, None]))
    animation = {
        "name": clip.name,
        "samplers": [{"input": times, "output": asset.accessor(values)} for *_, values in tracks],
        "channels": [
            {"sampler": number, "target": {"node": joint, "path": path}}
            for number, (joint, path, _) in enumerate(tracks)
        ],
    }
    asset.add("animations", animation)
