"""MPEG-4 BAP text files: a header, then for each frame a mask and the values that it marks."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from character_data.bap import BAPS, AngleUnit, baps_from_pose, pose_from_baps
from character_data.figure import Figure, FigureError
from character_data.formats.numbers import NumberError, format_numbers, parse_floats
from character_data.formats.source import NUMBERS, SAMPLES, Source
from character_data.hanim import standard_skeleton
from character_data.kinematics import Pose
from character_data.motion import Clip, Motion, play
from character_data.rotations import Floats

MASK_LENGTHS = (186, 296)
ANGLE_UNITS = {"3.1": AngleUnit.RADIANS, "3.2": AngleUnit.HALF_TURNS}
_WRITTEN_VERSION = "3.1"
_LOA = 3

Line = tuple[str, str]  # where it is, and its text


def read_bap(text: str, source: Source) -> Motion:
    """It plays on the standard's own figure, since the file has none."""
    lines = _lines(text, source)
    where, header = next(lines, (f"{source.path}, line 1", ""))
    words = header.split()
    if len(words) < 3:
        raise FigureError(f"{where}: expected a header of version, name, frames a second, frames")
    frames_per_s, stated = (_numbers((where, word)).sum() for word in words[-2:])
    if not 1e-3 <= frames_per_s <= 1e4:
        raise FigureError(f"{where}: {frames_per_s:g} frames a second is not from 0.001 to 10,000")
    version = f"{_numbers((where, words[0])).sum():g}"
    if version not in ANGLE_UNITS:
        source.warn(where, f"version {version} is unknown; angles are read as 10⁻⁵ rad")
    skeleton = standard_skeleton(_LOA)
    values = _frames(lines, source, len(skeleton))
    if not len(values):
        raise FigureError(f"{where}: there are no frames; is the file cut off?")
    if len(values) != stated:
        source.warn(where, f"the header says {stated:g} frames, but there are {len(values)}")
    pose = pose_from_baps(skeleton, values, ANGLE_UNITS.get(version, AngleUnit.RADIANS))
    shifts = np.zeros((len(values), len(skeleton), 3))
    shifts[:, 0] = pose.root_offset
    played = play(skeleton, pose.rotations, shifts)
    return Motion(source.path.stem, skeleton, dict(skeleton.index), *played, 1.0 / frames_per_s)


def _lines(text: str, source: Source) -> Iterator[Line]:
    number, counted_to = 1, 0
    for match in re.finditer(r"^[ \t]*+([^#\s][^#\n]*+)", text, re.MULTILINE):
        number += text.count("\n", counted_to, match.start())
        counted_to = match.start()
        where = f"{source.path}, line {number}"
        source.spend(NUMBERS, len(match[1]) // 2, where)
        yield where, match[1]


def _numbers(line: Line) -> Floats:
    try:
        return parse_floats(line[1])
    except NumberError as error:
        raise FigureError(f"{line[0]}: {error}") from None


def _frames(lines: Iterator[Line], source: Source, joints: int) -> Floats:
    """A value holds until a mask marks it again, also across frame numbers that are skipped."""
    frames: list[Floats] = []
    last_number = None
    for mask_line in lines:
        mask = _mask(mask_line)
        line = next(lines, None)
        if line is None:
            raise FigureError(f"{mask_line[0]}: the file is cut off after a mask")
        numbers = _numbers(line)
        if len(numbers) != 1 + mask.sum():
            raise FigureError(
                f"{line[0]}: the mask marks {mask.sum()} values, "
                f"but {len(numbers) - 1} follow the frame number"
            )
        skipped = 0 if last_number is None else max(int(numbers[0] - last_number) - 1, 0)
        source.spend(SAMPLES, (skipped + 1) * joints, line[0])
        frames += frames[-1:] * skipped
        values = frames[-1].copy() if frames else np.zeros(max(MASK_LENGTHS))
        values[np.flatnonzero(mask)] = numbers[1:]
        frames.append(values)
        last_number = numbers[0]
    return np.array([values[: len(BAPS)] for values in frames])


def _mask(line: Line) -> NDArray[np.bool_]:
    bits = _numbers(line)
    if len(bits) not in MASK_LENGTHS:
        raise FigureError(f"{line[0]}: a mask has 186 or 296 entries, not {len(bits)}")
    if not np.all((bits == 0) | (bits == 1)):
        raise FigureError(f"{line[0]}: a mask holds only 0 and 1")
    return np.asarray(bits == 1)


def write_bap(figure: Figure, clip: Clip) -> bytes:
    pose = Pose(clip.rotations, clip.root_offsets)
    values = baps_from_pose(figure.skeleton, pose, ANGLE_UNITS[_WRITTEN_VERSION])
    marked = values.any(axis=0)
    name = re.sub(r"[^A-Za-z0-9_.-]", "_", clip.name) or "motion"
    lines = [f"{_WRITTEN_VERSION} {name} {format_numbers(1 / clip.frame_time_s, 3)} {len(clip)}"]
    mask = format_numbers(marked.astype(int))
    for number, row in enumerate(values):
        lines += [mask, format_numbers(np.append(number, row[marked]))]
    return "\n".join([*lines, ""]).encode()
