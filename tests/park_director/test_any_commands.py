"""Every thing that the park lists can be used, and no mixture of commands leaves a mess."""

import random
from collections import Counter

import pytest

from avatars_hanim import cast_figure
from avatars_hanim.planning import Plan, Task, fixed_things
from avatars_hanim.words import built_in_vocabulary
from character_data import pack_figure
from network_layer import CHARACTER, Motion, Parent
from network_layer.client.telling import tell
from network_layer.kinds.acting import FINISHED, HAND_SITES, ITEM, steps_of
from park_director.acting.run import Run
from park_world import default_park
from tests.park_director.lodge import Lodges

pytestmark = [pytest.mark.long, pytest.mark.timeout(900)]

NAMES = ("Bob", "Norm", "Sarah", "David", "Waiter", "Kid", "Wheels")
COMMANDS = """sit down; stand up; go to bed; lie down; drink; stop; wave; climb the ladder
go outside; go inside; go inside; go to the table
open the door; close the door; go to the kitchen; pick up the {colour} glass; greet {name}
follow {name}; give the {colour} glass to {name}; fill the {colour} glass; fill the pitcher
put the {colour} glass on the counter; put the {colour} glass on the floor; point at {name}
shake hands with {name}; sit in an armchair; go to {name}; step back; turn around"""


def cast(hall):
    """A child and a wheelchair's user, with figures that the director has to fetch."""
    for name, figure, x in (("Kid", "child", 2.0), ("Wheels", "artist", 3.5)):
        uploaded = hall.tablet.upload(pack_figure(cast_figure(figure)))
        hall.park.until(uploaded.done)
        hall.add(name, x, -2.5, {"figure": uploaded.result()})


@pytest.mark.parametrize("seed", range(3))
def test_after_any_commands_everyone_is_on_a_floor_and_every_item_somewhere(seed, caplog):
    hall, chance, tellings = Lodges().open(), random.Random(seed), []
    cast(hall)
    for _ in range(120):
        command = chance.choice(COMMANDS.replace("\n", "; ").split("; "))
        colour = chance.choice(["red", "blue", "green", "yellow"])
        who, whom = chance.sample(NAMES, 2)
        sentence = f"{who}, {command.format(colour=colour, name=whom)}"
        tellings.append(tell(hall.tablet, sentence))
        hall.park.run(chance.choice([0.1, 0.5, 2.0, 6.0]))
        figures = hall.tablet.objects(CHARACTER)
        seats = Counter(hall.seat(each.name) for each in figures if hall.seat(each.name))
        assert max(seats.values(), default=1) == 1
    for name in NAMES:
        hall.do(f"{name}, stop")
    hall.park.run(12.0)

    assert "Traceback" not in caplog.text and all(each.end.done() for each in tellings)
    for figure in (hall[name] for name in NAMES):
        locale, position = default_park().locales[figure.motion.parent.name], figure.motion.position
        assert position[1] == pytest.approx(locale.ground_m(position), abs=0.03), figure.name
        carried = {(s.item, HAND_SITES[s.side]) for s in steps_of(figure) if s.action == "carry"}
        items = (each for each in hall.tablet.objects(ITEM) if each.motion.parent.name == figure.id)
        assert carried == {(each.id, each.motion.parent.site) for each in items}


@pytest.mark.parametrize("name", ["Kid", "Wheels"])
def test_a_child_and_a_wheelchairs_user_open_fetch_give_and_greet(name):
    hall = Lodges().open()
    cast(hall)
    for command in ("drink from the green glass", "give it to Bob", "greet Norm", "go outside"):
        hall.do(f"{name}, {command}")
    for command in ("close the door", "go inside", "close the door"):
        hall.do(f"{name}, {command}")
    hall.do("Bob, put the green glass on the floor")
    fetching = hall.end_of(hall.tell(f"{name}, pick up the green glass"))
    assert (fetching.outcome == FINISHED) == (name == "Kid"), fetching.text
    assert hall.level("door") == 0.0


def test_every_listed_thing_can_be_gone_to_and_every_seat_sat_on_and_left():
    park, vocabulary, hall = default_park(), built_in_vocabulary(), Lodges().open()
    ann, troupe, failures = hall.add("Ann", 2.0, -3.0), hall.director.troupe, []
    for thing in fixed_things(park, vocabulary):
        place = park.places.get(thing.id.partition("/")[0])
        if place is None or thing.locale != place.locale or place.name == "lodge":
            continue
        hall.tablet.change(ann, motion=Motion(place.position, parent=Parent(place.locale)))
        hall.park.run(0.3)
        actions = ("sit", "stand") if vocabulary.is_a(thing, "seat") else ("go_to",)
        for action in actions:
            run = troupe.start(Run(Plan(ann, (Task(action, thing.id),))))
            hall.park.until(lambda run=run: run.is_over, 300)
            failures += [(thing.id, run.failure.reason.name)] if run.failure else []
        hall.park.run(0.3)
    assert not failures
