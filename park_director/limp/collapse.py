"""One figure's fall and recovery. It does no I/O, and the same calls give the same poses.

Rising, its own motors lift its weight. Like a puppet's strings, something unseen only steadies
its pelvis, as nothing here could keep its balance.
"""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from character_data import Pose
from character_data.easing import ramp
from character_data.rotations import (
    X_AXIS,
    Y_AXIS,
    Z_AXIS,
    Floats,
    angle_between,
    from_euler,
    identity,
    inverse,
    multiply,
    rotate,
    slerp,
)
from network_layer import wrapped
from network_layer.kinds.bodies import BodyState, heading
from park_director.limp.postures import BUCKLED, RISING, SPRAWLED
from park_director.limp.puppet import ADULT_M, Puppet
from park_director.physics.arena import BEAT_S
from park_director.physics.engine import Engine
from park_world import Park
from park_world.routes import Walker
from park_world.things import as_xyz

# An adult's times. A smaller figure is quicker, as a shorter pendulum is.
_BUCKLES_S, _SLACK_S, _STILL_S = 0.8, 2.6, 5.0
_RELAXES_S, _STRAIGHTENS_S, _SETTLES_S = 0.5, 0.6, 0.5
_SINKS_M_S, _FASTEST_M_S, _DRAG_PER_S = 1.3, 3.0, 1.5
_TONE, _LEAN_RAD_S, _TOPPLES_RAD_S = 0.035, 0.7, 2.0
_FLAT, _TIPS_M_S2 = 0.33, 5.5
_FOLLOWS_S, _ROOT_M, _LIMBS_RAD_S = 0.4, 0.2, 3.0
_NAME = "figure"


class Collapse:
    """From `start`, and in the end to `end`. `root` follows it, and `pose` is relative to that."""

    def __init__(
        self, park: Park, puppet: Puppet, root: Walker, start: Pose, end: Pose, leading: int = 1
    ) -> None:
        self.puppet, self.root, self.pose = puppet, root, start
        self.is_rising = self.is_still = self.is_over = False
        self._locale, self._end, self._leading = park.locales[root.locale], end, leading
        self._tempo = math.sqrt(min(max(puppet.height_m / ADULT_M, 0.5), 3.0))
        self._time_s = self._owed_s = 0.0
        self._engine = Engine(park)
        self._body = self._engine.add(_NAME, puppet.design, self._state_in(start))
        self._angles_rad = self._body.joints[int(puppet.seated) :]
        self._angles_rad[:] = self._start_rad = puppet.angles_rad(start.rotations)
        self._buckled_rad = puppet.posture_rad(BUCKLED, leading)
        self._sprawled_rad = puppet.posture_rad(SPRAWLED, leading)
        # What the hinges cannot show of the first pose, which fades.
        self._extra = multiply(inverse(self._simulated()), start.rotations)
        self._extra[0] = identity()
        self._extra_share = 1.0
        self._held = np.zeros(len(self._start_rad), dtype=bool)
        self._held_rad = self._start_rad
        self._keys: list[tuple[float, Floats, Floats]] = []  # of the rise: when, angles, attitude
        self._headings_rad, self._lay_at = (root.heading_rad, root.heading_rad), root.position

    def hold(self, rotations: Mapping[int, Sequence[float]]) -> None:
        """These joints are someone else's, and are as they have them."""
        whole, before_rad = self.pose.rotations.copy(), self._held_rad[self._held]
        for joint, rotation in rotations.items():
            whole[joint] = rotation
        self._held = np.isin(self.puppet.hinge_joints, list(rotations))
        self._held_rad = self.puppet.angles_rad(whole)
        if self.is_still and not np.array_equal(before_rad, self._held_rad[self._held]):
            self.is_still, self._time_s = False, _STILL_S - 2.0

    def rise(self) -> None:
        if self.is_rising:
            return
        self.is_rising, self.is_still, self._time_s = True, False, 0.0
        attitude = np.array(self._body.state().attitude)
        self._keys = [(0.0, self._angles_rad.copy(), attitude)]
        spine, front = rotate(attitude, Y_AXIS), rotate(attitude, Z_AXIS)
        x, _, z = spine + front * max(spine[1], 0.0)
        heading_rad = self.root.heading_rad if self.puppet.seated else math.atan2(x, z)
        self._headings_rad = self.root.heading_rad, heading_rad
        roll = math.copysign(1.0, rotate(attitude, X_AXIS)[1])
        self._lay_at = self.root.position
        has_knees = len(self.puppet.anatomy.rig.legs) == 2
        skips = self._height_share() > 0.75 or self.puppet.seated or not has_knees
        for stage in () if skips else RISING[int(front[1] < -0.7 or spine[1] > 0.7) :]:
            pitch_rad, roll_rad = math.radians(stage.pitch_deg), math.radians(stage.roll_deg)
            turn = from_euler((pitch_rad, roll * roll_rad, 0.0))
            angles_rad = self.puppet.posture_rad(stage.posture, self._leading)
            self._add_key(stage.takes_s, angles_rad, multiply(heading(heading_rad), turn))
        standing = multiply(heading(heading_rad), self._end.rotations[0])
        upright_rad = self.puppet.angles_rad(self._end.rotations)
        self._add_key(_STRAIGHTENS_S * (1 + 2 * skips), upright_rad, standing)

    def advance(self, seconds: float) -> None:
        if self.is_still or self.is_over:
            return
        self._owed_s += seconds
        beats = math.floor(self._owed_s / BEAT_S + 1e-6)
        self._owed_s -= beats * BEAT_S
        for _ in range(beats):
            self._time_s += BEAT_S / self._tempo
            targets_rad, strength = self._rising() if self.is_rising else self._falling()
            self._angles_rad[self._held] = targets_rad[self._held] = self._held_rad[self._held]
            self._engine.drive(_NAME, targets_rad, strength)
            self._engine.advance(BEAT_S)
        if beats:
            is_spent = self._engine.is_at_rest or self._time_s > _STILL_S
            self.is_still = is_spent and not self.is_rising
            self.is_over = self.is_rising and self._settled() >= 1.0
            self._extra_share = max(self._extra_share - beats * BEAT_S / _RELAXES_S, 0.0)
            self._follow(beats * BEAT_S)
            self.pose = self._posed()

    def _add_key(self, takes_s: float, angles_rad: Floats, attitude: Floats) -> None:
        before_s, _, before = self._keys[-1]
        takes_s = max(takes_s, float(angle_between(before, attitude)) / 2)
        self._keys.append((before_s + takes_s, angles_rad, attitude))

    def _falling(self) -> tuple[Floats, float]:
        time_s, speeds = self._time_s, self._body.speeds
        if not self.puppet.seated:  # It is let down gently.
            speeds[:6] *= 1 - _DRAG_PER_S * BEAT_S
            if self._height_share() > 0.0:
                speeds[1] = max(speeds[1], -_SINKS_M_S * self._tempo)
            if time_s < _BUCKLES_S:  # It sits back, and so does not trip and land on its face.
                speeds[3] = min(speeds[3], -_LEAN_RAD_S / self._tempo)
                speeds[0:3:2] *= 1 - 2 * _DRAG_PER_S * BEAT_S
            if _BUCKLES_S * 0.7 < time_s < _SLACK_S and self._height_share() > _FLAT:
                aside = rotate(heading(self.root.heading_rad), (0.7 * self._leading, 0.0, -0.7))
                speeds[:3] += aside * _TIPS_M_S2 * BEAT_S  # or it may stay on its knees and nose
            speeds[3:6] = speeds[3:6].clip(-_TOPPLES_RAD_S, _TOPPLES_RAD_S)
        if time_s < _BUCKLES_S:
            share = float(ramp(time_s, 0.0, _BUCKLES_S))
            targets_rad = self._start_rad + share * (self._buckled_rad - self._start_rad)
            return targets_rad, 0.25 * (1 - share) + _TONE
        if self.puppet.seated:
            return self._buckled_rad.copy(), 0.0
        return self._sprawled_rad.copy(), _TONE * float(ramp(time_s, _SLACK_S, _SLACK_S - 0.8))

    def _rising(self) -> tuple[Floats, float]:
        time_s, body = min(self._time_s, self._keys[-1][0]), self._body
        n = next(n for n, key in enumerate(self._keys) if n and time_s <= key[0])
        (from_s, from_rad, first), (to_s, to_rad, second) = self._keys[n - 1 : n + 1]
        even = (time_s - from_s) / (to_s - from_s)
        share = 0.3 * even + 0.7 * float(ramp(even, 0.0, 1.0))
        if not self.puppet.seated:
            body.positions[3:7] = np.roll(slerp(first, second, share), 1)
            body.speeds[3:6] = 0.0
            limbs_rad_s = _LIMBS_RAD_S / self._tempo  # One that was caught does not whip free.
            body.speeds[6:] = body.speeds[6:].clip(-limbs_rad_s, limbs_rad_s)
            astray_m = np.subtract(self._lay_at, body.centre)[::2]
            body.speeds[0:3:2] += 0.3 * (astray_m.clip(-0.5, 0.5) - body.speeds[0:3:2])
            body.speeds[1] = min(body.speeds[1], self._tempo)
        return from_rad + share * (to_rad - from_rad), 1.0

    def _settled(self) -> float:
        """How far the last pose has taken over from the simulation."""
        if not self.is_rising:
            return 0.0
        end_s = self._keys[-1][0]
        return float(ramp(self._time_s, end_s - _SETTLES_S, end_s + _SETTLES_S / 2))

    def _height_share(self) -> float:
        """Of its hips over its root: 1 when it stands."""
        anatomy = self.puppet.anatomy
        standing_m = max(anatomy.rig.hips[1] - anatomy.floor_m, 0.01) * self.puppet.size
        return float((self._body.centre[1] - self.root.position[1]) / standing_m)

    def _follow(self, elapsed_s: float) -> None:
        """The root goes only where someone could stand."""
        before = self.root
        position, heading_rad = np.array(before.position), before.heading_rad
        if not (self.puppet.seated or self.is_still):
            share = min(elapsed_s / _FOLLOWS_S, 1.0) * (1 - self._settled())
            if math.hypot(*(move := (self._body.centre - position)[::2] * share)) > 1e-3:
                position = self._locale.slide(position, move, _ROOT_M)
        if self.is_rising:
            first_rad, last_rad = self._headings_rad
            turned = float(ramp(self._time_s, 0.0, self._keys[-1][0] - _SETTLES_S))
            heading_rad = wrapped(first_rad + turned * wrapped(last_rad - first_rad))
        velocity = as_xyz((position - before.position) / elapsed_s * (1, 0, 1))
        turn_rad_s = wrapped(heading_rad - before.heading_rad) / elapsed_s
        self.root = Walker(before.locale, as_xyz(position), heading_rad, velocity, turn_rad_s)

    def _simulated(self) -> Floats:
        anatomy = self.puppet.anatomy
        rotations = (self._end if self.puppet.seated else anatomy.stance).rotations.copy()
        rotations[self.puppet.joints] = self.puppet.rotations(self._angles_rad)
        rotations[self.puppet.joints] = anatomy.limits.clamp(rotations)[self.puppet.joints]
        return rotations

    def _posed(self) -> Pose:
        rotations, offset = self._simulated(), self._end.root_offset
        if self._extra_share:
            rotations = multiply(rotations, slerp(identity(), self._extra, self._extra_share))
        if not self.puppet.seated:
            unturn = heading(-self.root.heading_rad)
            rotations[0] = multiply(unturn, self._body.state().attitude)
            hips = rotate(unturn, self._body.centre - self.root.position) / self.puppet.size
            offset = hips - self._hips(Pose(rotations))
        if share := self._settled():
            rotations = slerp(rotations, self._end.rotations, share)
            offset = offset + share * (self._end.root_offset - offset)
        return Pose(rotations, offset)

    def _hips(self, pose: Pose) -> Floats:
        """In the figure's own space."""
        anatomy = self.puppet.anatomy
        centre = anatomy.skeleton.centres[0]
        turned = rotate(pose.rotations[0], anatomy.rig.hips - centre)
        return np.asarray(centre + turned + pose.root_offset)

    def _state_in(self, pose: Pose) -> BodyState:
        root, turn = self.root, heading(self.root.heading_rad)
        hips = root.position + rotate(turn, self._hips(pose) * self.puppet.size)
        x, y, z, w = multiply(turn, pose.rotations[0]).tolist()
        speed_m_s = max(math.hypot(*root.velocity), _FASTEST_M_S)
        velocity = as_xyz(np.multiply(root.velocity, _FASTEST_M_S / speed_m_s))
        lean = as_xyz(rotate(turn, Z_AXIS) * -self._leading * _LEAN_RAD_S / self._tempo)
        return BodyState(as_xyz(hips), (x, y, z, w), velocity, lean, root.locale)
