import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from avatars_hanim.planning import ACTIONS
from greenway.cli import main
from greenway.commands.directing.tell import BUILT_IN_CHARACTERS
from greenway.venue.settings import Venue

STEP = re.compile(r"([?&]?)(\w+) ?([^(;]*?)(?: ?\((.*?)\))?(?:; |$)")


def rows(name):
    lines = (Path(__file__).parent / name).read_text("utf-8").splitlines()
    return [line.split(" | ") for line in lines if line and not line.startswith("#")]


PLANS, REFUSALS = rows("plans.txt"), rows("refusals.txt")


def dry_run(capsys, who, sentence, *more):
    character, _, place = who.partition("@")
    code = main(
        ["tell", character, sentence, "--at", place or "lodge", "--dry-run", "--json", *more]
    )
    return code, *capsys.readouterr()


@pytest.mark.parametrize(("who", "sentence", "right"), PLANS, ids=[row[1] for row in PLANS])
def test_a_command_gets_its_plan(capsys, who, sentence, right):
    code, out, err = dry_run(capsys, who, sentence)
    assert code == 0, err
    steps, at = json.loads(out)["steps"], 0
    for mark, action, target, details in STEP.findall(right):
        found = [(step["action"], step["target"]) for step in steps[at : at + 1]]
        if mark == "?" and found != [(action, target)]:
            continue
        assert found == [(action, target or None)], steps
        said = [str(value) for key, value in steps[at].items() if key != "target"]
        for detail in [details] if action == "say" else filter(None, details.split(", ")):
            assert detail in said, steps
        if at:
            assert (steps[at]["after"] == steps[at - 1]["after"]) == (mark == "&"), steps
        at += 1
    assert at == len(steps), steps


@pytest.mark.parametrize(("who", "sentence", "help"), REFUSALS, ids=[row[1] for row in REFUSALS])
def test_what_cannot_be_done_gets_one_helpful_line(capsys, who, sentence, help):
    code, out, err = dry_run(capsys, who, sentence)
    assert (code, out, err.count("\n")) == (2, "", 1)
    for part in help.split("; "):
        assert part in err


def test_the_tables_are_large_enough_and_use_every_action():
    assert len({sentence.lower() for _, sentence, _ in PLANS}) >= 100
    assert len({sentence.lower() for _, sentence, _ in REFUSALS}) >= 30
    assert {step[1] for *_, right in PLANS for step in STEP.findall(right)} == set(ACTIONS)


def test_a_venues_characters_have_names_of_any_script_and_length(capsys, tmp_path):
    names = ("Zoë van der Berg", "小明", "अनुष्का", "Salt and Pepper", "Dr. Wave", "R2-D2")
    venue = tmp_path / "venue.toml"
    entries = (f'[[characters]]\nname = "{name}"\nfigure = "child"\n' for name in names)
    venue.write_text("".join(entries), "utf-8")
    for told, other in zip(names, (*names[1:], names[0]), strict=True):
        sentence = f"{told}, follow {other.upper()} and wave"
        _, out, err = dry_run(capsys, f"{told.lower()}@central-plaza", sentence, f"--venue={venue}")
        plan = json.loads(out or json.dumps(err))
        assert plan["character"] == told
        assert [(s["action"], s["target"]) for s in plan["steps"]] == [
            ("follow", other),
            ("wave", None),
        ]


def test_a_dry_run_has_the_built_in_venues_characters_and_imports_no_network():
    assert tuple(entry.figure for entry in Venue.characters) == BUILT_IN_CHARACTERS
    program = (
        "import sys; from greenway.cli import main;"
        "main(['tell', 'Bob', 'sit', 'down', '--dry-run']); print('twisted' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.splitlines() == ["go_to chair", "sit chair", "False"]


@pytest.mark.long
def test_an_own_parks_lodge_has_the_same_people_and_things(capsys, tmp_path):
    venue = tmp_path / "venue.toml"
    venue.write_text(
        "[[park.paths]]\npoints = [[0, 0], [150, 0], [150, 150], [0, 150], [0, 0]]\n"
        '[[park.places]]\nname = "inn"\nkind = "lodge"\nposition = [75, 40]\n'
    )
    _, out, err = dry_run(capsys, "david@inn", "take the red glass outside", f"--venue={venue}")
    actions = [step["action"] for step in json.loads(out or json.dumps(err))["steps"]]
    assert actions == ["go_to", "pick_up", "go_to", "open", "go_to"]
