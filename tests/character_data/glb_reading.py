"""Poses a GLB file with pygltflib and scipy alone."""

import numpy as np
import pygltflib
from scipy.spatial.transform import Rotation


def glb_pose(path, frame):
    """The joints' places by name, and the points of the first mesh."""
    file = pygltflib.GLTF2().load(str(path))

    def array(number):
        accessor = file.accessors[number]
        view = file.bufferViews[accessor.bufferView]
        data = file.binary_blob()[view.byteOffset :][: view.byteLength]
        dtype = {pygltflib.FLOAT: "f4", pygltflib.UNSIGNED_SHORT: "u2"}[accessor.componentType]
        return np.frombuffer(data, dtype).reshape(accessor.count, -1)

    for channel in file.animations[0].channels:
        values = array(file.animations[0].samplers[channel.sampler].output)
        setattr(file.nodes[channel.target.node], channel.target.path, values[frame].tolist())
    world, stack = {}, [(node, np.eye(4)) for node in file.scenes[0].nodes]
    for number, above in stack:
        node, local = file.nodes[number], np.eye(4)
        local[:3, :3] = Rotation.from_quat(node.rotation or (0, 0, 0, 1)).as_matrix()
        local[:3, 3] = node.translation or 0
        world[number] = above @ local
        stack += [(child, world[number]) for child in node.children]
    skin, attributes = file.skins[0], file.meshes[0].primitives[0].attributes
    joints = {file.nodes[joint].name: world[joint][:3, 3] for joint in skin.joints}

    binds = array(skin.inverseBindMatrices).reshape(-1, 4, 4).swapaxes(1, 2)
    matrices = (np.array([world[joint] for joint in skin.joints]) @ binds)[
        array(attributes.JOINTS_0)
    ]
    points = np.insert(array(attributes.POSITION), 3, 1, axis=1)
    skinned = np.einsum("vi,virc,vc->vr", array(attributes.WEIGHTS_0), matrices, points)
    return joints, skinned[:, :3]
