"""The motions in a scene: each HAnimMotion, and each TimeSensor whose interpolators turn joints."""

from collections import defaultdict

import numpy as np

from character_data import rotations
from character_data.figure import FigureError
from character_data.formats.channels import CHANNELS, decode_channels
from character_data.formats.keyframes import sample_times, sampled
from character_data.formats.source import SAMPLES
from character_data.formats.x3d.humanoid import NO_TURN, ORIGIN, Humanoid, find_humanoid, name_of
from character_data.formats.x3d.library import Library
from character_data.formats.x3d.scene import Node
from character_data.hanim import standard_skeleton
from character_data.motion import Motion, play
from character_data.rigs import clean_name, hanim_name, map_bones
from character_data.rotations import Floats

_WIDTHS = {"rotation": 4, "translation": 3}
_INTERPOLATORS = {
    "OrientationInterpolator": "rotation",
    "SquadOrientationInterpolator": "rotation",
    "PositionInterpolator": "translation",
    "SplinePositionInterpolator": "translation",
}

Track = tuple[Node, int]  # an interpolator, and the joint that it drives


def read_x3d_motions(library: Library) -> list[Motion]:
    rig = _Rig(find_humanoid(library))
    motions = [_from_table(node, rig) for node in library.search("HAnimMotion")]
    for clock, tracks in _tracks_by_clock(library, rig).items():
        motions.append(_from_interpolators(clock, tracks, rig))
    return motions


class _Rig:
    """The file's humanoid, or the standard's where the file holds only motion."""

    def __init__(self, humanoid: Humanoid | None) -> None:
        self.skeleton = humanoid.skeleton() if humanoid else standard_skeleton(3)
        self.bones = map_bones(self.skeleton)
        joints = humanoid.joints if humanoid else []
        self.numbers = {joint.node: number for number, joint in enumerate(joints)}
        self._frames = np.tile(np.eye(3), (len(self.skeleton), 1, 1))
        self.turns = rotations.identity(len(self.skeleton))
        self.translations = np.zeros((len(self.skeleton), 3))
        for number, (node, outside, _) in enumerate(joints):
            self._frames[number] = outside.rest[:3, :3]
            self.turns[number] = _quaternions(node, np.array(node.vector("rotation", NO_TURN)))
            self.translations[number] = node.vector("translation", ORIGIN)
        turned = humanoid and humanoid.turned_at_rest
        self._rest_turns = self.turns if turned else rotations.identity(len(self.skeleton))

    def find(self, name: str) -> int | None:
        return self.skeleton.index.get(name, self.bones.get(hanim_name(name) or ""))

    def still(self, frames: int, where: Node) -> dict[str, Floats]:
        where.document.source.spend(SAMPLES, frames * len(self.skeleton), where)
        return {
            "rotation": np.tile(self.turns, (frames, 1, 1)),
            "translation": np.tile(self.translations, (frames, 1, 1)),
        }

    def motion(self, name: str, fields: dict[str, Floats], frame_time_s: float) -> Motion:
        """The fields are in each joint's own frame, which may be turned and scaled."""
        frames = rotations.from_scaled_matrix(self._frames)
        change = rotations.multiply(fields["rotation"], rotations.inverse(self._rest_turns))
        local = rotations.multiply(frames, rotations.multiply(change, rotations.inverse(frames)))
        shifts = np.einsum("jrc,fjc->fjr", self._frames, fields["translation"] - self.translations)
        played = play(self.skeleton, local, shifts)
        return Motion(name, self.skeleton, self.bones, *played, frame_time_s)


def _quaternions(node: Node, rows: Floats) -> Floats:
    return rotations.from_axis_angle(rows[..., :3], rows[..., 3] * node.document.radians_per_unit)


def _from_table(node: Node, rig: _Rig) -> Motion:
    channels, names = _channels(node), node.text("joints").replace(",", " ").split()
    if len(names) != len(channels):
        raise node.error("joints", f"{len(names)} joints do not match {len(channels)} in channels")
    width, values = sum(map(len, channels)), node.floats("values")
    if not width or not len(values) or len(values) % width:
        raise node.error("values", f"{len(values)} numbers do not make frames of {width} channels")
    table = values.reshape(-1, width)
    if (stated := node.number("frameCount", 0)) not in (0, len(table)):
        node.warn(f"frameCount says {stated:g} frames, but there are {len(table)}")
    node.document.source.spend(SAMPLES, len(table) * max(len(names) - len(rig.skeleton), 0), node)
    fields = rig.still(len(table), node)

    enabled = node.text("channelsEnabled").lower().replace(",", " ").split()
    table = np.where([flag == "false" for flag in (enabled + [""] * width)[:width]], 0.0, table)
    joints = [None if name == "IGNORED" else rig.find(name) for name in names]
    turns, places = decode_channels(channels, table, rig.translations[[j or 0 for j in joints]])
    for column, (name, joint) in enumerate(zip(names, joints, strict=True)):
        if joint is not None:
            fields["rotation"][:, joint] = turns[:, column]
            fields["translation"][:, joint] = places[:, column]
        elif name != "IGNORED":
            node.warn(f"the motion moves {name[:60]!r}, which the humanoid does not have")
    frame_time_s = node.number("frameDuration", 0.1)
    if frame_time_s < 1e-6:
        raise node.error("frameDuration", "it must be above zero")
    return rig.motion(name_of(node), fields, frame_time_s)


def _channels(node: Node) -> list[list[str]]:
    groups: list[list[str]] = []
    for word in node.text("channels").replace(",", " ").split():
        if word.isdigit():
            groups.append([])
        elif groups and word.upper() in CHANNELS:
            groups[-1].append(word.upper())
        else:
            raise node.error("channels", f"expected a count or a channel, not {word[:40]!r}")
    return groups


def _tracks_by_clock(library: Library, rig: _Rig) -> dict[Node, list[Track]]:
    drives: dict[Node, list[int]] = defaultdict(list)
    for start, end in library.routes:
        if end.node in rig.numbers and _INTERPOLATORS.get(start.node.kind) == end.event:
            drives[start.node].append(rig.numbers[end.node])
    tracks: dict[Node, list[Track]] = defaultdict(list)
    for clock, driven in dict.fromkeys((start.node, end.node) for start, end in library.routes):
        if clock.kind == "TimeSensor" and driven.kind in _INTERPOLATORS:
            joints = drives[driven] if rig.numbers else _joints_named_in(driven.label, rig)
            for joint in dict.fromkeys(joints):
                tracks[clock].append((driven, joint))
    return tracks


def _joints_named_in(label: str, rig: _Rig) -> list[int]:
    """With no humanoid to route to, `L_HIP_ANIMATOR` still says what it is for."""
    words = label.split("_")[:8]
    found = (rig.find("_".join(words[:count])) for count in range(len(words), 0, -1))
    return [joint for joint in found if joint is not None][:1]


def _from_interpolators(clock: Node, tracks: list[Track], rig: _Rig) -> Motion:
    cycle_s = clock.number("cycleInterval", 1.0)
    if cycle_s <= 0:
        raise FigureError(f"{clock}: a TimeSensor's cycleInterval must be above zero")
    keys_s = [node.floats("key") * cycle_s for node in {node for node, _ in tracks}]
    times, frame_time_s = sample_times(cycle_s, keys_s, clock)
    fields = rig.still(len(times), clock)
    by_target = {(_INTERPOLATORS[node.kind], joint): node for node, joint in tracks}
    for (name, joint), node in by_target.items():
        keys, values = node.floats("key"), node.rows("keyValue", _WIDTHS[name])
        if len(keys) != len(values):
            node.warn(f"an interpolator has {len(keys)} keys but {len(values)} values")
        if count := min(len(keys), len(values)):
            values = _quaternions(node, values) if name == "rotation" else values
            fields[name][:, joint] = sampled(keys[:count], values[:count], times / cycle_s)
    return rig.motion(clean_name(clock.label or "animation"), fields, frame_time_s)
