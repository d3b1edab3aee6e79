"""A figure made ready to draw. This is the slow part, and needs no GL, so any thread can do it."""

import io
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from character_data import Figure, Material, Mesh
from character_data.rotations import Floats
from wall_renderer.gpu.textures import Pixels

MAX_TEXTURE_SIDE = 2048
MAX_TEXTURE_PIXELS = 8192 * 8192
LIGHT_CELLS = 22  # across a figure's longest side, in its lighter level of detail


@dataclass(frozen=True, eq=False)
class Skin:
    """Positions, normals, colours, joints, weights and uvs, in the order of figure.vert."""

    attributes: tuple[NDArray[Any], ...]
    triangles: NDArray[np.uint32]


@dataclass(frozen=True, eq=False)
class Part:
    """All of a figure's meshes that can be drawn in one call."""

    full: Skin
    light: Skin
    material: Material
    texture: Pixels | None
    translucent: bool  # by its vertex colours, like glass
    cut_out: bool  # by its texture, like hair


@dataclass(frozen=True, eq=False)
class Model:
    figure: Figure
    parts: tuple[Part, ...]
    reach_m: Floats  # (joints,), how far from each joint the skin that it moves extends


def prepare_model(figure: Figure) -> Model:
    """Raises `ValueError` for a texture that is no picture."""
    groups: dict[tuple[Material, bool], list[Mesh]] = defaultdict(list)
    for mesh in figure.meshes:
        if len(mesh.triangles):
            groups[mesh.material, bool(mesh.colours[:, 3].min() < 255)].append(mesh)
    files = {material.texture for material, _ in groups if material.texture}
    textures = {file: _decode(file, figure.name) for file in files}
    low, high = figure.bounds()
    cell_m = max(float((high - low).max()), 1e-3) / LIGHT_CELLS
    parts = []
    for (material, translucent), meshes in groups.items():
        skin = _joined(meshes)
        texture = textures.get(material.texture or b"")
        cut_out = texture is not None and bool(texture[..., 3].min() < 255)
        parts.append(Part(skin, _lightened(skin, cell_m), material, texture, translucent, cut_out))
    return Model(figure, tuple(parts), _reach_m(figure))


def _decode(file: bytes, figure_name: str) -> Pixels:
    try:
        with Image.open(io.BytesIO(file), formats=("PNG", "JPEG")) as image:
            if image.width * image.height > MAX_TEXTURE_PIXELS:
                raise ValueError(f"it has {image.width}x{image.height} pixels")
            picture = image.convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise ValueError(f"a texture of {figure_name!r} is no usable PNG or JPEG") from error
    picture.thumbnail((MAX_TEXTURE_SIDE, MAX_TEXTURE_SIDE))
    return np.asarray(picture)[::-1]


def _joined(meshes: list[Mesh]) -> Skin:
    columns = [
        (
            *(mesh.positions, mesh.normals, mesh.colours, *_strongest_first(mesh)),
            np.zeros((len(mesh.positions), 2), np.float32) if mesh.uvs is None else mesh.uvs,
        )
        for mesh in meshes
    ]
    starts = np.cumsum([0, *(len(mesh.positions) for mesh in meshes[:-1])])
    triangles = [mesh.triangles + start for mesh, start in zip(meshes, starts, strict=True)]
    attributes = tuple(np.concatenate(column) for column in zip(*columns, strict=True))
    return Skin(attributes, np.concatenate(triangles).astype(np.uint32))


def _strongest_first(mesh: Mesh) -> tuple[NDArray[np.uint16], NDArray[np.float32]]:
    """Each vertex's joints and weights."""
    order = np.argsort(-mesh.weights, axis=1)
    return np.take_along_axis(mesh.joints, order, 1), np.take_along_axis(mesh.weights, order, 1)


def _lightened(skin: Skin, cell_m: float) -> Skin:
    """Merge the vertices in each cell. Opposite sides stay apart, so tubes keep their width."""
    positions, normals, _, joints, _, _ = skin.attributes
    facing = np.abs(normals).argmax(axis=1)
    side = 2 * facing + (normals[np.arange(len(normals)), facing] > 0)
    cells = np.floor((positions - positions.min(axis=0)) / cell_m).astype(np.int64)
    keys = (cells @ (1, 64, 64**2) * 6 + side) * 512 + joints[:, 0]
    _, kept, merged_into = np.unique(keys, return_index=True, return_inverse=True)
    triangles = merged_into[skin.triangles]
    whole = np.all(triangles != np.roll(triangles, 1, axis=1), axis=1)
    attributes = tuple(values[kept] for values in skin.attributes)
    return Skin(attributes, triangles[whole].astype(np.uint32))


def _reach_m(figure: Figure) -> Floats:
    reach_m = np.zeros(len(figure.skeleton))
    for mesh in figure.meshes:
        joints = _strongest_first(mesh)[0][:, 0]
        offsets = mesh.positions - figure.skeleton.centres[joints]
        np.maximum.at(reach_m, joints, np.linalg.norm(offsets, axis=1))
    return reach_m
