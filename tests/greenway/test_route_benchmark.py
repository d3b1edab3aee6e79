import math
from itertools import pairwise

import pytest

from greenway.bench import wall_route
from park_world import default_park

pytestmark = pytest.mark.long


def test_even_the_quick_route_crosses_the_park_and_enters_every_locale_without_a_jump():
    park = default_park()
    stretches = wall_route.route(park, quick=True)
    motions = [motion for stretch in stretches for motion in stretch]

    assert {motion.parent.name for motion in motions} == set(park.locales)
    assert max(math.hypot(*motion.position) for motion in motions) > 400
    for stretch in stretches:
        for before, after in pairwise(stretch):
            if before.parent == after.parent:
                assert math.dist(before.position, after.position) < 0.5


def test_the_figures_agree_with_each_other():
    figures = wall_route.measure(quick=True)

    assert figures["route_frame_ms_p50"] <= figures["route_frame_ms_p99"]
    assert 1e3 / figures["route_frame_ms_p99"] < figures["route_fps"] < figures["route_floor_fps"]
    assert figures["route_peak_mb"] > 100
