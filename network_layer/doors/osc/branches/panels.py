"""`/scenario`: each scenario's buttons and dials."""

import math
from collections.abc import Callable
from functools import partial

from network_layer.client.scenarios import order
from network_layer.client.station import Station
from network_layer.doors.osc.branches.roster import Roster
from network_layer.doors.osc.replies import Replies
from network_layer.doors.osc.tree import Container, Method, Node, Number, Text, as_part
from network_layer.doors.senders import Sender
from network_layer.guarding.allowance import Allowances
from network_layer.guarding.audit import STAFF, Record
from network_layer.kinds.scenarios import Dial, Scenario, buttons_of, dials_of
from network_layer.world.objects import WorldObject

ORDERS_AT_ONCE, ORDERS_PER_S = 40, 10  # of one machine, but for its dials
DIALS_EVERY_S = 0.1
_ACTIONS = {
    "start": "Start it afresh",
    "stop": "Stop it",
    "pause": "Hold it where it is",
    "resume": "Let it go on",
}


class Panels:
    def __init__(
        self,
        station: Station,
        roster: Roster,
        replies: Replies,
        record: Record,
        now: Callable[[], float],
    ) -> None:
        self._station, self._replies, self._record, self._now = station, replies, record, now
        self._orders = Allowances(ORDERS_AT_ONCE, 1 / ORDERS_PER_S)
        self._dials: dict[tuple[str, str], tuple[float | None, Sender]] = {}
        self._turned_at_s = -math.inf
        self.node = Container(
            "The scenarios that the park has loaded",
            lambda: {as_part(each.name): self._node(each) for each in roster.scenarios()},
        )

    def tick(self) -> None:
        """A fader's values are gathered, and its last is never dropped."""
        if self._dials and self._now() - self._turned_at_s >= DIALS_EVERY_S:
            dials, self._dials, self._turned_at_s = self._dials, {}, self._now()
            for (scenario, dial), (value, sender) in dials.items():
                self._replies.expect(sender, order(self._station, "set", scenario, "", dial, value))

    def _node(self, thing: WorldObject) -> Container:
        return Container(Scenario.of(thing).title, partial(self._panel, thing))

    def _panel(self, thing: WorldObject) -> dict[str, Node]:
        give, dials = partial(self._give, thing.name), dials_of(thing)
        buttons = {
            as_part(name): Method("Press it", (), partial(give, "press", name))
            for name in buttons_of(thing)
        }
        releases = {
            as_part(dial.name): Method("Let go", (), partial(self._turn, thing.name, dial.name))
            for dial in dials
        }
        return {
            "status": Method(
                "Whether it runs", (Text(),), None, lambda: [Scenario.of(thing).status]
            ),
            "button": Container("Its buttons", lambda: buttons),
            "dial": Container(
                "Its dials", lambda: {as_part(d.name): self._dial(thing.name, d) for d in dials}
            ),
            "release": Container("Takes the venue's hand off a dial", lambda: releases),
            **{
                name: Method(about, (), partial(give, name, "")) for name, about in _ACTIONS.items()
            },
        }

    def _dial(self, scenario: str, dial: Dial) -> Method:
        return Method(
            f"{dial.name}, in {dial.unit}" if dial.unit else dial.name,
            (Number(dial.low, dial.high),),
            partial(self._turn, scenario, dial.name),
            lambda: [dial.value],
        )

    def _turn(self, scenario: str, dial: str, sender: Sender, value: float | None = None) -> None:
        self._dials[scenario, dial] = value, sender

    def _give(self, scenario: str, action: str, button: str, sender: Sender) -> None:
        if not self._orders.spend(sender[0], self._now()):
            raise ValueError(f"a machine may give scenarios {ORDERS_PER_S} orders a second at most")
        self._turned_at_s = -math.inf  # A cue sets its dials, and then presses.
        self.tick()
        self._replies.expect(sender, order(self._station, action, scenario, "", button))
        if action != "press":
            self._record(STAFF, f"OSC from {sender[0]}", f"{action} a scenario", scenario)
