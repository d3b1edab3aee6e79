"""Finds an installed font that really has a letter. It opens only those that are likely to."""

import logging
import os
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from PIL import ImageFont, features

FONT_FOLDERS = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts"),
    *("/Library/Fonts", "~/Library/Fonts", "/System/Library/Fonts", "C:/Windows/Fonts"),
)
EMOJI_PX = 109  # the only size in the font
_EMOJI = "NotoColorEmoji"
_SYMBOLS = ("NotoSansSymbols", "NotoSansSymbols2", "NotoSansMath")
_LAST_RESORTS = ("DejaVuSans", "Arial Bold", "arialbd", "Arial Unicode")
# The faces of the CJK collection draw the same characters as each country writes them.
_JAPANESE, _KOREAN, _CHINESE = 0, 1, 2
_NO_CHARACTER = "\U0010ffff"

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Face:
    path: Path | None  # None is the small Latin font inside Pillow
    index: int = 0

    @property
    def is_emoji(self) -> bool:
        return self.path is not None and self.path.stem == _EMOJI


@cache
def can_shape() -> bool:
    if not (found := bool(features.check("raqm"))):
        log.warning("Arabic and Indic names will look wrong: install libfribidi0")
    return found


@lru_cache(maxsize=64)
def sized(face: Face, size_px: int) -> ImageFont.FreeTypeFont:
    if face.path is None:
        font = ImageFont.load_default(size_px)
        assert isinstance(font, ImageFont.FreeTypeFont)
        return font
    return ImageFont.truetype(face.path, EMOJI_PX if face.is_emoji else size_px, face.index)


def han_style(text: str) -> int:
    scripts = {unicodedata.name(character, "").partition(" ")[0] for character in text}
    if scripts & {"HIRAGANA", "KATAKANA"}:
        return _JAPANESE
    return _KOREAN if "HANGUL" in scripts else _CHINESE


@lru_cache(maxsize=4096)
def face_for(letter: str, serif: bool = False, han: int = _CHINESE) -> Face:
    """With no font for it, a letter is drawn as an empty box."""
    faces = [
        Face(path, han if "CJK" in family else 0)
        for family in _families(letter, serif)
        if (path := _installed().get(family))
    ]
    printed = [each for each in letter if not _is_invisible(each)]
    for needed in (printed, printed[:1]):
        if face := next((face for face in faces if all(_has(face, c) for c in needed)), None):
            return face
    _report_missing()
    return next((face for face in faces if not face.is_emoji and _has(face, "a")), Face(None))


def _families(letter: str, serif: bool) -> Iterator[str]:
    """Noto's fonts are called after their scripts, and so are Unicode's characters."""
    if "\ufe0f" in letter or (ord(letter[0]) >= 0x1F000 and _is_symbol(letter[0])):
        yield _EMOJI
    words = unicodedata.name(letter[0], "").lower().replace("-", " ").split()
    scripts = {"".join(words[:count]) for count in (1, 2, 3)}
    for style in ("NotoSerif", "NotoSans") if serif else ("NotoSans",):
        yield from (each for each in _installed() if each.removeprefix(style).lower() in scripts)
        yield style
    if _is_symbol(letter[0]):
        yield from (_EMOJI, *_SYMBOLS)
    yield from ("NotoSerifCJK", "NotoSansCJK") if serif else ("NotoSansCJK",)
    yield from ("NotoSerifTibetan", "NotoSansCanadianAboriginal", *_SYMBOLS, *_LAST_RESORTS)


def _is_symbol(character: str) -> bool:
    return unicodedata.category(character) in ("So", "Sk", "Sm", "Cn")


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or "VARIATION" in unicodedata.name(character, "")


@cache
def _installed() -> dict[str, Path]:
    """By family: the bold file where there is one, which reads best from across a hall."""
    found: dict[str, Path] = {}
    for top in FONT_FOLDERS:
        for folder, _, names in os.walk(Path(top).expanduser()):
            for name in sorted(names):
                stem, _, ending = name.rpartition(".")
                family, _, weight = stem.partition("-")
                wanted = weight == "Bold" or (weight in ("", "Regular") and family not in found)
                if wanted and ending.lower() in ("ttf", "otf", "ttc"):
                    found[family] = Path(folder, name)
    return found


@lru_cache(maxsize=32)
def _probe(face: Face) -> tuple[ImageFont.FreeTypeFont, bytes] | None:
    """The font, and what it draws for a character that it lacks."""
    assert face.path
    try:
        size_px = EMOJI_PX if face.is_emoji else 16
        font = ImageFont.truetype(face.path, size_px, face.index, "", ImageFont.Layout.BASIC)
        return font, _drawn(font, _NO_CHARACTER)
    except OSError as error:
        log.warning("the font %s cannot be read: %s", face.path, error)
        return None


def _drawn(font: ImageFont.FreeTypeFont, character: str) -> bytes:
    return bytes(font.getmask(character))


def _has(face: Face, character: str) -> bool:
    probe = _probe(face)
    return probe is not None and _drawn(probe[0], character) != probe[1]


@cache
def _report_missing() -> None:
    log.warning("no font has some letters of a name: install fonts-noto-core and fonts-noto-cjk")
