"""A whole venue, whose parts are killed, frozen and unplugged while visitors and staff use it.

`plan` says what goes wrong and when, and `trial` carries it out in a `hall`. The `witness` says
when a part works again, the `ledger` which writes were lost, and `memory` what grew.
"""

import os
import tempfile
from pathlib import Path
from typing import Any

from greenway.bench.soak.plan import RUN_S, Plan, planned, quick_plan
from greenway.bench.soak.trial import soak
from greenway.errors import InputError
from greenway.running.control import Control


def measure(quick: bool) -> dict[str, Any]:
    """After Ctrl-C, it gives the figures so far."""
    plan = _plan(quick)
    control = Control("Soak", supervised=False)
    with tempfile.TemporaryDirectory(prefix="greenway-soak-") as folder:
        return soak(plan, Path(folder), lambda: control.stopping)


def _plan(quick: bool) -> Plan:
    seed = _setting("GREENWAY_SOAK_SEED", 1, 0, 2**32 - 1)
    minutes = _setting("GREENWAY_SOAK_MINUTES", round(RUN_S / 60), 1, 12 * 60)
    return quick_plan(seed) if quick else planned(60.0 * minutes, seed)


def _setting(name: str, usual: int, least: int, most: int) -> int:
    typed = os.environ.get(name, "").strip() or str(usual)
    if not (typed.isdecimal() and len(typed) < 20 and least <= int(typed) <= most):
        raise InputError(f"{name} must be a whole number from {least} to {most}")
    return int(typed)
