"""What happens in the lodge when nobody commands anything."""

from functools import partial
from unittest import mock

import pytest

from network_layer import CHARACTER, RIDER, Motion, Parent, Presence, Rider
from network_layer.kinds.acting import ITEM
from park_world import default_park
from tests.park_director.lodge import Lodges


@pytest.fixture
def hall():
    return Lodges().open()


def test_with_nobody_near_nothing_is_written_and_the_residents_are_not_the_cast(hall):
    changes = []
    hall.tablet.watch(lambda before, after: before and changes.append(after))
    hall.park.run(30)
    assert not changes
    assert hall.venue.hub.census()[CHARACTER] == 0 and len(hall.tablet.objects(CHARACTER)) == 5


def test_a_chore_whose_doer_vanishes_as_it_is_planned_is_tried_later(hall, caplog):
    scene, waiter = hall.director.troupe.scene, hall["Waiter"].id
    without_him = partial(scene.situation, without=[waiter])
    with mock.patch.object(scene, "situation", side_effect=without_him) as asked:
        hall.tablet.change(hall["red"].id, {"level": 0.0})
        hall.park.until(lambda: asked.called)
    assert not caplog.records and not hall.steps("Waiter")
    hall.park.until(lambda: hall.steps("Waiter"))


@pytest.mark.long
def test_with_a_visitor_there_they_sip(hall):
    hall.add("Ann", 4.0, -3.0)
    hall.park.until(lambda: max(map(hall.level, ("red", "blue", "yellow"))) < 0.5, 40)


@pytest.mark.long
def test_the_waiter_refills_an_empty_pitcher_in_the_kitchen_and_serves_only_sitters(hall):
    stood = hall.at("Waiter").position
    for name in ("pitcher", "red", "green"):
        hall.tablet.change(hall[name].id, {"level": 0.0})
    hall.park.until(lambda: "fill" in hall.steps("Waiter"))
    assert hall.at("Waiter").position[2] < -16
    hall.park.until(lambda: hall.level("red") == 1.0)
    hall.park.until(lambda: hall.at("Waiter").position == pytest.approx(stood))
    assert (hall.level("green"), hall.level("pitcher")) == (0.0, 0.75)


@pytest.mark.long
def test_left_alone_everyone_and_everything_goes_back(hall):
    def places():
        things = (*hall.tablet.objects(CHARACTER), *hall.tablet.objects(ITEM))
        rounded = {t.id: [round(metres, 1) for metres in t.motion.position] for t in things}
        return rounded, [t.created for t in things]  # Nothing was put there by magic.

    opening = places()
    hall.tell("Bob, pick up the green glass, go to the hearth and put it on the floor")
    hall.tell("Norm, pick up the blue glass and go to the kitchen")
    hall.tablet.change(hall["Sarah"].id, joints={"l_elbow": (0.6, 0.0, 0.0, 0.8)})
    hall.do("David, lie down on the bed")
    assert places() != opening
    hall.park.until(lambda: places() == opening, 300)
    assert not hall["Sarah"].joints


def test_a_resident_who_is_posed_or_moved_with_no_lease_is_left_so(hall):
    hall.park.run(2.0)
    hall.tablet.change(hall["Sarah"].id, joints={"l_elbow": (0.6, 0.0, 0.0, 0.8)})
    hall.tablet.change(hall["Norm"].id, {"clip": "clap", "clip_at_s": hall.tablet.park_time()})
    hall.tablet.change(hall["Bob"].id, motion=Motion((4.0, 0.0, -2.0), parent=Parent("lodge")))
    hall.park.run(10.0)
    assert hall["Sarah"].joints and hall["Norm"].properties["clip"] == "clap"
    assert hall.at("Bob").position == (4.0, 0.0, -2.0)


def test_the_door_is_open_before_a_cyclist_gets_there_and_shuts_behind_them(hall):
    (door,) = default_park().locales["lodge"].doors
    rider = Presence(hall.venue.station("Bike", "bike"), RIDER, "Rider")
    velocity = tuple((door.exit.outward((0, 0, -6.0)) - door.exit.position).tolist())
    for tenths in range(50):
        position = tuple(door.exit.outward((0, 0, 31.5 - 0.6 * tenths)).tolist())
        motion = Motion(position, velocity=velocity, time_s=hall.tablet.park_time())
        rider.update(Rider().properties(), motion)
        hall.park.run(0.1)
        assert tenths > 15 or hall.level("door") == 0.0
    assert hall.level("door") == 1.0
    rider.update(Rider().properties(), Motion((2.5, 0.0, -8.0), parent=Parent("lodge")))
    hall.park.until(lambda: hall.level("door") == 0.0, 20)
