"""The director's part that simulates bodies."""

import math
from collections import deque

from network_layer import ROOT, Event, Furnishings, Station
from network_layer.client.bodies import throw_in
from network_layer.client.partners import leads
from network_layer.client.planks import Plank
from network_layer.kinds.bodies import SEE_SAW, SEE_SAW_RAD, THROW, BodyState
from park_director.physics.arena import BEAT_S
from park_director.physics.catalogue import DESIGNS
from park_director.physics.engine import Engine
from park_director.physics.live.course import Course
from park_director.physics.live.custody import Custody
from park_director.physics.live.traffic import Passer, Traffic
from park_world import Park

LEAD_S = 0.1  # ahead of the clock, so that a wall has each blow by the time that it shows it
_LONGEST_S = 0.25  # After a stall, bodies carry on from where they were.
_SOONER_S = 0.5  # by which a rider must beat another venue's to a body, to take it from them
_STRIKES_WITHIN_M = 2.5
_WEIGHT_N = 850.0
_APPROACH_M = 14.0


class Physics:
    """Call `step` about twenty times a second."""

    def __init__(self, station: Station, park: Park) -> None:
        self._station, self._furnishings = station, Furnishings(station, park)
        self.engine = Engine(park)
        self.custody = Custody(station, self.engine)
        self.course = Course(station, park, self.engine, self.custody)
        self.targets_rad: dict[str, float] = {}  # of motors, by their body's id
        self._traffic = Traffic(station, self.engine)
        self._time_s = -math.inf  # to which the engine has come, on the park clock
        self._throws: deque[tuple[str, BodyState, str]] = deque(maxlen=100)
        station.listen(self._on_event)

    def step(self) -> None:
        station, engine, custody = self._station, self.engine, self.custody
        custody.read()
        if not station.online:
            return
        due_s = station.park_time() + LEAD_S
        if not -BEAT_S <= due_s - self._time_s <= _LONGEST_S:
            self._time_s = due_s - 2 * BEAT_S
        elapsed_s = max(math.floor((due_s - self._time_s) / BEAT_S), 0) * BEAT_S
        passers = self._traffic.at(self._time_s, self.course.places)
        self._time_s += elapsed_s
        self._catch_throws()
        wanted = self._take_ahead(passers)
        self._work_motors(passers)
        if not engine.is_at_rest:
            engine.park = self._furnishings.park
        engine.advance(elapsed_s, [each.striker for each in passers])
        self._take_what_is_struck(passers)
        self.course.step(passers, self._time_s, is_leading=leads(station))
        custody.publish(self._time_s, wanted)

    def launch(self, body_id: str, state: BodyState, thrower: str = "") -> None:
        """At the next step, unless a person other than the thrower has it. From any thread."""
        self._throws.append((body_id, state.limited(), thrower))

    def _on_event(self, event: Event) -> None:
        is_ours = event.kind == THROW and event.home == self._station.venue
        if is_ours and (thrown := throw_in(event.details)):
            self.launch(*thrown, event.sender.station)

    def _catch_throws(self) -> None:
        engine, custody = self.engine, self.custody
        while self._throws:
            name, state, thrower = self._throws.popleft()
            is_fixed = name in engine.bodies and engine.bodies[name].design.is_fixed
            makes_sense = state.locale in engine.park.locales and not is_fixed
            if makes_sense and custody.take(name, thrown_by=thrower):
                custody.put(name, state)

    def _take_ahead(self, passers: list[Passer]) -> set[str]:
        """Lease what this venue's riders are making for, and say what that is."""
        custody = self.custody
        ours_s = self._traffic.arrivals_s([each for each in passers if each.is_ours])
        if ours_s.keys() - custody.holds.keys():
            others = [each for each in passers if each.is_visitor and not each.is_ours]
            theirs_s = self._traffic.arrivals_s(others)
            for name, soon_s in ours_s.items():
                is_free = ROOT not in custody.told[name][0].holders
                if soon_s + _SOONER_S * (not is_free) <= theirs_s.get(name, math.inf):
                    custody.take(name)
        return set(ours_s)

    def _take_what_is_struck(self, passers: list[Passer]) -> None:
        """A body's own venue takes it for any blow, and another only for its own."""
        engine, custody = self.engine, self.custody
        struck = [n for n in engine.awake if n not in custody.holds and custody.has_moved(n)]
        if not struck:
            return
        causes = [each.striker.position for each in passers if each.is_ours]
        causes += [
            engine.state(name).position
            for name in engine.awake
            if name in custody.holds and engine.bodies[name].is_restless
        ]
        for name in struck:
            body, (thing, told) = engine.bodies[name], custody.told[name]
            within_m = body.design.reach_m + _STRIKES_WITHIN_M
            is_ours = any(math.dist(cause, body.centre) < within_m for cause in causes)
            is_due = is_ours or custody.is_at_home(name)
            if ROOT in thing.holders and not custody.is_letting_go(name):
                is_due = is_ours and told.is_still
            if not (is_due and custody.take(name)):
                custody.adopt(name, is_settled=not is_due)

    def _work_motors(self, passers: list[Passer]) -> None:
        custody = self.custody
        for name, body in self.engine.bodies.items():
            if not body.design.motors:
                continue
            target_rad, load_n_m = self.targets_rad.get(name), 0.0
            if body.design is DESIGNS[SEE_SAW]:
                load_n_m, target_rad = _ridden(Plank(body.mount), passers, target_rad)
            is_free = ROOT not in custody.told[name][0].holders
            if name in custody.holds or (is_free and custody.is_at_home(name)):
                self.engine.drive(name, target_rad or 0.0)
                self.engine.load(name, load_n_m)


def _ridden(plank: Plank, passers: list[Passer], target_rad: float | None) -> tuple[float, float]:
    """The torque of those on it, and its motor's target: down for whoever comes next."""
    load_n_m, nearest_m = 0.0, math.inf
    for striker, _, _ in passers:
        along_m = plank.along_m(striker.position, _APPROACH_M)
        if along_m is None or striker.locale != plank.locale:
            continue
        if plank.along_m(striker.position) is not None:
            load_n_m += _WEIGHT_N * along_m
        elif along_m * plank.along_m_s(striker.velocity) < 0 and abs(along_m) < abs(nearest_m):
            nearest_m = along_m
    if nearest_m < math.inf:
        return load_n_m, math.copysign(SEE_SAW_RAD, nearest_m)
    return load_n_m, -SEE_SAW_RAD if target_rad is None else target_rad
