"""`greenway speech`: fetches the voices that a venue names, and tries them."""

import argparse
import io
from pathlib import Path

import soundfile

from audio_engine.blocks import RATE_HZ
from audio_engine.speech import SpeechError, synthesise
from audio_engine.speech.fetching import REPOSITORY, VOICE_NAME, fetch_voice
from greenway.commands import arguments
from greenway.errors import GreenwayError, InputError
from greenway.figures import open_figure
from greenway.files import write_file
from greenway.venue.data_folder import DataFolder
from greenway.venue.reading import read_venue
from greenway.venue.tables.speech import speech_settings, voices_folder
from network_layer.kinds.voices import MAX_SAID_CHARACTERS


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    fetch = actions.add_parser("fetch", help="download the Piper voices that [speech] names")
    fetch.add_argument("venue", type=Path, metavar="VENUE.toml")
    fetch.set_defaults(run=_fetch)
    trial = actions.add_parser("try", help="write what a figure would sound like to a WAV file")
    trial.add_argument("figure", help="one of the cast, or a file")
    trial.add_argument("text")
    trial.add_argument("out", type=Path, metavar="OUT.wav")
    arguments.add_venue_option(trial)
    arguments.add_json(trial)
    trial.set_defaults(run=_try)


def _fetch(options: argparse.Namespace) -> None:
    venue = read_venue(options.venue)
    voices = (venue.speech.female_voice, venue.speech.male_voice)
    names = dict.fromkeys(voice for voice in voices if voice and VOICE_NAME.fullmatch(voice))
    if not names:
        raise InputError(
            f"{options.venue} names no voice to fetch. "
            'Under [speech], add one like female_voice = "en_US-ljspeech-medium".'
        )
    DataFolder(venue).create()
    for name in names:
        model = voices_folder(venue) / f"{name}.onnx"
        if model.is_file() and model.with_suffix(".onnx.json").is_file():
            print(f"{model} is there already.")
            continue
        try:
            fetch_voice(name, model.parent)
        except SpeechError as error:
            raise GreenwayError(str(error)) from None
        print(f"Fetched {model}. Its model card in {REPOSITORY} states its licence.")


def _try(options: argparse.Namespace) -> None:
    if options.out.suffix.lower() != ".wav":
        raise InputError(f"{options.out} must end in .wav")
    if not 0 < (length := len(options.text.strip())) <= MAX_SAID_CHARACTERS:
        raise InputError(f"a figure says 1 to {MAX_SAID_CHARACTERS} characters, not {length:,}")
    settings, voice = speech_settings(read_venue(options.venue)), open_figure(options.figure).name
    try:
        sound = synthesise(options.text, voice, settings)
    except SpeechError as error:
        raise GreenwayError(str(error)) from None
    soundfile.write(wav := io.BytesIO(), sound, RATE_HZ, format="WAV")
    write_file(options.out, wav.getvalue())
    arguments.show(
        {"file": str(options.out), "seconds": round(len(sound) / RATE_HZ, 2)}, options.json
    )
