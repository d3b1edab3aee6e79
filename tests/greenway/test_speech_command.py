import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import soundfile

from greenway.cli import main
from greenway.venue.reading import read_venue
from greenway.venue.tables.speech import speech_settings


@pytest.fixture
def venue(tmp_path, monkeypatch):
    monkeypatch.setenv("GREENWAY_CACHE", str(tmp_path / "cache"))

    def write(keys):
        (tmp_path / "venue.toml").write_text(f"[speech]\n{keys}\n")
        return tmp_path / "venue.toml"

    return write


def test_a_voice_is_a_name_in_the_venues_folder_or_a_file(venue, tmp_path):
    keys = 'language = "pt_BR"\nfemale_voice = "own/ana.onnx"\nmale_voice = "pt_BR-faber-medium"'
    settings = speech_settings(read_venue(venue(keys)))

    assert (settings.language, settings.female_voice) == ("pt-br", tmp_path / "own/ana.onnx")
    assert settings.male_voice == tmp_path / "venue.data/voices/pt_BR-faber-medium.onnx"


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ('language = "en-usa"', 'Did you mean "en-us"?'),
        ('language = "../en"', "not a language of espeak-ng"),
        ('male_voice = "john"', 'like "en_US-john-medium"'),
    ],
)
def test_a_mistake_names_its_line(venue, keys, complaint, capsys):
    assert main(["speech", "fetch", str(venue(keys))]) == 2
    error = capsys.readouterr().err
    assert "line 2" in error and complaint in error


def test_fetching_asks_for_the_published_path_and_leaves_no_half_voice(
    venue, tmp_path, monkeypatch, capsys
):
    asked = []

    def download(repository, wanted, local_dir):
        asked.append(f"{repository}/{wanted}")
        if len(asked) == 2:
            raise OSError("the line went dead")
        (file := Path(local_dir, "file")).write_text(wanted)
        return str(file)

    monkeypatch.setitem(sys.modules, "huggingface_hub", SimpleNamespace(hf_hub_download=download))
    command = ["speech", "fetch", str(venue('male_voice = "en_US-john-medium"\nfolder = "v"'))]
    model = tmp_path / "v" / "en_US-john-medium.onnx"

    assert main(command) == 1 and "went dead" in capsys.readouterr().err and not model.exists()
    assert main(command) == main(command) == 0 and model.exists()
    assert asked[3:] == ["rhasspy/piper-voices/en/en_US/john/medium/en_US-john-medium.onnx"]


def test_a_figures_voice_can_be_tried_with_no_venue_running(venue, tmp_path):
    command = ["speech", "try", "chef", "Guten Tag", "--venue", str(venue('language = "de"'))]

    assert main([*command, str(tmp_path / "chef.wav")]) == 0
    assert 0.4 < soundfile.info(tmp_path / "chef.wav").duration < 2
    assert main([*command, str(tmp_path / "venue.toml")]) == 2
