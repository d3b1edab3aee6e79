"""Editing a clip, and the finger on its film."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from avatars_hanim.posing import MAX_KEYS, MAX_SKETCH_S, Key, Sketch
from handheld_app.library.draft import Draft, Origin
from handheld_app.library.film import DP_PER_S, KEY_DP, Film

UNTURNED = (0.0, 0.0, 0.0, 1.0)


def pose(letter):
    return Key(0.0, {letter: UNTURNED})


def draft_of(letters):
    draft = Draft()
    for letter in letters:
        draft.add(pose(letter))
    return draft


def opened(times_s):
    draft, sketch = Draft(), Sketch(Key(t, {str(n): UNTURNED}) for n, t in enumerate(times_s))
    draft.begin(Origin("id", sketch, "hash", loops=False, own=False))
    return draft


def story(draft):
    return " ".join(f"{''.join(key.joints)}{key.time_s:g}" for key in draft.keys)


@pytest.mark.parametrize(
    ("edit", "after", "selected"),
    [
        (lambda draft: draft.add(pose("d")), "a0 b1 c2 d3", None),
        (lambda draft: draft.replace(1, pose("d")), "a0 d1 c2", 1),
        (lambda draft: draft.duplicate(1), "a0 b1 b2 c3", 2),
        (lambda draft: draft.delete(0), "b0 c1", None),
        (lambda draft: draft.delete(1), "a0 c1", None),
        (lambda draft: draft.move(1, 1.43), "a0 b1.4 c2", 1),
        (lambda draft: draft.move(1, 2.01), "a0 c2 b2.1", 2),
        (lambda draft: draft.move(2, -0.5), "c0 a0.5 b1.5", 0),
        (lambda draft: draft.move(2, 1e6), "a0 b1 c600", 2),
        (lambda draft: draft.begin(), "", None),
    ],
)
def test_each_edit_does_what_it_says_and_can_be_undone(edit, after, selected):
    draft = draft_of("abc")
    edit(draft)
    assert (story(draft), draft.selected) == (after, selected)
    draft.undo()
    assert story(draft) == "a0 b1 c2"


def test_undoing_a_new_clip_brings_back_its_loop():
    draft = opened([0.0, 1.0])
    draft.loops = True
    draft.begin()
    draft.undo()
    assert draft.loops


def test_undoing_a_new_clip_brings_back_where_the_old_one_came_from():
    draft = opened([0.0, 1.0])
    assert not draft.unsaved
    draft.delete(0)
    draft.begin()
    draft.undo()
    assert (draft.origin.entry_id, draft.unsaved) == ("id", True)
    draft.undo()
    assert not draft.unsaved


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.sampled_from([[0.05 * n for n in range(MAX_KEYS - 2)], [0.3, 598.7], [0.0]]),
    st.lists(st.tuples(st.integers(0, 2), st.integers(0, 200), st.floats(-700, 700)), max_size=12),
)
def test_no_edit_breaks_a_clips_limits_and_no_pictures_overlap(times_s, edits):
    draft = opened(times_s)
    for what, index, time_s in edits:
        index %= len(draft.keys)
        if what == 0:
            draft.move(index, time_s)
        elif what == 1 and draft.has_room:
            draft.duplicate(index)
        elif len(draft.keys) > 1:
            draft.delete(index)
    assert len(draft.keys) <= MAX_KEYS and draft.duration_s <= MAX_SKETCH_S
    assert all(b - a >= KEY_DP for a, b in itertools.pairwise(Film(draft).places_dp))


def test_the_film_follows_the_finger_and_stops_at_its_ends():
    film = Film(draft_of("abc"))
    film.down(0.0)
    film.move(-1.5 * DP_PER_S)
    assert (film.scrubbing, film.time_s) == (True, pytest.approx(1.5))
    film.move(-9 * DP_PER_S)
    assert film.time_s == 2.0
    assert (film.up(), film.scrubbing) == (None, False)


def test_a_shaky_tap_is_still_a_tap_and_only_the_selected_key_can_be_carried():
    draft = draft_of("abc")
    film = Film(draft)
    film.down(DP_PER_S + 10)
    film.move(DP_PER_S + 14)
    assert film.up() == 1
    draft.selected = 1
    film.down(DP_PER_S)
    film.move(2.5 * DP_PER_S)
    assert story(draft) == "a0 b1 c2"
    film.up()
    assert (story(draft), film.time_s) == ("a0 c2 b2.5", 2.5)


def test_a_key_held_at_the_edge_travels_along_a_long_clip():
    draft = draft_of("abcdefghij")
    film, draft.selected = Film(draft), 0
    film.down(0.0)
    film.move(150.0)
    for _ in range(100):
        film.creep(half_width_dp=158.0, elapsed_s=0.05)
    film.up()
    assert "".join(name for key in draft.keys for name in key.joints) == "bcdefghija"
