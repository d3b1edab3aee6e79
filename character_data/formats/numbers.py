"""Long runs of numbers in text, read at C speed, and written no longer than they need be."""

import re

import numpy as np
from numpy.typing import ArrayLike, NDArray

from character_data.rotations import Floats

MAX_MAGNITUDE = 1e15
_DECIMAL = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)
_HEXADECIMAL = re.compile(r"[-+]?0[xX][0-9a-fA-F]{1,8}")
_WORD = re.compile(r"[^\s,]+")
_STRETCH = re.compile(r".{1,20000}[^\s,]*+", re.DOTALL)


class NumberError(ValueError):
    def __init__(self, word: str, cause: str, lines_before: int) -> None:
        super().__init__(f"{word[:40]!r} {cause}")
        self.lines_before = lines_before


def parse_floats(text: str) -> Floats:
    """Commas count as spaces."""
    if (values := _all_at_once(text)) is not None:
        return values
    # One odd word among millions slows only its own stretch of the text.
    parts = []
    for stretch in _STRETCH.finditer(text):
        values = _all_at_once(stretch[0])
        parts.append(_word_by_word(text, *stretch.span()) if values is None else values)
    return np.concatenate(parts)


def _all_at_once(text: str) -> Floats | None:
    try:
        values = np.fromstring(text.replace(",", " ").strip(), sep=" ")
    except ValueError:
        return None
    return values if np.abs(values).max(initial=0.0) < MAX_MAGNITUDE else None


def parse_integers(text: str) -> NDArray[np.int64]:
    plain = text.replace(",", " ").strip()
    # NumPy reads a sign that stands alone as part of the next number, or as zero.
    if "- " not in plain and "+" not in plain and not plain.endswith("-"):
        try:
            return np.fromstring(plain, dtype=np.int64, sep=" ")
        except ValueError:
            pass
    values = parse_floats(text)
    if np.any(values != np.round(values)):
        raise NumberError(str(values[values != np.round(values)][0]), "is not a whole number", 0)
    return values.astype(np.int64)


def _word_by_word(text: str, start: int, end: int) -> Floats:
    """The slow way, which knows hexadecimal and can say which word is wrong."""
    values = []
    for match in _WORD.finditer(text, start, end):
        word = match[0]
        if len(word) < 400 and _DECIMAL.fullmatch(word):
            values.append(float(word))
        elif _HEXADECIMAL.fullmatch(word):
            values.append(int(word, 16))
        else:
            raise NumberError(word, "is not a number", text.count("\n", 0, match.start()))
        if abs(values[-1]) >= MAX_MAGNITUDE:
            raise NumberError(word, "is too large", text.count("\n", 0, match.start()))
    return np.array(values, dtype=np.float64)


def format_numbers(values: ArrayLike, decimals: int = 6) -> str:
    array = np.ravel(values)
    if array.dtype.kind in "iu":
        return " ".join(map(str, array.tolist()))
    rounded = np.round(array.astype(np.float64), decimals) + 0.0  # adding zero removes -0
    return " ".join(f"{value:.{decimals}f}".rstrip("0").rstrip(".") for value in rounded.tolist())
