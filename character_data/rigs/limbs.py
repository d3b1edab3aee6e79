"""Finds a skeleton's arms and legs: by the names of hands and feet, or else by its shape.

Names further up a limb cannot be trusted. "Shoulder" is a collarbone in one rig and an upper arm in
the next, and "Leg" is a thigh or a shin.
"""

from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np

from character_data.rigs.names import AIDE_WORDS, END_WORDS, FINGERS, side_of, words_of
from character_data.rotations import Z_AXIS, cross, normalised
from character_data.skeleton import Skeleton

_NOT_A_LIMBS_END = AIDE_WORDS | END_WORDS | FINGERS.keys() | {"finger", "toe"}


class Limb(NamedTuple):
    upper: int  # the shoulder or hip
    middle: int
    end: int


Pair = tuple[Limb, Limb]  # left, right


class Tree:
    def __init__(self, skeleton: Skeleton) -> None:
        self.centres = skeleton.centres
        self.parents: list[int] = skeleton.parents.tolist()
        self.words = [words_of(name) for name in skeleton.names]
        self.children: list[list[int]] = [[] for _ in self.parents]
        for joint, parent in enumerate(self.parents):
            if parent >= 0:
                self.children[parent].append(joint)

    def lineage(self, joint: int) -> list[int]:
        """From the root down to the joint."""
        line = []
        while joint >= 0:
            line.append(joint)
            joint = self.parents[joint]
        return line[::-1]

    def fork(self, *joints: int) -> int:
        """The last joint that leads to all of them, or -1."""
        return max(set.intersection(*(set(self.lineage(joint)) for joint in joints)), default=-1)

    def after(self, ancestor: int, joint: int) -> list[int]:
        return [step for step in self.lineage(joint) if step > ancestor]

    def below(self, joint: int) -> list[int]:
        found = list(self.children[joint])
        for child in found:  # grows
            found += self.children[child]
        return found

    def distance(self, first: int, second: int) -> float:
        return float(np.linalg.norm(self.centres[first] - self.centres[second]))

    def says(self, joint: int, *words: str) -> bool:
        return any(word in self.words[joint] for word in words)

    @cached_property
    def reach(self) -> list[float]:
        """The length of the longest chain from each joint's parent onwards through it."""
        reach = [0.0] * len(self.parents)
        for joint in reversed(range(len(reach))):
            own = self.distance(joint, self.parents[joint]) if self.parents[joint] >= 0 else 0.0
            reach[joint] = own + max((reach[child] for child in self.children[joint]), default=0.0)
        return reach

    def longest_chain(self, joint: int) -> list[int]:
        chain = [joint]
        while self.children[chain[-1]]:
            chain.append(max(self.children[chain[-1]], key=self.reach.__getitem__))
        return chain


def find_limbs(tree: Tree) -> tuple[Pair | None, Pair | None]:
    """The arms and the legs."""
    arms, legs = _named_pair(tree, "hand", "wrist"), _named_pair(tree, "foot", "ankle")
    if not (arms and legs) and (shaped := _pairs_by_shape(tree)):
        return arms or shaped[0], legs or shaped[1]
    return arms, legs


def _named_pair(tree: Tree, *end_words: str) -> Pair | None:
    def ends(side: str) -> list[int]:
        return [
            joint
            for joint, words in enumerate(tree.words)
            if side_of(words) == side
            and tree.says(joint, *end_words)
            and _NOT_A_LIMBS_END.isdisjoint(words)
        ]

    for left, right in zip(ends("l"), ends("r"), strict=False):
        fork = tree.fork(left, right)
        first, second = _limb_ending_at(tree, fork, left), _limb_ending_at(tree, fork, right)
        if fork >= 0 and first and second:
            return first, second
    return None


def _limb_ending_at(tree: Tree, fork: int, end: int) -> Limb | None:
    def stem(joint: int) -> list[str]:
        return [word for word in tree.words[joint] if not word.isdigit()]

    chain = [one for one in tree.after(fork, end)[:-1] if not tree.says(one, "twist", "roll")]
    # Some rigs cut each bone in two, as `forearm.L` and `forearm.L.001`.
    whole = [joint for joint in chain if stem(joint) != stem(tree.parents[joint])]
    chain = whole if len(whole) >= 2 and len(chain) >= 4 else chain
    return Limb(chain[-2], chain[-1], end) if len(chain) >= 2 else None


def _pairs_by_shape(tree: Tree) -> tuple[Pair, Pair] | None:
    """The two longest pairs of twin branches. The legs leave the trunk first."""
    sizes = [len(tree.below(joint)) for joint in range(len(tree.parents))]
    twins = [
        (first, second)
        for children in tree.children
        for first, second in combinations([one for one in children if sizes[one] >= 2][:16], 2)
        if sizes[first] == sizes[second]
        and abs(tree.reach[first] - tree.reach[second]) < 0.1 * tree.reach[first]
        and min(len(tree.longest_chain(first)), len(tree.longest_chain(second))) >= 3
    ]
    chosen: list[tuple[int, int]] = []
    for pair in sorted(twins, key=lambda pair: -tree.reach[pair[0]]):
        taken = {joint for earlier in chosen for joint in earlier}
        if len(chosen) < 2 and all(taken.isdisjoint(tree.lineage(joint)) for joint in pair):
            chosen.append(pair)
    if len(chosen) < 2:
        return None
    chosen.sort(key=lambda pair: len(tree.lineage(pair[0])))
    legs, arms = ([_longest_two_bones(tree, start) for start in pair] for pair in chosen)

    centres = tree.centres
    up = normalised(
        sum(centres[a.upper] - centres[b.upper] for a, b in zip(arms, legs, strict=True))
    )
    toes = sum(centres[tree.longest_chain(leg.end)[-1]] - centres[leg.end] for leg in legs)
    leftwards = cross(up, toes if np.linalg.norm(cross(up, normalised(toes))) > 0.3 else Z_AXIS)

    def left_first(first: Limb, second: Limb) -> Pair:
        named = side_of(tree.words[first.upper])
        apart = centres[first.upper] - centres[second.upper]
        is_left = named == "l" if named else apart @ leftwards > 0
        return (first, second) if is_left else (second, first)

    return left_first(*arms), left_first(*legs)


def _longest_two_bones(tree: Tree, start: int) -> Limb:
    chain = tree.longest_chain(start)
    return max(
        map(Limb, chain, chain[1:], chain[2:]),
        key=lambda limb: tree.distance(*limb[:2]) * tree.distance(*limb[1:]),
    )
