"""Capsules that stand for a figure's trunk, head and limbs, fitted to its own skin.

They are fitted with medians, which hair, a skirt or a wheelchair do not sway, and lie a little
under the skin, so that a hand can rest on it.
"""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from avatars_hanim.bodiless import has_body
from avatars_hanim.motion.limbs import Limb
from avatars_hanim.posing.anatomy import HEAD, Anatomy, anatomy_of
from avatars_hanim.posing.solving.floats import Vec, as_vec
from character_data import Figure
from character_data.figure import triangle_normals
from character_data.rotations import Floats, normalised
from character_data.skeleton import Indices

TRUNK = -1
_SAMPLES = 12_000
_FEWEST_SAMPLES = 8
_SLICES = 5
_FIRMNESS = 0.93
# Radii in lengths of the limb, where the skin does not tell. The skin may give up to twice these.
_PLAIN_ARM = (0.075, 0.06, 0.03)
_PLAIN_LEG = (0.085, 0.06, 0.04)
_BURIED = 0.5  # the part of an upper arm or a thigh that is as good as trunk


@dataclass(frozen=True)
class Capsule:
    joint: int
    part: int  # the first joint of its limb, or TRUNK for the trunk and head
    start: Vec  # at rest
    end: Vec
    radius_m: float


_CAPSULES: WeakKeyDictionary[Figure, tuple[Capsule, ...]] = WeakKeyDictionary()


def capsules_of(figure: Figure) -> tuple[Capsule, ...]:
    """The trunk from the bottom up, then the head if there is one, then three for each limb."""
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
            strongest = np.take_along_axis(mesh.joints, mesh.weights.argmax(axis=1)[:, None], 1)
            corners.append(mesh.positions[mesh.triangles])
            owners.append(strongest[mesh.triangles, 0])
            areas.append(np.linalg.norm(triangle_normals(mesh.positions, mesh.triangles), axis=1))
        running = np.cumsum(np.concatenate(areas))
        chosen = np.searchsorted(running, (np.arange(_SAMPLES) + 0.5) / _SAMPLES * running[-1])
        shares = np.random.default_rng(0).dirichlet(np.ones(3), _SAMPLES)
        self.points = np.einsum("sk,skc->sc", shares, np.concatenate(corners)[chosen])
        self.joints = np.concatenate(owners)[chosen, shares.argmax(axis=1)].astype(np.intp)

    def under(self, joint: int) -> Floats:
        """`(points,)`: 1 for those that the joint moves."""
        return self._ancestry[self.joints, joint]


def _median(values: Floats, plain: float) -> float:
    return float(np.median(values)) if len(values) >= _FEWEST_SAMPLES else plain


def _limb(anatomy: Anatomy, skin: _Skin, limb: Limb) -> list[Capsule]:
    top, middle, last = anatomy.skeleton.centres[list(limb.joints)]
    if limb.is_arm:
        # Only as far as a fist goes, since the fingers may be curled.
        tip = last + limb.straighten.T @ (0.0, -1.15 * float(np.linalg.norm(limb.contact)), 0.0)
        extremity = (last, tip)
    else:
        sole = last + limb.contact * (1.0, 0.55, 0.0)
        extremity = (sole, sole + limb.contact * (0.0, 0.0, 1.15))
    bones = ((top + _BURIED * (middle - top), middle), (middle, last), extremity)
    moved = [*map(skin.under, limb.joints), 0.0]
    capsules = []
    for bone, (start, end) in enumerate(bones):
        plain_m = (_PLAIN_ARM if limb.is_arm else _PLAIN_LEG)[bone] * limb.length_m
        offsets = skin.points[moved[bone] > moved[bone + 1]] - start
        axis = normalised(end - start)
        along = offsets @ axis
        beside = (along > 0.0) & (along < np.linalg.norm(end - start))
        across = (offsets - along[:, None] * axis)[beside]
        # A hand is flat, and it is the flat of it that touches things.
        flat = limb.is_arm and bone == 2
        reach_m = np.abs(across @ limb.straighten[0]) if flat else np.linalg.norm(across, axis=1)
        radius_m = _FIRMNESS * min(_median(reach_m, plain_m), 2.0 * plain_m)
        capsules.append(
            Capsule(limb.joints[bone], limb.joints[0], as_vec(start), as_vec(end), radius_m)
        )
    return capsules


def _head(anatomy: Anatomy, skin: _Skin) -> list[Capsule]:
    head = anatomy.index.get(HEAD, -1)
    if head not in anatomy.neck:
        return []
    radius_m = 0.05 * anatomy.rig.height_m
    centre = anatomy.skeleton.centres[head] + (0.0, 0.6 * radius_m, 0.2 * radius_m)
    points = skin.points[skin.under(head) > 0.0]
    if len(points) >= _FEWEST_SAMPLES:
        low, high = np.percentile(points, (8, 92), axis=0)
        centre = (low + high) / 2.0
        radius_m = _FIRMNESS * float(np.percentile(np.linalg.norm(points - centre, axis=1), 35))
    return [Capsule(head, TRUNK, as_vec(centre), as_vec(centre), radius_m)]


def _trunk(anatomy: Anatomy, skin: _Skin) -> list[Capsule]:
    """A stack of capsules that lie across the body, which is wider than it is deep."""
    rig, centres = anatomy.rig, anatomy.skeleton.centres
    if not rig.arms:
        return []
    shoulder = centres[rig.arms[0].joints[0]]
    (middle_m, hips_m, _), wide_m = rig.hips, abs(shoulder[0] - rig.hips[0])
    tall_m = shoulder[1] - hips_m
    in_arms = sum(skin.under(arm.joints[0]) for arm in rig.arms)
    points = skin.points[np.equal(in_arms, 0.0)]
    column = [j for j in (0, *anatomy.back) if anatomy.carries(j, rig.arms[0].joints[0])] or [0]
    capsules = []
    for height_m in hips_m + tall_m * np.linspace(0.08, 0.85, _SLICES):
        joint = max((j for j in column if centres[j, 1] <= height_m), default=column[0])
        x, y, z = (points - (middle_m, height_m, centres[joint, 2])).T
        level = (np.abs(y) < 0.08 * tall_m) & (np.abs(z) < 0.6 * tall_m)
        midline = z[level & (np.abs(x) < 0.4 * wide_m)]
        split_m = float(np.percentile(midline, (10, 90)).mean()) if len(midline) else 0.0
        front_m = _median(midline[midline > split_m], 0.2 * tall_m)
        back_m = _median(midline[midline < split_m], -0.16 * tall_m)
        depth_m, radius_m = (front_m + back_m) / 2.0, (front_m - back_m) / 2.0
        flanks = level & (np.abs(z - depth_m) < 0.5 * radius_m) & (np.abs(x) < 1.6 * wide_m)
        side_m = _median(np.abs(x[flanks]), 0.75 * wide_m)
        radius_m = min(radius_m, side_m)
        centre = np.array([middle_m, height_m, centres[joint, 2] + depth_m])
        half = np.array([side_m - radius_m, 0.0, 0.0])
        ends = as_vec(centre - half), as_vec(centre + half)
        capsules.append(Capsule(joint, TRUNK, *ends, _FIRMNESS * radius_m))
    return capsules
