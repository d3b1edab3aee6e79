"""How a figure walks, from nothing but where it is and which way it faces.

`walker` is the way in. Each frame `pacing` follows the root and times the steps, `stepping` and
`footholds` move the feet over the ground, and `carriage` and `legs` pose the body above them.
`rolling` does as much for a wheelchair. All of them work on a whole crowd's `columns` at once.
"""

from avatars_hanim.gait.footholds import Ground
from avatars_hanim.gait.manner import GAIT, Footstep, Manner
from avatars_hanim.gait.walker import Walker, walk, walking_pose

__all__ = [
    "GAIT",
    "Footstep",
    "Ground",
    "Manner",
    "Walker",
    "walk",
    "walking_pose",
]
