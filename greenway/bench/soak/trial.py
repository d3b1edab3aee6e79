"""Carries out a plan. The one thread that polls the supervisor also signals its children."""

import logging
import os
import signal
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from greenway.bench.soak.figures import Figures
from greenway.bench.soak.hall import Bike, Phone, write_venue
from greenway.bench.soak.ledger import Ledger
from greenway.bench.soak.plan import BIKES, FREEZE, HUB, KILL, PARTS, UNPLUG, Fault, Plan
from greenway.bench.soak.witness import Witness
from greenway.errors import GreenwayError
from greenway.running.supervisor import POLL_S
from greenway.running.whole import WholeVenue, whole_venue
from greenway.venue.data_folder import DataFolder
from greenway.venue.settings import Venue
from network_layer import RIDER, Link, Rider, Station
from network_layer.hub.store import Store
from network_layer.kinds.venues import HALL

PATIENCE_S = 60.0  # for one fault to be mended
_OPENS_WITHIN_S = 600.0  # The park may have to be built.
_WRITE_EVERY_S, _SAMPLE_EVERY_S, _SUMMARY_EVERY_S = 0.2, 1.0, 60.0
_SIGNALS = {KILL: signal.SIGKILL, FREEZE: signal.SIGSTOP}

log = logging.getLogger(__name__)


def soak(plan: Plan, folder: Path, interrupted: Callable[[], bool]) -> dict[str, Any]:
    venue = write_venue(folder, plan.seed)
    data, station = DataFolder(venue), Station("Operator")
    with ExitStack() as running:
        bikes = {name: Bike(name, folder, plan.seed) for name in BIKES}
        for bike in bikes.values():
            running.callback(bike.unplug)
        whole = running.enter_context(whole_venue(venue, headless=True, unattended=True))
        running.enter_context(Link(station, lambda: data.hub_address("operator"), POLL_S))
        trial = _Trial(plan, venue, whole, station, bikes, interrupted)
        trial.open()
        with closing(Phone(venue)) as phone:
            trial.run()
        trial.audit()
        trial.kill_hub()
    with closing(Store(data.store, read_only=True)) as store:
        trial.ledger.audit(store.objects())
    return trial.figures.all(trial.ledger) | {"console_pages": phone.pages}


class _Trial:
    def __init__(
        self,
        plan: Plan,
        venue: Venue,
        whole: WholeVenue,
        station: Station,
        bikes: dict[str, Bike],
        interrupted: Callable[[], bool],
    ) -> None:
        self.ledger, self.figures = Ledger(station), Figures(plan)
        self._plan, self._data, self._whole = plan, DataFolder(venue), whole
        self._station, self._bikes, self._interrupted = station, bikes, interrupted
        self._witness = Witness(venue, whole.supervisor, station)
        self._is_open = False
        self._write_at = self._sample_at = self._summary_at = 0.0

    def open(self) -> None:
        self._until(lambda: self._whole.supervisor.has_opened, _OPENS_WITHIN_S)
        if late := self._await(PARTS, 2 * PATIENCE_S):
            raise GreenwayError(f"the venue did not open: {', '.join(late)} never came to work")
        self._is_open = True
        self.figures.begin(time.monotonic())
        self._summary_at = time.monotonic() + _SUMMARY_EVERY_S

    def run(self) -> None:
        plan, began = self._plan, time.monotonic()
        for number, fault in enumerate(plan.faults, start=1):
            self._until(lambda: False, began + fault.at_s - time.monotonic())
            if self._interrupted() or time.monotonic() > began + plan.lasts_s + plan.grace_s:
                break
            since = self._cause(fault)
            late = self._await(PARTS if fault.part == HUB else [fault.part], PATIENCE_S)
            took_s = time.monotonic() - since
            late = [] if self._interrupted() else late  # What it has taken so far still counts.
            self.figures.note_fault(fault, took_s, late)
            outcome = f"STILL WAITING for {', '.join(late)}" if late else "mended"
            what = f"{number} of {len(plan.faults)}, {fault.kind} {fault.part}"
            log.info("fault %s: %s after %.1f s", what, outcome, took_s)
        self._until(lambda: False, began + plan.lasts_s - time.monotonic())

    def audit(self) -> None:
        """Through a new connection, so that it reads the hub's copy and not the operator's."""
        self._is_open = False
        self._interrupted = lambda: False
        auditor = Station("Auditor", [HALL])
        self._until(lambda: self._station.online and self.ledger.is_settled, PATIENCE_S)
        with Link(auditor, lambda: self._data.hub_address("operator")):
            if self._until(lambda: auditor.online, PATIENCE_S):
                self.ledger.audit(auditor.objects())
            else:
                self.figures.unmended.append("the hub, at the end")

    def kill_hub(self) -> None:
        """So that the store gains nothing from a tidy stop."""
        self._whole.supervisor.parts("hub")[0].kill()

    def _cause(self, fault: Fault) -> float:
        """Returns when mending could begin."""
        if fault.kind == UNPLUG:
            self._bikes[fault.part].unplug()
            self._until(lambda: False, fault.unplugged_s)
            self._until(lambda: self._is_unheard(fault.part), PATIENCE_S / 6)
            self._bikes[fault.part].plug_in()
        else:
            self._until(lambda: bool(self._pid_of(fault.part)), PATIENCE_S)
            # Only this thread reaps, so the id is still that of this process's own child.
            if pid := self._pid_of(fault.part):
                os.kill(pid, _SIGNALS[fault.kind])
        return time.monotonic()

    def _pid_of(self, name: str) -> int | None:
        running = (part for part in self._whole.supervisor.health() if part.state == "running")
        return next((part.pid for part in running if part.name == name), None)

    def _is_unheard(self, bike: str) -> bool:
        riders = self._station.objects(RIDER)
        return any(each.name == bike and Rider.of(each).unheard for each in riders)

    def _await(self, parts: Sequence[str], patience_s: float) -> list[str]:
        """Returns those that did not come to work."""
        witness = self._witness
        witness.expect(parts, time.monotonic())
        self._until(lambda: witness.is_satisfied(time.monotonic()), patience_s)
        late, witness.awaited = witness.awaited, []
        return late

    def _until(self, is_done: Callable[[], bool], patience_s: float) -> bool:
        end = time.monotonic() + patience_s
        while time.monotonic() < end and not self._interrupted():
            time.sleep(POLL_S)
            self._step(time.monotonic())
            if is_done():
                return True
        return False

    def _step(self, now: float) -> None:
        self._whole.poll()
        self.figures.note_parts(self._whole.supervisor, now)
        for name, bike in self._bikes.items():
            bike.step(now, must_pedal=name in self._witness.awaited)
        if not self._is_open:
            return
        if now >= self._write_at:
            self._write_at = max(self._write_at + _WRITE_EVERY_S, now)
            self.ledger.write()
        if now >= self._sample_at:
            self._sample_at = now + _SAMPLE_EVERY_S
            self.figures.sample(self._whole.supervisor, self._station, now)
        if now >= self._summary_at:
            self._summary_at = now + _SUMMARY_EVERY_S
            log.info("%s", self.figures.summary(self.ledger))
