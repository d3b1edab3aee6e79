"""Scenario files on disk, as people save them."""

import codecs
import hashlib
import re
from collections.abc import Iterable
from pathlib import Path

from park_director.scenarios.chart import Chart, ScenarioError
from park_director.scenarios.language.reading import read_text
from park_director.scenarios.python.loading import read_python
from park_director.scenarios.registry import Registry

SUFFIX, PYTHON = ".scenario", ".py"
MAX_FILE_BYTES, MAX_FILES = 128 * 1024, 100
_ENDINGS = re.compile(r"(\.scenario(\.txt)?|\.txt|\.py)$", re.IGNORECASE)


def name_of(path: Path) -> str:
    return "-".join(re.findall(r"[^\W_]+", _ENDINGS.sub("", path.name).lower()))[:30]


def is_scenario(path: Path) -> bool:
    """Notepad adds ".txt". Editors' own files begin with a dot, a tilde or a hash."""
    endings = (SUFFIX, f"{SUFFIX}.txt", PYTHON)
    return path.name.lower().endswith(endings) and not path.name.startswith((".", "~", "#", "_"))


def text_of(path: Path) -> str:
    try:
        if path.exists() and not path.is_file():
            raise ScenarioError("this is not a file.", file=str(path))
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise ScenarioError(f"{error.strerror}.", file=str(path)) from None
    if len(content) > MAX_FILE_BYTES:
        raise ScenarioError(f"a scenario is at most {MAX_FILE_BYTES // 1024} kB.", file=str(path))
    if content.startswith((b"{\\rtf", b"PK\x03\x04")):
        raise ScenarioError("this is a word processor's file. Save it as plain text.", 0, str(path))
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", errors="replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")


def read_file(path: Path, registry: Registry, places: Iterable[str] | None = None) -> Chart:
    return read_source(text_of(path), path, registry, places)


def read_source(text: str, path: Path, registry: Registry, places: Iterable[str] | None) -> Chart:
    if not (name := name_of(path)):
        raise ScenarioError("a scenario's file needs a name with letters in it.", file=str(path))
    read = read_python if path.suffix.lower() == PYTHON else read_text
    return read(text, name, registry, places, str(path))


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def scenario_files(folder: Path) -> list[Path]:
    """A folder that is not there has none."""
    try:
        paths = sorted(path for path in folder.iterdir() if is_scenario(path))
    except FileNotFoundError:
        return []
    except OSError as error:
        raise ScenarioError(f"{error.strerror}.", file=str(folder)) from None
    if len(paths) > MAX_FILES:
        raise ScenarioError(f"a venue has at most {MAX_FILES} scenarios.", file=str(folder))
    return paths


def built_in(folder: Path, registry: Registry) -> list[Chart]:
    """A package's own scenarios, which start again by themselves if they fail."""
    charts = [read_file(path, registry) for path in sorted(folder.glob(f"*{SUFFIX}"))]
    for chart in charts:
        chart.built_in, chart.file = True, Path(chart.file).name
    return charts
