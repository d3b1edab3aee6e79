"""What posing needs to know of a figure, found once, in plain floats and by joint number."""

import re
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from avatars_hanim.motion.limbs import Limb
from avatars_hanim.motion.rig import carries, rig_of
from avatars_hanim.motion.standing import standing_pose
from avatars_hanim.posing.solving.floats import Quat, Vec, as_quat, as_vec, sub
from avatars_hanim.posing.solving.ranges import Range, ranges_of
from character_data import Figure, NamedPose, human_limits
from character_data.rotations import Floats

HEAD = "skullbase"
_BACK = re.compile(r"v[lt]\d+")
_NECK = re.compile(rf"vc\d|{HEAD}")
_LEG_OF_HEIGHT = 0.46


class Anatomy:
    """It keeps no hold on its figure, so that both can be forgotten together."""

    def __init__(self, figure: Figure) -> None:
        self.rig = rig = rig_of(figure)
        self.skeleton = skeleton = figure.skeleton
        self.names, self.index = skeleton.names, skeleton.index
        self.parents: list[int] = skeleton.parents.tolist()
        self.centres: list[Vec] = [(x, y, z) for x, y, z in skeleton.centres.tolist()]
        self.bones = [
            sub(centre, self.centres[parent]) if parent >= 0 else centre
            for centre, parent in zip(self.centres, self.parents, strict=True)
        ]
        self.limits = skeleton.limits or human_limits(skeleton)
        self.stance = standing_pose(figure, 0.0)
        self.standing: list[Quat] = [(x, y, z, w) for x, y, z, w in self.stance.rotations.tolist()]
        self.standing_offset = as_vec(self.stance.root_offset)
        self.seated = rig.in_wheelchair
        self.floor_m = float(figure.bounds()[0][1])
        self.leg_m = rig.legs[0].length_m if rig.legs else _LEG_OF_HEIGHT * rig.height_m
        self.limbs: dict[str, Limb] = {
            self.names[limb.joints[2]]: limb for limb in (*rig.arms, *rig.legs)
        }
        self.back = self._column(_BACK, rig.legs)
        self.neck = self._column(_NECK, rig.legs + rig.arms)

    @cached_property
    def ranges(self) -> list[Range]:
        return ranges_of(self.limits)

    @cached_property
    def lower_body(self) -> frozenset[str]:
        """The joints that move a leg, and those that a leg moves."""
        hips = [leg.joints[0] for leg in self.rig.legs]
        return frozenset(
            name
            for joint, name in enumerate(self.names)
            if any(self.carries(joint, hip) or self.carries(hip, joint) for hip in hips)
        )

    @cached_property
    def ancestry(self) -> Floats:
        """`(joints + 1, joints)`: 1 where a column moves a row. The last row is the ground."""
        ancestry = np.eye(len(self.names) + 1, len(self.names))
        for joint, parent in enumerate(self.parents):
            ancestry[joint] += ancestry[parent]
        return ancestry

    def carries(self, ancestor: int, joint: int) -> bool:
        return carries(self.skeleton, ancestor, joint)

    def rotations(self, joints: NamedPose) -> list[Quat]:
        """`joints` over the stance. Unknown names are skipped."""
        rotations = self.standing.copy()
        for name, rotation in joints.items():
            if name in self.index:
                rotations[self.index[name]] = as_quat(rotation)
        return rotations

    def _column(self, pattern: re.Pattern[str], limbs: tuple[Limb, ...]) -> tuple[int, ...]:
        """Lowest first, without the joints that would take these limbs along."""
        return tuple(
            joint
            for joint, name in enumerate(self.names)
            if pattern.fullmatch(name)
            and not any(self.carries(joint, limb.joints[0]) for limb in limbs)
        )


_ANATOMIES: WeakKeyDictionary[Figure, Anatomy] = WeakKeyDictionary()


def anatomy_of(figure: Figure) -> Anatomy:
    if figure not in _ANATOMIES:
        _ANATOMIES[figure] = Anatomy(figure)
    return _ANATOMIES[figure]
