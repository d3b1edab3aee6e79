"""A pose that is being worked on, and where it puts each joint."""

from collections.abc import Iterable

from avatars_hanim.posing.anatomy import Anatomy
from avatars_hanim.posing.sketch import Posed
from avatars_hanim.posing.solving.floats import (
    UNTURNED,
    Quat,
    Vec,
    add,
    as_vec,
    product,
    sub,
    turned,
    undone,
)
from avatars_hanim.posing.solving.ranges import UNLIMITED

Frame = tuple[Quat, Vec]  # a joint's whole turn, and its centre
Saved = tuple[dict[int, Vec], list[Quat], Vec, dict[int, Frame]]


class Frames:
    """Only loose joints change. A joint is placed when asked for, so one limb costs one limb."""

    def __init__(self, anatomy: Anatomy, posed: Posed, limits: bool = True) -> None:
        self.anatomy = anatomy
        self.ranges = anatomy.ranges if limits else [UNLIMITED] * len(anatomy.names)
        self.rotations = anatomy.rotations(posed.joints)
        self.pelvis = as_vec(posed.pelvis)
        self.angles: dict[int, Vec] = {}  # of the loose joints
        self._still: dict[int, Frame] = {}
        self._moved: dict[int, Frame] = {}

    def loosen(self, joints: Iterable[int]) -> None:
        """This brings them within their limits."""
        for joint in joints:
            self.turn(joint, self.rotations[joint])

    def bend(self, joint: int, angles: Vec) -> None:
        span = self.ranges[joint]
        if joint not in self.angles:
            self._still = {}
        self.angles[joint] = angles = span.within(angles)
        self.rotations[joint] = span.rotation(angles)
        self._moved = {}

    def turn(self, joint: int, rotation: Quat) -> None:
        self.bend(joint, self.ranges[joint].angles(rotation))

    def aim(self, joint: int, whole_turn: Quat) -> None:
        self.turn(joint, product(undone(self.of(self.anatomy.parents[joint])[0]), whole_turn))

    def shift(self, pelvis: Vec) -> None:
        self.pelvis, self._still, self._moved = pelvis, {}, {}

    def follow(self, posed: Posed, pelvis_too: bool) -> bool:
        """Takes up what others have done to the joints that are not loose; says if there is any."""
        rotations = self.anatomy.rotations(posed.joints)
        for joint in self.angles:
            rotations[joint] = self.rotations[joint]
        pelvis = as_vec(posed.pelvis) if pelvis_too else self.pelvis
        if changed := (rotations, pelvis) != (self.rotations, self.pelvis):
            self.rotations = rotations
            self.shift(pelvis)
        return changed

    @property
    def moment(self) -> object:
        """The same object for as long as the pose is the same."""
        return self._moved

    def save(self) -> Saved:
        return self.angles.copy(), self.rotations.copy(), self.pelvis, self._moved

    def restore(self, saved: Saved) -> None:
        angles, rotations, pelvis, moved = saved
        if pelvis != self.pelvis:
            self.shift(pelvis)
        self.angles, self.rotations, self._moved = angles.copy(), rotations.copy(), moved

    def of(self, joint: int) -> Frame:
        """Joint -1 is what the root hangs from."""
        if found := self._moved.get(joint) or self._still.get(joint):
            return found
        if joint < 0:
            return UNTURNED, add(self.anatomy.standing_offset, self.pelvis)
        parent = self.anatomy.parents[joint]
        turn, place = self.of(parent)
        frame = (
            product(turn, self.rotations[joint]),
            add(place, turned(turn, self.anatomy.bones[joint])),
        )
        moves = joint in self.angles or parent in self._moved
        (self._moved if moves else self._still)[joint] = frame
        return frame

    def carried(self, joint: int, at_rest: Vec) -> Vec:
        """Where a point that moves with a joint is now."""
        turn, place = self.of(joint)
        return add(place, turned(turn, sub(at_rest, self.anatomy.centres[joint])))

    def posed(self) -> Posed:
        """The loose joints."""
        names = self.anatomy.names
        return Posed({names[joint]: self.rotations[joint] for joint in self.angles}, self.pelvis)
