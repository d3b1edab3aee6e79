"""The cast of H-Anim figures, what they ride and handle, and how any H-Anim figure moves.

Looks: `cast`, `vehicles`, `items`, `props`, `playthings` and `toys` make meshes by `modelling`.
Poses: `motion` stands and rides, `gait` walks, `acting` does actions, and `posing` follows a
finger or a clip. `library` lays these over one another. Commands: `words` reads them, and
`planning` turns them into tasks. The tablet can import all of it.
"""

from avatars_hanim.bodiless import has_body
from avatars_hanim.cast import cast_figure, cast_names
from avatars_hanim.motion.rig import in_wheelchair
from avatars_hanim.motion.seating import Seating, seat
from avatars_hanim.motion.speaking import speak
from avatars_hanim.motion.standing import WAVE_S, standing_pose
from avatars_hanim.props import prop_figure, prop_names, prop_solid
from avatars_hanim.recolouring import recoloured
from avatars_hanim.vehicles import vehicle_names

__all__ = [
    "WAVE_S",
    "Seating",
    "cast_figure",
    "cast_names",
    "has_body",
    "in_wheelchair",
    "prop_figure",
    "prop_names",
    "prop_solid",
    "recoloured",
    "seat",
    "speak",
    "standing_pose",
    "vehicle_names",
]
