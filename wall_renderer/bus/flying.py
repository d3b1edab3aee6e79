"""One bus at one moment, as it is drawn: with its bob and its bank, its moving parts and lights."""

import math
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from character_data.rotations import Floats, from_euler, to_matrix
from network_layer import Motion
from network_layer.kinds.bus import Bus
from park_world.bus import Line, Pose, Stop, deck
from park_world.things import Xyz, as_xyz
from wall_renderer.bus import model
from wall_renderer.drawing.figures.bodies import Troupe

_BOB_M, _BOB_S = 0.09, 3.7
_MOST_BANK_RAD, _BANK_PER_M_S2 = 0.1, 0.11
_BLINKS_EVERY_S, _BLINK_S = 4.3, 0.22
_WARM, _RED = (1.0, 0.8, 0.42), (1.0, 0.15, 0.1)


@dataclass(frozen=True, eq=False)
class Flying:
    line: Line
    bus: Bus
    time_s: float
    opacity: float = 1.0

    @cached_property
    def pose(self) -> Pose:
        """Level and steady, which is how a passenger's camera has it."""
        return self.bus.pose(self.line, self.time_s)

    @cached_property
    def tilt_rad(self) -> tuple[float, float]:
        """Nose up, and to the left. It leans into what pushes it."""
        if not self.bus.left_s:
            return 0.0, 0.0
        flown_s = self.time_s - self.bus.left_s
        x, _, z = (
            np.array([1, -2, 1])
            @ [
                self.line.pose(self.bus.stop, flown_s + off_s).position
                for off_s in (-2.0, 0.0, 2.0)
            ]
            / 4.0
        )
        sine, cosine = math.sin(self.pose.heading_rad), math.cos(self.pose.heading_rad)
        gain = _BANK_PER_M_S2 / _MOST_BANK_RAD * self._aloft
        ahead, left = gain * (x * sine + z * cosine), gain * (x * cosine - z * sine)
        return -0.4 * _MOST_BANK_RAD * math.tanh(ahead), _MOST_BANK_RAD * math.tanh(left)

    @cached_property
    def matrix(self) -> Floats:
        bob = math.sin(math.tau * self.time_s / _BOB_S + 2 * self.bus.number)
        pitch_rad, lean_rad = self.tilt_rad
        matrix = _matrix(self.pose.position, self.pose.heading_rad, -pitch_rad, -lean_rad)
        matrix[1, 3] += _BOB_M * bob * (0.25 + 0.75 * self._aloft)
        return matrix

    @cached_property
    def stop(self) -> Stop:
        """The nearer of the two that it flies between."""
        return self.line.stops[self.bus.nearest_stop(self.line, self.time_s)]

    @property
    def from_berth_m(self) -> float:
        return math.dist(self.pose.position, self.stop.berth.position)

    @property
    def _aloft(self) -> float:
        return min(self.from_berth_m / 4.0, 1.0)

    def carrying(self, motion: Motion, site: Xyz) -> Motion:
        """Where something on its deck is, in the park."""
        pose = self.pose
        carrier = Motion(pose.position, pose.heading_rad, pose.velocity, pose.turn_rad_s)
        position = self.matrix[:3] @ (*np.add(motion.position, site), 1.0)
        return replace(motion.carried_by(carrier, site), position=as_xyz(position))

    def troupe(self) -> Troupe:
        matrices = cache(lambda: ((self.matrix @ self._parts())[:, None, :3].astype(np.float32),))
        return Troupe((model.bus_model(),), self.matrix[None], matrices, 3.0, opacity=self.opacity)

    def glows(self) -> Floats:
        """As a scene has them."""
        throb = 0.8 + 0.12 * math.sin(7 * self.time_s) + 0.3 * self._aloft
        glows = _glows().copy()
        glows[: 2 * len(model.PODS), 4:7] *= throb
        glows[:, 4:7] *= self.opacity
        glows[:, :3] = glows[:, :3] @ self.matrix[:3, :3].T + self.matrix[:3, 3]
        return glows

    def _parts(self) -> Floats:
        time_s, out = self.time_s, self.bus.ramp(self.time_s)
        drop_m = deck.DECK_M - self.stop.foot_m
        slope_rad = math.atan2(drop_m, deck.RAMP_M) * max(2 * out - 1, 0.0)
        in_m = (deck.RAMP_M + 0.1) * max(1 - 2 * out, 0.0)
        hinge = (0.0, deck.DECK_M - 0.09 + 0.07 * out, deck.TAIL_M + in_m)
        ramp = _matrix(hinge, 0.0, -slope_rad) * (1, 1, 1 / math.cos(slope_rad), 1)
        lids = abs(1 - 2 * min((time_s + self.bus.number) % _BLINKS_EVERY_S / _BLINK_S, 1.0))
        eyes = np.diag([1.0, 0.1 + 0.9 * lids, 1.0, 1.0])
        eyes[1, 3] = (1 - eyes[1, 1]) * (model.EYES_AT[0, 1] + 0.2)
        gate = _matrix((0.0, deck.DECK_M - 0.58 * out, deck.TAIL_M + 0.2))
        return np.array(
            [np.eye(4), ramp, _matrix(model.ROTOR_AT, 7 * time_s % math.tau), eyes, gate]
        )


def _matrix(at: Xyz, *turns_rad: float) -> Floats:
    """About Y, X and Z."""
    matrix = np.eye(4)
    matrix[:3, :3] = to_matrix(from_euler((*turns_rad, 0.0, 0.0, 0.0)[:3], "YXZ"))
    matrix[:3, 3] = at
    return matrix


@cache
def _glows() -> Floats:
    party = ((1.0, 0.4, 0.35), _WARM, (0.45, 1.0, 0.6), _WARM, (0.5, 0.7, 1.0), _WARM)
    aura = model.AURA * (0.45, 0.85, 0.9)
    return np.array(
        [
            *((x, y - 0.25, z, 1.0, *aura, 0.8) for x, y, z in model.PODS),
            *((x, y - 0.85, z, 0.8, *(0.6 * aura), 0.7) for x, y, z in model.PODS),
            *(
                (x, y + 0.25, z - 0.1, 1.2, *np.multiply(_WARM, 0.6), 0.0)
                for x, y, z in model.EYES_AT
            ),
            *((x, 1.15, deck.TAIL_M - 0.1, 0.5, *_RED, 0.2) for x in (1.35, -1.35)),
            *((*at, 0.36, *party[n % len(party)], 0.0) for n, at in enumerate(model.bulbs())),
            *(
                (0.0, deck.ROOF_M - 0.2, z, 1.3, *np.multiply(_WARM, 0.5), 0.0)
                for z in (-2, 0.5, 3)
            ),
        ]
    )
