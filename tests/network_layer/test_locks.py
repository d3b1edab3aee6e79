import pytest

from network_layer import CHARACTER, RIDER, ROOT, Motion, OfflineError, RefusedError
from tests.network_layer.simulation import SimulatedVenue, Weather

BENT = (0.6, 0.0, 0.0, 0.8)
TWISTED = (0.0, 0.6, 0.0, 0.8)


@pytest.fixture
def venue(tmp_path):
    return SimulatedVenue(store_path=tmp_path / "park.sqlite")


@pytest.fixture
def first(venue):
    return venue.station("First")


@pytest.fixture
def second(venue):
    return venue.station("Second")


@pytest.fixture
def guide(venue, first, second):
    return venue.result(first.create(CHARACTER, "Guide", Motion(), kept=True))


def grab(venue, station, figure, *parts):
    hold = station.acquire(figure, parts)
    venue.until(hold.granted.done)
    return hold


def test_two_tablets_hold_different_joints_and_see_each_other(venue, first, second, guide):
    grab(venue, first, guide, "l_elbow").pose({"l_elbow": BENT})
    grab(venue, second, guide, "r_elbow").pose({"r_elbow": TWISTED})
    venue.advance(0.1)

    for station in (first, second):
        assert station.pose(guide)["l_elbow"] == pytest.approx(BENT, abs=1e-4)
        assert station.pose(guide)["r_elbow"] == pytest.approx(TWISTED, abs=1e-4)
    assert first.get(guide).holders["r_elbow"].name == "Second"
    assert first.colour != second.colour


def test_a_refused_touch_springs_back_and_names_the_holder(venue, first, second, guide):
    grab(venue, first, guide, "l_elbow")
    hold = second.acquire(guide, ["l_elbow"])
    hold.pose({"l_elbow": BENT})
    assert "l_elbow" in second.pose(guide)

    venue.advance(0.1)

    assert hold.failure.held_by["l_elbow"].name == "First"
    assert hold.failure.held_by["l_elbow"].colour == first.colour
    assert second.pose(guide) == first.pose(guide) == {}


def test_several_parts_are_granted_together_or_not_at_all(venue, first, second, guide):
    grab(venue, first, guide, "vl5")
    assert not grab(venue, second, guide, "r_shoulder", "vl5").held
    assert grab(venue, first, guide, "r_shoulder").held


def test_a_tablet_that_goes_silent_frees_the_elbow_after_two_seconds(venue, first, second, guide):
    silent = grab(venue, first, guide, "l_elbow")
    venue.links[first].cut()

    venue.advance(1.6)
    assert not grab(venue, second, guide, "l_elbow").held
    venue.advance(0.5)
    assert grab(venue, second, guide, "l_elbow").held
    assert isinstance(silent.failure, OfflineError)


def test_a_tablet_that_dies_frees_the_elbow_at_once_and_its_pose_stays(venue, first, second, guide):
    grab(venue, first, guide, "l_elbow").pose({"l_elbow": BENT})
    venue.advance(0.05)
    venue.links[first].kill()
    venue.advance(0.05)

    assert grab(venue, second, guide, "l_elbow").held
    assert second.pose(guide)["l_elbow"] == pytest.approx(BENT, abs=1e-4)


def test_a_hold_lasts_as_long_as_the_finger_rests(venue, first, guide):
    hold = grab(venue, first, guide, "l_elbow")
    venue.advance(30)
    assert hold.held


def test_a_former_holders_late_writes_cannot_undo_a_newer_pose(venue, first, second, guide):
    slow = venue.station("Slow")
    hold = grab(venue, slow, guide, "l_elbow")
    venue.advance(0.5)
    venue.links[slow].weather = Weather(delay_s=3.0)
    hold.pose({"l_elbow": BENT})
    hold.release()
    venue.advance(2.1)
    venue.links[slow].weather = Weather()

    venue.result(second.change(guide, joints={"l_elbow": TWISTED}))
    venue.advance(8)

    for station in (first, slow):
        assert station.pose(guide)["l_elbow"] == pytest.approx(TWISTED)


def test_a_flick_that_ends_before_its_grant_arrives_still_counts(venue, first, second, guide):
    for rotation in (TWISTED, BENT):
        hold = first.acquire(guide, ["l_elbow"])
        hold.pose({"l_elbow": rotation})
        released = hold.release()
    venue.result(released)
    venue.advance(0.1)

    assert second.pose(guide)["l_elbow"] == pytest.approx(BENT)
    assert second.get(guide).holders == {}


def test_a_change_without_a_lease_is_refused_on_a_held_joint(venue, first, second, guide):
    grab(venue, first, guide, "l_elbow")
    with pytest.raises(RefusedError, match="l_elbow is held by First"):
        venue.result(second.change(guide, joints={"l_elbow": BENT, "r_elbow": BENT}))
    assert second.pose(guide) == {}


def test_resetting_a_joint_takes_its_pose_away(venue, first, second, guide):
    venue.result(first.change(guide, joints={"l_elbow": BENT}))
    venue.result(second.change(guide, joints={"l_elbow": None}))
    venue.advance(0.1)
    assert first.pose(guide) == {}


def test_a_figure_stops_when_the_tablet_that_walks_it_dies(venue, first, second, guide):
    grab(venue, first, guide, ROOT).move(Motion(velocity=(0, 0, 1), time_s=first.park_time()))
    venue.advance(1.0)
    venue.links[first].kill()
    venue.advance(3.0)
    assert second.placement(guide).position[2] == pytest.approx(1.0, abs=0.05)


def test_only_its_bike_moves_a_rider_but_an_operator_may_pose_it(venue, first):
    bike = venue.station("Bike", "bike")
    rider = venue.result(bike.create(RIDER, "Rider", Motion()))
    assert not grab(venue, first, rider, ROOT).held
    assert grab(venue, first, rider, "l_elbow").held
    assert grab(venue, bike, rider, ROOT).held


@pytest.mark.parametrize("role", ["wall", "audio", "bike"])
def test_only_operators_and_the_director_change_what_the_venue_keeps(venue, guide, role):
    station = venue.station("Other", role)
    assert not grab(venue, station, guide, "l_elbow").held
    for ask in (
        station.delete(guide),
        station.change(guide, {"figure": ""}),
        station.hand_over(guide, station.id),
        station.create(CHARACTER, "Intruder", Motion()),
        station.create(RIDER, "Squatter", Motion(), kept=True),
    ):
        with pytest.raises(RefusedError):
            venue.result(ask)


def test_deleting_a_figure_ends_the_holds_on_it(venue, first, second, guide):
    hold = grab(venue, first, guide, "l_elbow")
    venue.result(second.delete(guide))
    venue.advance(0.1)
    assert "the object is gone" in str(hold.failure)


def test_drags_travel_by_udp_and_by_tcp_where_udp_is_blocked(venue, first, second, guide):
    walled_in = venue.station("Walled in", weather=Weather(blocks_udp=True))
    venue.advance(1.0)
    tcp_bytes = {}
    for writer, reader, joint in ((first, walled_in, "l_elbow"), (walled_in, first, "r_elbow")):
        hold = grab(venue, writer, guide, joint)
        before = venue.links[writer].tcp_bytes
        for step in range(1, 26):
            hold.pose({joint: (step / 25, 0, 0, 1)})
            venue.advance(0.04)
        tcp_bytes[writer] = venue.links[writer].tcp_bytes - before
        assert reader.get(guide).joints[joint] == pytest.approx((0.7071, 0, 0, 0.7071), abs=1e-4)
    assert tcp_bytes[first] < tcp_bytes[walled_in] / 3
