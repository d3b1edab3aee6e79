"""`greenway motion`: recorded movement in BVH, BAP, X3D, VRML and glTF files."""

import argparse
import logging
from pathlib import Path

import numpy as np

from character_data import Figure, FigureError, standard_skeleton
from character_data.formats import check_export_path, read_motions, save_figure
from character_data.motion import Clip, Motion, retarget
from greenway.commands import arguments
from greenway.errors import InputError, suggestion
from greenway.figures import open_figure

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")

    info = actions.add_parser("info", help="count a motion's joints and frames, and place them")
    info.add_argument("motion", type=Path, metavar="FILE")
    info.add_argument("--frame", type=int, default=0, metavar="N", help="from 0; default: 0")
    add_animation(info)
    arguments.add_json(info)
    info.set_defaults(run=_info)

    convert = actions.add_parser("convert", help="write a motion for an H-Anim skeleton")
    convert.add_argument("motion", type=Path, metavar="IN")
    convert.add_argument("out", type=Path, metavar="OUT", help=".bvh, .bap, .x3d or .glb")
    convert.add_argument(
        "--figure", metavar="FILE", help="a file or one of the cast; default: the standard skeleton"
    )
    add_animation(convert)
    convert.set_defaults(run=_convert)


def add_animation(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--animation", metavar="NAME", help="one of several in the file")


def open_motions(path: Path) -> tuple[Motion, ...]:
    try:
        opened = read_motions(path)
    except FigureError as error:
        raise InputError(str(error)) from None
    for warning in opened.warnings:
        log.warning("%s", warning)
    return opened.motions


def choose_motion(path: Path, motions: tuple[Motion, ...], name: str | None) -> Motion:
    """With no name, the first that moves: files often begin with one that only stands."""
    if not motions:
        raise InputError(f"{path}: there is no motion in it")
    if name is None:
        return next((one for one in motions if np.ptp(one.turns, axis=0).max() > 1e-6), motions[0])
    for motion in motions:
        if motion.name.casefold() == name.casefold():
            return motion
    hint = suggestion(name, (motion.name for motion in motions))
    raise InputError(f'{path} has no animation "{name}". {hint}')


def clip_for(figure: Figure, path: Path, name: str | None) -> Clip:
    try:
        return retarget(choose_motion(path, open_motions(path), name), figure)
    except FigureError as error:
        raise InputError(f"{path}: {error}") from None


def check_out(path: Path, for_motion: bool) -> None:
    """Before reading, so that this message does not follow the input's warnings."""
    try:
        check_export_path(path, for_motion)
    except FigureError as error:
        raise InputError(str(error)) from None


def save(path: Path, figure: Figure, clips: list[Clip]) -> None:
    try:
        save_figure(path, figure, clips)
    except FigureError as error:
        raise InputError(str(error)) from None
    print(f"Wrote {path}.")


def check_frame(frame: int, frames: int, path: Path) -> None:
    if not 0 <= frame < frames:
        raise InputError(f"{path} has frames 0 to {frames - 1}, and no frame {frame}")


def _info(options: argparse.Namespace) -> None:
    motions = open_motions(options.motion)
    motion = choose_motion(options.motion, motions, options.animation)
    check_frame(options.frame, len(motion), options.motion)
    names, positions = motion.skeleton.names, np.round(motion.positions[options.frame], 6) + 0.0
    values = {
        "name": motion.name,
        "animations": [one.name for one in motions],
        "joints": len(names),
        "frames": len(motion),
        "frame_time_s": motion.frame_time_s,
        "hanim_joints": {names[motion.bones[name]]: name for name in sorted(motion.bones)},
        "positions": dict(zip(names, positions.tolist(), strict=True)),
    }
    arguments.show(values, options.json)


def _convert(options: argparse.Namespace) -> None:
    check_out(options.out, for_motion=True)
    standard = Figure("standard", standard_skeleton(3), ())
    figure = open_figure(options.figure) if options.figure else standard
    save(options.out, figure, [clip_for(figure, options.motion, options.animation)])
