"""What makes one figure's walk its own."""

from dataclasses import dataclass
from hashlib import blake2s


@dataclass(frozen=True)
class Style:
    """Each is a multiple of the usual, but for the stoop."""

    stride: float = 1.0
    lift: float = 1.0
    bounce: float = 1.0
    sway: float = 1.0
    width: float = 1.0
    arms: float = 1.0
    roll: float = 1.0  # from heel to toe
    stoop_rad: float = 0.0


_CAST = {
    "guide": Style(),
    "child": Style(0.96, lift=1.5, bounce=1.3, sway=1.1, width=1.1, arms=1.45),
    "schoolgirl": Style(0.98, lift=1.2, bounce=1.25, width=0.9, arms=1.25),
    "grandmother": Style(0.9, 0.7, 0.7, 1.3, 1.2, arms=0.55, roll=0.75, stoop_rad=0.09),
    "grandfather": Style(0.91, 0.7, 0.7, 1.2, 1.3, arms=0.5, roll=0.7, stoop_rad=0.15),
    "astronaut": Style(1.03, lift=1.4, bounce=1.3, sway=1.4, width=1.45, arms=0.8),
    "waiter": Style(0.97, bounce=0.7, sway=0.6, width=0.85, arms=0.6, stoop_rad=-0.03),
    "runner": Style(1.04, lift=1.15, bounce=1.15, width=0.85, arms=1.2),
}
_SPREAD = Style(0.04, 0.25, 0.2, 0.3, 0.15, 0.3, 0.1, 0.03)


def style_of(name: str) -> Style:
    """Any other name gives a style of its own, the same in every venue."""
    if name in _CAST:
        return _CAST[name]
    draws = blake2s(name.encode(errors="replace")).digest()
    usual, spreads = vars(Style()).values(), vars(_SPREAD).values()
    return Style(*(a + b * (c / 127.5 - 1) for a, b, c in zip(usual, spreads, draws, strict=False)))
