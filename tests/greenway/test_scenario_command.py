"""`greenway scenario` on files, and the pages that teach it."""

import json
import re
from pathlib import Path

import pytest
from PIL import Image

import greenway.scenarios as public
from greenway.cli import main
from tests.checkout import EXAMPLES, PROJECT

SCENARIOS = EXAMPLES / "scenarios"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GREENWAY_DATA", str(tmp_path / "data"))


def test_the_examples_and_the_pages_scenarios_have_no_mistakes(capsys):
    pages = {"reference/scenarios": "welcome.scenario", "maker": "clap.scenario", "api": "count.py"}
    for page, name in pages.items():
        text = (PROJECT / "docs" / f"{page}.md").read_text()
        Path(name).write_text(re.search(r"```\w*\n((?:version|from) .*?)```", text, re.DOTALL)[1])
    files = [*pages.values(), *map(str, SCENARIOS.glob("*.*"))]
    assert main(["scenario", "check", *files, "--json"]) == 0
    checked = json.loads(capsys.readouterr().out)["scenarios"]
    assert checked[0]["states"] == ["casting", "greeting", "waiting"]
    assert [row["warnings"] for row in checked] == [[]] * len(files)


@pytest.mark.long
def test_a_venues_check_finds_a_mistake_in_its_folder(capsys):
    Path("venue.toml").write_text('[life]\nscenarios = "shows"\n')
    Path("shows").mkdir()
    Path("shows/one.scenario").write_text("version 1\nstate a\nstate b\n  wait 3 secnds\n")
    assert main(["check", "venue.toml"]) == 2
    assert "one.scenario, line 4: " in capsys.readouterr().err
    Path("shows/one.scenario").write_text("version 1\nstate a\nstate b\n  wait 3 s\n")
    assert main(["scenario", "check", "--venue", "venue.toml"]) == 0
    assert 'line 3: nothing switches to "b"' in capsys.readouterr().out


def test_a_folder_in_the_home_of_nobody_is_reported_as_missing(capsys):
    Path("venue.toml").write_text('[life]\nscenarios = "~no-such-user/shows"\n')
    assert main(["scenario", "check", "--venue", "venue.toml"]) == 2
    assert "which is not there" in capsys.readouterr().err


def test_load_refuses_a_mistake_and_keeps_the_text_that_it_replaces():
    for text, code in (("wait 1 s", 0), ("wait 2 s", 0), ("wait", 2)):
        Path("Mine.txt").write_text(f"version 1\n{text}")
        assert main(["scenario", "load", "Mine.txt"]) == code
    assert {path.name: path.read_text() for path in Path("data/scenarios").iterdir()} == {
        "mine.scenario": "version 1\nwait 2 s",
        "mine.scenario.before": "version 1\nwait 1 s",
    }


def test_a_built_in_scenario_is_drawn_by_its_name():
    assert main(["scenario", "draw", "turntable", "--out", "it.png"]) == 0
    assert Image.open("it.png").convert("L").getextrema()[0] < 80
    assert main(["scenario", "draw", "turntable", "--out", "it.gif"]) == 2


def test_the_python_page_names_everything_that_is_public():
    page = (PROJECT / "docs" / "api.md").read_text()
    members = [name for each in (public.Scenario, public.Run) for name in dir(each)]
    for name in (*public.__all__, *(name for name in members if name[0] != "_")):
        assert re.search(rf"`{name}\b", page), name
