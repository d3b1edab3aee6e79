"""Files, panels and behaviours in running venues, on a simulated clock."""

import math
from dataclasses import replace

import pytest

from network_layer import CHARACTER, ROOT, Motion, RefusedError
from network_layer.client import scenarios as client
from network_layer.client.partners import leads
from network_layer.kinds import MODEL
from network_layer.kinds.acting import ITEM
from network_layer.kinds.scenarios import (
    BACKSTAGE,
    SCENARIO,
    Scenario,
    buttons_of,
    dials_of,
    notes_of,
    states_of,
)
from network_layer.kinds.sounds import SOUND
from park_director.scenarios import TICK_S, obey
from park_director.scenarios.desk import Desk
from tests.network_layer.simulated_relay import FAR, SimulatedPark
from tests.park_director.scenarios.stage import Stage

LAMP = """version 1
title A lamp
button flip
dial glow from 0 to 100 %, starting at 50, the mean wins
state dark
    when flip is pressed: note "on", then switch to lit
state lit
    when flip is pressed: note "off", then switch to dark
"""


class Hall:
    def __init__(self, park, name, folder):
        self.park, self.venue, self.stage = park, park.venue(name), Stage()
        self.folder = folder / name
        self.folder.mkdir()
        self.rests, self.step_s = False, TICK_S
        self.stage.load("\nstate as built", "fountain").chart.built_in = True
        self.director = self.venue.station("Director", "director")
        self.tablet = self.venue.station("Tablet")
        self.director.look_from([(BACKSTAGE, 0.0, 0.0)])
        self.desk = Desk(self.director, self.stage.park, self.stage.registry, self.folder)
        self._step()

    def _step(self):
        engine = self.stage.engine if self.director.online and leads(self.director) else None
        for order in self.desk.step(engine, rests=self.rests):
            assert not self.rests
            obey(engine, order)
        if engine and not self.rests:
            self.stage.run(TICK_S)
        self.park.at(self.venue.now + self.step_s, self._step)

    def save(self, name, text):
        (self.folder / name).write_text(text)
        self.park.advance(2)

    def do(self, ask, *arguments):
        self.park.result(ask(self.tablet, *arguments))
        self.park.advance(1)

    def __getitem__(self, name):
        return next((each for each in client.scenarios(self.tablet) if each.name == name), None)


@pytest.fixture
def hall(tmp_path):
    return Hall(SimulatedPark(), "oslo", tmp_path)


def test_a_saved_file_runs_a_broken_edit_leaves_it_running_and_a_removed_one_stops(hall):
    hall.save("My Lamp.scenario.txt", LAMP)
    assert buttons_of(hall["my-lamp"]) == ["flip"]
    hall.do(client.press, "my-lamp", "flip")

    hall.save("My Lamp.scenario.txt", LAMP.replace("switch to dark", "switch to drak"))
    shown = Scenario.of(hall["my-lamp"])
    assert shown.mistake.startswith("My Lamp.scenario.txt, line 8:") and '"dark"?' in shown.mistake
    assert (shown.status, states_of(hall["my-lamp"])) == ("running", {"lit": 1})

    hall.save("My Lamp.scenario.txt", LAMP.replace("dark", "out"))
    assert (Scenario.of(hall["my-lamp"]).mistake, states_of(hall["my-lamp"])) == ("", {"out": 1})
    (hall.folder / "My Lamp.scenario.txt").unlink()
    hall.park.advance(2)
    assert hall["my-lamp"] is None and "my-lamp" not in hall.stage.engine.loaded


def test_a_file_replaces_a_built_in_one_which_comes_back_if_that_fails(hall):
    hall.save("fountain.scenario", "version 1\nstate ours\n  wait 3 s\n  break down")
    assert states_of(hall["fountain"]) == {"ours": 1}
    hall.park.advance(4)
    assert states_of(hall["fountain"]) == {"as built": 1}
    assert "fountain.scenario, line 4: ZeroDivision" in Scenario.of(hall["fountain"]).mistake


def test_an_operator_pauses_steps_and_is_told_what_cannot_be_done(hall):
    hall.save("lamp.scenario", LAMP)
    hall.do(client.order, "pause", "lamp")
    hall.do(client.press, "lamp", "flip")
    assert Scenario.of(hall["lamp"]).status == "paused" and hall.stage.texts == []
    hall.do(client.order, "step", "lamp")
    assert [note.text for note in notes_of(hall["lamp"])] == ["when flip is pressed", 'note "on"']
    assert states_of(hall["lamp"]) == {"dark": 1}
    hall.do(client.order, "resume", "lamp")
    assert states_of(hall["lamp"]) == {"lit": 1}
    with pytest.raises(RefusedError, match="It has: flip"):
        hall.do(client.press, "lamp", "flop")
    with pytest.raises(RefusedError, match='Did you mean "lamp"'):
        hall.do(client.order, "stop", "lamb")


def test_nonsense_from_a_program_is_ignored(hall):
    hall.save("lamp.scenario", LAMP)
    for details in ({}, {"ticket": 3}, {"ticket": "a", "action": ["press"], "scenario": None}):
        hall.tablet.announce("scenario_order", details)
    odd = {"dials": [["a", 1.0, 1.0, 1.0, "", "", True], 7], "states": "x", "notes": [[]]}
    hall.park.result(hall.tablet.create(SCENARIO, "odd", Motion(), odd))
    hall.do(client.press, "lamp", "flip")
    thing = hall["odd"]
    assert (dials_of(thing), states_of(thing), notes_of(thing)) == ([], {}, [])
    assert hall.stage.texts == ["on"]


def test_a_dial_that_a_program_gives_whole_numbers_is_shown(hall):
    hall.save("lamp.scenario", LAMP)
    dials = hall.stage.engine.loaded["lamp"].chart.dials
    dials["glow"] = replace(dials["glow"], high=400)
    hall.park.advance(1)
    assert [(each.name, each.high) for each in dials_of(hall["lamp"])] == [("glow", 400)]


def test_in_a_closed_hall_an_order_is_obeyed_at_once_or_refused_and_none_waits(hall):
    hall.save("lamp.scenario", LAMP)
    hall.rests, marks = True, {Scenario.of(hall["lamp"]).ordered_at}
    for value in (10, 20):
        hall.do(client.set_dial, "lamp", "glow", value)
        assert dials_of(hall["lamp"])[0].value == value
        marks.add(Scenario.of(hall["lamp"]).ordered_at)
    assert len(marks) == 3
    with pytest.raises(RefusedError, match="rests while the hall is closed"):
        hall.do(client.press, "lamp", "flip")


def test_what_an_operator_did_shows_before_the_rest_on_a_slow_director(hall):
    hall.save("lamp.scenario", LAMP)
    for number in range(40):
        (hall.folder / f"idle-{number}.scenario").write_text("version 1\nstate idle")
    hall.park.advance(8)
    hall.step_s = 0.2
    for action, status in (("pause", "paused"), ("resume", "running")):
        hall.do(client.order, action, "lamp")
        assert Scenario.of(hall["lamp"]).status == status


def test_no_behaviour_is_offered_for_a_character_that_something_else_moves(hall):
    hall.save("bow.scenario", "version 1\nfor any character\nwave")

    def offered(properties, kept=False):
        made = hall.park.result(hall.tablet.create(CHARACTER, "A", Motion(), properties, kept=kept))
        hall.park.advance(0.2)
        return [each.name for each in client.behaviours_for(hall.tablet, hall.tablet.get(made))]

    assert offered({}, kept=True) == offered({"routine": "walker"}) == ["bow"]
    assert offered({}) == offered({"routine": "bus guide"}) == []


@pytest.mark.parametrize("kind", [MODEL, SOUND, ITEM])
def test_a_models_behaviour_turns_it_and_stopping_puts_it_back(hall, kind):
    hall.park.result(hall.tablet.create(kind, "Statue", Motion((5, 1, 5), 1.0), kept=True))
    hall.park.advance(2)
    (statue,) = hall.tablet.objects(kind)
    offered = [each.name for each in client.behaviours_for(hall.tablet, statue)]
    assert offered == ["hovering", "turntable"]
    hall.do(client.order, "start", "turntable", statue.id)
    assert client.behaviour_of(hall.tablet, statue.id).name == "turntable"
    before = hall.tablet.placement(statue.id).heading_rad
    hall.park.advance(2)
    turned_rad = hall.tablet.placement(statue.id).heading_rad - before
    assert turned_rad % math.tau == pytest.approx(math.pi / 4, abs=0.05)

    hall.do(client.order, "start", "hovering", statue.id)
    hall.park.advance(2)
    assert hall.tablet.placement(statue.id).position[1] == pytest.approx(2.5, abs=0.1)
    hall.do(client.order, "stop", "hovering", statue.id)
    statue = hall.tablet.get(statue.id)
    assert (*statue.motion.position, statue.motion.heading_rad) == pytest.approx((5, 1, 5, 1))
    assert ROOT not in statue.holders and client.behaviour_of(hall.tablet, statue.id) is None


def test_any_venue_works_the_leaders_panel_and_its_own_files_wait_until_it_leads(tmp_path):
    park = SimulatedPark(link=FAR)
    oslo = Hall(park, "oslo", tmp_path)
    park.advance(3)
    lyon = Hall(park, "lyon", tmp_path)
    oslo.save("lamp.scenario", LAMP)
    lyon.save("bell.scenario", "version 1\nstate ringing")
    park.until(lambda: lyon["lamp"] and client.on_standby(lyon.tablet))
    assert lyon["bell"] is None and not client.on_standby(oslo.tablet)

    for _ in range(5):
        park.result(client.press(lyon.tablet, "lamp", "flip"))
    dragged = [client.set_dial(lyon.tablet, "lamp", "glow", value) for value in range(41)]
    park.until(lambda: all(each.done() for each in dragged))
    oslo.do(client.set_dial, "lamp", "glow", 100)
    park.until(lambda: dials_of(lyon["lamp"])[0].value == 70)
    assert oslo.stage.texts == ["on", "off", "on", "off", "on"]

    oslo.venue.close()
    park.until(lambda: lyon["bell"] and lyon["fountain"] and not client.on_standby(lyon.tablet))
    assert lyon["lamp"] is None
