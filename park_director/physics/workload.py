"""The bodies of `greenway bench director`: a field of them, with some kept moving."""

import math
import random

from network_layer.kinds.bodies import LOOSE_SORTS, SORTS, BodyState
from park_director.physics.catalogue import DESIGNS
from park_director.physics.engine import Engine
from park_world import Park

_APART_M = 2.6
_ACROSS_M = (-1.3, 1.3)


class Workload:
    """They stand in two files along the tour. Each of the movers is thrown again as it stops."""

    def __init__(self, park: Park, bodies: int = 100, moving: int = 10, seed: int = 0) -> None:
        self.engine, self._chance = Engine(park), random.Random(seed)
        for number in range(bodies):
            sort = LOOSE_SORTS[number % len(LOOSE_SORTS)]
            x, y, z = park.grounded(park.loop.beside(number // 2 * _APART_M, _ACROSS_M[number % 2]))
            self.engine.add(str(number), DESIGNS[sort], BodyState((x, y + SORTS[sort].centre_m, z)))
        self._movers = [str(number * bodies // moving) for number in range(moving)]
        self.engine.advance(3.0)

    @property
    def moving(self) -> int:
        return sum(body.is_restless for body in self.engine.bodies.values())

    def step(self, seconds: float = 0.05) -> None:
        spread = self._chance.uniform
        for name in self._movers:
            speeds = self.engine.bodies[name].speeds.tolist()
            if math.hypot(*speeds[:3]) < 0.2 and math.hypot(*speeds[3:]) < 1.0:
                state = self.engine.state(name)
                velocity = spread(-1, 1), spread(3, 5), spread(-1, 1)
                spin_rad_s = spread(-4, 4), spread(-4, 4), spread(-4, 4)
                self.engine.put(name, state._replace(velocity=velocity, spin_rad_s=spin_rad_s))
        self.engine.advance(seconds)
