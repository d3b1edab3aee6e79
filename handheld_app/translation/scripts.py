"""Which installed fonts are likely to have a letter, and how its script is to be set."""

import os
import unicodedata
from functools import cache
from pathlib import Path

_FONT_FOLDERS = (
    *("/system/fonts", "/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts"),
    "C:/Windows/Fonts",
)
_BROAD_FONTS = (
    *("notosans", "notosanscjk", "notosanssymbols", "notosanssymbols2", "dejavusans"),
    *("segoeui", "nirmala", "leelawui", "msyh", "malgun", "ebrima", "seguisym"),  # on Windows
)
# ISO 15924's codes, where they are not the first four letters of the script's name.
_CODES = {
    "gujarati": "Gujr",
    "gurmukhi": "Guru",
    "kannada": "Knda",
    "khmer": "Khmr",
    "lao": "Laoo",
    "malayalam": "Mlym",
    "myanmar": "Mymr",
    "oriya": "Orya",
    "syriac": "Syrc",
    "tamil": "Taml",
    "tibetan": "Tibt",
}


def script_code(letter: str) -> str:
    script = _script(letter)
    return _CODES.get(script) or script[:4].title().ljust(4, "z")


def runs_leftwards(letter: str) -> bool:
    return unicodedata.bidirectional(letter) in ("R", "AL")


def clings(letter: str) -> bool:
    """Whether it belongs with the letter before it, as an accent or a joiner does."""
    return unicodedata.category(letter) in ("Mn", "Mc", "Me", "Cf")


def likely_fonts(letter: str) -> list[Path]:
    """Noto's fonts are called after their scripts, and so are Unicode's characters."""
    own = (f"noto{style}{_script(letter)}" for style in ("sans", "naskh", "serif"))
    return [path for family in (*own, *_BROAD_FONTS) if (path := _installed().get(family))]


def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0].lower()


@cache
def _installed() -> dict[str, Path]:
    found: dict[str, Path] = {}
    for top in _FONT_FOLDERS:
        for folder, _, names in os.walk(os.path.expanduser(top)):  # noqa: PTH111 - never raises
            for path in sorted(Path(folder, name) for name in names):
                family, _, weight = path.stem.lower().partition("-")
                if weight in ("", "regular", "vf") and path.suffix in (".ttf", ".otf", ".ttc"):
                    found.setdefault(family, path)
    return found
