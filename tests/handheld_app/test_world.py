"""Walking, changing, pointing and borrowing, on a simulated hub with the real director."""

import math
from dataclasses import replace

import numpy as np
import pytest

from handheld_app.maps.painter import Painter
from handheld_app.maps.view import MapView
from handheld_app.posing.notices import Notices
from handheld_app.world.world import World
from network_layer import (
    AIM,
    AIM_S,
    CHARACTER,
    MODEL,
    RAY,
    RIDER,
    ROOT,
    Character,
    Figures,
    Furnishings,
    Loan,
    Model,
    Motion,
    Rider,
)
from park_director import Director
from park_world.routes import Location
from tests.network_layer.simulation import AtOnce, SimulatedVenue
from tests.park_world.yard import LEVEL_M, RING_M, yard

PARK = yard()
HOME = (40.0, LEVEL_M, 0.0)


class Hall:
    def __init__(self):
        self.venue = venue = SimulatedVenue()
        self.director = Director(venue.station("director", "director"), PARK, [])
        self.worlds, self.notices = [], []
        for name in ("Ada", "Ben"):
            station = venue.station(name)
            self.notices.append(Notices(station, lambda: venue.now))
            furnishings = Furnishings(station, PARK)
            self.worlds.append(World(station, furnishings, self.notices[-1], Figures(station)))
        self.ada, self.ben = self.worlds
        self.id = self.add(CHARACTER, "Guide", Motion(HOME, 1.0))

    def add(self, kind, name, motion, properties=None):
        made = self.venue.result(self.ben.station.create(kind, name, motion, properties, kept=True))
        self.venue.advance(0.05)
        return made

    @property
    def guide(self):
        return self.ben.station.get(self.id)

    def run(self, seconds):
        for _ in range(round(seconds / 0.1)):
            for part in (*self.worlds, self.director):
                part.step()
            self.venue.advance(0.1)


@pytest.fixture
def hall(monkeypatch):
    for module in ("handheld_app.world.world", "park_director.returning"):
        monkeypatch.setattr(f"{module}.ThreadPoolExecutor", AtOnce)
    return Hall()


def test_one_steers_in_few_messages_while_another_poses(hall):

    hall.ada.driver(hall.id).push((1.0, 0.0))
    elbow = hall.ben.station.acquire(hall.id, ["l_elbow"])
    hall.run(2)
    assert elbow.held and hall.guide.holders[ROOT].name == "Ada"
    written = hall.guide.written[ROOT]
    hall.run(3)
    assert hall.guide.written[ROOT][1] - written[1] <= 2
    assert hall.ben.station.placement(hall.id).velocity == pytest.approx((2.4, 0, 0), abs=0.05)

    hall.ben.driver(hall.id).push((0.0, 1.0))
    assert hall.notices[1].current().text == "Ada is moving Guide."
    hall.ada.driver(hall.id).stick = None
    hall.run(1)
    assert ROOT not in hall.guide.holders and hall.guide.motion.still


def test_a_light_push_only_turns_the_figure(hall):
    hall.ada.driver(hall.id).push((0.0, 0.25))
    hall.run(2)
    assert hall.guide.motion.position == HOME
    assert math.cos(hall.guide.motion.heading_rad) == pytest.approx(-1, abs=0.01)


def test_a_tap_walks_there_and_the_stick_takes_over(hall):
    hall.ada.walk(hall.id, "park", (44, 3), 1.5)
    hall.run(6)
    assert hall.guide.motion.position == pytest.approx((44, LEVEL_M, 3), abs=0.2)
    assert not hall.guide.holders and not hall.ada.drivers

    hall.ada.walk(hall.id, "park", (-60, 0), 1.5)
    hall.run(0.5)
    assert "jump" in hall.notices[0].current().text
    hall.ada.driver(hall.id).push((0.0, -1.0))
    assert hall.ada.driver(hall.id).goal is None

    hall.ben.walk(hall.id, "park", (0, 0), 1.5)
    assert hall.notices[1].current().text == "Nobody can stand there."


def test_of_two_changes_at_once_only_the_one_with_the_lease_is_made(hall):
    hall.ada.driver(hall.id).change({"colour": "#ff0000"})
    hall.ben.driver(hall.id).change({"scale": 2.0})
    hall.run(0.5)
    assert (Character.of(hall.guide).colour, Character.of(hall.guide).scale) == ("#ff0000", 1.0)
    assert not hall.guide.holders


def test_a_model_whose_origin_is_in_its_middle_stays_on_the_ground(hall):
    properties = Model(radius_m=1.0).properties()
    cube = hall.add(MODEL, "Cube", Motion((50, LEVEL_M + 1, 0)), properties)
    hall.ada.resize(hall.ada.station.get(cube), larger=True)
    hall.run(0.5)
    hall.ada.place(hall.ada.station.get(cube), "park", (22.5, 0), 1.0)
    hall.run(0.5)
    thing = hall.ben.station.get(cube)
    assert (Model.of(thing).scale, Model.of(thing).radius_m) == pytest.approx((1.2, 1.2))
    assert thing.motion.position == pytest.approx((22.5, 0.5 + 1.2, 0), abs=0.02)


def test_the_aim_lets_go_by_itself_and_a_ray_does_not_outlive_the_link(hall):
    hall.ada.aim.put(Location("park", HOME))
    hall.ada.ray.put(Location("park", HOME))
    hall.run(0.5)
    assert [len(hall.ben.station.objects(kind)) for kind in (AIM, RAY)] == [1, 1]
    hall.venue.links[hall.ada.station].cut()
    hall.run(6)
    assert not hall.ben.station.objects(RAY)
    hall.venue.links[hall.ada.station].mend()
    hall.run(2)
    assert hall.ada.station.online and not hall.ben.station.objects(RAY)

    hall.ada.aim.put(Location("park", HOME))
    hall.run(AIM_S + 0.5)
    assert not hall.ben.station.objects(AIM)


@pytest.mark.parametrize("ending", ["given back", "the tablet dies"])
def test_a_borrowed_figure_joins_a_rider_and_goes_back_to_where_it_stood(hall, ending):
    riding = Motion((-RING_M, LEVEL_M, 0.0), -math.pi / 2)
    rider = hall.add(RIDER, "Bike 1", riding, Rider(bike=1).properties())
    hall.ada.driver(hall.id).accompany(rider)
    hall.run(8)
    assert math.dist(hall.guide.motion.position, riding.position) == pytest.approx(3.5, abs=0.5)
    assert Character.of(hall.guide).watching == rider
    assert not hall.ben.driver(hall.id).take()
    assert hall.notices[1].current().text == "Ada has borrowed Guide."

    if ending == "given back":
        hall.ada.driver(hall.id).let_go()
    else:
        hall.venue.links[hall.worlds.pop(0).station].kill()
    hall.run(1.5)
    assert 0.5 < math.dist(hall.guide.motion.position, riding.position) < 6, "it walks while seen"
    hall.run(6)
    assert replace(hall.guide.motion, time_s=0.0) == Motion(HOME, 1.0)
    assert not hall.guide.holders and Loan.of(hall.guide) is None


def test_the_director_yields_a_figure_that_it_is_taking_back(hall):
    hall.add(RIDER, "Bike 1", Motion((45.0, LEVEL_M, -20.0)))
    hall.ada.driver(hall.id).take(borrowing=True)
    hall.ada.driver(hall.id).put(Location("park", (50.0, LEVEL_M, 20.0)))
    hall.run(0.5)
    hall.ada.let_go()
    hall.run(1)
    assert hall.guide.holders[ROOT].name == "director"
    hall.ben.driver(hall.id).put(Location("park", (55.0, LEVEL_M, 5.0)))
    hall.run(3)
    assert hall.guide.motion.position == (55.0, LEVEL_M, 5.0) and Loan.of(hall.guide) is None


def test_the_map_shows_water_path_and_grass_where_they_are():
    pixels = Painter(PARK).paint("park", (-128, -128), 256, 256).astype(int)
    water, grass, path, spur, no_spur = (pixels[128, 128 + x] for x in (0, 40, -60, 90, -90))
    assert water.argmax() == 2 and grass.argmax() == no_spur.argmax() == 1
    assert min(path.min(), spur.min()) > 200


def test_a_pinch_keeps_the_ground_under_the_fingers():
    view = MapView(PARK)
    view.lay_out((0, 0, 800, 600), (0, 0, 500, 600), 2.0)
    held = view.xz((100, 450))
    view.drag((100, 450), (180, 400), zoom=3.0)
    assert view.pixels(held) == pytest.approx((180, 400))
    assert np.subtract(view.xz((181, 401)), held) == pytest.approx(np.array([1, -1]) * 0.1 / 3)
