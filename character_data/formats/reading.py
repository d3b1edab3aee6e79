"""Opens a file by what it holds, whatever it is called."""

import re
from pathlib import Path
from typing import Literal

import numpy as np

from character_data.figure import Figure, FigureError
from character_data.formats.bap_text import read_bap
from character_data.formats.bvh import read_bvh
from character_data.formats.gltf.animation import read_gltf_motions
from character_data.formats.gltf.document import GLB_MAGIC, Document
from character_data.formats.gltf.figure import read_gltf_figure, read_gltf_model
from character_data.formats.meshes import check_magnitudes
from character_data.formats.numbers import MAX_MAGNITUDE
from character_data.formats.results import FigureFile, FigureInfo, MotionFile, describe_figure
from character_data.formats.source import Source, decode_text
from character_data.formats.textures import read_texture
from character_data.formats.x3d.animation import read_x3d_motions
from character_data.formats.x3d.figure import read_x3d_figure
from character_data.formats.x3d.library import Library
from character_data.motion import Motion
from character_data.packing import MAGIC, MAX_EXTENT_M, MAX_PARTS, unpack_figure

Kind = Literal["packed", "gltf", "bvh", "bap", "scene"]

_FIRST_WORD = re.compile(r"(?:\s++|#[^\n]*+)*+(\S{0,20})")


def load_figure(path: Path | str) -> Figure:
    return read_figure(path).figure


@np.errstate(all="ignore")  # what overflows is refused afterwards
def read_figure(path: Path | str) -> FigureFile:
    source = Source(Path(path))
    kind, data, text = _opened(source)
    if kind == "scene":
        figure, info = read_x3d_figure(Library(source, text))
    elif kind == "gltf":
        figure, info = read_gltf_figure(Document(data, source))
    elif kind == "packed":
        figure = _unpacked(data, source)
        info = describe_figure(figure)
    else:
        raise FigureError(f"{path}, line 1: this looks like {kind.upper()} motion, not a figure")
    return _checked(figure, info, source)


@np.errstate(all="ignore")
def read_model(path: Path | str) -> FigureFile:
    """A glTF file as one rigid thing, such as a statue or a building."""
    source = Source(Path(path))
    data = source.read(source.path)
    if not (data.startswith(GLB_MAGIC) or decode_text(data[:4096]).lstrip().startswith("{")):
        raise FigureError(f"{path}, line 1: this is not glTF (.glb or .gltf)")
    figure = read_gltf_model(Document(data, source))
    return _checked(figure, describe_figure(figure), source)


def _checked(figure: Figure, info: FigureInfo, source: Source) -> FigureFile:
    path = source.path
    check_magnitudes(figure, path, MAX_EXTENT_M)
    displacers = sum(len(mesh.displacers) for mesh in figure.meshes)
    if max(len(figure.meshes), len(figure.sites), displacers) > MAX_PARTS:
        raise FigureError(f"{path}: over the limit of {MAX_PARTS} materials, sites or displacers")
    if not np.isfinite(info.height_m):
        raise FigureError(f"{path}: the transforms of its stored pose overflow")
    return FigureFile(figure, info, tuple(source.warnings))


@np.errstate(all="ignore")
def read_motions(path: Path | str) -> MotionFile:
    """Every motion in a BVH, BAP, X3D, VRML or glTF file. A figure's file may have none."""
    source = Source(Path(path))
    kind, data, text = _opened(source)
    motions: list[Motion] = []
    if kind == "scene":
        motions = read_x3d_motions(Library(source, text))
    elif kind == "gltf":
        motions = read_gltf_motions(Document(data, source))
    elif kind != "packed":
        motions = [(read_bvh if kind == "bvh" else read_bap)(text, source)]
    for motion in motions:
        arrays = motion.positions, motion.turns, motion.skeleton.centres
        if not all(np.abs(array).max() < MAX_MAGNITUDE for array in arrays):
            raise FigureError(f"{path}: a position comes to over the limit of {MAX_MAGNITUDE:g}")
    return MotionFile(tuple(motions), tuple(source.warnings))


def _unpacked(data: bytes, source: Source) -> Figure:
    try:
        figure = unpack_figure(data)
    except FigureError as error:
        raise FigureError(f"{source.path}: {error}") from None
    # Unpacking has no Pillow, so it has seen only how each texture starts.
    for file in {mesh.material.texture for mesh in figure.meshes}:
        if file and read_texture(file, source, source.path) is None:
            raise FigureError(f"{source.path}: a texture is damaged")
    return figure


def _opened(source: Source) -> tuple[Kind, bytes, str]:
    """The kind of file, and its bytes or its text."""
    data = source.read(source.path)
    if data.startswith((MAGIC, GLB_MAGIC)):
        return "packed" if data.startswith(MAGIC) else "gltf", data, ""
    text = decode_text(data)
    match = _FIRST_WORD.match(text)
    word = match[1] if match else ""
    if not word:
        raise FigureError(f"{source.path}, line 1: the file is empty, or holds only comments")
    foreign = FigureError(f"{source.path}, line 1: this is not X3D, VRML, glTF, BVH or BAP")
    if not word.isprintable() or "\0" in text[:200] or "\ufffd" in word:
        raise foreign
    if word.startswith("{"):
        return "gltf", data, ""
    suffix = source.path.suffix.lower()
    if word.upper() == "HIERARCHY" or (suffix == ".bvh" and not word.startswith("<")):
        return "bvh", b"", text
    if text.startswith(("#VRML", "#X3D")):
        return "scene", b"", text
    if word[0].isdigit() or suffix == ".bap":
        return "bap", b"", text
    if not word.startswith("<") and "{" not in text:
        raise foreign
    return "scene", b"", text
