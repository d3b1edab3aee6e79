"""How a bicycle leans, steers and pitches, worked out from how it moves."""

import math

from network_layer import Motion
from park_world.rolling import GRAVITY_M_S2
from wall_renderer.bus.traffic import Aboard
from wall_renderer.cameras.smoothing import eased
from wall_renderer.cameras.tracks import Track

MAX_LEAN_RAD = 0.62  # from square with the ground
WHEELBASE_M = 1.0


class Balance:
    def __init__(self) -> None:
        self.lean_rad = self.steer_rad = self.pitch_rad = 0.0
        self.ridden_m = self.still_for_s = 0.0

    def follow(
        self,
        motion: Motion,
        track: Track,
        aboard: Aboard | None,
        elapsed_s: float,
        *,
        through_eyes: bool,
    ) -> None:
        footing, heading_rad = track.footing, track.heading_rad
        motion = aboard.on_deck if aboard else motion
        x_m_s, y_m_s, z_m_s = motion.velocity
        speed_m_s = x_m_s * math.sin(motion.heading_rad) + z_m_s * math.cos(motion.heading_rad)
        self.ridden_m += speed_m_s * elapsed_s
        self.still_for_s = 0.0 if abs(speed_m_s) > 0.1 else self.still_for_s + elapsed_s
        banking_rad = math.atan(footing.grade(heading_rad - math.pi / 2))
        balance_rad = math.atan(speed_m_s * motion.turn_rad_s / GRAVITY_M_S2)
        lean_rad = banking_rad + min(max(balance_rad - banking_rad, -MAX_LEAN_RAD), MAX_LEAN_RAD)
        if through_eyes:
            lean_rad *= 0.4  # The camera goes with the head, and must not sway.
        steer_rad = math.atan(motion.turn_rad_s * WHEELBASE_M / max(abs(speed_m_s), 1.5))
        pitch_rad = math.atan(track.lift.grade or footing.grade(heading_rad))
        if aboard:
            pitch_rad, lean_rad = aboard.flying.tilt_rad
            pitch_rad += math.atan2(y_m_s, max(speed_m_s, 0.5))
        self.lean_rad += (lean_rad - self.lean_rad) * eased(elapsed_s, 0.2)
        self.steer_rad += (steer_rad - self.steer_rad) * eased(elapsed_s, 0.15)
        self.pitch_rad += (pitch_rad - self.pitch_rad) * eased(elapsed_s, 0.1)
