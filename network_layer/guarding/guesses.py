"""Keeps a short code from being guessed at speed."""

from collections.abc import Hashable

from network_layer.guarding.allowance import MOST_SENDERS, Allowance

FREE_GUESSES = 5
FIRST_WAIT_S = 30.0
LONGEST_WAIT_S = 900.0
FORGOTTEN_AFTER_S = 3600.0
EVERYONES_GUESSES = 30  # at once, and then one every EVERYONES_EVERY_S
EVERYONES_EVERY_S = 10.0


class Guesses:
    """Ask `wait_s` first, and while it is above zero do not even look at the guess.

    Each wrong guess from the fifth on doubles the guesser's wait. All guessers together have a
    limit too, since one machine can have many addresses.
    """

    def __init__(self) -> None:
        self._wrong: dict[Hashable, tuple[int, float]] = {}  # how many, and when the last was
        self._everyone = Allowance(EVERYONES_GUESSES - 1, EVERYONES_EVERY_S)

    def wait_s(self, guesser: Hashable, now_s: float) -> float:
        count, last_s = self._wrong.get(guesser, (0, now_s))
        own_s = 0.0
        if count >= FREE_GUESSES:
            doublings = min(count - FREE_GUESSES, 16)
            own_s = last_s + min(FIRST_WAIT_S * 2**doublings, LONGEST_WAIT_S) - now_s
        return max(own_s, self._everyone.wait_s(now_s))

    def wrong(self, guesser: Hashable, now_s: float) -> None:
        count, last_s = self._wrong.pop(guesser, (0, now_s))
        self._wrong[guesser] = (1 if now_s - last_s > FORGOTTEN_AFTER_S else count + 1), now_s
        self._everyone.charge(now_s)
        if len(self._wrong) > MOST_SENDERS:
            del self._wrong[next(iter(self._wrong))]

    def right(self, guesser: Hashable) -> None:
        self._wrong.pop(guesser, None)
