"""The hoverbuses. The leading venue's director runs them, and every venue's reads out their guides.

`fleet` is the mechanics, `hoverbus.scenario` the behaviour in the `words` that drive it, and
`depot` the shell that reads the station and publishes. `conductor` gives out seats, `berths` keeps
characters out of the way, and `narration` and `reading` are what the guides say.
"""

from park_director.bus.depot import Depot
from park_director.bus.words import bus_registry
from park_director.scenarios.desk import HOVERBUS

__all__ = ["HOVERBUS", "Depot", "bus_registry"]
