"""Biovision hierarchy (BVH) motion files."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from character_data import rotations
from character_data.figure import Figure, FigureError
from character_data.formats.channels import CHANNELS, decode_channels
from character_data.formats.numbers import NumberError, format_numbers, parse_floats
from character_data.formats.source import MAX_DEPTH, NUMBERS, SAMPLES, Source
from character_data.motion import Clip, Motion, play
from character_data.rigs import map_bones, unique_names
from character_data.rotations import Floats
from character_data.skeleton import MAX_JOINTS, Skeleton

CENTIMETRES_PER_METRE = 100.0
DEFAULT_FRAME_TIME_S = 1 / 30
_WRITTEN_ORDER = "ZXY"
_ROW_START = re.compile(r"^[ \t]*+[-+.0-9]", re.MULTILINE)
_MOTION_HEADER = re.compile(
    r"\s*+FRAMES\s*+:?\s*+([^\s:]++)\s++FRAME\s*+TIME\s*+:?\s*+(\S++)", re.IGNORECASE
)


@dataclass
class _Joint:
    name: str
    parent: int
    offset: Floats = field(default_factory=lambda: np.zeros(3))
    channels: list[str] = field(default_factory=list)


class _Words:
    def __init__(self, text: str, source: Source) -> None:
        self.text = text
        self.source = source
        self.at = 0
        self._pattern = re.compile(r"(?:\s++|#[^\n]*+)*+([{}]|[^\s{}]++)")

    def where(self, lines_after: int = 0) -> str:
        line = self.text.count("\n", 0, self.at) + 1 + lines_after
        return f"{self.source.path}, line {line}"

    def take(self, wanted: str) -> str:
        match = self._pattern.match(self.text, self.at)
        if match is None:
            raise FigureError(f"{self.where()}: the file is cut off where {wanted} should follow")
        self.at = match.end()
        return match[1]

    def one_of(self, *wanted: str) -> str:
        word = self.take(" or ".join(wanted))
        if word.upper() not in wanted:
            raise FigureError(f"{self.where()}: expected {' or '.join(wanted)}, not {word[:40]!r}")
        return word.upper()

    def name(self) -> str:
        """Up to the brace, since names may hold spaces."""
        name = re.compile(r"\s*+[^\n{]*+").match(self.text, self.at)
        self.at = name.end() if name else self.at
        self.one_of("{")
        return name[0].strip() if name else ""

    def number(self, word: str) -> float:
        try:
            (value,) = parse_floats(word).tolist()
        except ValueError:
            raise FigureError(f"{self.where()}: {word[:40]!r} is not a number") from None
        return float(value)

    def offset(self) -> Floats:
        return np.array([self.number(self.take("a number").rstrip(",")) for _ in range(3)])


def read_bvh(text: str, source: Source) -> Motion:
    words = _Words(text, source)
    joints = _hierarchy(words)
    table, frame_time_s = _frames(words, joints)
    offsets = np.array([joint.offset for joint in joints])
    turns, places = decode_channels([joint.channels for joint in joints], table, offsets)
    centres = offsets.copy()
    for number, joint in enumerate(joints):
        if joint.parent >= 0:
            centres[number] += centres[joint.parent]
    names = unique_names(joint.name for joint in joints)
    skeleton = Skeleton(names, np.array([joint.parent for joint in joints]), centres)
    played = play(skeleton, turns, places - offsets)
    return Motion(source.path.stem, skeleton, map_bones(skeleton), *played, frame_time_s)


def _hierarchy(words: _Words) -> list[_Joint]:
    words.one_of("HIERARCHY")
    joints: list[_Joint] = []
    open_joints: list[int] = []
    for _ in range(8 * MAX_JOINTS):
        if open_joints:
            word = words.one_of("OFFSET", "CHANNELS", "JOINT", "END", "}")
        elif (word := words.one_of("ROOT", *(["MOTION"] if joints else []))) == "MOTION":
            return joints
        if word in ("ROOT", "JOINT"):
            if len(joints) == MAX_JOINTS or len(open_joints) == MAX_DEPTH:
                break
            joints.append(_Joint(words.name(), open_joints[-1] if open_joints else -1))
            open_joints.append(len(joints) - 1)
        elif word == "END":
            words.name()
            words.one_of("OFFSET")
            words.offset()
            if words.one_of("}", "CHANNELS") == "CHANNELS":
                words.one_of("0")
                words.one_of("}")
        elif word == "OFFSET":
            joints[open_joints[-1]].offset = words.offset()
        elif word == "CHANNELS":
            count = int(words.one_of(*map(str, range(len(CHANNELS) + 1))))
            joints[open_joints[-1]].channels = [words.one_of(*CHANNELS) for _ in range(count)]
        else:
            open_joints.pop()
    raise FigureError(f"{words.where()}: over the limit of {MAX_JOINTS} joints, {MAX_DEPTH} deep")


def _frames(words: _Words, joints: list[_Joint]) -> tuple[Floats, float]:
    header = _MOTION_HEADER.match(words.text, words.at)
    if header is None:
        raise FigureError(f"{words.where(1)}: expected 'Frames:' and then 'Frame Time:'")
    words.at = header.end(1)
    stated, where_stated = words.number(header[1]), words.where()
    words.at = header.end()
    frame_time_s = words.number(header[2])
    if frame_time_s < 1e-6:
        words.source.warn(words.where(), "the frame time is not above zero; 1/30 s is used")
        frame_time_s = DEFAULT_FRAME_TIME_S
    rows = words.text[words.at :].rstrip()
    width = sum(len(joint.channels) for joint in joints)
    words.source.spend(NUMBERS, len(rows) // 2, words.where())
    try:
        values = parse_floats(re.sub(r"#[^\n]*+", "", rows) if "#" in rows else rows)
    except NumberError as error:
        raise FigureError(f"{words.where(error.lines_before)}: {error}") from None
    if not width or not len(values):
        raise FigureError(f"{words.where()}: there are no frames; is the file cut off?")
    frames = len(values) // width
    words.source.spend(SAMPLES, frames * len(joints), words.where())
    # Rows of the wrong width can still add up to a whole number of frames.
    if len(values) % width or (frames != stated and stated == len(_ROW_START.findall(rows))):
        line, count = _odd_row(rows, width)
        raise FigureError(
            f"{words.where(line)}: a frame has {count} numbers, but there are {width} channels"
            + ("; the file is cut off" if line == rows.count("\n") and count < width else "")
        )
    if frames != stated:
        words.source.warn(
            where_stated, f"the header says {stated:g} frames, but there are {frames}"
        )
    return values.reshape(frames, width), frame_time_s


def _odd_row(rows: str, width: int) -> tuple[int, int]:
    counts = (len(row.partition("#")[0].replace(",", " ").split()) for row in rows.split("\n"))
    return next((line, count) for line, count in enumerate(counts) if count not in (0, width))


def write_bvh(figure: Figure, clip: Clip) -> bytes:
    """In centimetres with Y up, as most programs expect."""
    skeleton = figure.skeleton
    order: list[int] = []
    lines = ["HIERARCHY"]
    for root in skeleton.levels[0]:
        lines += _joint_lines(figure, root, order)
    angles = np.degrees(rotations.to_euler(clip.rotations, _WRITTEN_ORDER))
    columns = []
    for joint in order:
        if skeleton.parents[joint] < 0:
            columns.append((skeleton.centres[joint] + clip.root_offsets) * CENTIMETRES_PER_METRE)
        columns.append(angles[:, joint])
    lines += ["MOTION", f"Frames: {len(clip)}", f"Frame Time: {clip.frame_time_s:.7f}"]
    lines += [format_numbers(row, 4) for row in np.concatenate(columns, axis=1)]
    return "\n".join([*lines, ""]).encode()


def _joint_lines(figure: Figure, joint: int, order: list[int]) -> Iterator[str]:
    skeleton = figure.skeleton
    order.append(joint)
    parent, name = skeleton.parents[joint], re.sub(r"[\s{}]", "_", skeleton.names[joint])
    offset = skeleton.centres[joint] - (skeleton.centres[parent] if parent >= 0 else 0.0)
    channels = [f"{axis}position" for axis in "XYZ" if parent < 0]
    channels += [f"{axis}rotation" for axis in _WRITTEN_ORDER]
    yield from (f"{'ROOT' if parent < 0 else 'JOINT'} {name}", "{")
    yield f"\tOFFSET {format_numbers(offset * CENTIMETRES_PER_METRE, 4)}"
    yield f"\tCHANNELS {len(channels)} {' '.join(channels)}"
    children = np.flatnonzero(skeleton.parents == joint)
    for child in children:
        yield from (f"\t{line}" for line in _joint_lines(figure, int(child), order))
    if not len(children):
        tips = [s.position for s in figure.sites if s.joint == name and s.name.endswith("_tip")]
        tip = tips[0] - skeleton.centres[joint] if tips else offset / 2.0
        end = format_numbers(tip * CENTIMETRES_PER_METRE, 4)
        yield from ("\tEnd Site", "\t{", f"\t\tOFFSET {end}", "\t}")
    yield "}"
