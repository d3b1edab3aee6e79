"""A chart in the engine: its machines, its pause, its failure, and what it last did."""

from collections import deque
from typing import TYPE_CHECKING

from park_director.scenarios.chart import Chart
from park_director.scenarios.running.panel import Panel

if TYPE_CHECKING:
    from park_director.scenarios.running.machine import Machine

TRAIL = 30


class Loaded:
    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self.machines: dict[str, Machine] = {}  # by subject, which is "" for the park
        self.is_on = not chart.by_hand
        self.panel = Panel(chart.dials)  # with the hands that are on every copy
        self.failure = self.logged = ""
        self.paused_ticks = 0
        self.steps_allowed: int | None = None  # None unless it is paused
        self.followed = ""  # the subject whose steps alone are noted
        # Each has a number, a time, a subject, a line and its text.
        self.trail: deque[tuple[int, float, str, int, str]] = deque(maxlen=TRAIL)
        self._noted = 0

    @property
    def is_held(self) -> bool:
        return self.steps_allowed == 0

    def may_step(self) -> bool:
        if self.steps_allowed is None:
            return True
        allowed, self.steps_allowed = self.steps_allowed > 0, max(self.steps_allowed - 1, 0)
        return allowed

    def note(self, machine: "Machine", line: int, text: str) -> None:
        if text and self.followed in ("", machine.subject):
            self._noted += 1
            self.trail.append((self._noted, machine.now_s, machine.subject, line, text))
