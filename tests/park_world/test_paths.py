import math

import numpy as np
import pytest
from scipy.sparse import csgraph, lil_matrix

from park_world import default_park
from park_world.paths import distances_along_m
from tests.park_world.yard import RING_M, yard


def test_a_route_takes_the_shorter_way_round_a_ring():
    route = yard().land.paths.route((-RING_M / 2, RING_M * 0.866), (80, 0))
    assert distances_along_m(route)[-1] == pytest.approx(RING_M * math.tau / 3 + 20, abs=2)
    assert route[-1] == pytest.approx((80, 1, 0))


def test_routes_across_the_park_are_unbroken_and_as_short_as_scipy_finds():
    network = default_park().land.paths
    numbers = {junction: number for number, junction in enumerate(network.junctions)}
    lengths_m = lil_matrix((len(numbers),) * 2)
    for path in sorted(network.paths, key=lambda path: -path.length_m):
        lengths_m[*sorted(numbers[end] for end in path.ends)] = path.length_m
    shortest_m = csgraph.dijkstra(lengths_m, directed=False, indices=0)
    spots = [leaving[0][1][0, ::2] for leaving in network.junctions.values()]
    for spot, expected_m in list(zip(spots, shortest_m, strict=True))[1::5]:
        along_m = distances_along_m(network.route(spots[0], spot)[:, ::2])
        assert along_m[-1] == pytest.approx(expected_m, abs=0.1)
        assert np.diff(along_m).max() < 8
