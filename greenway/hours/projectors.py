"""Keeps a projector on or off, from a thread of its own."""

import logging
import threading
from contextlib import suppress
from dataclasses import dataclass, replace

from greenway.hours import pjlink
from greenway.hours.pjlink import BusyError, PjlinkError, Session
from greenway.venue.tables.hours import PjlinkEntry

SETTLED_EVERY_S = 30.0
CHANGING_EVERY_S = 5.0
UNKNOWN = "unknown"

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ProjectorHealth:
    name: str
    power: str = UNKNOWN  # or on, off, warming, cooling
    wanted: str = ""  # on or off
    lamp_hours: int | None = None
    problem: str = ""


def visit(entry: PjlinkEntry, wanted: str = "") -> ProjectorHealth:
    """Asks how it is, and moves it a step towards `wanted`. With none, it changes nothing."""
    health = ProjectorHealth(entry.name, wanted=wanted)
    try:
        with Session(entry.address, entry.password) as session:
            health = replace(health, power=pjlink.POWER.get(session.ask("POWR"), UNKNOWN))
            # A lamp suffers from being switched while it warms up or cools down.
            if {health.power, wanted} == {"on", "off"}:
                session.ask("POWR", "1" if wanted == "on" else "0")
                return replace(health, power="warming" if wanted == "on" else "cooling")
            with suppress(PjlinkError):
                health = replace(health, problem=pjlink.faults_in(session.ask("ERST")))
                # One with a laser has no lamp.
                health = replace(health, lamp_hours=pjlink.lamp_hours_in(session.ask("LAMP")))
            if (
                entry.input
                and health.power == wanted == "on"
                and session.ask("INPT") != entry.input
            ):
                session.ask("INPT", entry.input)
    except BusyError:
        pass
    except PjlinkError as error:
        return replace(health, problem=str(error))
    return health


class Projector:
    def __init__(self, entry: PjlinkEntry) -> None:
        self.health = ProjectorHealth(entry.name)
        self._entry, self._wanted, self._closed = entry, "", False
        self._nudge = threading.Event()
        threading.Thread(target=self._tend, name=entry.name, daemon=True).start()

    def want(self, *, on: bool) -> None:
        if (wanted := "on" if on else "off") != self._wanted:
            self._wanted = wanted
            self._nudge.set()

    def close(self) -> None:
        """The projector stays as it is, so that a restart does not cycle its lamp."""
        self._closed = True
        self._nudge.set()

    def _tend(self) -> None:
        wait_s = None
        while True:
            self._nudge.wait(wait_s)
            self._nudge.clear()
            if self._closed:
                return
            before, now = self.health, visit(self._entry, self._wanted)
            if now.problem and now.problem != before.problem:
                log.warning("%s, at %s: %s", now.name, self._entry.address, now.problem)
            elif now.power != before.power and now.power != UNKNOWN:
                log.info("%s is %s", now.name, now.power)
            self.health = replace(now, lamp_hours=now.lamp_hours or before.lamp_hours)
            settled = now.power == before.power == now.wanted
            wait_s = SETTLED_EVERY_S if settled else CHANGING_EVERY_S
