"""Scenarios that programmers write."""

from textwrap import dedent

import pytest

from park_director.scenarios import ScenarioError, read_file
from park_director.scenarios.python import functions
from tests.park_director.scenarios.stage import Stage, at
from tests.park_director.scenarios.test_staging import SCENARIOS

HEAD = 'import time\nfrom greenway.scenarios import Scenario\nscenario = Scenario("Play")\n'


@pytest.fixture
def stage():
    return Stage()


@pytest.fixture
def load(stage, tmp_path):
    def load(text):
        (path := tmp_path / "play.py").write_text(HEAD + dedent(text).lstrip("\n"))
        stage.engine.load(read_file(path, stage.registry))
        return stage.engine.loaded["play"]

    return load


def test_the_example_calls_out_each_new_record(stage):
    stage.engine.load(read_file(SCENARIOS / "speed-trap.py", stage.registry))
    loop = stage.park.loop
    stage.add("amy", at(*loop.point(205)))
    stage.run(10)
    for speed_kmh in (12, 20, 18, 31):
        stage.visit(at(*loop.point(198), loop.heading(198)), speed_kmh / 3.6, f"at {speed_kmh}")
        stage.run(2)
    calls = [text.split()[0] for text in stage.texts]
    assert calls == ["(waves)", "20", "(waves)", "(waves)", "31", "(waves)"]


def test_functions_are_conditions_and_steps_that_switch(stage, load):
    load("""
        waiting, party = scenario.state("waiting"), scenario.state("party")
        @waiting.when(lambda run: len(run.visitors()) >= 2)
        def begin(run):
            yield "wait 1 s"
            if run.holds("a visitor is within 5 m of x 0, z 0"):
                yield "switch to party"
        party.do(lambda run: f'note "{run.who("the visitor").id}"')
    """)
    stage.visit(at(1, 2))
    stage.run(5)
    stage.visit(at(9, 9), who="ben")
    stage.run(2)
    assert stage.states() == ["party"] and stage.texts == ["ann"]


@pytest.mark.parametrize(
    ("body", "failure"),
    [
        ("return {}['key']", "line 6: KeyError: 'key'"),
        ("raise SystemExit(3)", "line 6: SystemExit"),
        ("while True: time.time()", "line 6: this never returns"),
        ("time.sleep(1000)", "line 6: this never returns"),
        ("while True:\n        try: time.sleep(9)\n        except: pass", "this never returns"),
        ("while True: yield 'note \"again\"'", "line 6: this goes round without end"),
        ("yield 'wiat 1 s'", 'line 6: "wiat 1 s" is not a step that I know. Did you mean "wait"'),
        ("yield [3]", "line 6: a step yields sentences"),
        ("run.dial('pace')", 'line 6: there is no dial "pace"'),
        ("step(run)", "RecursionError"),
    ],
)
def test_one_that_raises_or_never_returns_is_stopped_at_its_line(
    stage, load, monkeypatch, body, failure
):
    if "sleep" in body:
        monkeypatch.setattr(functions, "RUNNING_S", 0.1)
    play = load(f"@scenario.do\ndef step(run):\n    {body}")
    stage.load('\nwait 1 s\nnote "still here"', "other")
    stage.run(2)
    assert "play.py" in play.failure and failure in play.failure
    assert not play.machines and stage.texts[-1] == "still here"


def test_short_waits_in_many_copies_are_stopped_as_one_long_one_is(stage, load, monkeypatch):
    monkeypatch.setattr(functions, "RUNNING_S", 0.1)
    for number in range(200):
        stage.add(f"walker {number}", at(number, 0))
    play = load("""
        scenario = Scenario("Play", for_each="walker")
        @scenario.do
        def nap(run):
            time.sleep(0.02)
            yield "wave"
    """)
    stage.run(0.05)
    assert "takes too long" in play.failure and not play.machines
    assert len(stage.said) <= 5


@pytest.mark.parametrize(
    ("text", "mistake"),
    [
        ("def broken(:", "line 4: invalid syntax"),
        ("while True: time.time()", "line 4: this never returns"),
        ("import no_such_module", "line 4: ModuleNotFoundError"),
        ("del scenario", "line 1: it needs a line such as"),
        ('scenario.state("a")\nscenario.after(3, "switch to b")', "line 5: I do not understand"),
    ],
)
def test_a_mistake_in_loading_names_its_line(load, text, mistake):
    with pytest.raises(ScenarioError, match=f"play.py, {mistake}"):
        load(text)
