"""The console's text in the venue's language. The English is the key, as on the tablet."""

from importlib import resources
from typing import Any

from handheld_app.translation import ENGLISH
from handheld_app.translation.catalogue import read_catalogue


class Words:
    """A language is one `.po` file in `languages/`. With none, the console is in English."""

    def __init__(self, venue_language: str | None) -> None:
        code = (venue_language or ENGLISH).partition("-")[0]
        self.texts = _texts_in("greenway.console", code)
        self.language = code if self.texts else ENGLISH
        # The tablet has the names of places and of a body's parts.
        self._all = _texts_in("handheld_app.translation", self.language) | self.texts

    def __call__(self, text: str, /, **values: Any) -> str:
        translated = self._all.get(text, text)
        return translated.format(**values) if values else translated


def _texts_in(package: str, code: str) -> dict[str, str]:
    file = resources.files(package) / "languages" / f"{code}.po"
    if not file.is_file():
        return {}
    catalogue = read_catalogue(file.read_text("utf-8-sig"), file.name)
    return {text: forms[0] for text, forms in catalogue.texts.items()}
