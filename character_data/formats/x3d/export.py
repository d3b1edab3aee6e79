"""A figure as X3D with H-Anim 2.0 nodes: one skin, and interpolators for its clips."""

import base64
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from lxml import etree
from numpy.typing import ArrayLike

from character_data import rotations
from character_data.figure import Figure, Mesh
from character_data.formats.numbers import format_numbers
from character_data.formats.textures import media_type
from character_data.formats.x3d.scene import CONTAINER_FIELDS
from character_data.hanim import STANDARD_JOINTS, segment_name
from character_data.motion import Clip
from character_data.rotations import Floats

Element = etree._Element

_DOCTYPE = (
    '<!DOCTYPE X3D PUBLIC "ISO//Web3D//DTD X3D 4.0//EN" '
    '"https://www.web3d.org/specifications/x3d-4.0.dtd">'
)
_STRING_FIELDS = ("name", "version", "description")
_LIST_FIELDS = re.compile("point|vector|color|.*Index|.*Weight|.limit|displacements|key.*|url")
_NODE_LISTS = ("children", "skeleton", "skin", "joints", "segments", "sites", "displacers")


def write_x3d(figure: Figure, clips: Sequence[Clip]) -> bytes:
    """The first clip plays in a loop. The others' TimeSensors are there, switched off."""
    return etree.tostring(
        _tree(figure, clips),
        xml_declaration=True,
        encoding="UTF-8",
        doctype=_DOCTYPE,
        pretty_print=True,
    )


def write_classic_vrml(figure: Figure, clips: Sequence[Clip]) -> bytes:
    lines = ["#X3D V4.0 utf8", "PROFILE Immersive", "COMPONENT HAnim:1"]
    for element in _tree(figure, clips).iterfind("Scene/*"):
        lines += _classic_lines(element)
    return "\n".join([*lines, ""]).encode()


def _classic_lines(element: Element) -> Iterator[str]:
    fields = {str(name): str(value) for name, value in element.items() if name != "containerField"}
    if element.tag == "ROUTE":
        yield "ROUTE {fromNode}.{fromField} TO {toNode}.{toField}".format_map(fields)
        return
    if "USE" in fields:
        yield f"USE {fields['USE']}"
        return
    yield (f"DEF {fields.pop('DEF')} " if "DEF" in fields else "") + f"{element.tag} {{"
    for name, value in fields.items():
        if name in _STRING_FIELDS:
            value = '"' + re.sub(r'(["\\])', r"\\\1", value) + '"'
        elif value in ("true", "false"):
            value = value.upper()
        yield f" {name} [{value}]" if _LIST_FIELDS.fullmatch(name) else f" {name} {value}"
    members = defaultdict(list)
    for child in element:
        members[child.get("containerField") or CONTAINER_FIELDS[child.tag]].append(child)
    for name, children in members.items():
        yield f" {name} [" if name in _NODE_LISTS else f" {name}"
        yield from (f"  {line}" for child in children for line in _classic_lines(child))
        yield from [" ]"] * (name in _NODE_LISTS)
    yield "}"


def _tree(figure: Figure, clips: Sequence[Clip]) -> Element:
    root = etree.Element("X3D", profile="Immersive", version="4.0")
    head = _add(root, "head")
    _add(head, "component", name="HAnim", level="1")
    _add(head, "meta", name="generator", content="Greenway")
    scene = _add(root, "Scene")
    low, high = figure.bounds()
    middle = (low + high) / 2.0
    eye = np.add(middle, (0.0, 0.0, 1.8 * (high - low).max()))
    _add(scene, "Viewpoint", description="Front", position=eye, centerOfRotation=middle)

    humanoid = _add(scene, "HAnimHumanoid", DEF="figure", name=figure.name, version="2.0")
    starts = np.cumsum([0, *(len(mesh.positions) for mesh in figure.meshes)]).tolist()
    joints = _add_joints(humanoid, figure)
    if figure.meshes:
        _add_weights(joints, figure)
        _add_displacers(joints[0], figure, starts)
        _add_skin(humanoid, figure, starts)
    for kind in ("Joint", "Segment", "Site"):
        for node in list(humanoid.iter(f"HAnim{kind}")):
            _add(humanoid, node.tag, USE=node.get("DEF", ""), containerField=f"{kind.lower()}s")
    for number, clip in enumerate(clips):
        _add_clip(scene, joints, clip, number)
    return root


def _add(parent: Element, tag: str, **fields: ArrayLike) -> Element:
    element = etree.SubElement(parent, tag)
    for name, value in fields.items():
        element.set(name, value if isinstance(value, str) else format_numbers(value))
    return element


def _identifier(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_]", "_", name)


def _axis_angles(turns: Floats) -> Floats:
    axes, angles = rotations.to_axis_angle(turns)
    return np.concatenate([axes, angles[..., None]], axis=-1)


def _add_joints(humanoid: Element, figure: Figure) -> list[Element]:
    skeleton, limits = figure.skeleton, figure.skeleton.limits
    joints: list[Element] = []
    segments = {}
    for number, (name, parent) in enumerate(zip(skeleton.names, skeleton.parents, strict=True)):
        label = name if name in STANDARD_JOINTS else f"joint_{number}"
        joint = _add(
            joints[parent] if parent >= 0 else humanoid,
            "HAnimJoint",
            DEF=f"hanim_{label}",
            name=name,
            center=skeleton.centres[number],
            containerField="children" if parent >= 0 else "skeleton",
        )
        if limits and np.any(limits.high[number] - limits.low[number] < 2 * np.pi):
            joint.set("llimit", format_numbers(limits.low[number]))
            joint.set("ulimit", format_numbers(limits.high[number]))
            joint.set("limitOrientation", format_numbers(_axis_angles(limits.frames[number])))
        segments[name] = _add(
            joint, "HAnimSegment", DEF=f"hanim_{segment_name(label)}", name=segment_name(name)
        )
        joints.append(joint)
    for number, site in enumerate(figure.sites):
        label = f"site_{number}"
        _add(
            segments[site.joint], "HAnimSite", DEF=label, name=site.name, translation=site.position
        )
    return joints


def _add_weights(joints: list[Element], figure: Figure) -> None:
    owners = np.concatenate([mesh.joints for mesh in figure.meshes])
    weights = np.concatenate([mesh.weights for mesh in figure.meshes])
    for number, joint in enumerate(joints):
        shares = np.sum(weights * (owners == number), axis=1)
        if len(vertices := np.flatnonzero(shares > 0)):
            joint.set("skinCoordIndex", format_numbers(vertices))
            joint.set("skinCoordWeight", format_numbers(shares[vertices], 5))


def _add_displacers(joint: Element, figure: Figure, starts: list[int]) -> None:
    moves = defaultdict(list)
    for mesh, start in zip(figure.meshes, starts, strict=False):
        for displacer in mesh.displacers:
            moves[displacer.name].append((displacer.vertices + start, displacer.offsets))
    for name, parts in moves.items():
        vertices, offsets = map(np.concatenate, zip(*parts, strict=True))
        node = _add(joint, "HAnimDisplacer", name=name, coordIndex=vertices, displacements=offsets)
        node.set("containerField", "displacers")
        joint.insert(0, node)


def _add_skin(humanoid: Element, figure: Figure, starts: list[int]) -> None:
    for mesh, start in zip(figure.meshes, starts, strict=False):
        _add_shape(humanoid, mesh, start)
    points = np.concatenate([mesh.positions for mesh in figure.meshes])
    normals = np.concatenate([mesh.normals for mesh in figure.meshes])
    for tag, container, field, numbers in (
        ("Coordinate", "skinCoord", "point", format_numbers(points)),
        ("Normal", "skinNormal", "vector", format_numbers(normals, 4)),
    ):
        # Blender finds points only where a shape defines them, so the humanoid has the USE.
        first = next(humanoid.iter(tag))
        label = first.get("USE", "")
        first.clear()
        first.set("DEF", label)
        first.set(field, numbers)
        _add(humanoid, tag, USE=label, containerField=container)


def _add_shape(humanoid: Element, mesh: Mesh, start: int) -> None:
    shape = _add(humanoid, "Shape", containerField="skin")
    appearance, gloss = _add(shape, "Appearance"), mesh.material.gloss
    _add(appearance, "Material", diffuseColor="1 1 1", specularColor=[gloss] * 3, shininess=gloss)

    def index(first: int) -> ArrayLike:
        return np.insert(mesh.triangles.astype(np.int64) + first, 3, -1, axis=1)

    solid = "false" if mesh.material.two_sided else "true"
    faces = _add(
        shape, "IndexedFaceSet", solid=solid, creaseAngle="3.1416", coordIndex=index(start)
    )
    _add(faces, "Coordinate", USE="points")
    _add(faces, "Normal", USE="normals")
    opaque = np.all(mesh.colours[:, 3] == 255)
    colours = format_numbers(mesh.colours[:, : 3 if opaque else 4] / 255.0, 3)
    _add(faces, "Color" if opaque else "ColorRGBA", color=colours)
    indexed = ["colorIndex"]
    if (texture := mesh.material.texture) and mesh.uvs is not None:
        url = f'"data:{media_type(texture)};base64,{base64.b64encode(texture).decode()}"'
        _add(appearance, "ImageTexture", url=url)
        _add(faces, "TextureCoordinate", point=mesh.uvs)
        indexed.append("texCoordIndex")
    for name in indexed if start else ():
        faces.set(name, format_numbers(index(0)))


def _add_clip(scene: Element, joints: list[Element], clip: Clip, number: int) -> None:
    clock = _identifier(clip.name)
    if not clock[:1].isalpha() or any(node.get("DEF") == clock for node in scene.iter()):
        clock = f"clip_{number}_{clock}"
    cycle_s = clip.frame_time_s * max(len(clip) - 1, 1)
    enabled = "false" if number else "true"
    _add(scene, "TimeSensor", DEF=clock, cycleInterval=cycle_s, loop="true", enabled=enabled)
    tracks = [("Position", joints[0], "translation", clip.root_offsets)]
    for joint, turns in zip(joints, clip.rotations.swapaxes(0, 1), strict=True):
        if np.abs(turns[:, :3]).max() > 1e-7:
            tracks.append(("Orientation", joint, "rotation", _axis_angles(turns)))
    keys = format_numbers(np.linspace(0.0, 1.0, len(clip)), 7)
    for kind, joint, field, values in tracks:
        target = joint.get("DEF", "")
        label = f"{clock}_{target}_{field}"
        _add(scene, f"{kind}Interpolator", DEF=label, key=keys, keyValue=values)
        for start, event, end, input_ in (
            (clock, "fraction_changed", label, "set_fraction"),
            (label, "value_changed", target, f"set_{field}"),
        ):
            _add(scene, "ROUTE", fromNode=start, fromField=event, toNode=end, toField=input_)
