"""Capsules that stand for a figure's trunk, head and limbs, fitted to its own skin.

They are fitted with percentiles, which a ponytail or a hidden surface does not sway, and lie a
little under the skin, so that a hand can rest on it.
"""

from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from avatars_hanim.bodiless import has_body
from avatars_hanim.motion.limbs import Limb
from avatars_hanim.posing.anatomy import HEAD, Anatomy, anatomy_of
from avatars_hanim.posing.solving.floats import Vec, add, as_vec
from character_data import Figure
from character_data.rotations import Y_AXIS, Z_AXIS, Floats, normalised
from character_data.skeleton import Indices

TRUNK = -1
SLICES = 5
_SAMPLES = 12_000
_FEWEST_SAMPLES = 8
_FIRMNESS = 0.93
# Radii in lengths of the limb, where the skin does not tell. It may give half to twice these.
_PLAIN_ARM = (0.075, 0.06, 0.03)
_PLAIN_LEG = (0.085, 0.06, 0.04)
_BURIED_ARM, _BURIED_LEG = 0.5, 0.3  # the part of an upper arm or a thigh that is as good as trunk


@dataclass(frozen=True)
class Capsule:
    joint: int
    part: int  # the first joint of its limb, or TRUNK for the trunk and head
    start: Vec  # at rest
    end: Vec
    radius_m: float
    seat_m: float = 0.0  # how far the skin hangs below it, which only the floor minds


_CAPSULES: WeakKeyDictionary[Figure, tuple[Capsule, ...]] = WeakKeyDictionary()


def capsules_of(figure: Figure) -> tuple[Capsule, ...]:
    """The trunk's slices from the bottom up, then the neck and head, then the limbs."""
    if figure not in _CAPSULES:
        anatomy = anatomy_of(figure)
        skin = _Skin(figure, anatomy)
        limbs = (part for limb in anatomy.limbs.values() for part in _limb(anatomy, skin, limb))
        _CAPSULES[figure] = (*_trunk(anatomy, skin), *_head(anatomy, skin), *limbs)
    return _CAPSULES[figure]


class _Skin:
    """Points spread evenly over the triangles, since a coarse skin has few vertices."""

    def __init__(self, figure: Figure, anatomy: Anatomy) -> None:
        self._ancestry = anatomy.ancestry
        self.points: Floats = np.empty((0, 3))
        self.joints: Indices = np.empty(0, np.intp)
        if not has_body(figure):
            return
        corners, owners, areas = [], [], []
        for mesh in figure.meshes:
            corners.append(mesh.positions[mesh.triangles])
            owners.append(mesh.chief_joints()[mesh.triangles])
            areas.append(mesh.areas_m2())
        running = np.cumsum(np.concatenate(areas))
        chosen = np.searchsorted(running, (np.arange(_SAMPLES) + 0.5) / _SAMPLES * running[-1])
        shares = np.random.default_rng(0).dirichlet(np.ones(3), _SAMPLES)
        self.points = np.einsum("sk,skc->sc", shares, np.concatenate(corners)[chosen])
        self.joints = np.concatenate(owners)[chosen, shares.argmax(axis=1)].astype(np.intp)

    def under(self, joint: int) -> Floats:
        """`(points,)`: 1 for those that the joint moves."""
        moved: Floats = self._ancestry[self.joints, joint]
        return moved


def _most(values: Floats, percent: float, plain: float) -> float:
    return float(np.percentile(values, percent)) if len(values) >= _FEWEST_SAMPLES else plain


def _limb(anatomy: Anatomy, skin: _Skin, limb: Limb) -> list[Capsule]:
    top, middle, last = anatomy.skeleton.centres[list(limb.joints)]
    upper, lower, extremity = (skin.under(joint) > 0.0 for joint in limb.joints)
    plain_m = np.multiply(_PLAIN_ARM if limb.is_arm else _PLAIN_LEG, limb.length_m)

    def fitted(bone: int, owned: NDArray[np.bool_], start: Floats, end: Floats) -> Capsule:
        offsets, axis = skin.points[owned] - start, normalised(end - start)
        along = offsets @ axis
        beside = (along > 0.0) & (along < np.linalg.norm(end - start))
        across = (offsets - along[:, None] * axis)[beside]
        # A hand is flat, and it is the flat of it that touches things.
        flat = limb.is_arm and bone == 2
        out_m = np.abs(across @ limb.straighten[0]) if flat else np.linalg.norm(across, axis=1)
        radius_m = _most(out_m, 80 if flat else 50, plain_m[bone])
        radius_m = _FIRMNESS * float(np.clip(radius_m, 0.5 * plain_m[bone], 2.0 * plain_m[bone]))
        return Capsule(limb.joints[bone], limb.joints[0], as_vec(start), as_vec(end), radius_m)

    buried = _BURIED_ARM if limb.is_arm else _BURIED_LEG
    capsules = [
        fitted(0, upper & ~lower, top + buried * (middle - top), middle),
        fitted(1, lower & ~extremity, middle, last),
    ]
    if not limb.is_arm:
        sole = last + limb.contact * (1.0, 0.55, 0.0)
        long_m = _most(skin.points[extremity, 2] - last[2], 97, 1.4 * limb.contact[2])
        toe = sole + np.multiply(Z_AXIS, max(long_m - plain_m[2] / 2.0, plain_m[2]))
        return [*capsules, fitted(2, extremity, sole, toe)]
    # A forearm's round end would otherwise swallow the heel of the hand, and keep palms apart.
    cuff = last + normalised(middle - last) * 1.5 * capsules[1].radius_m
    capsules[1] = replace(capsules[1], end=as_vec(cuff))
    palm = limb.straighten.T @ (0.0, -float(np.linalg.norm(limb.contact)), 0.0)
    knuckle = anatomy.index.get(f"{anatomy.names[limb.joints[2]][:2]}metacarpophalangeal_3", -1)
    if not anatomy.carries(limb.joints[2], knuckle):
        long_m = _most((skin.points[extremity] - last) @ normalised(palm), 85, 0.0)
        tip = last + palm * max(1.0, long_m / float(np.linalg.norm(palm)))
        return [*capsules, fitted(2, extremity, last, tip)]
    hand = fitted(2, extremity, last, last + palm)
    fingers = replace(hand, joint=knuckle, start=hand.end, end=as_vec(last + 1.6 * palm))
    return [*capsules, hand, replace(fingers, radius_m=0.7 * hand.radius_m)]


def _head(anatomy: Anatomy, skin: _Skin) -> list[Capsule]:
    """The neck, and the head. A head is fitted to its face, since hair may hang far behind."""
    head = anatomy.index.get(HEAD, -1)
    if head not in anatomy.neck:
        return []
    base, radius_m = anatomy.skeleton.centres[head], 0.05 * anatomy.rig.height_m
    centre = base + np.multiply((0.0, 0.6, 0.2), radius_m)
    points, crown_m = skin.points[skin.under(head) > 0.0], 0.3 * radius_m
    if len(points) >= _FEWEST_SAMPLES:
        low, high = np.percentile(points, (4, 96), axis=0)
        radius_m = float(np.mean(np.sort(high - low)[:2])) / 2.0
        face = points[points[:, 2] > high[2] - radius_m]
        chin_m = _most(face[:, 1], 3, low[1])
        centre = np.array([(low[0] + high[0]) / 2.0, chin_m + radius_m, high[2] - radius_m])
        crown_m = float(np.clip(high[1] - radius_m - centre[1], 0.0, 0.6 * radius_m))
    crown = add(as_vec(centre), Y_AXIS, crown_m)
    collar = anatomy.skeleton.centres[anatomy.neck[0]] - (0.0, 0.5 * radius_m, 0.0)
    neck_m = 0.45 * min(radius_m, 0.06 * anatomy.rig.height_m)
    return [
        Capsule(anatomy.neck[0], TRUNK, as_vec(collar), as_vec(base), neck_m),
        Capsule(head, TRUNK, as_vec(centre), crown, _FIRMNESS * radius_m),
    ]


def _trunk(anatomy: Anatomy, skin: _Skin) -> list[Capsule]:
    """A stack of capsules that lie across the body, which is wider than it is deep."""
    rig, centres = anatomy.rig, anatomy.skeleton.centres
    if not rig.arms:
        return []
    shoulder = centres[rig.arms[0].joints[0]]
    (middle_m, hips_m, _), wide_m = rig.hips, abs(shoulder[0] - rig.hips[0])
    tall_m = shoulder[1] - hips_m
    apart = sum(skin.under(joint) for joint in (*(a.joints[0] for a in rig.arms), *anatomy.neck))
    points = skin.points[np.equal(apart, 0.0)]
    column = [j for j in (0, *anatomy.back) if anatomy.carries(j, rig.arms[0].joints[0])] or [0]
    capsules = []
    for height_m in hips_m + tall_m * np.linspace(0.08, 0.9, SLICES):
        joint = max((j for j in column if centres[j, 1] <= height_m), default=column[0])
        x, y, z = (points - (middle_m, height_m, centres[joint, 2])).T
        level = (np.abs(y) < 0.08 * tall_m) & (np.abs(z) < 0.6 * tall_m)
        midline = z[level & (np.abs(x) < 0.5 * wide_m)]
        front_m, back_m = _most(midline, 90, 0.2 * tall_m), _most(midline, 10, -0.16 * tall_m)
        depth_m, radius_m = (front_m + back_m) / 2.0, (front_m - back_m) / 2.0
        flanks = level & (np.abs(z - depth_m) < 0.5 * radius_m) & (np.abs(x) < 1.4 * wide_m)
        side_m = _most(np.abs(x[flanks]), 80, 0.75 * wide_m)
        radius_m = max(min(radius_m, side_m), 0.1 * tall_m)
        centre = np.array([middle_m, height_m, centres[joint, 2] + depth_m])
        half = np.array([max(side_m - radius_m, 0.0), 0.0, 0.0])
        ends = as_vec(centre - half), as_vec(centre + half)
        capsules.append(Capsule(joint, TRUNK, *ends, _FIRMNESS * radius_m))
    in_legs = sum(skin.under(leg.joints[0]) for leg in rig.legs)
    bottom_m = _most(skin.points[np.equal(apart + in_legs, 0.0), 1], 1, hips_m)
    seat_m = capsules[0].start[1] - capsules[0].radius_m - max(bottom_m, hips_m - 0.35 * tall_m)
    return [replace(capsules[0], seat_m=max(seat_m, 0.0)), *capsules[1:]]
