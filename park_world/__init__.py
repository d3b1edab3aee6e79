"""The park as data: ground, paths, places, collision, and how a bicycle rolls over it. No network.

Points on the ground are (x, z). A heading turns about +Y: 0 faces +Z, and forward is (sin, cos).
`generator` makes a `Park` from a `Brief` and the `plans` of its buildings, and `solids` answers
what bodies stand on and bump into. `rolling` is the bicycle's physics and `racing` a race's,
`routes` finds ways on foot, and `bus` plans the flights. `cache` keeps what is slow to make.
"""

from park_world.brief import DEFAULT_SEED, Brief, BriefError, PathBrief, PlaceBrief
from park_world.curves import Loop, Xz
from park_world.generator import GENERATOR_VERSION, build_park, default_park
from park_world.park import Moved, Park
from park_world.sites import Place, Site
from park_world.solids.doors import Door
from park_world.solids.locale import Footing, Locale
from park_world.things import PARK_LOCALE, Plant, Prop, PropKind, Spot, Surface, Viewpoint, Xyz

__all__ = [
    "DEFAULT_SEED",
    "GENERATOR_VERSION",
    "PARK_LOCALE",
    "Brief",
    "BriefError",
    "Door",
    "Footing",
    "Locale",
    "Loop",
    "Moved",
    "Park",
    "PathBrief",
    "Place",
    "PlaceBrief",
    "Plant",
    "Prop",
    "PropKind",
    "Site",
    "Spot",
    "Surface",
    "Viewpoint",
    "Xyz",
    "Xz",
    "build_park",
    "default_park",
]
