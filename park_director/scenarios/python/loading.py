"""Runs a Python file, and reads the scenario that it builds."""

import sys
from collections.abc import Iterable
from types import ModuleType

from park_director.scenarios.chart import Chart, ScenarioError
from park_director.scenarios.language.reading import read_lines
from park_director.scenarios.python.building import Scenario
from park_director.scenarios.python.leash import LOADING_S, Leash
from park_director.scenarios.registry import Registry


def read_python(
    text: str, name: str, registry: Registry, places: Iterable[str] | None, file: str
) -> Chart:
    module = ModuleType(f"greenway-scenario-{name}")
    module.__file__ = file
    sys.modules[module.__name__] = module  # Dataclasses look their module up.
    try:
        Leash(file, LOADING_S).call(0, lambda: exec(compile(text, file, "exec"), vars(module)))
    finally:
        del sys.modules[module.__name__]
    scenario = getattr(module, "scenario", None)
    if not isinstance(scenario, Scenario):
        problem = 'it needs a line such as `scenario = greenway.scenarios.Scenario("Title")`.'
        raise ScenarioError(problem, 1, file)
    return read_lines(scenario._lines, name, registry, places, file)
