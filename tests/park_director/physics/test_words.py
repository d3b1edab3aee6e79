import math

import pytest

from network_layer.client import scenarios
from park_director.physics.live import with_physics_words
from park_director.physics.live.course import plaything_id
from park_director.scenarios.desk import Desk
from tests.checkout import EXAMPLES
from tests.network_layer.simulation import SimulatedVenue
from tests.park_director.physics.grounds import PARK, SPOTS, Grounds
from tests.park_director.scenarios.stage import Stage

EXAMPLE = EXAMPLES / "scenarios/strike.scenario"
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


def test_a_body_hovers_as_a_model_does_and_is_loose_again_where_it_was(tmp_path):
    grounds, stage = playing("\nstate idle")
    desk, tablet = (
        Desk(grounds.director, PARK, stage.registry, tmp_path),
        grounds.venue.station("T"),
    )
    grounds.every(0.05, lambda: desk.step(stage.engine))
    home, ball = grounds.told("path ball").position, plaything_id("path ball")
    grounds.venue.result(scenarios.order(tablet, "start", "hovering", ball))
    grounds.venue.advance(23)  # The course would have fetched it by now.
    assert grounds.shown("path ball").position[1] == pytest.approx(home[1] + 1.5, abs=0.1)
    grounds.venue.result(scenarios.order(tablet, "stop", "hovering", ball))
    grounds.venue.advance(2)
    assert grounds.told("path ball").position == pytest.approx(home, abs=0.02)
    grounds.rider("path ball", from_m=6, speed_m_s=5, stops_m=3)
    grounds.venue.until(lambda: math.dist(grounds.told("path ball").position, home) > 2, 5.0)
