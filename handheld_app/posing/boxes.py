"""The boxes that stand for a figure: their sizes, shapes and colours at rest."""

import itertools
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from character_data import BoxLevel, Figure, Skeleton, segment_boxes
from character_data.rotations import Y_AXIS, Floats, normalised
from character_data.skeleton import Indices
from handheld_app.posing.tints import BACK, FRONT, TOP, Facets, side_tints

HEAD = "skullbase"
CORNERS = np.array(list(itertools.product((0.0, 1.0), repeat=3)))
_SLIMMING = 0.05  # of each side: a box is fuller than the limb in it, and would hide its neighbours
_BURIED_SHARE = 0.85
_STAGGER = 3e-4  # of the figure's size: keeps the sides of neighbours out of one plane
_ROUNDING = 0.2  # of a box's shortest side
_MOST_TAPER = 0.2  # of each side, at either end
# Over the head and behind it, from low corner to high, in sides of the head.
_HAIR = np.array(
    [[(-0.07, 0.72, -0.07), (1.07, 1.05, 1.1)], [(-0.08, 0.2, -0.08), (1.08, 1.0, 0.55)]]
)
_END = 0.35  # of a box's length: what gives an end its width


@dataclass(frozen=True, eq=False)
class Boxes:
    names: tuple[str, ...]  # of the joint that each box turns
    joints: Indices  # (boxes,)
    low: Floats  # (boxes, 3), at rest
    high: Floats  # (boxes, 3)
    bones: Floats  # (boxes, 3), the axis that each twists about, at rest
    tints: Floats  # (boxes, 6, 3)
    hulls: Floats  # (boxes, 8, 3), the corners drawn in to where the body narrows
    hidden: NDArray[np.bool_]  # (boxes,), inside others, as eyes are; a bead stands for each

    @cached_property
    def buried(self) -> Indices:
        return np.flatnonzero(self.hidden)

    @cached_property
    def beads(self) -> Floats:
        """`(buried, 3)` at rest: the middle of each one's front."""
        low, high = self.low[self.buried], self.high[self.buried]
        beads: Floats = low + (high - low) * (0.5, 0.5, 1.0)
        return beads

    @cached_property
    def rounded(self) -> Floats:
        """`(boxes, 24, 3)`: each corner cut off, which leaves a point on each of its sides."""
        sides = self.high - self.low
        cut = _ROUNDING * sides.min(axis=1, keepdims=True) / sides
        inward = ((1.0 - 2.0 * CORNERS)[:, None] * (1.0 - np.eye(3))).reshape(24, 3)
        within = (np.repeat(CORNERS, 3, axis=0) + inward * cut[:, None])[:, :, None]
        points: Floats = np.where(CORNERS, within, 1.0 - within).prod(axis=-1) @ self.hulls
        return points

    @cached_property
    def dressed(self) -> "Boxes":
        """For drawing: the head is all skin, and has more boxes for its hair or hat."""
        if HEAD not in self.names:
            return self
        count, head = len(self.names), self.names.index(HEAD)
        dressed = self.with_some_of(self, np.arange(count), np.full(len(_HAIR), head))
        hair = self.low[head] + _HAIR * (self.high[head] - self.low[head])
        dressed.low[count:], dressed.high[count:] = hair.swapaxes(0, 1)
        dressed.hulls[count:] = np.where(CORNERS, hair[:, 1:], hair[:, :1])
        dressed.tints[count:] = self.tints[head, [TOP, BACK], None]
        dressed.tints[head] = self.tints[head, FRONT]
        return dressed

    def with_some_of(self, finer: "Boxes", kept: Indices, added: Indices) -> "Boxes":
        names = (*(self.names[box] for box in kept), *(finer.names[box] for box in added))
        arrays = (
            np.concatenate([getattr(self, each.name)[kept], getattr(finer, each.name)[added]])
            for each in fields(self)[1:]
        )
        return Boxes(names, *arrays)


def owning_boxes(skeleton: Skeleton, joints: Indices) -> Indices:
    """For each of the skeleton's joints, which of these joints' boxes takes in its segment."""
    box_of_joint = np.full(len(skeleton), -1)
    box_of_joint[joints] = np.arange(len(joints))
    for joint, parent in enumerate(skeleton.parents):
        if box_of_joint[joint] < 0:
            box_of_joint[joint] = box_of_joint[parent]
    return box_of_joint


def boxes_of(figure: Figure, level: BoxLevel, facets: Facets) -> Boxes:
    skeleton, boxes = figure.skeleton, segment_boxes(figure, level)
    box_of_joint = owning_boxes(skeleton, boxes.joints)
    parents, low, high = skeleton.parents[boxes.joints], boxes.low.copy(), boxes.high.copy()
    bones = np.tile(Y_AXIS, (len(boxes.joints), 1))
    for box in np.flatnonzero(parents >= 0):
        following = skeleton.centres[boxes.joints[(parents >= 0) & (box_of_joint[parents] == box)]]
        centre = skeleton.centres[boxes.joints[box]]
        bones[box] = _bone(centre, following, low[box], high[box])
        if len(following) == 1:  # a coarse skin can stop short of the joints, and leave gaps
            axis = np.abs(bones[box]).argmax()
            low[box, axis] = min(low[box, axis], centre[axis], following[0, axis])
            high[box, axis] = max(high[box, axis], centre[axis], following[0, axis])

    names = tuple(skeleton.names[joint] for joint in boxes.joints)
    owners = box_of_joint[facets.joints]
    shapes = np.array(
        [
            _taper((facets.centres[owners == box] - low[box]) / (high[box] - low[box]), bone)
            if name != HEAD
            else CORNERS
            for box, (name, bone) in enumerate(zip(names, bones, strict=True))
        ]
    )
    size_m = np.max(high.max(axis=0) - low.min(axis=0))
    stagger_m = (np.arange(len(boxes.joints))[:, None] % 4) * _STAGGER * size_m
    inset_m = _SLIMMING * (high - low) * (1.0 - 1.3 * np.abs(bones)) - stagger_m
    low, high = low + inset_m, high - inset_m
    tints = side_tints(facets, boxes, box_of_joint, names.index(HEAD) if HEAD in names else None)
    hulls = low[:, None] + shapes * (high - low)[:, None]
    hidden = _hidden(low, high) if level == "full" else np.zeros(len(names), bool)
    return Boxes(names, boxes.joints, low, high, bones, tints, hulls, hidden)


def _taper(skin: Floats, bone: Floats) -> Floats:
    """`(8, 3)` corners within a unit box, from the `(points, 3)` of the skin in it."""
    axis, corners = np.abs(bone).argmax(), CORNERS.copy()
    for end in (0.0, 1.0):
        near = skin[np.abs(skin[:, axis] - end) < _END]
        if len(near) >= 8:
            least = near.min(axis=0).clip(0.0, _MOST_TAPER)
            most = near.max(axis=0).clip(1.0 - _MOST_TAPER, 1.0)
            at_end = CORNERS[:, axis] == end
            corners[at_end] = np.where(CORNERS[at_end], most, least)
    corners[:, axis] = CORNERS[:, axis]
    return corners


def _hidden(low: Floats, high: Floats) -> NDArray[np.bool_]:
    grid = np.array(list(itertools.product((0.0, 0.25, 0.5, 0.75, 1.0), repeat=3)))
    surface = grid[np.any(grid % 1.0 == 0.0, axis=1)]
    covered = []
    for box in range(len(low)):
        points = (low[box] + surface * (high[box] - low[box]))[:, None]
        inside = np.all((points > low) & (points < high), axis=-1)
        inside[:, box] = False
        covered.append(inside.any(axis=1).mean())
    return np.array(covered) > _BURIED_SHARE


def _bone(centre: Floats, following: Floats, low: Floats, high: Floats) -> Floats:
    """Towards the next joint of a chain; failing that, the way the box leans from its joint."""
    if len(following) == 1 and np.any(following[0] != centre):
        return normalised(following[0] - centre)
    lean = (low + high) / 2 - centre
    axis = np.abs(lean).argmax()
    bone: Floats = np.eye(3)[axis] * np.copysign(1.0, lean[axis])
    return bone
