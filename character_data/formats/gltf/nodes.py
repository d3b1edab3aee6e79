"""A glTF scene's node tree, and the skeleton within it."""

import numpy as np

from character_data import rotations
from character_data.figure import FigureError
from character_data.formats.gltf.document import Document, Item
from character_data.formats.gltf.vrm import vrm_bones
from character_data.formats.source import MAX_DEPTH, VISITS
from character_data.rigs import map_bones, unique_names
from character_data.rotations import Floats
from character_data.skeleton import MAX_JOINTS, Skeleton

PATHS = {"translation": (0.0, 0.0, 0.0), "rotation": rotations.IDENTITY, "scale": (1.0, 1.0, 1.0)}
SITE_EXTRAS = {"hanim": "site"}
_TWIN_DISTANCE = 0.01  # of the skeleton's size


def compose(translation: Floats, rotation: Floats, scale: Floats) -> Floats:
    linear = rotations.to_matrix(rotations.normalised(rotation)) * scale[..., None, :]
    matrices = np.zeros((*np.broadcast_shapes(linear.shape[:-2], translation.shape[:-1]), 4, 4))
    matrices[..., :3, :3], matrices[..., :3, 3], matrices[..., 3, 3] = linear, translation, 1.0
    return matrices


def local_matrix(node: Item) -> Floats:
    if "matrix" in node:
        return node.vector("matrix", (0.0,) * 16).reshape(4, 4).T
    return compose(*(node.vector(path, default) for path, default in PATHS.items()))


class Rig:
    """Nodes are known by their index in the file, and joints by theirs in `skeleton`."""

    def __init__(self, document: Document) -> None:
        self.nodes = document.all("nodes")
        self.parents = _parents(document)  # of the scene's nodes, parents first
        self.world: dict[int, Floats] = {-1: np.eye(4)}
        for node, parent in self.parents.items():
            self.world[node] = self.world[parent] @ local_matrix(self.nodes[node])

        listed = {n for skin in document.all("skins") for n in skin.indices("joints", "nodes")}
        self.skin_joints = len(listed)
        named = {name: node for name, node in vrm_bones(document).items() if node in self.parents}
        skinned, vrm_nodes = listed & self.parents.keys(), set(named.values())
        twins = self._twins(skinned, vrm_nodes)
        self.joint_nodes = self._choose_joints(skinned - twins.keys(), vrm_nodes)
        numbers = {node: number for number, node in enumerate(self.joint_nodes)}
        self.carriers = {-1: -1}  # the joint that each node moves with
        for node, parent in self.parents.items():
            self.carriers[node] = numbers.get(node, self.carriers[twins.get(node, parent)])
        self.skeleton = Skeleton(
            unique_names(self.nodes[n].get("name", "") or f"node_{n}" for n in self.joint_nodes),
            np.array([self.carriers[self.parents[node]] for node in self.joint_nodes]),
            np.array([self.world[node][:3, 3] for node in self.joint_nodes]),
        )
        if not np.isfinite(np.array(list(self.world.values()))).all():
            raise document.top.error("nodes", "their transforms overflow")
        self.bones = {name: numbers[node] for name, node in named.items()} or map_bones(
            self.skeleton
        )

    def _twins(self, skinned: set[int], vrm_nodes: set[int]) -> dict[int, int]:
        """Clothes often bring a copy of the body's skeleton. Gives each copy's earlier original."""
        twins: dict[int, int] = {}
        originals: dict[str, int] = {}
        places = {node: self.world[node][:3, 3] for node in self.parents if node in skinned}
        near = _TWIN_DISTANCE * np.ptp(list(places.values()), axis=0).max() if places else 0.0
        for node, place in places.items():
            name = self.nodes[node].get("name", "")
            original = originals.setdefault(name, node) if name else node
            coincides = original != node and np.linalg.norm(place - places[original]) <= near
            if coincides and node not in vrm_nodes:
                twins[node] = original
        return twins

    def _choose_joints(self, skinned: set[int], named: set[int]) -> list[int]:
        """With no skin, the parts hang on the nodes themselves."""
        wanted = (
            skinned or {n for n in self.parents if not self.is_site(n)} or {*self.parents}
        ) | named
        depths = {-1: 0}
        for node, parent in self.parents.items():
            depths[node] = depths[parent] + 1
            if depths[node] > MAX_DEPTH:
                raise FigureError(f"{self.nodes[node]}: nested over the limit of {MAX_DEPTH} deep")
        if len(wanted) >= MAX_JOINTS:
            self.nodes[0].document.top.warn(
                f"of {len(wanted)} bones, the outermost are merged to leave {MAX_JOINTS - 1}"
            )
            wanted = set(
                sorted(wanted, key=lambda n: (n not in named, depths[n]))[: MAX_JOINTS - 1]
            )
        return [node for node in self.parents if node in wanted]

    def is_site(self, node: int) -> bool:
        return self.nodes[node].fields.get("extras") == SITE_EXTRAS


def _parents(document: Document) -> dict[int, int]:
    nodes, top = document.all("nodes"), document.top
    document.source.spend(VISITS, len(nodes), top)
    children = [node.indices("children", "nodes") for node in nodes]
    above = {child: parent for parent, listed in enumerate(children) for child in listed}
    roots = [node for node in range(len(nodes)) if node not in above]
    if scenes := document.all("scenes"):
        scene = top.follow("scene", "scenes") if "scene" in top else scenes[0]
        roots = list(dict.fromkeys(scene.indices("nodes", "nodes"))) or roots
    parents: dict[int, int] = {}
    stack = [(root, -1) for root in reversed(roots)]
    while stack:
        node, parent = stack.pop()
        if node in parents:
            raise FigureError(f"{nodes[node]}: it has two parents, or contains itself")
        parents[node] = parent
        stack += [(child, node) for child in reversed(children[node])]
    if not parents:
        raise top.error("nodes", "the scene is empty")
    return parents
