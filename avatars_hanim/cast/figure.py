"""From a `Look` to a `Figure`."""

from dataclasses import replace

import numpy as np

from avatars_hanim.cast.body import CHIN, Body
from avatars_hanim.cast.hands import hand
from avatars_hanim.cast.head.face import features
from avatars_hanim.cast.head.jaw import HINGE, SKULL, on_head
from avatars_hanim.cast.head.skull import CHIN_Y, CROWN_Y, Head
from avatars_hanim.cast.look import Look
from avatars_hanim.modelling.part import Part, both_sides, to_meshes
from avatars_hanim.motion.speaking import JAW
from avatars_hanim.vehicles.wheelchair import SEATED_HIP_Y, WHEELCHAIR_SITE, wheelchair
from character_data import (
    ROOT_JOINT,
    Figure,
    Pose,
    Site,
    Skeleton,
    human_limits,
    joint_positions,
    skin_matrices,
)
from character_data.rotations import X_AXIS, from_axis_angle

_HEAD_SIZE = 1.1
_SITTING_RAD = {"hip": -1.56, "knee": 1.44, "talocrural": 0.12}
_SEATED_PLAY_RAD = 0.15


def build_figure(name: str, look: Look) -> Figure:
    body, head = Body(look.build, look.skin), Head(look.face, look.skin)
    head_parts = [*head.parts(), *features(head), *(p for make in look.on_head for p in make(head))]
    hand_parts = hand(look.skin if look.gloves is None else look.gloves)
    below_neck = [
        *both_sides(part.scaled(body.hand_scale).moved(body.wrist) for part in hand_parts),
        *look.top.parts(body),
        *look.legwear.parts(body, look.top.hem_y),
        *look.shoes.parts(body),
        *(part for make in look.on_body for part in make(body)),
    ]
    stature = np.array([1.0, look.build.stature, 1.0])
    head_size = _HEAD_SIZE * look.build.head
    head_centre = CHIN * stature - (0.0, CHIN_Y * head_size, 0.0)
    scale = look.height_m / (head_centre[1] + CROWN_Y * head_size)
    parts = [
        *(part.scaled(stature) for part in below_neck),
        *(on_head(part).scaled(head_size).moved(head_centre) for part in head_parts),
    ]
    skeleton = body.skeleton()
    skeleton = Skeleton(
        (*skeleton.names, JAW),
        np.append(skeleton.parents, skeleton.index[SKULL]),
        np.vstack([skeleton.centres * stature, head_centre + HINGE * head_size]),
    )
    skeleton = replace(skeleton, limits=human_limits(skeleton))
    sites: tuple[Site, ...] = ()
    if look.wheelchair is not None:
        parts, skeleton = _seated(parts, skeleton, look.wheelchair)
        x, y, z = (skeleton.centres[0] * scale).tolist()
        sites = (Site(WHEELCHAIR_SITE, ROOT_JOINT, (x, y, z)),)
    skeleton = replace(skeleton, centres=skeleton.centres * scale)
    meshes = to_meshes([part.scaled(scale) for part in parts], skeleton)
    return Figure(name, skeleton, meshes, sites)


def _seated(parts: list[Part], skeleton: Skeleton, colour: int) -> tuple[list[Part], Skeleton]:
    """Sitting becomes the rest pose, so that whatever draws the figure draws it in its chair."""
    bends = {
        f"{side}_{joint}": from_axis_angle(X_AXIS, angle).tolist()
        for side in "lr"
        for joint, angle in _SITTING_RAD.items()
    }
    hip, ankle = skeleton.index["l_hip"], skeleton.index["l_talocrural"]
    lowered = np.array([0.0, SEATED_HIP_Y - skeleton.centres[hip, 1], 0.0])
    matrices = skin_matrices(skeleton, Pose(skeleton.rotations(bends), lowered))
    centres = joint_positions(skeleton, matrices)
    chair = wheelchair(
        centres[hip], centres[ankle] - (0.0, skeleton.centres[ankle, 1], 0.0), colour
    )
    by_name = dict(zip(skeleton.names, matrices, strict=True))
    limits = human_limits(skeleton)
    legs = [skeleton.index[joint] for joint in bends]
    limits.low[legs] = np.maximum(limits.low[legs], -_SEATED_PLAY_RAD)
    limits.high[legs] = np.minimum(limits.high[legs], _SEATED_PLAY_RAD)
    return (
        [*(part.posed(by_name) for part in parts), *(part.on(ROOT_JOINT) for part in chair)],
        replace(skeleton, centres=centres, limits=limits),
    )
