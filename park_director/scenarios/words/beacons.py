"""A beacon presses the buttons of whoever comes near, and holds their dials while they stay."""

from park_director.scenarios.chart import Script
from park_director.scenarios.language.patterns import Filled
from park_director.scenarios.registry import CannotError, Cue
from park_director.scenarios.running.machine import Machine
from park_director.scenarios.words.spots import someone
from park_director.scenarios.words.verbs import signal
from park_director.scenarios.world import ANYONE

_EVERY_S = 0.2


def radiate(reach: Filled, signals: list[Filled], line: int, machine: Machine) -> Script:
    hand = f"{machine.hand}/{line}"
    reached: list[Machine] = []
    try:
        while True:
            before, reached = reached, _within(reach, machine)
            for other in before:
                if other not in reached:
                    other.lift(hand)
            for other in reached:
                for each in signals:
                    setting = each["setting"].get(machine) if "setting" in each else None
                    # A dial may follow one of the beacon's own, but is drawn by chance only once.
                    if other not in before or (setting and not each["setting"].is_chance):
                        signal(machine, other, each["name"].fixed, setting, hand)
            yield machine.timer(_EVERY_S)
    finally:
        for other in reached:
            other.lift(hand)


def _within(reach: Filled, machine: Machine) -> list[Machine]:
    try:
        own = "spot" not in reach
        at = someone(Cue(machine, ""), machine.subject).at if own else reach["spot"].get(machine)
    except CannotError:
        return []
    sort = reach["sort"].fixed if "sort" in reach else ANYONE
    near = machine.world.near(at, reach["distance"].get(machine))
    chosen = (each.id for each in near if each.is_a(sort) and each.id != machine.subject)
    return [other for who in chosen for other in machine.engine.machines_of(who)]
