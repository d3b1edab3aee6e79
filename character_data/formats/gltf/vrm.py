"""VRM files say themselves which node is which bone of a human."""

from character_data.formats.gltf.document import Document
from character_data.hanim import FINGER, ROOT_JOINT, THUMB
from character_data.rigs import trunk_bones

_CENTRAL = {"hips": ROOT_JOINT, "head": "skullbase", "jaw": "temporomandibular"}
_SIDED = {
    "UpperLeg": "hip",
    "LowerLeg": "knee",
    "Foot": "talocrural",
    "Toes": "metatarsophalangeal_2",
    "Shoulder": "sternoclavicular",
    "UpperArm": "shoulder",
    "LowerArm": "elbow",
    "Hand": "radiocarpal",
    "Eye": "eyeball_joint",
    **{
        f"{finger}{part}": f"{joint}_{number}"
        for number, finger in enumerate(("Index", "Middle", "Ring", "Little"), start=2)
        for part, joint in zip(("Proximal", "Intermediate", "Distal"), FINGER, strict=True)
    },
}
_THUMB_V0 = ("ThumbProximal", "ThumbIntermediate", "ThumbDistal")
_THUMB_V1 = ("ThumbMetacarpal", "ThumbProximal", "ThumbDistal")


def vrm_bones(document: Document) -> dict[str, int]:
    """H-Anim name -> node. Empty for plain glTF."""
    extensions = document.top.item("extensions")
    modern = next((name for name in ("VRMC_vrm", "VRMC_vrm_animation") if name in extensions), None)
    if modern:
        listed = extensions.item(modern, "humanoid", "humanBones")
        entries = {name: listed.item(name) for name in listed.fields}
    else:
        humanoid = extensions.item("VRM", "humanoid")
        entries = {entry.get("bone", ""): entry for entry in humanoid.items("humanBones")}
    nodes = {
        name: entry.index("node", "nodes")
        for name, entry in entries.items()
        if entry.number("node", -1) >= 0
    }
    thumb = zip(_THUMB_V1 if modern else _THUMB_V0, THUMB, strict=True)
    sided = _SIDED | {bone: f"{joint}_1" for bone, joint in thumb}
    table = _CENTRAL | {
        f"{side}{bone}": f"{side[0]}_{joint}"
        for side in ("left", "right")
        for bone, joint in sided.items()
    }
    bones = {joint: nodes[name] for name, joint in table.items() if name in nodes}
    bones |= trunk_bones(
        [nodes[name] for name in ("spine", "chest", "upperChest") if name in nodes],
        [nodes["neck"]] if "neck" in nodes else [],
    )
    if len(set(bones.values())) < len(bones):
        raise extensions.error(modern or "VRM", "one node is given as two bones")
    return bones
