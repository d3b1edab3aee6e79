"""`greenway scenario`, against a real hub and director with the park's life."""

import json

import pytest

from greenway.cli import main
from tests.checkout import EXAMPLES
from tests.venue.running import RunningVenue

SCENARIOS = EXAMPLES / "scenarios"
VENUE = """bikes = []
tablets = []
walls = []
audio.output = 'off'
osc.enabled = false
console.enabled = false
life = { figures = 30, seed = 1, scenarios = "shows" }
"""
STROLL = """version 1
for any character
button bow
dial pace from 2 to 6 km/h
when bow is pressed: say "At your service"
walk to 3 m ahead of here at pace
state arrived
"""


@pytest.mark.long
@pytest.mark.timeout(600)
def test_a_curator_loads_watches_and_works_scenarios(tmp_path, capsys):
    def scenario(*arguments, exits=0):
        code = main(["scenario", *map(str, arguments), "--venue", str(venue.file), "--json"])
        out, errors = capsys.readouterr()
        assert exits in (code, None), errors
        return json.loads(out) if code == 0 else errors

    def listed(name):
        shown = scenario("list", exits=None)
        rows = shown["scenarios"] if isinstance(shown, dict) else []
        return next((row for row in rows if row["name"] == name), {})

    with RunningVenue(tmp_path, VENUE) as venue:
        assert scenario("load", SCENARIOS / "speed-trap.py")["status"] == "saved"
        venue.start()
        venue.until(lambda: listed("speed-trap").get("status") == "running")
        assert listed("hoverbus")["from"] == "built in"
        assert scenario("set", "speed-trap", "least speed", 22)["dials"][0]["value"] == 22
        assert scenario("set", "busyness", "figures", 25)["dials"][0]["value"] == 25
        assert "has no button" in scenario("press", "speed-trap", "remember", exits=1)
        assert 'Did you mean "speed-trap"' in scenario("stop", "speed-tarp", exits=2)

        assert scenario("load", SCENARIOS / "near-miss.scenario")["status"] == "running"
        assert scenario("pause", "near miss")["status"] == "paused"
        assert scenario("step", "near-miss")["status"] == "paused"
        assert scenario("resume", "near-miss")["status"] == "running"
        assert scenario("stop", "near-miss")["status"] == "stopped"
        notes = scenario("watch", "busyness", "--seconds", 3)["notes"]
        assert "wait 1 s" in [note["text"] for note in notes]

        (tmp_path / "stroll.scenario").write_text(STROLL)
        assert scenario("load", tmp_path / "stroll.scenario")["status"] == "ready"
        assert "stroll" in [row["name"] for row in scenario("list", "--on", "Guide")["scenarios"]]
        with venue.connect() as park:
            before = park.find("Guide").position
            assert scenario("start", "stroll", "--on", "Guide")["started_on"] == ["Guide"]
            venue.until(lambda: listed("stroll")["states"] == {"arrived": 1})
            after = park.find("Guide").position
        assert 2 < ((after[0] - before[0]) ** 2 + (after[2] - before[2]) ** 2) ** 0.5 < 4
        assert scenario("stop", "stroll", "--on", "Guide")["started_on"] == []

        (tmp_path / "shows" / "stuck.py").write_text(
            "from greenway.scenarios import Scenario\nscenario = Scenario('Stuck')\n"
            "@scenario.do\ndef spin(run):\n    while True: pass\n"
        )
        venue.until(lambda: "stuck.py, line 5" in listed("stuck").get("failure", ""))
        assert scenario("start", "near-miss")["status"] == "running"
        assert all(part.restarts == 0 for part in venue.health())
