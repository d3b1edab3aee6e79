"""Makers' sounds from the command line, and the venue file's keys for sound."""

import json

import pytest

from audio_engine.settings import MicrophoneSettings, Wearer
from greenway.errors import InputError
from greenway.venue.data_folder import DataFolder
from greenway.venue.reading import read_venue
from greenway.venue.tables.audio import audio_settings, headsets
from tests.audio_engine.hall import tone_file
from tests.network_layer.loopback import LoopbackHub


@pytest.fixture
def sound(command):
    with LoopbackHub() as hub:
        address = "--hub", f"127.0.0.1:{hub.port}", f"--token={hub.credentials.tokens['operator']}"
        yield lambda *arguments: command("sound", *arguments, *address)


def test_a_sound_is_added_replaced_where_it_is_listed_and_removed(sound, tmp_path):
    (file := tmp_path / "harp.ogg").write_bytes(tone_file(format="OGG"))
    assert sound("add", file, "--at", "museum", "--position", 3, -4, "--height", 2)[0] == 0
    assert sound("add", file, "--gain", -6, "--range", 12, "--ambient", "--once")[0] == 0
    where = {"name": "harp", "locale": "museum", "position": [3, 2, -4]}
    how = {"gain_db": -6, "range_m": 12, "ambient": True, "loops": False}
    assert json.loads(sound("list", "--json")[1]) == {"sounds": [where | how]}
    assert sound("remove", "Harp")[0] == 0
    assert json.loads(sound("list", "--json")[1]) == {"sounds": []}


def test_what_cannot_be_added_is_named_and_leaves_nothing(sound, tmp_path):
    (good := tmp_path / "good.wav").write_bytes(tone_file())
    (text := tmp_path / "text.mp3").write_text("la la la")
    with (huge := tmp_path / "huge.wav").open("wb") as file:
        file.truncate(40 * 2**20)
    for arguments, said in (
        ([text], "text.mp3 is not a WAV, OGG, FLAC or MP3"),
        ([huge], "huge.wav is larger than the limit, 32 MB"),
        ([tmp_path / "gone.wav"], "gone.wav cannot be read"),
        ([good, "--at", "musuem"], 'Did you mean "museum"'),
        ([good, "--position", 5000, 0], "outside the park"),
    ):
        status, _, error = sound("add", *arguments)
        assert status == 2 and said in error
    assert json.loads(sound("list", "--json")[1]) == {"sounds": []}


def venue_of(tmp_path, text):
    (tmp_path / "venue.toml").write_text(text)
    return read_venue(tmp_path / "venue.toml")


def test_a_microphone_goes_with_its_headphones_or_else_with_the_hall(tmp_path):
    venue = venue_of(
        tmp_path,
        """audio.layout = 5.1
        bikes = [{name = "Red", microphone = "Rack", microphone_channel = 3},
                 {name = "Blue", headphones = "Rack", headphones_channels = [3, 4]}]
        tablets = [{name = "Desk", headphones = "desk.WAV", microphone = "USB #2"}]""",
    )
    folder = DataFolder(venue)
    hall, blue, desk = (audio_settings(venue, folder, each) for each in (None, *headsets(venue)))
    assert (hall.layout, hall.microphones) == (
        "5.1",
        (MicrophoneSettings(Wearer("Red"), "Rack", 3),),
    )
    assert (blue.layout, blue.device, blue.channels) == ("headphones", "Rack", (3, 4))
    assert (desk.output, desk.file) == ("file", tmp_path / "desk.WAV")
    assert desk.microphones == (MicrophoneSettings(Wearer("Desk", True), "USB #2"),)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('audio.layout = "quad"', r"audio.layout is .quad., which is not known"),
        ('bikes = [{headphones = "USB"}, {headphones = "usb"}]', r"bikes\[1\].headphones .* #2"),
        ('bikes = [{headphones = "A", headphones_channels = [3, 3]}]', "two channels from 1 to 8"),
        ("bikes = [{push_to_talk = true}]", "has no use without microphone"),
        ('bikes = [{microphone = "gone.wav"}]', "file that is not there"),
        ('bikes = [{headphones = "a.wav", microphone = "a.wav"}]', "would overwrite"),
        ('tablets = [{role = "visitor", microphone = "USB"}]', "is for an operator's tablet"),
        ('audio.output = "off"\nbikes = [{microphone = "USB"}]', "needs headphones"),
    ],
)
def test_a_key_that_cannot_work_is_refused(tmp_path, text, said):
    with pytest.raises(InputError, match=said):
        venue_of(tmp_path, text)
