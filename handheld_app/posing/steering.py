"""How the pad walks a figure over the park's ground."""

import math
from dataclasses import replace

from network_layer import Motion, wrapped
from park_world import Park

Stick = tuple[float, float]
"""Right and forward, within the unit circle."""

FORWARD_M_S = 2.0
BACKWARD_M_S = 1.0
TURN_RAD_S = 1.8
BODY_RADIUS_M = 0.35
DEAD_ZONE = 0.15
_LONGEST_STEP_S = 0.25


def steered(motion: Motion, stick: Stick, time_s: float, park: Park) -> Motion:
    """Where `motion` has led by `time_s`, with the rates that the stick now asks for."""
    reckoned = motion.at(min(time_s, motion.time_s + _LONGEST_STEP_S))
    x, z = park.slide(motion.position[::2], reckoned.position[::2], BODY_RADIUS_M)
    right, forward = map(_past_dead_zone, stick)
    speed_m_s = forward * (FORWARD_M_S if forward > 0 else BACKWARD_M_S)
    heading_rad = wrapped(reckoned.heading_rad)

    # The velocity is what a short step would achieve, so viewers do not reckon it into a tree.
    step_s = 0.05
    step_m = speed_m_s * step_s
    wish = (x + step_m * math.sin(heading_rad), z + step_m * math.cos(heading_rad))
    next_x, next_z = park.slide((x, z), wish, BODY_RADIUS_M) if step_m else (x, z)
    y, next_y = float(park.ground_height(x, z)), float(park.ground_height(next_x, next_z))
    return replace(
        reckoned,
        position=(x, y, z),
        heading_rad=heading_rad,
        velocity=((next_x - x) / step_s, (next_y - y) / step_s, (next_z - z) / step_s),
        turn_rad_s=-right * TURN_RAD_S,
        time_s=time_s,
    )


def _past_dead_zone(push: float) -> float:
    return math.copysign(max(0.0, min(abs(push), 1.0) - DEAD_ZONE) / (1.0 - DEAD_ZONE), push)
