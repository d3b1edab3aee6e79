"""States, rules, panels and chance, as a file's author sees them."""

import pytest

from park_director.scenarios import Order, obey
from tests.park_director.scenarios.stage import Stage, at

DAY = """
    button alarm
    button next
    state day
        note "dawn"
        on leaving: note "day ends"
        when alarm is pressed: switch to asleep
        state morning
            when next is pressed: switch to afternoon
        state afternoon
            on leaving: note "afternoon ends"
            when next is pressed: switch to morning
            when alarm is pressed: note "never, as the outer rule comes first"
        meanwhile
            every 1 s: note "tick"
    state night
        note "dusk"
        state reading
        state asleep
"""


@pytest.fixture
def stage():
    return Stage()


def order(stage, action, control="", value=None, **more):
    assert obey(stage.engine, Order(action, "play", control=control, value=value, **more)) == ""


def test_an_outer_rule_leaves_inner_states_and_regions_first_and_goes_to_any_depth(stage):
    stage.load(DAY)
    stage.run(1.2)
    assert stage.states() == ["day", "morning"]
    order(stage, "press", "next")
    stage.run(1)
    assert stage.states() == ["day", "afternoon"]
    order(stage, "press", "alarm")
    stage.run(5)
    assert stage.states() == ["night", "asleep"]
    assert stage.texts == ["dawn", "tick", "tick", "afternoon ends", "day ends", "dusk"]


def test_each_press_is_heard_once_even_when_several_come_in_a_tick(stage):
    stage.load(DAY)
    for _ in range(3):
        order(stage, "press", "Next")
    stage.run(0.1)
    assert stage.states() == ["day", "afternoon"]
    assert stage.texts.count("afternoon ends") == 1


def test_regions_hear_the_same_press_and_can_wait_for_one_another(stage):
    stage.load("""
        button go
        when in state left done and in state right done: note "both", then finish
        meanwhile
            state left
                when go is pressed: wait 1 s and then switch to left done
            state left done
        meanwhile
            state right
                when go is pressed: wait 2 s, then switch to right done
            state right done
    """)
    order(stage, "press", "go")
    stage.run(3)
    assert stage.said == [(2.0, "", "both")]
    assert not stage.engine.loaded["play"].machines


def test_blocks_repeat_count_and_choose(stage):
    stage.load("""
        dial laps from 0 to 10
        repeat 3 times
            raise laps by 1
            if laps is 1: note "first"
            otherwise if laps is below 3
                note "second"
            otherwise: note "last"
            wait 0.5 min
    """)
    stage.run(100)
    assert [(time_s, text) for time_s, _, text in stage.said] == [
        (0, "first"),
        (30, "second"),
        (60, "last"),
    ]


CHANCES = """
    repeat
        pick one
            3 times as often: note "common"
            note "rare"
        20% of the time: note "sometimes"
        wait 0.05 to 0.1 s
"""


def test_chances_come_out_at_their_odds(stage):
    stage.load(CHANCES)
    stage.run(200)
    rounds = stage.texts.count("common") + stage.texts.count("rare")
    assert stage.texts.count("rare") / rounds == pytest.approx(0.25, abs=0.03)
    assert stage.texts.count("sometimes") / rounds == pytest.approx(0.2, abs=0.03)


def test_a_run_follows_from_its_seed_whatever_else_is_loaded():
    def run(seed, *, crowded):
        stage = Stage(seed)
        if crowded:
            stage.load("\nrepeat: wait 0.1 to 1 s", "another")
        stage.load(CHANCES)
        stage.run(10)
        return stage.said

    assert run(1, crowded=False) == run(1, crowded=True) != run(2, crowded=False)


@pytest.mark.parametrize(
    ("rule", "reading", "afterwards"),
    [
        ("the lowest wins", 2, 2),
        ("the highest wins", 9, 7),
        ("the mean wins", 6, 4.5),
        ("the latest wins", 7, 7),
        ("staff first", 9, 7),
    ],
)
def test_a_dial_settles_between_hands_by_its_rule(stage, rule, reading, afterwards):
    play = stage.load(f"\ndial pace from 0 to 10 km/h, starting at 5, {rule}\nstate idle")
    stage.run(0.1)
    panel = play.machines[""].panel
    assert panel.read("pace") == 5
    order(stage, "set", "pace", 9, hand="boston")
    stage.load("\nset pace of play to 2 km/h\nwait 1 s\nstate holding", "slow")
    stage.load("\nwait 0.5 s\nset pace of scenario play to 7\nstate holding", "quick")
    stage.run(2)
    assert panel.read("pace") == pytest.approx(reading)
    order(stage, "set", "pace", None, hand="boston")
    assert panel.read("pace") == pytest.approx(afterwards)
    stage.engine.unload("slow")
    stage.engine.unload("quick")
    assert panel.read("pace") == 5


def test_staff_turn_the_dial_of_every_copy_and_it_outlasts_an_edit(stage):
    text = "\nfor each walker\ndial pace from 1 to 9\nwhen pace is above 8: wave"
    stage.load(text)
    order(stage, "set", "pace", 400)
    stage.load(text)
    stage.add("late", at(0, 0))
    stage.run(0.1)
    assert stage.texts == ["(waves)"]


def test_a_pause_stops_its_clock_and_a_step_is_one_line(stage):
    stage.load('\nwait 2 s\nnote "one"\nnote "two"\nnote "three"')
    stage.run(1)
    order(stage, "pause")
    stage.run(10)
    assert stage.texts == []
    order(stage, "step")
    stage.run(10)
    assert stage.said == [(12.0, "", "one")]
    order(stage, "step")
    stage.run(1)
    assert stage.texts == ["one", "two"]
    order(stage, "resume")
    stage.run(0.1)
    assert stage.texts == ["one", "two", "three"]


@pytest.mark.parametrize(
    ("text", "failure"),
    [
        ("\nstate a\n  switch to b\nstate b\n  switch to a", "goes round without end"),
        ('\nwait 1 s\nrepeat\n  note "again"', "line 4: this goes round without end"),
        ("\nwait 1 s\nbreak down", "line 3: ZeroDivisionError"),
    ],
)
def test_one_that_loops_or_fails_is_stopped_and_the_others_go_on(stage, text, failure):
    broken = stage.load(text)
    stage.load('\nwait 20 s\nnote "still here"', "other")
    stage.run(21)
    assert broken.failure.startswith("play, line") and failure in broken.failure
    assert not broken.machines
    assert stage.texts[-1] == "still here"


def test_one_figures_mishap_stops_only_its_copy_which_begins_again(stage):
    play = stage.load("\nfor each walker\nbutton trip\nwave\nwhen trip is pressed: break down")
    stage.add("amy", at(0, 0))
    stage.add("bob", at(1, 0))
    stage.engine.press("amy", "trip")
    stage.run(1)
    assert list(play.machines) == ["bob"]
    stage.run(10)
    assert [who for _, who, _ in stage.said] == ["amy", "bob", "amy"]


def test_machines_that_wait_are_not_looked_at(stage):
    stage.load("""
        for each walker
        button bell
        when bell is pressed: wave
        when a visitor is within 3 m: look at the visitor
        wait 10 min
    """)
    for number in range(500):
        stage.add(f"walker {number}", at(number * 10, 0))
    stage.visit(at(5, 100))
    stage.run(0.1)
    stage.asked = 0
    stage.run(5)
    assert stage.asked == 0
    for _ in range(2):
        stage.visit(at(70, 2))
        stage.run(1)
        stage.visit(at(5, 100))
        stage.run(1)
    assert [row[1:] for row in stage.said] == [("walker 7", "(looks at ann)")] * 2
