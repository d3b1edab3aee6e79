"""One connection to the text door, and what is remembered of it."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, Protocol

from network_layer.client.telling import Telling
from network_layer.doors.text.prose.news import Attention
from network_layer.doors.text.telnet import Telnet, encoded
from network_layer.guarding.allowance import Allowance

MAX_WAITING_LINES = 20
SPEECH_EVERY_S = 3.0
REPEATS_AFTER_S = 15.0

Errand = Iterator[None]
"""What takes more than one tick. It is advanced once in each."""


def awaited(future: Future[Any]) -> Errand:
    while not future.done():
        yield


class Line(Protocol):
    def write(self, data: bytes) -> None: ...

    def close(self) -> None: ...


@dataclass(eq=False)
class Guest:
    line: Line
    host: str
    now: Callable[[], float]
    typed_s: float  # when the last line came
    name: str = ""
    id: str = ""  # of their figure
    seen_s: float | None = None  # when that was last in the park
    gone: bool = False
    muted: bool = False
    quiet: bool = False  # wants no news of others' comings and doings
    warned: bool = False  # of being idle
    acted_s: float = 0.0  # when they were last told of their own figure's action
    was_walking: bool = False  # and whether that was a walk to somewhere
    looked_at: str = ""  # what "it" means, until their next command
    errand: Errand | None = None  # Their next line waits for it.
    journey: Errand | None = None  # It tells them how a walk goes.
    far_goal: str = ""  # the id of what "walk" or "jump" alone would lead to
    choices: tuple[str, ...] = ()  # of the director's open question
    commands: list[tuple[Telling, float]] = field(default_factory=list)  # and when each was given
    waiting: deque[str | None] = field(default_factory=deque)
    telnet: Telnet = field(default_factory=Telnet)
    attention: Attention = field(default_factory=Attention)
    bytes_in: Allowance = field(default_factory=lambda: Allowance(16_384, 1 / 1024))
    lines_in: Allowance = field(default_factory=lambda: Allowance(5, 0.5))
    speech: Allowance = field(default_factory=lambda: Allowance(5, SPEECH_EVERY_S))
    news: Allowance = field(default_factory=lambda: Allowance(8, 2.0))
    hearing: Allowance = field(default_factory=lambda: Allowance(12, 1.0))
    _stale_until_s: dict[str, float] = field(default_factory=dict)

    @property
    def title(self) -> str:
        """In the log."""
        return f"{self.name} (by text)"

    def tell(self, *lines: str) -> None:
        if not self.gone and any(lines):
            self.line.write(b"".join(encoded(line) for line in lines if line))

    def tell_once(
        self, line: str, allowance: Allowance | None = None, within_s: float = REPEATS_AFTER_S
    ) -> None:
        """Not if it was told just now, or the allowance is spent."""
        now_s = self.now()
        self._stale_until_s = {
            t: until for t, until in self._stale_until_s.items() if now_s < until
        }
        if line in self._stale_until_s:
            return
        if allowance is None or allowance.spend(now_s):
            self._stale_until_s[line] = now_s + within_s
            self.tell(line)
        else:
            self.tell_once("More is going on than can be told. Type look, or quiet.")

    def pause(self, for_s: float) -> Errand:
        until_s = self.now() + for_s
        while self.now() < until_s:
            yield

    def hang_up(self, last_words: str) -> None:
        if not self.gone:
            self.tell(last_words)
            self.gone = True
            self.line.close()
