"""How much each process grows once it is warm."""

import statistics
from array import array


class Memory:
    def __init__(self, warm_up_s: float) -> None:
        self._warm_up_s = warm_up_s
        self._lives: dict[str, _Life] = {}
        self._longest: dict[str, _Life] = {}

    def note(self, name: str, pid: int, now: float, megabytes: float) -> None:
        """About once a second."""
        life = self._lives.get(name)
        if life is None or life.pid != pid:
            life = self._lives[name] = _Life(pid, now + self._warm_up_s)
        if now >= life.warm_at:
            life.watched_s = now - life.warm_at
            life.megabytes.append(megabytes)
            if life.watched_s > self._longest.setdefault(name, life).watched_s:
                self._longest[name] = life

    def growth_mb(self) -> dict[str, float]:
        """Of each part's process that lived longest."""
        return {name: round(life.growth_mb, 1) for name, life in self._longest.items()}

    def watched_s(self) -> dict[str, int]:
        return {name: round(life.watched_s) for name, life in self._longest.items()}


class _Life:
    def __init__(self, pid: int, warm_at: float) -> None:
        self.pid, self.warm_at, self.watched_s = pid, warm_at, 0.0
        self.megabytes = array("f")

    @property
    def growth_mb(self) -> float:
        """Over all the time watched, by the medians of its first and last thirds.

        A wall swings by tens of megabytes with the pictures in view, so short ends would mislead.
        """
        samples, third = self.megabytes, max(len(self.megabytes) // 3, 1)
        return 1.5 * (statistics.median(samples[-third:]) - statistics.median(samples[:third]))
