"""What is made, and baked, again after each kind of change."""

import numpy as np
import pytest

from wall_renderer.buildings import store
from wall_renderer.buildings.catalogue import SIGHT, Entry, Family
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Exhibit, Painting, Piece, copies_at
from wall_renderer.scenery.shapes import Look, box


@pytest.fixture
def work(tmp_path, monkeypatch):
    """A list of all that is made or baked, with a cache of its own."""
    done, bake = [], store.bake
    monkeypatch.setenv("GREENWAY_CACHE", str(tmp_path))
    monkeypatch.setattr(store, "bake", lambda *given: done.append("baked") or bake(*given))
    return done


def sign(mark):
    pixels = np.full((150, 300, 3), 100, dtype=np.uint8)
    pixels[0, mark] = 255
    return pixels


def huts(work, park_key, heights_m=(3, 3)):
    def entry(number, height_m):
        def make():
            work.append("made")
            corners = np.array([[(0.0, 0, 2), (1, 0, 2), (1, 1, 2)]])
            painting = Painting(sign(number), corners, corners[..., :2])
            return Exhibit((Piece((Look(box(2, height_m, 2, Colour.WOOD)),)),), (painting,)), SIGHT

        return Entry(make, copies_at((10 * number, 0, 0)))

    work.clear()
    entries = tuple(entry(*pair) for pair in enumerate(heights_m))
    return list(store.load_family(Family("huts", (), entries), park_key))


def test_huts_that_differ_only_in_their_signs_share_one_baking(work):
    first, second = huts(work, "park")
    assert work.count("baked") == 1
    assert first.baked is second.baked
    assert (np.asarray(second.pictures[0].read()) == sign(1)).all()


def test_a_warm_start_makes_nothing_and_another_park_bakes_only_what_differs(work):
    huts(work, "park")
    huts(work, "park")
    assert work == []
    huts(work, "another park", heights_m=(3, 4))
    assert sorted(work) == ["baked", "made", "made"]


@pytest.mark.parametrize("files", ["exhibits-*.zip", "baked-*.zip", "picture-*.zip"])
def test_a_damaged_file_is_made_anew(work, tmp_path, files):
    light_map = huts(work, "park")[1].read_surfaces().light_map
    for file in tmp_path.glob(files):
        file.write_bytes(file.read_bytes()[:200])
    after = huts(work, "park")[1]
    assert (after.read_surfaces().light_map == light_map).all()
    assert (np.asarray(after.pictures[0].read()) == sign(1)).all()
    assert "made" in work


def test_with_no_cache_to_write_nothing_is_baked_twice(work, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("GREENWAY_CACHE", str(tmp_path / "file" / "cache"))
    for hut in huts(work, "park"):
        assert len(hut.read_surfaces().triangles)
        assert hut.pictures[0].read().size == (300, 150)
    assert sorted(work) == ["baked", "made", "made"]
