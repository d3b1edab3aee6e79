"""Reads a gettext `.po` file as it is, so that a translation needs no compiling."""

import ast
import gettext
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

_LINE = re.compile(r'(msgctxt|msgid|msgid_plural|msgstr(?:\[\d+\])?)?\s*("(?:[^"\\]|\\.)*")')


class CatalogueError(Exception):
    """The message names the file, the line and the cause."""


@dataclass(frozen=True)
class Catalogue:
    name: str = "English"  # in the language itself
    decimal_mark: str = "."
    plural_form: Callable[[int], int] = lambda count: int(count != 1)
    texts: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # one for each plural form


def read_catalogue(content: str, source: str) -> Catalogue:
    """Entries that are empty or marked fuzzy are left out, as gettext leaves them out."""
    texts = {}
    for entry, fuzzy in _entries(content, source):
        forms = tuple(text for keyword, text in entry.items() if keyword.startswith("msgstr"))
        if forms and all(forms) and not (fuzzy and entry["msgid"]):
            texts[entry["msgid"]] = forms
    header = dict(re.findall(r"^([\w-]+): *(.*)$", texts.pop("", ("",))[0], re.MULTILINE))
    rule = re.search(r"plural *=([^;]+)", header.get("Plural-Forms", ""))
    try:
        plural_form = gettext.c2py(rule[1] if rule else "n != 1")
    except ValueError as error:
        raise CatalogueError(f"{source}: Plural-Forms is wrong: {error}") from None
    name = header.get("X-Language-Name", source.removesuffix(".po"))
    return Catalogue(name, header.get("X-Decimal-Mark", "."), plural_form, texts)


def _entries(content: str, source: str) -> Iterator[tuple[dict[str, str], bool]]:
    entries: list[tuple[dict[str, str], bool]] = []
    keyword, fuzzy = "", False
    for number, line in enumerate(map(str.strip, content.split("\n")), 1):
        if not line or line.startswith("#"):
            fuzzy = not line.startswith("#~") and (fuzzy or bool(re.match("#,.*fuzzy", line)))
            continue
        parts = _LINE.fullmatch(line)
        if parts and parts[1] == "msgid":
            entries.append(({}, fuzzy))
            fuzzy = False
        try:
            if not parts or not entries or parts[1] == "msgctxt":
                raise SyntaxError
            keyword, entry = parts[1] or keyword, entries[-1][0]
            entry[keyword] = entry.get(keyword, "") + ast.literal_eval(parts[2])
        except (SyntaxError, ValueError):
            problem = "expected msgid or msgstr, and text in double quotes"
            raise CatalogueError(f"{source}, line {number}: {problem}") from None
    return iter(entries)
