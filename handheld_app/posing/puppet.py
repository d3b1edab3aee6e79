"""A figure as the tablet handles it: tinted boxes at two levels, in any pose."""

import itertools
from dataclasses import dataclass
from functools import cached_property
from typing import get_args

import numpy as np

from avatars_hanim import has_body, standing_pose
from character_data import BoxLevel, Figure, NamedPose, Pose, Skeleton, segment_boxes, skin_matrices
from character_data.rotations import Y_AXIS, Floats, normalised
from character_data.skeleton import Indices
from handheld_app.posing.camera import Camera, Orbit, Viewport, Xyz
from handheld_app.posing.tints import DecodeImage, Facets, facets_of, side_tints, vertex_colours

HEAD = "skullbase"
_CORNERS = np.array(list(itertools.product((0.0, 1.0), repeat=3)))
_SLIMMING = 0.06  # of each side: a box is fuller than the limb in it, and would hide its neighbours
_BURIED_SHARE = 0.85
_STAGGER = 3e-4  # of the figure's size: keeps the sides of neighbours out of one plane


@dataclass(frozen=True, eq=False)
class Boxes:
    names: tuple[str, ...]  # of the joint that each box turns
    joints: Indices  # (boxes,)
    low: Floats  # (boxes, 3), at rest
    high: Floats  # (boxes, 3)
    bones: Floats  # (boxes, 3), the axis that each twists about, at rest
    tints: Floats  # (boxes, 6, 3)
    buried: Indices  # the boxes that lie inside others, such as eyes; a bead stands for each

    @cached_property
    def beads(self) -> Floats:
        """`(buried, 3)` at rest: the middle of each one's front."""
        low, high = self.low[self.buried], self.high[self.buried]
        beads: Floats = low + (high - low) * (0.5, 0.5, 1.0)
        return beads


@dataclass(frozen=True, eq=False)
class Posture:
    """One level of boxes in one pose."""

    skeleton: Skeleton
    boxes: Boxes
    rotations: Floats  # (joints, 4)
    matrices: Floats  # (joints, 4, 4)

    @cached_property
    def corners(self) -> Floats:
        """`(boxes, 8, 3)`."""
        boxes, matrices = self.boxes, self.matrices[self.boxes.joints]
        at_rest = boxes.low[:, None] + _CORNERS * (boxes.high - boxes.low)[:, None]
        posed: Floats = at_rest @ matrices[:, :3, :3].swapaxes(1, 2) + matrices[:, None, :3, 3]
        return posed

    @cached_property
    def beads(self) -> Floats:
        """`(buried, 3)`."""
        matrices = self.matrices[self.boxes.joints[self.boxes.buried]]
        beads: Floats = (matrices[:, :3, :3] @ self.boxes.beads[..., None])[..., 0]
        return beads + matrices[:, :3, 3]

    def carried(self, joint: int, at_rest: Floats) -> Floats:
        """Where `(..., 3)` points that move with a joint are now."""
        posed: Floats = at_rest @ self.matrices[joint, :3, :3].T + self.matrices[joint, :3, 3]
        return posed

    def pivot(self, joint: int) -> Floats:
        return self.carried(joint, self.skeleton.centres[joint])

    def bone(self, box: int) -> Floats:
        direction: Floats = self.matrices[self.boxes.joints[box], :3, :3] @ self.boxes.bones[box]
        return direction


class Puppet:
    """Making one reads every triangle, so do it off the frame loop."""

    def __init__(self, figure: Figure, decode: DecodeImage) -> None:
        self.figure = figure
        # One instant of the wall's standing pose: a box that breathed would dodge the finger.
        self.standing = standing_pose(figure, 0.0)
        self.colours = tuple(vertex_colours(mesh, decode) for mesh in figure.meshes)
        facets = facets_of(figure, self.colours)
        self._levels = {level: _boxes(figure, level, facets) for level in get_args(BoxLevel)}
        corners = self.posture("simple", {}).corners
        low, high = corners.min(axis=(0, 1)), corners.max(axis=(0, 1))
        self.size_m = float(np.max(high - low))
        self.has_body = has_body(figure)
        x, y, z = ((low + high) / 2).tolist()
        self.floor = (x, float(low[1]), z)
        self._centre = (x, y + 0.04 * self.size_m, z)

    def posture(self, level: BoxLevel, pose: NamedPose, pelvis: Xyz = (0, 0, 0)) -> Posture:
        skeleton = self.figure.skeleton
        rotations = skeleton.rotations(pose, over=self.standing.rotations)
        matrices = skin_matrices(skeleton, Pose(rotations, self.standing.root_offset + pelvis))
        return Posture(skeleton, self._levels[level], rotations, matrices)

    def camera(self, orbit: Orbit, viewport: Viewport) -> Camera:
        return Camera(orbit, viewport, self._centre, self.size_m)


def _boxes(figure: Figure, level: BoxLevel, facets: Facets) -> Boxes:
    skeleton, boxes = figure.skeleton, segment_boxes(figure, level)
    box_of_joint = np.full(len(skeleton), -1)
    box_of_joint[boxes.joints] = np.arange(len(boxes.joints))
    for joint, parent in enumerate(skeleton.parents):
        if box_of_joint[joint] < 0:
            box_of_joint[joint] = box_of_joint[parent]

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

    size_m = np.max(high.max(axis=0) - low.min(axis=0))
    stagger_m = (np.arange(len(boxes.joints))[:, None] % 4) * _STAGGER * size_m
    inset_m = _SLIMMING * (high - low) * (1.0 - 0.7 * np.abs(bones)) - stagger_m
    low, high = low + inset_m, high - inset_m
    names = tuple(skeleton.names[joint] for joint in boxes.joints)
    tints = side_tints(facets, boxes, box_of_joint, names.index(HEAD) if HEAD in names else None)
    buried = _buried(low, high) if level == "full" else np.empty(0, np.intp)
    return Boxes(names, boxes.joints, low, high, bones, tints, buried)


def _buried(low: Floats, high: Floats) -> Indices:
    grid = np.array(list(itertools.product((0.0, 0.25, 0.5, 0.75, 1.0), repeat=3)))
    surface = grid[np.any(grid % 1.0 == 0.0, axis=1)]
    covered = []
    for box in range(len(low)):
        points = (low[box] + surface * (high[box] - low[box]))[:, None]
        inside = np.all((points > low) & (points < high), axis=-1)
        inside[:, box] = False
        covered.append(inside.any(axis=1).mean())
    return np.flatnonzero(np.array(covered) > _BURIED_SHARE)


def _bone(centre: Floats, following: Floats, low: Floats, high: Floats) -> Floats:
    """Towards the next joint of a chain; failing that, the way the box leans from its joint."""
    if len(following) == 1 and np.any(following[0] != centre):
        return normalised(following[0] - centre)
    lean = (low + high) / 2 - centre
    axis: Floats = np.eye(3)[np.abs(lean).argmax()]
    return axis
