"""A limp figure, as one viewer shows it: with no gait, gaze or gesture, and no jump either way."""

import math
from collections.abc import Callable

from avatars_hanim.posing import Posed
from character_data import Pose
from character_data.easing import ramp
from character_data.rotations import slerp

_FADES_S = 0.4
_FIRST_LAG_S, _LAG_S = 0.2, 0.035  # The last joins up a director's twenty poses a second.


class Slack:
    """Call `note` in every frame, and `shown` in those that draw the figure while `matters`."""

    def __init__(self) -> None:
        self.is_limp = False
        self._before: Posed | None = None  # in the last frame in which it was not limp
        self._last: Pose | None = None
        self._changed_s = self._shown_s = self._noted_s = -math.inf

    @property
    def matters(self) -> bool:
        return self.is_limp or 0 <= self._noted_s - self._changed_s < _FADES_S

    def note(self, is_limp: bool, posed: Posed, time_s: float) -> None:
        self._noted_s = time_s
        if not self.matters:
            self._last = None
        if is_limp != self.is_limp:
            self.is_limp, self._changed_s = is_limp, time_s
        if not is_limp:
            self._before = posed

    def shown(self, limp: Callable[[], Pose], usual: Callable[[Posed], Pose], posed: Posed) -> Pose:
        time_s, last = self._noted_s, self._last
        faded = float(ramp(time_s - self._changed_s, 0.0, _FADES_S))
        if not self.is_limp:
            return _between(last, usual(posed), faded)
        if last is None and self._before and faded < 1.0:
            last, self._shown_s = usual(self._before), time_s
        lag_s = _FIRST_LAG_S + faded * (_LAG_S - _FIRST_LAG_S)
        self._last = _between(last, limp(), 1 - math.exp(-abs(time_s - self._shown_s) / lag_s))
        self._shown_s = time_s
        return self._last


def _between(start: Pose | None, end: Pose, share: float) -> Pose:
    if start is None or start.rotations.shape != end.rotations.shape:
        return end
    offset = start.root_offset + share * (end.root_offset - start.root_offset)
    return Pose(slerp(start.rotations, end.rotations, share), offset)
