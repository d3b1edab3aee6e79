"""What the park's performers have: a bat or a glove, and a ball that every viewer flies alike."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from network_layer.world.objects import WorldObject
from park_world.things import Xyz

# Properties of a passer-by.
HOLDS = "holds"  # `BAT` or `GLOVE`
STRUCK_AT_S = "struck_at_s"  # park time. Its bat is heard when this changes.
FLIGHTS, FLIGHTS_EVERY_S = "flights", "flights_every_s"  # rows; and their period, if they repeat
FLOATS = "floats"  # True while it is weightless, and takes no steps
BAT, GLOVE = "bat", "glove"
MAX_FLIGHTS = 12
_FARTHEST_M = 1e6


class Flight(NamedTuple):
    """A parabola, in the locale of the figure that has it. Between two, a hand hides the ball."""

    starts_s: float
    ends_s: float
    start: Xyz
    end: Xyz
    rise_m: float  # half way, over the straight line

    def row(self) -> list[float]:
        return list(map(float, (self.starts_s, self.ends_s, *self.start, *self.end, self.rise_m)))

    def at(self, time_s: float) -> Xyz:
        share = (time_s - self.starts_s) / (self.ends_s - self.starts_s)
        x, y, z = (a + share * (b - a) for a, b in zip(self.start, self.end, strict=True))
        return x, y + 4 * self.rise_m * share * (1 - share), z


def flights_of(thing: WorldObject) -> Iterator[Flight]:
    """Any program may write any property, so rows that make no sense are left out."""
    rows = thing.properties.get(FLIGHTS)
    for row in rows[:MAX_FLIGHTS] if isinstance(rows, list) else ():
        if isinstance(row, list) and [*map(type, row)] == 9 * [float]:
            starts_s, ends_s, x, y, z, to_x, to_y, to_z, rise_m = row
            if 0 < ends_s - starts_s < math.inf and math.hypot(*row[2:]) < _FARTHEST_M:
                yield Flight(starts_s, ends_s, (x, y, z), (to_x, to_y, to_z), rise_m)


def ball_of(thing: WorldObject, time_s: float) -> Xyz | None:
    flights, every_s = list(flights_of(thing)), thing.properties.get(FLIGHTS_EVERY_S)
    if flights and type(every_s) is float and every_s > 0 and time_s > flights[0].starts_s:
        time_s = flights[0].starts_s + (time_s - flights[0].starts_s) % every_s
    return next((f.at(time_s) for f in flights if f.starts_s <= time_s < f.ends_s), None)
