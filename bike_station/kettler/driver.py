"""The conversation with a Kettler: bytes and the time in, bytes out."""

import enum
import math
from collections import deque

from bike_station.kettler import codec
from bike_station.reading import FrameError, Reading

COMMAND_GAP_S = 0.15  # from an answer to the next command
POLL_S = 0.5
ANSWER_WITHIN_S = 1.0
READING_LIFE_S = 2.5
_TRIES = 3
_IGNORED_TARGETS = 4  # status lines in a row, before control is asked for again
_SPIKE_W = 200
_SPIKE_RPM = 90


class _Stage(enum.Enum):
    IDENTIFY = enum.auto()
    RESET = enum.auto()
    TAKE_CONTROL = enum.auto()
    RIDE = enum.auto()


class KettlerDriver:
    """Keep the port at `baud`, and call `exchange` often. `report` changes only with real news."""

    def __init__(self, baud: int | None = None) -> None:
        self._rates = deque(codec.BAUD_RATES if baud is None else (baud,))
        self.report = ""
        self._identity = ""
        self._silent_rates = 0
        self._asked = ""  # the command that awaits its answer
        self._asked_at = -math.inf
        self._start_over()

    @property
    def baud(self) -> int:
        return self._rates[0]

    @property
    def riding(self) -> bool:
        return self._stage is _Stage.RIDE

    @property
    def may_be_braking(self) -> bool:
        """The console may hold more than the lightest target, and may still be listening."""
        return self._confirmed_w != codec.LIGHTEST_W and bool(self._sent_w)

    def reading(self, now: float) -> Reading:
        if self._status is None or now - self._status_at > READING_LIFE_S:
            return Reading()
        return Reading(self._status.power_w, self._status.cadence_rpm)

    def port_failed(self, problem: str) -> None:
        self._start_over()
        self._silent_rates = 0
        self.report = f"{problem}; trying again until it is back"

    def exchange(self, received: bytes, target_w: float, now: float) -> bytes:
        """Take what has arrived, and give what to send, which is one command or nothing."""
        for line in self._lines.feed(received):
            if self._asked and self._take_answer(line, now):
                self._asked, self._misses = "", 0
                self._not_before = now + COMMAND_GAP_S
        if self._asked and now - self._asked_at >= ANSWER_WITHIN_S:
            self._miss(now)
        if self._asked or now < self._not_before:
            return b""
        self._asked = self._next_command(codec.settable_w(target_w), now)
        if not self._asked:
            return b""
        self._asked_at = now
        return codec.encode_line(self._asked)

    def _start_over(self) -> None:
        self._stage = _Stage.IDENTIFY
        self._lines = codec.Lines()
        self._asked = ""
        self._not_before = self._status_at = -math.inf
        self._misses = self._ignored = 0
        self._sent_w: deque[int] = deque(maxlen=2)  # an answer may still show the former target
        self._confirmed_w: int | None = None
        self._status: codec.Status | None = None
        self._doubted = False

    def _next_command(self, target_w: int, now: float) -> str:
        match self._stage:
            case _Stage.IDENTIFY:
                return "ID"
            case _Stage.RESET:
                return "RS"
            case _Stage.TAKE_CONTROL:
                return "CD" if self._misses % 2 else "CM"  # some consoles know only one
        # A console that we cannot hear may still hear us, so the last try frees the pedals.
        if not self._sent_w or self._misses == _TRIES - 1:
            target_w = codec.LIGHTEST_W
        if target_w != self._confirmed_w:
            self._sent_w.append(target_w)
            self._confirmed_w = None
            return f"PW {target_w}"
        return "ST" if now - self._asked_at >= POLL_S else ""

    def _take_answer(self, line: str, now: float) -> bool:
        match self._stage:
            case _Stage.IDENTIFY if line not in (codec.REFUSAL, self._asked) and "\t" not in line:
                self._identity, self._stage = line, _Stage.RESET
            case _Stage.RESET if line in (*codec.ACKNOWLEDGEMENTS, codec.REFUSAL):
                self._stage = _Stage.TAKE_CONTROL
            case _Stage.TAKE_CONTROL if line in codec.ACKNOWLEDGEMENTS:
                self._stage, self._confirmed_w, self._ignored = _Stage.RIDE, None, 0
            case _Stage.RIDE:
                try:
                    self._take_status(codec.decode_status(line), now)
                except FrameError:
                    return False
            case _:
                return False
        return True

    def _take_status(self, status: codec.Status, now: float) -> None:
        if self._status is None:
            self.report = f"connected to {self._identity} at {self.baud} baud"
            self._silent_rates = 0
        self._confirmed_w = self._sent_w[-1]
        self._ignored = 0 if status.target_power_w in self._sent_w else self._ignored + 1
        if self._asked == "ST":
            self._sent_w.append(self._confirmed_w)  # by now the former target is no excuse
        if self._ignored >= _IGNORED_TARGETS:
            # The console was switched off and on, or someone pressed its reset button.
            self._stage = _Stage.TAKE_CONTROL
        # A leap counts only once the next line bears it out.
        self._doubted = not self._doubted and self._leaps(status)
        if not self._doubted:
            self._status, self._status_at = status, now

    def _leaps(self, status: codec.Status) -> bool:
        return self._status is not None and (
            status.power_w - self._status.power_w > _SPIKE_W
            or status.cadence_rpm - self._status.cadence_rpm > _SPIKE_RPM
        )

    def _miss(self, now: float) -> None:
        self._asked, self._lines = "", codec.Lines()
        self._misses += 1
        searching = self._stage is _Stage.IDENTIFY
        if self._misses < (_TRIES - 1 if searching else _TRIES):
            return
        if searching:
            self._rates.rotate(-1)
            self._silent_rates += 1
            if self._silent_rates == len(self._rates):
                rates = " or ".join(map(str, sorted(self._rates)))
                self.report = f"no answer at {rates} baud; is the bike switched on? Still trying"
        elif self._status is None:
            self.report = f"{self._identity} answers, but not as a Kettler does. Still trying"
        else:
            self.report = "the bike stopped answering; looking for it again"
        self._start_over()
        self._not_before = now + COMMAND_GAP_S
