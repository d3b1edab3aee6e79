import math
from dataclasses import replace

import pytest

from bike_station.effort import Effort
from bike_station.visits import RideRules
from network_layer import Motion, Parent, Rider
from network_layer.client import turns
from network_layer.guarding.names import NAMES
from network_layer.kinds.riding import ENDED, FREE, RIDING
from network_layer.kinds.venues import NOWHERE
from network_layer.kinds.voices import MICROPHONE, Microphone
from park_world.plans.plan import Layout
from tests.bike_station.visits.hall import Bike
from tests.network_layer.simulation import SimulatedVenue
from tests.park_world.yard import site, yard

PARK = yard(site(Layout(), at=(25.0, 75.0)), lift=lambda x, z: 0.05 * x.clip(0, 20))
PEDALLING = Effort(150, 70)


@pytest.fixture
def venue():
    return SimulatedVenue()


@pytest.fixture
def staff(venue):
    return venue.station("Staff")


def do(venue, bike, effort, seconds):
    bike.doing = effort
    venue.advance(seconds)


def test_a_visit_from_the_first_pedal_stroke_to_the_next_visitor(venue, staff):
    bike = Bike(venue, PARK)
    venue.advance(1)
    assert bike.rider(staff) == Rider("figure-0", bike=1, stage=FREE)

    do(venue, bike, replace(PEDALLING, rings=True, changes_view=True), 0.1)
    do(venue, bike, PEDALLING, 10)
    first = bike.rider(staff)
    assert first.stage == RIDING and first.visitor in NAMES and first.power_w == 150
    assert first.through_eyes and first.bell_at_s and not first.leaves_s
    top_m_s = bike.place(staff).speed_m_s

    do(venue, bike, Effort(brake=1), 2)
    assert bike.rider(staff).leaves_s == pytest.approx(staff.park_time() + 9.3, abs=0.5)
    venue.advance(8.5)
    assert bike.rider(staff).stage == RIDING
    venue.advance(1.5)
    last = bike.rider(staff)
    assert (last.stage, last.visitor, last.places_seen) == (ENDED, first.visitor, ["shed"])
    assert last.ridden_m == pytest.approx(
        PARK.loop.nearest(*bike.place(staff).position[::2]), abs=2
    )
    assert last.ridden_s == pytest.approx(11.5, abs=1) and last.climbed_m == 1
    assert last.energy_kj == 1.5 and last.mean_power_w == pytest.approx(1515 / 11.5, rel=0.05)
    assert last.top_speed_m_s == pytest.approx(top_m_s, abs=0.2)
    assert len(bike.visits) == len(bike.summaries) == 1

    venue.advance(12)
    assert bike.rider(staff) == Rider("figure-1", bike=1, stage=FREE)
    assert math.dist(bike.place(staff).position, PARK.start.position) < 1


def test_pedalling_during_the_summary_begins_a_new_visit_at_the_start(venue, staff):
    bike = Bike(venue, PARK, rules=RideRules(still_s=3))
    do(venue, bike, replace(PEDALLING, changes_view=True), 0.15)
    do(venue, bike, PEDALLING, 4)
    do(venue, bike, Effort(brake=1), 7)
    first = bike.rider(staff)
    do(venue, bike, PEDALLING, 0.5)
    second = bike.rider(staff)
    assert first.stage == ENDED and second.visitor != first.visitor
    fresh = Rider("figure-1", bike=1, visitor=second.visitor, began_s=second.began_s, power_w=150)
    assert second == fresh and math.dist(bike.place(staff).position, PARK.start.position) < 1.5


@pytest.mark.parametrize("excuse", ["coasting", "talking", "on the bus"])
def test_a_rider_who_does_not_pedal_keeps_the_bike_while(venue, staff, excuse):
    bike = Bike(venue, PARK, rules=RideRules(still_s=3))
    do(venue, bike, Effort(500, 90), 7 if excuse == "coasting" else 0.3)
    if excuse == "on the bus":
        stop = Motion((0.0, 1.0, 90.0))
        bus = venue.result(staff.create("bus", "Bus", stop, {"sites": {"rack": [1, 0, 0]}}))
        bike.carried = Motion(parent=Parent(bus, "rack"))
    do(venue, bike, Effort(talking=excuse == "talking"), 6)
    assert bike.rider(staff).stage == RIDING and not bike.rider(staff).leaves_s
    if bike.carried:
        assert bike.thing(staff).motion.parent == bike.carried.parent

    bike.carried = None
    do(venue, bike, Effort(brake=1), 6)
    assert bike.rider(staff).stage == ENDED
    if excuse == "on the bus":
        assert bike.place(staff).position == pytest.approx((1.0, 1.05, 90.0), abs=0.06)


@pytest.mark.long
def test_a_voice_keeps_its_own_riders_visit_going_but_a_noisy_hall_not_for_ever(venue, staff):
    talker, other = (Bike(venue, PARK, lane, rules=RideRules(still_s=3)) for lane in (0, 1))
    other.doing = PEDALLING
    do(venue, talker, PEDALLING, 0.3)
    heard = Microphone(talker.thing(staff).id, live=True, speaking=True).properties()
    venue.result(venue.station("Audio", "audio").create(MICROPHONE, "Bike 1", NOWHERE, heard))
    other.doing = Effort(brake=1)
    do(venue, talker, Effort(brake=1), 6)
    rider = talker.rider(staff)
    assert (rider.stage, rider.leaves_s, rider.talking) == (RIDING, 0, False)
    assert other.rider(staff).stage == ENDED
    venue.advance(120)
    assert talker.rider(staff).stage == ENDED


def test_the_countdown_to_a_turn_is_no_part_of_the_logged_ride(venue, staff):
    bike = Bike(venue, PARK)
    venue.result(turns.start_turn(staff, 10, 3))
    venue.advance(0.5)
    do(venue, bike, PEDALLING, 4)
    assert bike.samples[0].motion.time_s >= turns.turn_of(staff).starts_s


def test_fast_changing_properties_travel_together_once_a_second(venue, staff):
    bike, changes = Bike(venue, PARK), []
    do(venue, bike, PEDALLING, 1)
    staff.watch(lambda a, b: a and a.properties != b.properties and changes.append(b))
    for watts in range(100, 160):
        do(venue, bike, Effort(watts, 70), 0.1)
    assert 5 <= len(changes) <= 7


def test_a_class_starts_together_ends_together_and_adds_up_its_turns(venue, staff):
    bikes = keen, late, empty = [Bike(venue, PARK, lane) for lane in range(3)]
    do(venue, keen, PEDALLING, 4)
    venue.result(turns.start_turn(staff, 12, countdown_s=2))
    venue.advance(1.5)
    assert [bike.rider(staff).stage for bike in bikes] == [RIDING] * 3
    assert len({bike.rider(staff).visitor for bike in bikes}) == 3 and len(keen.summaries) == 1
    assert math.dist(keen.place(staff).position, PARK.start.position) < 1
    assert keen.place(staff).speed_m_s == 0 and keen.place(staff).phase_rad_s > 5

    venue.advance(4.5)
    do(venue, late, PEDALLING, 7.5)
    assert [bike.rider(staff).stage for bike in bikes] == [RIDING] * 3
    venue.advance(4)
    assert [bike.rider(staff).stage for bike in bikes] == [ENDED] * 3
    first_m = turns.group_m(staff)
    assert first_m == pytest.approx(sum(bike.summaries[-1].ridden_m for bike in bikes), abs=1.5)
    assert keen.rider(staff).turn_m > late.rider(staff).turn_m > 25 > empty.rider(staff).turn_m

    venue.result(turns.start_turn(staff, 60, countdown_s=0))
    venue.advance(3)
    venue.result(turns.stop_turn(staff))
    venue.advance(0.5)
    second_m = sum(bike.summaries[-1].ridden_m for bike in bikes)
    assert second_m > 5 and turns.group_m(staff) == pytest.approx(first_m + second_m, abs=1.5)
    venue.result(turns.new_group(staff))
    assert turns.group_m(staff) == 0


def test_a_turn_that_is_called_off_in_its_countdown_frees_the_bikes(venue, staff):
    bike = Bike(venue, PARK)
    venue.result(turns.start_turn(staff, 60))
    venue.advance(1)
    venue.result(turns.stop_turn(staff))
    venue.advance(0.5)
    assert bike.rider(staff).stage == FREE


def test_a_turn_goes_on_through_a_restart_of_the_hub(tmp_path):
    venue = SimulatedVenue(store_path=tmp_path / "store.sqlite")
    staff, bike = venue.station("Staff"), Bike(venue, PARK)
    venue.result(turns.start_turn(staff, 10, countdown_s=0))
    do(venue, bike, PEDALLING, 3)
    venue.restart_hub()
    venue.advance(8)
    assert len(bike.visits) == 1 and bike.rider(staff).stage == ENDED
    assert turns.group_m(staff) > 30


@pytest.mark.parametrize("times", [(5, 10), (math.nan, 10), (60, -1)])
def test_a_turn_of_an_absurd_length_is_refused(staff, times):
    with pytest.raises(ValueError, match="lasts from"):
        turns.start_turn(staff, *times)
