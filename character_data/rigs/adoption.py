"""Makes a figure from a file into one that the park can use as it uses its own."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from character_data import rotations
from character_data.figure import Figure, Site
from character_data.hanim import LEG, ROOT_JOINT, STANDARD_JOINTS, standard_ancestors
from character_data.human_range import human_limits
from character_data.kinematics import Pose, joint_positions, local_rotations, skin_matrices
from character_data.limits import JointLimits
from character_data.rigs.bones import Bones, is_native, renamed
from character_data.rigs.names import END_WORDS, clean_name, unique_names, words_of
from character_data.rigs.rest_pose import (
    has_limbs,
    leg_joints,
    relaxing_turns,
    sits,
    upright_turn,
)
from character_data.rotations import Floats
from character_data.skeleton import Skeleton

Warn = Callable[[int | None, str], None]
"""Takes the joint concerned, if there is one, and the cause."""

PLAUSIBLE_HEIGHTS_M = (0.3, 3.5)
_ADULT_HEIGHTS_M = (1.2, 2.1)
_METRES_PER_UNIT = (0.01, 0.001, 0.0254, 0.1, 0.3048, 10.0, 100.0, 1000.0)
_FALLBACK_HEIGHT_M = 1.7


def adopt(figure: Figure, bones: Bones, warn: Warn) -> Figure:
    """H-Anim names and hierarchy, metres, standing at rest on the origin, with limits."""
    native = is_native(figure.skeleton, bones)
    if not bones:
        warn(None, "no arms or legs were recognised, so the joints keep their own names")
    figure = _regular(figure, bones, native, warn)
    bones = {name: n for name, n in figure.skeleton.index.items() if name in STANDARD_JOINTS}
    figure = _moved(figure, upright_turn(figure.skeleton.centres, bones), 1.0, np.zeros(3))
    seated = sits(figure.skeleton.centres, bones)
    # Straightening a seated figure's knees would lift it out of its chair.
    limbs = {name: joint for name, joint in bones.items() if not (seated and "knee" in name)}
    figure = _relaxed(figure, limbs, native)
    if has_limbs(bones, LEG) and not (seated and native):
        figure = _on_the_floor(figure, native, warn)
    skeleton = figure.skeleton
    return replace(
        figure,
        name=clean_name(figure.name),
        skeleton=replace(skeleton, limits=skeleton.limits or human_limits(skeleton)),
    )


def _regular(figure: Figure, bones: Bones, native: bool, warn: Warn) -> Figure:
    """One root, standard parents, and no bone that only marks an end or carries the rig."""
    old = figure.skeleton
    names, parents = list(renamed(old, bones)), old.parents.tolist()
    lineages: list[list[int]] = []
    for joint, parent in enumerate(parents):
        lineages.append([parent, *lineages[parent]] if parent >= 0 else [])
        parents[joint] = _standard_parent(joint, lineages[joint], names, warn)

    kept = set(range(len(old)))
    if not native:
        weighted = {
            int(j) for mesh in figure.meshes for j in np.unique(mesh.joints[mesh.weights > 0])
        }
        ends = {joint for joint in weighted if not END_WORDS.isdisjoint(words_of(names[joint]))}
        kept = (weighted - ends) | set(bones.values())
    root = bones.get(ROOT_JOINT)
    if root is None and names[0] not in STANDARD_JOINTS and parents.count(-1) == 1:
        root = 0
    rest = sorted(kept - {root, *(lineages[root] if root is not None else ())})
    # A missing root is added at the first joint.
    order = [root or 0, *rest]
    places = {joint: place for place, joint in enumerate(rest, start=1)}
    for joint, parent in enumerate(parents):
        places.setdefault(joint, places.get(parent, 0))

    limits = old.limits
    if limits:
        limits = JointLimits(limits.low[order], limits.high[order], limits.frames[order])
    skeleton = Skeleton(
        (ROOT_JOINT, *(names[joint] for joint in rest)),
        np.array([-1, *(places.get(parents[joint], 0) for joint in rest)]),
        old.centres[order],
        limits,
    )
    table = np.array([places[joint] for joint in range(len(old))], dtype=np.uint16)
    site_names = unique_names(site.name for site in figure.sites)
    return Figure(
        figure.name,
        skeleton,
        tuple(replace(mesh, joints=table.take(mesh.joints)) for mesh in figure.meshes),
        tuple(
            Site(name, skeleton.names[table[old.index[site.joint]]], site.position)
            for name, site in zip(site_names, figure.sites, strict=True)
        ),
    )


def _standard_parent(joint: int, lineage: list[int], names: list[str], warn: Warn) -> int:
    """Arms that hang from the skull would swing whenever the head turned."""
    if not lineage:
        return -1
    name, parent = names[joint], names[lineage[0]]
    expected = standard_ancestors(name)
    if not expected or parent in expected or parent not in STANDARD_JOINTS:
        return lineage[0]
    better = next((one for one in lineage if names[one] in expected), None)
    if better is None or parent == "sacroiliac":
        warn(joint, f"irregular hierarchy: {name} hangs from {parent}")
        return lineage[0]
    warn(joint, f"irregular hierarchy: {name} hangs from {parent}; it is moved to {names[better]}")
    return better


def _moved(figure: Figure, turn: Floats, scale: float, shift: Floats) -> Figure:
    matrix = np.eye(4)
    matrix[:3] = np.column_stack([rotations.to_matrix(turn) * scale, shift])
    if np.array_equal(matrix, np.eye(4)):
        return figure
    meshes = tuple(mesh.transformed(matrix) for mesh in figure.meshes)
    matrices = np.tile(matrix, (len(figure.skeleton), 1, 1))
    return _with_joints_moved(replace(figure, meshes=meshes), matrices, turn)


def _relaxed(figure: Figure, bones: Bones, native: bool) -> Figure:
    skeleton = figure.skeleton
    turns = relaxing_turns(skeleton, skeleton.centres, bones, native)
    if np.all(turns == rotations.IDENTITY):
        return figure
    matrices = skin_matrices(skeleton, Pose(local_rotations(skeleton, turns)))
    meshes = tuple(mesh.baked(matrices) for mesh in figure.meshes)
    # A file's limits count from its own rest pose, which is gone.
    bare = replace(figure, meshes=meshes, skeleton=replace(skeleton, limits=None))
    return _with_joints_moved(bare, matrices, turns)


def _with_joints_moved(figure: Figure, matrices: Floats, turns: Floats) -> Figure:
    skeleton, limits = figure.skeleton, figure.skeleton.limits
    sites = []
    for site in figure.sites:
        x, y, z = (matrices[skeleton.index[site.joint], :3] @ (*site.position, 1.0)).tolist()
        sites.append(replace(site, position=(x, y, z)))
    moved = replace(
        skeleton,
        centres=joint_positions(skeleton, matrices),
        limits=limits and replace(limits, frames=rotations.multiply(turns, limits.frames)),
    )
    return replace(figure, skeleton=moved, sites=tuple(sites))


def _on_the_floor(figure: Figure, native: bool, warn: Warn) -> Figure:
    centres = figure.skeleton.centres
    # The feet say where the floor is; a tail or a marker may reach below it.
    legs = leg_joints(figure.skeleton)
    feet = [mesh.positions[legs[mesh.joints[:, 0]], 1] for mesh in figure.meshes]
    floor = float(np.concatenate([centres[legs, 1], *feet]).min())
    height, scale = float(max(figure.bounds()[1][1], centres[:, 1].max()) - floor), 1.0
    if height > 0 and not PLAUSIBLE_HEIGHTS_M[0] <= height <= PLAUSIBLE_HEIGHTS_M[1]:
        low, high = _ADULT_HEIGHTS_M
        fitting = (unit for unit in _METRES_PER_UNIT if low <= unit * height <= high)
        scale = next(fitting, _FALLBACK_HEIGHT_M / height)
        warn(
            None, f"the figure is {height:.4g} units tall, and is scaled to {height * scale:.2f} m"
        )
    foot = np.array([centres[0, 0], floor, centres[0, 2]])
    # H-Anim puts the floor at zero already, even under a figure that is only markers.
    astray = np.abs(foot) > np.array([0.1, 0.05 if native else 0.0, 0.1]) * height
    return _moved(figure, rotations.identity(), scale, -scale * foot * astray)
