"""What the syntaxes share: names by DEF and USE, PROTOs with IS, and ROUTEs."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from character_data.figure import FigureError
from character_data.formats.source import MAX_DEPTH, NODES
from character_data.formats.x3d.scene import (
    CONTAINER_FIELDS,
    HANIM_KINDS,
    Document,
    Node,
    Port,
    Route,
)


@dataclass(eq=False)
class Scope:
    """The top of a file, or a PROTO's body. Each has its own DEF names."""

    interface: Node  # a PROTO's default values, or a Group of all that a file holds
    protos: dict[str, "Scope"]
    top: list[Node] = field(default_factory=list)
    nodes: list[Node] = field(default_factory=list)
    labels: dict[str, Node] = field(default_factory=dict)
    instances: list[tuple[Node, "Scope"]] = field(default_factory=list)
    links: list[tuple[Port, str]] = field(default_factory=list)  # a field IS one of the PROTO's
    routes: list[tuple[Node, tuple[str, str, str, str]]] = field(default_factory=list)


ProtoFinder = Callable[[Node], Scope | None]


class SceneBuilder:
    def __init__(self, document: Document, find_proto: ProtoFinder) -> None:
        self.document = document
        self.scope = Scope(Node("Group", document, 1), {})
        self._find_proto = find_proto

    def node(self, kind: str, line: int, label: str, depth: int) -> Node:
        node = self._counted(Node(HANIM_KINDS.get(kind, kind), self.document, line, label))
        self.check_depth(depth, line)
        self.scope.nodes.append(node)
        if label:
            self.scope.labels[label] = node
        if kind in self.scope.protos:
            self.scope.instances.append((node, self.scope.protos[kind]))
        elif kind not in CONTAINER_FIELDS:
            node.warn(f"{kind[:60]!r} is not a known kind of node")
        return node

    def check_depth(self, depth: int, line: int) -> None:
        if depth > MAX_DEPTH:
            where = f"{self.document.path}, line {line}"
            raise FigureError(f"{where}: nodes are nested over the limit of {MAX_DEPTH} deep")

    def use(self, label: str, line: int) -> Node:
        node = self._counted(Node("USE", self.document, line, label))
        node.stands_for = self.scope.labels.get(label)
        self.scope.nodes.append(node)
        return node

    def link(self, node: Node, name: str, proto_field: str) -> None:
        self.scope.links.append((Port(node, name), proto_field))

    def route(self, line: int, ends: tuple[str, str, str, str]) -> None:
        """`ends` is from which node and field, to which node and field."""
        self.scope.routes.append((self._counted(Node("ROUTE", self.document, line)), ends))

    def interface(self, name: str, line: int) -> Node:
        return self._counted(Node(name, self.document, line))

    @contextmanager
    def proto(self, name: str, line: int) -> Iterator[Scope]:
        outer = self.scope
        self.document.source.spend(NODES, len(outer.protos) // 100, outer.interface)
        self.scope = Scope(self.interface(name, line), dict(outer.protos))
        yield self.scope
        self._close_scope()
        outer.protos[name], self.scope = self.scope, outer

    def extern_proto(self, declaration: Node) -> None:
        """H-Anim's own nodes are built in, so their usual remote definitions are not needed."""
        name = declaration.kind
        if name in CONTAINER_FIELDS:
            return
        found = self._find_proto(declaration)
        if found is None:
            declaration.warn(f"EXTERNPROTO {name[:60]!r} is not in this file's folder")
        self.scope.protos[name] = found or Scope(declaration, {})

    def finish(self) -> list[Route]:
        """Expands the PROTO instances, and returns every ROUTE."""
        self._close_scope()
        scope = self.scope
        routes = _routes(scope)
        inner: dict[Port, list[Port]] = defaultdict(list)
        pending = list(scope.instances)
        for instance, proto in pending:  # grows as instances turn out to hold instances
            _take_defaults(instance, proto.interface)
            # An H-Anim PROTO only imitates the native node, whose meaning is wanted.
            if instance.kind in HANIM_KINDS or not proto.top:
                continue
            size = len(proto.nodes) + len(proto.routes) + len(proto.links)
            self.document.source.spend(NODES, size, instance)
            copies = _copy_body(proto, instance)
            instance.stands_for = copies[proto.top[0]]
            pending += [(copies[node], nested) for node, nested in proto.instances]
            for (node, name), proto_field in proto.links:
                inner[Port(instance, event_name(proto_field))].append(
                    Port(copies[node], event_name(name))
                )
            routes += [
                (Port(copies[start.node], start.event), Port(copies[end.node], end.event))
                for start, end in _routes(proto)
            ]
        scope.interface.members["children"] = scope.top
        return self._through_instances(routes, inner)

    def _through_instances(self, routes: list[Route], inner: dict[Port, list[Port]]) -> list[Route]:
        """A ROUTE to or from a PROTO instance really joins nodes in its body."""
        direct = []
        for start, end in routes:  # grows
            if start in inner or end in inner:
                starts, ends = inner.get(start, [start]), inner.get(end, [end])
                self.document.source.spend(NODES, len(starts) * len(ends), start.node)
                routes += [(first, second) for first in starts for second in ends]
            else:
                direct.append((start, end))
        return direct

    def _close_scope(self) -> None:
        for node in self.scope.nodes:
            if node.kind == "USE" and node.stands_for is None:
                node.stands_for = self.scope.labels.get(node.label)  # X3D 4 lets USE come first
                if node.stands_for is None:
                    node.warn(f"USE {node.label[:60]!r} has no DEF")

    def _counted(self, node: Node) -> Node:
        self.document.source.spend(NODES, 1, node)
        return node


def event_name(name: str) -> str:
    return name.removeprefix("set_").removesuffix("_changed")


def _routes(scope: Scope) -> list[Route]:
    routes = []
    for statement, (start, start_event, end, end_event) in scope.routes:
        if missing := [label for label in (start, end) if label not in scope.labels]:
            statement.warn(f"a ROUTE names {missing[0][:60]!r}, which has no DEF")
        else:
            first = Port(scope.labels[start], event_name(start_event))
            routes.append((first, Port(scope.labels[end], event_name(end_event))))
    return routes


def _take_defaults(instance: Node, interface: Node) -> None:
    fields = len(interface.values) + len(interface.members)
    instance.document.source.spend(NODES, fields // 20, instance)
    given = instance.values.keys() | instance.members.keys()
    instance.values |= {key: value for key, value in interface.values.items() if key not in given}
    instance.members |= {key: nodes for key, nodes in interface.members.items() if key not in given}


def _copy_body(proto: Scope, instance: Node) -> dict[Node, Node]:
    copies = {
        node: Node(node.kind, node.document, node.line, node.label, dict(node.values))
        for node in proto.nodes
    }
    for node, copy in copies.items():
        copy.stands_for = node.stands_for and copies[node.stands_for]
        copy.members = {key: [copies[n] for n in nodes] for key, nodes in node.members.items()}
    for (node, name), proto_field in proto.links:
        if proto_field in instance.values:
            copies[node].values[name] = instance.values[proto_field]
        if proto_field in instance.members:
            copies[node].members[name] = instance.members[proto_field]
    return copies
