"""How often something may happen: a token bucket, alone or one for each sender."""

import math
from collections.abc import Hashable

MOST_SENDERS = 1024


class Allowance:
    """`burst` at once, and then one every `every_s`."""

    def __init__(self, burst: float, every_s: float) -> None:
        self._burst, self._every_s = burst, every_s
        self._paid_until_s = -math.inf

    def spend(self, now_s: float, amount: float = 1.0) -> bool:
        """False, at no cost, if that much is not left."""
        paid_until_s = max(self._paid_until_s, now_s) + amount * self._every_s
        if paid_until_s - now_s > self._burst * self._every_s + 1e-6:
            return False
        self._paid_until_s = paid_until_s
        return True

    def charge(self, now_s: float, amount: float = 1.0) -> None:
        """For work that is done already: it may run into debt."""
        self._paid_until_s = max(self._paid_until_s, now_s) + amount * self._every_s

    def wait_s(self, now_s: float) -> float:
        """Until there is no debt."""
        return max(self._paid_until_s - now_s - self._burst * self._every_s, 0.0)


class Allowances:
    """One for each sender. Past `MOST_SENDERS`, the longest quiet is forgotten."""

    def __init__(self, burst: float, every_s: float) -> None:
        self._burst, self._every_s = burst, every_s
        self._each: dict[Hashable, Allowance] = {}

    def spend(self, sender: Hashable, now_s: float, amount: float = 1.0) -> bool:
        return self.of(sender).spend(now_s, amount)

    def of(self, sender: Hashable) -> Allowance:
        allowance = self._each.pop(sender, None) or Allowance(self._burst, self._every_s)
        self._each[sender] = allowance
        if len(self._each) > MOST_SENDERS:
            del self._each[next(iter(self._each))]
        return allowance
