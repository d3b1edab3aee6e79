"""The park's everyday life: one pure, seeded simulation, and its shell on the station.

`Life` takes `Inputs` every 50 ms. Its `population` of the `cast` comes and goes out of `sight`, and
follows the scenario files in `routines/`, whose `verbs` become `errands` in the crowd. `shell`
reads the inputs from the world and publishes the figures, while this venue leads.
"""

from park_director.life.inputs import Inputs
from park_director.life.life import Life
from park_director.life.verbs import life_registry

__all__ = ["Inputs", "Life", "life_registry"]
