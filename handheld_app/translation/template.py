"""Finds all the tablet's text. Run as a module, it prints a `.pot` for a translator to fill."""

import ast
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from avatars_hanim.posing import GESTURES, HAND_SHAPES, POSES

_PACKAGE = Path(__file__).parents[1]
_LITERAL = r"""("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
_LAYOUT_CALL = re.compile(rf"\b_\([\s\\]*{_LITERAL}(?:,[\s\\]*{_LITERAL})?")
_HEADER = """msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\\n"
"Plural-Forms: nplurals=2; plural=n != 1;\\n"
"X-Language-Name: English\\n"
"X-Decimal-Mark: .\\n"
"""


class Phrase(NamedTuple):
    text: str
    plural: str
    source: str


def phrases() -> list[Phrase]:
    """Each once, with the first file that has it."""
    found: dict[str, Phrase] = {}
    for path in sorted([*_PACKAGE.rglob("*.py"), *_PACKAGE.rglob("*.kv")]):
        read = _in_python if path.suffix == ".py" else _in_layout
        for text, plural in read(path.read_text("utf-8")):
            if text and (plural or text not in found):
                found[text] = Phrase(text, plural, path.relative_to(_PACKAGE.parent).as_posix())
    for name in (*POSES, *GESTURES, *HAND_SHAPES):
        found.setdefault(name, Phrase(name, "", "avatars_hanim/posing/repertoire"))
    return list(found.values())


def template() -> str:
    def quoted(text: str) -> str:
        return json.dumps(text, ensure_ascii=False)

    entries = [_HEADER]
    for text, plural, source in phrases():
        forms = f'msgid_plural {quoted(plural)}\nmsgstr[0] ""\nmsgstr[1]' if plural else "msgstr"
        entries.append(f'#: {source}\nmsgid {quoted(text)}\n{forms} ""\n')
    return "\n".join(entries)


def _in_python(code: str) -> Iterator[tuple[str, str]]:
    for node in ast.walk(ast.parse(code)):
        match node:
            case ast.Call(ast.Name("tr" | "translatable"), [ast.Constant(str(text)), *more]):
                yield text, ast.literal_eval(more[0]) if more else ""


def _in_layout(layout: str) -> Iterator[tuple[str, str]]:
    for text, plural in _LAYOUT_CALL.findall(layout):
        yield ast.literal_eval(text), ast.literal_eval(plural or '""')


if __name__ == "__main__":
    sys.stdout.buffer.write(template().encode())
