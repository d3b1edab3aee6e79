"""What a scenario may say about the buses."""

from collections.abc import Callable, Sequence
from random import Random

from park_director.bus.fleet import Fleet
from park_director.bus.narration import CALL, STOP, WELCOME
from park_director.scenarios import CannotError, Cue, Location, Registry, Someone
from park_director.scenarios.chart import Probe
from park_world import Park


class FleetWorld:
    """The world of the buses' scenario. It has no figures to recruit."""

    def __init__(self, fleet: Fleet) -> None:
        self.fleet = fleet

    @property
    def park(self) -> Park:
        return self.fleet.park

    def visitors(self) -> Sequence[Someone]:
        return ()

    def find(self, who: str) -> Someone | None:
        return None

    def near(self, at: Location, radius_m: float) -> Sequence[Someone]:
        return ()

    def in_view(self, at: Location) -> bool:
        return True

    def summon(self, sort: str, at: Location, random: Random) -> str | None:
        return None

    def adopt(self, who: str, sort: str) -> bool:
        return False

    def dismiss(self, who: str) -> None:
        pass


def bus_registry() -> Registry:
    registry = Registry()

    def verb(pattern: str, do: Callable[[Fleet], object], help: str) -> None:
        def done(cue: Cue) -> None:
            do(_fleet(cue))

        registry.verb(pattern, done, help, personal=False)

    def switch(pattern: str, name: str, value: bool, help: str) -> None:
        verb(pattern, lambda fleet: setattr(fleet, name, value), help)

    def condition(pattern: str, holds: Callable[[Fleet], object], help: str) -> None:
        registry.condition(pattern, lambda cue: bool(holds(_fleet(cue))), help, every_s=0.1)

    verb("lower the ramps", Fleet.lower_ramps, "Each bus opens once it has landed.")
    verb("raise the ramps", Fleet.raise_ramps, "Whoever still waits is left for the next bus.")
    switch("stop giving out seats", "takes_passengers", False, "Those who have one still get on.")
    registry.verb("take off", _take_off, "Once their ramps are in.", personal=False)
    switch("hold the buses", "is_held", True, "They are not due until they are let go.")
    verb("let the buses go", Fleet.let_go, "Those that stand at stops are due at once.")
    switch("hush the guides", "is_hushed", True, "They say nothing until they are let speak.")
    switch("let the guides speak", "is_hushed", False, "As they do to begin with.")
    verb("announce the stop", _announce_stop, "Guides say how to get off, or else how to get on.")
    verb("announce the welcome", _welcome, "Guides who have passengers greet them.")
    verb("tell of the sights ahead", _tell, "Each guide tells of one.")
    condition("the buses have landed", lambda fleet: not fleet.is_flying, "They are at stops.")
    condition("the buses are due", lambda fleet: fleet.is_due, "It is time to close.")
    condition("all passengers are seated", lambda fleet: fleet.is_settled, "Ramps are clear.")
    condition("a sight is ahead of a bus", Fleet.sights_ahead, "And its guide is free to speak.")
    return registry


def _fleet(cue: Cue) -> Fleet:
    if not isinstance(cue.world, FleetWorld):
        raise CannotError('only the scenario called "hoverbus" can drive the buses')
    return cue.world.fleet


def _take_off(cue: Cue) -> Probe:
    return cue.until(_fleet(cue).take_off, every_s=0.1)


def _announce_stop(fleet: Fleet) -> None:
    for coach in fleet.coaches:
        fleet.say(coach, STOP if coach.conductor.seats else CALL)


def _welcome(fleet: Fleet) -> None:
    for coach in fleet.coaches:
        if coach.conductor.seats:
            fleet.say(coach, WELCOME)


def _tell(fleet: Fleet) -> None:
    for coach, place in fleet.sights_ahead():
        coach.told.add(place)
        fleet.say(coach, place)
