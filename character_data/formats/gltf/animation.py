"""A glTF file's animations, as motions of its skeleton."""

import numpy as np

from character_data import rotations
from character_data.formats.gltf.accessors import Accessors
from character_data.formats.gltf.document import Document, Item
from character_data.formats.gltf.nodes import PATHS, Rig, compose, local_matrix
from character_data.formats.keyframes import sample_times, sampled, spans
from character_data.formats.source import SAMPLES
from character_data.motion import Motion
from character_data.rigs import clean_name
from character_data.rotations import Floats


def read_gltf_motions(document: Document) -> list[Motion]:
    rig, accessors = Rig(document), Accessors(document)
    found = (
        _motion(animation, animation.get("name", "") or f"animation_{number}", rig, accessors)
        for number, animation in enumerate(document.all("animations"))
    )
    return [motion for motion in found if motion is not None]


def _motion(animation: Item, name: str, rig: Rig, accessors: Accessors) -> Motion | None:
    samplers, tracks = animation.items("samplers"), {}
    for channel in animation.items("channels"):
        target = channel.item("target")
        if "node" in target and (path := target.get("path", "")) in PATHS:
            if channel.count("sampler") >= len(samplers):
                raise channel.error("sampler", f"it refers to one of only {len(samplers)}")
            sampler = samplers[channel.count("sampler")]
            if len(keys := accessors.floats(sampler, "input", 1)[:, 0]):
                tracks[target.index("node", "nodes"), path] = sampler, keys
    if not tracks:
        return None
    start_s = min(keys.min() for _, keys in tracks.values())
    end_s = max(keys.max() for _, keys in tracks.values())
    keys_s = [keys - start_s for _, keys in tracks.values()]
    times, frame_time_s = sample_times(end_s - start_s, keys_s, animation)
    animation.document.source.spend(SAMPLES, len(times) * len(rig.parents), animation)

    world = {-1: np.tile(np.eye(4), (len(times), 1, 1))}
    for number, parent in rig.parents.items():
        node = rig.nodes[number]
        moving = {
            path: _values(*tracks[number, path], len(default), start_s + times, accessors)
            for path, default in PATHS.items()
            if (number, path) in tracks
        }
        parts = (moving.get(path, node.vector(path, default)) for path, default in PATHS.items())
        world[number] = world[parent] @ (compose(*parts) if moving else local_matrix(node))
    matrices = np.stack([world[node] for node in rig.joint_nodes], axis=1)
    rest = rotations.from_scaled_matrix([rig.world[node] for node in rig.joint_nodes])
    turns = rotations.multiply(rotations.from_scaled_matrix(matrices), rotations.inverse(rest))
    return Motion(
        clean_name(name), rig.skeleton, rig.bones, turns, matrices[..., :3, 3].copy(), frame_time_s
    )


def _values(sampler: Item, keys: Floats, width: int, times: Floats, accessors: Accessors) -> Floats:
    values = accessors.floats(sampler, "output", width)
    method = sampler.get("interpolation", "LINEAR")
    if len(values) != len(keys) * (3 if method == "CUBICSPLINE" else 1):
        raise sampler.error("output", f"{len(values)} values do not match {len(keys)} times")
    before, after, fractions = spans(keys, times)
    if method == "STEP":
        return values[before]
    if method != "CUBICSPLINE":
        return sampled(keys, values, times)
    entering, points, leaving = values.reshape(-1, 3, width).swapaxes(0, 1)
    t, gaps = fractions[:, None], (keys[after] - keys[before])[:, None]
    curve: Floats = (
        (2 * t**3 - 3 * t**2 + 1) * points[before]
        + (t**3 - 2 * t**2 + t) * gaps * leaving[before]
        + (3 * t**2 - 2 * t**3) * points[after]
        + (t**3 - t**2) * gaps * entering[after]
    )
    return curve
