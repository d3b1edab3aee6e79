"""A program throws a ball in a venue whose hub and director are processes of their own."""

import math

import pytest

import greenway
from park_world import default_park
from tests.venue.running import RunningVenue

VENUE = """
life.figures = 0
osc.enabled = false
walls = []
tablets = []
bikes = []
audio.output = "off"
console.enabled = false
"""


@pytest.mark.long
def test_a_program_throws_a_ball_at_the_skittles(tmp_path):
    with RunningVenue(tmp_path, VENUE) as venue:
        venue.start()
        with venue.connect() as park:
            venue.until(lambda: any(t.name == "Path skittles 1" for t in park.objects("body")))
            skittle = park.find("Path skittles 1")
            x, _, z = skittle.position
            ahead_x, ahead_z = math.sin(skittle.heading_rad), math.cos(skittle.heading_rad)
            ball = park.add_body("giant ball", (x - 4 * ahead_x, z - 4 * ahead_z), name="Bowl")
            assert ball.position[1] == pytest.approx(
                default_park().grounded((x, z))[1] + 1, abs=0.2
            )

            with pytest.raises(greenway.InputError, match='Did you mean "barrel"'):
                park.add_body("barel", (0, 0))
            with pytest.raises(greenway.InputError, match="at most 30 m/s"):
                park.throw(ball, (0, 99, 0))
            with pytest.raises(greenway.InputError, match="not a loose body"):
                park.throw("Path see-saw", (0, 1, 0))

            park.throw("bowl", (9 * ahead_x, 0, 9 * ahead_z))
            venue.until(lambda: math.dist(park.find(skittle).position, skittle.position) > 1)
            venue.until(lambda: math.dist(park.find(skittle).position, skittle.position) < 0.05)
