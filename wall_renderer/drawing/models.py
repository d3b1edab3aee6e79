"""A figure made ready to draw. This is the slow part, and needs no GL, so any thread can do it."""

import io
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from character_data import Figure, Material, Mesh, lighter
from character_data.rotations import Floats
from wall_renderer.gpu.textures import Pixels

MAX_TEXTURE_SIDE = 2048
MAX_TEXTURE_PIXELS = 8192 * 8192
# For a body that looks smaller than so many pixels, so many triangles are enough.
LIGHTER_LEVELS = ((1400, 30_000), (120, 4000), (55, 1500))


@dataclass(frozen=True, eq=False)
class Picture:
    """A decoded texture, which parts share."""

    pixels: Pixels
    cut_out: bool  # like hair


@dataclass(frozen=True, eq=False)
class Part:
    """All of a figure's meshes that can be drawn in one call."""

    attributes: tuple[NDArray[Any], ...]  # in the order of figure.vert
    triangles: NDArray[np.uint32]
    material: Material
    picture: Picture | None
    translucent: bool  # by its vertex colours, like glass

    @property
    def cut_out(self) -> bool:
        return self.picture is not None and self.picture.cut_out


@dataclass(frozen=True, eq=False)
class Model:
    figure: Figure
    parts: tuple[Part, ...]
    reach_m: Floats  # (joints,), how far from each joint the skin that it moves extends
    lighter: tuple[tuple[int, tuple[Part, ...]], ...] = ()  # below what size, lightest first

    def parts_at(self, size_px: float) -> tuple[Part, ...]:
        return next((parts for below_px, parts in self.lighter if size_px < below_px), self.parts)

    @property
    def every_part(self) -> list[Part]:
        return [*self.parts, *(part for _, parts in self.lighter for part in parts)]


def prepare_model(figure: Figure) -> Model:
    """Raises `ValueError` for a texture that is no picture."""
    files = {mesh.material.texture for mesh in figure.meshes if len(mesh.triangles)}
    pictures = {file: _decode(file, figure.name) for file in files if file}
    return Model(figure, _parts(figure, pictures), _reach_m(figure))


def with_lighter_levels(model: Model) -> Model:
    """Far slower than `prepare_model`."""
    pictures = {part.material.texture or b"": part.picture for part in model.parts}
    figure, levels = model.figure, []
    for below_px, triangles in LIGHTER_LEVELS:
        if figure.triangle_count > triangles:
            figure = lighter(figure, triangles)
            levels.append((below_px, _parts(figure, pictures)))
    return replace(model, lighter=tuple(reversed(levels)))


def _parts(figure: Figure, pictures: Mapping[bytes, Picture | None]) -> tuple[Part, ...]:
    groups: dict[tuple[Material, bool], list[Mesh]] = defaultdict(list)
    for mesh in figure.meshes:
        if len(mesh.triangles):
            groups[mesh.material, bool(mesh.colours[:, 3].min() < 255)].append(mesh)
    return tuple(
        Part(*_joined(meshes), material, pictures.get(material.texture or b""), translucent)
        for (material, translucent), meshes in groups.items()
    )


def _decode(file: bytes, figure_name: str) -> Picture:
    try:
        with Image.open(io.BytesIO(file), formats=("PNG", "JPEG")) as image:
            if image.width * image.height > MAX_TEXTURE_PIXELS:
                raise ValueError(f"it has {image.width}x{image.height} pixels")
            picture = image.convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise ValueError(f"a texture of {figure_name!r} is no usable PNG or JPEG") from error
    picture.thumbnail((MAX_TEXTURE_SIDE, MAX_TEXTURE_SIDE))
    pixels = np.asarray(picture)[::-1]
    return Picture(pixels, cut_out=bool(pixels[..., 3].min() < 255))


def _joined(meshes: list[Mesh]) -> tuple[tuple[NDArray[Any], ...], NDArray[np.uint32]]:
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
    return attributes, np.concatenate(triangles).astype(np.uint32)


def _strongest_first(mesh: Mesh) -> tuple[NDArray[np.uint16], NDArray[np.float32]]:
    """Each vertex's joints and weights."""
    order = np.argsort(-mesh.weights, axis=1)
    return np.take_along_axis(mesh.joints, order, 1), np.take_along_axis(mesh.weights, order, 1)


def _reach_m(figure: Figure) -> Floats:
    reach_m = np.zeros(len(figure.skeleton))
    for mesh in figure.meshes:
        joints = _strongest_first(mesh)[0][:, 0]
        offsets = mesh.positions - figure.skeleton.centres[joints]
        np.maximum.at(reach_m, joints, np.linalg.norm(offsets, axis=1))
    return reach_m
