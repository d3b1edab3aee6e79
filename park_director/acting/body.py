"""One figure in the director's hands: its steps, its root, and what happens when a hand touches.

Steps outlive the plan that began them. So whatever becomes of a plan, a climb still reaches one end
of its ladder, and a glass is either on the table or in the hand.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

from avatars_hanim.acting import Actor, contact_s, over_s, root_at, stopped, touched
from network_layer import (
    LOAN,
    ROOT,
    Hold,
    Motion,
    Station,
    WorldObject,
    motion_of,
    walker_of,
    wrapped,
)
from network_layer.kinds.acting import MAX_STEPS, OFFER, STEPS, Offered, Step, handlers
from park_director.acting.sizes import Sizes
from park_world import Spot, Xyz
from park_world.routes import Walker

LEAD_S = 0.15  # by which a step is written before it starts
KEPT_S = 1.0  # after it is over, for viewers that are behind
_AHEAD_S = 0.1
_MOMENTUM_S = 0.6


@dataclass(eq=False)
class Cue:
    """A step, and what the director has still to do about it."""

    step: Step
    mark: Spot | None = None  # where the root started, if the step moves it
    hinge: Xyz | None = None
    on_touch: Callable[[], None] | None = None
    touch_lead_s: float = LEAD_S  # none for an item that viewers show where it was until then
    on_cut: Callable[[float], None] | None = None  # after its contact
    leases: tuple[Hold, ...] = ()  # on items, until it is over

    @property
    def is_pending(self) -> bool:
        return self.on_touch is not None

    def moves_until_s(self) -> float:
        """When it leaves the root at rest: a sitter's rests from its contact."""
        rests = self.step.action == "sit" and not self.step.cut_s
        return contact_s(self.step) if rests else over_s(self.step)


@dataclass(eq=False)
class Slackness:
    """Between the plans of a figure that is limp, and `park_director.limp`. It outlives them."""

    MOST: ClassVar[int] = 6  # in one director's hands

    velocity: Xyz = (0.0, 0.0, 0.0)  # as it went limp
    lasts_s: float = 60.0  # after which it gets up unasked
    lasted_s: float = 0.0
    is_down: bool = False  # and still
    is_called: bool = False  # to get up
    is_up: bool = False


class Body:
    def __init__(self, station: Station, sizes: Sizes, thing: WorldObject, time_s: float) -> None:
        self._station, self._sizes = station, sizes
        self.id, self.thing, self.time_s = thing.id, thing, time_s
        self.cues: list[Cue] = []
        self.offer: Offered | None = None
        self.walker = walker_of(thing.motion)
        self.slackness: Slackness | None = None
        self._met = time_s, self.walker.velocity
        self._hold: Hold | None = None
        self._has_lost_root = False
        self._tracked_s: dict[Cue, float] = {}
        self._written = {name: thing.properties.get(name) for name in (STEPS, OFFER)}

    @property
    def actor(self) -> Actor:
        return self._sizes.of(self.thing)

    @property
    def spot(self) -> Spot:
        return Spot(self.walker.position, self.walker.heading_rad)

    @property
    def recent_velocity(self) -> Xyz:
        """Life stops a passer-by as it hands one over."""
        met_s, velocity = self._met
        return velocity if self.time_s - met_s < _MOMENTUM_S else self.walker.velocity

    @property
    def is_steered(self) -> bool:
        """A person has its root, or has just taken it away."""
        return self._has_lost_root or ROOT in handlers(self.thing)

    @property
    def has_root(self) -> bool:
        return self._hold is not None and self._hold.held

    @property
    def tracked(self) -> list[Cue]:
        """Those that have still to move its root."""
        moving = (cue for cue in self.cues if cue.mark)
        return [c for c in moving if self._tracked_s.get(c, -math.inf) < c.moves_until_s()]

    def lasting(self, action: str, item: str = "") -> Cue | None:
        """A posture or a "carry" that nothing has ended."""
        for cue in self.cues:
            step = cue.step
            is_on = not step.cut_s and step.ends_s == Step.ends_s
            if step.action == action and is_on and item in ("", step.item):
                return cue
        return None

    def hands(self) -> dict[str, str]:
        """Side -> the id of the item in it."""
        steps = (cue.step for cue in self.cues if cue.step.action == "carry")
        return {s.side: s.item for s in steps if s.ends_s == Step.ends_s and not s.cut_s}

    def look(self, thing: WorldObject, time_s: float) -> None:
        self.thing, self.time_s = thing, time_s
        self._has_lost_root = bool(self._hold and self._hold.grant and self._hold.failure)
        if self._hold and self._hold.over:
            self._hold = None
        if self._hold is None:
            self.walker = walker_of(self._station.placement(self.id) or thing.motion)

    def begin(self, cue: Cue) -> Cue:
        self.cues.append(cue)
        return cue

    def cut(self, cue: Cue, at_s: float | None = None) -> None:
        at_s = self.time_s + LEAD_S if at_s is None else at_s
        before, cue.step = cue.step, stopped(cue.step, at_s)
        if cue.on_cut and cue.step != before and touched(cue.step, at_s):
            cue.on_cut(at_s)

    def drop(self, cue: Cue) -> None:
        self.cues.remove(cue)
        self._tracked_s.pop(cue, None)
        for lease in cue.leases:
            lease.release()

    def take_root(self) -> None:
        if self._hold is None and not self.is_steered:
            self._hold = self._station.acquire(self.id, [ROOT])
            if LOAN in self.thing.properties:  # It stays where it is told to go.
                self._station.change(self.id, {LOAN: None})

    def let_go(self, *, keeps_lease: bool = False) -> None:
        if self._hold and self._hold.active:
            self.rest(self.spot)
            if not keeps_lease:
                self._hold.release()

    def move(self, walker: Walker) -> None:
        self.walker = walker
        if self._hold:
            self._hold.move(motion_of(walker, self.time_s))

    def place(self, walker: Walker, motion: Motion) -> None:
        """Sent at once, for a pose that counts on the root being just there."""
        self.walker = walker
        if self._hold:
            self._hold.place(motion, {})

    def rest(self, spot: Spot) -> None:
        self.move(Walker(self.walker.locale, spot.position, wrapped(spot.heading_rad)))

    def trace(self, track: Callable[[float], Spot]) -> None:
        """Put the root where `track` has it now, and on its way to where it is next."""
        now, soon = track(self.time_s), track(self.time_s + _AHEAD_S)
        x, y, z = ((b - a) / _AHEAD_S for a, b in zip(now.position, soon.position, strict=True))
        turn_rad_s = wrapped(soon.heading_rad - now.heading_rad) / _AHEAD_S
        where = self.walker.locale, now.position, wrapped(now.heading_rad)
        self.move(Walker(*where, (x, y, z), turn_rad_s))

    def step(self) -> None:
        """After the plans have had their turn."""
        for cue in self.tracked[-1:]:
            self._follow(cue)
        for cue in list(self.cues):
            if cue.on_touch and touched(cue.step, self.time_s + cue.touch_lead_s):
                on_touch, cue.on_touch = cue.on_touch, None
                on_touch()
            if self.time_s >= over_s(cue.step) + KEPT_S and cue not in self.tracked:
                self.drop(cue)
            elif self.time_s >= over_s(cue.step) - LEAD_S:
                for lease in cue.leases:
                    lease.release()
                cue.leases = ()
        if self.offer and self.time_s >= self.offer.until_s:
            self.offer = None
        self._write()

    def _follow(self, cue: Cue) -> None:
        self.take_root()
        if self.has_root and (mark := cue.mark):
            actor, step = self.actor, cue.step
            self.trace(lambda time_s: root_at(actor, step, mark, time_s, cue.hinge))
            self._tracked_s[cue] = self.time_s

    def _write(self) -> None:
        # If there are too many, those that last longest matter most.
        kept = sorted(self.cues, key=lambda cue: -over_s(cue.step))[:MAX_STEPS]
        rows = [cue.step.row() for cue in self.cues if cue in kept]
        values: dict[str, Any] = {STEPS: rows or None, OFFER: self.offer and self.offer.row()}
        if news := {name: value for name, value in values.items() if value != self._written[name]}:
            self._written = values
            self._station.change(self.id, news)
