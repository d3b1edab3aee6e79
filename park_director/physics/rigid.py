"""One body as the engine keeps it, asleep or awake, with the controllers of its motors."""

import math

import numpy as np

from character_data.rotations import Floats, from_axis_angle, inverse, multiply, rotate
from network_layer.kinds.bodies import BodyState
from park_director.physics.designs import Design
from park_director.physics.pool import at_rest
from park_world.things import as_xyz

SLEEPS_AFTER_S = 0.5


class Rigid:
    """`positions` and `speeds` are laid out as MuJoCo's: a free root's, then each joint's."""

    def __init__(self, design: Design, state: BodyState) -> None:
        self.design, self.locale = design, state.locale
        self.positions = at_rest(design)
        count = sum(1 if joint.axis else 3 for joint in design.joints)
        self.speeds = np.zeros(count + 6 * (not design.is_fixed))
        self.mount = state  # of a fixed body, with its hinge at zero
        self.centre = np.array(state.position) if design.is_fixed else self.positions[:3]
        self.calm_s = 0.0
        self.ground_m = math.nan  # under it, when it was last awake
        self.links_ground_m = np.full(len(design.links) * design.drapes, math.nan)
        self.load_n_m = 0.0  # on its first hinge
        self.strength = 1.0  # the share of its motors' limits
        self.targets_rad, self.integrals_n_m = np.zeros((2, len(design.motors)))
        gains = [(motor.p, motor.i, motor.most_n_m) for motor in design.motors]
        self._p, self._i, self._most_n_m = np.reshape(gains, (-1, 3)).T
        if not design.is_fixed:
            self.place(state)

    @property
    def is_restless(self) -> bool:
        return self.calm_s < SLEEPS_AFTER_S

    @property
    def joints(self) -> Floats:
        """An angle for each hinge, and w, x, y and z for each ball joint. It may be written."""
        return self.positions[0 if self.design.is_fixed else 7 :]

    @property
    def limits_n_m(self) -> Floats:
        return np.asarray(np.maximum(self.strength * self._most_n_m, 1e-9))

    def place(self, state: BodyState) -> None:
        """A fixed body takes only its hinge's turn from it."""
        if not self.design.is_fixed:
            self.locale, self.ground_m = state.locale, math.nan
            x, y, z, w = state.attitude
            self.positions[:7] = *state.position, w, x, y, z
            spin = state.spin_rad_s
            self.speeds[:3] = state.velocity
            self.speeds[3:6] = rotate((-x, -y, -z, w), spin) if any(spin) else 0.0
        elif axis := self.design.joints[0].axis:
            turn = multiply(inverse(self.mount.attitude), state.attitude)
            angle_rad = math.remainder(2 * math.atan2(turn[:3] @ axis, turn[3]), math.tau)
            self.positions[0] = np.clip(angle_rad, *self.design.joints[0].limits_rad or (-4, 4))
            self.speeds[0] = rotate(self.mount.attitude, axis) @ state.spin_rad_s

    def state(self) -> BodyState:
        """Of its first link."""
        if not self.design.is_fixed:
            (px, py, pz, w, x, y, z), speeds = self.positions[:7].tolist(), self.speeds
            spin = as_xyz(rotate((x, y, z, w), speeds[3:6]))
            return BodyState((px, py, pz), (x, y, z, w), as_xyz(speeds[:3]), spin, self.locale)
        if axis := self.design.joints[0].axis:
            turn, spin_rad_s = from_axis_angle(axis, self.positions[0]), self.speeds[:1] * axis
        else:
            turn, spin_rad_s = np.roll(self.positions[:4], -1), self.speeds[:3]
        x, y, z, w = multiply(self.mount.attitude, turn).tolist()
        spin = as_xyz(rotate((x, y, z, w), spin_rad_s))
        return self.mount._replace(attitude=(x, y, z, w), spin_rad_s=spin)

    def controls_n_m(self) -> Floats:
        """What each motor gives, before P on its angle and D on its speed are taken off."""
        return np.asarray(self._p * self.targets_rad + self.integrals_n_m)

    def integrate(self, angles_rad: Floats, torques_n_m: Floats, elapsed_s: float) -> None:
        """Against windup, a motor at its limit adds no error that would hold it there."""
        errors_rad, limits_n_m = self.targets_rad - angles_rad, self.limits_n_m
        stalled = (np.abs(torques_n_m) >= 0.999 * limits_n_m) & (errors_rad * torques_n_m > 0)
        grown_n_m = self.integrals_n_m + np.where(stalled, 0.0, self._i * errors_rad * elapsed_s)
        self.integrals_n_m = np.clip(grown_n_m, -limits_n_m, limits_n_m)
