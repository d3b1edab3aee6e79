"""What the wall remembers about each rider and character from one frame to the next."""

import math
from collections.abc import Mapping

import numpy as np

from character_data import NamedPose
from character_data.rotations import Floats
from network_layer import RIDER, Character, Motion, Rider, WorldObject
from park_world import Park
from park_world.park import WHEELBASE_M
from wall_renderer.scenery.shapes import UP
from wall_renderer.viewing.outfits import Outfit, Stance, forward

GRAVITY_M_S2 = 9.81
MAX_LEAN_RAD = 0.4
ON_GROUND_WITHIN_M = 0.4  # dead reckoning drifts off a slope by less than this
RIDER_EYES_M = 1.5
GAZE_REACH_M = 5.0


def eased(elapsed_s: float, lag_s: float) -> float:
    """The share of the way to its goal that a smoothed value goes, at any frame rate."""
    return 1 - math.exp(-elapsed_s / lag_s)


class Actor:
    """`observe` it every frame, and then ask for its `stance`."""

    thing: WorldObject
    motion: Motion
    posed: NamedPose
    outfit: Outfit
    position: Floats

    def __init__(self, thing: WorldObject, park: Park) -> None:
        self.thing = thing
        self.handled_at_s = -math.inf  # when it was last held, posed or moved
        self.still_for_s = 0.0
        self._park = park
        self._ridden_m = self._lean_rad = self._steer_rad = self._pitch_rad = 0.0
        self._gaze = np.array([0.0, 0.0, 1.0])  # a direction in its own space

    @property
    def is_rider(self) -> bool:
        return self.thing.kind == RIDER

    def observe(
        self, thing: WorldObject, motion: Motion, posed: NamedPose, outfit: Outfit, now_s: float
    ) -> None:
        if thing.holders or _parts(thing) != _parts(self.thing):
            self.handled_at_s = now_s
        self.thing, self.motion, self.posed, self.outfit = thing, motion, posed, outfit
        x, y, z = motion.position
        ground_m = self._park.ground_height(x, z)
        self.position = np.array([x, y if y > ground_m + ON_GROUND_WITHIN_M else ground_m, z])

    def stance(self, actors: Mapping[str, "Actor"], park_time_s: float, elapsed_s: float) -> Stance:
        if self.is_rider:
            return self._riding(elapsed_s)
        character = Character.of(self.thing)
        wanted = np.array([0.0, 0.0, 1.0])
        eyes = 0.93 * self.outfit.height_m * UP
        if (watched := actors.get(character.watching)) and watched is not self:
            ahead = forward(self.motion.heading_rad)
            to_rider = watched.position + RIDER_EYES_M * UP - self.position - eyes
            wanted = np.array([to_rider @ (ahead[2], 0, -ahead[0]), to_rider[1], to_rider @ ahead])
            wanted /= max(float(np.linalg.norm(wanted)), 0.1)
        self._gaze += (wanted - self._gaze) * eased(elapsed_s, 0.3)
        return Stance(
            self.position,
            self.motion.heading_rad,
            self.posed,
            time_s=park_time_s,
            look_at=eyes + GAZE_REACH_M * self._gaze,
            wave_s=park_time_s - character.waved_at_s,
        )

    def _riding(self, elapsed_s: float) -> Stance:
        motion = self.motion
        speed_m_s = float(forward(motion.heading_rad) @ motion.velocity)
        self._ridden_m += speed_m_s * elapsed_s
        self.still_for_s = 0.0 if abs(speed_m_s) > 0.1 else self.still_for_s + elapsed_s
        balance_rad = math.atan(speed_m_s * motion.turn_rad_s / GRAVITY_M_S2)
        lean_rad = min(max(balance_rad, -MAX_LEAN_RAD), MAX_LEAN_RAD)
        steer_rad = math.atan(motion.turn_rad_s * WHEELBASE_M / max(abs(speed_m_s), 1.5))
        x, _, z = motion.position
        pitch_rad = math.atan(self._park.grade(x, z, motion.heading_rad))
        self._lean_rad += (lean_rad - self._lean_rad) * eased(elapsed_s, 0.3)
        self._steer_rad += (steer_rad - self._steer_rad) * eased(elapsed_s, 0.15)
        self._pitch_rad += (pitch_rad - self._pitch_rad) * eased(elapsed_s, 0.05)
        return Stance(
            self.position,
            motion.heading_rad,
            self.posed,
            crank_rad=motion.phase_rad,
            ridden_m=self._ridden_m,
            steer_rad=self._steer_rad,
            pitch_rad=self._pitch_rad,
            lean_rad=self._lean_rad,
        )


def figure_and_vehicle(thing: WorldObject) -> tuple[str, str | None]:
    if thing.kind == RIDER:
        rider = Rider.of(thing)
        return rider.figure, rider.vehicle
    return Character.of(thing).figure, None


def _parts(thing: WorldObject) -> tuple[object, ...]:
    """What an operator can change."""
    return thing.joints, thing.motion.position, thing.motion.heading_rad
