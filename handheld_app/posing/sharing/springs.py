"""Parts that have jumped are shown springing to where they now are."""

import math
from collections.abc import Iterable

import numpy as np

from character_data.rotations import slerp
from handheld_app.posing.puppet import Puppet
from handheld_app.posing.sharing.changes import Offset, Value, Values
from network_layer import PELVIS, Quaternion

SPRING_S = 0.45


class Springs:
    def __init__(self, puppet: Puppet) -> None:
        names, rotations = puppet.figure.skeleton.names, puppet.standing.rotations.tolist()
        self._standing = dict(zip(names, map(tuple, rotations), strict=True))
        self._standing[PELVIS] = (0.0, 0.0, 0.0)
        self._starts: dict[str, tuple[Value, float]] = {}  # from where, and since when

    def start(self, values: Values, now: float) -> None:
        for part in values.keys() & self._standing.keys():
            self._starts[part] = (values[part] or self._standing[part], now)

    def stop(self, parts: Iterable[str]) -> None:
        for part in parts:
            self._starts.pop(part, None)

    def over(
        self, pose: dict[str, Quaternion], pelvis: Offset, now: float
    ) -> tuple[dict[str, Quaternion], Offset]:
        self._starts = {p: start for p, start in self._starts.items() if now < start[1] + SPRING_S}
        if joints := [part for part in self._starts if part != PELVIS]:
            ends = [pose.get(joint) or self._standing[joint] for joint in joints]
            starts = np.array([self._starts[joint][0] for joint in joints])
            turns = slerp(ends, starts, [self._left(joint, now) for joint in joints]).tolist()
            pose = pose | dict(zip(joints, map(tuple, turns), strict=True))
        if PELVIS in self._starts:
            away = np.array(self._starts[PELVIS][0]) - pelvis
            x, y, z = (away * self._left(PELVIS, now) + pelvis).tolist()
            pelvis = (x, y, z)
        return pose, pelvis

    def _left(self, part: str, now: float) -> float:
        done = (now - self._starts[part][1]) / SPRING_S
        return (1.0 - done) ** 3 * math.cos(1.5 * math.pi * done)
