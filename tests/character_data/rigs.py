"""One T-posed rig, under the names of many programs, written as BVH and as glTF."""

import base64
import json
import struct

import numpy as np
from scipy.spatial.transform import Rotation

# A T-pose in metres: the H-Anim joint, its parent and its centre. Left limbs are mirrored.
_TRUNK = [
    ("humanoid_root", None, (0, 1.0, 0)),
    ("vl5", "humanoid_root", (0, 1.1, 0)),
    ("vt10", "vl5", (0, 1.3, 0)),
    ("vc4", "vt10", (0, 1.5, 0)),
    ("skullbase", "vc4", (0, 1.6, 0)),
]
_LIMBS = [
    ("sternoclavicular", "vt10", (0.05, 1.45, 0)),
    ("shoulder", "sternoclavicular", (0.2, 1.45, 0)),
    ("elbow", "shoulder", (0.5, 1.45, 0)),
    ("radiocarpal", "elbow", (0.75, 1.45, 0)),
    ("hip", "humanoid_root", (0.1, 0.95, 0)),
    ("knee", "hip", (0.1, 0.5, 0)),
    ("talocrural", "knee", (0.1, 0.08, 0)),
    ("metatarsophalangeal_2", "talocrural", (0.1, 0.0, 0.12)),
]
T_POSE = _TRUNK + [
    (
        f"{side}_{name}",
        parent if parent in ("vt10", "humanoid_root") else f"{side}_{parent}",
        (sign * x, y, z),
    )
    for side, sign in (("l", 1), ("r", -1))
    for name, parent, (x, y, z) in _LIMBS
]
T_JOINTS = [name for name, _, _ in T_POSE]
T_PARENTS = [T_JOINTS.index(parent) if parent else -1 for _, parent, _ in T_POSE]
T_CENTRES = np.array([centre for _, _, centre in T_POSE], dtype=float)


def _names(trunk, limbs, left, right):
    return trunk.split(",") + [side.format(n) for side in (left, right) for n in limbs.split(",")]


RIG_NAMES = {
    "mixamo": [
        f"mixamorig:{name}"
        for name in _names(
            "Hips,Spine,Spine1,Neck,Head",
            "Shoulder,Arm,ForeArm,Hand,UpLeg,Leg,Foot,ToeBase",
            "Left{}",
            "Right{}",
        )
    ],
    "biovision": _names(
        "Hips,Chest,Chest2,Neck,Head",
        "Collar,Shoulder,Elbow,Wrist,Hip,Knee,Ankle,Toe",
        "Left{}",
        "Right{}",
    ),
    "unreal": _names(
        "pelvis,spine_01,spine_02,neck_01,head",
        "clavicle,upperarm,lowerarm,hand,thigh,calf,foot,ball",
        "{}_l",
        "{}_r",
    ),
    "blender": _names(
        "hips,spine,chest,neck,head",
        "shoulder,upper_arm,forearm,hand,thigh,shin,foot,toe",
        "{}.L",
        "{}.R",
    ),
    "poser": _names(
        "hip,abdomen,chest,neck,head", "Collar,Shldr,ForeArm,Hand,Thigh,Shin,Foot,Toe", "l{}", "r{}"
    ),
    "biped": [
        f"Bip01 {name}"
        for name in _names(
            "Pelvis,Spine,Spine1,Neck,Head",
            "Clavicle,UpperArm,Forearm,Hand,Thigh,Calf,Foot,Toe0",
            "L {}",
            "R {}",
        )
    ],
    "acclaim": _names(
        "root,lowerback,thorax,lowerneck,head",
        "clavicle,humerus,radius,wrist,femur,tibia,foot,toes",
        "l{}",
        "r{}",
    ),
    "nameless": [f"Bone.{number:03}" for number in range(len(T_POSE))],
}


def bvh_text(turns, root_path, names=RIG_NAMES["mixamo"], order="ZXY", frames=None, scale=100.0):
    """The T-posed rig. `turns` is a row of scipy rotations for each frame, one for each joint.

    `frames` gives each bone axes of its own, so that the file's zero pose is no pose at all.
    """
    frames = frames or [Rotation.identity()] * len(names)
    lines = ["HIERARCHY"]

    def above(joint):
        return frames[T_PARENTS[joint]] if joint else Rotation.identity()

    def write(joint):
        offset = above(joint).inv().apply(T_CENTRES[joint] - T_CENTRES[T_PARENTS[joint]]) * (
            joint > 0
        )
        channels = [f"{a}position" for a in "XYZ" if not joint] + [f"{a}rotation" for a in order]
        lines.extend([f"{'JOINT' if joint else 'ROOT'} {names[joint]}", "{"])
        lines.append("OFFSET " + " ".join(f"{value:.5f}" for value in offset * scale))
        lines.append(f"CHANNELS {len(channels)} {' '.join(channels)}")
        children = [child for child, parent in enumerate(T_PARENTS) if parent == joint]
        for child in children:
            write(child)
        lines.extend(["}"] if children else ["End Site", "{", "OFFSET 0 1 0", "}", "}"])

    write(0)
    written = [names.index(line.split(" ", 1)[1]) for line in lines if line[:4] in ("ROOT", "JOIN")]
    lines += ["MOTION", f"Frames: {len(turns)}", "Frame Time: 0.04"]
    for row, place in zip(turns, root_path, strict=True):
        angles = [
            (above(j).inv() * row[j] * frames[j]).as_euler(
                order, degrees=True, suppress_warnings=True
            )
            for j in written
        ]
        lines.append(
            " ".join(f"{v:.5f}" for v in np.concatenate([np.multiply(place, scale), *angles]))
        )
    return "\n".join(lines) + "\n"


def t_pose_turns(**degrees):
    return [Rotation.from_rotvec(degrees.get(name, (0, 0, 0)), degrees=True) for name in T_JOINTS]


class Gltf:
    """The T-posed rig, with a triangle on each joint. Its bones have axes of their own."""

    def __init__(self, names=RIG_NAMES["mixamo"], turn=(0, 0, 0), scale=1.0):
        self.binary = b""
        self.json = {"asset": {"version": "2.0"}, "accessors": [], "bufferViews": []}
        self.axes = axes = Rotation.random(len(names), random_state=3)
        nodes = [{"name": name} for name in names]
        binds = np.tile(np.eye(4), (len(names), 1, 1))
        for joint, (node, parent) in enumerate(zip(nodes, T_PARENTS, strict=True)):
            into = axes[parent].inv() if joint else Rotation.identity()
            node["translation"] = into.apply(
                T_CENTRES[joint] - (joint > 0) * T_CENTRES[parent]
            ).tolist()
            node["rotation"] = (into * axes[joint]).as_quat().tolist()
            binds[joint, :3] = np.column_stack([axes[joint].as_matrix(), T_CENTRES[joint]])
            if joint:
                nodes[parent].setdefault("children", []).append(joint)
        spin = Rotation.from_rotvec(turn, degrees=True).as_quat().tolist()
        nodes += [{"children": [0], "rotation": spin, "scale": [scale] * 3}, {"mesh": 0, "skin": 0}]
        points = (T_CENTRES[:, None] + [[0, 0, 0], [0.02, 0, 0], [0, 0.02, 0]]).reshape(-1, 3)
        self.attributes = {
            "POSITION": self.accessor(points),
            "JOINTS_0": self.accessor(
                np.outer(np.repeat(range(len(names)), 3), [1, 0, 0, 0]), "u1"
            ),
            "WEIGHTS_0": self.accessor(
                np.tile([255, 0, 0, 0], (len(points), 1)), "u1", normalized=True
            ),
        }
        self.primitive = {"attributes": self.attributes}
        inverses = self.accessor(np.linalg.inv(binds).swapaxes(1, 2).reshape(-1, 16))
        self.json |= {
            "nodes": nodes,
            "scenes": [{"nodes": [len(names), len(names) + 1]}],
            "meshes": [{"primitives": [self.primitive]}],
            "skins": [{"joints": list(range(len(names))), "inverseBindMatrices": inverses}],
        }

    def view(self, data, **more):
        view = {"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(data), **more}
        self.json["bufferViews"].append(view)
        self.binary += data + bytes(-len(data) % 4)
        return len(self.json["bufferViews"]) - 1

    def accessor(self, values, dtype="f4", **more):
        rows = np.asarray(values, dtype).reshape(len(values), -1)
        kind = {1: "SCALAR", 16: "MAT4"}.get(rows.shape[1], f"VEC{rows.shape[1]}")
        code = {"f4": 5126, "u1": 5121, "u2": 5123}[dtype]
        accessor = {"bufferView": self.view(rows.tobytes()), "componentType": code, "type": kind}
        self.json["accessors"].append(accessor | {"count": len(rows), **more})
        return len(self.json["accessors"]) - 1

    def animate(self, joint, path, times, values, interpolation="LINEAR"):
        sampler = {"input": self.accessor(times), "output": self.accessor(values)}
        self.json["animations"] = [
            {
                "samplers": [sampler | {"interpolation": interpolation}],
                "channels": [
                    {"sampler": 0, "target": {"node": T_JOINTS.index(joint), "path": path}}
                ],
            }
        ]

    def text(self, uri=None):
        uri = (
            uri or "data:application/octet-stream;base64," + base64.b64encode(self.binary).decode()
        )
        buffers = [{"byteLength": len(self.binary), "uri": uri}]
        return json.dumps(self.json | {"buffers": buffers}, indent=1)

    def glb(self):
        text = json.dumps(self.json | {"buffers": [{"byteLength": len(self.binary)}]}).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text
        body += struct.pack("<I4s", len(self.binary), b"BIN\0") + self.binary
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body
