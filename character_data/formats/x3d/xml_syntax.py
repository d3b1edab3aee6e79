"""X3D's XML encoding."""

import re
from pathlib import Path

from lxml import etree

from character_data.figure import FigureError
from character_data.formats.source import NODES
from character_data.formats.x3d.builder import SceneBuilder
from character_data.formats.x3d.scene import CONTAINER_FIELDS, Node

Element = etree._Element

_REMARK = r"<!--.*?-->|<\?.*?\?>"
_LITERAL = r"\"[^\"]*+\"|'[^']*+'"
_SUBSET = rf"\[(?:[^\]\"'<]++|{_LITERAL}|{_REMARK}|<(?!!--|\?))*+\]"
_DOCTYPE = rf"<!DOCTYPE(?:[^>\[\"']++|{_LITERAL}|{_SUBSET})*+>"
_PROLOGUE = re.compile(rf"(?:\s++|{_REMARK}|{_DOCTYPE})*+", re.DOTALL)
_ROUTE_ENDS = ("fromNode", "fromField", "toNode", "toField")


def parse_xml(text: str, builder: SceneBuilder) -> None:
    path = builder.document.path
    if text.count("<") > 3 * NODES.most:
        builder.document.source.spend(NODES, text.count("<"), path)
    text = _without_prologue(text, path)
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities=False,
        no_network=True,
        huge_tree=True,  # one attribute may hold megabytes of numbers
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root = etree.fromstring(text.encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        cause = re.sub(r"( line \d+)?,? line \d+, column \d+$", "", str(error.msg)).strip()
        if not text.rstrip().endswith("X3D>"):
            cause = f"the file is cut off or is not X3D ({cause})"
        raise FigureError(f"{path}, line {error.lineno}: {cause}") from None
    if _tag(root) != "X3D":
        raise FigureError(f"{path}, line {_line(root)}: expected <X3D>, not <{_tag(root)[:60]}>")
    for unit in root.iterfind("{*}head/{*}unit"):
        factor = unit.get("conversionFactor", "1")
        builder.document.set_unit(unit.get("category", ""), factor, _line(unit))
    for scene in root.iterfind("{*}Scene"):
        builder.scope.top += [node for _, node in _contents(scene, None, builder, 0)]


def _without_prologue(text: str, path: Path) -> str:
    """With no DOCTYPE there is no DTD to fetch and no entity to expand. Lines keep their places."""
    start = prologue.end() if (prologue := _PROLOGUE.match(text)) else 0
    lines = text.count("\n", 0, start)
    if not re.match(r"<\w", text[start : start + 2]):
        raise FigureError(f"{path}, line {lines + 1}: the file is cut off or broken before <X3D>")
    return "\n" * lines + text[start:]


def _tag(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _line(element: Element) -> int:
    line: object = element.sourceline
    return line if isinstance(line, int) else 0


def _contents(
    parent: Element, owner: Node | None, builder: SceneBuilder, depth: int
) -> list[tuple[str, Node]]:
    """Carries out the statements in an element, and returns its nodes with their fields' names."""
    builder.check_depth(depth, _line(parent))
    nodes = []
    for element in parent:
        tag, line = _tag(element), _line(element)
        if tag == "ROUTE":
            start, start_event, end, end_event = (element.get(key, "") for key in _ROUTE_ENDS)
            builder.route(line, (start, start_event, end, end_event))
        elif tag == "ProtoDeclare":
            with builder.proto(element.get("name", ""), line) as scope:
                for part in element:
                    found = _contents(part, scope.interface, builder, depth + 1)
                    scope.top += [node for _, node in found]
        elif tag == "ExternProtoDeclare":
            declaration = builder.interface(element.get("name", ""), line)
            declaration.values["url"] = element.get("url", "")
            builder.extern_proto(declaration)
        elif tag in ("field", "fieldValue") and owner:
            name = element.get("name", "")
            if (value := element.get("value")) is not None:
                owner.values[name] = value
            if found := _contents(element, None, builder, depth + 1):
                owner.members[name] = [node for _, node in found]
        elif tag == "IS" and owner and owner is not builder.scope.interface:
            for connect in element:
                builder.link(owner, connect.get("nodeField", ""), connect.get("protoField", ""))
        elif tag not in ("IMPORT", "EXPORT"):
            nodes.append(_node(element, tag, builder, depth + 1))
    return nodes


def _node(element: Element, tag: str, builder: SceneBuilder, depth: int) -> tuple[str, Node]:
    values: dict[str, str | tuple[str, ...]] = {str(k): str(v) for k, v in element.items()}
    kind = str(values.pop("name", "")) if tag == "ProtoInstance" else tag
    container = str(values.get("containerField") or CONTAINER_FIELDS.get(kind, "children"))
    if label := values.get("USE"):
        return container, builder.use(str(label), _line(element))
    node = builder.node(kind, _line(element), str(values.get("DEF", "")), depth)
    node.values = values
    if len(element):
        for name, member in _contents(element, node, builder, depth):
            node.members.setdefault(name, []).append(member)
    return container, node
