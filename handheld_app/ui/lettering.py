"""Text in any script. Kivy sets a label in one font, and its own has only Europe's alphabets."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import kivy.core.text
from kivy.core.text.text_sdl2 import LabelSDL2

from handheld_app.translation.scripts import clings, likely_fonts, runs_leftwards, script_code

_LAST_LATIN = "\u017f"
_NO_CHARACTER = "\U0010ffff"
_PROBE_PX = 24


class _AnyScript(LabelSDL2):
    """Each run of letters is set in a font that has them, on the label's own baseline."""

    options: dict[str, object]

    def get_extents(self, text: str) -> tuple[int, int]:
        width, height = super().get_extents(text)
        if runs := _runs(text):
            width = 0
            for font, run in runs:
                with self._set_in(font, run):
                    width += super().get_extents(run)[0]
            height = super().get_extents(" ")[1]
        return width, height

    def _render_text(self, text: str, x: int, y: int) -> None:
        if not (runs := _runs(text)):
            super()._render_text(text, x, y)
            return
        baseline = y + self.get_ascent()
        for font, run in runs:
            with self._set_in(font, run):
                super()._render_text(run, x, baseline - self.get_ascent())
                x += super().get_extents(run)[0]

    @contextmanager
    def _set_in(self, font: str, run: str) -> Iterator[None]:
        usual = self.options
        if font:
            self.options = usual | {
                "font_name_r": font,
                "font_script_name": script_code(run[0]),
                "font_direction": "rtl" if runs_leftwards(run[0]) else "ltr",
            }
        try:
            yield
        finally:
            self.options = usual


def set_every_script() -> None:
    """Call it before any of Kivy's widgets is imported."""
    kivy.core.text.Label = _AnyScript


@lru_cache(maxsize=1024)
def _runs(text: str) -> tuple[tuple[str, str], ...]:
    """Pairs of a font and its letters, or none if the usual font has them all."""
    runs: list[tuple[str, str]] = []
    for place, letter in enumerate(text):
        font = _font_for(letter)
        if runs and (clings(letter) or letter == " "):
            # A space between two Arabic words must not part them, or they would swap places.
            following = _font_for(text[place:].lstrip()[:1])
            font = runs[-1][0] if letter != " " or following == runs[-1][0] else font
        if runs and runs[-1][0] == font:
            runs[-1] = font, runs[-1][1] + letter
        else:
            runs.append((font, letter))
    return tuple(runs) if any(font for font, _ in runs) else ()


@lru_cache(maxsize=4096)
def _font_for(letter: str) -> str:
    """No name means the usual font."""
    if letter <= _LAST_LATIN or _has(kivy.core.text.DEFAULT_FONT, letter):
        return ""
    return next((str(path) for path in likely_fonts(letter) if _has(str(path), letter)), "")


def _has(font: str, letter: str) -> bool:
    try:
        return _drawn(font, letter) != _drawn(font, _NO_CHARACTER)
    except (OSError, ValueError):  # the file is no font
        return False


def _drawn(font: str, letter: str) -> bytes:
    label = LabelSDL2(font_name=font, font_size=_PROBE_PX)
    label._size = (2 * _PROBE_PX, 2 * _PROBE_PX)
    label._render_begin()
    label._render_text(letter, 0, 0)
    return bytes(label._render_end().data)
