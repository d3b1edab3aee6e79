"""Names as people type them: in any case, with spaces or hyphens, with accents or without."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from character_data.guessing import did_you_mean


@lru_cache(4096)
def key(name: str) -> str:
    words = re.split(r"[\s_-]+", unicodedata.normalize("NFKD", name.casefold()))
    joined = "".join(word for word in words if word != "the")
    return "".join(each for each in joined if not unicodedata.combining(each))


def named(typed: str, names: Iterable[str]) -> str | None:
    return next((name for name in names if key(name) == key(typed)), None)


def guess(typed: str, names: Iterable[str]) -> str:
    """As `did_you_mean`, but surer, and one word of a name is enough: "cafe" for "plaza-cafe"."""
    names, word = list(names), key(typed[:60].casefold())
    whole = (name for name in names if "-" in name and word in re.split("[ -]", name))
    return did_you_mean(next(whole, typed), names, likeness=0.7)
