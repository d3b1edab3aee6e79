"""The poses and clips that a venue keeps, and the playing of them, for every kind of station.

This is the only part of `avatars_hanim` that knows the network.
"""

from avatars_hanim.library.performer import Performer
from avatars_hanim.library.sketches import Sketches, play

__all__ = ["Performer", "Sketches", "play"]
