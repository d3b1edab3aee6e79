"""A humanoid's shapes, as the meshes of a figure."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from character_data.figure import (
    Displacer,
    Figure,
    FigureError,
    Material,
    Mesh,
    Site,
)
from character_data.formats.meshes import (
    check_magnitudes,
    colour_bytes,
    merge_meshes,
    rigid_influences,
)
from character_data.formats.results import FigureInfo
from character_data.formats.source import NUMBERS, TRIANGLES
from character_data.formats.x3d.appearance import Looks
from character_data.formats.x3d.geometry import (
    FACE_SETS,
    LINE_SETS,
    Surface,
    read_lines,
    read_surface,
    rod_surface,
)
from character_data.formats.x3d.humanoid import Humanoid, Place, centre_of, find_humanoid, name_of
from character_data.formats.x3d.library import Library
from character_data.formats.x3d.primitives import PRIMITIVES
from character_data.formats.x3d.scene import Node
from character_data.formats.x3d.skin import read_skin
from character_data.rigs import adopt, map_bones, renamed
from character_data.rotations import Floats
from character_data.skeleton import Skeleton

_ROD_RADIUS = 0.003  # of the figure's height
_MARKERS_AREA = 0.15  # of its height squared; a body has about 0.6


def read_x3d_figure(library: Library) -> tuple[Figure, FigureInfo]:
    humanoid = find_humanoid(library)
    if humanoid is None:
        raise FigureError(f"{library.source.path}: there is no H-Anim humanoid or joint in it")
    skeleton = humanoid.skeleton()
    sites = []
    for node, place in humanoid.sites.items():
        x, y, z = centre_of(node, place).tolist()
        sites.append(Site(name_of(node), skeleton.names[max(place.joint, 0)], (x, y, z)))
    name = humanoid.node.text("name") or library.source.path.stem
    bare = Figure(name, skeleton, (), tuple(sites))
    check_magnitudes(bare, humanoid.node)
    shapes = _Shapes(humanoid, skeleton)
    figure = replace(bare, meshes=shapes.meshes()).displaced(shapes.stored_weights)
    check_magnitudes(figure, humanoid.node)

    bones = map_bones(skeleton)
    low, high = (figure if humanoid.shapes else bare).bounds()
    info = FigureInfo(
        joints=len(skeleton),
        segments=len(humanoid.segments),
        sites=len(sites),
        triangles=shapes.face_triangles,
        height_m=float(np.ptp(shapes.face_heights) if shapes.face_heights else high[1] - low[1]),
        centres=dict(
            zip(renamed(skeleton, bones), map(tuple, skeleton.centres.tolist()), strict=True)
        ),
    )

    def warn(joint: int | None, cause: str) -> None:
        (humanoid.node if joint is None else humanoid.joints[joint].node).warn(cause)

    return adopt(figure, bones, warn), info


class _Shapes:
    def __init__(self, humanoid: Humanoid, skeleton: Skeleton) -> None:
        self.face_triangles = 0
        self.face_heights: list[float] = []
        self.stored_weights: dict[str, float] = {}
        self._humanoid = humanoid
        self._skeleton = skeleton
        self._size = float(np.ptp(skeleton.centres, axis=0).max())
        self._looks = Looks()
        self._skin = read_skin(humanoid, skeleton.centres)
        self._displacers: dict[Node | None, list[Node]] = defaultdict(list)
        for joint in humanoid.joints:
            skin = self._skin.coordinates if self._skin else None
            self._displacers[skin] += joint.node.nodes("displacers")
        for segment in humanoid.segments:
            self._displacers[segment.node("coord")] += segment.nodes("displacers")
        for displacer in self._displacers.pop(None, []):
            displacer.warn(f"the displacer {name_of(displacer)} has no coord or skin to move")

    def meshes(self) -> tuple[Mesh, ...]:
        surfaces: dict[tuple[Node, bool], Surface | None] = {}
        faces, lines = [], []
        for shape, place in self._humanoid.shapes:
            geometry = shape.node("geometry")
            if geometry is None:
                continue
            if geometry.kind in LINE_SETS:
                lines.append((shape, geometry, place))
            elif geometry.kind in FACE_SETS or geometry.kind in PRIMITIVES:
                key = geometry, self._looks.of(shape).texture is not None
                if key not in surfaces:
                    surfaces[key] = read_surface(*key)
                if surface := surfaces[key]:
                    shape.document.source.spend(TRIANGLES, len(surface.triangles), shape)
                    faces.append((shape, geometry, surface, place))
            else:
                geometry.warn(f"{geometry.kind[:60]} geometry is not drawn")
        meshes = merge_meshes(self._mesh(*face) for face in faces)
        # On a body, lines are construction marks. On a figure of markers, they are its bones.
        if lines and sum(mesh.areas_m2().sum() for mesh in meshes) < _MARKERS_AREA * self._size**2:
            meshes = merge_meshes([*meshes, *filter(None, (self._rods(*line) for line in lines))])
        return meshes or self._stick_figure()

    def _stick_figure(self) -> tuple[Mesh, ...]:
        """A bare skeleton would be invisible on the wall."""
        node, skeleton = self._humanoid.node, self._skeleton
        node.warn("it has no geometry, so its bones are drawn as sticks")
        plain, meshes = Node("LineSet", node.document, node.line), []
        for child in np.flatnonzero(skeleton.parents >= 0).tolist():
            parent = int(skeleton.parents[child])
            ends = skeleton.centres[[parent, child]][None]
            if surface := rod_surface(node, ends, _ROD_RADIUS * self._size):
                meshes.append(
                    self._mesh(plain, plain, surface, Place(parent, np.eye(4), np.eye(4)))
                )
        return merge_meshes(meshes)

    def _rods(self, shape: Node, geometry: Node, place: Place) -> Mesh | None:
        scale = float(np.linalg.norm(place.rest[:3, :3], axis=0).max()) or 1.0
        surface = read_lines(geometry, _ROD_RADIUS * self._size / scale)
        plain = Node(geometry.kind, geometry.document, geometry.line)
        return self._mesh(shape, plain, surface, place) if surface else None

    def _mesh(self, shape: Node, geometry: Node, surface: Surface, place: Place) -> Mesh:
        look, coordinates, skin = self._looks.of(shape), geometry.node("coord"), self._skin
        skinned = skin if skin and coordinates is skin.coordinates else None
        if skinned:
            joints, weights = skinned.joints[surface.sources], skinned.weights[surface.sources]
        else:
            joints, weights = rigid_influences(len(surface.points), max(place.joint, 0))
        colours = np.empty((len(surface.points), 4))
        colours[:] = look.colour
        if surface.colours is not None:
            colours[:, : surface.colours.shape[1]] = surface.colours
        uvs = None if surface.uvs is None else look.mapped(surface.uvs).astype(np.float32)
        local = Mesh(
            positions=surface.points.astype(np.float32),
            normals=surface.normals.astype(np.float32),
            colours=colour_bytes(colours),
            joints=joints,
            weights=weights,
            triangles=surface.triangles.astype(np.uint32),
            uvs=uvs,
            material=Material(
                None if uvs is None else look.texture, look.gloss, not geometry.flag("solid", True)
            ),
            displacers=tuple(
                self._displacer(node, surface) for node in self._displacers.get(coordinates, ())
            ),
        )
        if geometry.kind in FACE_SETS:
            stored = skinned.stored if skinned else None
            points = surface.points if stored is None else local.posed(stored)
            heights = points @ place.stored[1, :3] + place.stored[1, 3]
            self.face_triangles += len(surface.triangles)
            self.face_heights += [heights.min(), heights.max()]
        if skinned and skinned.rest is not None:
            local = local.baked(skinned.rest)
        return local.transformed(place.rest)

    def _displacer(self, node: Node, surface: Surface) -> Displacer:
        node.document.source.spend(NUMBERS, len(surface.sources) + 1000, node)
        points, offsets = node.integers("coordIndex"), node.rows("displacements", 3)
        if len(points) != len(offsets):
            node.warn(f"a displacer has {len(points)} indices but {len(offsets)} displacements")
            points = points[: len(offsets)]
        if weight := node.number("weight", 0.0):
            self.stored_weights[name_of(node)] = weight
        vertices = np.flatnonzero(np.isin(surface.sources, points))
        order = np.argsort(points, kind="stable")
        rows = order[np.searchsorted(points[order], surface.sources[vertices])]
        moves: Floats = offsets[rows]
        return Displacer(name_of(node), vertices.astype(np.uint32), moves.astype(np.float32))
