"""Any figure on any vehicle: the vehicle is built round the rider, and the limbs follow it."""

import numpy as np
from numpy.typing import ArrayLike

from avatars_hanim.modelling.part import to_meshes
from avatars_hanim.motion.limbs import Reach
from avatars_hanim.motion.rig import SIDES, Rig, carries, rig_of
from avatars_hanim.orientation import on_side
from avatars_hanim.vehicles import design_for
from avatars_hanim.vehicles.layout import PLAIN_RIDER, Design, Layout, Rider
from character_data import Figure, Pose, Site, Skeleton, joint_positions, skin_matrices
from character_data.rotations import (
    X_AXIS,
    Floats,
    from_axis_angle,
    multiply,
    normalised,
    to_matrix,
)

_SWAY_RAD = 0.022
_TRUNK_FOLLOWS_STEERING = 0.55


def seat(figure: Figure, vehicle: str = "bike") -> "Seating":
    """Fit once and keep the result: this builds the vehicle's mesh.

    A wheelchair user stays in their chair, and gets a clip-on handcycle whatever is asked for.
    """
    rig = rig_of(figure)
    return Seating(rig, design_for(vehicle, rig.in_wheelchair))


class Seating:
    """A figure and the vehicle made for it."""

    vehicle: Figure
    wheel_radius_m: float

    def __init__(self, rig: Rig, design: Design) -> None:
        skeleton = rig.skeleton
        leg_m = min((leg.length_m for leg in rig.legs), default=0.46 * rig.height_m)
        scale = leg_m / PLAIN_RIDER.leg
        self._posture = _posture(rig, design)
        leaning = skin_matrices(skeleton, Pose(self._posture))
        hips = leaning[0, :3, :3] @ rig.hips + leaning[0, :3, 3]
        layout = design.build(_measure(rig, joint_positions(skeleton, leaning) - hips, scale))
        self.vehicle = _vehicle_figure(design.name, layout, scale)
        self.wheel_radius_m = layout.wheel_radius * scale
        # A trunk that cannot turn leaves the arms less reach.
        self._max_steer_rad = design.max_steer_rad * (1.0 if rig.spine else 0.3)
        self._axes = normalised(np.array([pivot.axis for pivot in layout.pivots]))
        self._gearing = np.array([pivot.gearing for pivot in layout.pivots]).T
        self._root_offset = np.asarray(layout.hips) * scale - hips
        seated = skin_matrices(skeleton, Pose(self._posture, self._root_offset))

        held = [(arm, layout.hand) for arm in rig.arms]
        if layout.foot is not None:
            held += [(leg, layout.foot) for leg in rig.legs]
        for _, side in SIDES:
            rig.curl_fingers(self._posture, side, design.fist)
        self._reach = Reach(skeleton, [limb for limb, _ in held])
        self._mounts = seated[self._reach.joints[:, 0]]
        sites = {site.name: site for site in self.vehicle.sites}
        holds = [sites[hold.site_name(limb.side)] for limb, hold in held]
        self._carriers = [self.vehicle.skeleton.index[site.joint] for site in holds]
        self._places = np.reshape([(*site.position, 1.0) for site in holds], (-1, 4, 1))
        self._turns = np.reshape([on_side(hold.turn, limb.side) for limb, hold in held], (-1, 3, 3))
        self._bends = np.reshape(
            [np.multiply(hold.bend, (limb.side, 1, 1)) for limb, hold in held], (-1, 3)
        )

        self._waist = rig.spine[0] if rig.spine else None
        if self._waist is not None:
            self._waist_turn = seated[self._waist, :3, :3]
            self._waist_centre = joint_positions(skeleton, seated)[self._waist]
            self._above_waist = np.array(
                [carries(skeleton, self._waist, limb.joints[0]) for limb, _ in held], dtype=bool
            )[:, None, None]

    def poses(
        self, crank_rad: ArrayLike, wheel_rad: ArrayLike, steer_rad: ArrayLike = 0.0
    ) -> tuple[Pose, Pose]:
        """The figure's pose and the vehicle's, with a batch axis for each axis of the arguments.

        Both face +Z, from an origin on the ground midway between the wheels. Rising angles ride
        forward, and positive steering turns left, as far as the vehicle's stop.
        """
        steer = np.clip(steer_rad, -self._max_steer_rad, self._max_steer_rad)
        crank, wheel, steer = np.broadcast_arrays(crank_rad, wheel_rad, steer)
        drives = np.stack([crank, wheel, steer, np.cos(crank), np.ones(crank.shape)], axis=-1)
        vehicle = Pose(
            from_axis_angle(self._axes, drives @ self._gearing), np.zeros((*crank.shape, 3))
        )
        carriers = skin_matrices(self.vehicle.skeleton, vehicle)[..., self._carriers, :3, :]
        rotations = np.broadcast_to(self._posture, (*crank.shape, *self._posture.shape)).copy()
        mounts = np.broadcast_to(self._mounts, (*crank.shape, *self._mounts.shape))
        if self._waist is not None:
            sway = _trunk_sway(crank, steer)
            rotations[..., self._waist, :] = multiply(self._posture[self._waist], sway)
            mounts = np.where(self._above_waist, self._about_waist(sway) @ mounts, mounts)
        rotations[..., self._reach.joints, :] = self._reach.rotations(
            mounts, (carriers @ self._places)[..., 0], carriers[..., :3] @ self._turns, self._bends
        )
        return Pose(rotations, vehicle.root_offset + self._root_offset), vehicle

    def _about_waist(self, sway: Floats) -> Floats:
        """`(..., 1, 4, 4)`: what the sway does to everything above the waist."""
        turn = self._waist_turn @ to_matrix(sway) @ self._waist_turn.T
        matrix = np.zeros((*turn.shape[:-2], 1, 4, 4))
        matrix[..., 0, :3, :3] = turn
        matrix[..., 0, :3, 3] = self._waist_centre - turn @ self._waist_centre
        matrix[..., 3, 3] = 1.0
        return matrix


def _trunk_sway(crank: Floats, steer: Floats) -> Floats:
    """The trunk rocks towards the pedal that is going down, and turns with the handlebar."""
    sway = np.ones((*crank.shape, 4))
    sway[..., 0] = 0.0
    sway[..., 1] = steer * _TRUNK_FOLLOWS_STEERING / 2.0
    sway[..., 2] = -np.cos(crank) * _SWAY_RAD / 2.0
    return normalised(sway)


def _posture(rig: Rig, design: Design) -> Floats:
    """The trunk leans as the vehicle asks, and the neck brings the eyes back to the road."""
    pitch = np.zeros(len(rig.skeleton))
    pitch[0] = design.pelvis_lean_rad
    pitch[list(rig.spine)] += design.spine_lean_rad / max(len(rig.spine), 1)
    pitch[list(rig.neck)] -= 0.9 * pitch.sum() / max(len(rig.neck), 1)
    return from_axis_angle(X_AXIS, pitch)


def _measure(rig: Rig, from_hips: Floats, scale: float) -> Rider:
    rider = PLAIN_RIDER._replace(hip_height=float(rig.hips[1]) / scale)
    if rig.legs:
        _, sole, ball = rig.legs[0].contact / scale
        rider = rider._replace(ball_of_foot=(0.0, sole, ball))
    if rig.arms:
        shoulders = [from_hips[arm.joints[0]] * (arm.side, 1, 1) for arm in rig.arms]
        x, y, z = np.mean(shoulders, axis=0) / scale
        reach = min(arm.length_m + 0.8 * float(np.linalg.norm(arm.contact)) for arm in rig.arms)
        rider = rider._replace(shoulder=(x, y, z), reach=reach / scale)
    return rider


def _vehicle_figure(name: str, layout: Layout, scale: float) -> Figure:
    names = tuple(pivot.name for pivot in layout.pivots)
    skeleton = Skeleton(
        names,
        np.array([names.index(pivot.parent) if pivot.parent else -1 for pivot in layout.pivots]),
        np.array([pivot.centre for pivot in layout.pivots], dtype=float) * scale,
    )
    sites = []
    for hold in filter(None, (layout.hand, layout.foot)):
        for (_, side), joint, place in zip(SIDES, hold.joints, hold.places, strict=True):
            x, y, z = (float(value) * scale for value in place)
            sites.append(Site(hold.site_name(side), joint, (x, y, z)))
    meshes = to_meshes([part.scaled(scale) for part in layout.parts], skeleton)
    return Figure(name, skeleton, meshes, tuple(sites))
