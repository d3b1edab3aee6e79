"""Names as people type them: in any case, with spaces or hyphens, with accents or without."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache


@lru_cache(4096)
def key(name: str) -> str:
    words = re.split(r"[\s_-]+", unicodedata.normalize("NFKD", name.casefold()))
    joined = "".join(word for word in words if word != "the")
    return "".join(each for each in joined if not unicodedata.combining(each))


def named(typed: str, names: Iterable[str]) -> str | None:
    return next((name for name in names if key(name) == key(typed)), None)


def guess(typed: str, names: Iterable[str]) -> str:
    """A sentence that follows a message, or nothing."""
    typed, names = typed[:60].casefold(), list(names)
    close = [name for name in names if key(typed) in re.split("[ -]", name) and "-" in name]
    close = close or get_close_matches(typed, names, n=1, cutoff=0.7)
    return f' Did you mean "{close[0]}"?' if close else ""
