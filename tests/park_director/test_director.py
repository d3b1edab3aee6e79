import itertools
import math

import pytest

from character_data import Figure, pack_figure, standard_skeleton
from network_layer import CHARACTER, RIDER, Character, Motion, Presence, Rider, content_hash
from park_director import Director, Listing
from park_world import default_park
from tests.network_layer.simulation import SimulatedVenue

PLAIN, DETAILED = (pack_figure(Figure("", standard_skeleton(loa), ())) for loa in (1, 2))
BENT = (0.6, 0.0, 0.0, 0.8)


class Stage:
    def __init__(self):
        self.venue = SimulatedVenue()
        self.tablet = self.venue.station("Tablet")
        self.station = self.venue.station("Director", "director")

    def open_with(self, *listings):
        self.director = Director(self.station, default_park(), listings)
        self.venue.until(lambda: self.director.step() or self.director.cast_is_in_place)
        self.venue.advance(0.1)
        return {thing.name: thing for thing in self.tablet.objects(CHARACTER)}

    def ride(self, rider, position, **properties):
        for _ in range(5):
            motion = Motion(position, velocity=(0.01, 0, 0), time_s=self.tablet.park_time())
            rider.update(Rider(**properties).properties(), motion)
            self.director.step()
            self.venue.advance(0.1)


@pytest.fixture
def stage():
    return Stage()


def test_the_venues_characters_stand_apart_on_the_ground_with_their_figures(stage):
    cast = stage.open_with(*(Listing(f"Figure {n}", PLAIN) for n in range(30)))

    positions = [thing.motion.position for thing in cast.values()]
    assert len(positions) == 30
    assert min(itertools.starmap(math.dist, itertools.combinations(positions, 2))) > 0.8
    for x, y, z in positions:
        assert y == pytest.approx(default_park().grounded((x, z))[1], abs=0.01)
    assert stage.venue.result(stage.tablet.download(Character.of(cast["Figure 0"]).figure)) == PLAIN


def test_a_new_day_keeps_what_operators_did_and_follows_changes_to_the_list(stage):
    guide = stage.open_with(Listing("Guide", PLAIN), Listing("Leaver", PLAIN))["Guide"]
    stage.tablet.create(CHARACTER, "Guest", Motion(), kept=True)
    stage.venue.result(stage.tablet.change(guide.id, {}, {"l_elbow": BENT}, Motion((1, 2, 3))))

    cast = stage.open_with(Listing("Guide", DETAILED))
    assert sorted(cast) == ["Guest", "Guide"]
    assert cast["Guide"].motion.position == (1, 2, 3)
    assert cast["Guide"].joints["l_elbow"] == pytest.approx(BENT)
    assert Character.of(cast["Guide"]).figure == content_hash(DETAILED)

    moved = stage.open_with(Listing("Guide", DETAILED, (5.0, 6.0), 1.0))["Guide"].motion
    assert (moved.position[::2], moved.heading_rad) == ((5, 6), 1)


def test_a_guest_who_is_later_listed_does_not_appear_twice(stage):
    guest = stage.venue.result(stage.tablet.create(CHARACTER, "Guest", Motion(), kept=True))
    stage.venue.advance(0.1)
    stage.open_with(Listing("guest", PLAIN))
    assert [thing.id for thing in stage.tablet.objects(CHARACTER)] == [guest]


def test_a_character_watches_a_rider_go_by_and_waves_to_a_bell(stage):
    guide = stage.open_with(Listing("Guide", PLAIN))["Guide"]
    rider = Presence(stage.venue.station("Bike", "bike"), RIDER, "Rider")
    x, y, z = guide.motion.position

    def doing():
        return Character.of(stage.tablet.get(guide.id))

    stage.ride(rider, (x + 40, y, z))
    assert not doing().watching
    stage.ride(rider, (x + 14, y, z))
    assert (doing().watching, doing().waved_at_s) == (rider.id, 0)
    rang_s = stage.tablet.park_time()
    stage.ride(rider, (x + 14, y, z), bell_at_s=rang_s)
    assert doing().waved_at_s == pytest.approx(rang_s, abs=0.3)
    stage.ride(rider, (x - 40, y, z))
    assert not doing().watching


def test_a_character_in_an_operators_hands_ignores_riders(stage):
    guide = stage.open_with(Listing("Guide", PLAIN))["Guide"]
    stage.tablet.acquire(guide.id, ["l_knee"])
    rider = Presence(stage.venue.station("Bike", "bike"), RIDER, "Rider")
    stage.ride(rider, guide.motion.position, bell_at_s=stage.tablet.park_time())

    doing = Character.of(stage.tablet.get(guide.id))
    assert (doing.watching, doing.waved_at_s) == ("", 0)


def test_a_hub_that_comes_back_with_an_empty_store_gets_the_cast_again(stage):
    guide = stage.open_with(Listing("Guide", PLAIN))["Guide"]
    stage.venue.result(stage.tablet.change(guide.id, {"watching": "a rider who has left"}))
    stage.venue.advance(0.1)
    stage.director.step()  # The hub dies before it can answer this.
    stage.venue.restart_hub()

    for _ in range(30):
        stage.venue.advance(0.1)
        stage.director.step()
    assert [thing.name for thing in stage.tablet.objects(CHARACTER)] == ["Guide"]
