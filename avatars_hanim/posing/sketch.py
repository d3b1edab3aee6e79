"""Key poses in time. They name joints and measure in legs, so they play on any figure."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from character_data import Figure, NamedPose

Xyz = tuple[float, float, float]

UNMOVED: Xyz = (0.0, 0.0, 0.0)
MAX_KEYS = 120
MAX_SKETCH_S = 600.0
SAME_KEY_S = 0.05  # keys that are nearer than this are one key
EASE_S = 0.35
_LEG_WORDS = ("root", "sacroiliac", "hip", "knee", "talocrural")
_APART_S = SAME_KEY_S - 1e-9


class SketchError(ValueError):
    """A sketch cannot be made or read. The message says why."""


class Posed(NamedTuple):
    """What is laid over a figure's stance. A joint that is left out stays standing."""

    joints: NamedPose
    pelvis: Xyz = UNMOVED  # metres


@dataclass(frozen=True)
class Key:
    time_s: float
    joints: NamedPose
    pelvis: Xyz = UNMOVED  # in lengths of the leg


class Sketch:
    """One key is a pose, and more are a clip."""

    def __init__(self, keys: Iterable[Key]) -> None:
        self._keys = tuple(sorted(keys, key=lambda key: key.time_s))
        if not 1 <= len(self._keys) <= MAX_KEYS:
            raise SketchError(f"a clip has 1 to {MAX_KEYS} keys, not {len(self._keys)}")
        for key in self._keys:
            if not 0.0 <= key.time_s <= MAX_SKETCH_S:
                raise SketchError(f"a key's time is 0 to {MAX_SKETCH_S:g} s, not {key.time_s:g}")
        for early, late in itertools.pairwise(self._keys):
            if late.time_s - early.time_s < _APART_S:
                raise SketchError(f"two keys are at {late.time_s:g} s")

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Sketch) and self.keys == other.keys)

    def __hash__(self) -> int:
        return hash(self.duration_s)

    @property
    def keys(self) -> tuple[Key, ...]:
        return self._keys

    def keys_for(self, figure: Figure) -> tuple[Key, ...]:
        """Built-in sketches tailor their keys to the figure; one that a person made does not."""
        return self.keys

    @property
    def duration_s(self) -> float:
        return self.keys[-1].time_s

    @property
    def lead_s(self) -> float:
        """The time that a performance takes to get into the first key, before the clip runs."""
        return max(0.0, EASE_S - self.keys[0].time_s)

    @property
    def loop_s(self) -> float:
        """Once round. Unless it ends as it began, a clip takes one more step to get back."""
        first, last = self.keys[0], self.keys[-1]
        if first is last:
            return max(last.time_s, EASE_S)
        if replace(last, time_s=first.time_s) == first:
            return last.time_s
        return last.time_s + (last.time_s - first.time_s) / (len(self.keys) - 1)

    @property
    def uses_legs(self) -> bool:
        """One that does not can play on a figure that walks, rides or sits."""
        return any(
            any(key.pelvis) or any(name.endswith(_LEG_WORDS) for name in key.joints)
            for key in self.keys
        )
