"""A TOML file as people save it, and the line on which each of its keys stands."""

import codecs
import re
import tomllib
from pathlib import Path
from typing import Any

from greenway.errors import InputError

MAX_FILE_BYTES = 256 * 1024

KeyPath = tuple[str | int, ...]
_HEADER = re.compile(r"""\s*+(\[\[?)\s*+["']?([^]"'#]++)["']?\s*+]""")
_KEY = re.compile(r"""\s*+["']?([^=#"']++)["']?\s*+=""")
_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")


class Document:
    def __init__(self, path: Path, text: str | None = None) -> None:
        self.path = path
        if text is None:
            text = _decoded(self._read()).replace("\r\n", "\n").replace("\r", "\n")
        self.text = text
        self._lines = text.split("\n")
        try:
            self.table: dict[str, Any] = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            raise self._syntax_error(str(error)) from None
        except (RecursionError, ValueError):
            raise InputError(
                f"{path}: a value is nested too deeply or has too many digits"
            ) from None

    def error(self, keys: KeyPath, problem: str) -> InputError:
        lines = self._key_lines()
        known = (keys[:length] for length in range(len(keys), 0, -1))
        line = next((f", line {lines[key]}" for key in known if key in lines), "")
        name = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in keys)
        return InputError(f"{self.path}{line}: {name[1:]} {problem.rstrip('.')}.")

    def _read(self) -> bytes:
        try:
            with self.path.open("rb") as file:
                content = file.read(MAX_FILE_BYTES + 1)
        except FileNotFoundError:
            raise InputError(f"{self.path}: no such file. `greenway init` writes one.") from None
        except OSError as error:
            raise InputError(f"{self.path}: {error.strerror}") from None
        if len(content) > MAX_FILE_BYTES:
            raise InputError(f"{self.path}: a venue file is at most {MAX_FILE_BYTES // 1024} kB")
        return content

    def _syntax_error(self, message: str) -> InputError:
        position = _POSITION.search(message)
        number = int(position[1]) if position and position[1] else len(self._lines)
        cause, line = _POSITION.sub("", message), self._lines[number - 1]
        if re.search("[\u201c\u201d\u201e\u2018\u2019]", line):
            cause += '. Use straight quotes ("), not curly ones'
        elif "\xa0" in line:
            cause += ". The line has a non-breaking space: type it again"
        elif cause == "Invalid value":
            cause += '. Text goes in "quotes", and true and false in small letters'
        elif cause.startswith("Cannot ") and (earlier := self._earlier(number)):
            key, first = earlier
            cause = f"{key} is already given on line {first}. Remove one of the two"
        elif re.search(r"=\s*-?\d+,\d", line):
            cause += ". Write a decimal point, not a comma"
        return InputError(f"{self.path}, line {number}: {cause}.")

    def _earlier(self, number: int) -> tuple[str, int] | None:
        """The key or table of that line, and where it was last given before."""
        found = _HEADER.match(line := self._lines[number - 1]) or _KEY.match(line)
        if not found:
            return None
        name = _split(found[found.lastindex or 0])
        given = self._key_lines(number - 1).items()
        lines = [at for keys, at in given if keys[-len(name) :] == name]
        return (".".join(map(str, name)), max(lines)) if lines else None

    def _key_lines(self, up_to: int | None = None) -> dict[KeyPath, int]:
        """tomllib keeps no positions. A key inside an inline table gets its table's line."""
        lines: dict[KeyPath, int] = {}
        table: KeyPath = ()
        entries: dict[KeyPath, int] = {}
        for number, line in enumerate(self._lines[:up_to], start=1):
            if header := _HEADER.match(line):
                *outer, last = _split(header[2])
                # A table inside a list belongs to that list's latest entry.
                latest = [entries[tuple(outer)]] if tuple(outer) in entries else []
                table = (*outer, *latest, last)
                lines.setdefault(table, number)
                if header[1] == "[[":
                    entries[table] = entries.get(table, -1) + 1
                    table = (*table, entries[table])
                    lines[table] = number
            elif key := _KEY.match(line):
                lines.setdefault((*table, *_split(key[1])), number)
        return lines


def _split(dotted: str) -> KeyPath:
    return tuple(part.strip().lower() for part in dotted.split("."))


def _decoded(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", errors="replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")
