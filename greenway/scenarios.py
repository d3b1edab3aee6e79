"""For scenarios that are written in Python. `docs/api.md` describes it."""

from park_director.scenarios.python.building import Scenario, State
from park_director.scenarios.python.functions import Run
from park_director.scenarios.world import Location, Someone

__all__ = ["Location", "Run", "Scenario", "Someone", "State"]
