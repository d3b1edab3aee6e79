"""Directors of several venues in one park, and of one venue in several parks."""

import itertools
import math

import pytest

from network_layer import CHARACTER, RIDER, Character, Motion, Rider
from park_director import Director, Listing
from park_director.casting import stands
from tests.handheld_app.test_world import PARK
from tests.network_layer.simulated_relay import FAR, SimulatedPark
from tests.network_layer.simulation import CLEAR, AtOnce, SimulatedVenue

CAST = [Listing(name, b"figure") for name in ("Guide", "Child", "Chef")]
STANDS = [stand.position for stand in stands(PARK)]


class Plaza:
    def __init__(self, link=CLEAR):
        self.park, self.directors, self.venues = SimulatedPark(link=link), [], {}

    def open(self, name, listings=CAST):
        venue = self.venues[name] = self.park.venue(name)
        self.directors.append(Director(venue.station("Director", "director"), PARK, listings))
        return venue.station("Tablet")

    def run(self, seconds):
        for _ in range(round(seconds / 0.1)):
            for director in self.directors:
                director.step()
            self.park.advance(0.1)


@pytest.fixture(autouse=True)
def ways_at_once(monkeypatch):
    monkeypatch.setattr("park_director.returning.ThreadPoolExecutor", AtOnce)


def places(station, home=None):
    things = (each for each in station.objects(CHARACTER) if home in (None, each.home))
    return {each.id: each.motion.position for each in things}


def least_gap_m(station):
    return min(itertools.starmap(math.dist, itertools.combinations(places(station).values(), 2)))


@pytest.mark.parametrize("link", [CLEAR, FAR], ids=["near", "far"])
def test_casts_move_apart_once_and_the_first_venues_stays(link):
    plaza = Plaza(link)
    first, *others = (plaza.open(name) for name in ("oslo", "lyon", "leeds"))
    plaza.run(8)
    settled = places(first)
    assert len(settled) == 9 and least_gap_m(first) > 0.8
    assert sorted(places(first, first.venue).values()) == sorted(STANDS[:3])
    assert all(places(other) == settled for other in others)

    plaza.venues["oslo"].close()
    plaza.run(4)
    assert len(places(others[0])) == 6 and places(others[0]).items() <= settled.items()


def test_one_that_is_held_waits_and_one_that_the_file_placed_never_moves():
    plaza = Plaza()
    oslo = plaza.open("oslo", CAST[:2])
    lyon = plaza.open("lyon", [Listing("Statue", b"figure", STANDS[0][::2])])
    plaza.run(0.7)
    guide = plaza.park.result(oslo.find("Guide"))
    hold = oslo.acquire(guide.id, ["l_elbow"])
    plaza.run(4)
    assert least_gap_m(oslo) < 0.01

    hold.release()
    plaza.run(3)
    assert least_gap_m(oslo) > 0.8
    assert [place[::2] for place in places(lyon, lyon.venue).values()] == [STANDS[0][::2]]


def test_characters_notice_every_visitor_but_no_empty_bike(caplog):
    plaza = Plaza()
    oslo, lyon = plaza.open("oslo", CAST[:1]), plaza.open("lyon", [])
    watched = []
    for station, stage in ((oslo, "free"), (lyon, "riding")):
        made = station.create(RIDER, "Bike", Motion(STANDS[1]), Rider(stage=stage).properties())
        plaza.run(2)
        watched.append(Character.of(oslo.objects(CHARACTER)[0]).watching)
    assert watched == ["", made.result()]
    assert "refused" not in caplog.text


def test_a_character_is_placed_only_in_a_park_where_it_has_not_been():
    venue = SimulatedVenue()
    tablet, station = venue.station("Tablet"), venue.station("Director", "director")
    # As stores have had it from the start: the file's x, z and heading, and one park.
    listed = {"listed_place": [None, None, None, "own"], "listed_figure": ""}
    guide = venue.result(tablet.create(CHARACTER, "Guide", Motion(), listed, kept=True))

    def is_placed_on_opening(park_hash, listing=CAST[0]):
        venue.result(tablet.change(guide, motion=Motion((1, 2, 3))))
        station.park, director = park_hash, Director(station, PARK, [listing])
        venue.until(lambda: director.step() or director.cast_is_in_place)
        venue.advance(0.1)
        return tablet.get(guide).motion.position != (1, 2, 3)

    days = [is_placed_on_opening(park) for park in ("own", "relay", "own", "relay")]
    assert days == [False, True, False, False]
    moved = Listing("Guide", b"figure", (5.0, 6.0))
    assert [is_placed_on_opening(park, moved) for park in ("own", "relay")] == [True, True]
