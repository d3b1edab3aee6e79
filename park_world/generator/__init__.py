"""Makes the built-in park. The path and the buildings are fixed; the seed shapes the rest."""

from functools import lru_cache

import numpy as np

from park_world.generator.furnishing import furnish, plaza_bunting, plaza_stands
from park_world.generator.landscape import shape_land
from park_world.generator.planting import plant
from park_world.generator.sights import name_places, spot_on
from park_world.park import Park

GENERATOR_VERSION = 1  # Raise it when the same seed gives a different park.
DEFAULT_SEED = 1


def default_park(seed: int = DEFAULT_SEED) -> Park:
    """The same seed gives the same park on every station. Callers share it: do not change it."""
    if seed < 0:
        raise ValueError(f"a park's seed is zero or more, not {seed}")
    return _generate(seed)


@lru_cache(maxsize=4)
def _generate(seed: int) -> Park:
    rng = np.random.default_rng(seed)
    land = shape_land(rng)
    props = furnish(land, rng)
    places = name_places(land)
    return Park(
        seed=seed,
        land=land,
        plants=plant(land, props, places.values(), rng),
        props=props,
        bunting=plaza_bunting(),
        start=spot_on(land, land.loop.point(0.0), land.loop.heading(0.0)),
        stands=tuple(spot_on(land, xz, heading_rad) for xz, heading_rad in plaza_stands()),
        places=places,
    )
