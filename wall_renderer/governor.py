"""Chooses the finest quality at which a machine holds its frame rate."""

import statistics

WINDOW_S, WINDOW_FRAMES = 1.0, 5  # a judgement needs at least this much time, and this many frames
SETTLING_FRAMES = 3  # after a change, while the driver makes its shaders and buffers
TOO_SLOW, ROOM_TO_SPARE = 1.08, 0.88  # as shares of the frame's budget
USUAL_STEP = 1.45  # how much dearer the next quality is taken to be, until it has been tried
FIRST_WAIT_S, LONGEST_WAIT_S = 3.0, 1800.0
REGRET_WITHIN_S = 60.0
_BACK_OFF = 4.0


class Governor:
    """Levels count from 0, the lightest. It goes down promptly, and up with care.

    A step up that has to be taken back makes it wait longer before it tries that step again.
    """

    def __init__(self, levels: int, level: int, target_fps: float) -> None:
        self.level, self._budget_s = level, 1 / target_fps
        self._steps = [USUAL_STEP] * (levels - 1)  # from each level to the next
        self._waits_s = [FIRST_WAIT_S] * (levels - 1)
        self._works_s: list[float] = []
        self._settling, self._slow_windows = SETTLING_FRAMES, 0
        self._window_s = self._easy_s = 0.0
        self._risen_s = [REGRET_WITHIN_S] * (levels - 1)  # since each step up was last taken
        self._left: tuple[int, float] | None = None  # the level before this, and what it cost

    def after_frame(self, work_s: float, elapsed_s: float) -> int:
        """`work_s` leaves out any wait for the display, which `elapsed_s` includes."""
        if self._settling:
            self._settling -= 1
            return self.level
        self._works_s.append(work_s)
        self._window_s += min(elapsed_s, WINDOW_S / 2)
        if self._window_s >= WINDOW_S and len(self._works_s) >= WINDOW_FRAMES:
            self._judge(statistics.median(self._works_s), self._window_s)
            self._works_s, self._window_s = [], 0.0
        return self.level

    def _judge(self, cost_s: float, window_s: float) -> None:
        level, load = self.level, cost_s / self._budget_s
        self._risen_s = [since_s + window_s for since_s in self._risen_s]
        if self._left:
            (before, before_s), self._left = self._left, None
            step = (cost_s / before_s) ** (level - before)
            self._steps[min(level, before)] = min(max(step, 1.1), 3.0)
        self._slow_windows = self._slow_windows + 1 if load > TOO_SLOW else 0
        # One slow second may be something else's doing, unless it is very slow.
        if level > 0 and self._slow_windows >= (1 if load > 1.7 else 2):
            regretted = self._risen_s[level - 1] < REGRET_WITHIN_S
            longer_s = min(self._waits_s[level - 1] * _BACK_OFF, LONGEST_WAIT_S)
            self._waits_s[level - 1] = longer_s if regretted else FIRST_WAIT_S * _BACK_OFF
            self._change(level - 1, cost_s)
        elif level < len(self._steps):
            easy = load * self._steps[level] < ROOM_TO_SPARE
            self._easy_s = self._easy_s + window_s if easy else 0.0
            if self._easy_s >= self._waits_s[level]:
                self._risen_s[level] = 0.0
                self._change(level + 1, cost_s)

    def _change(self, level: int, cost_s: float) -> None:
        self._left, self.level = (self.level, max(cost_s, 1e-6)), level
        self._settling, self._slow_windows, self._easy_s = SETTLING_FRAMES, 0, 0.0
