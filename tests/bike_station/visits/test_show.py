"""Bikes under calm, and at closing time."""

from unittest import mock

import pytest

from bike_station import BikeSettings, BikeStation
from bike_station.devices import LIGHTEST, Connection, Handlebars, Reading
from bike_station.effort import Effort
from network_layer.client import turns
from network_layer.client.show import set_show
from network_layer.kinds.riding import ENDED, FREE, RIDING
from network_layer.kinds.show import CLOSED, CLOSING, OPEN
from tests.bike_station.visits.hall import Bike
from tests.network_layer.simulation import SimulatedVenue
from tests.park_world.yard import yard

PARK = yard()
PEDALLING = Effort(150, 70)


@pytest.fixture
def venue():
    return SimulatedVenue()


@pytest.mark.parametrize(
    ("rest", "wake"), [({"calm": True}, {"calm": False}), ({"hours": CLOSED}, {"hours": OPEN})]
)
def test_the_load_goes_at_once_stays_away_without_a_hub_and_ramps_back(tmp_path, rest, wake):
    venue = SimulatedVenue(store_path=tmp_path / "store")
    staff, device = venue.station("Staff"), mock.Mock()
    device.reading.return_value, device.handlebars.return_value = Reading(150, 90), Handlebars()
    with mock.patch("bike_station.controls.open_device", lambda *_: device):
        link = venue.station("Bike", "bike")
        settings = BikeSettings("Bike", "kettler", Connection(port="a-port"))
        bike = BikeStation(link, PARK, settings, "a-figure", lambda: venue.now)

    def loads(seconds):
        device.apply.reset_mock()
        for _ in range(round(seconds / 0.1)):
            venue.advance(0.1)
            bike.step()
        return [call.args[0] for call in device.apply.call_args_list]

    before = loads(4)[-1]
    assert before.power_w > 100 and before.fan > 0
    venue.result(set_show(staff, **rest))
    assert set(loads(1)) == {LIGHTEST}
    venue.restart_hub()
    assert set(loads(3)) == {LIGHTEST}
    venue.result(set_show(staff, **wake))
    watts = [load.power_w for load in loads(4)]
    assert watts[9] <= 60 < 100 < watts[-1]


def test_calm_stops_the_ride_and_keeps_the_visit_of_one_who_pedals_on(venue):
    staff, bike = venue.station("Staff"), Bike(venue, PARK)
    bike.doing = PEDALLING
    venue.advance(2)
    venue.result(set_show(staff, calm=True))
    venue.advance(12)
    assert bike.place(staff).speed_m_s == 0 and bike.rider(staff).stage == RIDING
    venue.result(set_show(staff, calm=False))
    venue.advance(1)
    assert bike.place(staff).speed_m_s > 1 and len(bike.visits) == 1


def test_closing_lets_a_ride_finish_and_starts_none_and_closed_ends_it(venue):
    staff = venue.station("Staff")
    early, stubborn, late = (Bike(venue, PARK, lane) for lane in range(3))
    early.doing = stubborn.doing = PEDALLING
    venue.advance(1)
    venue.result(set_show(staff, hours=CLOSING))
    venue.advance(0.1)
    early.doing, late.doing = Effort(brake=1), PEDALLING
    venue.result(turns.start_turn(staff, 60, 0))
    venue.advance(12)
    assert [bike.rider(staff).stage for bike in (early, stubborn, late)] == [ENDED, RIDING, FREE]

    venue.result(set_show(staff, hours=CLOSED))
    venue.advance(0.5)
    assert {bike.rider(staff).stage for bike in (early, stubborn, late)} == {FREE}
    assert len(stubborn.summaries) == 1 and not late.visits
