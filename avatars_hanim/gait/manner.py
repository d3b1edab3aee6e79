"""What can be set about a figure's walk, and the property of a character that carries it."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import astuple, dataclass, fields, replace
from itertools import islice
from typing import Any

GAIT = "gait"
MAX_FOOTSTEPS = 32
MAX_LOAD_KG = 100.0
SIDES = ("left", "right")
_RANGES = {
    "stride": (0.5, 1.3),
    "foot_lift_m": (0, 0.6),
    "crouch_m": (0, 0.6),
    "load_kg": (0, MAX_LOAD_KG),
}
_LOAD_WITHIN_M = 3.0
_LOCALE_WITHIN_M = 1e6


def _check(name: str, value: object, low: float, high: float) -> None:
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        raise ValueError(f"{name} must be a number from {low:g} to {high:g}, not {value!r:.40}")


@dataclass(frozen=True)
class Footstep:
    """Where a foot is to land, in the locale, if the figure comes that way."""

    side: str
    x: float
    z: float
    heading_rad: float = 0.0
    lift_m: float = 0.0  # extra height on the way there

    def __post_init__(self) -> None:
        if self.side not in SIDES:
            raise ValueError(f'a footstep\'s side is "left" or "right", not {self.side!r:.40}')
        _check("a footstep's x", self.x, -_LOCALE_WITHIN_M, _LOCALE_WITHIN_M)
        _check("a footstep's z", self.z, -_LOCALE_WITHIN_M, _LOCALE_WITHIN_M)
        _check("a footstep's heading_rad", self.heading_rad, -math.tau, math.tau)
        _check("a footstep's lift_m", self.lift_m, *_RANGES["foot_lift_m"])


@dataclass(frozen=True)
class Manner:
    stride: float = 1.0  # times its own
    foot_lift_m: float = 0.0  # above its own
    crouch_m: float = 0.0  # how far the pelvis is lowered
    load_kg: float = 0.0
    load_at: tuple[float, float, float] = (0.0, 1.0, 0.3)  # in the figure's own space
    footsteps: tuple[Footstep, ...] = ()

    def __post_init__(self) -> None:
        for name, (low, high) in _RANGES.items():
            _check(name, getattr(self, name), low, high)
        if len(self.load_at) != 3:
            raise ValueError("load_at must be three numbers: x, y and z")
        for part in self.load_at:
            _check("each part of load_at", part, -_LOAD_WITHIN_M, _LOAD_WITHIN_M)
        if len(self.footsteps) > MAX_FOOTSTEPS:
            raise ValueError(f"at most {MAX_FOOTSTEPS} footsteps, not {len(self.footsteps)}")

    @classmethod
    def of(cls, value: object) -> "Manner":
        """From the property, which anyone may have written: a bad entry keeps its default."""
        manner = cls()
        if isinstance(value, Mapping):
            for name in (field.name for field in fields(cls) if field.name in value):
                with suppress(TypeError, ValueError):
                    manner = replace(manner, **{name: _read(name, value[name])})
        return manner

    def as_property(self) -> dict[str, Any]:
        """Only what differs from the defaults."""
        lists = {
            "load_at": list(self.load_at),
            "footsteps": [list(astuple(footstep)) for footstep in self.footsteps],
        }
        return {
            field.name: lists.get(field.name, getattr(self, field.name))
            for field in fields(self)
            if getattr(self, field.name) != field.default
        }


def _read(name: str, value: Any) -> Any:
    if name == "footsteps":
        return tuple(Footstep(*entry) for entry in islice(value, MAX_FOOTSTEPS + 1))
    return value if name in _RANGES else tuple(value)
