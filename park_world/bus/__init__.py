"""The hoverbuses' line: a pure function of the park, so every station works out the same one.

`deck` gives a bus's dimensions, `skyline` what it must fly over, `stops` where it lands, and
`line` where it is at any moment of a flight.
"""

from park_world.bus.line import Line, Pose, line_of
from park_world.bus.stops import Stop

__all__ = ["Line", "Pose", "Stop", "line_of"]
