"""One venue's text door, with a director whose answers the tests give."""

import math

import pytest

from network_layer import CHARACTER, RIDER, Motion, Parent
from network_layer.client import speakers, voices
from network_layer.client.guests import shown_name
from network_layer.client.saying import Sayings
from network_layer.client.telling import SILENCE_S
from network_layer.guarding.names import NAMES
from network_layer.kinds.acting import ASKED, BEGUN, ITEM, OFFER, REFUSED, STEPS, Offered, Step
from tests.network_layer.prompter import Prompter
from tests.network_layer.simulation import SimulatedVenue
from tests.network_layer.text.visiting import Door, Visitor, book

HALL = (0.0, 0.0, -3.0)  # in the lodge


@pytest.fixture
def door():
    return Door(SimulatedVenue())


def add(door, name, position, properties=None, kind=CHARACTER, locale="lodge"):
    motion = Motion(position, parent=Parent(locale))
    return door.venue.result(door.staff.create(kind, name, motion, properties))


def act(door, figure, *actions, **details):
    steps = [Step(each, door.staff.park_time() + 0.15, **details).row() for each in actions]
    door.staff.change(figure, {STEPS: steps})


def test_a_visitor_is_given_a_name_and_has_a_figure_until_they_leave(door):
    for name in NAMES[1:]:
        door.staff.create(CHARACTER, name, Motion(HALL, parent=Parent("lodge")))
    ada, name = Visitor(door), NAMES[0]
    assert ada.read(0.2).endswith("Press Enter to come in.")
    greeting = ada.type("Ada Lovelace", 1.0)
    assert f"you are called {name}." in greeting and "You are at the Central Plaza." in greeting
    assert (ada.figure.name, ada.figure.properties["figure"]) == (name, "a-figure")
    late = Visitor(door)
    late.type("", 1.0)
    assert late.figure.name not in NAMES and late.figure.name.isalnum()
    assert ada.type("quit") == f"Goodbye, {name}."
    assert ada.closed
    assert ada.figure is None


def test_look_gives_directions_from_the_way_that_one_faces(door):
    add(door, "Bob", (3.0, 0.0, -3.0))
    add(door, "", (0.0, 0.0, 2.0 - 3), {"sort": "glass", "colour": "red", "level": 0.5}, ITEM)
    ada = door.visitor("Ada", HALL, "lodge")
    seen = ada.type("look")
    assert seen.startswith("You are in the Lodge. A fire")
    assert "Bob is 3 metres to your left." in seen  # A figure that faces +Z has +X on its left.
    assert "four chairs" in seen
    assert "The way out is 3 metres ahead." in seen
    glass = ada.type("look red glass")
    assert glass.startswith("The red glass is 2 metres ahead. It is half full.")
    assert "pick up" in glass
    assert "sit" in ada.type("look chair")
    assert "Did you mean the ladder?" in ada.type("look lader")
    ada.put(HALL, "lodge", math.pi)
    assert "Bob is 3 metres to your right." in ada.type("look")


def test_the_open_park_and_every_kind_of_place_are_described(door):
    seen = door.visitor("Ada").put(book().park.grounded((0.0, -75.0)))
    assert " metres " in seen.splitlines()[0]
    assert "You can go to" in seen
    for site in book().park.sites:
        assert book().description(site)
        assert bool(book().description(site, inside=True)) == bool(site.plan.inside)


def test_a_far_place_is_a_walk_or_a_jump(door):
    director, ada = Prompter(door.venue.station("Director", "director")), door.visitor("Ada")
    assert "metres south, about 4 minutes on foot. Type jump" in ada.type("go to the lodge")
    assert director.heard == []
    ada.type("walk")
    assert director.sentences == ["go to the Lodge"]
    assert "You are in the Lodge." in ada.type("jump", 1.0)
    assert ada.figure.motion.parent.name == "lodge"
    assert ada.type("hlep") == "Did you mean help?"
    for line in ("go to the table", "go table"):
        ada.type(line)
    assert director.sentences[-2:] == ["go to the table", "go to table"]
    ada.type("look ladder")
    ada.type("climb it")
    assert director.sentences[-1] == "climb the ladder"
    assert "Did you mean the Museum?" in ada.type("jump to musem")


def test_other_lines_go_to_the_director_for_the_visitors_own_figure(door):
    script = {
        "drink": [(ASKED, "Which glass?", "the red glass", "the blue glass")],
        "the blue glass": [(BEGUN, "Ada drinks."), (REFUSED, "It is empty.")],
    }
    ada = door.visitor("Ada")
    assert ada.type("wave", SILENCE_S + 1).startswith("Figures cannot move just now.")
    director = Prompter(door.venue.station("Director", "director"), script)
    assert ada.type("drink") == "Which glass? Type 1 for the red glass or 2 for the blue glass."
    assert ada.type("2") == "It is empty."
    assert {(each["figure"], each["speaker"]) for each in director.heard} == {(ada.id, ada.id)}


def test_actions_and_offers_are_told_once_to_those_who_are_near(door):
    bob, glass = (
        add(door, "Bob", HALL),
        add(door, "", HALL, {"sort": "glass", "colour": "red"}, ITEM),
    )
    ada, far = door.visitor("Ada", (2.0, 0.0, -3.0), "lodge"), door.visitor("Far")
    act(door, bob, "pick_up", "carry", item=glass)
    assert ada.read(4) == "Bob picks up the red glass."
    act(door, ada.id, "wave", "wave", target=bob)
    assert ada.read(1) == "You wave to Bob."
    act(door, bob, "sit", target="lodge/chair-3")
    assert ada.read(1) == "Bob sits down on the chair."
    assert "sitting on a chair" in ada.type("look bob")
    offer = Offered(ada.id, "give", door.staff.park_time() + 20, glass)
    door.staff.change(bob, {OFFER: offer.row()})
    assert ada.read(2) == "Bob offers you the red glass. Type accept or decline."
    door.staff.change(bob, motion=Motion((500.0, 0.0, 0.0)))
    assert ada.read(1) == "Bob goes out."
    assert far.read() == ""


def test_a_rider_passes_and_rings_and_a_crowd_floods_nobody(door):
    ada = door.visitor("Ada", HALL, "lodge")
    rider = add(door, "Bike 1", (-3.0, 0.0, -18.0), {"visitor": "Swift Fox"}, RIDER)
    start = (-3.0, 0.0, -18.0), 0.0, (0.0, 0.0, 5.0)
    motion = Motion(*start, time_s=door.staff.park_time(), parent=Parent("lodge"))
    door.staff.acquire(rider, ["@root"]).move(motion)
    assert ada.read(4).splitlines() == ["Swift Fox rides past, 10 metres behind you."]
    for ring in range(5):
        door.staff.change(rider, {"bell_at_s": float(ring)})
        door.venue.advance(0.2)
    assert ada.read().count("Swift Fox rings a bell") == 1

    crowd = [
        door.staff.create(CHARACTER, f"P{n}", Motion(HALL, parent=Parent("lodge")))
        for n in range(30)
    ]
    assert ada.read(1) == "P0, P1, P10 and 27 others appear nearby."
    for each in crowd:
        act(door, each.result(), "bow")
    told = ada.read(1).splitlines()
    assert len(told) <= 10
    assert told[-1].startswith("More is going on")


def test_each_way_of_talking_has_its_reach(door):
    wall = Sayings(door.venue.station("Wall", "wall"))
    spots = {"Ada": 0, "Bea": 2, "Cy": 15, "Di": 25, "Ed": 90, "Flo": 200}
    ada, *others = (door.visitor(name, (float(x), 3.0, 0.0)) for name, x in spots.items())

    def hearers(line):
        for each in others:
            each.read()
        own = ada.type(line, 3.0)
        heard = {each.figure.name: each.read() for each in others}
        return own, {name: text for name, text in heard.items() if text}

    says, shouts = 'Ada says, "hi"', 'Ada shouts, "hi"'
    assert hearers("say \x1b[31mhi\x07") == (
        'You say, "hi"',
        dict.fromkeys(["Bea", "Cy", "Di"], says),
    )
    assert hearers("shout hi")[1] == dict.fromkeys(["Bea", "Cy", "Di", "Ed"], shouts)
    assert hearers(":smiles")[1] == dict.fromkeys(["Bea", "Cy"], "Ada smiles.")
    assert hearers("whisper to bea psst")[1] == {"Bea": 'Ada whispers to you, "psst"'}
    assert hearers("whisper Cy psst") == ("A whisper carries 3 metres. Go to Cy, or use tell.", {})
    assert hearers("tell Flo psst") == ('You tell Flo, "psst"', {"Flo": 'Ada tells you, "psst"'})
    assert list(wall.new()) == [(ada.id, "hi")] * 2


def test_staff_mute_and_remove_a_visitor_and_coming_back_does_not_help(door):
    ada, bea = door.visitor("Ada"), door.visitor("Bea", host="192.0.2.7")
    assert {each.figure.name for each in speakers.speakers(door.staff)} == {"Ada", "Bea"}
    voices.mute(door.staff, ada.figure)
    assert ada.read(1).endswith("The staff have muted you.")
    assert shown_name(door.staff, ada.figure) == "Visitor"
    for line in ("say a", "shout a", "emote a", "tell Bea a", "whisper Bea a"):
        assert "muted" in ada.type(line)
    assert bea.read() == ""
    door.staff.delete(ada.id)
    assert "taken your figure out" in ada.read(3)
    assert ada.closed
    assert not voices.voice_rules(door.staff).muted_visits_s
    assert "muted" in door.visitor("Eve").type("say a")
    assert bea.type("say a") == 'You say, "a"'


def test_the_limits_on_users_lines_speech_and_idleness():
    door = Door(SimulatedVenue(), max_users=2, idle_s=65)
    ada, bea, third = door.visitor("Ada"), door.visitor("Bea"), Visitor(door)
    assert "no room" in third.read()
    assert third.closed
    assert "too long" in ada.type("x" * 401)
    assert "the most is 280" in ada.type("say " + "x" * 281)
    ada.send(b"say hi\n" * 100)
    told = ada.read(10)
    assert told.count("lines were dropped") == 1
    assert "talking too fast" in told
    heard = bea.read()
    assert 5 <= heard.count("Ada says") <= 8
    assert "Are you still there?" in heard
    ada.send(b"x" * 20_000)
    assert ada.closed
    assert "visit has ended" in bea.read(60)
    assert door.staff.objects(CHARACTER) == []


def test_a_visit_outlasts_a_broken_link_to_the_hub(door):
    ada = door.visitor("Ada")
    door.venue.links[door.station].cut()
    door.venue.advance(7)
    assert "not answering" in ada.type("say hi")
    door.venue.links[door.station].mend()
    assert 'You say, "hi"' in ada.read(4)
    assert ada.figure
