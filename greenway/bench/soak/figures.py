"""What a soak has measured so far."""

import os
import statistics
from typing import Any

from greenway.bench.soak.ledger import Ledger
from greenway.bench.soak.memory import Memory
from greenway.bench.soak.plan import RUN_S, UNPLUG, Fault, Plan
from greenway.running.supervisor import Supervisor
from greenway.running.vitals import vitals_of
from network_layer import RIDER, Rider, Station
from network_layer.kinds.riding import RIDING

SUPERVISOR = "Supervisor"
_SHOWS_A_RATE_S = 300


class Figures:
    def __init__(self, plan: Plan) -> None:
        self.unmended: list[str] = []
        self._seed, self._memory = plan.seed, Memory(plan.warm_up_s)
        self._recoveries: list[tuple[Fault, float]] = []
        self._starting: dict[str, tuple[int, float]] = {}  # a process, and when it was first seen
        self._start_s: dict[str, float] = {}
        self._visits: set[tuple[str, float]] = set()
        self._began = self._now = 0.0
        self._restarts = 0

    def begin(self, now: float) -> None:
        self._began = self._now = now

    def note_fault(self, fault: Fault, took_s: float, late: list[str]) -> None:
        self._recoveries.append((fault, took_s))
        if late:
            self.unmended.append(f"{', '.join(late)}, after {fault.kind} {fault.part}")

    def note_parts(self, supervisor: Supervisor, now: float) -> None:
        self._restarts = supervisor.restarts
        for part in supervisor.health():
            pid, since = self._starting.get(part.name, (None, now))
            if part.state == "starting" and part.pid and part.pid != pid:
                self._starting[part.name] = part.pid, now
            elif part.state == "running" and part.pid == pid:
                del self._starting[part.name]
                self._start_s[part.name] = min(now - since, self._start_s.get(part.name, 1e9))

    def sample(self, supervisor: Supervisor, station: Station, now: float) -> None:
        self._now = now
        pids = {part.name: part.pid for part in supervisor.health() if part.state == "running"}
        for name, pid in (pids | {SUPERVISOR: os.getpid()}).items():
            if pid and (vitals := vitals_of(pid)) and vitals.rss_mb:
                self._memory.note(name, pid, now, vitals.rss_mb + vitals.swap_mb)
        riders = ((each.name, Rider.of(each)) for each in station.objects(RIDER))
        self._visits |= {(bike, each.began_s) for bike, each in riders if each.stage == RIDING}

    def summary(self, ledger: Ledger) -> str:
        so_far = self.all(ledger)
        keys = "minutes", "faults", "recovery_s_max", "writes", "visits", "rss_growth_mb_by_part"
        return ", ".join(f"{key} {so_far[key]}" for key in keys)

    def all(self, ledger: Ledger) -> dict[str, Any]:
        worst_s: dict[str, dict[str, float]] = {}
        for fault, took_s in sorted(self._recoveries, key=lambda each: each[1]):
            worst_s.setdefault(fault.kind, {})[fault.part] = round(took_s, 1)
        times_s = [took_s for _, took_s in self._recoveries] or [0.0]
        signalled = sum(fault.kind != UNPLUG for fault, _ in self._recoveries)
        growth_mb, watched_s = self._memory.growth_mb(), self._memory.watched_s()
        long_s = {name: each for name, each in watched_s.items() if each >= _SHOWS_A_RATE_S}
        at_that_rate_mb = [round(growth_mb[name] * RUN_S / s, 1) for name, s in long_s.items()]
        return {
            "faults": len(self._recoveries),
            "recovery_s_max": round(max(times_s), 1),
            "lost_writes": len(ledger.lost),
            "rss_growth_mb": max(growth_mb.values(), default=0.0),
            "floor_s": round(max(self._start_s.values(), default=0.0), 1),
            "start_s_by_part": {name: round(each, 1) for name, each in self._start_s.items()},
            "recovery_s_p50": round(statistics.median(times_s), 1),
            "recovery_s_max_by_fault": worst_s,
            "unmended": self.unmended,
            "other_restarts": max(self._restarts - signalled, 0),
            "rss_growth_mb_by_part": growth_mb,
            "rss_watched_s_by_part": watched_s,
            "rss_growth_mb_per_30_min": max(at_that_rate_mb, default=None),
            "writes": ledger.confirmed,
            "visits": len(self._visits),
            "minutes": round((self._now - self._began) / 60, 1),
            "seed": self._seed,
        }
