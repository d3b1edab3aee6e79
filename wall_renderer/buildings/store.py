"""Keeps baked exhibits and their pictures on disk, each under the digest of what it is made from.

So a change to the park or to a model's code makes its exhibits anew, which is quick, but bakes
only those that came out differently. Sites that look alike share one baking.
"""

import io
import math
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from park_world import Park
from park_world.cache import cache_folder, cached, digest
from wall_renderer.baking.arrays import bake, without_pictures
from wall_renderer.baking.baked import Baked, Surfaces
from wall_renderer.baking.tracing import can_trace
from wall_renderer.buildings.bakers import share_out
from wall_renderer.buildings.catalogue import Entry, Family, Make, families
from wall_renderer.buildings.sources import code_digest, own_digest

THUMBNAIL_PIXELS = 96 * 96
T = TypeVar("T")
Pixels = NDArray[np.uint8]
_ALL = slice(None)


@dataclass(frozen=True, eq=False)
class Picture:
    size: tuple[int, int]
    thumbnail: Pixels  # the first of its mipmaps that is small enough to keep at hand
    read: Callable[[], Image.Image]  # the whole of it, which is slow


@dataclass(frozen=True, eq=False)
class Stored:
    entry: Entry
    baked: Baked
    read_surfaces: Callable[[], Surfaces]
    pictures: tuple[Picture, ...]  # of its paintings


@dataclass(frozen=True, eq=False)
class _Index:
    """Of a family: all that a start has to read. Its files are numbered in the order of these."""

    entries: tuple[tuple[str, tuple[str, ...]], ...]  # the digests of a baking and of its pictures
    bakings: dict[str, Baked]
    thumbnails: dict[str, tuple[tuple[int, int], Pixels]]


class _NotKeptError(Exception):
    pass


@lru_cache(maxsize=2)
def stored_exhibits(park: Park) -> tuple[Stored, ...]:
    """It takes up to half a minute the first time on a machine."""
    with suppress(_NotKeptError):
        return _load_park(park, make=False)
    if os.access(cache_folder(), os.W_OK):
        share_out(_load_park, park)
    return _load_park(park)


def _load_park(park: Park, share: slice = _ALL, *, make: bool = True) -> tuple[Stored, ...]:
    listed = [family for family in families(park) if family.entries][share]
    return tuple(each for family in listed for each in load_family(family, park.key, make=make))


def _baking_code() -> tuple[str, bool]:
    return own_digest("wall_renderer.baking"), can_trace()


def _refuse() -> _Index:
    raise _NotKeptError


def load_family(family: Family, park_key: str, *, make: bool = True) -> list[Stored]:
    code = (
        code_digest(family.modules),
        _baking_code(),
        *map(own_digest, (__name__, Family.__module__)),
    )
    stands, shelf = np.concatenate([entry.copies for entry in family.entries]), _Shelf(family)
    recipe = (park_key, stands, code)
    index = cached(f"exhibits-{family.name}", recipe, (), shelf.fill if make else _refuse)
    pictures: dict[str, Picture] = {}
    stored = []
    for entry, (baking, paintings) in zip(family.entries, index.entries, strict=True):
        for number, key in enumerate(paintings):
            if key not in pictures:
                read = partial(shelf.picture, len(pictures), key, entry.make, number)
                pictures[key] = Picture(*index.thumbnails[key], read)
        surfaces = partial(shelf.surfaces, list(index.bakings).index(baking), baking, entry.make)
        own = tuple(pictures[key] for key in paintings)
        stored.append(Stored(entry, index.bakings[baking], surfaces, own))
    return stored


class _Shelf:
    """A family's files. Any that is missing or damaged is made anew."""

    def __init__(self, family: Family) -> None:
        self._family = family
        self._unwritten: dict[str, Any] = {}

    def fill(self) -> _Index:
        entries, index = [], _Index((), {}, {})
        for entry in self._family.entries:
            make = cache(entry.make)
            exhibit, setting = make()
            if (baking := digest((without_pictures(exhibit), setting))) not in index.bakings:
                index.bakings[baking] = self._baking(len(index.bakings), baking, make)[0]
            keys = tuple(digest(painting.pixels) for painting in exhibit.paintings)
            for number, key in enumerate(keys):
                if key not in index.thumbnails:
                    self._png(len(index.thumbnails), key, make, number)
                    image = Image.fromarray(exhibit.paintings[number].pixels)
                    small = (
                        each for each in mipmaps(image) if math.prod(each.size) <= THUMBNAIL_PIXELS
                    )
                    index.thumbnails[key] = image.size, pixels_of(next(small))
            entries.append((baking, keys))
        return _Index(tuple(entries), index.bakings, index.thumbnails)

    def surfaces(self, number: int, key: str, make: Make) -> Surfaces:
        return self._baking(number, key, make)[1]

    def picture(self, number: int, key: str, make: Make, painting: int) -> Image.Image:
        return Image.open(io.BytesIO(self._png(number, key, make, painting).tobytes()))

    def _baking(self, number: int, key: str, make: Make) -> tuple[Baked, Surfaces]:
        def baked() -> tuple[Baked, Surfaces]:
            exhibit, setting = make()
            return bake(without_pictures(exhibit), setting)

        return self._kept(f"baked-{self._family.name}-{number}", (key, _baking_code()), baked)

    def _png(self, number: int, key: str, make: Make, painting: int) -> Pixels:
        def encoded() -> Pixels:
            file = io.BytesIO()
            Image.fromarray(make()[0].paintings[painting].pixels).save(
                file, "PNG", compress_level=1
            )
            return np.frombuffer(file.getvalue(), dtype=np.uint8)

        return self._kept(f"picture-{self._family.name}-{number}", key, encoded)

    def _kept(self, name: str, recipe: object, make: Callable[[], T]) -> T:
        """In memory where the cache cannot be written, or a frame would have to make it again."""
        made: T = (
            self._unwritten[name] if name in self._unwritten else cached(name, recipe, (), make)
        )
        if not os.access(cache_folder(), os.W_OK):
            self._unwritten[name] = made
        return made


def mipmaps(image: Image.Image, first: int = 0) -> Iterator[Image.Image]:
    """Premultiplied, so that clear pixels lend no colour to their neighbours."""
    image = image.convert("RGBa") if image.mode == "RGBA" else image
    width, height = image.size
    for level in range(first, max(width, height).bit_length()):
        size = (width >> level or 1, height >> level or 1)
        image = image.resize(size, Image.Resampling.BOX) if level else image
        yield image


def pixels_of(image: Image.Image) -> Pixels:
    """Of a mipmap, with four bytes to each."""
    return np.asarray(image.convert("RGBA") if image.mode == "RGB" else image)
