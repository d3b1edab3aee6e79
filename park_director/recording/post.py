"""One guide at its post: when it plays, when it gives way, and how it gets back."""

import math
from collections.abc import Mapping
from concurrent.futures import Executor

from network_layer import LOAN, ROOT, Hold, Loan, Motion, Station, WorldObject, wrapped
from network_layer.kinds.acting import handlers
from network_layer.kinds.guides import RANGES_M, RESTS_S, Guide
from park_director.recording.playing import Performance, Stroll, distance_m
from park_director.recording.take import Take
from park_world import Park

LEFT_AT = 1.5  # times its range, beyond which a visitor may come again
WAITS_S = 5.0  # after an operator has let go
STROLLS_WITHIN_M = 60.0  # From further off it returns as a borrowed figure does.
_THERE_M, _FACING_RAD = 0.1, 0.1
_ANSWERED_WITHIN_S = 1.0


class Post:
    """While it moves the figure, that is on loan: a new director would take it back too."""

    def __init__(self, station: Station, finder: Executor) -> None:
        self._station, self._finder = station, finder
        self._root: Hold | None = None
        self._doing: Performance | Stroll | None = None
        self._served: set[tuple[str, object]] = set()  # visits, until they leave
        self._free_from = self._played_at = -math.inf
        self._is_ruffled = False  # by stopping half way
        self._watching: str | None = None

    @property
    def playing_s(self) -> float:
        return self._doing.began_s if isinstance(self._doing, Performance) else 0.0

    def step(
        self,
        guide: Guide,
        take: Take,
        figure: WorldObject,
        park: Park,
        riders: Mapping[tuple[str, object], Motion],
        *,
        is_wanted: bool,
        is_tried: bool,
    ) -> None:
        """`is_wanted` by a command or a voice. `riders` are by id and the start of their visit."""
        now = self._station.monotonic()
        range_m = min(max(guide.range_m, RANGES_M[0]), RANGES_M[1])
        away_m = {visit: distance_m(motion, take.start) for visit, motion in riders.items()}
        self._served = {v for v in self._served if away_m.get(v, math.inf) < LEFT_AT * range_m}
        near = {visit for visit in away_m if away_m[visit] <= range_m}
        if is_wanted or handlers(figure) or (self._root and not self._root.active):
            self.let_go()
            self._free_from = now + (0.0 if is_tried else WAITS_S)
        elif self._doing:
            self._carry_on(figure, take, riders)
        elif (is_tried or now >= self._free_from) and not figure.holders:
            is_rested = now - self._played_at >= min(max(guide.rest_s, RESTS_S[0]), RESTS_S[1])
            if self._is_back(figure, take, park) and (
                is_tried or (is_rested and near - self._served)
            ):
                self._doing = Performance(self._station, self._borrow(figure, take), take)
                self._served |= near

    def let_go(self) -> None:
        if self._doing:
            if isinstance(self._doing, Performance):
                self._played_at = self._station.monotonic()
                self._is_ruffled = not self._doing.is_over
            self._doing.close()
        if root := self._root:
            figure = self._station.get(root.object_id)
            loan = Loan.of(figure) if figure else None
            if root.active and (loan is None or loan.borrower == self._station.id):
                self._station.change(root.object_id, {LOAN: None, "watching": ""})
            root.release()
        self._root = self._doing = self._watching = None

    def _carry_on(
        self, figure: WorldObject, take: Take, riders: Mapping[tuple[str, object], Motion]
    ) -> None:
        doing = self._doing
        assert doing
        doing.step()
        if isinstance(doing, Performance):
            self._look_at_the_nearest(figure, riders)
        if doing.is_over:
            self.let_go()
            self._free_from = self._station.monotonic() + _ANSWERED_WITHIN_S
            if isinstance(doing, Stroll) and doing.is_lost:
                self._station.change(figure.id, Loan("", take.start).properties())

    def _look_at_the_nearest(
        self, figure: WorldObject, riders: Mapping[tuple[str, object], Motion]
    ) -> None:
        place = figure.motion.at(self._station.park_time())
        away_m = {rider: distance_m(motion, place) for (rider, _), motion in riders.items()}
        heard = [rider for rider in away_m if away_m[rider] < RANGES_M[1]]
        nearest = min(heard, key=away_m.__getitem__, default="")
        if self._watching not in heard and self._watching != nearest:
            self._watching = nearest
            self._station.change(figure.id, {"watching": nearest})

    def _is_back(self, figure: WorldObject, take: Take, park: Park) -> bool:
        """If not, this sets it on its way."""
        station, start, loan = self._station, take.start, Loan.of(figure)
        away_m = distance_m(figure.motion, start)
        if loan and distance_m(loan.home, start) < _THERE_M:
            return False
        if loan or away_m > STROLLS_WITHIN_M or figure.motion.parent.name not in park.locales:
            is_near = away_m <= STROLLS_WITHIN_M
            station.change(figure.id, {LOAN: None} if is_near else Loan("", start).properties())
            self._free_from = station.monotonic() + _ANSWERED_WITHIN_S
            return False
        if self._is_ruffled:
            self._is_ruffled = False
            station.change(figure.id, joints=take.rest.joints, pelvis=take.rest.pelvis)
        turned_rad = abs(wrapped(figure.motion.heading_rad - start.heading_rad))
        if away_m < _THERE_M and turned_rad < _FACING_RAD:
            return True
        root = self._borrow(figure, take)
        self._doing = Stroll(station, root, (figure.motion, start), park, self._finder)
        return False

    def _borrow(self, figure: WorldObject, take: Take) -> Hold:
        self._root = self._station.acquire(figure.id, [ROOT])
        self._station.change(figure.id, Loan(self._station.id, take.start).properties())
        return self._root
