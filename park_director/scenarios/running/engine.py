"""Runs charts side by side. The same seed and the same calls give the same run."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass, field

from park_director.scenarios.chart import Chart, EndlessError, ScenarioError
from park_director.scenarios.running.alarms import Alarms
from park_director.scenarios.running.loaded import Loaded
from park_director.scenarios.running.machine import Machine
from park_director.scenarios.running.roles import Roles
from park_director.scenarios.world import TICK_S, World

RETRY_S = 10.0

log = logging.getLogger(__name__)


@dataclass
class _Figure:
    sorts: tuple[str, ...]
    is_away: bool = False
    is_adopted: bool = False
    asked: str = ""  # the behaviour that an operator started, in place of its routines
    runs: dict[str, int] = field(default_factory=dict)
    machines: dict[str, Machine] = field(default_factory=dict)


class Engine:
    def __init__(self, world: World, seed: int) -> None:
        self.world, self.seed = world, seed
        self.alarms, self.roles = Alarms(world), Roles(self)
        self.loaded: dict[str, Loaded] = {}
        self._figures: dict[str, _Figure] = {}
        self._runs: dict[str, int] = {}
        self._retries: dict[int, list[tuple[Loaded, str]]] = {}

    def load(self, chart: Chart) -> None:
        """It replaces the one of its name, and runs where that was started by hand."""
        before = self.loaded.get(chart.name)
        self.loaded[chart.name] = loaded = Loaded(chart)
        if before:
            loaded.panel.take_over(before.panel)
            loaded.is_on |= not chart.sorts and "" in before.machines
            for machine in list(before.machines.values()):
                self._end(machine)
        self._review_all(loaded)

    def unload(self, name: str) -> None:
        if name in self.loaded:
            self.stop(name)
            del self.loaded[name]

    def add(self, who: str, sorts: Iterable[str]) -> None:
        """A figure, which begins every routine that is for each of one of its sorts."""
        self._figures.setdefault(who, _Figure(())).sorts = tuple(sorts)
        self.review(who)

    def remove(self, who: str) -> None:
        self.set_away(who, True)
        self._figures.pop(who, None)

    def set_away(self, who: str, is_away: bool) -> None:
        """While it is borrowed or busy it has no role and no routine. Then it begins afresh."""
        figure = self._figures.get(who)
        if figure and figure.is_away != is_away:
            figure.is_away = is_away
            self.review(who)
        if is_away:
            self.roles.lose(who)

    def is_engaged(self, who: str) -> bool:
        figure = self._figures.get(who)
        return who in self.roles.taken or bool(figure and (figure.is_away or figure.asked))

    def is_free(self, who: str) -> bool:
        return who in self._figures and not self.is_engaged(who)

    def asked_of(self) -> dict[str, str]:
        """The behaviours that operators have started, by figure."""
        return {who: figure.asked for who, figure in self._figures.items() if figure.asked}

    def machines_of(self, who: str) -> list[Machine]:
        figure = self._figures.get(who)
        return list(figure.machines.values()) if figure else []

    def press(self, who: str, button: str, by: str = "") -> None:
        """On each of that figure's panels that has it."""
        for machine in self.machines_of(who):
            if button in machine.chart.buttons:
                machine.tell(button, by)

    def start(self, name: str, who: str = "") -> None:
        """Afresh. With `who`, on that figure, in place of its routines."""
        loaded = self.loaded[name]
        if who and who not in self._figures:
            if not (loaded.chart.sorts and self.world.adopt(who, loaded.chart.sorts[0])):
                raise ScenarioError(f'"{name}" cannot be started on that one.')
            self._figures.setdefault(who, _Figure(())).is_adopted = True
        for machine in self.machines_of(who) if who else list(loaded.machines.values()):
            self._end(machine)
        loaded.failure = ""
        if who:
            self._figures[who].asked = name
            self.roles.lose(who)
            self.review(who)
        else:
            loaded.is_on = not (loaded.chart.sorts and loaded.chart.by_hand)
            self.pause(name, None)
            self._review_all(loaded)

    def stop(self, name: str, who: str = "") -> None:
        """With `who`, that figure goes back to its routines."""
        for each, asked in self.asked_of().items():
            if asked == name and who in ("", each):
                self._give_back(each)
        if not who:
            self.loaded[name].is_on = False
            self.pause(name, None)
            self._review_all(self.loaded[name])

    def hold_dial(self, name: str, who: str, dial: str, hand: str, value: float | None) -> None:
        """With no `who`, the hand is also on the dial of every copy that begins later."""
        loaded = self.loaded[name]
        if not who:
            loaded.panel.set(dial, hand, value)
        for each, machine in loaded.machines.items():
            if who in ("", each):
                machine.set_dial(dial, hand, value)

    def pause(self, name: str, after_steps: int | None = 0) -> None:
        """None resumes it."""
        self.loaded[name].steps_allowed = after_steps
        for machine in self.loaded[name].machines.values():
            machine.wake()

    def step(self) -> None:
        """One tick."""
        for loaded in self.loaded.values():
            loaded.paused_ticks += loaded.is_held
        for loaded, who in self._retries.pop(self.alarms.tick, ()):
            if who:
                self.review(who)
            elif self.loaded.get(loaded.chart.name) is loaded and loaded.failure:
                self.start(loaded.chart.name)
        for machine in self.alarms.step():
            if not machine.is_over and not machine.loaded.is_held:
                self._advance(machine)
        self.roles.step()

    def review(self, who: str, but: Loaded | None = None) -> None:
        """Have a figure run what it should, and nothing else."""
        for loaded in self.loaded.values():
            if loaded is not but:
                self._review(loaded, who)

    def _review_all(self, loaded: Loaded) -> None:
        for who in ("", *self._figures):
            self._review(loaded, who)

    def _review(self, loaded: Loaded, who: str) -> None:
        chart, figure = loaded.chart, self._figures.get(who)
        if figure is None:
            is_wanted = not who and not chart.sorts and loaded.is_on
        elif figure.is_away or not chart.sorts:
            is_wanted = False
        elif who in self.roles.taken:
            is_wanted = loaded.is_on and self.roles.taken[who][0] is loaded.machines.get(who)
        elif figure.asked:
            is_wanted = figure.asked == chart.name
        else:
            is_wanted = loaded.is_on and any(sort in figure.sorts for sort in chart.sorts)
        if who in loaded.machines and not is_wanted:
            self._end(loaded.machines[who])
        elif is_wanted and who not in loaded.machines:
            runs = figure.runs if figure else self._runs
            runs[chart.name] = runs.get(chart.name, 0) + 1
            loaded.machines[who] = machine = Machine(self, loaded, who, runs[chart.name])
            if figure:
                figure.machines[chart.name] = machine
            machine.wake()

    def _advance(self, machine: Machine) -> None:
        try:
            machine.advance()
        except Exception as error:
            self._fail(machine, error)
            return
        if machine.is_over:
            self._end(machine)
            if not machine.subject:
                machine.loaded.is_on = False
            elif (figure := self._figures.get(machine.subject)) and figure.asked:
                self._give_back(machine.subject)

    def _fail(self, machine: Machine, error: Exception) -> None:
        """One figure's mishap stops only its own copy, and built-in life always comes back."""
        loaded, who = machine.loaded, machine.subject
        self._report(machine, error)
        self._end(machine)
        if not who or isinstance(error, EndlessError):
            self.stop(loaded.chart.name)
            if not loaded.chart.built_in:
                return
            who = ""
        elif who in self.asked_of():
            self._give_back(who)
            return
        retry = self.alarms.tick + round(RETRY_S / TICK_S)
        self._retries.setdefault(retry, []).append((loaded, who))

    def _report(self, machine: Machine, error: Exception) -> None:
        known = error if isinstance(error, ScenarioError) else None
        problem = known.problem if known else f"{type(error).__name__}: {error}"
        line = (known.line if known else 0) or machine.line
        failure = str(ScenarioError(problem, line, machine.chart.file))
        machine.loaded.failure = failure
        if failure != machine.loaded.logged:
            machine.loaded.logged = failure
            log.warning("a scenario was stopped: %s", failure, exc_info=None if known else error)

    def _give_back(self, who: str) -> None:
        figure = self._figures[who]
        figure.asked = ""
        if figure.is_adopted:
            self.remove(who)
            self.world.dismiss(who)
        else:
            self.review(who)

    def _end(self, machine: Machine) -> None:
        if machine.loaded.machines.get(machine.subject) is not machine:
            return
        del machine.loaded.machines[machine.subject]
        if figure := self._figures.get(machine.subject):
            figure.machines.pop(machine.chart.name, None)
        try:
            machine.close()
        except Exception as error:
            self._report(machine, error)
        self.alarms.clear(machine)
        for other in list(machine.turned):
            other.lift(machine.hand)
        self.roles.release_all(machine)
