"""The language in use. A process has one window, and so one language at a time."""

import logging
import re
import string
from collections.abc import Callable
from functools import cache
from importlib import resources
from typing import Any

from handheld_app.translation.catalogue import Catalogue, CatalogueError, read_catalogue

ENGLISH = "en"

log = logging.getLogger(__name__)


class _Translator(string.Formatter):
    def __init__(self) -> None:
        self.code, self.catalogue = ENGLISH, Catalogue()
        self.watchers: list[Callable[[], None]] = []

    def format_field(self, value: Any, format_spec: str) -> str:
        text = format(value, format_spec)
        return text.replace(".", self.catalogue.decimal_mark) if isinstance(value, float) else text


_translator = _Translator()


def tr(text: str, plural: str = "", /, **values: Any) -> str:
    """`text` in the language in use, with its `{placeholders}` filled in from `values`.

    With `plural`, the value called `count` chooses the form. Untranslated text stays English.
    """
    catalogue = _translator.catalogue
    english = plural if plural and values["count"] != 1 else text
    try:
        chosen = catalogue.texts[text][catalogue.plural_form(values["count"]) if plural else 0]
        return _translator.vformat(chosen, (), values) if values else chosen
    except (LookupError, ValueError, AttributeError):
        return _translator.vformat(english, (), values) if values else english


def translatable(text: str) -> str:
    """Marks text in a table, which is passed to `tr` when it is shown."""
    return text


def language() -> str:
    return _translator.code


def languages() -> dict[str, str]:
    """Each language's own name, by its code."""
    return {code: catalogue.name for code, catalogue in _catalogues().items()}


def nearest_language(*wishes: str) -> str:
    """The first of `wishes`, such as "de_AT.UTF-8" or "es-MX", that the tablet speaks."""
    codes = {code.lower(): code for code in _catalogues()}
    for wish in wishes:
        whole = re.split("[.@]", wish)[0].replace("-", "_").lower()
        if code := codes.get(whole) or codes.get(whole.partition("_")[0]):
            return code
    return ENGLISH


def set_language(wish: str) -> None:
    if (code := nearest_language(wish)) != _translator.code:
        _translator.code, _translator.catalogue = code, _catalogues()[code]
        for watcher in _translator.watchers:
            watcher()


def watch_language(on_change: Callable[[], None]) -> None:
    _translator.watchers.append(on_change)


@cache
def _catalogues() -> dict[str, Catalogue]:
    catalogues = {ENGLISH: Catalogue()}
    folder = resources.files(__package__) / "languages"
    for file in sorted(folder.iterdir(), key=lambda each: each.name):
        if file.name.endswith(".po"):
            try:
                content = file.read_text("utf-8-sig")
                catalogues[file.name.removesuffix(".po")] = read_catalogue(content, file.name)
            except (CatalogueError, UnicodeError) as error:
                log.warning("the language in %s is left out: %s", file.name, error)
    return catalogues
