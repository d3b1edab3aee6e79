"""What the guides say. A line travels as its key, and each venue has it in its own language."""

import tomllib
from functools import cache
from pathlib import Path

from network_layer.client.saying import PAUSE_S, reading_s
from park_world import Park

CALL, WELCOME, STOP = "@call", "@welcome", "@stop"
LANGUAGES = ("en", "de", "es")
_ANY_PLACE = "@place"


@cache
def _lines() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("lines.toml").read_text(encoding="utf-8"))


def words_of(park: Park, key: str, language: str) -> str:
    """`key` is a place's name, or begins with "@". It gives nothing for any other."""
    place, lines = park.places.get(key), _lines()
    if place is None and (key == _ANY_PLACE or not key.startswith("@") or key not in lines):
        return ""
    line = lines.get(place.site.plan.kind, lines[_ANY_PLACE]) if place else lines[key]
    words = line.get(language.lower().replace("_", "-").partition("-")[0], line[LANGUAGES[0]])
    return words.replace("{title}", place.title if place else "")


def lasts_s(park: Park, key: str) -> float:
    """In the language in which it takes longest."""
    return PAUSE_S + max(reading_s(words_of(park, key, language)) for language in LANGUAGES)
