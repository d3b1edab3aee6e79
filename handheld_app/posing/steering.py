"""How the pad walks a figure over the park's ground."""

import math
from dataclasses import replace

import numpy as np

from handheld_app.posing.control import Control
from handheld_app.translation import tr
from network_layer import ROOT, Furnishings, Hold, Motion, Parent, wrapped
from park_world import Park
from park_world.things import as_xyz, turned

Stick = tuple[float, float]
"""Right and forward, within the unit circle."""

FORWARD_M_S = 2.0
BACKWARD_M_S = 1.0
TURN_RAD_S = 1.8
BODY_RADIUS_M = 0.35
DEAD_ZONE = 0.15
STEER_EVERY_S = 1 / 60
_LONGEST_STEP_S = 0.25


class Steering:
    """The lease on one character's root, for as long as the pad is down."""

    def __init__(self, control: Control, furnishings: Furnishings) -> None:
        self._control, self._station, self._furnishings = control, control.station, furnishings
        self._hold: Hold | None = None
        self._motion = Motion()
        self.stick: Stick = (0.0, 0.0)

    @property
    def active(self) -> bool:
        return bool(self._hold and not self._hold.over)

    def take(self) -> bool:
        control, placement = self._control, self._control.placement()
        if placement.parent.name not in self._furnishings.park.locales:
            control.notices.say(tr("The pad works only in the park."))
        elif control.free([ROOT]):
            self._hold = self._station.acquire(control.character_id, [ROOT])
            self._motion, self.stick = placement.stopped(), (0.0, 0.0)
        return self.active

    def let_go(self) -> None:
        hold, self._hold = self._hold, None
        if hold:
            if hold.written.motion:
                time_s = self._station.park_time()
                hold.move(steered(self._motion, (0, 0), time_s, self._furnishings.park))
            hold.release()

    def step(self) -> None:
        time_s = self._station.park_time()
        if self._hold and self._hold.failure:
            self._control.explain(self._hold.failure)
            self._hold = None
        elif self._hold and abs(time_s - self._motion.time_s) >= STEER_EVERY_S:
            self._motion = steered(self._motion, self.stick, time_s, self._furnishings.park)
            self._hold.move(self._motion)


def steered(motion: Motion, stick: Stick, time_s: float, park: Park) -> Motion:
    """Where `motion` has led by `time_s`, with the rates that the stick now asks for."""
    reckoned = motion.at(min(time_s, motion.time_s + _LONGEST_STEP_S))
    (x, _, z), (to_x, _, to_z) = motion.position, reckoned.position
    moved = park.move(motion.parent.name, motion.position, (to_x - x, to_z - z), BODY_RADIUS_M)
    right, forward = map(_past_dead_zone, stick)
    speed_m_s = forward * (FORWARD_M_S if forward > 0 else BACKWARD_M_S)
    heading_rad = wrapped(reckoned.heading_rad + moved.turn_rad)

    # The velocity is what a short step would achieve, so viewers do not reckon it into a tree.
    step_s = 0.05
    step = turned((0.0, 0.0, speed_m_s * step_s), heading_rad)[::2]
    here = np.array(moved.position)
    ahead = park.locales[moved.locale].slide(here, step, BODY_RADIUS_M) if speed_m_s else here
    return replace(
        reckoned,
        parent=Parent(moved.locale),
        position=moved.position,
        heading_rad=heading_rad,
        velocity=as_xyz((ahead - here) / step_s),
        turn_rad_s=-right * TURN_RAD_S,
        time_s=time_s,
    )


def _past_dead_zone(push: float) -> float:
    return math.copysign(max(0.0, min(abs(push), 1.0) - DEAD_ZONE) / (1.0 - DEAD_ZONE), push)
