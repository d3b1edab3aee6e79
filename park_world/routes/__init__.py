"""Getting about on foot, for tablets and the director. Nothing here needs more than NumPy.

`ways` finds a way from `search` and the park's paths, over what `ground` allows. `walking` moves a
body smoothly, `journey` leads it along a way, `passing` past other people, and `escort` keeps it
beside a rider, arriving out of their `sight`.
"""

from park_world.routes.escort import Escort
from park_world.routes.ground import Location, footing_near
from park_world.routes.journey import Journey
from park_world.routes.sight import in_view
from park_world.routes.walking import HURRY_M_S, WALK_M_S, Walker, Wish
from park_world.routes.ways import Leg, Way, find_way

__all__ = [
    "HURRY_M_S",
    "WALK_M_S",
    "Escort",
    "Journey",
    "Leg",
    "Location",
    "Walker",
    "Way",
    "Wish",
    "find_way",
    "footing_near",
    "in_view",
]
