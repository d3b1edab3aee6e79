import json
import math
import random
from collections import deque
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from bike_station.effort import Effort, Helm
from bike_station.riding import Ride
from bike_station.riding.ride import BODY_RADIUS_M
from bike_station.riding.scout import ride_to
from greenway.cli import main
from park_world import Plant, Spot, default_park
from park_world.plans.kit import arc, rectangle, slab, walls
from park_world.plans.places.velodrome import TRACK
from park_world.plans.plan import Doorway, Layout
from park_world.things import heading_to
from tests.bike_station.riding.rides import (
    HANDS_OFF,
    PEDALLING,
    SLOPE,
    STEP_S,
    YARD,
    outside_ring_m,
    ride_for,
    steered,
)
from tests.park_world.yard import LEVEL_M, POND_M, RING_M, site, yard


@pytest.mark.long
def test_the_tour_goes_round_and_round():
    ride = Ride(YARD, 75, lane=0)
    motions = ride_for(ride, Effort(400, 80), 80)
    assert ride.ridden_m > 2 * math.tau * RING_M
    assert outside_ring_m(motions) == pytest.approx(0.45, abs=0.2)
    assert np.abs(np.diff([motion.turn_rad_s for motion in motions])).max() < 0.05


@pytest.mark.parametrize("lane", [0, *(pytest.param(n, marks=pytest.mark.long) for n in (1, 2, 3))])
def test_pedals_alone_turn_at_the_dead_ends_of_a_tour_and_keep_to_its_path(lane):
    there = [(x, LEVEL_M, 91.0) for x in range(-40, 41, 4)]
    back = [(-x, y, 89.0) for x, y, _ in there]
    ride = Ride(replace(YARD, tour=np.roll([*there, *back], -3, axis=0)), 75, lane)
    x, _, z = np.array([each.position for each in ride_for(ride, Effort(300, 80), 60)]).T
    assert np.abs(z - 90).max() < 5 and np.abs(x).max() < 44
    assert np.abs(np.diff(x)).sum() > 200 and x.min() < -35 and x.max() > 35


@pytest.mark.parametrize(("name", "lap_m"), [("velodrome", 200), ("outer-space", 446)])
def test_with_hands_off_a_bike_laps_an_indoor_circuit_without_touching_its_rails(name, lap_m):
    park = default_park()
    ride, place = steered(park, park.start.xz, 0.0), park.places[name]
    ride.locale, ride.position = name, place.position
    ride.heading_rad = heading_to(*place.layout.way[-2:])
    points = [each.position for each in ride_for(ride, Effort(280, 80, helm=Helm.FREE), 70)]
    assert ride.locale == name and ride.ridden_m > lap_m
    assert park.locales[name].clearance_m(points).min() > BODY_RADIUS_M + 0.1


def test_bikes_start_apart_and_keep_to_their_own_lanes():
    rides = [Ride(YARD, 75, lane) for lane in range(4)]
    assert min(math.dist(a.xz, b.xz) for a in rides for b in rides if a is not b) > 3
    lanes_m = sorted(outside_ring_m(ride_for(ride, PEDALLING, 8))[-1] for ride in rides)
    assert min(np.diff(lanes_m)) > 0.7


@pytest.mark.parametrize("steps_per_s", [30, 120])
@pytest.mark.parametrize(
    ("watts", "grade", "seconds"),
    [(200, 6, 14), pytest.param(100, 0, 55, marks=pytest.mark.long)],
)
def test_the_stepped_ride_settles_at_the_speed_that_the_command_gives(
    capsys, steps_per_s, watts, grade, seconds
):
    ride = steered(SLOPE if grade else YARD, (-120, -100), math.pi / 2, assist=0)
    for _ in range(seconds * steps_per_s):
        ride.advance(Effort(watts, 70, helm=Helm.FREE), 1 / steps_per_s)
    main(
        f"bike speed --watts {watts} --grade {grade} --mass 75 --cda 0.4 --crr 0.025 --json".split()
    )
    last = ride.motion(0.0)
    assert last.speed_m_s == pytest.approx(
        json.loads(capsys.readouterr().out)["speed_m_s"], rel=0.01
    )
    assert last.velocity[1] == pytest.approx(grade / 100 * last.velocity[0], abs=1e-6)
    assert last.position[1] == pytest.approx(LEVEL_M + grade / 100 * (last.position[0] + 130))


@pytest.mark.parametrize("assist", [0, 0.7, 1])
def test_more_effort_is_always_faster_and_with_assist_a_child_keeps_up_on_a_hill(assist):
    speeds_m_s = []
    for watts in (10, 30, 150, 400):
        ride = steered(SLOPE, (-110, -100), math.pi / 2, assist=assist, longest_step_s=0.2)
        ride.advance(Effort(watts, 60, helm=Helm.FREE), 12)
        speeds_m_s.append(ride.speed_m_s)
    assert all(slower + 0.01 < faster for slower, faster in pairwise(speeds_m_s))
    assert speeds_m_s[1] > (0.45 * speeds_m_s[3] if assist else 0.7)


def test_a_brake_half_pulled_stops_a_bike_in_about_twice_the_distance():
    distances_m = []
    for brake in (1.0, 0.5):
        ride = Ride(YARD, 75, lane=0, longest_step_s=0.1)
        ride.advance(PEDALLING, 8)
        before_m = ride.ridden_m
        ride.advance(Effort(brake=brake), 4)
        assert ride.speed_m_s == 0
        distances_m.append(ride.ridden_m - before_m)
    assert distances_m[1] / distances_m[0] == pytest.approx(1.9, abs=0.15)


def test_the_banking_holds_a_bike_at_60_km_h_through_the_velodromes_bends():
    park = default_park()
    ride = steered(park, park.start.xz, 0.0)
    ride.put("velodrome", TRACK.spot(190.0, 2.4))
    ride.advance(HANDS_OFF, 0.7)
    ride.speed_m_s = 63 / 3.6
    motions = ride_for(ride, Effort(1600, 110, helm=Helm.FREE), 13)
    assert min(motion.speed_m_s for motion in motions) > 60 / 3.6
    line = TRACK.point(np.arange(0, 200, 0.25), 2.4)
    assert max(np.linalg.norm(line - m.position, axis=1).min() for m in motions) < 1.6


def test_on_level_ground_a_fast_bike_leans_no_further_than_its_tyres_grip():
    ride = steered(YARD, (-100, -100), math.pi / 2)
    ride.speed_m_s = 12.0
    last = ride_for(ride, Effort(600, 90, steer=1, helm=Helm.FREE), 1)[-1]
    assert 25 < math.degrees(math.atan(last.speed_m_s * last.turn_rad_s / 9.81)) < 33


def test_a_bike_that_is_left_comes_to_rest_and_is_then_exactly_still():
    ride = Ride(YARD, 75, lane=0)
    ride_for(ride, PEDALLING, 3)
    *_, before, last = ride_for(ride, Effort(), 25)
    assert last.still and last.position == before.position


def test_a_standing_bike_does_not_roll_off_downhill_but_a_moving_one_coasts():
    ride = steered(SLOPE, (110, -100), -math.pi / 2)
    assert ride_for(ride, Effort(helm=Helm.FREE), 3)[-1].still and ride.ridden_m == 0
    pushed = ride_for(ride, HANDS_OFF, 2)[-1]
    coasted = ride_for(ride, Effort(helm=Helm.FREE), 4)[-1]
    assert coasted.speed_m_s > pushed.speed_m_s and coasted.phase_rad_s == 0


@pytest.mark.parametrize("heading_rad", [0.0, math.pi])
def test_a_rider_beside_the_path_eases_back_onto_it_the_way_they_face(heading_rad):
    motions = ride_for(steered(YARD, (-RING_M - 3, 0), heading_rad), HANDS_OFF, 8)
    assert abs(outside_ring_m(motions)[-1]) < 0.8
    assert math.cos(motions[-1].heading_rad - heading_rad) > 0.7


@pytest.mark.parametrize("off_deg", [45, 90])
def test_a_slow_rider_who_has_turned_off_the_path_is_not_pulled_back(off_deg):
    heading_rad = -math.radians(off_deg)
    motions = ride_for(steered(YARD, (-RING_M, 0), heading_rad), Effort(30, 50, helm=Helm.FREE), 5)
    assert motions[-1].heading_rad == pytest.approx(heading_rad, abs=0.01)


def test_a_rider_who_heads_for_the_path_at_a_slant_is_taken_onto_it():
    motions = ride_for(steered(YARD, (-RING_M - 8, 0), math.radians(55)), HANDS_OFF, 10)
    assert abs(outside_ring_m(motions)[-1]) < 0.8


def test_a_rider_who_has_turned_into_a_side_path_follows_it_and_is_let_go_at_its_end():
    x, _, z = ride_for(steered(YARD, (68, 1.5), 1.3), HANDS_OFF, 13)[-1].position
    assert x > 105 and abs(z) < 1.2


def test_a_side_path_leads_back_onto_the_tour():
    motions = ride_for(steered(YARD, (90, 0), -math.pi / 2), HANDS_OFF, 16)
    assert abs(outside_ring_m(motions)[-1]) < 0.8


def test_riding_straight_at_a_tree_from_standstill_leads_round_it():
    park = replace(YARD, plants=YARD.plants | {Plant.OAK: np.array([(0.0, 90.0, 0.0, 1.0)])})
    ride = steered(park, (0, 89.09), 0.0)
    ride_for(ride, Effort(30, 45, helm=Helm.FREE), 6)
    assert math.dist(ride.xz, (0, 89)) > 2


def test_riding_straight_at_the_lake_leads_along_the_shore():
    for turn_rad in np.arange(0, 6.2, 1.1):
        start = (22 * math.sin(turn_rad), 22 * math.cos(turn_rad))
        ride = steered(YARD, start, turn_rad + math.pi)
        motions = ride_for(ride, HANDS_OFF, 7)
        assert math.dist(ride.xz, start) > 3
        assert min(outside_ring_m(motions)) + RING_M > POND_M - 0.7


def shed(*, barred=False):
    """At the end of the spur, with its door towards the ring."""
    bar = tuple(walls(rectangle((-3, -3), (3, 3)))) if barred else ()
    outside = Layout(bar, doorways=(Doorway(Spot((0, 0, 0), 0), 3, 3),), way=((0, 10), (0, 0)))
    doorway, floor = Doorway(Spot((0, 0, 0), 0), 3, 3), slab(rectangle((-9, -1), (9, 30)))
    inside = Layout(floors=(floor,), doorways=(doorway,), way=((0, 5), (4, 12)))
    return yard(site(outside, inside, at=(110, 0), heading_rad=-math.pi / 2))


def test_a_door_changes_the_locale_and_the_heading_but_not_the_speed():
    motions = ride_for(steered(shed(), (102, 0), math.pi / 2), HANDS_OFF, 5)
    inside = [motion.parent.name for motion in motions].index("shed")
    before, after = motions[inside - 1 : inside + 1]
    assert after.speed_m_s == pytest.approx(before.speed_m_s, abs=0.05)
    assert after.heading_rad == pytest.approx(0, abs=0.01)
    assert after.velocity[2] == pytest.approx(after.speed_m_s, abs=0.01)
    assert 110 - before.position[0] + after.position[2] == pytest.approx(
        after.speed_m_s * STEP_S, abs=0.005
    )


def test_the_scout_rides_to_a_place_that_is_open_and_fails_at_one_that_is_walled_in():
    park = shed()
    way_m = math.tau * RING_M / 4 + 50 + 5 + math.hypot(4, 7)
    assert ride_to(park, park.places["shed"]) == pytest.approx(way_m, abs=5)
    park = shed(barred=True)
    assert ride_to(park, park.places["shed"]) is None


def steer_wildly(ride, seconds, chance):
    park, trail = ride.park, deque(maxlen=round(5 / STEP_S))
    steps = round(seconds / STEP_S)
    while steps > 0:
        steer = chance.choice((-1, 0, 1, chance.uniform(-1, 1)))
        effort = Effort(chance.choice((30, 120, 280, 700)), 80, steer=steer, helm=Helm.FREE)
        for motion in ride_for(ride, effort, chance.uniform(0.1, 2.5 if steer else 8)):
            steps -= 1
            trail.append(motion.position)
            where = motion.parent.name, motion.position
            if motion.parent.name == "park":
                assert motion.position[1] > -0.15, where
                assert max(map(abs, motion.position[::2])) < park.land.heights.side_m / 2, where
            elif steps % 25 == 0:
                assert park.locales[motion.parent.name].on_floor(motion.position), where
            if steps % 5 == 0 and len(trail) == trail.maxlen:
                assert np.ptp(trail, axis=0).max() > 1.0, where


@pytest.mark.parametrize("seconds", [6, pytest.param(120, marks=pytest.mark.long)])
@pytest.mark.timeout(900)
def test_a_rider_who_steers_wildly_in_any_place_never_sticks_or_drowns(seconds):
    park, chance = default_park(), random.Random(7)
    for place in park.places.values():
        ride = Ride(park, 75, lane=0)
        ride.put(place.locale, Spot(place.position, 0.0))
        steer_wildly(ride, seconds, chance)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.timeout(900)
def test_a_rider_who_steers_wildly_for_an_hour_never_leaves_the_world_or_sticks(seed):
    ride = Ride(default_park(), 75, lane=0)
    steer_wildly(ride, 3600, random.Random(seed))
    assert ride.rescues < 20


def test_a_rider_who_is_walled_in_is_lifted_out_within_five_seconds():
    park = yard(site(Layout(tuple(walls(arc(0.9)))), at=(70, 30)))
    ride = steered(park, (70, 30), 0.0)
    ride_for(ride, HANDS_OFF, 5)
    assert math.dist(ride.xz, (70, 30)) > 2 and ride.rescues == 1
