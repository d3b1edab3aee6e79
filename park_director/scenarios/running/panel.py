"""A machine's dials, each of which several hands may hold."""

from collections.abc import Mapping
from statistics import fmean

from park_director.scenarios.chart import Dial

STAFF = "staff:"  # begins the name of an operator's hand
_MAX_HANDS = 64


class Panel:
    def __init__(self, dials: Mapping[str, Dial]) -> None:
        self._dials = dials
        self._hands: dict[str, dict[str, float]] = {}  # by dial, the latest last

    def set(self, name: str, hand: str, value: float | None) -> bool:
        """None lifts the hand. It says whether the dial moved."""
        dial, before = self._dials[name], self.read(name)
        hands = self._hands.setdefault(name, {})
        hands.pop(hand, None)
        if value is not None:
            hands[hand] = min(max(value, dial.low), dial.high)
        if len(hands) > _MAX_HANDS:
            del hands[next(iter(hands))]
        return self.read(name) != before

    def take_over(self, other: "Panel") -> None:
        for name, hands in other._hands.items():
            if name in self._dials and self._dials[name].unit == other._dials[name].unit:
                for hand, value in hands.items():
                    self.set(name, hand, value)

    def is_held_by_staff(self, name: str) -> bool:
        return any(hand.startswith(STAFF) for hand in self._hands.get(name, ()))

    def holds(self, name: str, hand: str) -> float | None:
        return self._hands.get(name, {}).get(hand)

    def read(self, name: str) -> float:
        """In the dial's own unit."""
        dial, hands = self._dials[name], self._hands.get(name)
        if not hands:
            return dial.start
        values = list(hands.values())
        match dial.rule:
            case "lowest":
                return min(values)
            case "highest":
                return max(values)
            case "mean":
                return fmean(values)
            case "staff":
                values += [value for hand, value in hands.items() if hand.startswith(STAFF)]
        return values[-1]
