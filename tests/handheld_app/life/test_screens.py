"""Touches on the real tablet, against the real director, its life and its physics."""

import math

import pytest

from tests.handheld_app.life.rehearsed import RehearsedTablet

pytestmark = pytest.mark.long

LIGHTHOUSE = """version 1
title Lighthouse
button flash
dial gap from 1 to 11 s, starting at 2
state dark
    when flash is pressed: switch to lit
state lit
    wait 1 h
"""


@pytest.fixture(scope="module")
def running():
    with RehearsedTablet() as tablet:
        tablet.until(lambda: len(tablet.passers_by()) > 150)
        tablet.taps("map")
        yield tablet
    assert tablet.process.returncode == 0


@pytest.fixture
def tablet(running):
    """On the map, with nothing chosen and no panel open."""
    while running.state()["screen"] == "MapScreen" or running.where("back"):
        running.write("\x1b")
    running.taps("map")
    return running


def choose(tablet, name):
    tablet.taps("find", "figures", f"find:{name}")


def settle(tablet):
    tablet.shows("map", lambda shown: tablet.advance(0) or shown["settled"])


def add(tablet, shelf, title):
    tablet.taps("find", "places", "find:Ball Field")
    settle(tablet)
    tablet.taps("add", shelf, f"add:{title}")
    tablet.until(lambda: tablet.state()["title"] == title)
    tablet.advance(0.5)
    settle(tablet)


def test_a_curators_scenario_is_worked_from_its_panel(tablet):
    tablet.write_scenario("lighthouse", LIGHTHOUSE)
    tablet.taps("life", "scenarios", "scenario:lighthouse")
    tablet.says("Dark")
    tablet.taps("button:flash")
    tablet.says("Lit")

    tablet.taps("dial:gap:0.7")
    tablet.until(lambda: tablet.thing("lighthouse")["dials"][0][3] == 8)
    tablet.taps("free:gap")
    tablet.until(lambda: not tablet.thing("lighthouse")["dials"][0][6])

    for button, status in (("pause", "Paused"), ("resume", "Running"), ("halt", "Stopped")):
        tablet.taps(button)
        tablet.says(status)
    tablet.taps("begin")
    tablet.says("Dark")

    tablet.write_scenario("lighthouse", LIGHTHOUSE + "    juggle\n")
    tablet.says("line 9")
    tablet.taps("head")


def test_a_character_is_given_a_behaviour_and_stops(tablet):
    choose(tablet, "Artist")
    tablet.taps("life", "scenarios", "scenario:walking")
    tablet.until(lambda: tablet.thing("Artist")["speed"] > 0.5)
    tablet.taps("halt")
    tablet.says("Tap a behaviour")
    tablet.until(lambda: tablet.thing("Artist")["speed"] == 0)


def test_two_taps_calm_the_hall_and_two_end_it(tablet):
    tablet.taps("calm", "calm now")
    assert tablet.state()["hall"] == "Hall is calm"
    tablet.taps("calm", "end calm")
    assert tablet.state()["hall"] == ""
    tablet.taps("calm", "hide others")
    assert tablet.state()["hall"] == "Others hidden"
    tablet.taps("hide others", "no")
    tablet.set_show({"hours": "closed"})
    assert tablet.state()["hall"] == "Hall is closed"
    tablet.set_show({"hours": "open"})


def test_a_toy_is_carried_aimed_and_flicked(tablet):
    add(tablet, "toys", "Crate")
    x, _, z = tablet.thing("Crate")["at"]
    start = tablet.press(1, "pin:Crate")
    tablet.slide(1, start, tablet.where(f"ground:{x + 4},{z}")[0] - start[0], 0)
    tablet.advance(0.3)
    assert tablet.thing("Crate")["holder"] == "Ada"
    tablet.up(1)
    tablet.advance(2)
    x, y, z = dropped = tablet.thing("Crate")["at"]

    tablet.press(1, "handle")
    tablet.move(1, *tablet.where(f"ground:{x - 12},{z}"))
    tablet.up(1)
    tablet.advance(0.8)
    flying = tablet.thing("Crate")["at"]
    assert flying[1] > y + 2
    assert tablet.where("pin:Crate")[1] > tablet.where(f"ground:{flying[0]},{flying[2]}")[1] + 10
    tablet.advance(4)
    x, _, z = landed = tablet.thing("Crate")["at"]
    assert 11 < dropped[0] - x < 20

    start = tablet.press(1, "pin:Crate")
    for step in range(1, 5):
        tablet.advance(1 / 30)
        tablet.move(1, start[0] + 20 * step, start[1])
    tablet.up(1)
    tablet.advance(3)
    assert tablet.thing("Crate")["at"][0] - landed[0] > 12
    tablet.taps("removal", "yes")
    assert tablet.thing("Crate") is None


def test_a_fixed_prop_is_set_loose(tablet):
    add(tablet, "props", "Cone")
    tablet.taps("throw", "loosen")
    tablet.says("flick to throw")
    assert tablet.thing("Cone")["kind"] == "body"


def test_a_passer_by_is_tapped_borrowed_and_goes_back_to_its_routine(tablet):
    tablet.taps("find", "places", "find:Obstacle Course", "find")
    settle(tablet)
    tablet.advance(0.3)
    spots, centre = tablet.passers_by("walker"), tablet.state()["map"]["centre"]
    name = min(spots, key=lambda each: math.dist(spots[each][::2], centre))
    tablet.taps(f"pin:{name}")
    name = tablet.state()["title"]
    assert name in tablet.passers_by() and name not in tablet.state()["characters"]

    tablet.taps("puppet", "loan")
    tablet.advance(2)
    borrowed = tablet.thing(name)
    assert (borrowed["holder"], borrowed["speed"]) == ("Ada", 0)
    tablet.taps("loan")
    tablet.until(lambda: math.dist(tablet.thing(name)["at"], borrowed["at"]) > 1, 60)
    assert name not in tablet.state()["characters"]


def test_a_guide_is_recorded_tried_kept_listed_and_removed(tablet):
    def reaches(stage):
        tablet.until(lambda: tablet.state()["guide"] == stage)

    choose(tablet, "Child")
    start = tablet.thing("Child")["at"]
    tablet.taps("life", "guides", "record_guide")
    reaches("recording")
    tablet.taps("walk")
    tablet.slide(1, tablet.press(1, "pad"), 0, -60)
    for _ in range(15):
        tablet.advance(0.1)
        tablet.frame()
    tablet.up(1)
    end = tablet.thing("Child")["at"]
    assert math.dist(start, end) > 1
    tablet.taps("recording_key")
    reaches("draft")

    tablet.taps("try")
    reaches("trying")
    tablet.until(lambda: math.dist(tablet.thing("Child")["at"], start) < 0.5)
    reaches("draft")
    tablet.taps("guide_name")
    tablet.write("Welcome")
    tablet.taps("keep", "more range")
    tablet.says("15 m")
    tablet.taps("again")
    reaches("recording")
    tablet.advance(2)
    tablet.taps("stop_guide", "discard", "yes")
    reaches("waiting")

    tablet.taps("back", "guide:Welcome", "remove guide", "yes")
    tablet.says("To record a guide")
    assert tablet.where("guide:Welcome") is None


def test_a_figure_goes_limp_and_gets_up(tablet):
    choose(tablet, "Guide")
    tablet.taps("puppet", "loan", "limp")
    tablet.says("Get up")
    tablet.advance(2)
    tablet.taps("limp")
    tablet.says("Go limp")


def test_the_crowd_draws_nothing_where_it_is_not_shown(tablet):
    def frames_in_a_second():
        before = tablet.state()["frames"]
        for _ in range(10):
            tablet.advance(0.1)
            tablet.frame()
        return tablet.state()["frames"] - before

    tablet.taps("find", "places", "find:Central Plaza", "find")
    settle(tablet)
    assert frames_in_a_second() >= 4
    tablet.taps("back")
    tablet.until(lambda: frames_in_a_second() == 0)
