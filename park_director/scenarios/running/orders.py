"""What operators ask of the engine, as plain data that a run can be replayed from."""

import math
from dataclasses import dataclass

from park_director.scenarios.chart import ScenarioError
from park_director.scenarios.naming import guess, named
from park_director.scenarios.running.engine import Engine
from park_director.scenarios.running.panel import STAFF


@dataclass(frozen=True)
class Order:
    action: str  # start, stop, pause, resume, step, press or set
    scenario: str
    figure: str = ""  # an id. With none, it is for every copy.
    control: str = ""  # the button or the dial
    value: float | None = None  # in the dial's own unit. None lets go of it.
    hand: str = ""  # Whose it is: each venue's staff have one.


def obey(engine: Engine, order: Order) -> str:
    """Gives the reason if it cannot."""
    name, control = order.scenario, order.control
    if (loaded := engine.loaded.get(name)) is None:
        return f'there is no scenario "{name}".{guess(name, engine.loaded)}'
    machines = [each for who, each in loaded.machines.items() if order.figure in ("", who)]
    match order.action:
        case "start":
            try:
                engine.start(name, order.figure)
            except ScenarioError as error:
                return error.problem
        case "stop":
            engine.stop(name, order.figure)
        case "pause" | "resume" | "step":
            engine.pause(name, {"pause": 0, "resume": None, "step": 1}[order.action])
        case "press" if button := named(control, loaded.chart.buttons):
            for machine in machines:
                machine.tell(button)
        case "set" if dial := named(control, loaded.chart.dials):
            if order.value is None or math.isfinite(order.value):
                engine.hold_dial(name, order.figure, dial, STAFF + order.hand, order.value)
        case _:
            return f'"{name}" has no "{control}" to {order.action}.'
    return ""
