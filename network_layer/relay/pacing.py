"""Finds out whether the link to the relay keeps up, from how late its pings come back.

A lost packet makes pings late too, but those arrive together, each less late than the one before.
In a queue that grows each is later, and in one that stands none is on time.
"""

import math
from collections import deque
from dataclasses import dataclass, replace
from itertools import pairwise

MOST_THRIFT = 4
PING_EVERY_S = 0.25
LATE_S = 0.3
CHOKED_S = 0.8
STALLED_S = 4.0
SWAMPED_S = 1.0
_SWAMPED_FOR_S = 0.4
_RISING_PINGS, _RISES_S = 4, 0.04  # each, at least
_JAMMING_RISES = 3  # Two come by chance, from one lost packet after another.
_STANDING_PINGS, _DRAINS_S = 16, 0.3  # from the first half to the second, at least
_CATCHES_UP = 0.8  # the time between two answers, over that between their pings
_TOGETHER_S = 0.1
_ALL_SLOW = 2  # the thrift from which feeds come in a burst each second
_TRIAL_S = 2.5  # after easing, when the first sign of a queue is enough
_TAKES_EFFECT_S = 0.5
_SHORTEST_CALM_S, _LONGEST_CALM_S = 5.0, 60.0
_BASE_MINUTES = 10
_TIMELY_PINGS = 4  # They span a round of the slow feeds.
_WARY_FOR_S, _WARY_PINGS, _WARY_LATE_S = 600.0, 8, 0.1  # after a queue has cost the connection


@dataclass(frozen=True)
class _Stance:
    thrift: int = 0
    tightened_at: float = -math.inf
    eased_at: float = -math.inf
    calm_for_s: float = _SHORTEST_CALM_S

    def tightened(self, now: float, steps: int = 1) -> "_Stance":
        eased_too_soon = self.eased_at > max(self.tightened_at, now - _LONGEST_CALM_S / 4)
        calm_for_s = min(3 * self.calm_for_s, _LONGEST_CALM_S)
        calm_for_s = calm_for_s if eased_too_soon else self.calm_for_s
        return _Stance(min(self.thrift + steps, MOST_THRIFT), now, self.eased_at, calm_for_s)

    def calmed(self, now: float) -> "_Stance":
        if now - max(self.tightened_at, self.eased_at) < self.calm_for_s:
            return self
        went_well = self.eased_at > self.tightened_at
        stance = replace(self, calm_for_s=_SHORTEST_CALM_S) if went_well else self
        return replace(stance, thrift=self.thrift - 1, eased_at=now) if self.thrift else stance

    def first_sign_s(self, now: float) -> float:
        """How overdue a ping may be, before a try of less thrift is given up."""
        if self.thrift > _ALL_SLOW or self.eased_at <= max(self.tightened_at, now - _TRIAL_S):
            return math.inf
        return SWAMPED_S if self.thrift == _ALL_SLOW else LATE_S


@dataclass
class _Alarm:
    """Thrift rose because pings were overdue. How they then arrive tells whether that was right."""

    before: _Stance
    last_sent_s: float
    first: tuple[float, float] | None = None  # when that ping left, and when it came back


class Pacing:
    """`thrift` rises while a queue grows on the link, and falls once there has long been none."""

    def __init__(self) -> None:
        self.answered_at = -math.inf
        self.cleared_s = -math.inf  # All that was sent before this has reached the relay.
        self._stance = _Stance()
        self._alarm: _Alarm | None = None
        self._heard_late = False
        self._quickest: deque[tuple[int, float]] = deque(maxlen=_BASE_MINUTES)  # in each minute
        self._base_s = 0.0
        self._awaited_s = math.inf  # when the oldest unanswered ping left
        self._pinged_at = -math.inf
        self._late_s: deque[float] = deque(maxlen=_STANDING_PINGS)  # since one was on time
        self._swamped_since = math.inf
        self._timely = 0  # answers in a row
        self._wary_until = -math.inf
        self._last_late_s = 0.0
        self._rises = 0  # late answers in a row, each later than the last

    @property
    def thrift(self) -> int:
        return self._stance.thrift

    def ping_due(self, now: float) -> bool:
        if self._overdue_s(now) > self._stance.first_sign_s(now):
            self._raise_alarm(now)
        if now - self._pinged_at < PING_EVERY_S:
            return False
        self._pinged_at, self._awaited_s = now, min(self._awaited_s, now)
        return True

    def relinked(self, now: float) -> None:
        if self._heard_late:  # The bus gave up on a queue, which would only grow again.
            self._tighten(now, max(_ALL_SLOW - self.thrift, int(self._alarm is None)))
            self._wary_until = now + _WARY_FOR_S
        self._awaited_s, self._pinged_at, self._alarm = math.inf, -math.inf, None
        self.cleared_s, self._heard_late = now, False
        self._late_s.clear()

    def choked(self, now: float) -> bool:
        """Whatever is sent now only joins a queue."""
        return self._overdue_s(now) > CHOKED_S

    def jammed(self, now: float) -> bool:
        """Choked by too little room. After a stall, by contrast, all that waits arrives at once."""
        proven = self._alarm.before if self._alarm else self._stance
        is_slow = proven.thrift >= _ALL_SLOW or self._rises >= _JAMMING_RISES
        return self._overdue_s(now) > (CHOKED_S if is_slow else STALLED_S)

    def heard(self, now: float) -> None:
        """On a swamped link, unlike a cut one, messages keep coming while a ping does not."""
        self._heard_late = self._overdue_s(now) > 2 * LATE_S
        waited_s = now - max(self.answered_at, self._stance.tightened_at)
        # The last step hides all the other venues' riders, so it needs more proof.
        if not self._heard_late or waited_s < SWAMPED_S * (1 + (self.thrift == MOST_THRIFT - 1)):
            self._swamped_since = math.inf
        elif now - self._swamped_since >= _SWAMPED_FOR_S:
            self._raise_alarm(now, max(_ALL_SLOW - self.thrift, 1))
        else:
            self._swamped_since = min(self._swamped_since, now)

    def ponged(self, sent_s: float, now: float) -> None:
        self._awaited_s = sent_s + PING_EVERY_S if sent_s < self._pinged_at else math.inf
        self._judge_alarm(sent_s, now)
        self.answered_at, self.cleared_s = now, sent_s
        late_s = self._lateness_s(now - sent_s, int(now // 60))
        rose = late_s > max(LATE_S, self._last_late_s + _RISES_S)
        self._rises, self._last_late_s = self._rises + 1 if rose else 0, late_s
        wary = now < self._wary_until
        pings, within_s = (_WARY_PINGS, _WARY_LATE_S) if wary else (_TIMELY_PINGS, LATE_S)
        self._timely = self._timely + 1 if late_s <= within_s else 0
        if late_s <= LATE_S:
            self._late_s.clear()
            # A link that the slow feeds keep busy would be swamped by a try of the fast ones.
            if self.thrift != _ALL_SLOW or self._timely >= pings:
                self._stance = self._stance.calmed(now)
        elif sent_s > self._stance.tightened_at + _TAKES_EFFECT_S:
            self._late_s.append(late_s)
            if steps := _steps_of_thrift(list(self._late_s), self.thrift):
                self._tighten(now, steps)

    def _overdue_s(self, now: float) -> float:
        return now - self._awaited_s - self._base_s

    def _lateness_s(self, took_s: float, minute: int) -> float:
        if self._quickest and self._quickest[-1][0] == minute:
            self._quickest[-1] = (minute, min(took_s, self._quickest[-1][1]))
        else:
            self._quickest.append((minute, took_s))
        self._base_s = min(quickest_s for _, quickest_s in self._quickest)
        return took_s - self._base_s

    def _tighten(self, now: float, steps: int = 1) -> None:
        self._stance, self._alarm = self._stance.tightened(now, steps), None
        self._late_s.clear()

    def _raise_alarm(self, now: float, steps: int = 1) -> None:
        # A ping that left within a round trip of now may not have been held up at all.
        last_sent_s = max(now - self._base_s - 2 * PING_EVERY_S, self._awaited_s + 0.1)
        alarm = self._alarm or _Alarm(self._stance, last_sent_s)
        alarm.last_sent_s = last_sent_s
        self._tighten(now, steps)
        self._alarm = alarm

    def _judge_alarm(self, sent_s: float, now: float) -> None:
        if (alarm := self._alarm) is None:
            return
        if alarm.first is None:
            alarm.first = sent_s, now
        elif (
            # Until the link chokes, the fast feeds fill a queue between every two pings.
            alarm.before.thrift < _ALL_SLOW
            and sent_s - alarm.first[0] < CHOKED_S
            and now - self.answered_at < _TOGETHER_S
        ):
            self._stance, self._alarm = alarm.before, None
        elif sent_s >= alarm.last_sent_s:
            if now - alarm.first[1] < _CATCHES_UP * (sent_s - alarm.first[0]):
                self._stance = alarm.before
            self._alarm = None


def _steps_of_thrift(late_s: list[float], thrift: int) -> int:
    rises_s = [later - earlier for earlier, later in pairwise(late_s[-_RISING_PINGS:])]
    if len(late_s) >= _RISING_PINGS and min(rises_s) > _RISES_S:
        twice_too_much = min(rises_s) > PING_EVERY_S
        return max(_ALL_SLOW - thrift, 1) if twice_too_much else 1
    if len(late_s) < _STANDING_PINGS:
        return 0
    half = _STANDING_PINGS // 2
    return int(min(late_s[half:]) > min(late_s[:half]) - _DRAINS_S)
