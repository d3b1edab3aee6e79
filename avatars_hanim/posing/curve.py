"""Smooth motion through keys."""

from bisect import bisect_right

import numpy as np

from character_data.rotations import Floats


class Curve:
    """A cubic through rows of numbers that never overshoots them (Fritsch and Butland's)."""

    def __init__(self, times_s: list[float], rows: Floats) -> None:
        self._times_s, self._rows = times_s, rows
        self._slopes = np.zeros_like(rows)
        gaps_s = np.diff(times_s)[:, None]
        rates = np.diff(rows, axis=0) / gaps_s
        before, after = rates[:-1], rates[1:]
        early, late = 2 * gaps_s[1:] + gaps_s[:-1], gaps_s[1:] + 2 * gaps_s[:-1]
        np.divide(
            (early + late) * before * after,
            early * after + late * before,
            out=self._slopes[1:-1],
            where=before * after > 0.0,
        )

    def at(self, time_s: float) -> Floats:
        late = bisect_right(self._times_s, time_s)
        if late in (0, len(self._rows)):
            held: Floats = self._rows[max(late - 1, 0)]
            return held
        gap_s = self._times_s[late] - self._times_s[late - 1]
        t = (time_s - self._times_s[late - 1]) / gap_s
        (start, end), (leaving, arriving) = (
            each[late - 1 : late + 1] for each in (self._rows, self._slopes)
        )
        bulge = (leaving * (1.0 - t) - arriving * t) * (gap_s * t * (1.0 - t))
        row: Floats = start + (end - start) * (t * t * (3.0 - 2.0 * t)) + bulge
        return row
