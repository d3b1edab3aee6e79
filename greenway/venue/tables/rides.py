"""The `[ride]` table of a venue file."""

from dataclasses import dataclass
from typing import Annotated

from bike_station.visits import RideRules
from greenway.venue import rules


@dataclass(frozen=True)
class RideEntry:
    assist: Annotated[float, rules.number(0, 1)] = RideRules.assist
    still_s: Annotated[float, rules.number(3, 600)] = RideRules.still_s
    summary_s: Annotated[float, rules.number(3, 120)] = RideRules.summary_s

    @property
    def ride_rules(self) -> RideRules:
        return RideRules(self.assist, self.still_s, self.summary_s)
