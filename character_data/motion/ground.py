"""Keeps feet on the ground, except while the performer is in the air."""

from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from character_data.figure import Figure
from character_data.rigs.rest_pose import leg_joints
from character_data.rotations import Floats

LONGEST_FLIGHT_S = 1.2
_MAX_WINDOW_FRAMES = 150  # on either side; it bounds the work for absurd frame rates
_DIRECTIONS = np.array([way for way in product((-1.0, 0.0, 1.0), repeat=3) if any(way)])


def flight_heights(lowest: Floats, frame_time_s: float) -> Floats:
    """How far above the floor each frame is. What lasts longer than a jump is the floor itself."""
    reach = int(min(LONGEST_FLIGHT_S / 2.0 / frame_time_s, _MAX_WINDOW_FRAMES))
    padded = np.pad(lowest, 2 * reach, mode="edge")
    hollows = sliding_window_view(padded, 2 * reach + 1).min(axis=1)
    heights: Floats = lowest - sliding_window_view(hollows, 2 * reach + 1).max(axis=1)
    return heights


class Outline:
    """The few vertices of a figure with legs that can be its lowest."""

    def __init__(self, figure: Figure) -> None:
        self._parts: list[tuple[Floats, np.ndarray, np.ndarray]] = []
        legs = leg_joints(figure.skeleton)
        knee_height = figure.skeleton.centres[figure.skeleton.index["l_knee"], 1]
        for mesh in figure.meshes:
            owners = mesh.chief_joints()
            # A hem, a stick or a marker that hangs below the knees would prop up a crouch.
            bears = legs[owners] | (mesh.positions[:, 1] > knee_height)
            groups = [np.flatnonzero(bears & (owners == j)) for j in np.unique(owners[bears])]
            extremes = [own[(mesh.positions[own] @ _DIRECTIONS.T).argmax(axis=0)] for own in groups]
            if extremes:
                kept = np.unique(extremes)
                points = np.insert(mesh.positions[kept].astype(np.float64), 3, 1.0, axis=1)
                self._parts.append((points, mesh.joints[kept], mesh.weights[kept]))
        if not any(legs[joints].any() for _, joints, _ in self._parts):
            centres = np.insert(figure.skeleton.centres, 3, 1.0, axis=1)
            joints = np.arange(len(centres))[:, None]
            self._parts.append((centres, joints, np.ones(joints.shape)))

    def lowest(self, matrices: Floats) -> Floats:
        """`(frames,)`, from skin matrices `(frames, joints, 4, 4)`."""
        rows = matrices[:, :, 1]
        heights = [
            np.einsum("fvic,vic->fv", rows[:, joints], weights[..., None] * points[:, None]).min(1)
            for points, joints, weights in self._parts
        ]
        return np.asarray(np.min(heights, axis=0), dtype=np.float64)
