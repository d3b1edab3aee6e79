from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from park_world import Brief, BriefError, PathBrief, PlaceBrief
from park_world.cache import VERSIONS_KEPT, cached, digest
from park_world.fields import Grid
from park_world.packing import pack_brief, unpack_brief
from tests.park_world.yard import site, yard

BRIEF = Brief(
    7,
    Grid(np.arange(9.0).reshape(3, 3), (-50.0, -50.0), 50.0),
    (PathBrief("Ring", ((0.0, 1.0), (20.0, 3.0)), 5.0),),
    (PlaceBrief("tea", "plaza-cafe", (4.0, 5.0), 0.0, "Çay"), PlaceBrief("x", "folly", (1.0, 2.0))),
    (3.0, 4.0),
)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("GREENWAY_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def unwanted():
    raise AssertionError("it was made again")


def test_a_park_comes_back_from_the_cache_as_it_was_made(folder):
    made = cached("yard", BRIEF, ["park_world/park.py"], lambda: yard(site()))
    kept = cached("yard", BRIEF, ["park_world/park.py"], unwanted)
    assert kept is not made and digest(kept) == digest(made)
    assert kept.move("park", (0, 1, 40), (0, -40), 0.4) == made.move(
        "park", (0, 1, 40), (0, -40), 0.4
    )


def test_another_recipe_or_changed_code_makes_it_anew(folder, tmp_path):
    code = tmp_path / "code.py"
    code.write_text("one")
    assert cached("thing", BRIEF, [str(code)], lambda: 1) == 1
    assert cached("thing", replace(BRIEF, seed=8), [str(code)], lambda: 2) == 2
    code.write_text("two")
    assert cached("thing", BRIEF, [str(code)], lambda: 3) == 3


@pytest.mark.parametrize("share", [0.0, 0.1, 0.5, 0.95])
@pytest.mark.parametrize("cut", [True, False])
def test_a_damaged_file_is_made_anew(folder, share, cut):
    cached("thing", 0, [], lambda: np.arange(2000))
    (file,) = folder.glob("*.zip")
    content, at = file.read_bytes(), int(share * file.stat().st_size)
    file.write_bytes(content[:at] + (b"" if cut else b"\xff" * 200 + content[at + 200 :]))
    assert cached("thing", 0, [], lambda: "new") == "new"


def test_a_file_that_a_flipped_bit_marks_as_encrypted_is_made_anew(folder):
    cached("thing", 0, [], lambda: 1)
    (file,) = folder.glob("*.zip")
    content = bytearray(file.read_bytes())
    content[content.index(b"PK\x01\x02") + 8] |= 1  # the flags, in a ZIP's central directory
    file.write_bytes(content)
    assert cached("thing", 0, [], lambda: "new") == "new"


def test_the_folder_does_not_grow_for_ever(folder):
    for number in range(VERSIONS_KEPT + 3):
        cached("thing", number, [], lambda: 0)
    assert len(list(folder.glob("*.zip"))) == VERSIONS_KEPT


def test_small_versions_do_not_push_out_a_large_one(folder):
    cached("thing", "large", [], lambda: np.ones(10_000))
    for number in range(2 * VERSIONS_KEPT):
        cached("thing", number, [], lambda: 0)
    assert len(cached("thing", "large", [], lambda: ())) == 10_000


def test_a_folder_that_cannot_be_written_only_costs_time(folder, caplog):
    folder.write_text("a file in the way")
    assert cached("thing", 0, [], lambda: 5) == 5
    assert "cannot be written" in caplog.text


@pytest.mark.parametrize("brief", [Brief(), BRIEF])
def test_a_brief_travels_whole(brief):
    assert digest(unpack_brief(pack_brief(brief))) == digest(brief)


@given(st.integers(0, len(pack_brief(BRIEF)) - 5))
def test_a_brief_that_is_cut_short_is_refused_or_whole(length):
    try:
        assert digest(unpack_brief(pack_brief(BRIEF)[:length])) == digest(BRIEF)
    except BriefError as error:
        assert "park" in str(error)


def test_a_brief_from_a_later_release_asks_for_an_upgrade():
    with pytest.raises(BriefError, match="format version 9: upgrade"):
        unpack_brief(b"GWPARK\x09")
