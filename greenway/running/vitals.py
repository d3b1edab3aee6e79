"""What the system says of a process. Where there is no /proc, it says nothing."""

import math
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Vitals:
    stopped: bool = False  # by a signal
    awaits_turn: bool = False  # at the disk, or for a file that another part is making
    cpu_s: float = 0.0
    queued_s: float = 0.0  # how long its threads have waited for a free core
    rss_mb: float = 0.0
    swap_mb: float = 0.0


def vitals_of(pid: int, *, is_silent: bool = False) -> Vitals | None:
    folder = Path(f"/proc/{pid}")
    try:
        lines = (folder / "status").read_text(errors="replace").splitlines()
        threads = list((folder / "task").iterdir())
    except OSError:
        return None
    status = {key: value.split() for key, _, value in (line.partition(":") for line in lines)}
    cpu_ns = queued_ns = 0
    for thread in threads:
        with suppress(OSError, ValueError):
            ran, queued, _ = (thread / "schedstat").read_bytes().split()
            cpu_ns, queued_ns = cpu_ns + int(ran), queued_ns + int(queued)
    rss_mb, swap_mb = (int(status.get(key, ["0"])[0]) / 1024 for key in ("VmRSS", "VmSwap"))
    state = status["State"][0]
    awaits_turn = state == "D" or (is_silent and _awaits_lock(pid))
    return Vitals(state == "T", awaits_turn, cpu_ns / 1e9, queued_ns / 1e9, rss_mb, swap_mb)


def free_memory_mb() -> float:
    with suppress(OSError):
        for line in Path("/proc/meminfo").read_text().splitlines():
            if line.startswith("MemAvailable:"):
                return int(line.split()[1]) / 1024
    return math.inf


def is_locked(path: Path) -> bool:
    """Trying the lock instead could shut its owner out."""
    with suppress(OSError):
        inode = f":{path.stat().st_ino}"
        return any(lock[1] == "FLOCK" and lock[5].endswith(inode) for lock in _locks())
    return False


def _awaits_lock(pid: int) -> bool:
    with suppress(OSError):
        return any(lock[1] == "->" and lock[5] == str(pid) for lock in _locks())
    return False


def _locks() -> list[list[str]]:
    return [line.split() for line in Path("/proc/locks").read_text().splitlines()]
