"""One lodge for all venues, over links with 150 ms of delay and 5% loss."""

import numpy as np
import pytest

from avatars_hanim import cast_figure, standing_pose
from avatars_hanim.acting import acted
from network_layer import CHARACTER, ROOT
from network_layer.client.partners import set_consent
from network_layer.client.telling import tell
from network_layer.kinds.acting import FINISHED, REFUSED, steps_of
from network_layer.kinds.voices import SAY
from park_world import Spot
from tests.network_layer.simulated_relay import FAR
from tests.park_director.lodge import Lodges


@pytest.fixture
def halls():
    park = Lodges(FAR)
    return park.open("oslo"), park.open("lyon", fast_s=40.0)


def homes(hall):
    return [each.home for each in hall.tablet.objects(CHARACTER)]


def pose_at(station, figure_id, time_s):
    figure, thing = cast_figure("guide"), station.get(figure_id)
    root = Spot(thing.motion.position, thing.motion.heading_rad)
    base = standing_pose(figure, np.zeros(1))
    base = type(base)(base.rotations[0], base.root_offset[0])
    return acted(figure, base, root, steps_of(thing), time_s, lambda _: None, 1.0).pose.rotations


def test_two_venues_show_the_same_action_at_the_same_time_and_a_latecomer_sees_it_halfway(halls):
    oslo, lyon = halls
    bob = oslo["Bob"].id
    lyon.park.run(5.0)  # The error in its first reading of the park clock is slewed away.
    lyon.tell("Bob, bow")
    lyon.park.until(lambda: "bow" in lyon.steps("Bob"))
    bow = lyon.steps("Bob")["bow"]
    halfway_s = (bow.starts_s + bow.ends_s) / 2
    lyon.park.until(lambda: lyon.tablet.park_time() > halfway_s - 0.1)
    walls = [hall.venue.station("Late wall", "wall") for hall in halls]

    stations = oslo.tablet, lyon.tablet, *walls
    assert all(steps_of(station.get(bob)) == [bow] for station in stations)
    times_s = [station.park_time() for station in stations]
    assert times_s == pytest.approx([halfway_s] * 4, abs=0.2) and np.ptp(times_s) < 0.06
    poses = [pose_at(station, bob, station.park_time()) for station in stations]
    bowed = np.abs(poses[0] - pose_at(oslo.tablet, bob, bow.starts_s)).max()
    assert bowed > 0.08 and np.ptp(poses, axis=0).max() < bowed / 10


@pytest.mark.long
def test_another_venues_character_greets_a_resident_and_hands_on_the_leaders_glass(halls):
    oslo, lyon = halls
    lyon.add("Ann", 2.2, -3.5)
    lyon.do("Ann, shake hands with Bob")
    lyon.do("Ann, drink from the green glass and give it to Bob")
    lyon.park.run(1.0)
    assert (oslo.holder("green"), oslo.level("green")) == ("Bob", 0.0)
    lyon.do("Bob, give the green glass to Ann")
    lyon.do("Ann, put the green glass on the table")
    lyon.park.run(1.0)
    assert oslo.at("green").position[1] == pytest.approx(0.75) and not oslo.holder("green")


@pytest.mark.long
def test_characters_of_two_venues_never_take_one_chair(halls):
    for hall, name, x in zip(halls, ("Ann", "Cy"), (2.0, 3.0), strict=True):
        hall.add(name, x, -3.0)
    told = zip(halls, ("Ann", "Cy"), strict=True)
    both = [tell(hall.tablet, f"{name}, sit on Bob's chair") for hall, name in told]
    assert sorted(halls[0].end_of(each).outcome for each in both) == [FINISHED, REFUSED]


@pytest.mark.long
def test_any_venues_tablet_steers_a_resident_and_the_asker_is_told(halls):
    _, lyon = halls
    going = lyon.tell("Bob, go to the kitchen")
    lyon.park.until(lambda: ROOT in lyon["Bob"].holders)
    stick = lyon.tablet.acquire(lyon["Bob"].id, [ROOT])
    assert lyon.end_of(going, 5).text == "Someone is moving Bob by hand." and stick.held


def test_a_residents_words_reach_its_home_only_if_that_venue_hears_text(halls):
    oslo, lyon = halls
    heard = {hall: [] for hall in halls}
    for hall, events in heard.items():
        hall.tablet.listen(events.append)
    lyon.do('Bob, say "rhubarb"')
    assert [each.details["text"] for each in heard[lyon] if each.kind == SAY] == ["rhubarb"]
    assert heard[oslo] and "rhubarb" not in repr(heard[oslo])
    set_consent(oslo.tablet, hears_text=True)
    lyon.do('Bob, say "custard"')
    assert "custard" in repr(heard[oslo])


def test_the_lodge_goes_on_as_it_was_when_its_leader_is_cut_off_and_is_one_again_after(halls):
    oslo, lyon = halls
    lyon.do("Sarah, pick up the red glass")
    lyon.park.run(1.5)
    oslo.venue.bus.cut()
    lyon.park.until(lambda: homes(lyon) == [lyon.tablet.venue] * 5, 9)
    lyon.park.run(1.0)
    assert (lyon.holder("red"), lyon.seat("Sarah")) == ("Sarah", "lodge/chair-1")
    lyon.do("Sarah, put the red glass on the table")

    oslo.venue.bus.mend()
    lyon.park.until(lambda: homes(oslo) == ["@lyon"] * 5, 15)
    lyon.park.run(2.0)
    assert homes(lyon) == [lyon.tablet.venue] * 5 and oslo.holder("red") is None
