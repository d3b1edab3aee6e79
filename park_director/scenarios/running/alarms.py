"""Which machines to wake in a tick. One that sleeps is not looked at."""

from typing import TYPE_CHECKING

from park_director.scenarios.running.triggers import Sweep, Trigger
from park_director.scenarios.world import World

if TYPE_CHECKING:
    from park_director.scenarios.running.machine import Machine


class Alarms:
    def __init__(self, world: World) -> None:
        self._world = world
        self.tick = 0
        self._due: dict[int, dict[Machine, None]] = {}
        self._timed: dict[Machine, int] = {}
        self._woken: dict[Machine, None] = {}
        self._sweeps: dict[Trigger, tuple[Sweep, dict[Machine, None]]] = {}
        self._listening: dict[Machine, list[Trigger]] = {}
        self._wary: dict[str, dict[Machine, float]] = {}  # by subject: of visitors this near
        self._widest_m = 0.0

    def wake(self, machine: "Machine") -> None:
        """In the next tick."""
        self._woken[machine] = None

    def wake_after(self, machine: "Machine", ticks: int) -> None:
        tick = self.tick + max(ticks, 1)
        if tick < self._timed.get(machine, tick + 1):
            self._drop_timer(machine)
            self._timed[machine] = tick
            self._due.setdefault(tick, {})[machine] = None

    def wake_on(self, machine: "Machine", trigger: Trigger) -> None:
        if trigger not in self._sweeps:
            self._sweeps[trigger] = Sweep(trigger, self._world), {}
        self._sweeps[trigger][1][machine] = None
        self._listening.setdefault(machine, []).append(trigger)

    def wake_near_visitors(self, machine: "Machine", radius_m: float) -> None:
        wary = self._wary.setdefault(machine.subject, {})
        wary[machine] = max(radius_m, wary.get(machine, 0.0))
        self._widest_m = max(self._widest_m, radius_m)

    def clear(self, machine: "Machine") -> None:
        self._drop_timer(machine)
        for trigger in self._listening.pop(machine, ()):
            self._sweeps[trigger][1].pop(machine, None)
        if wary := self._wary.get(machine.subject):
            wary.pop(machine, None)
            if not wary:
                del self._wary[machine.subject]

    def step(self) -> list["Machine"]:
        """In an order that does not depend on what else is loaded."""
        self.tick += 1
        for trigger, (sweep, machines) in list(self._sweeps.items()):
            if not machines:
                del self._sweeps[trigger]
                continue
            for who in sweep.step(self._world):
                for machine in machines:
                    machine.tell(trigger, who)
        self._look_round_visitors()
        woken, self._woken = self._woken, {}
        for machine in self._due.pop(self.tick, ()):
            del self._timed[machine]
            woken[machine] = None
        return sorted(woken, key=lambda machine: machine.key)

    def _look_round_visitors(self) -> None:
        if not self._wary:
            self._widest_m = 0.0
            return
        for visitor in self._world.visitors():
            for figure in self._world.near(visitor.at, self._widest_m):
                for machine, radius_m in self._wary.get(figure.id, {}).items():
                    if figure.at.distance_m(visitor.at) <= radius_m:
                        self.wake(machine)

    def _drop_timer(self, machine: "Machine") -> None:
        if (tick := self._timed.pop(machine, None)) is not None:
            del self._due[tick][machine]
            if not self._due[tick]:
                del self._due[tick]
