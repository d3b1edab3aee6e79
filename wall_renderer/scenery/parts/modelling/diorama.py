"""Gathers the parts of an exhibit as they are modelled, by how far away each is worth drawing."""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from character_data.rotations import normalised
from park_world.things import Xyz, as_xyz
from wall_renderer.palette import Rgb
from wall_renderer.scenery.exhibit import (
    LAMPLIGHT,
    Copies,
    Exhibit,
    Jets,
    Light,
    Movement,
    Painting,
    Piece,
    copies_at,
)
from wall_renderer.scenery.parts.materials.rustic import Pattern
from wall_renderer.scenery.shapes import Look, Shape, join
from wall_renderer.scenery.sketch import Picture

T = TypeVar("T")
_REMOTE = 2.2  # times its near range: beyond that, what is small is left out
_SMALL_M2 = 0.16
_MOVERS_FROM = 50.0  # times their size
_PAVING = 1.4  # times its near range, so that paving lasts until the far look takes over


class Diorama:
    """Shapes of leaf cards may be given wherever solid ones are."""

    def __init__(self, name: str, near_m: float = 58.0, far_m: float = 450.0) -> None:
        """The same name makes the same chance choices."""
        self.rng = np.random.default_rng(zlib.crc32(name.encode()))
        self._near_m, self._far_m = near_m, far_m
        self._near: list[Shape] = []
        self._far: list[Shape] = []
        self._remote: list[Shape] = []
        self._clad: dict[Pattern, list[Shape]] = defaultdict(list)
        self._pieces: list[Piece] = []
        self._paintings: list[Painting] = []
        self._lights: list[Light] = []
        self._jets: list[Jets] = []

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self.rng.integers(len(choices)))]

    def add(self, *shapes: Shape) -> None:
        """What makes its outline."""
        self._near += shapes
        self._far += shapes

    def trim(self, *shapes: Shape) -> None:
        """What shows only from near by."""
        self._near += shapes

    def afar(self, *shapes: Shape) -> None:
        """What stands in for trim at a distance."""
        self._far += shapes

    def remote(self, *shapes: Shape) -> None:
        """If there is any, this is all that stands still when it is furthest away."""
        self._remote += shapes

    def clad(self, pattern: Pattern, *shapes: Shape, trim: bool = False) -> None:
        whole = join(shapes)
        self._clad[pattern].append(whole)
        (self.trim if trim else self.add)(pattern.plain(whole))

    def pave(self, pattern: Pattern, *shapes: Shape) -> None:
        """Like `clad`, but cheaper to draw, and it casts no shadow: for floors, and indoors."""
        whole = join(shapes)
        self.paint(pattern.on(whole, _PAVING * self._near_m))
        self.afar(pattern.plain(whole))

    def paint(self, painting: Painting) -> None:
        self._paintings.append(painting)

    def hang(self, picture: Picture, *shapes: Shape, glow: float = 0.0) -> None:
        """A picture on each of these oblongs, whose corners run from its bottom left."""
        whole = join(shapes)
        uvs = np.resize([(0.0, 1.0), (1.0, 1.0), (1.0, 0.0), (0.0, 0.0)], (len(whole.positions), 2))
        corners = whole.positions[whole.triangles]
        self._paintings.append(Painting(picture, corners, uvs[whole.triangles], glow, self._near_m))

    def light(
        self, at: ArrayLike, reach_m: float = 8.0, colour: Rgb = LAMPLIGHT, power: float = 1.0
    ) -> None:
        self._lights.append(Light(as_xyz(at), reach_m, as_xyz(np.multiply(colour, power))))

    def spray(self, jets: Jets) -> None:
        self._jets.append(jets)

    def include(self, exhibit: Exhibit) -> None:
        """Something whose looks are ready made."""
        self._pieces += exhibit.pieces
        self._paintings += exhibit.paintings
        self._lights += exhibit.lights
        self._jets += exhibit.jets

    def repeat(
        self,
        shape: Shape,
        copies: Copies,
        movement: Movement | None = None,
        *,
        trim: bool = False,
        at_least_m: float = 0.0,
    ) -> None:
        size_m = np.ptp(shape.positions, axis=0).max()
        within_m = (
            self._near_m if trim else np.clip(_MOVERS_FROM * size_m, self._near_m, self._far_m)
        )
        self._pieces.append(
            Piece(
                (_look(shape, float(max(within_m, at_least_m))),),
                copies,
                movement,
                casts_shadow=movement is None,
            )
        )

    def spin(
        self, shape: Shape, at: ArrayLike, axis: Xyz, rad_s: float, *, trim: bool = False
    ) -> None:
        self.repeat(shape, copies_at(at), Movement(axis, rad_s), trim=trim)

    def hop(self, shape: Shape, copies: Copies, height_m: float, period_s: float) -> None:
        self.repeat(shape, copies, Movement(bob_m=height_m, bob_s=period_s))

    def wobble(
        self, shape: Shape, at: ArrayLike, axis: ArrayLike, angle_rad: float, period_s: float
    ) -> None:
        """The shape leans round and round, by this angle, away from an axis through its origin."""
        own = normalised(axis)
        aside = normalised(np.cross(own, (0.31, 0.53, 0.79)))
        tilted, rad_s = as_xyz(normalised(own + np.tan(angle_rad) * aside)), 2 * np.pi / period_s
        self.repeat(shape, copies_at(at), Movement(as_xyz(own), -rad_s, as_xyz(at), tilted, rad_s))

    def _distant(self, whole: Shape) -> tuple[Look, ...]:
        middle = _look(whole, min(_REMOTE * self._near_m, self._far_m))
        first, second, third = whole.positions[whole.triangles].swapaxes(0, 1)
        areas_m2 = np.linalg.norm(np.cross(second - first, third - first), axis=1) / 2
        large = whole.triangles[(areas_m2 > _SMALL_M2) | _is_card(whole)]
        if middle.within_m == self._far_m or not len(large):
            return (middle,)
        return middle, _look(replace(whole, triangles=large), self._far_m)

    def exhibit(self) -> Exhibit:
        far = self._distant(join(self._far)) if self._far else ()
        if self._remote:
            far = (far[0], _look(join(self._remote), self._far_m))
        looks = (_look(join(self._near), self._near_m), *far)
        patterns = (each.on(join(on), self._near_m) for each, on in self._clad.items())
        pieces = (Piece(looks), *self._pieces)
        return Exhibit(
            pieces, (*patterns, *self._paintings), tuple(self._lights), tuple(self._jets)
        )


def _is_card(whole: Shape) -> NDArray[np.bool_]:
    return np.asarray(whole.cards[whole.triangles].any(axis=(1, 2)))


def _look(whole: Shape, within_m: float) -> Look:
    is_card = _is_card(whole)
    return Look(
        _part(whole, whole.triangles[~is_card]), _part(whole, whole.triangles[is_card]), within_m
    )


def _part(whole: Shape, triangles: ArrayLike) -> Shape | None:
    kept, corners = np.unique(triangles, return_inverse=True)
    if not len(kept):
        return None
    columns = (whole.positions, whole.normals, whole.colours, whole.sway, whole.cards)
    positions, normals, colours, sway, cards = (each[kept] for each in columns)
    return Shape(positions, normals, colours, sway, cards, corners.reshape(-1, 3), whole.glow[kept])
