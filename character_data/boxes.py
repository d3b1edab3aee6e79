"""A box for each segment of a figure, which is how a tablet shows it and a finger picks it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from character_data.figure import Figure
from character_data.hanim import ARM, LEG, STANDARD_JOINTS, standard_ancestors
from character_data.rotations import Floats
from character_data.skeleton import Indices, Skeleton

BoxLevel = Literal["full", "simple"]

# Each part of the simple level turns the first of these joints that the figure has.
_SIMPLE_PARTS = (
    ("vl5", "vl4", "vl3", "vl2", "vl1"),
    ("vt10", "vt11", "vt12", "vt9", "vt8", "vt7", "vt6"),
    ("vc7", "vc6", "vc5", "vc4"),
    ("skullbase", "vc1", "vc2"),
    *((f"{side}_{joint}",) for side in "lr" for joint in (*ARM, *LEG)),
)
# The smallest side of a box, as a part of the figure's size.
_SMALLEST = {"full": 0.008, "simple": 0.045}
_SMALLEST_HEAD = 0.09
_OWNING_WEIGHT = 0.45  # below a half, so that a ring of vertices shared evenly ends both boxes
_LIMB_THICKNESS = 0.22  # of its length, where the mesh does not tell


@dataclass(frozen=True, eq=False)
class SegmentBoxes:
    joints: Indices  # (boxes,), the joint that each box turns, and moves with
    low: Floats  # (boxes, 3), metres, at rest
    high: Floats  # (boxes, 3)


def segment_boxes(figure: Figure, level: BoxLevel = "full") -> SegmentBoxes:
    """The full level has a box for every joint; the simple one about 17, each finger-sized."""
    if level not in _SMALLEST:
        raise ValueError(f'the level of boxes is "full" or "simple", not {level!r}')
    skeleton = figure.skeleton
    low, high = _mesh_boxes(figure)
    owners = np.arange(len(skeleton)) if level == "full" else _simple_owners(skeleton, high - low)
    joints, boxes = np.unique(owners, return_inverse=True)
    low, high = _merged(boxes, low, high)
    bone_low, bone_high = _merged(boxes, *_bone_boxes(skeleton))

    bone_lengths = np.max(bone_high - bone_low, axis=1, keepdims=True)
    lengthwise = bone_high - bone_low == bone_lengths
    # A coarse skin has few vertices along a limb, though its faces go all the way.
    short = np.minimum(high, bone_high) - np.maximum(low, bone_low) < 0.8 * bone_lengths
    # A mesh that is missing, or only marks the joint, says nothing of the segment's shape.
    bare = np.max(high - low, axis=1, keepdims=True) < 0.4 * bone_lengths
    stretched = bare | (short & lengthwise)
    low = np.where(stretched, np.minimum(low, bone_low), low)
    high = np.where(stretched, np.maximum(high, bone_high), high)

    size = float(np.max(high.max(axis=0) - low.min(axis=0))) or 1.0
    smallest = np.maximum(_SMALLEST[level] * size, bare * _LIMB_THICKNESS * bone_lengths)
    smallest[joints == skeleton.index.get("skullbase")] = _SMALLEST_HEAD * size
    growth = np.maximum(smallest - (high - low), 0.0) / 2.0
    return SegmentBoxes(joints, low - growth, high + growth)


def _empty_boxes(count: int) -> tuple[Floats, Floats]:
    return np.full((count, 3), np.inf), np.full((count, 3), -np.inf)


def _mesh_boxes(figure: Figure) -> tuple[Floats, Floats]:
    """Around the vertices that each joint has the main hold on."""
    low, high = _empty_boxes(len(figure.skeleton))
    for mesh in figure.meshes:
        used = np.unique(mesh.triangles)
        weights = mesh.weights[used]
        strongest = np.minimum(weights.max(axis=1, keepdims=True, initial=0.0), _OWNING_WEIGHT)
        rows, columns = np.nonzero(weights >= strongest)
        joints, points = mesh.joints[used[rows], columns], mesh.positions[used[rows]].astype(float)
        np.minimum.at(low, joints, points)
        np.maximum.at(high, joints, points)
    return low, high


def _bone_boxes(skeleton: Skeleton) -> tuple[Floats, Floats]:
    """Around each joint and the ones that continue its bone."""
    low, high = skeleton.centres.copy(), skeleton.centres.copy()
    for child, parent in enumerate(skeleton.parents):
        if parent >= 0 and _continues(skeleton.names[parent], skeleton.names[child]):
            low[parent] = np.minimum(low[parent], skeleton.centres[child])
            high[parent] = np.maximum(high[parent], skeleton.centres[child])
    return low, high


def _continues(parent: str, child: str) -> bool:
    """False where a file departs from the standard, such as by hanging arms from the skull."""
    if parent not in STANDARD_JOINTS or child not in STANDARD_JOINTS or parent == "sacroiliac":
        return True
    return parent in standard_ancestors(child)


def _simple_owners(skeleton: Skeleton, sides: Floats) -> Indices:
    """For each joint, the joint whose box takes in its segment."""
    found = ([name for name in names if name in skeleton.index] for names in _SIMPLE_PARTS)
    kept = {skeleton.index[names[0]] for names in found if names}
    if len(kept) < 4:  # not a human, so keep its largest parts
        kept = set(np.argsort(-sides.sum(axis=1), kind="stable")[: len(_SIMPLE_PARTS)].tolist())
    owners = np.arange(len(skeleton))
    for joint, parent in enumerate(skeleton.parents):
        if parent >= 0 and joint not in kept:
            owners[joint] = owners[parent]
    return owners


def _merged(boxes: Indices, low: Floats, high: Floats) -> tuple[Floats, Floats]:
    merged_low, merged_high = _empty_boxes(boxes.max() + 1)
    np.minimum.at(merged_low, boxes, low)
    np.maximum.at(merged_high, boxes, high)
    return merged_low, merged_high
