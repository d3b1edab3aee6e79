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


def refusal(engine: Engine, order: Order) -> str:
    """Why it cannot be obeyed, as far as that is known beforehand."""
    name, action = order.scenario, order.action
    if (loaded := engine.loaded.get(name)) is None:
        return f'there is no scenario "{name}".{guess(name, engine.loaded)}'
    chart = loaded.chart
    if action in ("press", "set"):
        what, known = ("button", chart.buttons) if action == "press" else ("dial", chart.dials)
        if not named(order.control, known):
            listed = f" It has: {', '.join(known)}." if known else ""
            return f'"{name}" has no {what} "{order.control}".{listed}'
    if order.value is not None and not math.isfinite(order.value):
        return "a dial takes a number."
    if order.figure and not chart.sorts:
        return f'"{name}" is for the whole park, not for one figure.'
    if action == "start":
        needs_one = chart.sorts and chart.by_hand and not order.figure
        return f'say on which one "{name}" is to start.' if needs_one else ""
    if action == "stop" and order.figure:
        is_on_it = engine.asked_of().get(order.figure) == name
        return "" if is_on_it else f'"{name}" was not started on that one.'
    if order.figure and order.figure not in loaded.machines and action != "watch":
        return f'"{name}" is not running on that one.'
    if action in ("press", "pause", "step") and not loaded.machines:
        return f'"{name}" is not running.'
    return ""


def obey(engine: Engine, order: Order) -> str:
    """Gives the reason if it cannot."""
    if problem := refusal(engine, order):
        return problem
    name, loaded = order.scenario, engine.loaded[order.scenario]
    match order.action:
        case "start":
            try:
                engine.start(name, order.figure)
            except ScenarioError as error:
                loaded.failure = error.problem
                return error.problem
        case "stop":
            engine.stop(name, order.figure)
        case "pause" | "resume" | "step":
            engine.pause(name, {"pause": 0, "resume": None, "step": 1}[order.action])
        case "press":
            for who, machine in loaded.machines.items():
                if order.figure in ("", who):
                    machine.tell(named(order.control, loaded.chart.buttons))
        case "set" if dial := named(order.control, loaded.chart.dials):
            engine.hold_dial(name, order.figure, dial, STAFF + order.hand, order.value)
    return ""
