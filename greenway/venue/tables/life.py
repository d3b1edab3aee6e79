"""The venue file's [life] table."""

from dataclasses import dataclass
from typing import Annotated

from greenway.venue import rules
from greenway.venue.keys import Flag


@dataclass(frozen=True)
class LifeEntry:
    enabled: Flag = True
    figures: Annotated[int, rules.whole(0, 400)] = 200
    acts: Flag = True
    seed: Annotated[int | None, rules.whole(0, 2**32 - 1)] = None
    scenarios: Annotated[str | None, rules.text] = None  # a folder
