"""`greenway character`: figures from files and from the cast."""

import argparse
import logging
import math
from functools import partial
from pathlib import Path

import numpy as np

from avatars_hanim import cast_names
from character_data import Figure, FigureError, Pose, lighter
from character_data.formats import read_motions
from character_data.motion import Motion, retarget
from character_data.rotations import from_euler
from greenway.commands import arguments
from greenway.commands.making import motion, placing
from greenway.errors import GreenwayError, InputError, suggestion
from greenway.figures import open_figure, open_figure_file
from greenway.pictures import check_picture_path, save_picture
from network_layer import CHARACTER
from wall_renderer import WallError, figure_picture

log = logging.getLogger(__name__)

# Degrees about X, Y and Z. It bends every kind of joint, and each side differently.
BENT_POSE = {
    "vl5": (8, 0, 0),
    "skullbase": (0, 25, 0),
    "l_shoulder": (0, 0, 75),
    "l_elbow": (-70, 0, 0),
    "l_radiocarpal": (0, 0, -30),
    "r_shoulder": (-35, 0, -15),
    "r_elbow": (-95, 0, 0),
    "l_hip": (-70, 0, 0),
    "l_knee": (90, 0, 0),
    "l_talocrural": (20, 0, 0),
}
MAX_PANELS = 24


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")

    info = actions.add_parser("info", help="count a figure's joints and triangles")
    _add_figure(info, "FILE")
    arguments.add_json(info)
    info.set_defaults(run=_info)

    convert = actions.add_parser("convert", help="write a figure, with its animations")
    _add_figure(convert, "IN")
    convert.add_argument("out", type=Path, metavar="OUT", help=".x3d, .x3dv, .glb, .bvh or .bap")
    _add_changes(convert)
    convert.set_defaults(run=_convert)

    shot = actions.add_parser("shot", help="write a picture of a figure")
    _add_figure(shot, "FILE")
    shot.add_argument("--out", type=Path, required=True, metavar="F.png", help="PNG or JPEG")
    shot.add_argument("--size", type=arguments.size, metavar="WxH")
    shot.add_argument(
        "--turn", type=arguments.number(-360, 360), metavar="DEGREES", help="from facing you"
    )
    shot.add_argument("--bent", action="store_true", help="with arms, a leg and the neck bent")
    shot.add_argument(
        "--displace", action="append", default=[], metavar="NAME", help="apply a displacer"
    )
    shot.add_argument(
        "--frames", type=_frames, metavar="N,N,...", help="of the motion; default: 8 of them"
    )
    _add_changes(shot)
    shot.set_defaults(run=_shot)

    add = actions.add_parser("add", help="put a figure in the running park")
    _add_figure(add, "FILE")
    add.add_argument("--name", help="default: the file's; a character of that name is replaced")
    arguments.add_connection(add)
    add.set_defaults(run=_add)

    remove = actions.add_parser("remove", help="take a character out of the running park")
    remove.add_argument("name", metavar="NAME")
    arguments.add_connection(remove)
    remove.set_defaults(run=partial(placing.remove_named, CHARACTER))


def _add_figure(parser: argparse.ArgumentParser, metavar: str) -> None:
    parser.add_argument("figure", metavar=metavar, help="a figure's file, or one of the cast")


def _add_changes(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--motion", type=Path, metavar="FILE", help="play this on the figure")
    motion.add_animation(parser)
    parser.add_argument(
        "--triangles", type=arguments.number(1, 1e6), metavar="N", help="at most this many"
    )


def _frames(text: str) -> list[int]:
    words = text.split(",")
    if len(words) > MAX_PANELS or not all(word.strip().isdecimal() for word in words):
        raise argparse.ArgumentTypeError(
            f'"{text}" is not up to {MAX_PANELS} numbers, like 0,10,20'
        )
    return [int(word) for word in words]


def _is_file(source: str) -> bool:
    return source.lower() not in cast_names() and Path(source).is_file()


def _info(options: argparse.Namespace) -> None:
    opened = open_figure_file(options.figure)
    info = opened.info
    values = {
        "name": opened.figure.name,
        "joints": info.joints,
        "segments": info.segments,
        "sites": info.sites,
        "triangles": info.triangles,
        "drawn_triangles": opened.figure.triangle_count,
        "height_m": round(info.height_m, 6),
        "displacers": _displacers(opened.figure),
        "centres": {name: np.round(point, 6).tolist() for name, point in info.centres.items()},
    }
    arguments.show(values | ({"warnings": opened.warnings} if options.json else {}), options.json)


def _displacers(figure: Figure) -> list[str]:
    return sorted({displacer.name for mesh in figure.meshes for displacer in mesh.displacers})


def _lightened(figure: Figure, options: argparse.Namespace) -> Figure:
    return lighter(figure, int(options.triangles)) if options.triangles else figure


def _motion_file(options: argparse.Namespace) -> Path | None:
    """An animation's name alone means one in the figure's own file."""
    if options.motion or not options.animation:
        return Path(options.motion) if options.motion else None
    if not _is_file(options.figure):
        raise InputError(f"{options.figure} has no animations of its own; give --motion FILE too")
    return Path(options.figure)


def _convert(options: argparse.Namespace) -> None:
    motion.check_out(options.out, for_motion=bool(options.motion or options.animation))
    figure, clips = _lightened(open_figure(options.figure), options), []
    if path := _motion_file(options):
        clips = [motion.clip_for(figure, path, options.animation)]
    elif _is_file(options.figure):
        clips = [retarget(one, figure) for one in _own_motions(Path(options.figure))]
    motion.save(options.out, figure, clips)


def _own_motions(path: Path) -> list[Motion]:
    """The one that plays by default comes first. A broken animation does not cost the figure."""
    try:
        motions = tuple(one for one in read_motions(path).motions if one.bones)
    except FigureError as error:
        log.warning("%s; the animations are left out", error)
        return []
    first = motion.choose_motion(path, motions, None) if motions else None
    return sorted(motions, key=lambda one: one is not first)


def _shot(options: argparse.Namespace) -> None:
    check_picture_path(options.out)
    figure = open_figure(options.figure)
    for name in options.displace:
        if name not in _displacers(figure):
            hint = suggestion(name, _displacers(figure))
            raise InputError(f'{options.figure} has no displacer "{name}". {hint}')
    figure = _lightened(figure.displaced(dict.fromkeys(options.displace, 1.0)), options)
    poses = _poses(figure, options)
    several = len(poses) > 1
    size = options.size or ((240 * len(poses), 480) if several else (900, 900))
    turn_rad = math.radians((60 if several else 23) if options.turn is None else options.turn)
    try:
        save_picture(figure_picture(figure, poses, size, turn_rad), options.out)
    except WallError as error:
        raise GreenwayError(str(error)) from None


def _poses(figure: Figure, options: argparse.Namespace) -> list[Pose]:
    path = _motion_file(options)
    if path is None:
        if options.frames:
            raise InputError("--frames goes with --motion or --animation")
        angles = BENT_POSE if options.bent else {}
        named = {name: from_euler(np.radians(degrees)).tolist() for name, degrees in angles.items()}
        return [Pose(figure.skeleton.rotations(named))]
    if options.bent:
        raise InputError("--bent cannot go with a motion")
    clip = motion.clip_for(figure, path, options.animation)
    frames = options.frames or np.unique(np.linspace(0, len(clip) - 1, 8).astype(int)).tolist()
    motion.check_frame(max(frames), len(clip), path)
    # On the spot, so that every frame stays in its panel.
    return [Pose(pose.rotations, pose.root_offset * (0, 1, 0)) for pose in map(clip.pose, frames)]


def _add(options: argparse.Namespace) -> None:
    stem = Path(options.figure).stem
    with arguments.connection(options) as park:
        added = park.add_character(options.name or stem[:1].upper() + stem[1:], options.figure)
    print(f"{added.name} is in the park.")
