"""Two-bone inverse kinematics, for several limbs and a batch of targets in one call."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from avatars_hanim.orientation import frame
from character_data import Skeleton
from character_data.rotations import Floats, from_matrix


@dataclass(frozen=True, eq=False)
class Limb:
    joints: tuple[int, int, int]  # hip, knee and ankle, or shoulder, elbow and wrist
    is_arm: bool
    side: int  # +1 is the figure's left
    length_m: float
    contact: Floats  # from the last joint to the ball of the sole, or the middle of a fist
    straighten: Floats  # (3, 3): brings this figure's resting hand into line with -Y


class Reach:
    """Bends these limbs so that their hands or feet are at given places and turns."""

    def __init__(self, skeleton: Skeleton, limbs: Sequence[Limb]) -> None:
        self.joints = np.array([limb.joints for limb in limbs], dtype=np.intp).reshape(-1, 3)
        centres = skeleton.centres[self.joints]
        bones = np.diff(centres, axis=1)
        is_arm = np.array([limb.is_arm for limb in limbs], dtype=bool)
        # Knees point forward, and elbows back.
        bends = np.where(is_arm[:, None, None], (0.0, 0.0, -1.0), (0.0, 0.0, 1.0))
        self._origins = centres[:, 0]
        self._upper_m, self._lower_m = np.linalg.norm(bones, axis=-1).T[..., None]
        self._from_rest = frame(bones, bends).swapaxes(-1, -2)
        self._twist_share = 0.3 * is_arm
        self._contacts = np.reshape([limb.contact for limb in limbs], (-1, 3, 1))
        self._straighten = np.reshape([limb.straighten for limb in limbs], (-1, 3, 3))

    def rotations(self, mounts: Floats, places: Floats, turns: Floats, bends: Floats) -> Floats:
        """`(..., limbs, 3, 4)` for `self.joints`.

        `mounts` are the skin matrices of each limb's first joint while that is still unturned.
        `bends` is the way each knee or elbow should point. A limb that is too short stretches
        out towards its place.
        """
        mount_turns = mounts[..., :3, :3]
        starts = (mount_turns @ self._origins[..., None])[..., 0] + mounts[..., :3, 3]
        end_turns = turns @ self._straighten
        spans = places - (end_turns @ self._contacts)[..., 0] - starts
        upper, lower = self._upper_m, self._lower_m
        distance = np.linalg.norm(spans, axis=-1, keepdims=True)
        distance = np.clip(distance, np.abs(upper - lower) + 1e-6, upper + lower - 1e-9)
        plane = frame(spans, bends)
        ahead, aside = plane[..., 0], plane[..., 1]
        along = (distance**2 + upper**2 - lower**2) / (2.0 * distance)
        out = np.sqrt(np.maximum(upper**2 - along**2, 0.0))
        rest = distance - along
        bones = np.stack([ahead * along + aside * out, ahead * rest - aside * out], axis=-2)
        fronts = np.stack([aside * along - ahead * out, aside * rest + ahead * out], axis=-2)
        frames = frame(bones, fronts)
        upper_turns = frames[..., 0, :, :] @ self._from_rest[:, 0]
        lower_turns = self._twisted(frames[..., 1, :, :], end_turns) @ self._from_rest[:, 1]
        chain = np.stack([mount_turns, upper_turns, lower_turns, end_turns], axis=-3)
        return from_matrix(chain[..., :-1, :, :].swapaxes(-1, -2) @ chain[..., 1:, :, :])

    def _twisted(self, lower: Floats, end_turns: Floats) -> Floats:
        """The forearm takes some of the hand's twist, so that the wrist is not wrung thin."""
        hand = lower.swapaxes(-1, -2) @ end_turns @ self._from_rest[:, 1].swapaxes(-1, -2)
        twist = np.arctan2(hand[..., 2, 1] - hand[..., 1, 2], hand[..., 1, 1] + hand[..., 2, 2])
        angle = (twist * self._twist_share)[..., None]
        cosine, sine = np.cos(angle), np.sin(angle)
        along, front, side = lower[..., 0], lower[..., 1], lower[..., 2]
        return np.stack([along, front * cosine + side * sine, side * cosine - front * sine], -1)
