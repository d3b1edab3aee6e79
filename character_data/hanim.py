"""The standard H-Anim joints: names, levels of articulation (LOA) and default centres."""

from dataclasses import dataclass
from importlib import resources

import numpy as np

from character_data.skeleton import Skeleton

ROOT_JOINT = "humanoid_root"
MAX_LOA = 4

# Chains of joints, from the trunk outwards. A side goes before each, and a digit's number after.
ARM = ("shoulder", "elbow", "radiocarpal")
LEG = ("hip", "knee", "talocrural")
THUMB = ("carpometacarpal", "metacarpophalangeal", "carpal_interphalangeal")
FINGER = (
    "metacarpophalangeal",
    "carpal_proximal_interphalangeal",
    "carpal_distal_interphalangeal",
)


@dataclass(frozen=True)
class StandardJoint:
    name: str
    loa: int
    parent: str | None
    name_v1: str | None
    centre: tuple[float, ...] | None


def _read_table() -> dict[str, StandardJoint]:
    table = {}
    for line in (resources.files(__package__) / "joints.txt").read_text("ascii").splitlines():
        if not line.startswith("#"):
            name, loa, parent, name_v1, *centre = line.split()
            table[name] = StandardJoint(
                name,
                int(loa),
                None if parent == "-" else parent,
                None if name_v1 == "-" else name_v1,
                None if centre == ["-"] else tuple(map(float, centre)),
            )
    return table


STANDARD_JOINTS = _read_table()
_SPELLINGS = {
    spelling.lower(): joint.name
    for joint in STANDARD_JOINTS.values()
    for spelling in (joint.name, joint.name_v1)
    if spelling
}


def standard_name(name: str) -> str | None:
    """The H-Anim 2.0 name for a 1.x or 2.0 joint name in any letter case, if it is one."""
    return _SPELLINGS.get(name.lower())


def other_side(joint: str) -> str:
    """`l_knee` gives `r_knee`. A joint of neither side gives itself."""
    return {"l_": "r_", "r_": "l_"}.get(joint[:2], joint[:2]) + joint[2:]


def standard_ancestors(name: str) -> list[str]:
    """Nearest first, at LOA 4. Empty for a name that is not standard."""
    parent = STANDARD_JOINTS[name].parent if name in STANDARD_JOINTS else None
    return [] if parent is None else [parent, *standard_ancestors(parent)]


def _ancestor_within(name: str, loa: int) -> str | None:
    return next((one for one in standard_ancestors(name) if STANDARD_JOINTS[one].loa <= loa), None)


ROOT_ONLY = Skeleton((ROOT_JOINT,), np.array([-1]), np.zeros((1, 3)))  # of whatever is rigid


def standard_skeleton(loa: int) -> Skeleton:
    """The standard's figure. It gives no centres for LOA 4's joints: those take their parent's."""
    if not 0 <= loa <= MAX_LOA:
        raise ValueError(f"the level of articulation is 0 to {MAX_LOA}, not {loa}")
    names = tuple(name for name, joint in STANDARD_JOINTS.items() if joint.loa <= loa)
    ancestors = (_ancestor_within(name, loa) for name in names)
    parents = np.array([-1 if parent is None else names.index(parent) for parent in ancestors])
    centres = np.zeros((len(names), 3))
    for joint, name in enumerate(names):
        centres[joint] = STANDARD_JOINTS[name].centre or centres[parents[joint]]
    return Skeleton(names, parents, centres)


_SEGMENTS = {
    ROOT_JOINT: "sacrum",
    "sacroiliac": "pelvis",
    "hip": "thigh",
    "knee": "calf",
    "talocrural": "talus",
    "talocalcaneonavicular": "navicular",
    "cuneonavicular": "cuneiform",
    "calcaneocuboid": "calcaneus",
    "transversetarsal": "cuboid",
    "tarsometatarsal": "metatarsal",
    "metatarsophalangeal": "tarsal_proximal_phalanx",
    "tarsal_interphalangeal": "tarsal_distal_phalanx",
    "tarsal_proximal_interphalangeal": "tarsal_middle_phalanx",
    "tarsal_distal_interphalangeal": "tarsal_distal_phalanx",
    "skullbase": "skull",
    "temporomandibular": "jaw",
    "sternoclavicular": "clavicle",
    "acromioclavicular": "scapula",
    "shoulder": "upperarm",
    "elbow": "forearm",
    "radiocarpal": "carpal",
    "midcarpal_1": "trapezium",
    "midcarpal_2": "trapezoid",
    "midcarpal_3": "capitate",
    "midcarpal_4_5": "hamate",
    "carpometacarpal": "metacarpal",
    "metacarpophalangeal": "carpal_proximal_phalanx",
    "carpal_interphalangeal": "carpal_distal_phalanx",
    "carpal_proximal_interphalangeal": "carpal_middle_phalanx",
    "carpal_distal_interphalangeal": "carpal_distal_phalanx",
}


def segment_name(joint: str) -> str:
    """The body part that a joint carries: `l_elbow` gives `l_forearm`, and `vt6` gives `t6`."""
    if joint not in STANDARD_JOINTS:
        return f"{joint}_segment"
    side = joint[:2] if joint[1] == "_" else ""
    stem = joint.removeprefix(side)
    for digits in (0, 2):
        if name := _SEGMENTS.get(stem[: len(stem) - digits]):
            return side + name + stem[len(stem) - digits :]
    return joint.removeprefix("v").removesuffix("_joint")
