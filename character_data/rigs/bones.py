"""Which bone of a skeleton is which H-Anim joint."""

import re
from collections import defaultdict

import numpy as np

from character_data.hanim import ARM, FINGER, LEG, ROOT_JOINT, STANDARD_JOINTS, THUMB, standard_name
from character_data.rigs.limbs import Limb, Pair, Tree, find_limbs
from character_data.rigs.names import END_WORDS, FINGERS, hanim_name, side_of, unique_names
from character_data.skeleton import Skeleton

Bones = dict[str, int]
"""H-Anim 2.0 name -> index in the skeleton."""

SPINE = tuple(name for name in STANDARD_JOINTS if re.fullmatch(r"v[lt]\d+", name))
NECK = tuple(name for name in STANDARD_JOINTS if re.fullmatch(r"vc\d", name))
# A short spine takes LOA 2's vertebrae, which most poses name.
_FAVOURED = ("vl5", "vt10", "vl1", "vt6", "vl3", "vt1", "vc4", "vc7", "vc2")
_ONLY_IN_HANIM = frozenset({ROOT_JOINT, "sacroiliac", "skullbase", *SPINE, *NECK})


def map_bones(skeleton: Skeleton) -> Bones:
    """Bones with no counterpart are left out."""
    native: Bones = {}
    for reading in (standard_name, hanim_name):
        for joint, name in enumerate(skeleton.names):
            if standard := reading(name):
                native.setdefault(standard, joint)
    if not _ONLY_IN_HANIM.isdisjoint(native) and (
        2 * len(native) >= len(skeleton) or {"l_knee", "l_elbow"} <= native.keys()
    ):
        return native
    tree = Tree(skeleton)
    arms, legs = find_limbs(tree)
    found = _body(tree, arms, legs)
    # Where a strange rig makes one bone two joints, the first reading stands.
    return {
        name: joint for joint, name in {j: n for n, j in reversed(found.items())}.items()
    } or native


def is_native(skeleton: Skeleton, bones: Bones) -> bool:
    return all(hanim_name(skeleton.names[joint]) == name for name, joint in bones.items())


def renamed(skeleton: Skeleton, bones: Bones) -> tuple[str, ...]:
    """H-Anim names where there are any. No other bone is left with a standard name."""
    names = {joint: name for name, joint in bones.items()}
    return unique_names(
        names.get(joint) or (f"{name}_extra" if name in STANDARD_JOINTS else name)
        for joint, name in enumerate(skeleton.names)
    )


def trunk_bones(spine: list[int], neck: list[int]) -> Bones:
    """Names for chains of any length, lowest first."""
    bones: Bones = {}
    for chain, vertebrae in ((spine, SPINE), (neck, NECK)):
        favoured = [name for name in _FAVOURED if name in vertebrae]
        if len(chain) <= len(favoured):
            names = sorted(favoured[: len(chain)], key=vertebrae.index)
        else:
            steps = np.linspace(0, len(vertebrae) - 1, min(len(chain), len(vertebrae)))
            names = [vertebrae[round(step)] for step in steps]
        bones |= dict(zip(names, chain[len(chain) - len(names) :], strict=True))
    return bones


def _body(tree: Tree, arms: Pair | None, legs: Pair | None) -> Bones:
    limbs = [*(arms or ()), *(legs or ())]
    root = tree.fork(*(limb.upper for limb in limbs)) if limbs else -1
    if root < 0:
        return {}
    if not legs:
        root = next((j for j in tree.lineage(root) if tree.says(j, "hips", "hip", "pelvis")), root)
    bones = {ROOT_JOINT: root}
    if legs:
        bones["sacroiliac"] = tree.fork(legs[0].upper, legs[1].upper)
        for side, leg in zip("lr", legs, strict=True):
            bones |= _leg(tree, side, leg)
    if arms:
        chest = tree.fork(arms[0].upper, arms[1].upper)
        for side, arm in zip("lr", arms, strict=True):
            bones |= _arm(tree, side, arm, chest)
        bones |= _trunk_and_head(tree, root, chest, limbs)
    return bones


def _leg(tree: Tree, side: str, leg: Limb) -> Bones:
    bones = {f"{side}_{name}": joint for name, joint in zip(LEG, leg, strict=True)}
    named = [joint for joint in tree.below(leg.end) if tree.says(joint, "toe", "toes", "ball")]
    for toe in (named or tree.longest_chain(leg.end)[1:])[:1]:
        if not tree.says(toe, *END_WORDS):
            bones[f"{side}_metatarsophalangeal_2"] = toe
    return bones


def _arm(tree: Tree, side: str, arm: Limb, chest: int) -> Bones:
    joints = dict(zip(ARM, arm, strict=True))
    collar = tree.after(chest, arm.upper)[:-1]
    joints |= dict(zip(("sternoclavicular", "acromioclavicular"), collar, strict=False))
    fingers = defaultdict(list)
    for joint in tree.below(arm.end):
        if (number := _finger_number(tree.words[joint])) and not tree.says(joint, *END_WORDS):
            fingers[number].append(joint)
    for number, chain in fingers.items():
        names: tuple[str, ...] = THUMB if number == 1 else FINGER
        if number > 1 and tree.says(chain[0], "metacarpal", "palm", "carpal", "in"):
            names = ("carpometacarpal", *FINGER)
        joints |= {f"{name}_{number}": joint for name, joint in zip(names, chain, strict=False)}
    return {f"{side}_{name}": joint for name, joint in joints.items()}


def _finger_number(words: tuple[str, ...]) -> int | None:
    if named := next((FINGERS[word] for word in words if word in FINGERS), None):
        return named
    if words[-2:-1] == ("finger",) and words[-1][0] in "01234":  # Biped: Finger0 is the thumb
        return int(words[-1][0]) + 1
    return None


def _trunk_and_head(tree: Tree, root: int, chest: int, limbs: list[Limb]) -> Bones:
    towards_limbs = {joint for limb in limbs for joint in tree.lineage(limb.upper)}
    branches = [child for child in tree.children[chest] if child not in towards_limbs]
    heads = [joint for joint in tree.below(root) if tree.says(joint, "head", "skull")]
    if not heads and branches:
        chain = tree.longest_chain(max(branches, key=tree.reach.__getitem__))
        heads = [joint for joint in chain if not tree.says(joint, *END_WORDS)][:2][-1:]
    spine = tree.after(root, chest)
    neck = [joint for joint in spine if tree.says(joint, "neck")]
    spine = [joint for joint in spine if joint not in neck]
    if not heads:
        return trunk_bones(spine, neck)
    neck += tree.after(tree.fork(chest, heads[0]), heads[0])[:-1]
    bones = {"skullbase": heads[0]} | trunk_bones(spine, neck)
    for joint in tree.below(heads[0]):
        side = side_of(tree.words[joint])
        if side and tree.says(joint, "eye") and not tree.says(joint, "lid", "brow", *END_WORDS):
            bones.setdefault(f"{side}_eyeball_joint", joint)
        elif tree.says(joint, "jaw"):
            bones.setdefault("temporomandibular", joint)
    return bones
