"""Writes a figure and its clips in the format that a file's extension names."""

import gzip
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from character_data.figure import Figure, FigureError
from character_data.formats.bap_text import write_bap
from character_data.formats.bvh import DEFAULT_FRAME_TIME_S, write_bvh
from character_data.formats.gltf.export import write_glb
from character_data.formats.x3d.export import write_classic_vrml, write_x3d
from character_data.motion import Clip
from character_data.packing import pack_figure
from character_data.rotations import identity
from character_data.saving import write_whole


def _first(figure: Figure, clips: Sequence[Clip]) -> Clip:
    rest = Clip("rest", identity(1, len(figure.skeleton)), np.zeros((1, 3)), DEFAULT_FRAME_TIME_S)
    return clips[0] if clips else rest


_WRITERS: dict[str, Callable[[Figure, Sequence[Clip]], bytes]] = {
    ".x3d": write_x3d,
    ".x3dz": lambda figure, clips: gzip.compress(write_x3d(figure, clips), mtime=0),
    ".x3dv": write_classic_vrml,
    ".glb": write_glb,
    ".bvh": lambda figure, clips: write_bvh(figure, _first(figure, clips)),
    ".bap": lambda figure, clips: write_bap(figure, _first(figure, clips)),
    ".figure": lambda figure, _: pack_figure(figure),
}


def check_export_path(path: Path, for_motion: bool = False) -> None:
    suffix = path.suffix.lower()
    known = [one for one in _WRITERS if not (for_motion and one == ".figure")]
    if suffix not in known:
        what = "a motion as " if for_motion else ""
        raise FigureError(f"{path}: cannot write {what}{suffix!r}. Known: {', '.join(known)}.")


def save_figure(path: Path | str, figure: Figure, clips: Sequence[Clip] = ()) -> None:
    """BVH and BAP hold no meshes and only the first clip; `.figure` holds no clips."""
    path = Path(path)
    check_export_path(path)
    data = _WRITERS[path.suffix.lower()](figure, clips)
    try:
        write_whole(path, data)
    except OSError as error:
        raise FigureError(f"{path}: {error.strerror}") from None
