"""What a rider's picture may show, judged generously and without knowing their camera."""

import math
from collections.abc import Sequence

import numpy as np

from park_world.park import Park
from park_world.routes.ground import BODY_RADIUS_M, Location, back_through, door_towards
from park_world.routes.walking import Walker
from park_world.things import PARK_LOCALE, Spot, as_xyz, turned

SEEN_WITHIN_M = 150.0
_THROUGH_DOORS_M = 40.0
_CAMERA_BACK_M = 6.0  # at most
_ARRIVES_AT = ((0.0, 7.5), (0.5, 8.0), (-0.5, 8.0), (0.9, 9.5), (-0.9, 9.5), (0.0, 14.0))
_HALF_LENS_RAD = 1.15  # of the widest pane, with some to spare for a turn


def in_view(park: Park, rider: Walker, point: Location) -> bool:
    """It ignores what stands between them, so it errs towards yes."""
    position, reach_m = np.array(point.position), SEEN_WITHIN_M
    if point.locale != rider.locale:
        if (door := door_towards(park, rider.location, point)) is None:
            return False
        position, reach_m = back_through(door, position), _THROUGH_DOORS_M
    x, _, z = Spot(rider.position, rider.heading_rad).inward(position).tolist()
    return math.hypot(x, z) < reach_m and abs(math.atan2(x, z + _CAMERA_BACK_M)) < _HALF_LENS_RAD


def arrival(park: Park, rider: Walker, others: Sequence[Walker], aside_m: float) -> Walker | None:
    """Behind the rider's camera and already at their speed; if it can be, unseen by all."""
    found = None
    for off_rad, back_m in _ARRIVES_AT:
        x, _, z = turned((aside_m, 0.0, -back_m), rider.heading_rad + off_rad).tolist()
        moved = park.move(rider.locale, rider.position, (x, z), BODY_RADIUS_M + 0.1)
        there = Location(moved.locale, moved.position)
        if not in_view(park, rider, there):
            heading_rad = rider.heading_rad + off_rad + moved.turn_rad
            velocity = as_xyz(turned((0.0, 0.0, rider.speed_m_s), heading_rad))
            walker = Walker(*there, heading_rad, velocity, pace_m_s=rider.speed_m_s)
            if not any(in_view(park, other, there) for other in others):
                return walker
            found = found or walker
    if found or rider.locale == PARK_LOCALE:
        return found
    # In a small room, it comes from outside, and from beside the door.
    door = min(
        park.locales[rider.locale].doors,
        key=lambda each: math.dist(each.spot.xz, rider.location.xz),
    )
    x, _, z = turned((door.width_m + 1.0, 0.0, 0.5), door.exit.heading_rad).tolist()
    doorstep = as_xyz(door.exit.outward((0.0, 0.0, 1.0)))
    moved = park.move(door.to, doorstep, (x, z), BODY_RADIUS_M + 0.1)
    return Walker(moved.locale, moved.position, door.exit.heading_rad - math.pi / 2)
