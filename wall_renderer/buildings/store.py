"""Keeps baked exhibits and their pictures on disk, each under the digest of what it is made from.

So a change to the park or to a model's code makes its exhibits anew, which is quick, but bakes
only those that came out differently. Sites that look alike share one baking.
"""

import hashlib
import io
import logging
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from park_world import Park
from park_world.cache import cached, digest
from wall_renderer.buildings.baked import Baked
from wall_renderer.buildings.baking import bake, without_pictures
from wall_renderer.buildings.catalogue import Entry, Family, families
from wall_renderer.buildings.lighting import Setting
from wall_renderer.buildings.tracing import can_trace
from wall_renderer.scenery.exhibit import Exhibit

THUMBNAIL_PIXELS = 96 * 96
Pixels = NDArray[np.uint8]
_PACKAGE = __name__.rpartition(".")[0]
_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(
    rb"^\s*from ((?:wall_renderer|park_world\.plans)[\w.]*) import (\([^)]*|.*)", re.M
)

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Picture:
    size: tuple[int, int]
    thumbnail: Pixels  # the first of its mipmaps that is small enough to keep at hand
    read: Callable[[], Image.Image]  # the whole of it, which is slow


@dataclass(frozen=True, eq=False)
class Stored:
    entry: Entry
    baked: Baked
    pictures: tuple[Picture, ...]  # of its paintings


@dataclass(frozen=True, eq=False)
class _Index:
    """Of a family. Equal digests share the file of the first."""

    bakings: tuple[str, ...]  # a digest for each entry
    paintings: tuple[tuple[str, ...], ...]  # and one for each of its pictures
    thumbnails: dict[str, tuple[tuple[int, int], Pixels]]


@lru_cache(maxsize=2)
def stored_exhibits(park: Park) -> tuple[Stored, ...]:
    """It takes seconds the first time on a machine."""
    found: list[Stored] = []
    for family in families(park):
        try:
            found += list(load_family(family, park.key)) if family.entries else []
        except Exception as error:  # LENIENT
            log.warning("%s is left out: %r", family.name, error)
    return tuple(found)


def load_family(family: Family, park_key: str) -> Iterator[Stored]:
    code = _code_digest(family.modules), _code_digest((__name__,), within=_PACKAGE)
    stands = np.concatenate([entry.copies for entry in family.entries])
    index = cached(f"exhibits-{family.name}", (park_key, stands, code), (), partial(_make, family))
    bakings: dict[str, Baked] = {}
    pictures: dict[str, Picture] = {}
    for entry, baking, paintings in zip(
        family.entries, index.bakings, index.paintings, strict=True
    ):
        if baking not in bakings:
            bakings[baking] = _baked(family, len(bakings), baking, entry.make)
        for number, key in enumerate(paintings):
            if key not in pictures:
                read = partial(_read, family, len(pictures), key, entry, number)
                pictures[key] = Picture(*index.thumbnails[key], read)
        yield Stored(entry, bakings[baking], tuple(pictures[key] for key in paintings))


def _make(family: Family) -> _Index:
    """It bakes and keeps each exhibit while that is at hand."""
    bakings: list[str] = []
    paintings = []
    thumbnails: dict[str, tuple[tuple[int, int], Pixels]] = {}
    for entry in family.entries:
        make = cache(entry.make)
        exhibit, setting = make()
        bakings.append(key := digest((without_pictures(exhibit), setting)))
        _baked(family, list(dict.fromkeys(bakings)).index(key), key, make)
        paintings.append(tuple(digest(painting.pixels) for painting in exhibit.paintings))
        for key, painting in zip(paintings[-1], exhibit.paintings, strict=True):
            if key not in thumbnails:
                image = Image.fromarray(painting.pixels)
                _png(family, len(thumbnails), key, image.copy)
                small = (m for m in mipmaps(image) if m.size <= 4 * THUMBNAIL_PIXELS)
                thumbnails[key] = image.size, next(small)
    return _Index(tuple(bakings), tuple(paintings), thumbnails)


def _baked(
    family: Family, number: int, key: str, make: Callable[[], tuple[Exhibit, Setting]]
) -> Baked:
    def baked() -> Baked:
        exhibit, setting = make()
        return bake(without_pictures(exhibit), setting)

    recipe = (key, _code_digest((bake.__module__,), within=_PACKAGE), can_trace())
    return cached(f"baked-{family.name}-{number}", recipe, (), baked)


def _png(family: Family, number: int, key: str, make: Callable[[], Image.Image]) -> Pixels:
    def encoded() -> Pixels:
        file = io.BytesIO()
        make().save(file, "PNG", compress_level=1)
        return np.frombuffer(file.getvalue(), dtype=np.uint8)

    return cached(f"picture-{family.name}-{number}", key, (), encoded)


def _read(family: Family, number: int, key: str, entry: Entry, painting: int) -> Image.Image:
    def make() -> Image.Image:
        return Image.fromarray(entry.make()[0].paintings[painting].pixels)

    return Image.open(io.BytesIO(_png(family, number, key, make).tobytes()))


def mipmaps(image: Image.Image, first: int = 0) -> Iterator[Pixels]:
    """Premultiplied, so that clear pixels lend no colour to their neighbours."""
    image = image.convert("RGBA").convert("RGBa")
    width, height = image.size
    for level in range(first, max(width, height).bit_length()):
        image = image.resize((width >> level or 1, height >> level or 1), Image.Resampling.BOX)
        yield np.asarray(image)


@cache
def _code_digest(modules: tuple[str, ...], within: str = "") -> str:
    """Of their source, and that of the models, plans and baking code that they import."""
    found, waiting = set(), list(modules)
    while waiting:
        if (module := waiting.pop()) not in found and module.startswith(within):
            found.add(module)
            waiting += _source(module)[1]
    return digest([_source(module)[0] for module in sorted(found)])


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


def _is_module(name: str) -> bool:
    path = _ROOT.joinpath(*name.split("."))
    return path.is_dir() or path.with_suffix(".py").is_file()
