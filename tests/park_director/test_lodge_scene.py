"""The scene of section 8 of "Smart Avatars in JackMOO", from the example's typed commands."""

import itertools
import math

import pytest

from network_layer import CHARACTER
from network_layer.kinds.acting import FINISHED, steps_of
from network_layer.kinds.voices import SAY
from park_world.plans.places import lodge
from tests.checkout import EXAMPLES
from tests.park_director.lodge import Lodges

SCRIPT = EXAMPLES / "lodge.txt"


class Record:
    """What a station saw at each tick."""

    def __init__(self, hall):
        self.hall, self.steps, self.places, self.said = hall, {}, [], []
        self.green, self.door = [], []  # levels
        hall.park.each_tick = self.note
        hall.tablet.listen(lambda e: e.kind == SAY and self.said.append(e.details["text"]))

    def note(self):
        figures = self.hall.tablet.objects(CHARACTER)
        self.places.append({each.name: self.hall.tablet.placement(each.id) for each in figures})
        self.green.append(self.hall.level("green"))
        self.door.append(self.hall.level("door"))
        for figure in figures:
            for step in steps_of(figure):
                self.steps[figure.name, step.action, step.starts_s] = step

    def of(self, name, *actions):
        chosen = (s for (who, action, _), s in self.steps.items() if who == name)
        return sorted((s for s in chosen if s.action in actions), key=lambda s: s.starts_s)


@pytest.fixture(scope="module")
def scene():
    hall = Lodges().open()
    record = Record(hall)
    for line in SCRIPT.read_text().splitlines():
        if not line.startswith("#"):
            telling = hall.tell(line.rstrip(" &"))
            if not line.endswith("&"):
                answer = hall.end_of(telling)
                assert answer.outcome == FINISHED, (line, answer.text)
    return record


def test_norm_stands_up_and_their_hands_meet(scene):
    (bobs,), (norms,) = scene.of("Bob", "shake_hands"), scene.of("Norm", "shake_hands")
    assert bobs.starts_s < scene.of("Norm", "stand")[0].starts_s < norms.starts_s
    assert bobs.point == norms.point
    assert bobs.starts_s + bobs.amount == pytest.approx(norms.starts_s + norms.amount, abs=1e-3)


def test_sarah_stands_up_and_bows_back(scene):
    (bobs,), (sarahs,) = scene.of("Bob", "bow"), scene.of("Sarah", "bow")
    assert bobs.starts_s <= scene.of("Sarah", "stand")[0].starts_s < sarahs.starts_s
    assert sarahs.target == scene.hall["Bob"].id and not scene.of("Sarah", "shake_hands")


def test_david_gets_to_bed_by_the_ladder(scene):
    done = [step.action for step in scene.of("David", "stand", "go_to", "climb", "sit")]
    assert done == ["sit", "stand", "go_to", "climb", "go_to", "sit"]
    assert scene.hall.seat("David") == "lodge/bed"
    assert scene.hall.at("David").position[1] == pytest.approx(lodge.LOFT_M)


def test_the_waiter_fills_the_glass_that_bob_has_emptied_and_goes_back(scene):
    emptied = scene.green.index(0.0)
    assert max(scene.green[emptied:]) == 1.0
    assert scene.hall["green"].id in [step.target for step in scene.of("Waiter", "pour")]
    assert scene.hall.at("Waiter").position == pytest.approx(scene.places[0]["Waiter"].position)


def test_sarah_waves_as_she_follows_norm_out(scene):
    (wave,), (follow,) = scene.of("Sarah", "wave"), scene.of("Sarah", "follow")
    assert follow.starts_s < wave.starts_s < wave.ends_s < follow.cut_s
    assert scene.of("Norm", "open") and len(scene.said) == 3
    assert {scene.hall.at(name).parent.name for name in ("Norm", "Sarah")} == {"park"}
    assert scene.hall.apart_m("Norm", "Sarah") < 2.0


def test_sarah_keeps_clear_of_the_leaves_while_norm_opens_the_door(scene):
    swinging = [
        p["Sarah"] for p, level in zip(scene.places, scene.door, strict=True) if 0 < level < 0.9
    ]
    assert swinging and all(abs(p.position[0]) > 1.6 or p.position[2] < -1.6 for p in swinging)


def test_norm_does_not_walk_through_the_leaf_that_he_has_opened(scene):
    opened = scene.door.index(1.0)
    inside = [p["Norm"].position for p in scene.places[opened:] if p["Norm"].parent.name == "lodge"]
    leaf_m = lodge.DOOR.width_m / 2
    assert not any(leaf_m < abs(x) < leaf_m + 0.25 and z > -leaf_m for x, _, z in inside)


def test_nobody_jumps_or_walks_through_anybody_or_the_table(scene):
    for before, after in itertools.pairwise(scene.places):
        for name, place in after.items():
            if place.parent == before[name].parent:
                assert math.dist(place.position, before[name].position) < 0.35, name
            if place.parent.name == "lodge":
                assert math.dist(place.position[::2], lodge.TABLE) > lodge.TABLE_RADIUS_M + 0.1
        for one, other in itertools.combinations(after.values(), 2):
            assert one.parent != other.parent or math.dist(one.position, other.position) > 0.4
