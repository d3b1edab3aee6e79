"""Every venue's cast starts on the same stands. This moves them apart, with no talk between venues.

Each director works out the same plan from what all can see, and carries out its own share of it.
"""

import math
from collections.abc import Collection, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any

from network_layer import CHARACTER, ROOT, Loan, Motion, Station, WorldObject
from network_layer.kinds.life import is_passer_by
from network_layer.kinds.venues import Partner, partner_id
from park_director.casting import ELBOW_ROOM_M, listed_heading_rad, placed_by_list, stands
from park_world import PARK_LOCALE, Park, Spot, Xz

OVERLAP_M = 0.5
REVIEW_S = 1.0
_ON_A_STAND_M = 0.02


@dataclass(frozen=True)
class Standing:
    id: str
    venue: str
    xz: Xz
    may_move: bool


def moves(figures: Sequence[Standing], spots: Sequence[Spot]) -> dict[str, Spot]:
    """Where those go that overlap another venue's. The earlier stays; with no spot free, all do."""
    staying = [figure for figure in figures if not figure.may_move]
    leaving: list[Standing] = []
    for figure in (figure for figure in figures if figure.may_move):
        others = (other.xz for other in staying if other.venue != figure.venue)
        overlaps = any(math.dist(figure.xz, xz) < OVERLAP_M for xz in others)
        (leaving if overlaps else staying).append(figure)
    taken, plan = [figure.xz for figure in staying], {}
    free = (s for s in spots if all(math.dist(s.xz, xz) >= ELBOW_ROOM_M for xz in taken))
    for figure, spot in zip(leaving, free, strict=False):
        plan[figure.id] = spot
        taken.append(spot.xz)
    return plan


class Spreading:
    def __init__(self, station: Station, park: Park) -> None:
        self._station, self._stands = station, list(stands(park))
        self._plan: dict[str, Spot] = {}
        self._reviewed_s = -math.inf

    def step(self, busy: Collection[str]) -> list[Future[Any]]:
        """A move is made only when two reviews agree on it, as copies may be a moment old."""
        station, time_s = self._station, self._station.park_time()
        if abs(time_s - self._reviewed_s) < REVIEW_S:
            return []
        self._reviewed_s, earlier = time_s, self._plan
        standing = (each for each in station.objects(CHARACTER) if not is_passer_by(each))
        characters = sorted(standing, key=self._precedence)
        self._plan = moves(list(filter(None, map(self._standing, characters))), self._stands)
        asked = []
        for each in characters:
            spot = self._plan.get(each.id)
            idle = each.home == station.venue and not each.holders and not Loan.of(each)
            if spot and idle and each.id not in busy and spot == earlier.get(each.id):
                stand = Motion(spot.position, listed_heading_rad(each, spot.heading_rad))
                # As after a loan, it then walks there, and the others see where it is bound.
                asked.append(station.change(each.id, Loan("", stand).properties()))
        return asked

    def _precedence(self, character: WorldObject) -> tuple[bool, str, str]:
        """The leading venue has been there longest, so its cast stays."""
        partner = self._station.get(partner_id(character.home))
        leads = bool(partner and Partner.of(partner).leads)
        return not leads, partner.name if partner else "", character.id

    def _standing(self, character: WorldObject) -> Standing | None:
        """Where it belongs. What a person put somewhere stays there."""
        loan = Loan.of(character)
        motion = loan.home if loan else character.motion
        if motion.parent.name != PARK_LOCALE or (ROOT in character.holders and not loan):
            return None
        xz = motion.position[::2]
        on_a_stand = any(math.dist(xz, stand.xz) < _ON_A_STAND_M for stand in self._stands)
        may_move = on_a_stand and character.kept and not placed_by_list(character)
        return Standing(character.id, character.home, xz, may_move)
