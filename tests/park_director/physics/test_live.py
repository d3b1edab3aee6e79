"""Bodies in running venues: who simulates them, what is sent, and what riders feel."""

import math
from dataclasses import replace

import numpy as np
import pytest

from bike_station.effort import Effort
from bike_station.riding import Ride
from network_layer import MODEL, Motion, RefusedError, WorldObject
from network_layer.client import bodies
from network_layer.kinds.bodies import BODY, SEE_SAW_RAD, THROW
from park_director.physics.live.course import plaything_id
from park_world import Spot
from tests.bike_station.visits.hall import Bike
from tests.network_layer.simulated_relay import SimulatedPark
from tests.network_layer.simulation import SimulatedVenue, Weather
from tests.park_director.physics.grounds import PARK, SPOTS, Grounds

BALL, SKITTLE = "path ball", "path skittles 1"
LAWN = Spot(PARK.grounded(SPOTS["cones 1"].outward((0, 0, -8))[::2]), 0.0)
ONE_WAY_S = 0.15  # between two venues


@pytest.fixture
def grounds():
    return Grounds(SimulatedVenue()).open()


@pytest.fixture
def two():
    """Leeds leads, so the course's home is there."""
    park = SimulatedPark(link=Weather(delay_s=ONE_WAY_S / 2))
    leeds = Grounds(park.venue("leeds")).open()
    return leeds, Grounds(park.venue("lyon")).open()


def off_m(grounds, name):
    return math.dist(grounds.shown(name).position[::2], SPOTS[name].xz)


def changes_heard(station):
    heard = []
    station.watch(lambda before, after: before and before.kind == BODY and heard.append(after))
    return heard


def test_the_course_at_rest_sends_nothing_and_simulates_nothing(grounds):
    assert len(grounds.wall.objects(BODY)) == len(SPOTS)
    grounds.venue.advance(1.0)
    heard = changes_heard(grounds.wall)
    grounds.venue.advance(6.0)
    assert heard == []
    assert grounds.physics.engine.is_at_rest and not grounds.physics.custody.holds
    assert max(off_m(grounds, name) for name in SPOTS) < 0.02


def test_a_hit_from_another_venue_shows_there_at_once_and_then_all_is_quiet(two):
    leeds, lyon = two
    rider = lyon.rider(BALL, from_m=14, speed_m_s=6, stops_m=-1.5)
    touches_m = -1.0 - 0.8  # the ball's radius, and the front of a bike
    lyon.venue.until(lambda: rider.along_m > touches_m - 0.5)
    assert lyon.holder(BALL) == lyon.director.id and off_m(lyon, BALL) < 0.01
    lyon.venue.until(lambda: off_m(lyon, BALL) > 0.05)
    assert abs(rider.along_m - touches_m) / 6 < 0.05
    assert off_m(leeds, BALL) < 0.05

    ways_m = []
    for _ in range(30):
        lyon.venue.advance(0.02)
        ways_m.append(off_m(lyon, BALL))
    assert np.diff(ways_m).min() > 0.02, "the echo from its home must not pull it back"
    assert off_m(leeds, BALL) == pytest.approx(ways_m[-1], abs=0.4)

    lyon.venue.until(lambda: not (leeds.holder(BALL) or lyon.holder(BALL)))
    lyon.venue.advance(ONE_WAY_S)
    assert leeds.told(BALL).position == lyon.told(BALL).position
    heard = [changes_heard(each.wall) for each in two]
    lyon.venue.advance(3.0)
    assert heard == [[], []]


@pytest.mark.long
def test_what_a_thrown_body_strikes_passes_on_and_returns_when_that_director_dies(two):
    leeds, lyon = two
    tablet = lyon.venue.station("Tablet")
    start = Spot(tuple(SPOTS[SKITTLE].outward((0, 0, -4))), 0.0)
    ball = lyon.venue.result(bodies.make_body(tablet, "giant ball", start))
    way = SPOTS[SKITTLE].outward((0, 0, 9)) - SPOTS[SKITTLE].position
    bodies.throw(tablet, tablet.get(ball), way)
    lyon.venue.until(lambda: leeds.holder(SKITTLE), 2.0)
    assert leeds.holder(SKITTLE) == f"{lyon.director.id}@lyon"

    lyon.venue.until(lambda: not leeds.told(SKITTLE).is_still, 2.0)
    lyon.venue.advance(0.2)
    lyon.kill_director()
    lyon.venue.until(lambda: leeds.holder(SKITTLE) == leeds.director.id, 10.0)
    lyon.venue.until(lambda: not leeds.holder(SKITTLE) and off_m(leeds, SKITTLE) < 0.02, 25.0)


@pytest.mark.long
def test_a_body_left_in_the_air_by_a_dead_director_falls_at_its_home(two):
    leeds, lyon = two
    tablet = lyon.venue.station("Tablet")
    bodies.throw(tablet, tablet.get(plaything_id(BALL)), (0, 12, 0))
    lyon.venue.advance(1.0)
    lyon.kill_director()
    ground_m = SPOTS[BALL].position[1]
    lyon.venue.until(lambda: leeds.holder(BALL) == leeds.director.id, 4.0)
    assert leeds.told(BALL).position[1] > ground_m + 4
    lyon.venue.until(lambda: lyon.told(BALL).position[1] < ground_m + 1.1, 3.0)


@pytest.mark.long
def test_a_body_goes_to_the_venue_whose_rider_will_be_first(two):
    leeds, lyon = two
    leeds.rider(BALL, from_m=3.4, speed_m_s=0.25, left_m=-2.0)
    leeds.venue.until(lambda: lyon.holder(BALL), 2.0)
    rider = lyon.rider(BALL, from_m=16, speed_m_s=7)
    lyon.venue.until(lambda: rider.along_m > -2.0)
    assert lyon.holder(BALL) == lyon.director.id


@pytest.mark.long
def test_skittles_are_put_back_but_never_onto_a_rider(grounds):
    venue, course = grounds.venue, grounds.physics.course
    grounds.rider(SKITTLE, from_m=6, speed_m_s=8, stops_m=40)
    venue.advance(3.0)
    assert course.fallen("path skittles") >= 6
    assert grounds.watch.trails[plaything_id(SKITTLE)].knocks

    venue.until(lambda: grounds.told(SKITTLE).is_lifted)
    rider = grounds.rider(SKITTLE, from_m=12, speed_m_s=8, stops_m=0)
    venue.advance(5.0)
    assert grounds.shown(SKITTLE).position[1] > SPOTS[SKITTLE].position[1] + 2.5

    rider.stops_m = -math.inf
    rider.along_m = -40
    venue.advance(3.0)
    assert course.fallen("path skittles") == 0 and not course.astray("path skittles")
    assert not grounds.holder(SKITTLE)


@pytest.mark.long
def test_a_gate_gives_way_and_its_motor_shuts_it(grounds):
    gate = grounds.physics.engine.bodies[plaything_id("gates 1")]
    grounds.rider("gates 1", from_m=4, speed_m_s=4, stops_m=6, left_m=1.4)
    grounds.venue.until(lambda: abs(gate.joints[0]) > 1.0, 3.0)
    grounds.venue.until(lambda: not grounds.holder("gates 1"))
    assert abs(gate.joints[0]) < 0.05


def pedalling_towards(grounds, name, from_m):
    along_m = PARK.loop.nearest(*SPOTS[name].xz) - from_m
    row = np.linalg.norm(PARK.tour[:, ::2] - PARK.loop.point(along_m), axis=1).argmin()
    bike = Bike(grounds.venue, replace(PARK, tour=np.roll(PARK.tour, -row, axis=0)))
    bike.doing = Effort(power_w=100, cadence_rpm=70)
    return bike


@pytest.mark.long
def test_a_rider_with_pedals_alone_crosses_the_see_saw_and_strikes_what_is_on_the_path(grounds):
    bike = pedalling_towards(grounds, "path cones 1", 20)
    plank = grounds.physics.engine.bodies[plaything_id("path see-saw")]
    course, struck, tilts_rad = grounds.physics.course, set(), []
    for _ in range(180):
        grounds.venue.advance(0.1)
        struck |= {group for group in course.groups if course.astray(group)}
        tilts_rad.append(plank.joints[0])
    assert struck == {"path cones", "path skittles", "path presents"}
    assert max(tilts_rad) == pytest.approx(SEE_SAW_RAD, abs=0.02)
    assert tilts_rad[-1] == pytest.approx(-SEE_SAW_RAD, abs=0.01)

    crossing = samples_near(bike, "path see-saw", 4.5, 4.5)
    assert max(s.motion.position[1] for s in crossing) > SPOTS["path see-saw"].position[1] + 0.4
    assert max(s.grade for s in crossing) > 0.08 > -0.05 > min(s.grade for s in crossing)


@pytest.mark.long
def test_the_giant_ball_slows_the_rider_who_pushes_it(grounds):
    bike = pedalling_towards(grounds, BALL, 16)
    grounds.venue.advance(8.0)
    speeds_m_s = [each.speed_m_s for each in samples_near(bike, BALL, 3, 1)]
    assert min(speeds_m_s) < 0.85 * speeds_m_s[0]
    assert off_m(grounds, BALL) > 3


@pytest.mark.long
@pytest.mark.parametrize("lane", range(4))
def test_the_tour_leads_every_bike_into_every_group_on_the_path(lane):
    row = np.linalg.norm(PARK.tour - SPOTS["path cones 1"].position, axis=1).argmin() - 12
    ride, way = Ride(replace(PARK, tour=np.roll(PARK.tour, -row, axis=0)), 75, lane, 0.1), []
    while ride.locale != "park" or math.dist(ride.position, SPOTS[BALL].position) > 1.6:
        assert ride.ridden_m < 1000
        ride.advance(Effort(power_w=150, cadence_rpm=70), 0.1)
        way += [ride.xz] * (ride.locale == "park")
    for group in ("path cones", "path see-saw", "path presents", "path skittles"):
        spots = np.array([spot.xz for name, spot in SPOTS.items() if name.startswith(group)])
        apart_m = np.linalg.norm(np.array(way)[:, None] - spots, axis=2).min()
        assert apart_m < (2.0 if group == "path see-saw" else 0.85), group


def samples_near(bike, name, before_m, past_m):
    return [
        each
        for each in bike.samples
        if math.dist(each.motion.position, SPOTS[name].position) < 15
        and -before_m < SPOTS[name].inward(each.motion.position)[2] < past_m
    ]


def test_a_tablet_picks_up_a_prop_carries_it_and_throws_it(grounds):
    venue, tablet, other = grounds.venue, *(grounds.venue.station(name) for name in "AB")
    prop = tablet.create(MODEL, "Crate", Motion(LAWN.position), {"prop": "crate"}, kept=True)
    crate = venue.result(bodies.loosen(tablet, tablet.get(venue.result(prop))))
    venue.advance(0.2)
    assert not tablet.objects(MODEL)

    carry = bodies.pick_up(tablet, tablet.get(crate))
    carry.move(high := np.add(LAWN.position, (0, 10, 0)))
    venue.advance(1.0)
    assert grounds.shown(crate).position == pytest.approx(high, abs=0.01)
    refused = bodies.pick_up(other, other.get(crate))
    bodies.throw(other, other.get(crate), (9, 0, 0))
    venue.advance(0.2)
    assert isinstance(refused.hold.failure, RefusedError) and carry.hold.held

    carry.throw((3, 0, 0))
    venue.until(lambda: grounds.shown(crate).position[1] < high[1] - 9.81 / 2, 2.0)
    assert grounds.shown(crate).position[0] - high[0] == pytest.approx(3.0, abs=0.1)
    assert grounds.holder(crate) == grounds.director.id
    caught = bodies.pick_up(other, other.get(crate))
    venue.advance(0.3)
    assert caught.hold.held


@pytest.mark.parametrize("velocity", [(31, 0, 0), (math.nan, 0, 0), (1, 2), "far", None])
def test_a_throw_that_makes_no_sense_is_refused(velocity):
    thing = WorldObject("id", BODY, "Ball", "leeds", None, Motion(), {"sort": "ball"})
    with pytest.raises(ValueError, match="a throw's velocity is"):
        bodies.throw(None, thing, velocity)


@pytest.mark.long
def test_whatever_a_program_writes_the_course_goes_on(grounds):
    program = grounds.venue.station("Program")
    for sort, position in (([], (0, 0, 0)), ("ball", (9e8, 0, 0)), ("see-saw", (0, -3000, 0))):
        program.create(BODY, "Odd", Motion(position), {"sort": sort, "colour": "red"})
    for _ in range(6):
        program.create(BODY, "Heap", Motion(LAWN.position), {"sort": "crate"})
    for details in ({}, {"id": plaything_id(BALL), "locale": "nowhere", "state": [1.0] * 13}):
        program.announce(THROW, details)
    program.change(
        plaything_id(BALL), motion=Motion(tuple(np.add(LAWN.position, (0, 4, 3)).tolist()))
    )
    grounds.venue.until(lambda: off_m(grounds, BALL) > 5)
    grounds.venue.until(lambda: off_m(grounds, BALL) < 0.02, 25.0)
