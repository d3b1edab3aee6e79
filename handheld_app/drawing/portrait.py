"""A figure's own mesh as a picture for its card, so that it can be told from the others."""

from dataclasses import replace

import numpy as np

from avatars_hanim.posing import hand_shape
from character_data import Pose, skin_matrices
from character_data.rotations import normalised
from handheld_app.drawing import quads
from handheld_app.drawing.boxes import draw_boxes, shaded
from handheld_app.drawing.quads import Quads
from handheld_app.palette import WHITE
from handheld_app.posing.boxes import HEAD
from handheld_app.posing.camera import Camera, Orbit, Viewport
from handheld_app.posing.puppet import Posture, Puppet
from handheld_app.posing.studio import Scene

_ZOOM = 2.05
_RAISED = 0.235  # of the figure's size, which frames a person from the hips up


def draw_portrait(puppet: Puppet, side_px: int) -> Quads:
    figure, viewport = puppet.figure, Viewport((side_px / 2, side_px / 2), (side_px, side_px))
    orbit = Orbit(0.3, 0.05, _ZOOM, (0.0, _RAISED * puppet.size_m, 0.0))
    camera = puppet.camera(orbit if HEAD in figure.skeleton.index else Orbit(), viewport)
    if not puppet.has_body:
        return draw_boxes(Scene(puppet.posture("simple", {}), camera), WHITE)
    matrices, drawn = skin_matrices(figure.skeleton, puppet.standing), []
    for mesh, colours in zip(figure.meshes, puppet.colours, strict=True):
        turns = np.einsum("vi,virc->vrc", mesh.weights, matrices[mesh.joints, :3, :3])
        normals = normalised(np.einsum("vrc,vc->vr", turns, mesh.normals))
        paints = np.column_stack([shaded(colours, normals, camera), np.ones(len(colours))])
        corners = mesh.triangles[mesh.colours[mesh.triangles[:, 0], 3] > 127][:, (0, 1, 2, 2)]
        drawn.append(quads.solid(camera.project(mesh.posed(matrices))[corners], paints[corners]))
    return np.concatenate(drawn)


def draw_hand(puppet: Puppet, side: str, shape: str, side_px: int) -> Quads:
    """The boxes of one hand in a shape: fingers up, and its palm to the viewer."""
    skeleton, wrist = puppet.figure.skeleton, f"{side}_radiocarpal"
    region, every = puppet.region_of(wrist), puppet.posture("full", {}).boxes
    shown = np.flatnonzero(np.isin(every.names, list(region.joints if region else [wrist])))
    boxes = every.with_some_of(every, shown, shown[:0])
    low, high = boxes.low.min(axis=0), boxes.high.max(axis=0)
    rotations = skeleton.rotations(hand_shape(puppet.figure, side, shape))
    rotations[skeleton.index[wrist]] = (1.0, 0.0, 0.0, 0.0)
    matrices = skin_matrices(skeleton, Pose(rotations, np.zeros(3)))
    posture = Posture(skeleton, replace(boxes, hidden=boxes.hidden & False), rotations, matrices)
    x, y, z = posture.carried(skeleton.index[wrist], (low + high) / 2).tolist()
    viewport = Viewport((side_px / 2, side_px / 2), (side_px, side_px), side_px / 110)
    orbit = Orbit(-2.0 if side == "l" else 2.0, 0.1, 1.15)
    camera = Camera(orbit, viewport, (x, y, z), float(np.max(high - low)))
    return draw_boxes(Scene(posture, camera), WHITE)
