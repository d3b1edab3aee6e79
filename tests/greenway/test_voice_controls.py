"""Voice, typed speech and resetting, from commands, Python and OSC."""

import json
import math
import socket

import pytest
from pythonosc.osc_message import OscMessage
from pythonosc.udp_client import SimpleUDPClient

import greenway
from network_layer import RIDER, Motion
from network_layer.client import turns
from network_layer.doors.osc.port import OscPort
from network_layer.kinds.venues import NOWHERE
from network_layer.kinds.voices import MICROPHONE
from tests.greenway.test_among_venues import BENT, FIGURE, access, command
from tests.network_layer.loopback import PATIENCE_S, add_character, eventually
from tests.network_layer.loopback_park import LoopbackPark


@pytest.fixture(scope="module")
def park():
    with LoopbackPark("leeds", "lyon") as park:
        for station in park.staff.values():
            add_character(station, "Guide", FIGURE)
            station.create(RIDER, "Bike", Motion(), {"visitor": "Juno", "began_s": 5.0})
        park.staff["leeds"].create(MICROPHONE, "Bike", NOWHERE, {"problem": "it is unplugged"})
        for kind in ("character", RIDER):
            eventually(lambda kind=kind: all(s.objects(kind)[1:] for s in park.staff.values()))
        yield park


@pytest.fixture(scope="module")
def leeds(park):
    return park.enter_context(greenway.connect(**access(park.hubs["leeds"]), timeout_s=30))


@pytest.fixture(scope="module")
def lyon(park):
    return park.enter_context(greenway.connect(**access(park.hubs["lyon"]), timeout_s=30))


@pytest.fixture
def told(park, capsys):
    def run(line, status=0):
        assert command(park.hubs["leeds"], line) == status
        return "".join(capsys.readouterr())

    return run


def test_voice_passes_once_both_have_opened_it(told, leeds, lyon):
    assert "lyon: waiting for its staff to open too, 5 min" in told("voice open Lyon --minutes 5")
    lyon.open_voice("leeds", for_s=600)
    eventually(lambda: leeds.voice().links[0].passes)
    facts = json.loads(told("voice --json"))
    assert facts["links"][0]["passes"] and 240 < facts["links"][0]["left_s"] <= 300
    assert facts["microphones"] == {"Bike": "it is unplugged"}
    assert "lyon: muted" in told("voice mute --partner lyon")
    assert "lyon: open" in told("voice unmute --partner lyon")
    assert "lyon: closed here, open there" in told("voice close")
    lyon.close_voice()


def test_people_are_muted_by_the_names_that_status_shows(told):
    assert "Muted: Juno@lyon\n" in told("voice mute juno@lyon")
    assert "Muted" not in told("voice unmute Juno@lyon")
    assert "Muted: Guide\n" in told("voice mute guide")
    assert "Guide is muted" in told("say guide hello", 1)
    assert "Muted" not in told("voice unmute guide")


def test_a_recording_is_not_claimed_before_it_runs(told):
    assert "10 min left. It runs once the hall's sound" in told("voice record")
    assert "Not recording" in told("voice record --stop")


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("voice open lyon lion", 'Did you mean "lyon"'),
        ("voice open leeds", 'no other venue is called "leeds"'),
        ("voice open lyon --minutes 721", "from 0.1 to 720"),
        ("voice record --minutes nan", "from 0.1 to 60"),
        ("voice mute", "is required"),
        ("voice mute nobody", 'called "nobody"'),
        ("say juno hello", "is a rider, not a character"),
        ("say guide " + "x" * 281, "1 to 280 characters"),
    ],
)
def test_a_mistake_is_explained_and_opens_nothing(told, leeds, line, complaint):
    assert complaint in told(line, 2)
    assert not leeds.voice().links[0].left_s


@pytest.mark.parametrize(
    "mistake",
    [
        lambda park: park.say("Guide", None),
        lambda park: park.say("Guide", " \n"),
        lambda park: park.open_voice(for_s=60),
        lambda park: park.open_voice("lyon", for_s="60"),
        lambda park: park.open_voice(["lyon"], for_s=60),
        lambda park: park.record(True),
        lambda park: park.record(math.inf),
    ],
)
def test_a_programs_mistakes_are_input_errors(leeds, mistake):
    with pytest.raises(greenway.InputError):
        mistake(leeds)


def test_a_figure_speaks_for_the_command_and_for_osc(park, told, leeds):
    said, door = leeds.events("say", PATIENCE_S), OscPort(park.staff["leeds"], "127.0.0.1", 0)
    park.callback(door.close)
    told("say guide@lyon Good morning")
    assert next(said).details == {"figure": leeds.find("Guide@lyon").id, "text": "Good morning"}
    with SimpleUDPClient("127.0.0.1", door.port, family=socket.AF_INET) as desk:
        desk.send_message("/character/guide/say", ["Lap", 3.0, "of", 4])
        assert next(said).details == {"figure": leeds.find("Guide").id, "text": "Lap 3 of 4"}
        for wrong, complaint in (([b"blob"], "it takes text"), ([], "1 to 280 characters")):
            desk.send_message("/character/guide/say", wrong)
            assert complaint in OscMessage(desk.receive(PATIENCE_S)).params[0]


def test_a_reset_touches_only_its_own_venue(park, told, leeds, lyon):
    for venue, other in ((leeds, "lyon"), (lyon, "leeds")):
        venue.pose("Guide", {"l_elbow": BENT})
        venue.play("Guide", "wave", loops=True)
        venue.open_voice(other, for_s=600)
        venue.record(600)
        turns.start_turn(park.staff[other], 600).result(PATIENCE_S)
    leeds.mute("Juno")
    lyon.lock("Guide@leeds", "r_knee").pose({"r_knee": BENT})
    leeds.lock("Guide@lyon", "r_knee")
    eventually(lambda: "r_knee" in leeds.find("Guide").pose)
    theirs = lyon.find("Guide")

    told("venues reset")

    ours, voice = leeds.find("Guide"), leeds.voice()
    assert (ours.pose, ours.held_by, ours.properties.get("clip")) == ({}, {}, None)
    assert (voice.links[0].left_s, voice.recording_left_s, len(voice.muted)) == (0, 0, 1)
    eventually(lambda: not turns.turn_of(park.staff["leeds"]).starts_s)
    assert lyon.find("Guide") == theirs and theirs.held_by and theirs.pose
    assert lyon.voice().recording_left_s and turns.turn_of(park.staff["lyon"]).starts_s
    for venue in (leeds, lyon):
        venue.reset()
    leeds.mute("Juno", False)
