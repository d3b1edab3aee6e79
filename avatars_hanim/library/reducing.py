"""A recorded motion as the few keys that play most like it."""

import itertools
import math

import numpy as np

from avatars_hanim.motion.standing import standing_pose
from avatars_hanim.posing import (
    MAX_KEYS,
    MAX_SKETCH_S,
    SAME_KEY_S,
    Key,
    Posed,
    Sketch,
    SketchError,
    key_of,
    sketch_pose,
)
from character_data import Figure, Pose, skin_matrices
from character_data.motion import Clip
from character_data.rotations import Floats

NEAR_ENOUGH_M = 0.005
_MOST_CANDIDATES = 1200
# Points near each joint, so that a turn of the head or a fingertip counts as movement too.
_MARKERS_M = np.array([(0.0, 0.0, 0.0), (0.05, 0.0, 0.0), (0.0, 0.05, 0.0)])


def reduced(clip: Clip, figure: Figure) -> tuple[Sketch, float]:
    """Also gives the furthest that a joint then strays, in metres, between keys too."""
    if (duration_s := (len(clip) - 1) * clip.frame_time_s) > MAX_SKETCH_S + 1e-6:
        raise SketchError(f"it lasts {duration_s:.0f} s, and a clip at most {MAX_SKETCH_S:g} s")
    step = math.ceil(max(SAME_KEY_S / clip.frame_time_s - 1e-9, len(clip) / _MOST_CANDIDATES))
    frames = [0, *range(step, len(clip) - step, step), *[len(clip) - 1] * (len(clip) > step)]
    stance = standing_pose(figure, 0.0)
    keys = [_key(clip, frame, figure, stance) for frame in frames]
    moves = np.ptp(clip.rotations, axis=0).max() + np.ptp(clip.root_offsets, axis=0).max() > 1e-6
    chosen, more = [0], [len(keys) - 1] if moves else []
    sketch = Sketch(keys[:1])
    while more:
        chosen = sorted({*chosen, *more})
        sketch = Sketch(keys[number] for number in chosen)
        more = _worst_between(chosen, _strays_m(sketch, clip, figure, frames))
    compared = range(0, len(clip), math.ceil(len(clip) / (2 * _MOST_CANDIDATES)))
    return sketch, float(_strays_m(sketch, clip, figure, list(compared)).max())


def _strays_m(sketch: Sketch, clip: Clip, figure: Figure, frames: list[int]) -> Floats:
    """`(frames,)`: how far the worst marker is from where the clip has it."""
    played = [sketch_pose(sketch, figure, frame * clip.frame_time_s) for frame in frames]
    rotations = np.array([figure.skeleton.rotations(each.joints) for each in played])
    offsets = standing_pose(figure, 0.0).root_offset + [each.pelvis for each in played]
    wanted = _markers(figure, Pose(clip.rotations[frames], clip.root_offsets[frames]))
    apart_m = np.linalg.norm(_markers(figure, Pose(rotations, offsets)) - wanted, axis=-1)
    worst_m: Floats = apart_m.max(axis=(1, 2))
    return worst_m


def _worst_between(chosen: list[int], strays_m: Floats) -> list[int]:
    """A third more keys at a time: few rounds, and yet the last ones go where they are needed."""
    gaps = [(early + 1, late) for early, late in itertools.pairwise(chosen) if late > early + 1]
    worst = [start + int(strays_m[start:end].argmax()) for start, end in gaps]
    worst = sorted((n for n in worst if strays_m[n] > NEAR_ENOUGH_M), key=lambda n: -strays_m[n])
    return worst[: min(1 + len(chosen) // 3, MAX_KEYS - len(chosen))]


def _key(clip: Clip, frame: int, figure: Figure, stance: Pose) -> Key:
    joints = dict(zip(figure.skeleton.names, clip.rotations[frame].tolist(), strict=True))
    x, y, z = (clip.root_offsets[frame] - stance.root_offset).tolist()
    return key_of(figure, min(frame * clip.frame_time_s, MAX_SKETCH_S), Posed(joints, (x, y, z)))


def _markers(figure: Figure, poses: Pose) -> Floats:
    """`(frames, joints, markers, 3)`."""
    matrices = skin_matrices(figure.skeleton, poses)
    at_rest = figure.skeleton.centres[:, None] + _MARKERS_M
    markers: Floats = at_rest @ matrices[..., :3, :3].swapaxes(-1, -2)
    return markers + matrices[..., None, :3, 3]
