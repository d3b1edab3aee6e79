"""The `[races]` table of a venue file."""

from dataclasses import dataclass
from typing import Annotated

from greenway.venue import rules
from greenway.venue.keys import Flag
from network_layer.kinds.racing import MAX_LAPS, RACE_KINDS
from park_director import AUTO, RaceRules


@dataclass(frozen=True)
class RacesEntry:
    # For this venue's own bikes.
    enabled: Flag = True
    pedals_alone: Flag = True
    logbook_days: Annotated[float, rules.number(0, 365)] = 7.0

    # For the whole park, while this venue leads it.
    kind: Annotated[str, rules.one_of(AUTO, *RACE_KINDS)] = RaceRules.kind
    laps: Annotated[int, rules.whole(1, MAX_LAPS)] = RaceRules.laps
    gather_s: Annotated[float, rules.number(1, 30)] = RaceRules.gather_s
    assist: Annotated[float, rules.number(0, 0.9)] = RaceRules.assist
    pacer_w: Annotated[float, rules.number(0, 400)] = RaceRules.pacer_w
    lap_limit_s: Annotated[float, rules.number(20, 180)] = RaceRules.lap_limit_s

    @property
    def race_rules(self) -> RaceRules:
        return RaceRules(
            self.kind, self.laps, self.gather_s, self.assist, self.pacer_w, self.lap_limit_s
        )
