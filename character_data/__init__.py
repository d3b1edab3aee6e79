"""Rotations, skeletons, poses, meshes, bounding boxes, and their file formats. No network.

What is exported here needs only NumPy and msgpack, so the tablet can import it. So do `bap`,
`motion` and `rigs`. File formats live in `character_data.formats`, which the tablet never imports.
`saving` and `guessing` serve every package, and are here because this row is the lowest.
"""

from character_data.boxes import BoxLevel, SegmentBoxes, segment_boxes
from character_data.figure import (
    Displacer,
    Figure,
    FigureError,
    Material,
    Mesh,
    Site,
    smooth_normals,
)
from character_data.hanim import ROOT_JOINT, STANDARD_JOINTS, standard_name, standard_skeleton
from character_data.human_range import human_limits
from character_data.kinematics import Pose, crowd_matrices, joint_positions, skin_matrices
from character_data.limits import JointLimits
from character_data.packing import MAX_PACKED_BYTES, pack_figure, unpack_figure
from character_data.simplifying import lighter
from character_data.skeleton import NamedPose, Skeleton

__all__ = [
    "MAX_PACKED_BYTES",
    "ROOT_JOINT",
    "STANDARD_JOINTS",
    "BoxLevel",
    "Displacer",
    "Figure",
    "FigureError",
    "JointLimits",
    "Material",
    "Mesh",
    "NamedPose",
    "Pose",
    "SegmentBoxes",
    "Site",
    "Skeleton",
    "crowd_matrices",
    "human_limits",
    "joint_positions",
    "lighter",
    "pack_figure",
    "segment_boxes",
    "skin_matrices",
    "smooth_normals",
    "standard_name",
    "standard_skeleton",
    "unpack_figure",
]
