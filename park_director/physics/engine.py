"""Rigid bodies in the park, at 120 Hz. It does no I/O, and the same calls give the same state.

Only those that move, and those within their reach, are in MuJoCo. The rest sleep, at no cost.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from character_data.rotations import Floats
from network_layer.kinds.bodies import BodyState, heading
from park_director.physics.arena import BEAT_S, Arena
from park_director.physics.designs import Design
from park_director.physics.rigid import SLEEPS_AFTER_S, Rigid
from park_world import PARK_LOCALE, Park, Xyz

MOST_AWAKE = 160  # in a locale. Any more wait their turn.
_MARGIN_M = 0.05
_FLYING_M = 1.0  # that a body may come towards a striker in one call


class Striker(NamedTuple):
    """A rider or a walker, whom no body can move, as they are when `advance` is called."""

    design: Design
    position: Xyz  # of their feet
    heading_rad: float
    velocity: Xyz
    locale: str = PARK_LOCALE


class Engine:
    def __init__(self, park: Park) -> None:
        self.park = park  # which a furnished one may replace
        self.bodies: dict[str, Rigid] = {}
        self.awake: list[str] = []  # all that the last `advance` simulated
        self.time_s = 0.0
        self._owed_s = 0.0
        self._restless: dict[str, None] = {}
        self._arenas: dict[str, Arena] = defaultdict(Arena)
        self._tables: dict[str, tuple[list[str], Floats, Floats]] = {}
        self._stand_ins: dict[tuple[int, Design], Rigid] = {}

    @property
    def is_at_rest(self) -> bool:
        return not self._restless

    def add(self, name: str, design: Design, state: BodyState, *, asleep: bool = False) -> Rigid:
        """A fixed body is mounted in this state, with its joints at zero."""
        self.remove(name)
        body = self.bodies[name] = Rigid(design, state)
        self._tables = {}
        self._set_asleep(name, asleep)
        return body

    def remove(self, name: str) -> None:
        """What lay on it wakes."""
        if body := self.bodies.pop(name, None):
            self._restless.pop(name, None)
            self._tables = {}
            for other in self.near(body.locale, body.centre, body.design.reach_m + _MARGIN_M):
                self.wake(other)

    def put(self, name: str, state: BodyState, *, asleep: bool = False) -> None:
        """Asleep, it keeps its speed until something wakes it."""
        self.bodies[name].place(state)
        self._tables = {}
        self._set_asleep(name, asleep)

    def state(self, name: str) -> BodyState:
        return self.bodies[name].state()

    def wake(self, name: str) -> None:
        self._set_asleep(name, False)

    def drive(self, name: str, targets_rad: ArrayLike, strength: float = 1.0) -> None:
        """An angle for each hinge's motor, and a rotation vector for each ball joint's."""
        body = self.bodies[name]
        if strength != body.strength or (body.targets_rad != targets_rad).any():
            body.targets_rad[:], body.strength = targets_rad, strength
            self.wake(name)

    def load(self, name: str, torque_n_m: float) -> None:
        """On the hinge of a fixed body, until the next call."""
        if torque_n_m != self.bodies[name].load_n_m:
            self.bodies[name].load_n_m = torque_n_m
            self.wake(name)

    def near(self, locale: str, point: ArrayLike, within_m: float) -> list[str]:
        """Those that could reach that near to it."""
        names, centres, reaches_m = self.table(locale)
        gaps_m = np.linalg.norm(centres - np.asarray(point), axis=1) - reaches_m
        return [names[row] for row in np.flatnonzero(gaps_m < within_m).tolist()]

    def advance(self, seconds: float, strikers: Sequence[Striker] = ()) -> None:
        """In whole beats of three steps. What is left over is kept for the next call."""
        self._owed_s += seconds
        beats = math.floor(self._owed_s / BEAT_S + 1e-6)
        self._owed_s -= beats * BEAT_S
        self.time_s += beats * BEAT_S
        strikers = [each for each in strikers if self._may_strike(each, seconds)]
        awake: dict[str, None] = {}
        for beat in range(beats):
            if not (self._restless or strikers):
                break
            locales = [self.bodies[name].locale for name in self._restless]
            for locale in sorted({*locales, *(each.locale for each in strikers)}):
                here = [each for each in strikers if each.locale == locale]
                awake |= dict.fromkeys(self._beat(locale, here, beat * BEAT_S))
        self.awake = list(awake)

    def _may_strike(self, striker: Striker, seconds: float) -> bool:
        reach_m = striker.design.reach_m + math.hypot(*striker.velocity) * (seconds + BEAT_S)
        return bool(self.near(striker.locale, striker.position, reach_m + _FLYING_M))

    def _beat(self, locale: str, strikers: Sequence[Striker], since_s: float) -> list[str]:
        names, centres, reaches_m = self.table(locale)
        stand_ins = [self._stand_in(n, each, since_s) for n, each in enumerate(strikers)]
        rows = self._in_play(names, centres, reaches_m, stand_ins)
        if not rows:
            return []
        bodies = [self.bodies[names[row]] for row in rows]
        self._arenas[locale].beat(self.park.locales[locale], [*bodies, *stand_ins])
        centres[rows] = [body.centre for body in bodies]
        for row, body in zip(rows, bodies, strict=True):
            if body.is_restless:
                self._restless[names[row]] = None
            else:
                self._restless.pop(names[row], None)
        return [names[row] for row in rows]

    def _in_play(
        self, names: list[str], centres: Floats, reaches_m: Floats, strikers: list[Rigid]
    ) -> list[int]:
        """The restless, what they or a striker may touch in this beat, what that touches..."""
        chosen = np.array([name in self._restless for name in names], dtype=bool)
        front = [self.bodies[names[row]] for row in np.flatnonzero(chosen).tolist()]
        front += [each for each in strikers if each.speeds.any()]
        points = np.reshape([body.centre for body in front], (-1, 3))
        swept_m = np.array([body.design.reach_m + _travel_m(body) for body in front])
        while len(points):
            apart_m = np.linalg.norm(centres - points[:, None], axis=2)
            new = (apart_m < reaches_m + swept_m[:, None] + _MARGIN_M).any(axis=0) & ~chosen
            chosen |= new
            points, swept_m = centres[new], reaches_m[new]
        rows: list[int] = np.flatnonzero(chosen).tolist()
        return sorted(sorted(rows, key=lambda row: names[row] not in self._restless)[:MOST_AWAKE])

    def _stand_in(self, number: int, striker: Striker, since_s: float) -> Rigid:
        position = np.add(striker.position, np.multiply(striker.velocity, since_s))
        x, y, z = position.tolist()
        state = BodyState((x, y, z), heading(striker.heading_rad), striker.velocity)
        if (key := (number, striker.design)) not in self._stand_ins:
            self._stand_ins[key] = Rigid(striker.design, state)
        self._stand_ins[key].place(state)
        return self._stand_ins[key]

    def table(self, locale: str) -> tuple[list[str], Floats, Floats]:
        """Its bodies' names, centres and reaches."""
        if locale not in self._tables:
            here = {name: body for name, body in self.bodies.items() if body.locale == locale}
            centres = np.reshape([body.centre for body in here.values()], (-1, 3))
            reaches_m = np.array([body.design.reach_m for body in here.values()])
            self._tables[locale] = list(here), centres, reaches_m
        return self._tables[locale]

    def _set_asleep(self, name: str, asleep: bool) -> None:
        self.bodies[name].calm_s = SLEEPS_AFTER_S if asleep else 0.0
        if asleep:
            self._restless.pop(name, None)
        else:
            self._restless[name] = None


def _travel_m(body: Rigid) -> float:
    return 0.0 if body.design.is_fixed else math.hypot(*body.speeds[:3].tolist()) * BEAT_S
