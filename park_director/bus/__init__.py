"""The hoverbuses. The leading venue's director runs them, and every venue's reads out their guides.

`fleet` is the mechanics, `hoverbus.scenario` the behaviour in the `words` that drive it, and
`depot` the shell that reads the station and publishes.
"""

from park_director.bus.depot import HOVERBUS, Depot, bus_registry
from park_director.bus.words import add_bus_words

__all__ = ["HOVERBUS", "Depot", "add_bus_words", "bus_registry"]
