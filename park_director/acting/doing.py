"""What an action has to work with. An action is a generator, which yields once for each tick."""

from collections.abc import Callable, Generator
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

from avatars_hanim.acting import over_s, timed
from avatars_hanim.planning.situation import Task, Thing
from network_layer import ROOT, Hold, Station
from network_layer.kinds.acting import Step
from park_director.acting.body import LEAD_S, Body, Cue
from park_director.acting.bookings import Bookings
from park_director.acting.reasons import PlanError, Reason
from park_director.acting.scene import Scene
from park_world.routes import Location, Walker

T = TypeVar("T")
Waiting = Generator[None, None, T]
Action = Waiting[None]

_LEASE_PATIENCE_S = 8.0
_ASK_AGAIN_S = 0.5


@dataclass
class Stage:
    """What all actions share."""

    station: Station
    scene: Scene
    bookings: Bookings
    finder: Executor  # of ways
    make_way: Callable[[Location, str], None]  # for the figure with that id
    count_limp: Callable[[], int]
    time_s: float = 0.0
    elapsed_s: float = 0.0

    def advance(self, time_s: float, elapsed_s: float) -> None:
        self.time_s, self.elapsed_s = time_s, elapsed_s
        vars(self).pop("crowd", None)

    @cached_property
    def crowd(self) -> dict[str, Walker]:
        return dict(self.scene.crowd())


@dataclass(eq=False)
class Doing:
    """One task under way. Whatever it has begun is cut if it does not get to its end."""

    stage: Stage
    body: Body
    task: Task
    manners: frozenset[str]
    says: Callable[[], None]  # has the task's text spoken
    legs_are_free: Callable[[], bool]  # of every other task
    is_awaited: bool = False  # by a later task
    has_legs: bool = False
    _cues: list[Cue] = field(default_factory=list)
    _leases: list[Hold] = field(default_factory=list)

    @property
    def time_s(self) -> float:
        return self.stage.time_s

    @property
    def side(self) -> str:
        return self.task.side or "r"

    @property
    def others(self) -> list[Walker]:
        return [walker for key, walker in self.stage.crowd.items() if key != self.body.id]

    def thing(self, thing_id: str) -> Thing:
        if (thing := self.stage.scene.thing(thing_id)) is None:
            raise PlanError(Reason.GONE, thing_id)
        return replace(thing, sort=self.stage.scene.shape_of(thing))

    def step(self, action: str, **values: Any) -> Step:
        """One that starts as soon as every viewer can know of it, and lasts its natural time."""
        step = Step(action, self.time_s + LEAD_S, target=self.task.target)
        return timed(replace(step, **values), self.body.spot.position[1])

    def begin(self, cue: Cue) -> Cue:
        """It takes over the leases that have been asked for."""
        cue.leases, self._leases = tuple(self._leases), []
        self._cues.append(cue)
        return self.body.begin(cue)

    def play(self, cue: Cue) -> Action:
        yield from self.see_out(self.begin(cue))

    def see_out(self, cue: Cue) -> Action:
        while self.time_s + LEAD_S < over_s(cue.step) or cue in self.body.tracked:
            yield

    def keep(self, cue: Cue) -> None:
        """It lasts beyond this task."""
        self._cues.remove(cue)

    def pause(self, for_s: float) -> Action:
        until_s = self.time_s + for_s
        while self.time_s < until_s:
            yield

    def lease(self, item_id: str) -> Action:
        """On an item of any venue. It waits for someone who is pouring into it."""
        until_s = self.time_s + _LEASE_PATIENCE_S
        while self.time_s < until_s:
            self.thing(item_id)
            self._leases.append(hold := self.stage.station.acquire(item_id, [ROOT]))
            while not hold.granted.done():
                yield
            if hold.held:
                return
            self._leases.remove(hold)
            yield from self.pause(_ASK_AGAIN_S)
        raise PlanError(Reason.TAKEN, item_id)

    def take_legs(self) -> Action:
        """Once what moved the root before has let it come to rest."""
        body, until_s = self.body, self.time_s + _LEASE_PATIENCE_S
        self.has_legs = True
        while body.slackness:
            body.slackness.is_called, until_s = True, self.time_s + _LEASE_PATIENCE_S
            yield
        while body.tracked or not body.has_root:
            if body.is_steered or (not body.has_root and self.time_s > until_s):
                raise PlanError(Reason.STEERED)
            body.take_root()
            yield

    def end(self) -> None:
        for cue in self._cues:
            if cue in self.body.cues:
                self.body.cut(cue)
        for lease in self._leases:
            lease.release()
        self._cues, self._leases, self.has_legs = [], [], False
