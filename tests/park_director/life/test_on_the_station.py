"""Life in real directors, with real hubs, on a simulated clock."""

import math

import pytest

from network_layer import CHARACTER, ROOT, Motion
from network_layer.kinds.acting import steps_of
from network_layer.kinds.life import is_passer_by
from park_director.life.shell import LifeShell
from park_director.scenarios import Order
from park_world import default_park
from tests.network_layer.simulation import CLEAR, AtOnce
from tests.park_director.lodge import Lodges

pytestmark = pytest.mark.long
FIGURES = 12


def enliven(park, *halls):
    for hall in halls:
        director = hall.director
        hall.shell = LifeShell(
            hall.station, director.furnishings, director.troupe, FIGURES, 1, AtOnce()
        )
    park.each_tick = lambda: [hall.shell.step() for hall in halls if hall.director]
    park.until(lambda: len(passers_by(halls[0])) == FIGURES)
    park.run(2)


def passers_by(hall):
    return {
        each.name: hall.tablet.placement(each.id)
        for each in filter(is_passer_by, hall.tablet.objects(CHARACTER))
    }


@pytest.fixture
def hall():
    park = Lodges()
    enliven(park, hall := park.open())
    return hall


def test_viewers_see_them_where_they_are_from_few_packets(hall):
    life, motions, errors_m = hall.shell.life, set(), []
    for _ in range(200):
        hall.park.run(0.1)
        for figure in life.figures.by_id.values():
            motions.add((figure.id, hall.tablet.get(figure.id).motion.time_s))
            truth = life.crowd.planner.location(figure.number).position
            errors_m.append(math.dist(hall.tablet.placement(figure.id).position, truth))

    assert sorted(errors_m)[-len(errors_m) // 100] < 0.5  # of which a tick's travel is 0.25 m
    assert len(motions) / FIGURES / 20 < 1.5
    assert [step.action for step in steps_of(hall["Walker 5"])] == ["sit"]


def test_a_borrowed_one_is_the_operators_at_once_and_then_goes_on_from_where_it_was_left(hall):
    walker, there = hall["Walker 1"], default_park().grounded((6.0, 10.0))
    hold = hall.tablet.acquire(walker.id, [ROOT])
    hold.move(Motion(there, time_s=hall.tablet.park_time()))
    hall.park.run(10)
    assert hold.held and math.dist(hall.at("Walker 1").position, there) < 0.01

    hold.release()
    hall.park.until(lambda: not hall.at("Walker 1").still, 10)

    assert math.dist(hall.at("Walker 1").position, there) < 1.0
    hall.park.until(lambda: math.dist(hall.at("Walker 1").position, there) > 12.0, 30)


def test_one_that_is_posed_stands_still_and_is_later_itself_again(hall):
    hold = hall.tablet.acquire(hall["Walker 1"].id, ["r_elbow"])
    hold.pose({"r_elbow": (0.5, 0.0, 0.0, 0.87)})
    hall.park.run(0.5)
    assert hall.at("Walker 1").still

    hold.release()
    hall.park.run(20)
    assert hall.at("Walker 1").still and hall["Walker 1"].joints
    hall.park.run(13)
    assert not hall.at("Walker 1").still and not hall["Walker 1"].joints


def test_one_obeys_a_command_and_goes_back_to_its_routine(hall):
    telling = hall.tell("Walker 1, bow")
    hall.park.until(lambda: "bow" in hall.steps("Walker 1"), 3)
    assert hall.at("Walker 1").still

    assert hall.end_of(telling).outcome == "finished"
    hall.park.until(lambda: not hall.at("Walker 1").still, 12)


def test_an_operator_starts_and_stops_a_behaviour_on_a_kept_character(hall):
    ann = hall.add("Ann", 0.0, -30.0, locale="park")
    start = hall.at("Ann").position

    hall.shell.orders.append(Order("start", "jogging", ann))
    hall.park.run(8)
    assert math.dist(hall.at("Ann").position, start) > 10.0

    hall.shell.orders.append(Order("stop", "jogging", ann))
    hall.park.run(1)
    assert hall["Ann"].kept and hall.at("Ann").still and not hall["Ann"].holders


def test_the_next_leader_takes_them_up_where_they_were():
    park = Lodges(CLEAR)
    oslo, lyon = park.open("oslo"), park.open("lyon")
    enliven(park, oslo, lyon)
    lyon.tablet.look_from([(at.parent.name, *at.position[::2]) for at in passers_by(oslo).values()])
    park.run(3)
    last = passers_by(lyon)
    assert len(last) == FIGURES and lyon.shell.life is None

    oslo.kill_director()
    oslo.venue.bus.cut()
    for _ in range(150):
        park.run(0.1)
        now = passers_by(lyon)
        for name, at in now.items():
            assert math.dist(at.position, last[name].position) < 4.0, name
        last |= now

    assert len(now) == FIGURES and lyon.shell.life
