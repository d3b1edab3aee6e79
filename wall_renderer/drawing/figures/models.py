"""A figure made ready to draw. This is the slow part, and needs no GL, so any thread can do it."""

import io
import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from character_data import Figure, Mesh, Skeleton, lighter
from character_data.rotations import Floats, normalised
from wall_renderer.gpu.textures import Pixels

MAX_TEXTURE_SIDE = 2048
MAX_TEXTURE_PIXELS = 8192 * 8192
# For a body that looks smaller than so many pixels, so many triangles are enough.
LIGHTER_LEVELS = ((1400, 30_000), (400, 6000), (130, 3000), (60, 1200), (28, 450))
WEIGHT_STEPS = 64


@dataclass(frozen=True, eq=False)
class Picture:
    """A decoded texture, which parts share."""

    file: bytes
    pixels: Pixels
    cut_out: bool  # like hair


@dataclass(frozen=True, eq=False)
class Part:
    """All of a figure's meshes that can be drawn in one call."""

    attributes: tuple[NDArray[Any], ...]  # in the order of skinning.glsl
    triangles: NDArray[np.uint32]
    two_sided: bool
    picture: Picture | None
    translucent: bool  # by its vertex colours, like glass

    @property
    def cut_out(self) -> bool:
        return self.picture is not None and self.picture.cut_out


@dataclass(frozen=True, eq=False)
class Level:
    below_px: float  # it serves for a body that looks smaller than this
    parts: tuple[Part, ...]


@dataclass(frozen=True, eq=False)
class Model:
    figure: Figure
    levels: tuple[Level, ...]  # the finest first
    box: Floats  # (2, 3): the lowest and highest corner at rest
    reach_m: Floats  # (joints,), how far from each joint the skin that it moves extends
    centre: Floats  # of a sphere that the first joint carries, and that no pose leaves
    radius_m: float

    @property
    def is_rigid(self) -> bool:
        return len(self.figure.skeleton) == 1

    @cached_property
    def size_m(self) -> float:
        return float(np.ptp(self.box, axis=0).max())

    @cached_property
    def level_limits_px(self) -> Floats:
        return np.array([level.below_px for level in self.levels[1:]])

    @property
    def every_part(self) -> list[Part]:
        return [part for level in self.levels for part in level.parts]


def prepare_model(figure: Figure) -> Model:
    """Raises `ValueError` for a texture that is no picture."""
    files = {mesh.material.texture for mesh in figure.meshes if len(mesh.triangles)}
    pictures = {file: _decode(file, figure.name) for file in files if file}
    levels, box = (Level(math.inf, _parts(figure, pictures)),), np.array(figure.bounds())
    reach_m = _reach_m(figure)
    return Model(figure, levels, box, reach_m, *_sphere(figure.skeleton, box, reach_m))


def with_lighter_levels(model: Model) -> Model:
    """Far slower than `prepare_model`."""
    pictures = {part.picture.file: part.picture for part in model.every_part if part.picture}
    levels = [
        Level(below_px, _parts(figure, pictures))
        for below_px, figure in lighter_figures(model.figure)
    ]
    return replace(model, levels=(model.levels[0], *levels))


def lighter_figures(figure: Figure) -> Iterator[tuple[float, Figure]]:
    """Each with the size in pixels below which it serves."""
    for below_px, triangles in LIGHTER_LEVELS:
        if figure.triangle_count > triangles:
            figure = lighter(figure, triangles)
            yield below_px, figure


def _parts(figure: Figure, pictures: Mapping[bytes, Picture]) -> tuple[Part, ...]:
    groups: dict[tuple[bool, Picture | None, bool], list[Mesh]] = defaultdict(list)
    for mesh in figure.meshes:
        if len(mesh.triangles):
            picture = pictures.get(mesh.material.texture or b"")
            translucent = bool(mesh.colours[:, 3].min() < 255)
            groups[mesh.material.two_sided, picture, translucent].append(mesh)
    return tuple(
        Part(*_joined(meshes), two_sided, picture, translucent)
        for (two_sided, picture, translucent), meshes in groups.items()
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
    return Picture(file, pixels, cut_out=bool(pixels[..., 3].min() < 255))


def _joined(meshes: list[Mesh]) -> tuple[tuple[NDArray[Any], ...], NDArray[np.uint32]]:
    starts = np.cumsum([0, *(len(mesh.positions) for mesh in meshes[:-1])])
    triangles = np.concatenate(
        [mesh.triangles + start for mesh, start in zip(meshes, starts, strict=True)]
    )
    # Numbered as they are first used, the vertices of a run of triangles share a driver's cache.
    used, first_uses, corners = np.unique(triangles, return_index=True, return_inverse=True)
    order = np.argsort(first_uses)
    columns = zip(*map(_attributes, meshes), strict=True)
    attributes = tuple(np.concatenate(column)[used[order]] for column in columns)
    return attributes, np.argsort(order)[corners].reshape(-1, 3).astype(np.uint32)


def _attributes(mesh: Mesh) -> tuple[NDArray[Any], ...]:
    surface = np.insert(normalised(mesh.normals) / 2 + 0.5, 3, mesh.material.gloss, axis=1)
    packed = np.round(255 * np.clip(np.nan_to_num(surface), 0, 1)).astype(np.uint8)
    always = (mesh.positions, packed, mesh.colours, _influences(mesh))
    if not mesh.material.texture:
        return always
    return *always, np.zeros((len(packed), 2), np.float32) if mesh.uvs is None else mesh.uvs


def _influences(mesh: Mesh) -> NDArray[np.float32]:
    """Each a joint plus half its weight, the strongest first. Weights sum to exactly one."""
    order = np.argsort(-mesh.weights, axis=1)
    steps = np.round(np.take_along_axis(mesh.weights, order, 1) * WEIGHT_STEPS)
    steps[:, 0] = WEIGHT_STEPS - steps[:, 1:].sum(axis=1)
    influences = np.take_along_axis(mesh.joints, order, 1) + steps / (2 * WEIGHT_STEPS)
    return np.asarray(influences, dtype=np.float32)


def _reach_m(figure: Figure) -> Floats:
    reach_m = np.zeros(len(figure.skeleton))
    for mesh in figure.meshes:
        joints = mesh.chief_joints()
        offsets = mesh.positions - figure.skeleton.centres[joints]
        np.maximum.at(reach_m, joints, np.linalg.norm(offsets, axis=1))
    return reach_m


def _sphere(skeleton: Skeleton, box: Floats, reach_m: Floats) -> tuple[Floats, float]:
    if len(skeleton) == 1:
        return box.mean(axis=0), math.dist(*box) / 2
    along_bones_m = np.zeros(len(skeleton))
    for joint, parent in enumerate(np.maximum(skeleton.parents, 0).tolist()):
        along_bones_m[joint] = along_bones_m[parent] + math.dist(*skeleton.centres[[parent, joint]])
    return skeleton.centres[0], float((along_bones_m + reach_m).max())
