"""Rotations, skeletons, poses, meshes, bounding boxes, and their file formats. No network.

What is exported here needs only NumPy and msgpack, so the tablet can import it. File formats
live in `character_data.formats`, which the tablet never imports.
"""

from character_data.figure import Figure, Material, Mesh, Site, smooth_normals
from character_data.hanim import ROOT_JOINT, STANDARD_JOINTS, standard_name, standard_skeleton
from character_data.kinematics import Pose, joint_positions, skin_matrices
from character_data.skeleton import NamedPose, Skeleton

__all__ = [
    "ROOT_JOINT",
    "STANDARD_JOINTS",
    "Figure",
    "Material",
    "Mesh",
    "NamedPose",
    "Pose",
    "Site",
    "Skeleton",
    "joint_positions",
    "skin_matrices",
    "smooth_normals",
    "standard_name",
    "standard_skeleton",
]
