"""Figures that are not from the cast, and ways to measure a posed one."""

import numpy as np

from character_data import Figure, Skeleton, joint_positions, skin_matrices, standard_skeleton


def bare_skeleton(loa, scale=1.0, without=(), hang=None):
    """The standard's own figure, less some joints, and with others hung from a wrong parent."""
    standard = standard_skeleton(loa)
    names = [name for name in standard.names if name not in without]
    parents = {}
    for name in names:
        parent = standard.parents[standard.index[name]]
        while parent >= 0 and standard.names[parent] in without:
            parent = standard.parents[parent]
        parents[name] = standard.names[parent] if parent >= 0 else None
    parents |= hang or {}
    order = np.array([names.index(parents[name]) if parents[name] else -1 for name in names])
    centres = standard.centres[[standard.index[name] for name in names]] * scale
    return Figure(f"loa {loa}", Skeleton(tuple(names), order, centres), ())


def where(figure, pose, joint):
    skeleton = figure.skeleton
    return joint_positions(skeleton, skin_matrices(skeleton, pose))[..., skeleton.index[joint], :]


def matrix(figure, pose, joint):
    return skin_matrices(figure.skeleton, pose)[..., figure.skeleton.index[joint], :, :]


def site_position(figure, pose, name):
    site = next(site for site in figure.sites if site.name == name)
    return (matrix(figure, pose, site.joint) @ (*site.position, 1.0))[..., :3]


def skin(figure, pose):
    matrices = skin_matrices(figure.skeleton, pose)
    return np.concatenate([mesh.posed(matrices) for mesh in figure.meshes])


def moved_by(figure, *joints):
    """For each vertex of `skin`, the share of it that these joints move."""
    chosen = [figure.skeleton.index[joint] for joint in joints]
    return np.concatenate(
        [(mesh.weights * np.isin(mesh.joints, chosen)).sum(axis=1) for mesh in figure.meshes]
    )
