import math
from pathlib import Path

import pytest

from park_director.physics.live import with_physics_words
from park_director.physics.live.course import plaything_id
from tests.network_layer.simulation import SimulatedVenue
from tests.park_director.physics.grounds import SPOTS, Grounds
from tests.park_director.scenarios.stage import Stage

EXAMPLE = Path(__file__).parents[3] / "examples/scenarios/strike.scenario"
pytestmark = pytest.mark.long


def playing(text):
    grounds, stage = Grounds(SimulatedVenue()).open(), Stage()
    with_physics_words(stage.registry, grounds.physics)
    stage.load(text)
    grounds.every(0.05, lambda: stage.run(0.05))
    return grounds, stage


def test_the_example_answers_a_strike():
    grounds, _ = playing(EXAMPLE.read_text().removeprefix("version 1"))
    gate = grounds.physics.engine.bodies[plaything_id("gates 1")]
    grounds.rider("path skittles 1", from_m=6, speed_m_s=9, stops_m=12)
    high_m = SPOTS["path presents 1"].position[1] + 2.5
    grounds.venue.until(lambda: grounds.told("path presents 1").position[1] > high_m, 5.0)
    grounds.venue.until(lambda: abs(gate.joints[0] - math.radians(80)) < 0.05, 5.0)
    grounds.venue.until(lambda: abs(gate.joints[0]) < 0.05, 30.0)


def test_a_throw_comes_down_on_its_spot_and_what_has_no_motor_cannot_turn():
    x, z = SPOTS["path ball"].outward((0, 0, -14))[::2]
    grounds, stage = playing(f"""
        state throwing
            throw "Path Ball" to x {x:.1f} z {z:.1f}
            turn "path ball" to 10 degrees
            when that fails: switch to sorry
        state sorry
            wait 60 s
    """)
    grounds.venue.until(
        lambda: math.dist(grounds.shown("path ball").position[::2], (x, z)) < 1.2, 3
    )
    assert grounds.shown("path ball").position[1] < SPOTS["path ball"].position[1] + 3
    assert "sorry" in str(stage.states())
