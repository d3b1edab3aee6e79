"""Tells whether the code behind an exhibit has changed, without importing it."""

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from park_world.cache import digest

_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(
    rb"^\s*from ((?:wall_renderer|park_world\.plans)[\w.]*) import (\([^)]*|.*)", re.M
)


@cache
def code_digest(modules: tuple[str, ...]) -> str:
    """Of their source, and that of the models and plans that they import."""
    found, waiting = set(), list(modules)
    while waiting:
        if (module := waiting.pop()) not in found:
            found.add(module)
            waiting += _source(module)[1]
    return digest([own_digest(module) for module in sorted(found)])


def own_digest(module: str) -> str:
    return _source(module)[0]


@cache
def _source(module: str) -> tuple[str, list[str]]:
    """Its digest and its imports. A package counts whole, as it may load its modules by name."""
    path = _ROOT.joinpath(*module.split("."))
    files: Iterable[Path] = (
        sorted(path.rglob("*.py")) if path.is_dir() else [path.with_suffix(".py")]
    )
    text = b"".join(file.read_bytes() for file in files if file.is_file())
    imports = []
    for parent, names in _IMPORT.findall(text):
        inner = [f"{parent.decode()}.{name}" for name in re.findall(r"\w+", names.decode())]
        imports += [name for name in inner if _is_module(name)] or [parent.decode()]
    return hashlib.sha256(text).hexdigest(), imports


@cache
def _is_module(name: str) -> bool:
    path = _ROOT.joinpath(*name.split("."))
    return path.is_dir() or path.with_suffix(".py").is_file()
