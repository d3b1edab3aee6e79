"""Looking a name up in one of the package's tables."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import TypeVar

Entry = TypeVar("Entry")
_LONGEST_QUOTED = 60


def look_up(table: Mapping[str, Entry], name: str, kind: str) -> Entry:
    if name in table:
        return table[name]
    quoted = name[:_LONGEST_QUOTED]
    close = get_close_matches(quoted.lower(), table, n=1)
    suggestion = f' Did you mean "{close[0]}"?' if close else ""
    raise ValueError(f'There is no {kind} "{quoted}".{suggestion} Known: {", ".join(table)}.')
