"""What someone meant by a name that is not known, for every package's messages."""

from collections.abc import Iterable
from difflib import get_close_matches

_LONGEST_COMPARED = 100
_MOST_LISTED = 24


def did_you_mean(typed: str, known: Iterable[str], likeness: float = 0.6) -> str:
    """A sentence with a space before it, or nothing."""
    names = {name.casefold(): name for name in known}
    closest = get_close_matches(typed[:_LONGEST_COMPARED].casefold(), names, 1, likeness)
    return f' Did you mean "{names[closest[0]]}"?' if closest else ""


def guess_or_list(typed: str, known: Iterable[str]) -> str:
    """The same, and then all the names if they are few."""
    names = sorted(known)
    listed = f" Known: {', '.join(names) or 'none'}." if len(names) <= _MOST_LISTED else ""
    return did_you_mean(typed, names) + listed
