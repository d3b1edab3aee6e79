"""Looking a name up in one of the package's tables."""

from collections.abc import Mapping
from typing import TypeVar

from character_data.guessing import did_you_mean

Entry = TypeVar("Entry")
_LONGEST_QUOTED = 60


def look_up(table: Mapping[str, Entry], name: str, kind: str) -> Entry:
    if name in table:
        return table[name]
    quoted = name[:_LONGEST_QUOTED]
    suggestion = did_you_mean(quoted, table)
    raise ValueError(f'There is no {kind} "{quoted}".{suggestion} Known: {", ".join(table)}.')
