"""Walks a humanoid's scene graph, and notes where every joint, site and shape lies."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from character_data import rotations
from character_data.figure import FigureError
from character_data.formats.source import MAX_DEPTH, SHAPES, VISITS
from character_data.formats.x3d.library import Library
from character_data.formats.x3d.scene import Node
from character_data.limits import JointLimits
from character_data.rigs import clean_name, unique_names
from character_data.rotations import Floats
from character_data.skeleton import MAX_JOINTS, Skeleton

ORIGIN = (0.0, 0.0, 0.0)
NO_TURN = (0.0, 0.0, 1.0, 0.0)
_UNIT_SCALE = (1.0, 1.0, 1.0)
_TRANSFORMS = frozenset({"Transform", "HAnimJoint", "HAnimSite", "HAnimHumanoid", "CADPart"})
_BINDINGS = ("jointBindingPositions", "jointBindingRotations", "jointBindingScales")


class Place(NamedTuple):
    """Two 4x4 matrices into the figure's space. They are one object unless the file is posed."""

    joint: int  # -1 outside every joint
    rest: Floats
    stored: Floats


class Joint(NamedTuple):
    node: Node
    outside: Place
    inside: Place


@dataclass
class Humanoid:
    node: Node
    turned_at_rest: bool  # the joints' stored rotations are part of the rig, not a pose
    joints: list[Joint] = field(default_factory=list)
    segments: dict[Node, Place] = field(default_factory=dict)
    sites: dict[Node, Place] = field(default_factory=dict)
    shapes: list[tuple[Node, Place]] = field(default_factory=list)
    frame: Floats = field(default_factory=lambda: np.eye(4))  # the humanoid's own transform

    def skeleton(self) -> Skeleton:
        """Under the file's own names and hierarchy."""
        names = unique_names(name_of(joint.node) for joint in self.joints)
        parents = np.array([joint.outside.joint for joint in self.joints])
        centres = np.array([centre_of(joint.node, joint.inside) for joint in self.joints])
        return Skeleton(names, parents, centres, self._limits())

    def _limits(self) -> JointLimits | None:
        low = np.full((len(self.joints), 3), -np.pi)
        high, frames = -low, rotations.identity(len(self.joints))
        for number, (node, outside, _) in enumerate(self.joints):
            if "llimit" not in node.values and "ulimit" not in node.values:
                continue
            bounds = node.floats("llimit"), node.floats("ulimit")
            if not any(bound.any() for bound in bounds):
                continue  # empty in H-Anim 1.1 and zero in X3D 4 both mean no limit
            if any(len(bound) != 3 for bound in bounds) or np.any(bounds[0] > bounds[1]):
                node.warn("limits are left out: they need three numbers each, llimit the lower")
                continue
            radians = np.array(bounds) * node.document.radians_per_unit
            low[number], high[number] = np.clip(radians, -np.pi, np.pi)
            own = _turn(node, "limitOrientation")
            frames[number] = rotations.from_scaled_matrix(outside.rest[:3, :3] @ own)
        return JointLimits(low, high, frames) if np.any(high - low < 2 * np.pi) else None

    def bindings(self) -> Floats:
        """`(joints, 4, 4)`: X3D 4's matrices from the skin's space into each joint's."""
        matrices = np.tile(np.eye(4), (len(self.joints), 1, 1))
        shifts, turns, scales = map(self.node.rows, _BINDINGS, (3, 4, 3))
        if len(shifts) or len(turns) or len(scales):
            numbers = {joint.node: number for number, joint in enumerate(self.joints)}
            for row, node in enumerate(self.node.nodes("joints")):
                if node in numbers:
                    shift, turn, scale = (
                        rows[min(row, len(rows) - 1)] if len(rows) else np.array(default)
                        for rows, default in (
                            (shifts, ORIGIN),
                            (turns, NO_TURN),
                            (scales, _UNIT_SCALE),
                        )
                    )
                    angle = turn[3] * node.document.radians_per_unit
                    spin = rotations.to_matrix(rotations.from_axis_angle(turn[:3], angle))
                    matrices[numbers[node], :3] = np.column_stack([spin * scale, shift])
        return matrices


def name_of(node: Node) -> str:
    return clean_name(node.text("name") or node.label or node.kind.removeprefix("HAnim").lower())


def centre_of(node: Node, inside: Place) -> Floats:
    return inside.rest[:3] @ (*node.vector("center", ORIGIN), 1.0)


def find_humanoid(library: Library) -> Humanoid | None:
    """The first one. Its place in the scene around it is left out."""
    node = next(library.search("HAnimHumanoid"), None)
    body = node.nodes("skeleton", "humanoidBody") if node else []
    if not body:
        # H-Anim 1.0 keeps the joints beside the Humanoid node, which only lists them.
        tops = list(library.search("HAnimJoint"))
        below = {child for top in tops for child in top.nodes("children")}
        body = [top for top in tops if top not in below][:1]
        if not body:
            return None
    node = node or Node("HAnimHumanoid", body[0].document, body[0].line)
    humanoid = _walk(node, body, library, any(name in node.values for name in _BINDINGS))
    shifted = sum(any(joint.node.vector("translation", ORIGIN)) for joint in humanoid.joints)
    if not humanoid.turned_at_rest and shifted > max(2, len(humanoid.joints) // 2):
        # A rig from a modelling program, whose joints are offsets in their parents' frames.
        humanoid = _walk(node, body, library, True)
    if not humanoid.joints:
        raise FigureError(f"{node}: the humanoid has no joints")
    return humanoid


def _walk(top: Node, body: list[Node], library: Library, turned_at_rest: bool) -> Humanoid:
    humanoid = Humanoid(top, turned_at_rest)
    unit = top.document.metres_per_unit
    humanoid.frame = np.diag([unit, unit, unit, 1.0]) @ _matrix(top, turned=True)
    start = Place(-1, humanoid.frame, humanoid.frame)
    # XML that leaves out containerField has its skinCoord in `coord`, and its skin in `children`.
    skin = top.nodes("skin")
    if not skin and "coord" in top.members:
        skin = [node for node in top.nodes("children") if node.kind == "Shape"]
    stack = [(node, start, 1) for node in reversed(body + skin)]
    joints: set[Node] = set()
    matrices: dict[Node, tuple[Floats, Floats]] = {}
    while stack:
        node, outside, depth = stack.pop()
        library.source.spend(VISITS, sum(map(len, node.members.values())), node)
        if depth > MAX_DEPTH:
            raise FigureError(
                f"{node}: nodes contain themselves, or nest over the limit of {MAX_DEPTH} deep"
            )
        place = outside
        if node.kind in _TRANSFORMS:
            if node not in matrices:
                stored = _matrix(node, turned=True)
                posed = node.kind == "HAnimJoint" and node.vector("rotation", NO_TURN)[3] != 0
                matrices[node] = (
                    _matrix(node, False) if posed and not turned_at_rest else stored,
                    stored,
                )
            place = _inside(outside, *matrices[node])
        if node.kind == "HAnimJoint" and node not in joints:
            if len(joints) >= MAX_JOINTS - 1:
                raise FigureError(f"{node}: over the limit of {MAX_JOINTS - 1} joints")
            place = place._replace(joint=len(joints))
            joints.add(node)
            humanoid.joints.append(Joint(node, outside, place))
        elif node.kind == "HAnimSegment":
            humanoid.segments.setdefault(node, place)
        elif node.kind == "HAnimSite":
            humanoid.sites.setdefault(node, place)
        elif node.kind == "Shape":
            library.source.spend(SHAPES, 1, node)
            if node.flag("visible", True):
                humanoid.shapes.append((node, place))
            continue
        stack += [(child, place, depth + 1) for child in reversed(_shown(node, library))]
    return humanoid


def _inside(outside: Place, rest: Floats, stored: Floats) -> Place:
    moved = outside.rest @ rest
    unposed = rest is stored and outside.rest is outside.stored
    return Place(outside.joint, moved, moved if unposed else outside.stored @ stored)


def _shown(node: Node, library: Library) -> list[Node]:
    if node.kind == "Inline":
        inlined = library.inlined(node) if node.flag("load", True) else None
        return [inlined] if inlined else []
    if node.kind == "Switch":
        choice = int(node.number("whichChoice", -1))
        return node.nodes("children", "choice")[choice : choice + 1] if choice >= 0 else []
    if node.kind == "LOD":
        return node.nodes("children", "level")[:1]
    if node.kind != "HAnimJoint" and not node.flag("visible", True):
        return []
    return node.nodes("children", "shape")


def _turn(node: Node, name: str) -> Floats:
    x, y, z, angle = node.vector(name, NO_TURN)
    if angle == 0 or math.hypot(x, y, z) == 0:
        return np.eye(3)
    turn = rotations.from_axis_angle((x, y, z), angle * node.document.radians_per_unit)
    return rotations.to_matrix(turn)


def _matrix(node: Node, turned: bool) -> Floats:
    """T · C · R · SR · S · SR⁻¹ · C⁻¹"""
    matrix = np.eye(4)
    matrix[:3, 3] = node.vector("translation", ORIGIN)
    if "rotation" in node.values or "scale" in node.values:
        axes = _turn(node, "scaleOrientation")
        linear = axes * node.vector("scale", _UNIT_SCALE) @ axes.T
        matrix[:3, :3] = _turn(node, "rotation") @ linear if turned else linear
        centre = np.array(node.vector("center", ORIGIN))
        matrix[:3, 3] += centre - matrix[:3, :3] @ centre
    return matrix
