"""Operators' orders. They go to their own venue's director, which passes them to the leader's.

Events between venues can be lost, so an order is repeated until it is answered, and obeyed once.
"""

import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from network_layer import Event, Station
from network_layer.kinds.scenarios import ACTIONS, ORDER, OUTCOME
from park_director.scenarios.running.orders import Order

_REPEATS_S, _GIVES_UP_S = 1.0, 6.0
_SENDS_EVERY_S = 0.2  # A venue's events to the others are limited, and others need them too.
_MOST_WAITING, _MOST_REMEMBERED = 64, 1024


@dataclass
class _Passed:
    order: Order
    details: dict[str, Any]
    heard_s: float
    sent_s: float = -math.inf


class Post:
    def __init__(self, station: Station, is_ours: Callable[[str], bool]) -> None:
        self._station, self._is_ours = station, is_ours
        self._heard: deque[Event] = deque(maxlen=4 * _MOST_WAITING)
        self._passed: dict[str, _Passed] = {}
        self._answers: dict[str, str] = {}
        self._sent_s = -math.inf
        station.listen(lambda e: self._heard.append(e) if e.kind in (ORDER, OUTCOME) else None)

    def obey(self, refusal: Callable[[Order], str]) -> Iterator[Order]:
        """While this venue leads: the orders that `refusal` finds nothing against."""
        for ticket, order, event in self._orders():
            if ticket not in self._answers:
                self._answers[ticket] = refusal(order)
                if not self._answers[ticket]:
                    yield order
            self._answer(ticket, self._answers[ticket], event.home != self._station.venue)
            if len(self._answers) > _MOST_REMEMBERED:
                del self._answers[next(iter(self._answers))]

    def pass_on(self) -> None:
        """While it does not."""
        station, now_s = self._station, self._station.monotonic()
        for ticket, order, event in self._orders():
            if event.home != station.venue or event.sender.station == station.id:
                continue
            # Of a dial that is being dragged, only the latest value matters.
            for earlier, passed in list(self._passed.items()):
                if order.action == "set" and _dial_of(passed.order) == _dial_of(order):
                    self._answer(earlier, "")
            if len(self._passed) < _MOST_WAITING:
                self._passed[ticket] = _Passed(order, dict(event.details), now_s)
            else:
                self._answer(ticket, "too many orders are under way.")
        for ticket, passed in list(self._passed.items()):
            if now_s - passed.heard_s > _GIVES_UP_S:
                self._answer(ticket, "no venue's director runs the park's life just now.")
            elif now_s - passed.sent_s > _REPEATS_S and now_s - self._sent_s >= _SENDS_EVERY_S:
                passed.sent_s = self._sent_s = now_s
                station.announce(ORDER, passed.details, everywhere=True)

    def _orders(self) -> Iterator[tuple[str, Order, Event]]:
        while self._heard:
            event = self._heard.popleft()
            ticket = event.details.get("ticket")
            if not isinstance(ticket, str) or len(ticket) > 64:
                continue
            if event.kind == OUTCOME:
                self._passed.pop(ticket, None)
            elif (order := _order_in(event)) and self._is_ours(order.scenario):
                yield ticket, order, event

    def _answer(self, ticket: str, problem: str, everywhere: bool = False) -> None:
        self._passed.pop(ticket, None)
        details = {"ticket": ticket, "problem": problem[:300]}
        self._station.announce(OUTCOME, details, everywhere=everywhere)


def _dial_of(order: Order) -> tuple[str, ...]:
    return order.action, order.scenario, order.figure, order.control


def _order_in(event: Event) -> Order | None:
    match event.details:
        case {
            "action": str(action),
            "scenario": str(scenario),
            "figure": str(figure),
            "control": str(control),
            "value": float() | None as value,
        } if action in ACTIONS:
            return Order(action, scenario, figure, control, value, event.home)
    return None
