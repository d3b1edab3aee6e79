"""Files as curators type and save them, and what they are told of mistakes."""

import xml.etree.ElementTree as ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from park_director.scenarios import ScenarioError, read_file, read_text
from park_director.scenarios.drawing.formats import dot, svg
from tests.park_director.scenarios.stage import Stage, at, words
from tests.park_director.scenarios.test_staging import SCENARIOS

PLAIN = 'version 1\nstate café\n    wait 2 s\n    note "Grüß dich"\n    switch to b\nstate b\n'
NEAR_MISS = (SCENARIOS / "near-miss.scenario").read_text()


@pytest.mark.parametrize(
    "content",
    [
        PLAIN.encode("utf-8-sig"),
        PLAIN.replace("\n", "\r\n").encode("utf-16"),
        PLAIN.replace("\n", "\r").encode("cp1252"),
        PLAIN.replace("    ", "\t", 2).encode(),
        PLAIN.replace(" ", "\xa0").replace("\xa0dich", " dich").encode(),
        PLAIN.replace('"G', "\u201eG").replace('h"', "h\u201c").encode(),
        PLAIN.replace("    ", "  - ").replace("wait 2 s", "Wait for 2sec.  # or so").encode(),
        PLAIN.replace("state b", "STATE B:").replace("version", "\n\nVersion:").encode(),
    ],
)
def test_a_file_means_the_same_however_it_is_saved(tmp_path, content):
    (path := tmp_path / "play.scenario").write_bytes(content)
    stage = Stage()
    stage.engine.load(read_file(path, stage.registry))
    stage.run(3)
    assert stage.said == [(2.0, "", "Grüß dich")] and stage.states() == ["b"]


@pytest.mark.parametrize(
    ("text", "line", "fix"),
    [
        ("wait 3", 3, 'a unit such as "s" should follow'),
        ("wait 1,5 s", 3, 'Write "1.5" or "15"'),
        ("wait 99999999 s", 3, "over the limit"),
        ("walk to the musuem", 3, 'Did you mean "museum"?'),
        ("walk to the cafe", 3, 'Did you mean "plaza-cafe"?'),
        ("say hello", 3, 'words in "quotes"'),
        ('say "hello', 3, "never closed"),
        ('wave and say "hi"', 3, 'Join two steps with "then"'),
        ("wehn a visitor is within 3 m: wave", 3, 'Did you mean "when"?'),
        ("when a visitor is within 3 m, wave", 3, "after a colon"),
        ("when the bell is pressed: wave", 3, 'Add the line "button bell"'),
        ("state a\nwave", 4, "Indent it further"),
        ("state a\n    wave\n  wave", 5, "lines up with no line above it"),
        ("state a\n  go to b\nstate b", 4, 'write "switch to b"'),
        ("state a\n  switch to c\nstate b", 4, "the name of a state (a, b)"),
        ("state a\nstate A", 4, "another name"),
        ("state a\n  start again\n  wave", 5, "never reached"),
        ("state a\n  on leaving: finish", 4, "being left cannot"),
        ("dial pace from 3 to 5, starting at 6\nwave", 3, "cannot start at 6"),
        ("dial pace from 3 to 5\nwalk to the museum at pace", 4, "unit must be that of a speed"),
        ("dial pace from 1 to 2 km/h\nset pace to 3 s", 4, "that dial is in km/h"),
        ("the visitor waves", 3, "cannot move a visitor"),
    ],
)
def test_a_mistake_names_its_file_and_line_and_the_fix(text, line, fix):
    with pytest.raises(ScenarioError) as raised:
        read_text(f"version 1\nfor each walker\n{text}", "play", words(), file="play.scenario")
    assert str(raised.value).startswith(f"play.scenario, line {line}: ")
    assert fix in str(raised.value)


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("wait 1 s", 'begins with the line "version 1"'),
        ("version 2\nsomething new", "needs `greenway upgrade`"),
        ("version 1\nwave", "Recruit someone"),
        ("version 1\nwhen a visitor is within 3 m: finish", "Name a spot"),
        ("version 1\n" + "wait 1 s\n" * 1000, "at most 1000 lines"),
    ],
)
def test_a_file_that_makes_no_sense_as_a_whole_is_refused(text, fix):
    with pytest.raises(ScenarioError, match=fix):
        read_text(text, "play", words())


@pytest.mark.long
@given(st.data())
def test_any_mangling_is_either_a_mistake_with_a_line_or_runs_without_a_fault(data):
    pieces = NEAR_MISS.replace("\n", " \n ").split(" ")
    spare = [
        *pieces,
        *[
            "then",
            ":",
            "and",
            "or",
            "if",
            "otherwise",
            "repeat",
            "meanwhile",
            "beacon",
            "as",
            "-1",
            "0",
            "%",
            "é",
        ],
    ]
    for _ in range(data.draw(st.integers(1, 2))):
        start = data.draw(st.integers(0, len(pieces)))
        end = start + data.draw(st.integers(0, 2))
        pieces[start:end] = data.draw(st.lists(st.sampled_from(spare), max_size=2))
    stage = Stage()
    try:
        stage.engine.load(read_text(" ".join(pieces).replace(" \n ", "\n"), "play", words()))
    except ScenarioError as mistake:
        assert mistake.line
        return
    stage.add("cyd", at(*stage.park.loop.point(400)), "cyclist")
    stage.run(0.5)
    assert "Error" not in stage.engine.loaded["play"].failure


def test_spots_are_where_the_words_say():
    stage = Stage()
    stage.load("""
        remember 100 m along the tour as mark
        remember 3 m left of the mark as verge
        remember on the tour 30 m before the mark as earlier
        remember x 1, z 2 in the lodge as hearth
        remember somewhere within 5 m of the mark as anywhere
    """)
    stage.run(0.1)
    spots, survey = stage.engine.loaded["play"].machines[""].spots, stage.park.loop.survey
    assert survey(*spots["verge"].xz) == pytest.approx((100, 3), abs=0.3)
    assert survey(*spots["earlier"].xz) == pytest.approx((70, 0), abs=0.1)
    assert (spots["hearth"].locale, spots["hearth"].xz) == ("lodge", (1, 2))
    assert 0 < spots["anywhere"].distance_m(spots["mark"]) <= 5


def test_a_drawing_has_each_state_and_an_arrow_for_each_switch_and_keeps_text_as_text():
    chart = read_text(NEAR_MISS.replace("Sorry!", "<b>&"), "play", words())
    picture = ElementTree.fromstring(svg(chart))
    texts = [each.text for each in picture.findall("{*}text")]
    assert {"casting", "lying in wait", "darting", 'the crosser says "<b>&"'} <= set(texts)
    assert len(picture.findall(".//{*}polyline")) == NEAR_MISS.count("switch to") + 1
    assert b'"lying in wait" -> "darting" [label="when now is pressed"]' in dot(chart)
