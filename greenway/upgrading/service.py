"""Greenway's systemd units, as an upgrade stops, starts and watches them."""

import time
from contextlib import suppress

from greenway.errors import GreenwayError
from greenway.running.watchdog import ALL_RUNNING
from greenway.upgrading.releases import run

VENUE, RELAY = "greenway.service", "greenway-relay.service"
UP_WITHIN_S = 180.0
STEADY_S = 10.0


def active_units() -> tuple[str, ...]:
    """Those that run, or are trying to."""
    with suppress(GreenwayError):  # A machine may have no systemd.
        states = {unit: _shown(unit, "ActiveState") for unit in (VENUE, RELAY)}
        return tuple(unit for unit, state in states.items() if state in ("active", "activating"))
    return ()


def order(verb: str, units: tuple[str, ...], *options: str) -> None:
    try:
        if units:
            run(["systemctl", verb, *options, *units], f"`systemctl {verb}`")
    except GreenwayError as error:
        if "journalctl" not in str(error):
            raise
        # All that is left of systemctl's complaint is its advice.
        where = f"`journalctl -u {' -u '.join(units)}` says why"
        raise GreenwayError(f"the service did not {verb} ({where})") from None


def troubles(units: tuple[str, ...]) -> dict[str, str]:
    """The state of each unit or part that is not running."""
    found = {unit: state for unit in units if (state := _shown(unit, "ActiveState")) != "active"}
    if VENUE in units and VENUE not in found:
        status = _shown(VENUE, "StatusText") or f"{VENUE} is silent"
        if status != ALL_RUNNING:
            found |= dict(each.rpartition(" is ")[::2] for each in status.split("; "))
    return found


def await_health(units: tuple[str, ...], excused: dict[str, str]) -> None:
    """What was already down, such as an unplugged headset, is not the new version's fault."""
    deadline, steady_since, last = time.monotonic() + UP_WITHIN_S, time.monotonic(), ""
    while units and time.monotonic() - steady_since < STEADY_S:
        time.sleep(0.5)
        if down := [f"{n} is {state}" for n, state in troubles(units).items() if n not in excused]:
            steady_since, last = time.monotonic(), "; ".join(down)
            if steady_since > deadline:
                raise GreenwayError(f"it did not come up in {UP_WITHIN_S:g} s: {last}")


def _shown(unit: str, name: str) -> str:
    return run(["systemctl", "show", "--value", "--property", name, unit], "systemctl").strip()
