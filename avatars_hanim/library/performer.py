"""One character's clip, as one viewer shows it: held wins over the clip, and that over posed."""

import logging
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache

import numpy as np

from avatars_hanim.library.sketches import Sketches
from avatars_hanim.posing import Posed, Sketch, performance_s, performed, sketch_pose
from avatars_hanim.posing.sketch import EASE_S
from character_data import Figure
from character_data.easing import ramp
from character_data.rotations import Floats, slerp
from network_layer import PELVIS, Character

_Parts = dict[str, Sequence[float]]  # rotations, and the pelvis's offset

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Performance:
    sketch: Sketch
    at_s: float  # park time
    loops: bool


class Performer:
    """Nothing jumps when a clip is stopped or replaced, or a joint is taken out of it."""

    def __init__(self, sketches: Sketches) -> None:
        self.performance: Performance | None = None  # while it plays
        self._sketches = sketches
        self._rehearsal: tuple[str, Figure, Future[Sketch]] | None = None
        self._held: frozenset[str] = frozenset()
        self._laid: _Parts = {}  # over the posed, in the last frame
        self._fades: dict[str, tuple[Sequence[float] | None, float]] = {}  # from what, and when

    def is_news(self, time_s: float) -> bool:
        """Whether it is playing for the first time round."""
        now = self.performance
        return bool(now and 0 <= time_s - now.at_s < performance_s(now.sketch))

    def posed(
        self,
        character: Character,
        figure: Figure,
        time_s: float,
        under: Posed,
        held: Collection[str],
        stance: Callable[[], Floats],
    ) -> Posed:
        """Call it every frame. `stance` gives the `(joints, 4)` that the figure stands in now."""
        before, self.performance = self.performance, self._performance(character, figure, time_s)
        if not (self.performance or self._laid):
            return under
        standing = cache(lambda: dict(zip(figure.skeleton.names, stance().tolist(), strict=True)))
        played = self._played(figure, time_s, under, standing)
        held = frozenset(held)
        if self.performance != before and not self._ran_out(before, character):
            jumping = {*self._laid, *played} - (held & self._held)
        else:
            jumping = set(held ^ self._held) & played.keys()
        self._fades |= {part: (self._laid.get(part), time_s) for part in jumping}
        self._held = held
        laid = {part: value for part, value in played.items() if part not in held}
        self._laid = laid | self._faded(laid, time_s, under, standing)
        joints = {**under.joints, **self._laid}
        x, y, z = joints.pop(PELVIS, under.pelvis)
        return Posed(joints, (x, y, z))

    def _performance(
        self, character: Character, figure: Figure, time_s: float
    ) -> Performance | None:
        if not character.clip:
            return None
        if self._rehearsal is None or self._rehearsal[:2] != (character.clip, figure):
            if (sketch := self._sketches.get(character.clip)) is None:
                return None
            self._rehearsal = character.clip, figure, _rehearsals().submit(_fitted, sketch, figure)
        if not self._rehearsal[2].done() or self._rehearsal[2].exception():
            return None
        sketch = self._rehearsal[2].result()
        if not character.clip_loops and time_s - character.clip_at_s >= performance_s(sketch):
            return None
        return Performance(sketch, character.clip_at_s, character.clip_loops)

    def _played(
        self, figure: Figure, time_s: float, under: Posed, standing: Callable[[], _Parts]
    ) -> _Parts:
        if (now := self.performance) is None:
            return {}
        elapsed_s = time_s - now.at_s
        if elapsed_s < EASE_S or (not now.loops and performance_s(now.sketch) - elapsed_s < EASE_S):
            under = Posed({**standing(), **under.joints}, under.pelvis)
        joints, pelvis = performed(now.sketch, figure, elapsed_s, now.loops, under)
        return {**joints} if pelvis == under.pelvis else {**joints, PELVIS: pelvis}

    def _ran_out(self, before: Performance | None, character: Character) -> bool:
        """A clip that comes to its end has eased out by itself."""
        return bool(before and not self.performance and before.at_s == character.clip_at_s)

    def _faded(
        self, laid: _Parts, time_s: float, under: Posed, standing: Callable[[], _Parts]
    ) -> _Parts:
        self._fades = {p: f for p, f in self._fades.items() if 0 <= time_s - f[1] < EASE_S}
        if not self._fades:
            return {}
        below: _Parts = {**standing(), **under.joints, PELVIS: under.pelvis}
        faded: _Parts = {}
        for parts, blend in ((self._fades.keys() - {PELVIS}, slerp), ({PELVIS}, _between)):
            if names := [part for part in parts if part in self._fades and part in below]:
                starts = np.array([self._fades[part][0] or below[part] for part in names])
                ends = np.array([laid.get(part, below[part]) for part in names])
                shares = ramp([time_s - self._fades[part][1] for part in names], 0.0, EASE_S)
                faded |= zip(names, map(tuple, blend(starts, ends, shares).tolist()), strict=True)
        return faded


def _between(start: Floats, end: Floats, share: Floats) -> Floats:
    return start + (end - start) * share


@cache
def _rehearsals() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1, "rehearsing")


def _fitted(sketch: Sketch, figure: Figure) -> Sketch:
    """The first use of a sketch on a figure is too slow for a frame loop."""
    try:
        sketch_pose(sketch, figure)
    except Exception as error:  # Anyone may upload a figure, and none may stop a viewer.
        log.warning("figure %r cannot play a clip: %r", figure.name, error)
        raise
    return sketch
