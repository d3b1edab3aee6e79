"""The tablet's text in its user's language, as gettext does it: the English text is the key.

Python calls `tr("Hello, {name}", name=name)` each time it shows text, and a layout calls `_(...)`
in the same way. A language is one `.po` file in `languages/`.
"""

from handheld_app.translation.translator import (
    ENGLISH,
    language,
    languages,
    nearest_language,
    set_language,
    tr,
    translatable,
    watch_language,
)

__all__ = [
    "ENGLISH",
    "language",
    "languages",
    "nearest_language",
    "set_language",
    "tr",
    "translatable",
    "watch_language",
]
