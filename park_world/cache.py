"""Keeps on disk what is slow to make, until its recipe or the code that makes it changes.

A zip file holds a description in msgpack, and the bytes of each array. Nothing in it is run, and if
damaged it is remade. NumPy's own format is avoided: it parses headers with `ast`, which in Python
3.11 can fail when two threads use it at once.
"""

import hashlib
import logging
import os
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar, cast

import msgpack
import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
VERSIONS_KEPT = 4  # of each name, or more if they are small: a machine may serve several parks
_PIECE_BYTES = 2**20
_ROOT = Path(__file__).parent.parent
_PACKAGES = ("character_data", "park_world", "avatars_hanim", "wall_renderer")
_UNREADABLE = (
    *(OSError, EOFError, zipfile.BadZipFile, RuntimeError),
    *(ValueError, LookupError, TypeError, AttributeError, ImportError, MemoryError),
)

log = logging.getLogger(__name__)


def cache_folder() -> Path:
    if chosen := os.environ.get("GREENWAY_CACHE"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path("~/.cache").expanduser()) / "greenway"


def digest(recipe: object) -> str:
    """Of anything that can be cached."""
    arrays: list[NDArray[Any]] = []
    summary = hashlib.sha256(msgpack.packb(_described(recipe, arrays)))
    for array in arrays:
        summary.update(f"{array.dtype}{array.shape}".encode() + array.tobytes())
    return summary.hexdigest()[:24]


def cached(name: str, recipe: object, code: Iterable[str], make: Callable[[], T]) -> T:
    """`code` lists the files and folders that `make` depends on, as "park_world/generator".

    The recipe and the result are arrays, dataclasses, enums and plain values, nested at will.
    Lists come back as tuples.
    """
    path = cache_folder() / f"{name}.{digest((recipe, _code_digest(code)))}.zip"
    with suppress(*_UNREADABLE):
        return cast(T, _read(path))
    with _turn_to_make(path.with_name(f"{name}.lock")):
        with suppress(*_UNREADABLE):
            return cast(T, _read(path))
        made = make()
        try:
            _keep(path, name, made)
        except OSError as error:
            log.warning("%s cannot be written, so starts are slow: %s", path.parent, error.strerror)
        return made


@contextmanager
def _turn_to_make(lock: Path) -> Iterator[None]:
    """A venue's stations start together. One makes a thing, and the others wait and read it."""
    with ExitStack() as held:
        with suppress(OSError, ImportError):
            import fcntl  # which Windows lacks

            lock.parent.mkdir(parents=True, exist_ok=True)
            fcntl.flock(held.enter_context(lock.open("w")), fcntl.LOCK_EX)
        yield


def _read(path: Path) -> object:
    with zipfile.ZipFile(path) as archive:
        hook = partial(_rebuilt, archive)
        kept = msgpack.unpackb(archive.read("description"), use_list=False, object_hook=hook)
    with suppress(OSError):
        path.touch()
    return kept


def _code_digest(code: Iterable[str]) -> str:
    summary = hashlib.sha256(f"{sys.version_info[:2]}{np.__version__}".encode())
    for path in (_ROOT / entry for entry in code):
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.is_file() and "__pycache__" not in file.parts:
                summary.update(file.read_bytes())
    return summary.hexdigest()


def _keep(path: Path, name: str, made: object) -> None:
    arrays: list[NDArray[Any]] = []
    description = msgpack.packb(_described(made, arrays))
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".part", delete=False) as file:
        try:
            with zipfile.ZipFile(file, "w") as archive:
                archive.writestr("description", description)
                for number, array in enumerate(arrays):
                    archive.writestr(str(number), array.tobytes())
            file.flush()
            Path(file.name).replace(path)
        finally:
            Path(file.name).unlink(missing_ok=True)
    with suppress(FileNotFoundError):  # Another station may be tidying too.
        _tidy(path.parent.glob(f"{name}.*.zip"))


def _tidy(versions: Iterable[Path]) -> None:
    """By their room, so that trying a few small parks does not push out a large one."""
    stats = {version: version.stat() for version in versions}
    room = VERSIONS_KEPT * max((stat.st_size for stat in stats.values()), default=0)
    for version in sorted(stats, key=lambda each: -stats[each].st_mtime):
        room -= stats[version].st_size
        if room < 0:
            version.unlink()


def _described(value: Any, arrays: list[NDArray[Any]]) -> Any:
    kind = f"{type(value).__module__}:{type(value).__name__}"
    if isinstance(value, Enum):
        return {"enum": kind, "name": value.name}
    if isinstance(value, np.ndarray):
        arrays.append(value)
        return {"array": str(len(arrays) - 1), "dtype": value.dtype.str, "shape": value.shape}
    if isinstance(value, np.generic):
        return value.item()
    if is_dataclass(value):
        given = [(each.name, getattr(value, each.name)) for each in fields(value) if each.init]
        return {"dataclass": kind, "fields": _described(given, arrays)}
    if isinstance(value, Mapping):
        return {"mapping": _described(list(value.items()), arrays)}
    if isinstance(value, list | tuple):
        return [_described(item, arrays) for item in value]
    return value


def _rebuilt(archive: zipfile.ZipFile, node: dict[str, Any]) -> Any:
    """Called for each table, innermost first."""
    if "dataclass" in node:
        return _class(node["dataclass"])(**dict(node["fields"]))
    if "enum" in node:
        return _class(node["enum"])[node["name"]]
    return _array(archive, **node) if "array" in node else dict(node["mapping"])


def _array(archive: zipfile.ZipFile, array: str, dtype: str, shape: tuple[int, ...]) -> Any:
    """Read a piece at a time, so that it is never in memory twice."""
    content = np.empty(archive.getinfo(array).file_size, dtype=np.uint8)
    with archive.open(array) as member:
        for start in range(0, len(content), _PIECE_BYTES):
            piece = member.read(_PIECE_BYTES)
            content[start : start + _PIECE_BYTES] = np.frombuffer(piece, dtype=np.uint8)
    return content.view(dtype).reshape(shape)


@cache
def _class(kind: str) -> Any:
    module, name = kind.split(":")
    found = getattr(import_module(module), name) if module.split(".")[0] in _PACKAGES else None
    if not (isinstance(found, type) and (is_dataclass(found) or issubclass(found, Enum))):
        raise ValueError(f"{kind} is not the project's data")
    return found
