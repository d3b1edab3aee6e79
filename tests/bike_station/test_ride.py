import math
import random

import numpy as np
import pytest

from bike_station.ride import Effort, Ride
from park_world import Plant, Surface, default_park
from park_world.rolling import Road, steady_speed_m_s

PARK = default_park()
PEDALLING = Effort(200, 70)
STEP_S = 1 / 25


def ride_for(ride, effort, seconds):
    motions = []
    for step in range(round(seconds / STEP_S)):
        ride.advance(effort, STEP_S)
        motions.append(ride.motion(step * STEP_S))
    return motions


def placed(xz, heading_rad):
    """A bike that its rider has steered to this spot, and turned to face this way."""
    ride = Ride(PARK, 75, lane=0)
    ride.xz = xz
    ride.advance(Effort(steer=1), STEP_S)
    while abs(math.remainder(ride.motion(0).heading_rad - heading_rad, math.tau)) > 0.01:
        ride.advance(Effort(steer=0.3), STEP_S)
    return ride


def left_of_path_m(motions):
    x, _, z = np.transpose([motion.position for motion in motions])
    return PARK.loop.survey(x, z)[1]


def test_pedals_alone_give_a_smooth_lap_in_the_outer_lane_that_needs_few_updates():
    ride = Ride(PARK, 75, lane=3)
    motions = ride_for(ride, Effort(280, 80), 100)
    assert ride.ridden_m > PARK.loop.length_m
    assert left_of_path_m(motions) == pytest.approx(1.3, abs=0.35)
    assert np.abs(np.diff([motion.turn_rad_s for motion in motions])).max() < 0.05
    sent = [motions[0]]
    for motion in motions:
        assert motion.position[1] == PARK.ground_height(motion.position[0], motion.position[2])
        if motion.strays_from(sent[-1]):
            sent.append(motion)
    assert len(sent) < 4 * 100


def test_bikes_start_apart_and_keep_to_their_own_lanes():
    rides = [Ride(PARK, 75, lane) for lane in range(4)]
    assert min(math.dist(a.xz, b.xz) for a in rides for b in rides if a is not b) > 3
    lanes_m = sorted(left_of_path_m(ride_for(ride, PEDALLING, 8))[-1] for ride in rides)
    assert min(np.diff(lanes_m)) > 0.7


def test_the_hill_is_climbed_at_the_speed_of_the_road_model():
    ride = Ride(PARK, 75, lane=0)
    while ride.ridden_m < 150:
        ride.advance(PEDALLING, STEP_S)
    climb = ride_for(ride, PEDALLING, 4)
    rise_m = climb[-1].position[1] - climb[0].position[1]
    grade = rise_m / math.dist(climb[-1].position, climb[0].position)
    expected_m_s = steady_speed_m_s(ride.cyclist, Road(grade, crr=0.006), 200)
    assert grade > 0.05
    assert climb[-1].speed_m_s == pytest.approx(expected_m_s, rel=0.03)
    assert np.mean([motion.velocity[1] for motion in climb]) == pytest.approx(rise_m / 4, rel=0.05)


def test_a_child_at_30_watts_still_climbs_the_hill():
    ride = placed(PARK.loop.point(80), PARK.loop.heading(80))
    assert ride_for(ride, Effort(30, 45), 10)[-1].speed_m_s > 1.8


def test_a_bike_that_is_left_comes_to_rest_and_is_then_exactly_still():
    ride = Ride(PARK, 75, lane=0)
    ride_for(ride, PEDALLING, 3)
    *_, before, last = ride_for(ride, Effort(), 25)
    assert last.still and last.position == before.position


def test_a_standing_bike_does_not_roll_off_downhill_but_a_moving_one_coasts():
    ride = placed(PARK.loop.point(320), PARK.loop.heading(320))
    assert ride_for(ride, Effort(), 3)[-1].still and ride.ridden_m == 0
    pushed = ride_for(ride, PEDALLING, 2)[-1]
    coasted = ride_for(ride, Effort(), 4)[-1]
    assert coasted.speed_m_s > pushed.speed_m_s and coasted.phase_rad_s == 0


@pytest.mark.parametrize("backwards", [False, True])
def test_a_rider_beside_the_path_eases_back_onto_it_the_way_they_face(backwards):
    heading_rad = PARK.loop.heading(17) + math.pi * backwards
    motions = ride_for(placed(PARK.loop.beside(17, 3.0), heading_rad), PEDALLING, 8)
    assert abs(left_of_path_m(motions)[-1]) < 0.8
    assert math.cos(motions[-1].heading_rad - heading_rad) > 0.9


def test_riding_straight_at_a_tree_from_standstill_leads_round_it():
    for x, z, _, size in PARK.plants[Plant.OAK][:8]:
        start = (x, z - 0.45 * size - 0.46)
        ride = placed(start, 0.0)
        ride_for(ride, Effort(30, 45), 6)
        assert math.dist(ride.xz, start) > 2


def test_riding_straight_at_the_lake_leads_along_the_shore():
    shore = PARK.land.shore
    for along_m in np.linspace(0, shore.length_m, 6, endpoint=False):
        start = shore.beside(along_m, -1.2)
        ride = placed(start, shore.heading(along_m) + math.pi / 2)
        motions = ride_for(ride, PEDALLING, 6)
        assert math.dist(ride.xz, start) > 3
        assert all(PARK.surface(*m.position[::2]) is not Surface.WATER for m in motions[::5])


def test_a_rider_among_the_benches_and_bushes_round_the_plaza_gets_out():
    ring = [(r * math.sin(a), r * math.cos(a)) for a in np.arange(0, 6.28, 0.02) for r in (18, 19)]
    pockets = [xz for xz in ring if 0.45 < PARK.obstacles.clearance_m(xz) < 0.6]
    for start in random.Random(1).sample(pockets, 10):
        motions = ride_for(placed(start, 1.0), PEDALLING, 14)
        assert max(math.dist(motion.position[::2], start) for motion in motions) > 4


@pytest.mark.parametrize("minutes", [3, pytest.param(60, marks=pytest.mark.long)])
def test_a_rider_who_steers_wildly_never_sticks_or_leaves_the_park(minutes):
    chance, ride, boundary = random.Random(7), Ride(PARK, 75, lane=0), PARK.land.boundary
    for _ in range(minutes * 12):
        before_m = ride.ridden_m
        for _ in range(5):
            ride_for(ride, Effort(280, 80, steer=chance.choice((-1, 0, 0, 1))), 1)
            assert math.dist(ride.xz, boundary.centre) < boundary.radius_m
            assert PARK.land.shore.survey(*ride.xz)[1] < 0
        assert ride.ridden_m > before_m + 1
