"""Bridges in three styles: stone arches, a red timber bow and a boardwalk."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from character_data.rotations import Floats
from park_world.land import WATER_LEVEL_M, Bridge
from park_world.park import Park
from park_world.paths import distances_along_m, edges
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Exhibit
from wall_renderer.scenery.parts.building.masonry import moulded, rail
from wall_renderer.scenery.parts.country.garden import climber, paper_lantern, storm_lantern
from wall_renderer.scenery.parts.materials import rustic
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import rod, slack
from wall_renderer.scenery.parts.modelling.mounting import painted, with_uvs
from wall_renderer.scenery.shapes import UP, Shape, faces, join, lathe, quilt, tube

RAIL_M = 1.05
_LIFT_M = 0.04  # of the deck, so that the ground at its ends does not show through
_CLEAR_OF_PATHS_M = 1.5
_LOWEST_ARCH_M = 3.0  # from the water to the deck
_LONGEST_BOW_M = 28.0  # over water
_BOW_M = 40.0
_COARSE_M = 7.0  # between the corners of its far look
_STRETCH_M = 35.0  # a longer bridge keeps its detail further from its middle


@dataclass(frozen=True, eq=False)
class _Span:
    park: Park
    bridge: Bridge

    @property
    def length_m(self) -> float:
        return float(distances_along_m(self.bridge.middle[:, ::2])[-1])

    def at(self, along_m: Floats, out_m: float = 0.0, side: int = 0) -> Floats:
        """Points on the deck's middle, or this far outside its left edge (1) or its right (-1)."""
        middle = self.bridge.middle
        line = edges(middle, side * (self.bridge.half_width_m + out_m))[0]
        known_m = distances_along_m(middle[:, ::2])
        return np.stack([np.interp(along_m, known_m, axis) for axis in line.T], axis=-1)

    def every(self, apart_m: float) -> Floats:
        return np.linspace(0, self.length_m, max(round(self.length_m / apart_m), 1) + 1)

    def ground_m(self, points: Floats) -> Floats:
        return np.asarray(self.park.land.heights.at(points[..., 0], points[..., 2]))

    def over_path(self, along_m: Floats) -> NDArray[np.bool_]:
        """Whether a pier there would stand in the way of riders below."""
        below = np.concatenate([path.points for path in self.park.land.paths.paths])
        reach_m = max(path.half_width_m for path in self.park.land.paths.paths) + _CLEAR_OF_PATHS_M
        feet = np.stack([self.at(along_m, 0.3, side) for side in (-1, 0, 1)])
        below = below[np.abs(below - feet[1].mean(axis=0)).max(axis=1) < self.length_m]
        offsets = feet[:, :, None] - below
        near = np.hypot(offsets[..., 0], offsets[..., 2]) < reach_m
        return np.asarray((near & (offsets[..., 1] > 2.0)).any(axis=(0, 2)))

    def piers(self, apart_m: float) -> Floats:
        """How far along each stands. There is one at each end."""
        along_m = self.every(apart_m)
        blocked = self.over_path(along_m)
        blocked[[0, -1]] = False
        return np.asarray(along_m[~blocked])


def _deck(scene: Diorama, span: _Span, pattern: rustic.Pattern, out_m: float) -> None:
    """Its boards or stones follow the curve."""
    along_m = distances_along_m(span.bridge.middle[:, ::2])
    rims = np.stack([span.at(along_m, out_m, side) for side in (1, -1)], axis=1) + _LIFT_M * UP
    across_m = 2 * (span.bridge.half_width_m + out_m)
    uvs = np.stack(np.broadcast_arrays([0, across_m], along_m[:, None]), axis=2) / pattern.side_m
    deck = faces(quilt(rims), pattern.colour)
    scene.afar(deck)
    scene.paint(
        painted(
            pattern.pixels,
            with_uvs(deck, quilt(uvs).reshape(-1, 2)),
            within_m=_STRETCH_M + span.length_m,
        )
    )


def _sides(span: _Span, along_m: Floats, out_m: float = 0.0) -> list[Floats]:
    """Both edges, each running so that a `moulded` profile faces away from the deck."""
    return [span.at(along_m, out_m, side)[::-side] for side in (1, -1)]


def _underside(span: _Span, along_m: Floats, heights_m: ArrayLike, out_m: float) -> Floats:
    rims = np.stack([span.at(along_m, out_m, side) for side in (-1, 1)], axis=1)
    rims[..., 1] = np.reshape(heights_m, (-1, 1))
    return rims


def _stone(scene: Diorama, span: _Span) -> None:
    stones, out_m = rustic.rubble(Colour.SAND), 0.35
    _deck(scene, span, rustic.flagstones(Colour.SAND, 3.0), 0.0)
    piers_m = span.piers(11.0)
    for start_m, end_m in pairwise(piers_m):
        turns = np.linspace(0, np.pi, 11)
        curve_m = (start_m + end_m) / 2 - np.cos(turns) * ((end_m - start_m) / 2 - 0.7)
        along_m = np.concatenate([[start_m], curve_m, [end_m]])
        deck = span.at(along_m)
        foot_m = max(float(span.ground_m(deck).min()), WATER_LEVEL_M) - 0.6
        rise = np.concatenate([[0], np.abs(np.sin(turns)) ** 0.7, [0]])
        soffit_m = foot_m + rise * np.maximum(deck[:, 1] - 0.45 - foot_m, 0)
        under = _underside(span, along_m, soffit_m, out_m)
        scene.clad(stones, faces(quilt(under), Colour.STONE))
        for side, low in ((-1, under[:, 0]), (1, under[:, 1])):
            high = span.at(along_m, out_m, side)
            scene.clad(stones, faces(quilt(np.stack([low, high])[:, ::-side]), Colour.STONE))
            scene.trim(tube(low[1:-1], 0.22, Colour.CREAM, 4))
    for edge in _sides(span, span.every(_COARSE_M)):
        scene.afar(moulded(edge, [(out_m, -0.1), (out_m, 0.9)], stones.colour).two_sided())
    for edge in _sides(span, span.every(2.5)):
        faces_m = ([(out_m, 0), (out_m, 0.8)], [(-0.08, 0.8), (-0.08, 0)])
        scene.clad(stones, *(moulded(edge, face, Colour.STONE) for face in faces_m), trim=True)
        scene.trim(
            moulded(
                edge,
                [(0.42, 0.76), (0.42, 0.88), (0.14, 0.95), (-0.13, 0.88), (-0.13, 0.76)],
                Colour.CREAM,
            )
        )
    for edge in _sides(span, piers_m, 0.4):
        for top, ground_m in zip(edge, span.ground_m(edge), strict=True):
            drop_m = min(max(ground_m, WATER_LEVEL_M) - 0.8 - top[1], -0.5)
            pier = lathe([(0.8, drop_m), (0.52, -0.1), (0.52, 1.15)], Colour.STONE, 6, faceted=True)
            cap = lathe([(0.62, 1.1), (0.62, 1.25), (0.0, 1.45)], Colour.CREAM, 6, faceted=True)
            scene.clad(stones, pier.at(*top), trim=True)
            scene.afar(rod(top + drop_m * UP, top + 2.6 * UP, (0.9, 0.1), stones.colour, 3))
            scene.trim(cap.at(*top), rod(top + UP, top + 2.6 * UP, (0.09, 0.04), Colour.IRON))
            storm_lantern(scene, top + 2.6 * UP, 9.0, 1.2)
    for edge in _sides(span, span.every(0.5), 0.4):
        for first in scene.rng.integers(0, len(edge) - 4, len(piers_m) // 2 + 1):
            scene.trim(climber(scene.rng, edge[first : first + 5] + 0.8 * UP, 0.36, Colour.BLOSSOM))


def _band(edge: Floats, height_m: float, paint: Colour) -> Shape:
    return moulded(edge, [(0, height_m), (0, height_m + 0.14)], paint).two_sided()


def _trestles(
    scene: Diorama, span: _Span, apart_m: float, paint: Colour, radius_m: float, handrail: Colour
) -> None:
    along_m = span.every(2.5)
    beams = [
        moulded(edge, [(0.12, -0.4), (0.12, 0.1), (-0.08, 0.1), (-0.08, 0)], paint)
        for edge in _sides(span, along_m)
    ]
    under = _underside(span, along_m, span.at(along_m)[:, 1] - 0.4, 0.12)
    scene.trim(*beams, faces(quilt(under), Colour.BARK))
    for edge in _sides(span, span.every(_COARSE_M)):
        scene.afar(
            moulded(edge, [(0.12, -0.4), (0.12, 0.1)], paint), _band(edge, RAIL_M - 0.1, handrail)
        )
    piers_m = span.piers(apart_m)
    for tops in np.stack([span.at(piers_m, -0.1, side) for side in (1, -1)], axis=1) - 0.3 * UP:
        feet = tops.copy()
        feet[:, 1] = np.maximum(span.ground_m(tops), WATER_LEVEL_M) - 0.8
        scene.add(
            *(rod(foot, top, radius_m, paint, 4) for foot, top in zip(feet, tops, strict=True))
        )
        scene.trim(rod(feet[0], tops[1], 0.08, paint, 3), rod(feet[1], tops[0], 0.08, paint, 3))


def _posts(points: Floats, shape: Shape) -> Shape:
    return join(shape.at(*point) for point in points)


def _bow(scene: Diorama, span: _Span) -> None:
    red = Colour.CORAL
    _deck(scene, span, rustic.boards(Colour.WOOD), 0.0)
    _trestles(scene, span, _BOW_M, red, 0.35, red)
    post = rod((0, 0, 0), (0, RAIL_M + 0.1, 0), 0.09, red)
    knob = lathe([(0.05, 0), (0.11, 0.1), (0, 0.28)], Colour.GOLD, 4).at(y=RAIL_M + 0.1)
    for edge in _sides(span, span.every(2.5)):
        scene.trim(rail(edge + (RAIL_M - 0.1) * UP, 0.13, 0.1, red))
        scene.trim(_posts(edge, join([post, knob])), tube(edge + 0.5 * UP, 0.045, red, 3))
    shares = np.linspace(0, 1, 13)
    for start_m, end_m in pairwise(span.piers(_BOW_M)):
        heights_m = (max(0.19 * (end_m - start_m), 4.6) * 4 * shares * (1 - shares))[:, None]
        feet = _sides(span, start_m + shares * (end_m - start_m), 0.15)
        left, right = feet[0][::-1] + heights_m * UP, feet[1] + heights_m * UP
        scene.trim(tube(left, 0.24, red, 4), tube(right, 0.24, red, 4))
        scene.afar(tube(left[::2], 0.28, red, 3), tube(right[::2], 0.28, red, 3))
        for edge in feet:
            scene.trim(
                *(
                    rod(edge[n], edge[n] + heights_m[n] * UP, 0.04, Colour.GOLD, 3)
                    for n in range(2, 11)
                )
            )
        for n in (4, 6, 8):
            hooks = np.linspace(left[n], right[n], 5)[[1, 3]] - 0.1 * UP
            scene.trim(
                rod(left[n], right[n], 0.13, red), _posts(hooks, paper_lantern(0.28, Colour.AMBER))
            )
            scene.light(hooks.mean(axis=0) - 0.5 * UP, 11.0, power=1.2)


def _boardwalk(scene: Diorama, span: _Span) -> None:
    _deck(scene, span, rustic.boards(Colour.WOOD), 0.0)
    _trestles(scene, span, 5.0, Colour.WOOD, 0.19, Colour.TEAL)
    post = lathe(
        [(0.11, 0), (0.11, RAIL_M + 0.1), (0, RAIL_M + 0.2)], Colour.CREAM, 4, faceted=True
    )
    for number, edge in enumerate(_sides(span, span.every(2.5))):
        scene.trim(rail(edge + (RAIL_M - 0.1) * UP, 0.16, 0.08, Colour.TEAL))
        ropes = (
            tube(slack(a, b, 0.22, 4) + 0.7 * UP, 0.03, Colour.SAND, 3) for a, b in pairwise(edge)
        )
        scene.trim(_posts(edge, post), *ropes)
        for foot in edge[number::5]:
            scene.add(rod(foot, foot + 2.7 * UP, 0.07, Colour.CREAM))
            storm_lantern(scene, foot + 2.7 * UP, 9.0, 1.2)


def _style(span: _Span) -> Callable[[Diorama, _Span], None]:
    along_m = span.every(1.0)
    if span.over_path(along_m).any() or span.length_m < _LONGEST_BOW_M:
        return _bow
    deck = span.at(along_m)
    headroom_m = (deck[:, 1] - np.maximum(span.ground_m(deck), WATER_LEVEL_M)).max()
    return _stone if headroom_m > _LOWEST_ARCH_M else _boardwalk


def bridge_exhibit(park: Park, bridge: Bridge) -> Exhibit:
    """In the park's coordinates."""
    span = _Span(park, bridge)
    scene = Diorama(f"{span.length_m:.0f}", near_m=_STRETCH_M + span.length_m / 2, far_m=450.0)
    _style(span)(scene, span)
    return scene.exhibit()
