"""Commands in one venue: side by side, interrupted, overtaken, and across restarts."""

import math
from dataclasses import replace

import pytest

from avatars_hanim.words import built_in_vocabulary, extended
from network_layer import RIDER, ROOT, Loan, Motion, Parent
from network_layer.client.telling import tell
from network_layer.kinds.acting import (
    ASKED,
    BEGUN,
    FINISHED,
    ITEM,
    REFUSED,
    Item,
    Offered,
    steps_of,
)
from network_layer.kinds.guests import GUEST
from network_layer.kinds.voices import DESK, Desk
from park_director.acting import actions
from park_world import default_park
from park_world.plans.places import lodge
from tests.park_director.lodge import Lodges

BENT = (0.6, 0.0, 0.0, 0.8)


@pytest.fixture
def hall():
    return Lodges().open()


def height_m(hall, name):
    return hall.at(name).position[1]


def test_a_question_is_answered_and_it_is_remembered_for_each_asker(hall):
    assert hall.tell("Bob, wvae").answer.result().outcome == ASKED
    hall.do("yes")
    hall.do("Bob, look at the green glass")
    stranger = tell(hall.venue.station("Other"), "Bob, pick it up")
    assert hall.end_of(stranger).outcome != FINISHED
    hall.do("Bob, pick it up")
    assert hall.holder("green") == "Bob"


@pytest.mark.long
def test_a_figure_steps_and_turns_by_what_it_is_told(hall):
    before = hall.at("Bob")
    hall.do("Bob, turn left")
    assert math.remainder(hall.at("Bob").heading_rad - before.heading_rad, math.tau) == (
        pytest.approx(math.pi / 2, abs=0.01)
    )
    hall.do("Bob, walk forward 2 metres")
    assert math.dist(hall.at("Bob").position, before.position) == pytest.approx(2.0, abs=0.02)
    assert "in Bob's way" in hall.end_of(hall.tell("Bob, walk forward 9 metres")).text


@pytest.mark.parametrize(("up_to_m", "ends_m"), [(0.6, 0.0), (2.4, lodge.LOFT_M)])
def test_a_climber_who_is_stopped_gets_to_the_nearer_end(hall, up_to_m, ends_m):
    hall.add("Ann", 3.4, -8.8)
    climbing = hall.tell("Ann, climb the ladder")
    hall.park.until(lambda: height_m(hall, "Ann") > up_to_m)
    hall.do("Ann, stop")
    assert climbing.end.result().text == "Ann was told to stop."
    assert height_m(hall, "Ann") == pytest.approx(ends_m) and not hall["Ann"].holders


@pytest.mark.parametrize(("after_s", "holder"), [(0.2, None), (1.2, "Sarah")])
def test_an_interrupted_glass_is_on_the_table_or_in_the_hand(hall, after_s, holder):
    hall.tell("Sarah, pick up the red glass")
    hall.park.until(lambda: "pick_up" in hall.steps("Sarah"))
    hall.park.run(after_s)
    hall.do("Sarah, stop")
    hall.park.run(1.0)
    assert hall.holder("red") == holder and not hall["red"].holders
    assert ("carry" in hall.steps("Sarah")) == bool(holder)
    assert hall.seat("Sarah") == "lodge/chair-1"


@pytest.mark.long
def test_a_drink_that_is_cut_short_leaves_some(hall):
    hall.tell("Sarah, drink")
    hall.park.until(lambda: hall.level("red") < 0.55)
    hall.do("Sarah, stop")
    hall.park.run(2.0)
    assert 0.05 < hall.level("red") < 0.55


def test_a_new_command_replaces_only_what_needs_the_same_limbs(hall):
    going = hall.tell("Bob, go to the ladder")
    hall.do("Bob, wave")
    assert not going.end.done()
    hall.do("Bob, go to the hearth")
    assert going.end.result().text == "Bob was told to do something else."


def test_a_tablets_stick_takes_over_at_once_but_a_held_elbow_does_not(hall):
    elbow = hall.tablet.acquire(hall["Bob"].id, ["l_elbow"])
    elbow.pose({"l_elbow": BENT})
    going = hall.tell("Bob, go to the ladder")
    hall.park.run(1.5)
    assert elbow.held and hall.at("Bob").speed_m_s > 0.5
    stick = hall.tablet.acquire(hall["Bob"].id, [ROOT])
    hall.park.run(0.3)
    assert stick.held and going.end.result().text == "Someone is moving Bob by hand."
    assert hall["Bob"].joints["l_elbow"] == pytest.approx(BENT)


def test_a_walker_who_is_put_somewhere_else_stays_there(hall):
    going = hall.tell("Bob, go to the ladder")
    hall.park.run(1.0)
    hall.tablet.change(hall["Bob"].id, motion=Motion((4.0, 0.0, -2.0), parent=Parent("lodge")))
    assert hall.end_of(going, 1.0).text == "Someone is moving Bob by hand."
    assert hall.at("Bob").position == (4.0, 0.0, -2.0)


def test_a_borrowed_character_that_is_on_its_way_back_obeys_and_stays(hall):
    home = Motion((4.0, 0.0, -9.0), parent=Parent("lodge"))
    hall.tablet.create(RIDER, "Rider", Motion((0.0, 0.0, -1.0), math.pi, parent=Parent("lodge")))
    hall.add("Ann", -3.0, -2.0, Loan("gone", home).properties())
    assert ROOT in hall["Ann"].holders
    hall.do("Ann, go to the hearth")
    hall.park.run(2.0)
    assert hall.at("Ann").position[0] < -4 and not Loan.of(hall["Ann"])


def test_a_sitter_whom_a_tablet_walks_off_with_stands(hall):
    stick = hall.tablet.acquire(hall["Sarah"].id, [ROOT])
    hall.park.run(0.5)
    assert hall.seat("Sarah")
    stick.move(replace(hall.at("Sarah"), position=(-1.5, 0.0, -7.0)))
    hall.park.run(0.3)
    assert not steps_of(hall["Sarah"])


@pytest.mark.long
def test_a_climber_whom_a_tablet_grabs_and_drops_comes_down(hall):
    ann = hall.add("Ann", 3.4, -8.8)
    hall.tell("Ann, climb the ladder")
    hall.park.until(lambda: height_m(hall, "Ann") > 1.0)
    stick = hall.tablet.acquire(ann, [ROOT])
    hall.park.run(0.5)
    stick.release()
    hall.park.run(1.5)
    assert height_m(hall, "Ann") == pytest.approx(0.0, abs=0.01) and not steps_of(hall["Ann"])


def test_two_who_are_told_at_once_never_share_a_chair_or_a_glass(hall):
    hall.add("Ann", 2.0, -2.5), hall.add("Cy", 2.5, -3.5)
    both = [tell(hall.tablet, f"{name}, sit down") for name in ("Ann", "Cy")]
    assert [hall.end_of(each).outcome for each in both] == [FINISHED, FINISHED]
    assert len({hall.seat("Ann"), hall.seat("Cy"), None}) == 3

    both = [tell(hall.tablet, f"{name}, pick up the green glass") for name in ("Bob", "Ann")]
    assert {hall.end_of(each).text for each in both} == {
        f"{hall.holder('green')} has finished.",
        "Someone else has the green glass.",
    }


@pytest.mark.long
def test_two_who_meet_head_on_in_a_doorway_both_get_through(hall):
    hall.add("Ann", -1.2, -13.5), hall.add("Cy", -1.2, -8.5)
    gaps_m = []
    hall.park.each_tick = lambda: gaps_m.append(hall.apart_m("Ann", "Cy"))
    both = [tell(hall.tablet, each) for each in ("Ann, go to the table", "Cy, go to the kitchen")]
    assert [hall.end_of(each, 20).outcome for each in both] == [FINISHED, FINISHED]
    assert 0.5 < min(gaps_m) < 1.5


@pytest.mark.long
def test_two_climb_the_ladder_in_turn_and_the_first_makes_room(hall):
    hall.add("Ann", 3.0, -8.5), hall.add("Cy", 4.2, -8.5)
    gaps_m = []
    hall.park.each_tick = lambda: gaps_m.append(hall.apart_m("Ann", "Cy"))
    both = [tell(hall.tablet, f"{name}, climb the ladder") for name in ("Ann", "Cy")]
    assert [hall.end_of(each).outcome for each in both] == [FINISHED, FINISHED]
    assert min(gaps_m) > 0.45 and min(height_m(hall, "Ann"), height_m(hall, "Cy")) > 3.2


def test_a_glass_is_handed_to_a_sitter_who_stays_seated(hall):
    hall.do("Bob, give the green glass to David")
    assert hall.holder("green") == "David" and hall.seat("David")
    assert "carry" in hall.steps("David") and "carry" not in hall.steps("Bob")


@pytest.mark.parametrize(
    ("reply", "end"),
    [("accept", "Bob has finished."), ("decline", "Ann declined."), ("", "Ann did not answer.")],
)
def test_an_operators_figure_answers_only_if_they_accept(hall, reply, end):
    ann = hall.add("Ann", -2.5, -3.0)
    hall.tablet.create(DESK, "Tablet", Motion(parent=Parent("@hall")), Desk(ann).properties())
    greeting = hall.tell("Bob, shake hands with Ann")
    hall.park.until(lambda: Offered.of(hall["Bob"]))
    hall.park.run(2.0)
    assert not hall.steps("Ann")
    if reply:
        hall.tell(reply, ann)
    assert hall.end_of(greeting).text == end
    hall.park.run(0.3)
    assert not Offered.of(hall["Bob"]) and not hall.steps("Bob")


@pytest.mark.long
def test_two_who_greet_each_other_at_once_shake_hands_once(hall):
    hall.add("Ann", 2.5, -2.0)
    told = ("Ann, shake hands with Bob", "Bob, shake hands with Ann")
    both = [tell(hall.tablet, each) for each in told]
    assert [hall.end_of(each, 20).outcome for each in both] == [FINISHED, FINISHED]


def test_a_text_visitor_commands_their_own_figure_and_nobody_else_does(hall):
    door = hall.venue.station("Text door")
    zoe = hall.add("Zoe", 2.0, -3.0, {GUEST: True}, station=door, kept=False)
    assert hall.end_of(tell(door, "pick up the green glass", speaker=zoe)).outcome == FINISHED
    assert hall.holder("green") == "Zoe"
    assert hall.end_of(tell(door, "Bob, wave", speaker=zoe)).outcome == REFUSED
    assert hall.end_of(hall.tell("Zoe, wave")).outcome == REFUSED

    door.delete(zoe)
    hall.park.run(0.5)
    assert hall.holder("green") is None
    assert hall.at("green").position[1] == pytest.approx(0.0)


def test_a_plan_that_breaks_stops_nothing_else(hall, monkeypatch, caplog):
    monkeypatch.setitem(actions.ACTIONS, "bow", lambda doing: 1 / 0)
    going = hall.tell("Sarah, go to the hearth")
    assert hall.end_of(hall.tell("Bob, bow")).outcome == REFUSED
    assert going.answer.result().outcome == BEGUN and hall.end_of(going).outcome == FINISHED
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.parametrize("part", ["director", pytest.param("hub", marks=pytest.mark.long)])
def test_sitting_carrying_and_climbing_survive_a_restart(tmp_path, part):
    hall = Lodges().open(store_path=tmp_path / "store")
    hall.add("Ann", 2.0, -4.0), hall.add("Cy", 3.4, -8.8)
    hall.do("Ann, sit on Bob's chair and pick up the green glass")
    hall.tell("Cy, climb the ladder")
    hall.park.until(lambda: height_m(hall, "Cy") > 1.0)
    if part == "hub":
        hall.venue.restart_hub()
    else:
        hall.kill_director()
        hall.park.run(2.0)
        hall.start_director()
    hall.park.run(9.0)
    assert (hall.seat("Ann"), hall.holder("green")) == ("lodge/chair-3", "Ann")
    assert height_m(hall, "Cy") == pytest.approx(lodge.LOFT_M) and hall.seat("Sarah")
    hall.do("Ann, put the green glass on the table and stand up")
    assert (hall.seat("Ann"), hall.holder("green")) == (None, None)


def test_a_makers_goblet_keeps_its_name_and_is_shaped_as_a_glass():
    goblet = {"place": "lodge", "kind": "goblet", "spot": "table", "position": [-0.2, 0.75, 0]}
    table = {"kinds": {"goblet": {"is": "glass"}}, "things": [goblet | {"on": "table"}]}
    park = Lodges()
    hall = park.open()
    hall.kill_director()
    hall.start_director(extended(built_in_vocabulary(), table, default_park()))
    park.until(lambda: len(hall.tablet.objects(ITEM)) == 7)
    hall.do("Bob, pick up the goblet")
    assert (hall.holder("goblet"), Item.of(hall["goblet"]).looks_like) == ("Bob", "glass")
