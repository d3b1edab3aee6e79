"""Moves the models on which behaviours were started, under leases that yield to people."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

from character_data.rotations import multiply
from network_layer import ROOT, Motion, Station, WorldObject, wrapped
from network_layer.client.hold import Hold
from network_layer.client.scenarios import moves_as_a_model
from network_layer.kinds.bodies import BODY, PARTS, BodyState, heading
from park_director.scenarios.files import built_in
from park_director.scenarios.models.words import HEADING, MODEL, Placing, model_registry
from park_director.scenarios.running.engine import Engine
from park_director.scenarios.world import TICK_S, Location, Someone
from park_world import Park

MAX_MOVING = 32


class Models:
    """The world of its own engine. It sees the people of `life`."""

    def __init__(self, station: Station, life: Engine) -> None:
        self._station, self._life = station, life.world
        self.placings: dict[str, Placing] = {}
        self._holds: dict[str, tuple[Hold, WorldObject]] = {}  # with each as it was found
        self.engine = Engine(self, life.seed)
        for chart in built_in(Path(__file__).parent, model_registry()):
            self.engine.load(chart)

    @property
    def park(self) -> Park:
        return self._life.park

    def visitors(self) -> Sequence[Someone]:
        return self._life.visitors()

    def near(self, at: Location, radius_m: float) -> Sequence[Someone]:
        models = [found for who in self.placings if (found := self.find(who))]
        near = [each for each in models if each.at.distance_m(at) <= radius_m]
        return sorted([*near, *self._life.near(at, radius_m)], key=lambda s: s.at.distance_m(at))

    def in_view(self, at: Location) -> bool:
        return self._life.in_view(at)

    def find(self, who: str) -> Someone | None:
        if (placing := self.placings.get(who)) is None:
            return self._life.find(who)
        x, y, z, heading_rad = placing.at(self._now_s(who))
        name = thing.name if (thing := self._station.get(who)) else ""
        return Someone(who, (MODEL,), Location(placing.locale, (x, y, z), heading_rad), 0.0, name)

    def summon(self, sort: str, at: Location, random: Random) -> str | None:
        return None

    def adopt(self, who: str, sort: str) -> bool:
        thing = self._station.get(who)
        if not (
            thing and moves_as_a_model(thing) and thing.motion.parent.name in self.park.locales
        ):
            return False
        if ROOT in thing.holders or len(self.placings) >= MAX_MOVING:
            return False
        found, parts = thing.motion, PARTS if thing.kind == BODY else [ROOT]
        self.placings[who] = Placing(found.parent.name, [*found.position, found.heading_rad])
        self._holds[who] = self._station.acquire(who, parts), thing
        return True

    def dismiss(self, who: str) -> None:
        """It is put back as it was found, unless someone has taken it."""
        hold, found = self._holds.pop(who)
        del self.placings[who]
        if not hold.over:
            _move(hold, found, found.motion.stopped().at(self._station.park_time()), lifts=False)
            hold.release()

    def step(self) -> None:
        for who, name in self.engine.asked_of().items():
            if self._holds[who][0].over:
                self.engine.stop(name, who)
        self.engine.step()
        for who, (hold, found) in self._holds.items():
            now_s, placing = self._now_s(who), self.placings[who]
            is_paused = any(each.loaded.is_held for each in self.engine.machines_of(who))
            now, soon = placing.at(now_s), placing.at(now_s + (0 if is_paused else TICK_S))
            east, up, south, turn = ((b - a) / TICK_S for a, b in zip(now, soon, strict=True))
            position, time_s = (now[0], now[1], now[2]), self._station.park_time()
            way = position, wrapped(now[HEADING]), (east, up, south), turn
            _move(hold, found, Motion(*way, time_s=time_s, parent=found.motion.parent), lifts=True)

    def close(self) -> None:
        for who, name in self.engine.asked_of().items():
            self.engine.stop(name, who)

    def _now_s(self, who: str) -> float:
        return next((machine.now_s for machine in self.engine.machines_of(who)), 0.0)


def _move(hold: Hold, found: WorldObject, motion: Motion, *, lifts: bool) -> None:
    """A body turns by its joints. While it is lifted, nothing strikes it and it does not fall."""
    if found.kind != BODY:
        hold.move(motion)
        return
    turn = heading(motion.heading_rad - found.motion.heading_rad)
    x, y, z, w = multiply(turn, BodyState.of(found).attitude).tolist()
    speeds = motion.velocity, (0.0, motion.turn_rad_s, 0.0)
    state = BodyState(motion.position, (x, y, z, w), *speeds, motion.parent.name, lifts)
    hold.place(*state.parts(found.motion.heading_rad, motion.time_s))
