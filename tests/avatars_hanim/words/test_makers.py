import json

import pytest

from greenway.cli import main
from tests.checkout import EXAMPLES

PARTY = EXAMPLES / "party"


def steps(capsys, sentence, venue=PARTY / "venue.toml"):
    code = main(["tell", "Bob", sentence, "--venue", str(venue), "--dry-run", "--json"])
    out, err = capsys.readouterr()
    if code:
        return err
    return [" ".join(filter(None, (s["action"], s["target"]))) for s in json.loads(out)["steps"]]


def venue_with(folder, verbs):
    (folder / "verbs.toml").write_text(verbs, "utf-8")
    (folder / "venue.toml").write_text('verbs = "verbs.toml"\n')
    return folder / "venue.toml"


def test_the_example_adds_verbs_wordings_kinds_and_things(capsys):
    glass = ["go_to green glass", "pick_up green glass"]
    toast = [*glass, "look_at Sarah", "say", "drink green glass"]
    assert steps(capsys, "please raise a glass to Sarah") == toast
    assert steps(capsys, "ring") == ["go_to gong", "reach gong", "reach gong"]
    assert steps(capsys, "take the weight off your feet") == ["go_to chair", "sit chair"]
    assert steps(capsys, "hand the waiter the gift")[1::2] == [
        "pick_up purple present",
        "give Waiter",
    ]
    assert steps(capsys, "greet the waiter")[-1] == "bow Waiter"
    assert "the ladder is none" in steps(capsys, "toast the ladder")
    assert 'Did you mean "toast Norm"' in steps(capsys, "taost Norm")


def test_a_particle_goes_on_either_side_and_words_are_passed_on(capsys, tmp_path):
    venue = venue_with(
        tmp_path,
        '[verbs.show_off]\nsays = ["flaunt off {thing}"]\nlike = "pick_up"\n'
        'steps = ["pick up {thing}", "spin"]\n'
        '[verbs.proclaim]\nsays = "proclaim {words}"\nsteps = ["say \'{words}\'", "bow"]\n',
    )
    assert steps(capsys, "flaunt the jug off", venue)[-2:] == ["pick_up pitcher", "turn_around"]
    main(["tell", "Bob", "proclaim Dinner!", "--venue", str(venue), "--dry-run", "--json"])
    assert json.loads(capsys.readouterr().out)["steps"][0]["text"] == "Dinner!"


VERB = '[verbs.cheer]\nsays = ["cheer"]\n'
THING = '[[things]]\nplace = "lodge"\nkind = "chair"\n'


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("version = 2", 1, "reads version 1"),
        ("[verb.cheer]", 1, 'Did you mean "verbs"'),
        (VERB, 1, "steps is missing"),
        (VERB + 'step = ["wave"]', 3, 'Did you mean "steps"'),
        (VERB + 'steps = ["wiggle"]', 3, '"wiggle" is not known'),
        (VERB + 'steps = ["cheer"]', 3, "leads back to itself"),
        (VERB + 'steps = ["wave at {thing}"]', 3, "`says` has none"),
        (VERB + "steps = [3]", 3, "text in quotes"),
        (VERB + 'needs = ["standng"]', 3, 'Did you mean "standing"'),
        (VERB + 'action = "jump"', 3, "no basic action"),
        (VERB + 'action = "sit"', 1, "needs a thing"),
        ('[verbs.cheer]\nsteps = "wave"\nsays = ["(cheer|yay"]', 3, "lacks a closing )"),
        ('[verbs.cheer]\nsteps = "wave"\nsays = ["cheer {who}"]', 3, "{who}"),
        ('[verbs.cheer]\nsteps = "wave"\nsays = ["[cheer]"]', 3, "begin with a word"),
        ('[verbs.cheer]\nsteps = "wave"\nsays = ["cheer {thing}"]', 1, "`can` of a kind"),
        ('[phrases]\nloop = "a <loop>"', 2, "in terms of itself"),
        ('[kinds.mug]\nis = "glas"', 2, 'Did you mean "glass"'),
        ('[kinds.item]\nis = "glass"', 2, "circle"),
        ('[kinds.mug]\ncan = ["slurp"]', 2, "no verb"),
        (THING + 'spot = "tabel"', 4, 'Did you mean "table"'),
        (THING + 'id = "chair-1"', 4, "repeats"),
        (THING + 'on = "shelf"', 4, "no thing there"),
        (THING + "position = [1, 2]", 4, "x, y and z"),
        (THING + "height_m = nan", 4, "a number"),
        (THING + '\n[[things]]\nplace = "loge"\nkind = "chair"', 6, 'Did you mean "lodge"'),
        ("says = [", 1, "Invalid"),
    ],
)
def test_a_mistake_names_its_file_and_line(capsys, tmp_path, text, line, cause):
    error = steps(capsys, "wave", venue_with(tmp_path, text))
    assert f"verbs.toml, line {line}: " in error
    assert cause in error


def test_check_reads_the_file_that_the_venue_names(capsys, tmp_path):
    venue = venue_with(tmp_path, "")
    (tmp_path / "verbs.toml").unlink()
    assert main(["check", str(venue)]) == 2
    assert "venue.toml, line 1: verbs names" in capsys.readouterr().err
