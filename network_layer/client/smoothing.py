"""Hides the steps between updates, without holding back the newest value."""

import math
from dataclasses import dataclass, replace

from character_data.rotations import slerp
from network_layer.client.hold import WRITE_EVERY_S
from network_layer.world.limits import Offset, Quaternion
from network_layer.world.motion import Motion, wrapped
from network_layer.world.objects import PELVIS, ROOT, WorldObject

CORRECTION_S = 0.12
JUMP_M = 4.0
_SAME_DRAG_S = 0.15


@dataclass(frozen=True)
class _Correction:
    """How far what was shown lay from a new motion, when that arrived."""

    at: float
    position: tuple[float, ...]
    heading_rad: float
    phase_rad: float


class Smoothing:
    """The state of one object's interpolation."""

    def __init__(self) -> None:
        self._correction: _Correction | None = None
        self._turned: dict[str, tuple[float, Quaternion | None]] = {}  # when, and from where
        self._shifted: tuple[float, Offset] | None = None  # the same, of the pelvis

    def note(self, before: WorldObject, after: WorldObject, now: float, park_time: float) -> None:
        if after.motion != before.motion:
            shown, true = self.motion(before, now, park_time), after.motion.at(park_time)
            gap = tuple(a - b for a, b in zip(shown.position, true.position, strict=True))
            heading_rad = wrapped(shown.heading_rad - true.heading_rad)
            phase_rad = wrapped(shown.phase_rad - true.phase_rad)
            jumped = shown.parent != true.parent or math.hypot(*gap) > JUMP_M
            self._correction = None if jumped else _Correction(now, gap, heading_rad, phase_rad)
        if after.pelvis != before.pelvis:
            dragged = self._shifted is not None and now - self._shifted[0] < _SAME_DRAG_S
            self._shifted = (now, self.pelvis(before, now) if dragged else after.pelvis)
        for name, rotation in after.joints.items():
            if rotation != before.joints.get(name):
                # The first update of a drag shows at once; those that follow are joined up.
                dragged = name in before.joints and now - self._turned_at(name) < _SAME_DRAG_S
                start = self._rotation(name, before.joints[name], now) if dragged else None
                self._turned[name] = (now, start)

    def skip(self, parts: tuple[str, ...]) -> None:
        """The writer already shows these values, so easing towards them would be a step back."""
        if ROOT in parts:
            self._correction = None
        if PELVIS in parts:
            self._shifted = None
        for name in parts:
            self._turned.pop(name, None)

    def motion(self, thing: WorldObject, now: float, park_time: float) -> Motion:
        motion, correction = thing.motion.at(park_time), self._correction
        if correction is None or now - correction.at > 12 * CORRECTION_S:
            return motion
        left = math.exp((correction.at - now) / CORRECTION_S)
        x, y, z = (a + left * b for a, b in zip(motion.position, correction.position, strict=True))
        return replace(
            motion,
            position=(x, y, z),
            heading_rad=motion.heading_rad + left * correction.heading_rad,
            phase_rad=motion.phase_rad + left * correction.phase_rad,
        )

    def joints(self, thing: WorldObject, now: float) -> dict[str, Quaternion]:
        return {name: self._rotation(name, end, now) for name, end in thing.joints.items()}

    def pelvis(self, thing: WorldObject, now: float) -> Offset:
        at, start = self._shifted or (-math.inf, thing.pelvis)
        left = max(1 - (now - at) / WRITE_EVERY_S, 0.0)
        x, y, z = (b + left * (a - b) for a, b in zip(start, thing.pelvis, strict=True))
        return x, y, z

    def _turned_at(self, name: str) -> float:
        return self._turned[name][0] if name in self._turned else -math.inf

    def _rotation(self, name: str, end: Quaternion, now: float) -> Quaternion:
        at, start = self._turned.get(name, (0.0, None))
        if start is None or now - at >= WRITE_EVERY_S:
            return end
        x, y, z, w = slerp(start, end, (now - at) / WRITE_EVERY_S).tolist()
        return (x, y, z, w)
