"""The clip that is being made. It belongs to the tablet, and not to a figure or a screen."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from avatars_hanim.posing import MAX_KEYS, MAX_SKETCH_S, SAME_KEY_S, Key, Sketch

STEP_S = 1.0  # from one key to a new one
GRID_S = 0.1  # A key that is moved lands on a multiple of this.
STEPS_KEPT = 100


@dataclass(frozen=True)
class Origin:
    """The saved clip that a draft was opened from, or last saved as."""

    entry_id: str
    sketch: Sketch
    sketch_hash: str
    loops: bool
    own: bool  # This draft saved it, so saving again takes nothing from anyone.


class Draft:
    """Its first key is always at 0 s. Every edit can be undone, and so can starting afresh."""

    def __init__(self) -> None:
        self.sketch: Sketch | None = None
        self.selected: int | None = None
        self.loops = False
        self.origin: Origin | None = None
        self.page = 0  # tells one clip that was begun or opened from another
        self._pages = 0
        self._before: list[tuple[Sketch | None, int, Origin | None, bool]] = []

    @property
    def keys(self) -> tuple[Key, ...]:
        return self.sketch.keys if self.sketch else ()

    @property
    def duration_s(self) -> float:
        return self.sketch.duration_s if self.sketch else 0.0

    @property
    def unsaved(self) -> bool:
        saved = (self.origin.sketch, self.origin.loops) if self.origin else None
        return self.sketch is not None and (self.sketch, self.loops) != saved

    @property
    def has_room(self) -> bool:
        return len(self.keys) < MAX_KEYS and self.duration_s + STEP_S <= MAX_SKETCH_S

    @property
    def can_undo(self) -> bool:
        return bool(self._before)

    def add(self, pose: Key) -> None:
        time_s = self.duration_s + STEP_S if self.keys else 0.0
        self._edit([*self.keys, replace(pose, time_s=time_s)], None)

    def replace(self, index: int, pose: Key) -> None:
        keys = list(self.keys)
        keys[index] = replace(pose, time_s=keys[index].time_s)
        self._edit(keys, index)

    def duplicate(self, index: int) -> None:
        """The keys after it make room."""
        self._edit([*self.keys[: index + 1], *_shifted(self.keys[index:], STEP_S)], index + 1)

    def delete(self, index: int) -> None:
        """The keys after it close the gap."""
        later = self.keys[index + 1 :]
        gap_s = later[0].time_s - self.keys[index].time_s if later else 0.0
        self._edit([*self.keys[:index], *_shifted(later, -gap_s)], None)

    def landing_s(self, index: int, time_s: float) -> float:
        """Where `move` would put a key: the nearest free step, before the first key if need be."""
        others_s = [key.time_s for number, key in enumerate(self.keys) if number != index]
        if not others_s:
            return 0.0
        earliest_s, latest_s = others_s[-1] - MAX_SKETCH_S, others_s[0] + MAX_SKETCH_S
        nearest = round(min(max(time_s, earliest_s), latest_s) / GRID_S)
        reach = 2 * len(others_s) + 1
        steps_s = (step * GRID_S for step in range(nearest - reach, nearest + reach + 1))
        for at_s in sorted(steps_s, key=lambda at_s: abs(at_s - time_s)):
            if earliest_s <= at_s <= latest_s and min(abs(at_s - t) for t in others_s) > SAME_KEY_S:
                return round(at_s, 6)
        return self.keys[index].time_s

    def move(self, index: int, time_s: float) -> None:
        keys = list(self.keys)
        moved = keys[index] = replace(keys[index], time_s=self.landing_s(index, time_s))
        self._edit(keys, sum(key.time_s < moved.time_s for key in keys))

    def begin(self, origin: Origin | None = None) -> None:
        """An empty clip, or a saved one."""
        self._remember()
        self.page = self._pages = self._pages + 1
        self.sketch, self.loops = (origin.sketch, origin.loops) if origin else (None, False)
        self.origin, self.selected = origin, None

    def undo(self) -> None:
        if self._before:
            self.sketch, page, origin, loops = self._before.pop()
            if page != self.page:
                self.page, self.origin, self.loops = page, origin, loops
            self.selected = None

    def _edit(self, keys: list[Key], selected: int | None) -> None:
        first_s = min((key.time_s for key in keys), default=0.0)
        sketch = Sketch(_shifted(keys, -first_s)) if keys else None
        if sketch != self.sketch:
            self._remember()
            self.sketch = sketch
        self.selected = selected

    def _remember(self) -> None:
        step = (self.sketch, self.page, self.origin, self.loops)
        self._before = [*self._before[1 - STEPS_KEPT :], step]


def _shifted(keys: Iterable[Key], by_s: float) -> list[Key]:
    return [replace(key, time_s=round(key.time_s + by_s, 11)) for key in keys]
