import json
import re
from pathlib import Path

import pytest

from tests.checkout import EXAMPLES

HALL = """\
version = 1

[[walls]]
size = "1920x1080"

[[bikes]]
name = "Vélo"
protocol = "kettler"
port = "/dev/ttyUSB0"

[[bikes]]
protocol = "keyboard"
"""


@pytest.fixture
def check(command, tmp_path):
    def run(content):
        path = tmp_path / "venue.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return command("check", path, "--json")

    return run


def test_check_prints_the_venue_with_everything_filled_in(check, tmp_path):
    status, output, _ = check(HALL)
    venue = json.loads(output)

    assert status == 0
    assert venue["data"] == str(tmp_path / "venue.data")
    assert venue["hub"] == {"listen": "127.0.0.1", "port": 0}
    assert venue["walls"][0]["size"] == [1920, 1080]
    assert [bike["name"] for bike in venue["bikes"]] == ["Vélo", "Bike 2"]
    assert [tablet["name"] for tablet in venue["tablets"]] == ["Tablet 1"]


def test_a_hub_on_the_network_has_a_port_that_others_can_know(check):
    assert json.loads(check('hub.listen = "0.0.0.0"')[1])["hub"]["port"] == 7420


@pytest.mark.parametrize(
    "saved",
    [
        HALL.replace("\n", "\r\n").encode(),
        HALL.replace("\n", "\r").encode(),
        HALL.encode("utf-8-sig"),
        HALL.encode("utf-16"),
        HALL.encode("cp1252"),
        HALL.replace("é", "e\N{COMBINING ACUTE ACCENT}").encode(),
        HALL.replace("kettler", "Kettler")
        .replace("port", "Port")
        .replace("walls", "WALLS")
        .encode(),
    ],
)
def test_it_reads_the_same_however_an_editor_saved_it(check, saved):
    assert check(saved) == check(HALL)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        (
            '"kettler"',
            '"ketler"',
            r'line 8: bikes\[0\]\.protocol is "ketler".*Did you mean "kettler"\?',
        ),
        (
            'protocol = "keyboard"',
            "protocl = 1",
            r'line 12: bikes\[1\]\.protocl is not a key.*"protocol"',
        ),
        ('"1920x1080"', '"huge"', r'line 4: walls\[0\]\.size is "huge".*1280x720'),
        ('"1920x1080"', "1920x1080", r"line 4: "),
        ('"Vélo"', "\u201cVélo\u201d", r"line 7: .*straight quotes"),
        ('"Vélo"', '"Bike 2"', r'line 11: bikes\[1\]\.name repeats the name "Bike 2"'),
        ('port = "/dev/ttyUSB0"', "", r"line 6: bikes\[0\]\.port is missing"),
        ("[[walls]]", "[walls]", r"line 3: walls is a list: start each entry with \[\[walls\]\]"),
        ("version = 1", "news = 1\nversion = 2", r"line 2: version is 2.*newest is 1"),
        ('size = "1920x1080"', "tablets = []", r"line 4: walls\[0\]\.tablets .*top of the file"),
        ("version = 1", "osc.listen = '0.0.0.0'", r"line 1: osc\.listen .*osc\.allow"),
        ("version = 1", "[audio]\nvolume = nan", r"line 2: audio\.volume is NaN.*from 0 to 1"),
        (
            "version = 1",
            "[[characters]]\nname = 'A'",
            r"line 1: characters\[0\]\.figure is missing",
        ),
        ("version = 1", "[[characters]]\nname = 'A'\nfigure = 'gide'", r'line 3: .*mean "guide"'),
        ("version = 1", "tablets = []\n[[tablets]]", r"line 2: tablets is already given on line 1"),
        ('"keyboard"', '"keyboard"\nprotocol = "daum"', r"line 13: protocol is .* on line 12"),
        ("version = 1", "[hub]\n[osc]\n[hub]", r"line 3: hub is already given on line 1\. Remove"),
        ("version = 1", "a = " + "[" * 5000, r"nested too deeply"),
        ("version = 1", "hub.port = true\n" + " " * 100_000, r"line 1: hub\.port is true"),
        ("version = 1", "#" * 300_000, r"at most 256 kB"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_gets_one_message_with_its_line(check, right, wrong, message):
    status, output, errors = check(HALL.replace(right, wrong))
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert "venue.toml" in errors
    assert re.search(message, errors), errors


def test_init_writes_a_venue_whose_every_example_is_valid(command, check, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert command("init")[0] == 0
    written = Path("venue.toml").read_text()
    assert command("init")[0] == 2
    assert check(written)[0] == 0

    every_key = re.sub(r"^# (\w+ = |\[\[)", r"\1", written, flags=re.M)
    every_key = re.sub(r"^(height_map|verbs|display.*fill).*", "", every_key, flags=re.M)
    Path("scenarios").mkdir()
    assert check(every_key.replace('protocol = "keyboard"', 'protocol = "kettler"'))[0] == 0


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.toml")), ids=lambda path: path.name)
def test_the_example_venues_are_valid(command, example):
    assert command("check", example)[::2] == (0, "")
