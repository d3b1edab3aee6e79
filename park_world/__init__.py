"""The park as data: ground, paths, places, collision, and how a bicycle rolls over it. No network.

Points on the ground are (x, z). A heading turns about +Y: 0 faces +Z, and forward is (sin, cos).
The bicycle's physics is `park_world.rolling`.
"""

from park_world.curves import Loop, Xz
from park_world.generator import DEFAULT_SEED, GENERATOR_VERSION, default_park
from park_world.park import Park
from park_world.things import PARK_LOCALE, Place, Plant, Prop, PropKind, Spot, Surface, Viewpoint

__all__ = [
    "DEFAULT_SEED",
    "GENERATOR_VERSION",
    "PARK_LOCALE",
    "Loop",
    "Park",
    "Place",
    "Plant",
    "Prop",
    "PropKind",
    "Spot",
    "Surface",
    "Viewpoint",
    "Xz",
    "default_park",
]
