"""What curators have figures do, and the mistakes that are found as a file is read."""

import math

import pytest

from park_director.life import life_registry
from park_director.physics.live import with_physics_words
from park_director.scenarios import ScenarioError, read_text
from tests.park_director.life.park import Park

HOST = "version 1\nrecruit a walker near the museum as the host\n"


@pytest.mark.parametrize(
    ("line", "mistake"),
    [
        (f'the host says "{"blah " * 70}"', "characters at a time, not 349"),
        ('the host says " "', "characters at a time, not 0"),
        ("the host waits 3 s", 'Write "wait 3 s"'),
        ("recruit a visitor near the museum as fan", "a visitor cannot have a role"),
        ("bring on a visitor at the museum as fan", "a visitor cannot have a role"),
        ('when "skitles" are down: finish', 'Did you mean "skittles"'),
        ('tidy "everything"', "It has: path cones"),
    ],
)
def test_what_could_never_be_done_names_its_line(line, mistake):
    with pytest.raises(ScenarioError, match=f"line 3: .*{mistake}"):
        read_text(HOST + line, "play", with_physics_words(life_registry()))


@pytest.mark.long
def test_walkers_who_leave_their_routine_stand_and_cheer_and_then_walk_on():
    park = Park(30)
    park.run(5)
    park.load("for each walker\nleave my routine\nstop\ncheer\nwait 6 s\nresume my routine")
    walkers = [f for f in park.life.figures.by_id.values() if f.person.sorts[0] == "walker"]

    def gone_m(seconds):
        before = [park.where(each).xz for each in walkers]
        park.run(seconds)
        return [math.dist(xz, park.where(f).xz) for xz, f in zip(before, walkers, strict=True)]

    park.run(2)
    assert max(gone_m(3)) < 0.3 and {each.properties["clip"] for each in walkers} == {"cheer"}
    assert min(gone_m(8)) > 2


@pytest.mark.long
def test_a_loop_of_speech_does_not_flood_the_venues():
    park = Park(30)
    park.run(1)
    park.load('for each passer-by\nevery 0.1 s: say "Hello"')
    assert 10 < sum(len(park.life.figures.said) for _ in park.ticks(5)) <= 22
