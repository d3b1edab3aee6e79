"""Who is taken from their routine, and by whom."""

from typing import TYPE_CHECKING

from park_director.scenarios.world import TICK_S, Location

if TYPE_CHECKING:
    from park_director.scenarios.running.engine import Engine
    from park_director.scenarios.running.machine import Machine

MAX_EXTRAS = 32
LOST = "lost"
_LOOK_TICKS = round(1.0 / TICK_S)


class Roles:
    def __init__(self, engine: "Engine") -> None:
        self._engine, self._world = engine, engine.world
        self.taken: dict[str, tuple[Machine, str]] = {}  # by id: by whom, and as what
        self._extras: dict[str, None] = {}

    def recruit(
        self, machine: "Machine", role: str, sort: str, at: Location, reach_m: float
    ) -> bool:
        """The nearest who is free."""
        for someone in self._world.near(at, reach_m):
            if (
                someone.is_a(sort)
                and someone.id != machine.subject
                and self.take(machine, role, someone.id)
            ):
                return True
        return False

    def take(self, machine: "Machine", role: str, who: str) -> bool:
        return who != machine.subject and self.keep(machine, role, who)

    def keep(self, machine: "Machine", role: str, who: str) -> bool:
        """It may be the machine's own figure, which then runs nothing else."""
        if not self._engine.is_free(who):
            return False
        self._cast(machine, role, who)
        return True

    def summon(self, machine: "Machine", role: str, sort: str, at: Location) -> bool:
        """Only out of view. Once released, they leave when nobody sees it."""
        if len(self._extras) >= MAX_EXTRAS or self._world.in_view(at):
            return False
        if (who := self._world.summon(sort, at, machine.random)) is None:
            return False
        self._extras[who] = None
        self._cast(machine, role, who)
        return True

    def release(self, machine: "Machine", role: str) -> None:
        who = machine.roles.pop(role, "")
        if self.taken.get(who) == (machine, role):
            del self.taken[who]
            self._engine.review(who, but=machine.loaded if who == machine.subject else None)

    def release_all(self, machine: "Machine") -> None:
        for role in list(machine.roles):
            self.release(machine, role)

    def lose(self, who: str) -> None:
        """An operator has borrowed them, or they are gone."""
        if who in self.taken:
            machine, role = self.taken[who]
            self.release(machine, role)
            machine.tell((LOST, role))

    def step(self) -> None:
        if self._engine.alarms.tick % _LOOK_TICKS:
            return
        for who in list(self._extras):
            someone = self._world.find(who)
            if someone is None:
                del self._extras[who]
            elif not self._engine.is_engaged(who) and not self._world.in_view(someone.at):
                del self._extras[who]
                self._engine.remove(who)
                self._world.dismiss(who)

    def _cast(self, machine: "Machine", role: str, who: str) -> None:
        self.release(machine, role)
        self.taken[who], machine.roles[role] = (machine, role), who
        self._engine.review(who)
