"""Packets and patterns, as OSC 1.0 defines them."""

import contextlib
import fnmatch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from network_layer.doors.osc.packets import Message, read_packet
from network_layer.doors.osc.patterns import Pattern
from tests.network_layer.osc.desk import bundle, message

AT_S = 1_800_000_000.5


def test_the_two_messages_that_the_specification_spells_out():
    frequency = bytes.fromhex("2f6f7363696c6c61746f722f342f6672657175656e637900 2c660000 43dc0000")
    assert read_packet(frequency) == [Message("/oscillator/4/frequency", (440.0,))]
    (foo,) = read_packet(
        bytes.fromhex(
            "2f666f6f00000000 2c69697366660000 000003e8 ffffffff 68656c6c6f000000 3f9df3b6 40b5b22d"
        )
    )
    assert foo.values == (1000, -1, "hello", pytest.approx(1.234), pytest.approx(5.678))


def test_an_inner_bundle_is_never_due_before_its_outer_one():
    a, b, c, d = (message(f"/{letter}") for letter in "abcd")
    packet = bundle(None, a, bundle(AT_S, bundle(AT_S - 9, b), bundle(AT_S + 2, c)), d)
    due = [(each.address, each.due_s) for each in read_packet(packet)]
    assert due == [("/a", 0), ("/b", AT_S), ("/c", AT_S + 2), ("/d", 0)]


def test_a_symbol_is_text_and_an_unknown_type_is_refused_without_a_word_in_the_log(caplog):
    assert read_packet(b"/a\0\0,SI\0hi\0\0")[0].values == ("hi", None)
    with pytest.raises(ValueError, match="'c' is not understood"):
        read_packet(b"/a\0\0,ci\0\0\0\0x\0\0\0\1")
    assert not caplog.records


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.integers(0, 100), st.binary(max_size=6), st.integers(0, 6))
def test_a_damaged_packet_is_read_or_refused(at, damage, length):
    packet = bundle(AT_S, message("/a", 1, 2.0, "three", b"four"), bundle(None, message("/b")))
    with contextlib.suppress(ValueError):
        messages = read_packet(packet[:at] + damage + packet[at + length :])
        assert all(each.address.startswith("/") for each in messages)


@pytest.mark.parametrize(
    ("pattern", "matched"),
    [
        ("?_knee", "l_knee r_knee"),
        ("*knee*", "l_knee r_knee"),
        ("{l,r}_{hip,knee}", "l_knee r_knee l_hip"),
        ("[!a-k]_*p", "l_hip"),
        ("v[b-d][1-3]", "vc2"),
        ("[x-]", "-"),  # A minus sign at the end has no special meaning.
        ("[a!]", "!"),  # Nor has an exclamation point after the start.
        ("L_{,KNEE}*", "l_knee l_hip"),
        ("l_kne", ""),
    ],
)
def test_wildcards(pattern, matched):
    names = ["l_knee", "r_knee", "l_hip", "vc2", "vc4", "-", "!"]
    assert list(filter(Pattern(pattern).matches, names)) == matched.split()


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(["a", "b", "*", "?", "[ab]", "[!a]", "[b-c]"]), max_size=6),
    st.text("abc", max_size=6),
)
def test_wildcards_agree_with_the_shells(pieces, name):
    pattern = "".join(pieces)
    assert Pattern(pattern).matches(name) == fnmatch.fnmatchcase(name, pattern)


def test_a_pattern_that_would_make_a_search_backtrack_for_years_is_answered():
    assert not Pattern("*a" * 15 + "*b").matches("a" * 200)
    for wrong in ("{a,b", "a]", "{" + "a," * 40 + "}"):
        with pytest.raises(ValueError, match=r"no partner|at most"):
            Pattern(wrong)
