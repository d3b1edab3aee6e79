"""The words that scenario files may use, and how other packages add to them.

A pattern is words, `(this|that)`, `[optional words]` and slots: `{kind}`, `{name:kind}` or
`{name:one|other}`. "the" and commas count for nothing, and "an" is "a". The function is given a
`Cue`, and by name each slot that was filled:

    number, duration, distance, speed, share   float, in SI units; a share is from 0 to 1
    spot                                       Location
    who                                        an id
    text, word, sort, role, button, dial       str
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, Any

from park_director.scenarios.chart import Probe, Script
from park_director.scenarios.world import Location, World

if TYPE_CHECKING:
    from park_director.scenarios.running.machine import Machine


FAILS = ("fails",)  # an event


class CannotError(Exception):
    """A verb cannot be done just now. The scenario hears "that fails", and goes on."""


class Task:
    """What a verb returns if it takes time. Whoever carries it out calls `finish` or `fail`."""

    def __init__(self, machine: "Machine", on_cancel: Callable[[], object] | None) -> None:
        self._machine, self._on_cancel = machine, on_cancel
        self.is_over, self.problem = False, ""

    def finish(self) -> None:
        self.fail("")

    def fail(self, problem: str) -> None:
        if not self.is_over:
            self.is_over, self.problem = True, problem
            self._machine.wake()

    def cancel(self) -> None:
        if not self.is_over:
            self.is_over = True
            if self._on_cancel:
                self._on_cancel()


@dataclass(frozen=True, slots=True)
class Cue:
    machine: "Machine"
    who: str  # the id of the one who is to do it, or "" for the park

    @property
    def world(self) -> World:
        return self.machine.world

    @property
    def random(self) -> Random:
        return self.machine.random

    @property
    def now_s(self) -> float:
        return self.machine.now_s

    def task(self, on_cancel: Callable[[], object] | None = None) -> Task:
        """`on_cancel` is called if the state is left, or the scenario stopped, before its end."""
        return Task(self.machine, on_cancel)

    def wait(self, seconds: float) -> Probe:
        return self.machine.timer(seconds)

    def until(self, holds: Callable[[], bool], every_s: float = 0.25) -> Probe:
        def probe() -> bool:
            self.machine.wake_in(every_s)
            return holds()

        return probe


Outcome = Task | Probe | Script | None  # A generator may yield tasks too.

Check = Callable[[Mapping[str, Any]], str]
"""Given the slots that are known as a file is read, it names their mistake, or gives nothing."""


@dataclass(frozen=True)
class Entry:
    pattern: str
    function: Callable[..., Any]
    help: str
    is_personal: bool = False  # someone does it, or it is said of someone
    every_s: float | None = None
    arms: bool = False  # Given a cue and a way to read its slots, the function gives a probe.
    is_chance: bool = False
    is_about_here: bool = False  # unless it is given a spot, so it needs a figure
    check: Check | None = None


@dataclass
class Registry:
    verbs: list[Entry] = field(default_factory=list)
    conditions: list[Entry] = field(default_factory=list)
    spots: list[Entry] = field(default_factory=list)
    sorts: dict[str, str] = field(default_factory=dict)  # with their help

    def verb(
        self,
        pattern: str,
        do: Callable[..., Any],
        help: str,
        *,
        personal: bool = True,
        check: Check | None = None,
    ) -> None:
        """`do` gives an `Outcome`. A personal verb is done by the figure, or by a role."""
        self.verbs.append(Entry(pattern, do, help, personal, check=check))

    def condition(
        self,
        pattern: str,
        holds: Callable[..., bool],
        help: str,
        *,
        every_s: float | None = 0.5,
        check: Check | None = None,
    ) -> None:
        """It is asked that often, and whenever the machine wakes. With None, only then."""
        self.conditions.append(Entry(pattern, holds, help, every_s=every_s, check=check))

    def spot(self, pattern: str, find: Callable[..., Location], help: str) -> None:
        self.spots.append(Entry(pattern, find, help))

    def sort(self, name: str, help: str) -> None:
        """One word, such as "cyclist" or "passer-by"."""
        self.sorts[name] = help
