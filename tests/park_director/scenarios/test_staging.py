"""Triggers, beacons and roles."""

import math

import pytest

from park_director.scenarios import Location, Order, obey, read_file
from tests.checkout import EXAMPLES
from tests.park_director.life.park import PARK, Park, Visitor
from tests.park_director.scenarios.stage import Stage, at

SCENARIOS = EXAMPLES / "scenarios"
ROUTINE = """
    for each passer-by
    button bell
    dial pace from 1 to 9 km/h, starting at 5, the lowest wins
    say "routine"
    when bell is pressed: wave
    when pace is below 3: say "slow"
    when pace is above 3: say "brisk"
"""
CASTING = """
    button done
    button trip
    recruit a walker near x 0, z 0 as the lead
    the lead says "cast"
    the lead walks to x 0, z 500
    when done is pressed: release the lead
    when trip is pressed: break down
    when the lead is lost: note "lost"
"""


@pytest.fixture
def stage():
    return Stage()


@pytest.mark.parametrize("speed_m_s", [0.5, 10, 400])
@pytest.mark.parametrize(("aside_m", "texts"), [(0.5, ["circle", "line"]), (5, ["line"]), (7, [])])
def test_no_speed_skips_a_line_or_a_circle(stage, speed_m_s, aside_m, texts):
    stage.load("""
        when a visitor enters 1 m around x 0, z 0: note "circle"
        when a visitor crosses x 0, z 0: note "line"
    """)
    stage.visit(at(aside_m, -3.3 - speed_m_s), speed_m_s)
    stage.run(7 / speed_m_s + 2)
    assert sorted(stage.texts) == texts


def test_someone_who_is_put_on_the_other_side_has_not_crossed(stage):
    stage.load('\nwhen a visitor crosses x 0, z 0: note "line"')
    for z in (-100, 100):
        stage.visit(at(0, z))
        stage.run(1)
    assert stage.texts == []


def test_a_passer_by_fires_a_trigger_and_can_be_recruited_by_it(stage):
    stage.load("\nfor each walker\nwalk to x 0, z 30", "routine")
    stage.load('\nwhen a walker crosses x 0, z 0: recruit them as one, then one says "me?"')
    stage.add("amy", at(0, -20))
    stage.run(30)
    assert stage.said == [(pytest.approx(10, abs=0.1), "amy", "me?")]
    assert stage.figures["amy"].at.xz[1] < 0.2


def test_a_place_with_an_inside_is_entered_and_left_by_its_door(stage):
    stage.load("""
        when a visitor enters the Museum: note "in"
        when a visitor leaves the museum: note "out"
        when a visitor enters the plaza café: note "cafe"
    """)
    cafe = Location("park", stage.park.places["plaza-cafe"].position)
    for spot in (at(700, 700), at(700, 700, locale="museum"), at(3, 4, locale="lodge"), cafe):
        stage.visit(spot)
        stage.run(0.2)
    assert stage.texts == ["in", "out", "cafe"]


def test_a_beacon_that_rides_along_presses_once_and_holds_dials_while_near(stage):
    stage.load(ROUTINE, "routine")
    stage.load("""
        when a visitor is within 1 km of x 0, z 0: switch to escorting
        state idle
        state escorting
            beacon within 5 m of the visitor, for walkers
                press bell
                set pace to 2 km/h
    """)
    stage.add("amy", at(1, 20))
    stage.add("cyd", at(1, 20), "cyclist")
    stage.add("far", at(9, 20))
    stage.run(0.1)
    stage.said.clear()
    stage.visit(at(0, 0), 5)
    stage.run(8)
    assert {who for _, who, _ in stage.said} == {"amy"}
    assert stage.texts == ["(waves)", "slow", "brisk"]
    assert [time_s for time_s, _, _ in stage.said[1:]] == pytest.approx([3.25, 5.2], abs=0.2)


def test_nobody_is_recruited_twice_and_the_second_scenario_waits(stage):
    stage.load(ROUTINE, "routine")
    stage.add("amy", at(3, 0))
    first, second = stage.load(CASTING, "first"), stage.load(CASTING, "second")
    stage.run(2)
    assert (first.machines[""].roles, second.machines[""].roles) == ({"lead": "amy"}, {})
    obey(stage.engine, Order("press", "first", control="done"))
    stage.run(1)
    assert (first.machines[""].roles, second.machines[""].roles) == ({}, {"lead": "amy"})
    assert "amy" in stage.going


@pytest.mark.parametrize("ending", ["done", "trip", "unload", "borrow"])
def test_a_recruit_goes_back_to_their_routine_however_the_role_ends(stage, ending):
    stage.load(ROUTINE, "routine")
    stage.add("amy", at(3, 0))
    stage.add("bob", at(9, 0))
    stage.load(CASTING)
    stage.run(1)
    assert list(stage.going) == ["amy"]
    stage.said.clear()
    if ending == "unload":
        stage.engine.unload("play")
    elif ending == "borrow":
        stage.engine.set_away("amy", True)
        stage.run(1)
        assert stage.texts == ["lost"]
        stage.engine.set_away("amy", False)
    else:
        obey(stage.engine, Order("press", "play", control=ending))
    stage.run(1)
    assert ("amy", "routine") in [row[1:] for row in stage.said]
    assert not stage.going and stage.engine.is_free("amy")


def test_an_extra_neither_appears_nor_vanishes_in_view(stage):
    stage.load("\nbring on a walker at x 0, z 0 as extra\nthe extra walks to x 0, z 20\nfinish")
    stage.visit(at(0, 10))
    stage.run(5)
    assert not stage.figures
    stage.visit(at(0, 60))
    stage.run(60)
    assert [figure.at.xz for figure in stage.figures.values()] == [(0, 20)]
    stage.visit(at(0, 200))
    stage.run(2)
    assert not stage.figures


def test_a_behaviour_that_an_operator_starts_replaces_the_routine_until_it_ends(stage):
    stage.load(ROUTINE, "routine")
    stage.load('\nfor any character\nsay "ta-da"\nwait 5 s\nfinish')
    stage.add("amy", at(3, 0))
    stage.run(1)
    stage.said.clear()
    for who in ("amy", "kept guide"):
        assert obey(stage.engine, Order("start", "play", who)) == ""
    assert "cannot be started" in obey(stage.engine, Order("start", "play", "a tree"))
    stage.run(1)
    assert stage.texts == ["ta-da", "ta-da"] and not stage.engine.is_free("amy")
    stage.run(5)
    assert "routine" in stage.texts and list(stage.figures) == ["amy"]


@pytest.mark.parametrize("speed_kmh", [10, 35])
def test_the_example_cyclist_crosses_just_ahead_at_any_speed(stage, speed_kmh):
    stage.engine.load(read_file(SCENARIOS / "near-miss.scenario", stage.registry))
    loop = stage.park.loop
    stage.add("cyd", at(*loop.point(400)), "cyclist")
    stage.run(40)
    crossing = stage.engine.loaded["near-miss"].machines[""].spots["crossing"]
    crossing_m, speed_m_s = loop.nearest(*crossing.xz), speed_kmh / 3.6
    along_m, crossed_at_m, gap_m = crossing_m - 60, None, math.inf
    while along_m < crossing_m + 10:
        along_m += speed_m_s * 0.05
        stage.visit(at(*loop.point(along_m), loop.heading(along_m)), speed_m_s)
        stage.run(0.05)
        cyclist = stage.figures["cyd"].at
        gap_m = min(gap_m, cyclist.distance_m(stage.riders["ann"].at))
        if crossed_at_m is None and loop.survey(*cyclist.xz)[1] < 0:
            crossed_at_m = along_m
    assert (crossing_m - crossed_at_m) / speed_m_s == pytest.approx(2, abs=0.4)
    assert gap_m > 3


@pytest.mark.long
@pytest.mark.parametrize("speed_kmh", [10, 35])
def test_the_example_does_so_in_the_real_crowd_too(speed_kmh):
    park = Park(30)
    park.life.engine.load(read_file(SCENARIOS / "near-miss.scenario", park.life.registry))
    park.life.engine.unload("crossing")
    machine = park.life.engine.loaded["near-miss"].machines[""]
    assert any(machine.states == ["lying in wait"] for _ in park.ticks(200))
    cyclist = park.life.figures.by_id[machine.roles["crosser"]]
    crossing_m, speed_m_s = PARK.loop.nearest(*machine.spots["crossing"].xz), speed_kmh / 3.6
    park.visitors.append(visitor := Visitor(crossing_m - 7 * speed_m_s, speed_m_s))
    assert any(park.on_tour(cyclist)[1] < visitor.left_m for _ in park.ticks(9))
    assert 0.7 < (crossing_m - visitor.along_m) / speed_m_s < 2.5


@pytest.mark.parametrize("ending", ["resume my routine", "finish", "break down"])
def test_a_figure_leaves_its_routine_for_a_while_and_then_begins_it_afresh(ending):
    stage = Stage()
    stage.add("amy", at(0, 0))
    stage.load('\nfor each walker\nsay "off I go"\nwalk to x 200, z 0', "walking")
    stage.load(f"\nfor each walker\nwait 1 s\nleave my routine\nwait 3 s\n{ending}")
    stage.run(3.9)
    assert stage.find("amy").at.xz[0] == pytest.approx(2.0, abs=0.2)
    stage.run(3.1)
    assert stage.find("amy").at.xz[0] == pytest.approx(8.0, abs=0.5)
    assert stage.texts == ["off I go"] * 2


@pytest.mark.parametrize("action", ["stop", "start"])
def test_an_operator_frees_a_figure_that_has_left_its_routine(action):
    stage = Stage()
    stage.add("amy", at(0, 0))
    stage.load('\nfor each walker\nsay "off I go"', "walking")
    stage.load("\nfor each walker\nwait 1 s\nleave my routine")
    stage.run(2)
    assert not stage.engine.is_free("amy")
    obey(stage.engine, Order(action, "play"))
    stage.run(0.5)
    assert stage.engine.is_free("amy") and stage.texts == ["off I go"] * 2
