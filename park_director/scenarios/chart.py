"""A scenario as written: nested states with their steps and rules, and a panel."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from park_director.scenarios.running.machine import Machine

# Says whether the wait is over. If not, it has told its machine when to ask again.
Probe = Callable[[], bool]
Condition = Callable[["Machine"], Probe]
DIAL_RULES = ("latest", "lowest", "highest", "mean", "staff")


class ScenarioError(Exception):
    """A mistake in a scenario. The reader or the engine adds the file and the line."""

    def __init__(self, problem: str, line: int = 0, file: str = "") -> None:
        super().__init__(problem)
        self.problem, self.line, self.file = problem, line, file

    def __str__(self) -> str:
        where = ", ".join(filter(None, [self.file, f"line {self.line}" if self.line else ""]))
        return f"{where}: {self.problem}" if where else self.problem


class EndlessError(ScenarioError):
    """It would never have let the park go on."""


@dataclass(frozen=True)
class Switch:
    """Ends a script. The state "" is the whole scenario afresh, and None is its end."""

    state: str | None


Script = Iterator[Probe | Switch]


@dataclass(frozen=True)
class Step:
    run: Callable[["Machine"], Script]
    text: str = ""
    line: int = 0
    exits: tuple[tuple[str, str | None], ...] = ()  # when, and to which state, it may switch
    ends: bool = False  # No step after it is ever reached.
    parts: tuple[tuple[str, tuple["Step", ...]], ...] = ()  # the steps within it, under headings


@dataclass(frozen=True)
class Rule:
    condition: Condition
    steps: tuple[Step, ...]
    text: str = ""
    line: int = 0


@dataclass(eq=False)
class State:
    """Its regions and rules begin with it. Its first inner state begins after its steps."""

    name: str
    line: int = 0
    steps: list[Step] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    states: list["State"] = field(default_factory=list)  # one at a time
    regions: list["State"] = field(default_factory=list)  # side by side
    leaving: list[Step] = field(default_factory=list)  # not waited for
    is_beacon: bool = False  # a region whose one step radiates

    @property
    def exits(self) -> list[tuple[str, str | None]]:
        own = [each for step in self.steps for each in step.exits]
        return own + [
            (", ".join(filter(None, [rule.text, when])), state)
            for rule in self.rules
            for step in rule.steps
            for when, state in step.exits
        ]


@dataclass(frozen=True)
class Dial:
    """Its values are in its `unit`, which is `scale` of the SI unit."""

    low: float
    high: float
    start: float
    rule: str = "latest"
    unit: str = ""
    scale: float = 1.0


@dataclass(eq=False)
class Chart:
    name: str
    root: State
    file: str = ""
    title: str = ""
    about: str = ""
    sorts: tuple[str, ...] = ()  # of figure that it is for. With none, it is for the park.
    by_hand: bool = False  # it waits to be started
    built_in: bool = False
    buttons: list[str] = field(default_factory=list)
    dials: dict[str, Dial] = field(default_factory=dict)

    @property
    def unreached(self) -> list[State]:
        """The states that nothing leads to."""
        reached: dict[State, None] = {}
        waiting = [self.root]
        while waiting:
            if (state := waiting.pop()) not in reached:
                reached[state] = None
                waiting += [*state.states[:1], *state.regions]
                waiting += [each for _, name in state.exits if name for each in self.paths[name]]
        lost = (path[-1] for path in self.paths.values() if path[-1] not in reached)
        return sorted((each for each in lost if each.name[0] != "#"), key=lambda each: each.line)

    @cached_property
    def paths(self) -> Mapping[str, tuple[State, ...]]:
        """From the root down to each state and region, by name. The root's is ""."""
        paths: dict[str, tuple[State, ...]] = {}
        waiting: list[tuple[State, ...]] = [(self.root,)]
        while waiting:
            path = waiting.pop()
            paths[path[-1].name] = path
            waiting += [(*path, inner) for inner in (*path[-1].states, *path[-1].regions)]
        return paths
