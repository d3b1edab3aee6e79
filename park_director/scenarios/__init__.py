"""Scenarios: state machines, written by curators or programmers, that give the park its life.

A `Chart` is a scenario as written. `language` reads one from a file, with the words of a
`Registry`, and `running` has the `Engine`, which knows the park only as a `World`.
"""

from park_director.scenarios.chart import Chart, ScenarioError
from park_director.scenarios.files import built_in, read_file
from park_director.scenarios.language.reading import read_text
from park_director.scenarios.registry import CannotError, Cue, Registry, Task
from park_director.scenarios.running.engine import Engine
from park_director.scenarios.running.orders import Order, obey
from park_director.scenarios.world import TICK_S, VISITOR, Location, Someone, World

__all__ = [
    "TICK_S",
    "VISITOR",
    "CannotError",
    "Chart",
    "Cue",
    "Engine",
    "Location",
    "Order",
    "Registry",
    "ScenarioError",
    "Someone",
    "Task",
    "World",
    "built_in",
    "obey",
    "read_file",
    "read_text",
]
