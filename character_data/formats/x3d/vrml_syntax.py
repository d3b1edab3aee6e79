"""VRML97 and X3D's Classic VRML encoding.

A value's type shows in its first character, so no table of fields is needed, and nodes that this
reader has never heard of parse like the rest. Runs of numbers are passed on as text.
"""

import re

from character_data.figure import FigureError
from character_data.formats.source import WORDS
from character_data.formats.x3d.builder import SceneBuilder
from character_data.formats.x3d.scene import QUOTED, Node, unescaped

_GAP = r"(?:[\s,]++|#[^\n]*+)*+"
_SPACE = re.compile(_GAP)
_WORD = re.compile(r"""[^\s,#"'{}\[\]\\.]++""")
_NUMBER = r"[-+.0-9][-+.0-9a-fA-FxX]*+"
_NUMBERS = re.compile(rf"{_NUMBER}(?:{_GAP}{_NUMBER})*+")
_NUMBER_LIST = re.compile(r"(?:[^\]\[#{}\"]++|#[^\n]*+)*+")
_COMMENT = re.compile(r"#[^\n]*+")
_NUMBER_STARTS = frozenset("+-.0123456789")
_FIELDS_WITH_VALUES = ("field", "exposedField", "initializeOnly", "inputOutput")
_EVENTS = ("eventIn", "eventOut", "inputOnly", "outputOnly")
_FLAGS = ("TRUE", "FALSE", "true", "false")


def parse_vrml(text: str, builder: SceneBuilder) -> None:
    parser = _Parser(text, builder)
    if re.match(r"\s*#VRML\s+V1", text):
        raise parser.error("this is VRML 1.0, which has no H-Anim; save it as VRML97 or X3D")
    while parser.peek():
        if node := parser.statement(0):
            builder.scope.top.append(node)


class _Parser:
    def __init__(self, text: str, builder: SceneBuilder) -> None:
        self.text = text
        self.builder = builder
        self.at = 0
        self._counted_to = 0
        self._line = 1

    def line(self) -> int:
        self._line += self.text.count("\n", self._counted_to, self.at)
        self._counted_to = self.at
        return self._line

    def __str__(self) -> str:
        return f"{self.builder.document.path}, line {self.line()}"

    def error(self, cause: str) -> FigureError:
        return FigureError(f"{self}: {cause}")

    def unexpected(self, wanted: str) -> FigureError:
        if not self.peek():
            self.at = max(len(self.text.rstrip()), self._counted_to)
            return self.error(f"the file is cut off where {wanted} should follow")
        found = self.text[self.at : self.at + 30].split()[0]
        return self.error(f"expected {wanted}, not {found!r}")

    def peek(self) -> str:
        """Skips spaces and comments. Empty at the end of the file."""
        if gap := _SPACE.match(self.text, self.at):
            self.at = gap.end()
        return self.text[self.at : self.at + 1]

    def accept(self, mark: str) -> bool:
        found = self.peek() == mark
        self.at += found
        return found

    def expect(self, mark: str) -> None:
        if not self.accept(mark):
            raise self.unexpected(repr(mark))

    def take(self, pattern: re.Pattern[str], wanted: str) -> str:
        self.peek()
        match = pattern.match(self.text, self.at)
        if match is None:
            raise self.unexpected(wanted)
        self.at = match.end()
        self.builder.document.source.spend(WORDS, 1, self)
        return match[0]

    def word(self, wanted: str) -> str:
        return self.take(_WORD, wanted)

    def accept_word(self, word: str) -> bool:
        self.peek()
        match = _WORD.match(self.text, self.at)
        if match is None or match[0] != word:
            return False
        self.take(_WORD, word)
        return True

    def string(self) -> str:
        if self.peek() == '"' and not QUOTED.match(self.text, self.at):
            raise self.error("a string starts here and never ends; is the file cut off?")
        return unescaped(self.take(QUOTED, "a string")[1:-1])

    def statement(self, depth: int) -> Node | None:
        if self.peek() in _NUMBER_STARTS:
            raise self.unexpected("a node")
        word = self.word("a node")
        if word == "NULL" or self.declaration(word, depth) or self.heading(word):
            return None
        if word == "USE":
            return self.builder.use(self.word("a name after USE"), self.line())
        label = ""
        if word == "DEF":
            label = self.word("a name after DEF")
            word = self.word("a kind of node")
        line = self.line()
        if not self.accept("{"):
            raise self.unexpected(f"'{{' after {word[:60]!r}")
        node = self.builder.node(word, line, label, depth + 1)
        while not self.accept("}"):
            name = self.word(f"a field or the '}}' of the {word[:60]} on line {line}")
            if name in _FIELDS_WITH_VALUES or name in _EVENTS:  # a Script's own fields
                self.field_declaration(name, node, depth + 1)
            elif not self.declaration(name, depth + 1):
                self.value(node, name, depth + 1)
        return node

    def heading(self, word: str) -> bool:
        if word in ("PROFILE", "COMPONENT"):
            if ":" not in self.word("a name") and word == "COMPONENT":
                self.expect(":")
            if self.peek() in _NUMBER_STARTS:
                self.take(_NUMBERS, "a level")
        elif word == "META":
            self.string()
            self.string()
        elif word == "UNIT":
            category, _ = self.word("a category of unit"), self.word("the unit's name")
            self.builder.document.set_unit(category, self.take(_NUMBERS, "a factor"), self.line())
        elif word in ("IMPORT", "EXPORT"):
            self.word("a name")
            if self.accept("."):
                self.word("a name")
            if self.accept_word("AS"):
                self.word("a name")
        else:
            return False
        return True

    def declaration(self, word: str, depth: int) -> bool:
        if word == "ROUTE":
            line, start = self.line(), self.port()
            if not self.accept_word("TO"):
                raise self.unexpected("TO")
            self.builder.route(line, (*start, *self.port()))
        elif word == "PROTO":
            self.builder.check_depth(depth, self.line())
            with self.builder.proto(self.word("the PROTO's name"), self.line()) as scope:
                self.expect("[")
                while not self.accept("]"):
                    self.field_declaration(self.access(), scope.interface, depth + 1)
                self.expect("{")
                while not self.accept("}"):
                    if node := self.statement(depth + 1):
                        scope.top.append(node)
        elif word == "EXTERNPROTO":
            declaration = self.builder.interface(self.word("the PROTO's name"), self.line())
            self.expect("[")
            while not self.accept("]"):
                self.word("a field's declaration or ']'")
            declaration.values["url"] = self.strings() if self.accept("[") else (self.string(),)
            self.builder.extern_proto(declaration)
        else:
            return False
        return True

    def port(self) -> tuple[str, str]:
        label = self.word("a node's name")
        self.expect(".")
        return label, self.word("a field's name")

    def access(self) -> str:
        word = self.word("a field's declaration or ']'")
        if word not in _FIELDS_WITH_VALUES and word not in _EVENTS:
            raise self.error(
                f"expected field, exposedField, eventIn or eventOut, not {word[:60]!r}"
            )
        return word

    def field_declaration(self, access: str, node: Node, depth: int) -> None:
        self.word("a field's type")
        name = self.word("a field's name")
        if access in _FIELDS_WITH_VALUES:
            self.value(node, name, depth + 1)
        elif self.accept_word("IS"):
            self.word("a field of the PROTO")

    def strings(self) -> tuple[str, ...]:
        strings = []
        while not self.accept("]"):
            strings.append(self.string())
        return tuple(strings)

    def value(self, node: Node, name: str, depth: int) -> None:
        listed = self.accept("[")
        first = self.peek()
        if first in _NUMBER_STARTS:
            node.lines[name] = self.line()
            text = self.number_list() if listed else self.take(_NUMBERS, "a number")
            node.values[name] = _COMMENT.sub("", text) if "#" in text else text
        elif first == '"':
            node.values[name] = self.strings() if listed else (self.string(),)
        elif self.text.startswith(_FLAGS, self.at) and (flags := self.flags()):
            node.values[name] = flags
            if listed:
                self.expect("]")
        elif listed:
            members = node.members.setdefault(name, [])
            while not self.accept("]"):
                if member := self.statement(depth):
                    members.append(member)
        elif node is not self.builder.scope.interface and self.accept_word("IS"):
            self.builder.link(node, name, self.word("a field of the PROTO"))
        elif not _WORD.match(self.text, self.at):
            raise self.unexpected(f"a value for {name[:60]!r}")
        else:
            member = self.statement(depth)
            node.members.setdefault(name, []).extend([member] if member else [])

    def flags(self) -> tuple[str, ...]:
        flags = []
        while flag := next((flag for flag in _FLAGS if self.accept_word(flag)), None):
            flags.append(flag)
        return tuple(flags)

    def number_list(self) -> str:
        end = self.text.find("]", self.at)
        text = self.text[self.at : end]
        if end >= 0 and not any(mark in text for mark in '#[{}"'):
            self.at = end + 1
            return text
        text = self.take(_NUMBER_LIST, "numbers")
        self.expect("]")
        return text
