"""The `[speech]` table of a venue file."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from audio_engine.speech.fetching import VOICE_NAME
from audio_engine.speech.programs import espeak_languages
from audio_engine.speech.settings import SpeechSettings
from greenway.errors import suggestion
from greenway.venue import rules

if TYPE_CHECKING:
    from greenway.venue.settings import Venue


def spoken_language(value: Any) -> str:
    """A machine that has no espeak-ng, such as a wall's, cannot tell."""
    language = rules.name(value).lower().replace("_", "-")
    if (known := espeak_languages()) and language not in known:
        hint = suggestion(language, known).partition("Known")[0]
        listed = f"{hint.strip()} `espeak-ng --voices` lists them.".strip()
        raise ValueError(f"is not a language of espeak-ng. {listed}")
    return language


def _voice(value: Any) -> str:
    if not (VOICE_NAME.fullmatch(voice := rules.text(value)) or voice.endswith(".onnx")):
        raise ValueError('must be a Piper voice, like "en_US-john-medium", or an .onnx file')
    return voice


@dataclass(frozen=True)
class SpeechEntry:
    language: Annotated[str, spoken_language] = ""  # default: the venue's
    female_voice: Annotated[str | None, _voice] = None
    male_voice: Annotated[str | None, _voice] = None
    folder: Annotated[str | None, rules.text] = None  # of the voices that are given by name


def voices_folder(venue: "Venue") -> Path:
    folder = venue.speech.folder
    return venue.located(folder) if folder else Path(venue.data) / "voices"


def speech_settings(venue: "Venue") -> SpeechSettings:
    def model(voice: str | None) -> Path | None:
        if voice and VOICE_NAME.fullmatch(voice):
            return voices_folder(venue) / f"{voice}.onnx"
        return venue.located(voice) if voice else None

    entry = venue.speech
    return SpeechSettings(entry.language, model(entry.female_voice), model(entry.male_voice))
