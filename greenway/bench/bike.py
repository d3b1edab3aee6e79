"""From a change of slope under a rider to the changed command on the bike's pseudo-terminal.

One station for each serial make rides the park at 70 rpm, on ground that tilts at random moments.
Resistance never passes through the hub, so none runs.
"""

import os
import random
import threading
import time
import tty
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from bike_station import BikeSettings, BikeStation
from bike_station.wired.makes import SERIAL_MAKES, SerialMake
from greenway.commands.stations.bike import STEPS_PER_S
from greenway.errors import GreenwayError
from network_layer import Station
from park_world import Park, Xyz, default_park
from park_world.solids.locale import Footing
from park_world.things import Surface

RUN_S, QUICK_RUN_S = 180.0, 30.0
CADENCE_RPM = 70
GRADE = 0.015
TARGET_MS = 150
_SETTLED_S = 0.4  # with no new command: the ramp from the last change is over
_PATIENCE_S = 15.0


def measure(quick: bool) -> dict[str, Any]:
    started_s = time.monotonic()
    with ExitStack() as stack:
        rigs = [_Rig(make, stack) for make in SERIAL_MAKES]
        end_s = max(started_s + (QUICK_RUN_S if quick else RUN_S), time.monotonic() + _PATIENCE_S)
        steps_at_s = []
        while (began_s := time.monotonic()) < end_s:
            steps_at_s.append(began_s)
            for rig in rigs:
                rig.step()
            time.sleep(max(0.0, began_s + 1 / STEPS_PER_S - time.monotonic()))
        floor_ms = _bare_round_trips_ms()
    devices = {rig.make.name: rig.figures() for rig in rigs}
    worst = max(devices, key=lambda name: devices[name]["slope_to_resistance_ms_p95"])
    return {
        "slope_to_resistance_ms_p95": devices[worst]["slope_to_resistance_ms_p95"],
        "worst_device": worst,
        "target_ms_p95": TARGET_MS,
        "floor_ms_p95": round(float(np.percentile(floor_ms, 95)), 2),
        # Far over a sixtieth of a second, the machine was too busy for the figures to mean much.
        "step_ms_p95": round(1000 * float(np.percentile(np.diff(steps_at_s), 95)), 1),
        "devices": devices,
    }


@dataclass(frozen=True)
class _Tilted(Footing):
    """The same slope whichever way the path turns."""

    slope: float

    def grade(self, heading_rad: float) -> float:
        return self.slope


class _Rig:
    def __init__(self, make: SerialMake, stack: ExitStack) -> None:
        self.make = make
        self._terminal = stack.enter_context(closing(make.terminal()))
        self._terminal.cadence_rpm = CADENCE_RPM
        self._idle = self._before = self._terminal.console.commanded
        self._grade = 0.0
        settings = BikeSettings(make.name, make.name, make.reach(self._terminal))
        station = BikeStation(Station(make.name), self._tilting_park(), settings, "no-figure")
        self._station = stack.enter_context(closing(station))
        self._random = random.Random(make.name)
        self._rest_s = 2.0  # at first, the load is still coming on
        self._tilted_at_s: float | None = None
        self._delays_ms: list[float] = []

    def step(self) -> None:
        self._station.step()
        now, commanded = time.monotonic(), self._terminal.console.commanded
        if self._tilted_at_s is None:
            if commanded != self._idle and now - self._terminal.commanded_at > self._rest_s:
                self._grade, self._before, self._tilted_at_s = GRADE - self._grade, commanded, now
        elif commanded > self._before if self._grade else commanded < self._before:
            if self._terminal.commanded_at > self._tilted_at_s:
                self._delays_ms.append(1000 * (self._terminal.commanded_at - self._tilted_at_s))
                # A slope may change at any moment of the bike's round of polls.
                self._tilted_at_s, self._rest_s = None, _SETTLED_S + self._random.uniform(0, 0.5)
        elif now - self._tilted_at_s > _PATIENCE_S:
            raise GreenwayError(f"a change of slope never reached {self.make.title}")

    def figures(self) -> dict[str, float]:
        if not self._delays_ms:
            raise GreenwayError(f"{self.make.title} was never given any resistance")
        gap_ms = 1000 * self.make.driver.GAP_S
        median_ms, p95_ms = map(float, np.percentile(self._delays_ms, (50, 95)))
        return {
            "slope_to_resistance_ms_p95": round(max(0.0, p95_ms - gap_ms), 1),
            "with_gap_ms_p50": round(median_ms, 1),
            "with_gap_ms_p95": round(p95_ms, 1),
            "gap_ms": gap_ms,
            "changes": len(self._delays_ms),
        }

    def _tilting_park(self) -> Park:
        park = replace(default_park())  # a copy, which assembles locales of its own
        for locale in park.locales.values():
            locale.footing = partial(self._footing, locale.footing)  # type: ignore[method-assign]
        return park

    def _footing(self, real: Callable[[Xyz], Footing], position: Xyz) -> Footing:
        return _Tilted(real(position).height_m, 0.0, 0.0, Surface.PATH, self._grade)


def _bare_round_trips_ms(count: int = 100) -> list[float]:
    """The floor: a byte through a pseudo-terminal to another thread, and back."""
    near, far = os.openpty()
    tty.setraw(far)

    def echo() -> None:
        for _ in range(count):
            os.write(near, os.read(near, 1))

    threading.Thread(target=echo, daemon=True).start()
    trips_ms = []
    for _ in range(count):
        time.sleep(0.005)
        sent_s = time.monotonic()
        os.write(far, b"x")
        os.read(far, 1)
        trips_ms.append(1000 * (time.monotonic() - sent_s))
    os.close(near)
    os.close(far)
    return trips_ms
