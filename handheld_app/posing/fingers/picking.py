"""Which box a finger means."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from character_data.rotations import Floats
from handheld_app.posing.camera import Camera, Pixel
from handheld_app.posing.puppet import Posture

FINGER_RADIUS_DP = 24.0
BEAD_RADIUS_DP = 9.0

_TURNS = np.linspace(0.0, 2.0 * np.pi, 16, endpoint=False)
_CIRCLE = np.stack([np.cos(_TURNS), np.sin(_TURNS)], axis=-1)
_RINGS = np.concatenate([_CIRCLE * share for share in (0.15, 0.35, 0.65, 1.0)])  # nearest first
_THROUGH_A_BOX = np.array(list(itertools.product((0.1, 0.3, 0.5, 0.7, 0.9), repeat=3)))
_MARGIN_DP = 4.0


@dataclass(frozen=True, eq=False)
class Pick:
    box: int
    at_rest: Floats  # (3,), the point of the box that was touched


def pick(
    posture: Posture, camera: Camera, pixel: Pixel, *, near_misses: bool = True
) -> Pick | None:
    """A bead or the box in front under the touch, or else the nearest that the fingertip covers."""
    gaps = np.linalg.norm(camera.project(posture.beads)[:, :2] - pixel, axis=1)
    if np.any(gaps < BEAD_RADIUS_DP * camera.viewport.dp):
        return Pick(int(posture.boxes.buried[gaps.argmin()]), posture.boxes.beads[gaps.argmin()])
    fingertip = _RINGS * FINGER_RADIUS_DP * camera.viewport.dp
    for offsets in (np.zeros((1, 2)), fingertip)[: 1 + near_misses]:
        boxes, points = _first_hits(posture, camera, offsets + pixel)
        if len(hits := np.flatnonzero(boxes >= 0)):
            return Pick(int(boxes[hits[0]]), points[hits[0]])
    return None


def handles(posture: Posture, camera: Camera, box: int) -> Iterator[Pixel]:
    """Pixels that pick a box, best first: clear of its outline, and far from its joint."""
    boxes, joint = posture.boxes, posture.boxes.joints[box]
    inside = boxes.low[box] + _THROUGH_A_BOX * (boxes.high[box] - boxes.low[box])
    pixels = camera.project(posture.carried(joint, inside))[:, :2]
    pixels = pixels[_first_hits(posture, camera, pixels)[0] == box]
    around = pixels[:, None] + _CIRCLE[::4] * _MARGIN_DP * camera.viewport.dp
    clear = (_first_hits(posture, camera, around.reshape(-1, 2))[0] == box).reshape(-1, 4)
    levers = np.linalg.norm(pixels - camera.project(posture.pivot(joint))[:2], axis=1)
    bead = camera.project(posture.beads[boxes.buried == box])[:, :2]
    for x, y in np.concatenate([bead, pixels[np.lexsort((-levers, -clear.sum(axis=1)))]]).tolist():
        if (picked := pick(posture, camera, (x, y))) and picked.box == box:
            yield x, y


def _first_hits(posture: Posture, camera: Camera, pixels: Floats) -> tuple[Floats, Floats]:
    """For each pixel: the box in front or -1, and the point on it at rest."""
    boxes, matrices = posture.boxes, posture.matrices[posture.boxes.joints]
    turns = matrices[:, :3, :3]
    eyes = (camera.eye - matrices[:, None, :3, 3]) @ turns  # (boxes, 1, 3)
    rays = camera.rays(pixels) @ turns  # (boxes, pixels, 3)
    rays[rays == 0.0] = 1e-12
    to_low, to_high = (boxes.low[:, None] - eyes) / rays, (boxes.high[:, None] - eyes) / rays
    enter = np.minimum(to_low, to_high).max(axis=-1)
    enter[(enter > np.maximum(to_low, to_high).min(axis=-1)) | (enter < 0.0)] = np.inf
    first, each = enter.argmin(axis=0), np.arange(len(pixels))
    hit = np.isfinite(enter[first, each])
    points = eyes[first, 0] + rays[first, each] * np.where(hit, enter[first, each], 0.0)[:, None]
    return np.where(hit, first, -1), points
