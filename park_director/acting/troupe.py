"""All of this venue's figures, and the plans that they are carrying out."""

import logging
import math
from collections import defaultdict
from concurrent.futures import Executor
from dataclasses import dataclass, field

from avatars_hanim.planning.situation import Plan, Task
from network_layer import CHARACTER, Station, WorldObject
from network_layer.kinds.acting import ITEM, OFFER, STEPS, is_public
from network_layer.kinds.guests import is_guest
from network_layer.kinds.limp import LIMP
from park_director.acting.actions import LEGS, STEP_ASIDE, is_halt
from park_director.acting.body import Body
from park_director.acting.bookings import Bookings
from park_director.acting.doing import Stage
from park_director.acting.mending import Mending
from park_director.acting.reasons import PlanError, Reason
from park_director.acting.run import Run
from park_director.acting.scene import Scene
from park_world.routes import Location
from park_world.routes.passing import PERSONAL_M

MOST_RUNS = 8  # of one figure
_LONGEST_STEP_S = 0.25
_CLOCK_SET_S = 5.0

log = logging.getLogger(__name__)


@dataclass
class Member:
    body: Body
    mending: Mending
    runs: list[Run] = field(default_factory=list)
    was_commanded: bool = False  # since whoever gives it chores last looked

    @property
    def is_idle(self) -> bool:
        return not (self.runs or self.body.tracked or self.body.slackness)

    def fail(self, reason: Reason) -> None:
        for run in self.runs:
            run.fail(PlanError(reason))


class Troupe:
    def __init__(self, station: Station, scene: Scene, finder: Executor) -> None:
        self._station, self.scene = station, scene
        self.stage = Stage(station, scene, Bookings(station), finder, self._make_way, self._limp)
        self.members: dict[str, Member] = {}  # those who have had anything to do
        self.left_alone: frozenset[str] = frozenset()  # Life moves them, until they are commanded.

    @property
    def busy(self) -> set[str]:
        return {key for key, member in self.members.items() if not member.is_idle}

    def directs(self, thing: WorldObject) -> bool:
        """A program's own character is that program's to move."""
        is_open = thing.kept or is_public(thing) or is_guest(thing)
        return thing.kind == CHARACTER and thing.home == self._station.venue and is_open

    def start(self, run: Run) -> Run:
        """It interrupts the figure's plans that need any of the same parts of its body."""
        thing = self._station.get(run.plan.actor)
        if thing is None or not self.directs(thing):
            run.fail(PlanError(Reason.NOT_YOURS if thing else Reason.LEFT))
            return run
        member = self._member(thing)
        halts = [task.text for task in run.plan.tasks if is_halt(task) and not task.after]
        for other in member.runs:
            for action in filter(None, halts):
                other.end_tasks(action)
            if "" in halts:
                other.fail(PlanError(Reason.STOPPED))
            elif run.parts & other.parts or (other.is_chore and not run.is_chore):
                other.fail(PlanError(Reason.REPLACED))
        member.runs[:] = [other for other in member.runs if not other.is_over]
        if len(member.runs) >= MOST_RUNS:
            run.fail(PlanError(Reason.BUSY))
        else:
            member.runs.append(run)
        member.was_commanded |= not run.is_chore
        return run

    def revive(self) -> None:
        for member in self.members.values():
            if member.body.slackness:
                member.body.slackness.is_called = True

    def step(self) -> None:
        station, stage = self._station, self.stage
        time_s = station.park_time()
        elapsed_s = time_s - (stage.time_s or time_s)
        if not station.online or not -_LONGEST_STEP_S < elapsed_s < _CLOCK_SET_S:
            for key in list(self.members):  # The world's own account is taken up afresh.
                self._dismiss(key, Reason.OFFLINE)
        stage.advance(time_s, min(max(elapsed_s, 1e-3), _LONGEST_STEP_S))
        if not station.online:
            stage.bookings.keep_only(())
            return
        carried = defaultdict(list)
        for item in station.objects(ITEM):
            carried[item.motion.parent.name].append(item)
        for thing in station.objects(CHARACTER):
            has_news = STEPS in thing.properties or OFFER in thing.properties or thing.id in carried
            has_news |= LIMP in thing.properties
            has_news &= thing.id not in self.left_alone
            if has_news and self.directs(thing) and self.scene.sizes.has_arrived(thing):
                self._member(thing)
        for key, member in list(self.members.items()):
            self._step(member, station.get(key), carried[key])
        runs = (run for member in self.members.values() for run in member.runs)
        stage.bookings.keep_only({(each, r.plan.actor) for r in runs for each in r.bookings()})

    def _member(self, thing: WorldObject) -> Member:
        if thing.id not in self.members:
            body = Body(self._station, self.scene.sizes, thing, self._station.park_time())
            self.members[thing.id] = Member(body, Mending(self._station, self.scene, body))
        return self.members[thing.id]

    def _step(self, member: Member, thing: WorldObject | None, items: list[WorldObject]) -> None:
        body, runs = member.body, member.runs
        if thing is None or not self.directs(thing) or thing.created != body.thing.created:
            self._dismiss(body.id, Reason.LEFT)
            return
        if body.id in self.left_alone:  # A command waits the moment that life takes to let go.
            if not runs:
                self._dismiss(body.id, Reason.LEFT)
            return
        try:
            body.look(thing, self.stage.time_s)
            member.mending.step(items)
            for run in list(runs):
                if not run.is_over:
                    run.step(self.stage, body, runs)
            runs[:] = [run for run in runs if not run.is_over]
            body.step()
            if not (body.tracked or body.slackness or any(run.has_legs for run in runs)):
                body.let_go(keeps_lease=any(LEGS in run.parts for run in runs))
        except Exception:
            log.exception("%r could not be directed", thing.name)
            self._dismiss(body.id, Reason.FAULT)
            self._station.change(body.id, {STEPS: None, OFFER: None})

    def _dismiss(self, figure_id: str, reason: Reason) -> None:
        member = self.members.pop(figure_id)
        member.fail(reason)
        for cue in list(member.body.cues):
            member.body.drop(cue)
        member.body.let_go()

    def _limp(self) -> int:
        return sum(bool(member.body.slackness) for member in self.members.values())

    def _make_way(self, place: Location, for_id: str) -> None:
        """Whoever of this venue stands about there, and is nobody's, steps aside."""
        for key, walker in self.stage.crowd.items():
            is_there = math.dist(walker.position, place.position) < PERSONAL_M
            if key == for_id or walker.locale != place.locale or not is_there:
                continue
            thing = None if key in self.left_alone else self._station.get(key)
            is_free = thing and self.directs(thing) and not self.scene.is_controlled(thing)
            if thing and is_free and self._member(thing).is_idle:
                self.start(Run(Plan(key, (Task(STEP_ASIDE, for_id),)), is_chore=True))
