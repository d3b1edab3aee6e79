"""Gives layouts `_("text")`, which follows the language as it changes."""

from typing import Any

from kivy.event import EventDispatcher
from kivy.lang import global_idmap
from kivy.properties import StringProperty

from handheld_app.translation import language, tr, watch_language


class _Translate(EventDispatcher):
    # Kivy evaluates a rule that calls `_(` again whenever this property of `_` changes.
    _ = StringProperty()

    def __call__(self, *texts: str, **values: Any) -> str:
        return tr(*texts, **values)


def translate_layouts() -> None:
    """Call it before any layout is used."""
    translate = global_idmap["_"] = _Translate()
    watch_language(lambda: setattr(translate, "_", language()))
