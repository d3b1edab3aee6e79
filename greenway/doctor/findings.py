"""What a check finds, and how checks are run."""

import json
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

ALL_WITHIN_S = 45.0
PROBE_WITHIN_S = 30.0


@dataclass(frozen=True)
class Finding:
    state: Literal["ok", "warning", "failed", "skipped"]
    found: str
    fix: str = ""


Check = Callable[[], Iterable[Finding]]


def run_checks(
    checks: Mapping[str, Check], within_s: float = ALL_WITHIN_S
) -> list[tuple[str, Finding]]:
    """All at once. One that hangs in a driver is left behind."""
    found: dict[str, list[Finding]] = {name: [] for name in checks}

    def run(name: str) -> None:
        try:
            for finding in checks[name]():
                found[name].append(finding)
        except Exception as error:
            fix = "Run it again as the user who runs the venue."
            found[name].append(Finding("failed", f"The check broke off: {error}", fix))

    threads = {name: threading.Thread(target=run, args=[name], daemon=True) for name in checks}
    for thread in threads.values():
        thread.start()
    deadline = time.monotonic() + within_s
    for name, thread in threads.items():
        thread.join(max(deadline - time.monotonic(), 0.0))
        if thread.is_alive():
            fix = "Something that it asks has hung. Unplug it, or restart the machine."
            found[name].append(Finding("failed", f"No answer came in {within_s:g} s.", fix))
    return [(name, finding) for name in checks for finding in list(found[name])]


def probe(name: str, *arguments: Any) -> dict[str, Any]:
    """Runs one of `probes` in a process of its own. The key "problem" says if it failed."""
    command = [sys.executable, "-P", "-m", "greenway.doctor.probes", name, json.dumps(arguments)]
    try:
        done = subprocess.run(
            command, capture_output=True, stdin=subprocess.DEVNULL, timeout=PROBE_WITHIN_S
        )
        return dict(json.loads(done.stdout.splitlines()[-1]))
    except subprocess.TimeoutExpired:
        return {"problem": f"no answer came in {PROBE_WITHIN_S:g} s"}
    except (ValueError, IndexError):
        last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        return {"problem": f"it crashed ({last_words or f'status {done.returncode}'})"}
