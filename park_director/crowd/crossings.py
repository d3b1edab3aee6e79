"""Places on the tour where a cyclist can wait to one side, ride across, and come round again."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from park_director.crowd.courses import Course, flat, joined, surveyed, xyz
from park_director.crowd.network import Network
from park_world import PARK_LOCALE
from park_world.curves import resampled
from park_world.routes import Location
from park_world.routes.ground import survey

_RUN_UP_M, _RUN_OUT_M, _TURN_M = 10.0, 6.0, 2.0
_NODES_TRIED = 12


@dataclass(frozen=True, eq=False)
class Crossing:
    node: int  # where both courses meet the network
    at: complex  # in the middle of the path
    way_out: Course  # to where it waits, facing the path
    way_across: Course


def crossing_near(network: Network, place: Location) -> Crossing | None:
    nodes = network.nearest(place, network.on_tour, _NODES_TRIED)
    found = (
        _crossing(network, node, on, side) for node in nodes for on in (1, -1) for side in (1, -1)
    )
    return next(filter(None, found), None)


@lru_cache(maxsize=512)
def _crossing(network: Network, node: int, on: int, side: int) -> Crossing | None:
    """A long oval that lies across the path, with the node on one of its straights."""
    park, origin = network.park, network.positions[node]
    ahead = on * network.pieces(next(e for e in network.edges[node] if e.on_tour))[0]["ahead"][0]
    bend = _TURN_M * (1 - np.exp(-1j * np.linspace(0, np.pi, 8)))
    out = np.concatenate([[0], bend + 1j * _RUN_UP_M])
    across = np.concatenate([out[-1:], 2 * _TURN_M - bend - 1j * _RUN_OUT_M, [0]])
    courses, height_m = [], origin[1]
    for shape in (out, across):
        at = flat(origin) + ahead * (shape.real + 1j * side * shape.imag)
        line = resampled(xyz(at, np.full(len(at), height_m)), 0.3)
        found = survey(park, PARK_LOCALE, line[None], 0.9)
        if not found.free.all() or found.doors or np.ptp(found.heights_m) > 1.2:
            return None
        line[:, 1], height_m = found.heights_m[0], found.heights_m[0, -1]
        courses.append(joined([surveyed(park, PARK_LOCALE, line, 0.0)]))
    courses[0]["node"][0] = courses[1]["node"][-1] = node
    return Crossing(node, flat(origin) + 2 * _TURN_M * ahead, *courses)
