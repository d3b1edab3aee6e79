"""How far each joint may turn."""

from dataclasses import dataclass

import numpy as np

from character_data.rotations import (
    Y_AXIS,
    Floats,
    from_axis_angle,
    inverse,
    multiply,
    to_axis_angle,
)


@dataclass(frozen=True, eq=False)
class JointLimits:
    """Radians about X, Y and Z. Y is the twist along a limb; X and Z swing it.

    For a turn about one axis these are the Euler angles, but unlike those they have no gimbal
    lock inside a shoulder's range.
    """

    low: Floats  # (joints, 3), -pi where free
    high: Floats  # (joints, 3), pi where free
    frames: Floats  # (joints, 4), the orientation of each joint's X, Y and Z

    def clamp(self, rotations: Floats, joints: int | slice = slice(None)) -> Floats:
        """Bring `(..., joints, 4)` within the limits, or `(..., 4)` within one joint's."""
        frames = self.frames[joints]
        local = multiply(inverse(frames), multiply(rotations, frames))
        angles = np.clip(swing_and_twist(local), self.low[joints], self.high[joints])
        swing = angles * (1.0, 0.0, 1.0)
        allowed = multiply(
            from_axis_angle(swing, np.linalg.norm(swing, axis=-1)),
            from_axis_angle(Y_AXIS, angles[..., 1]),
        )
        return multiply(frames, multiply(allowed, inverse(frames)))


def swing_and_twist(rotations: Floats) -> Floats:
    """`(..., 3)`: the angles that limits bound. The twist about Y comes first, then the swing."""
    upright = np.where(rotations[..., 3:] < 0, -rotations, rotations)
    twist = 2.0 * np.arctan2(upright[..., 1], np.abs(upright[..., 3]))
    axis, angle = to_axis_angle(multiply(upright, from_axis_angle(Y_AXIS, -twist)))
    return np.stack([axis[..., 0] * angle, twist, axis[..., 2] * angle], axis=-1)
