"""When a visit begins and ends: by the pedals alone, or with a class's turn."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from bike_station.effort import Effort
from bike_station.riding.assist import DEFAULT_ASSIST
from network_layer.kinds.riding import ENDED, FREE, RIDING, Turn
from network_layer.kinds.show import CLOSED, Show

_GLANCE_S = 2.0  # at the summary, before pedalling may replace it
# Since the pedals last turned, or a jammed button or a noisy hall would keep a bike for ever.
_LONGEST_BUTTON_S, _LONGEST_VOICE_S = 300.0, 120.0


@dataclass(frozen=True)
class RideRules:
    """What a venue says about all of its bikes."""

    assist: float = DEFAULT_ASSIST
    still_s: float = 10.0  # that end a visit
    summary_s: float = 12.0


class Change(NamedTuple):
    ends: bool = False
    begins: bool = False  # after any end


class Stages:
    def __init__(self, rules: RideRules, is_speaking: Callable[[], bool]) -> None:
        """`is_speaking` says whether the bike's microphone hears a voice."""
        self._rules, self._is_speaking = rules, is_speaking
        self.stage = FREE
        self.turn_s = 0.0  # the start of the last turn that it took part in
        self.in_turn = self.held = False
        self._still_s = self._rested_s = self._shown_s = self._least_shown_s = 0.0

    @property
    def leaves_in_s(self) -> float | None:
        """None unless the bike is still, and the visit would end of that."""
        return self._rules.still_s - self._still_s if self._still_s else None

    def advance(
        self, effort: Effort, moving: bool, turn: Turn, show: Show, time_s: float, elapsed_s: float
    ) -> Change:
        """A bike that coasts is `moving`, and so is one that a race or a bus carries."""
        if show.hours == CLOSED:
            self.in_turn = self.held = False
            return self._end(FREE, 0.0) if self.stage != FREE else Change()
        may_join = show.admits or (self.in_turn and turn.starts_s == self.turn_s)
        was_held, self.held = self.held, may_join and turn.counts_down(time_s)
        if self.held or (may_join and turn.runs(time_s)):
            if turn.starts_s == self.turn_s and self.in_turn:
                return Change()
            self.turn_s, self.in_turn = turn.starts_s, True
            return self._begin()
        if self.in_turn:
            # A class pedals on after the bell, and must still see how far it came.
            self.in_turn = False
            called_off = was_held and not 0 < turn.starts_s < turn.ends_s
            return self._end(FREE if called_off else ENDED, self._rules.summary_s)
        if self.stage == RIDING:
            return self._ride(effort, moving, elapsed_s)
        self._shown_s += elapsed_s
        if self._shown_s >= self._rules.summary_s:
            self.stage = FREE
        may_begin = self.stage == FREE or self._shown_s >= self._least_shown_s
        return self._begin() if effort.pedalling and may_begin and show.admits else Change()

    def dismiss(self) -> Change:
        """Staff end the visit. Pedalling on does not begin another until its summary has gone."""
        self.held = False
        return self._end(ENDED, self._rules.summary_s)

    def _ride(self, effort: Effort, moving: bool, elapsed_s: float) -> Change:
        self._rested_s = 0.0 if effort.pedalling else self._rested_s + elapsed_s
        in_use = effort.pedalling or moving or self._talks(effort)
        self._still_s = 0.0 if in_use else self._still_s + elapsed_s
        return self._end(ENDED, _GLANCE_S) if self._still_s >= self._rules.still_s else Change()

    def _talks(self, effort: Effort) -> bool:
        if effort.talking:
            return self._rested_s < _LONGEST_BUTTON_S
        return self._rested_s < _LONGEST_VOICE_S and self._is_speaking()

    def _begin(self) -> Change:
        change = Change(ends=self.stage == RIDING, begins=True)
        self.stage, self._still_s, self._rested_s = RIDING, 0.0, 0.0
        return change

    def _end(self, stage: str, least_shown_s: float) -> Change:
        self.stage, self._least_shown_s = stage, least_shown_s
        self._still_s = self._shown_s = 0.0
        return Change(ends=True)
