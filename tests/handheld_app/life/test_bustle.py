"""The crowd, bodies and orders in the tablet's logic, with no window."""

import math

import pytest

from handheld_app.life.scenarios import Orders, notched
from handheld_app.posing.notices import Notices
from handheld_app.world.browsing import Browsing
from handheld_app.world.world import World
from network_layer import CHARACTER, RIDER, ROOT, Figures, Furnishings, Motion, Parent
from network_layer.client.bodies import make_body
from network_layer.kinds.bodies import THROW
from network_layer.kinds.bus import BUS
from network_layer.kinds.scenarios import Dial
from network_layer.kinds.venues import SHARED
from park_world import Spot
from park_world.rolling import GRAVITY_M_S2
from tests.handheld_app.test_world import HOME, PARK
from tests.network_layer.simulation import SimulatedVenue

X, Y, Z = HOME
WALKER = {"routine": "walkers", SHARED: True}


class Map:
    """Ten pixels to a metre, round `HOME`."""

    def __init__(self, venue, name):
        self.venue, self.station = venue, venue.station(name)
        self.notices = Notices(self.station, lambda: venue.now)
        furnishings = Furnishings(self.station, PARK)
        self.world = World(self.station, furnishings, self.notices, Figures(self.station))
        self.browsing = Browsing(self.world, self.notices)
        self.browsing.view.lay_out((0, 0, 600, 600), (0, 0, 600, 600), 1.0)
        self.browsing.view.show("park", (X, Z), 0.1)

    def pins(self, after_s=0.2):
        self.venue.advance(after_s)
        self.world.step()
        self.browsing.step(math.inf)
        return {each.pin.key: each for each in self.browsing.pins}

    def choose(self, body):
        self.pins()
        self.browsing.chosen, self.browsing.tool = body, "throw"
        return self.pins()[body]


@pytest.fixture
def venue():
    return SimulatedVenue()


def test_only_passers_by_near_the_view_are_placed_and_none_asks_for_a_frame(venue, monkeypatch):
    ada, director = Map(venue, "Ada"), venue.station("Director", "director")
    near, far = (
        venue.result(director.create(CHARACTER, "W", Motion((x, Y, Z)), WALKER))
        for x in (X + 5, X + 300)
    )
    placed, placement = [], ada.station.placement
    monkeypatch.setattr(ada.station, "placement", lambda key: placed.append(key) or placement(key))
    assert ada.pins()[near].at == pytest.approx((350, 300)) and far not in placed

    before = ada.station.revision, ada.world.roster.bustle
    director.change(far, motion=Motion((X - 5, Y, Z), time_s=director.park_time()))
    assert ada.pins(1.0)[far].at == pytest.approx((250, 300), abs=1)
    assert ada.station.revision - before[0] == ada.world.roster.bustle - before[1] > 0

    ada.browsing.tap((352, 303))
    ada.world.driver(ada.browsing.chosen).take(borrowing=True)
    assert not ada.pins()[near].pin.passes
    director.delete(far)
    assert far not in ada.pins()


def test_a_passenger_is_where_the_bus_is(venue):
    ada, director = Map(venue, "Ada"), venue.station("Director", "director")
    sites = {"sites": {"seat": [2.0, 0.0, 0.0]}}
    bus = venue.result(director.create(BUS, "Bus", Motion((X + 10, Y + 9, Z)), sites))
    rider = venue.result(director.create(RIDER, "Bike", Motion(parent=Parent(bus, "seat"))))
    pins = ada.pins()
    assert (*pins[bus].at, *pins[rider].at) == pytest.approx((400, 300, 420, 300))


def test_an_aimed_throw_comes_down_at_the_target_and_a_held_body_is_nobody_elses(venue):
    ada, ben, throws = Map(venue, "Ada"), Map(venue, "Ben"), []
    ben.station.listen(lambda event: event.kind == THROW and throws.append(event.details["state"]))
    ball = venue.result(make_body(ada.station, "ball", Spot(HOME, 0.0)))
    assert ada.browsing.press(ada.browsing.handle(ada.choose(ball)))
    ada.browsing.slide((300, 200))
    ada.browsing.lift((300, 200))
    ada.pins()
    across, up, along = throws[0][7:10]
    assert (across, along * 2 * up / GRAVITY_M_S2) == pytest.approx((0, 10), abs=0.01)

    assert ada.browsing.press((300, 300))
    assert not ben.browsing.press(ben.choose(ball).at)
    assert ben.notices.current().text == "Ada is moving Ball."
    ada.world.let_go()
    ada.pins()
    assert ROOT not in ben.station.get(ball).holders and not any(throws[1][7:])


def test_an_order_that_no_director_answers_is_given_up(venue):
    station = venue.station("Ada")
    orders = Orders(station, notices := Notices(station, lambda: venue.now))
    orders.give("pause", "walkers")
    venue.advance(8.1)
    orders.step()
    assert "does not answer" in notices.current().text


@pytest.mark.parametrize(
    ("low", "high", "share", "value"),
    [(0, 400, 0.51, 200), (0.5, 10, 0.3333, 3.7), (3, 7, -1, 3), (3, 7, 2, 7), (0, 1e308, 0.5, 0)],
)
def test_a_dial_stops_at_round_values_within_its_range(low, high, share, value):
    assert notched(Dial("pace", low, high, low, "", "latest", False), share) == value
