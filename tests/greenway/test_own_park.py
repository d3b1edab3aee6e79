"""A venue's own height map, paths and places."""

import json
from contextlib import closing

import numpy as np
import pytest
from PIL import Image

from greenway.errors import InputError
from greenway.parks import venue_park
from greenway.running.opening import open_park
from greenway.venue.height_map import read_height_map
from greenway.venue.reading import read_venue
from network_layer import Motion, Parent, WorldObject, content_hash
from network_layer.client.parks import BUILT_IN
from network_layer.hub.store import Store

VENUE = """
[park]
height_map = "hills.png"
side_m = 400
lowest_m = 0
highest_m = 20

[[park.paths]]
points = [[-100, -100], [100, -100], [100, 100], [-100, 100], [-100, -100]]

[[park.places]]
name = "Lodge"
position = [0, 40]

[[park.places]]
name = "old-oak"
title = "Die alte Eiche"
position = [40, -60]
"""
STEPS = np.linspace(0, 1, 65)
RAMP = np.tile(0.25 + 0.5 * STEPS, (65, 1))  # it rises to the right


def saved(path, shares, bits=16):
    levels, kind = (65535, np.uint16) if bits == 16 else (255, np.uint8)
    Image.fromarray(np.rint(shares * levels).astype(kind)).save(path)
    return path


@pytest.fixture
def venue_file(tmp_path):
    saved(tmp_path / "hills.png", RAMP)
    (tmp_path / "venue.toml").write_text(VENUE)
    return tmp_path / "venue.toml"


@pytest.mark.parametrize("suffix", ["png", "tif", "pgm"])
@pytest.mark.parametrize(("bits", "within_m"), [(16, 0.002), (8, 0.3)])
def test_black_is_lowest_white_is_highest_and_the_top_is_north(tmp_path, suffix, bits, within_m):
    shares = 0.75 * STEPS[None] + 0.25 * STEPS[:, None]
    grid = read_height_map(saved(tmp_path / f"a.{suffix}", shares, bits), 200, -10, 70)
    corners = [grid.at(x, z) for x, z in ((-100, -100), (100, -100), (-100, 100), (100, 100))]
    assert corners == pytest.approx([-10, 50, 10, 70], abs=within_m)


def test_eight_bits_give_a_slope_and_not_a_staircase(tmp_path):
    gentle = np.tile(np.linspace(0.5, 0.55, 65), (65, 1))
    grid = read_height_map(saved(tmp_path / "a.png", gentle, bits=8), 128, 0, 100)
    assert np.diff(grid.values[30, 8:-8]) == pytest.approx(5 / 64, rel=0.3)


@pytest.mark.parametrize("size", [(300, 100), pytest.param((3000, 1000), marks=pytest.mark.long)])
def test_grey_saved_as_colour_and_an_oblong_picture_are_taken(tmp_path, size):
    Image.new("RGB", size, (51, 51, 51)).save(tmp_path / "a.png")
    grid = read_height_map(tmp_path / "a.png", 500, 0, 100)
    assert grid.side_m == pytest.approx(500) and grid.values == pytest.approx(20, abs=0.01)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:90]), "damaged or cut short"),
        (lambda path: path.write_bytes(b""), "is not a PNG"),
        (lambda path: path.unlink(), "No such file"),
        (lambda path: Image.new("RGB", (9, 9), "green").save(path), "in colour"),
        (lambda path: Image.new("L", (1, 1)).save(path), "1x1 pixels"),
        (lambda path: Image.new("1", (9000, 9)).save(path), "from 2 to 8193"),
        (lambda path: Image.new("F", (9, 9)).save(path, "TIFF"), "save it as 16-bit"),
    ],
)
def test_a_bad_height_map_is_refused_by_name(command, venue_file, spoil, cause):
    spoil(venue_file.with_name("hills.png"))
    status, out, error = command("check", venue_file)
    assert (status, out) == (2, "")
    assert "line 3: park.height_map" in error and "hills.png" in error and cause in error


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("[0, 40]", "[0, 900]", "lodge"),
        ("[0, 40]", "[0]", "line 13: park.places[0].position"),
        ('"old-oak"', '"old oak"', "line 16: park.places[1].name"),
        ('title = "Die alte Eiche"', 'kind = "musem"', 'Did you mean "museum"'),
        ('"old-oak"', '"obelisk-2"', 'write kind = "obelisk"'),
        ("highest_m = 20", "highest_m = 0", "line 6: park.highest_m"),
        ("[[park.paths]]", "[park.paths]", "start each entry with [[park.paths]]"),
        ('height_map = "hills.png"', "", "park.side_m has no use without"),
    ],
)
def test_a_park_that_cannot_be_built_is_refused_with_the_cause(venue_file, old, new, said):
    venue_file.write_text(VENUE.replace(old, new))
    with pytest.raises(InputError) as refusal:
        venue_park(read_venue(venue_file))
    assert said in str(refusal.value) and "venue.toml" in str(refusal.value)


def test_a_venue_has_its_own_ground_and_a_rider_reaches_its_own_places(command, venue_file):
    status, out, _ = command("places", venue_file, "--json")
    places = {place["name"]: place for place in json.loads(out)["places"]}
    assert status == 0 and all(place["reachable"] for place in places.values())
    assert (places["lodge"]["locale"], places["lodge"]["site"]) == ("lodge", [0, 40])
    assert (places["old-oak"]["locale"], places["old-oak"]["title"]) == ("park", "Die alte Eiche")
    heights = venue_park(read_venue(venue_file)).land.heights
    assert heights.at(160.0, 160.0) == pytest.approx(10 + 10 * 160 / 400, abs=0.1)


def kept(store, name, position, locale="park"):
    motion = Motion(position, parent=Parent(locale))
    store.save(WorldObject(name, "character", name, store.venue, None, motion, {"a": 1}, {}))


def test_what_was_kept_stands_on_the_ground_of_a_new_park(venue_file):
    with closing(Store(":memory:")) as store:
        open_park(store, read_venue(None))
        kept(store, "on-a-hill", (160.0, 55.0, 160.0))
        kept(store, "far-out", (700.0, 5.0, 0.0))
        kept(store, "indoors", (1.0, 0.0, 1.0), "museum")
        open_park(store, read_venue(venue_file))
        park = venue_park(read_venue(venue_file))
        assert len(store.objects()) == 3
        for thing in store.objects():
            position = thing.motion.position
            assert thing.motion.parent.name == "park" and thing.properties == {"a": 1}
            assert park.outdoors.standing_room(position) == pytest.approx(position)


def test_a_kept_model_rests_on_the_new_ground_by_its_lowest_point(venue_file):
    with closing(Store(":memory:")) as store:
        open_park(store, read_venue(None))
        motion, table = Motion((160.0, 55.0, 160.0)), {"foot_m": -3.0}
        store.save(WorldObject("ball", "model", "Ball", store.venue, None, motion, table, {}))
        open_park(store, read_venue(venue_file))
        (ball,) = store.objects()
        assert ball.motion.position == pytest.approx((160, 14 + 3, 160), abs=0.1)


def test_a_venue_whose_height_map_is_damaged_opens_the_park_that_it_last_had(venue_file, caplog):
    with closing(Store(":memory:")) as store, closing(Store(":memory:")) as new_store:
        open_park(store, read_venue(venue_file))
        own = store.park
        venue_file.with_name("hills.png").write_bytes(b"\x89PNG")
        open_park(store, read_venue(venue_file))
        open_park(new_store, read_venue(venue_file))
        assert store.park == own != new_store.park
        assert new_store.park.hash == content_hash(BUILT_IN)
    assert caplog.text.count("hills.png") == 2 and "that it last had" in caplog.text
