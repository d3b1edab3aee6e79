"""The keys as a strip of film that slides under a fixed playhead, and the finger on it.

Places are in dp along the strip, from the first key.
"""

import itertools
from dataclasses import dataclass
from typing import Literal

import numpy as np

from handheld_app.library.draft import Draft

KEY_DP = 56.0
DP_PER_S = 68.0
_APART_DP = KEY_DP + 4.0  # Time is stretched where keys would overlap.
_SLOP_DP = 8.0
_BEYOND_S = 1000.0
_EDGE_DP = 28.0
_EDGE_DP_PER_S = 220.0


@dataclass
class _Finger:
    key: int | None  # that it landed on
    start_dp: float  # from the playhead
    start_place_dp: float  # of the playhead
    now_dp: float
    does: Literal["tap", "scrub", "carry"] = "tap"


class Film:
    """A drag scrubs, unless it starts on the selected key: then it carries that key in time."""

    def __init__(self, draft: Draft) -> None:
        self.time_s = 0.0  # of the playhead
        self._draft = draft
        self._finger: _Finger | None = None
        self._laid_out: tuple[object, list[float], list[float]] = (self, [], [])

    @property
    def scrubbing(self) -> bool:
        return self._finger is not None and self._finger.does == "scrub"

    @property
    def carried(self) -> tuple[int, float] | None:
        """The key in the finger, and its place."""
        finger = self._finger
        if finger is None or finger.does != "carry" or finger.key is None:
            return None
        slid_dp = self.place_dp(self.time_s) - finger.start_place_dp
        return finger.key, self.places_dp[finger.key] + finger.now_dp - finger.start_dp + slid_dp

    @property
    def places_dp(self) -> list[float]:
        return self._scale()[1][1:-1]

    def place_dp(self, time_s: float) -> float:
        return float(np.interp(time_s, *self._scale()))

    def time_at(self, place_dp: float) -> float:
        return float(np.interp(place_dp, *self._scale()[::-1]))

    def down(self, offset_dp: float) -> None:
        """An offset is from the playhead."""
        head_dp = self.place_dp(self.time_s)
        gaps_dp = [abs(place - head_dp - offset_dp) for place in self.places_dp]
        key = next((n for n, gap_dp in enumerate(gaps_dp) if gap_dp <= _APART_DP / 2), None)
        self._finger = _Finger(key, offset_dp, head_dp, offset_dp) if self._draft.keys else None

    def move(self, offset_dp: float) -> None:
        if (finger := self._finger) is None:
            return
        finger.now_dp = offset_dp
        if finger.does == "tap" and abs(offset_dp - finger.start_dp) > _SLOP_DP:
            holds_key = finger.key is not None and finger.key == self._draft.selected
            finger.does = "carry" if holds_key and len(self._draft.keys) > 1 else "scrub"
        if finger.does == "scrub":
            self._draft.selected = None
            self._slide_to(finger.start_place_dp - (offset_dp - finger.start_dp))

    def creep(self, half_width_dp: float, elapsed_s: float) -> None:
        """A key that is carried to an edge draws more of the film into view."""
        if self.carried and self._finger and abs(self._finger.now_dp) > half_width_dp - _EDGE_DP:
            way = 1 if self._finger.now_dp > 0 else -1
            self._slide_to(self.place_dp(self.time_s) + way * _EDGE_DP_PER_S * elapsed_s)

    def up(self) -> int | None:
        """Gives the key that was tapped."""
        carried, finger, self._finger = self.carried, self._finger, None
        if carried:
            self._draft.move(carried[0], self.time_at(carried[1]))
            self.show(self._draft.selected)
        elif finger and finger.does == "tap" and finger.key is None:
            self._draft.selected = None
        return finger.key if finger and finger.does == "tap" else None

    def let_go(self) -> None:
        self._finger = None

    def show(self, key: int | None) -> None:
        """Bring a key under the playhead; with none, only keep that on the film."""
        self._finger, draft = None, self._draft
        self.time_s = min(self.time_s, draft.duration_s) if key is None else draft.keys[key].time_s

    def _slide_to(self, place_dp: float) -> None:
        self.time_s = min(max(self.time_at(place_dp), 0.0), self._draft.duration_s)

    def _scale(self) -> tuple[list[float], list[float]]:
        """Times and places, of the keys and of a point far beyond each end."""
        if self._laid_out[0] is not self._draft.sketch:
            times_s = [key.time_s for key in self._draft.keys] or [0.0]
            gaps_dp = (max(_APART_DP, DP_PER_S * (b - a)) for a, b in itertools.pairwise(times_s))
            places_dp = list(itertools.accumulate(gaps_dp, initial=0.0))
            self._laid_out = (
                self._draft.sketch,
                [times_s[0] - _BEYOND_S, *times_s, times_s[-1] + _BEYOND_S],
                [-_BEYOND_S * DP_PER_S, *places_dp, places_dp[-1] + _BEYOND_S * DP_PER_S],
            )
        return self._laid_out[1:]
