"""Decides when a part is past help, and how long to wait before it runs again.

Silence alone proves nothing on a machine that is overloaded. So a silent part is judged by what
it does meanwhile: one that is stopped or waits for nothing goes soon, and one that works, or
queues for a core, the disk or a file, gets much longer.
"""

from dataclasses import dataclass
from enum import Enum

from greenway.running.vitals import Vitals

STOPPED_S = 1.0
RESTART_AFTER_S = (0.2, 1.0, 2.0, 5.0, 10.0)
STABLE_AFTER_S = 30.0
_AT_WORK = 0.3  # of one core, had or asked for
_LONGEST_LOOK_S = 1.0  # More means that the supervisor, or the whole machine, stood still.
_MOST_PATIENCE = 8


@dataclass(frozen=True)
class Allowance:
    """For one silence."""

    idle_s: float
    cpu_s: float
    all_s: float


RUNNING = Allowance(idle_s=4.0, cpu_s=20.0, all_s=90.0)
STARTING = Allowance(idle_s=60.0, cpu_s=1200.0, all_s=600.0)  # A wall may bake a new park.


class Fault(Enum):
    FROZEN = "was frozen"
    HUNG = "stopped answering"
    OUTGROWN = "outgrew its memory"


class Vigil:
    """Over one part, through all its processes."""

    def __init__(self, memory_mb: float) -> None:
        self._memory_mb = memory_mb
        self._patience = {Fault.HUNG: 1, Fault.OUTGROWN: 1}
        self._early_ends = 0
        self.begin(0.0)

    @property
    def memory_limit_mb(self) -> float:
        return self._memory_mb * self._patience[Fault.OUTGROWN]

    def begin(self, now: float) -> None:
        self.at_work = True
        self._looked_at, self._up_at = now, float("inf")
        self._vitals, self._beats = Vitals(), 0
        self._stopped_s = self._idle_s = self._cpu_s = self._silent_s = 0.0

    def look(self, now: float, vitals: Vitals | None, beats: int, *, up: bool) -> Fault | None:
        """`beats` counts what the process has reported."""
        passed_s = min(now - self._looked_at, _LONGEST_LOOK_S)
        before, self._vitals, self._looked_at = self._vitals, vitals or Vitals(), now
        after = self._vitals
        cpu_s = max(after.cpu_s - before.cpu_s, 0.0)  # A thread that ends takes its share along.
        wanted_s = cpu_s + max(after.queued_s - before.queued_s, 0.0)
        self.at_work = vitals is None or after.awaits_turn or wanted_s > _AT_WORK * passed_s
        self._stopped_s = self._stopped_s + passed_s if after.stopped else 0.0
        self._idle_s += 0.0 if self.at_work else passed_s
        self._cpu_s += cpu_s
        self._silent_s += passed_s
        if beats != self._beats:
            self._beats, self._idle_s = beats, 0.0
            if up:
                self._up_at, self._cpu_s, self._silent_s = min(self._up_at, now), 0.0, 0.0
        return self._fault(up)

    def ended(self, now: float, fault: Fault | None, *, from_outside: bool) -> float:
        """How long to wait. Being killed or frozen says nothing about the next process."""
        early = now - self._up_at < STABLE_AFTER_S
        if fault in self._patience and early:
            # The limit may be too tight for this machine, and must not keep the part down.
            self._patience[fault] = min(2 * self._patience[fault], _MOST_PATIENCE)
        elif fault is Fault.HUNG:
            self._patience[fault] = max(self._patience[fault] // 2, 1)
        self._early_ends = self._early_ends if early else 0
        if from_outside or fault is Fault.FROZEN:
            return RESTART_AFTER_S[0]
        self._early_ends += 1
        return RESTART_AFTER_S[min(self._early_ends, len(RESTART_AFTER_S)) - 1]

    def _fault(self, up: bool) -> Fault | None:
        if self._stopped_s >= STOPPED_S:
            return Fault.FROZEN
        # Baking needs more than running does.
        if self._vitals.rss_mb + self._vitals.swap_mb > self.memory_limit_mb * (1 if up else 2):
            return Fault.OUTGROWN
        allowed = RUNNING if up else STARTING
        used = max(
            self._idle_s / allowed.idle_s,
            self._cpu_s / allowed.cpu_s,
            self._silent_s / allowed.all_s,
        )
        return Fault.HUNG if used >= self._patience[Fault.HUNG] else None
