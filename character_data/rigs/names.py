"""What a bone's name says, in the spellings of the common rigs."""

import re
from collections import Counter
from collections.abc import Iterable

from character_data.hanim import standard_name

MAX_NAME_LENGTH = 120

FINGERS = {"thumb": 1, "index": 2, "middle": 3, "mid": 3, "ring": 4, "pinky": 5, "little": 5}
END_WORDS = frozenset({"end", "nub", "top", "tip", "effector", "site"})
AIDE_WORDS = frozenset({"twist", "roll", "ik", "pole", "target", "ctrl", "mch", "org", "helper"})
_SIDED_PARTS = "hand|wrist|foot|ankle|toes?|thumb|eye"


def hanim_name(name: str) -> str | None:
    """Also behind a prefix, as in `hanim_l_wrist`."""
    starts = [0, *(match.end() for match in re.finditer(r"[_:|\-]", name[:MAX_NAME_LENGTH]))]
    return next(filter(None, (standard_name(name[start:]) for start in starts)), None)


def words_of(name: str) -> tuple[str, ...]:
    """`mixamorig:LeftHandIndex1` gives l, hand, index, 1."""
    words: list[str] = []
    for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+", name.rpartition(":")[2]):
        sided = re.fullmatch(rf"(l|r)({_SIDED_PARTS})|(l)eft(.*)|(r)ight(.*)", word.lower())
        words += filter(None, sided.groups()) if sided else [word.lower()]
    return tuple(words)


def side_of(words: tuple[str, ...]) -> str | None:
    return next((word for word in reversed(words) if word in ("l", "r")), None)


def clean_name(name: str) -> str:
    return "".join(filter(str.isprintable, name[:MAX_NAME_LENGTH])) or "unnamed"


def unique_names(names: Iterable[str]) -> tuple[str, ...]:
    """A name that was used before gets a number."""
    taken: dict[str, None] = {}
    uses: Counter[str] = Counter()
    for name in names:
        stem = unique = clean_name(name)
        while unique in taken:
            uses[stem] += 1
            unique = f"{stem}_{uses[stem] + 1}"
        taken[unique] = None
    return tuple(taken)
