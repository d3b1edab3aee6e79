"""The scenes of one load: the file itself, its Inlines and its EXTERNPROTOs, each read once."""

import re
from collections.abc import Iterator
from pathlib import Path

from character_data.figure import FigureError
from character_data.formats.source import Source, decode_text
from character_data.formats.x3d.builder import SceneBuilder, Scope
from character_data.formats.x3d.scene import Document, Node, Route
from character_data.formats.x3d.vrml_syntax import parse_vrml
from character_data.formats.x3d.xml_syntax import parse_xml

MAX_EXTERNPROTO_CHAIN = 8


class Library:
    def __init__(self, source: Source, text: str) -> None:
        self.source = source
        self.routes: list[Route] = []
        self._files: dict[Path, Scope] = {}
        self._inlined: dict[Node, Node | None] = {}
        self._reading = 0
        self.root = self._parse(source.path, text).interface

    def inlined(self, inline: Node) -> Node | None:
        if inline not in self._inlined:
            found = next((scope for scope, _ in self._linked(inline)), None)
            self._inlined[inline] = found.interface if found else None
            if found is None and (urls := inline.strings("url")):
                inline.warn(f"Inline {urls[0][:100]!r} is not X3D or VRML in this file's folder")
        return self._inlined[inline]

    def search(self, kind: str) -> Iterator[Node]:
        """The outermost nodes of a kind in order, looking into Inlines last."""
        seen: set[Node] = set()
        tops = [self.root]
        for top in tops:  # grows
            inside = self.inlined(top) if top.kind == "Inline" else top
            stack = [inside] if inside else []
            while stack:
                node = stack.pop().resolved()
                if node in seen:
                    continue
                seen.add(node)
                if node.kind == kind:
                    yield node
                elif node.kind == "Inline":
                    tops.append(node)
                else:
                    stack += reversed([one for nodes in node.members.values() for one in nodes])

    def _linked(self, node: Node) -> Iterator[tuple[Scope, str]]:
        for url in node.strings("url"):
            path = self.source.locate(url, node.document.path)
            if path and (scope := self._files.get(path.resolve()) or self._read(path)):
                yield scope, url.partition("#")[2]

    def _read(self, path: Path) -> Scope | None:
        """X3D 4 also inlines glTF, which costs the figure only that part."""
        text = decode_text(self.source.read(path))
        foreign = "\0" in text[:200] or re.match(r"\s*\{", text)
        return None if foreign else self._parse(path, text)

    def _find_proto(self, declaration: Node) -> Scope | None:
        if self._reading > MAX_EXTERNPROTO_CHAIN:
            raise FigureError(
                f"{declaration}: EXTERNPROTOs lead through over {MAX_EXTERNPROTO_CHAIN} files"
            )
        for scope, name in self._linked(declaration):
            if proto := scope.protos.get(name or next(iter(scope.protos), "")):
                return proto
        return None

    def _parse(self, path: Path, text: str) -> Scope:
        builder = SceneBuilder(Document(path, self.source), self._find_proto)
        self._files[path.resolve()] = builder.scope
        self._reading += 1
        try:
            (parse_xml if re.match(r"\s*<", text) else parse_vrml)(text, builder)
        except RecursionError:  # each file is within the limit, but a chain of them is not
            raise FigureError(f"{path}: its EXTERNPROTOs are nested too deep") from None
        self._reading -= 1
        self.routes += builder.finish()
        return builder.scope
