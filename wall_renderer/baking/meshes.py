"""Regroups an exhibit into parts: what is culled, and drawn, as one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from character_data.rotations import Floats, normalised
from wall_renderer.baking.baked import MOST_LOOKS
from wall_renderer.baking.charts import Indices, row_numbers
from wall_renderer.scenery.exhibit import Copies, Exhibit, Painting, Piece
from wall_renderer.scenery.shapes import Look, Shape, faces, join

MOST_MERGED_TRIANGLES = 16_000  # beyond this a piece's copies share one mesh, and so one light map
FEW_TRIANGLES = 500  # not worth culling apart
CLUSTER_M = 16.0
_SMOOTH_COSINE = 0.9


@dataclass(frozen=True, eq=False)
class Draft:
    piece: Piece
    in_place: bool  # its one copy is at the origin, so it is lit where it stands
    painting: Painting | None = None


@dataclass(frozen=True, eq=False)
class Soup:
    """Every level of every part, as one shape. The rest has a row for each triangle."""

    shape: Shape
    parts: Indices
    levels: Indices
    foliage: NDArray[np.bool_]

    @classmethod
    def of(cls, parts: list[Draft]) -> "Soup":
        runs = [
            (shape, number, level, is_foliage)
            for number, part in enumerate(parts)
            for level, look in enumerate(part.piece.looks[:MOST_LOOKS])
            for is_foliage, shape in enumerate((look.solid, look.foliage))
            if shape and len(shape.triangles)
        ]
        counts = [len(run[0].triangles) for run in runs]
        numbers, levels, foliage = np.repeat([run[1:] for run in runs], counts, axis=0).T
        return cls(join(run[0] for run in runs), numbers, levels, foliage > 0)

    def at_corners(self, values: Floats) -> Floats:
        return values[self.shape.triangles]


def is_cut_out(painting: Painting) -> bool:
    return painting.pixels.shape[2] == 4 and bool(painting.pixels[..., 3].min() < 128)


def drafts(exhibit: Exhibit) -> list[Draft]:
    """The paintings come first, in their order."""
    painted = [
        Draft(Piece((Look(_canvas(each), within_m=each.within_m),), casts_shadow=False), True, each)
        for each in exhibit.paintings
    ]
    return [*painted, *(draft for piece in exhibit.pieces for draft in _regrouped(piece))]


def shapes_of(look: Look) -> list[Shape]:
    return [shape for shape in (look.solid, look.foliage) if shape and len(shape.triangles)]


def bounding_sphere(piece: Piece) -> tuple[Floats, float]:
    shape = join(shape for look in piece.looks for shape in shapes_of(look))
    centre = (shape.positions.min(axis=0) + shape.positions.max(axis=0)) / 2
    return centre, float(np.linalg.norm(shape.positions - centre, axis=1).max())


def placed(shape: Shape, copies: Copies) -> Shape:
    return join(
        replace(shape, positions=shape.positions * size, cards=shape.cards * (size, size, 1, 1))
        .rotated(rotation)
        .at(x, y, z)
        for (x, y, z, size), rotation in copies
    )


def _regrouped(piece: Piece) -> Iterator[Draft]:
    """Copies that stand still are merged with those near them, so that each has its own light."""
    each = max((len(s.triangles) for look in piece.looks for s in shapes_of(look)), default=0)
    count = each * len(piece.copies)
    if not count:
        return
    if piece.movement or (count > MOST_MERGED_TRIANGLES and len(piece.copies) > 1):
        yield Draft(piece, in_place=False)
        return
    positions = piece.copies[:, 0, :3]
    together = count < FEW_TRIANGLES and piece.looks[0].within_m > np.ptp(positions, axis=0).max()
    clusters = row_numbers(positions[:, ::2] // CLUSTER_M * (not together) + 0.0)
    for cluster in range(clusters.max() + 1):
        copies = piece.copies[clusters == cluster]
        spread_m = float(np.ptp(copies[:, 0, :3], axis=0).max()) / 3
        looks = tuple(
            Look(
                look.solid and placed(look.solid, copies),
                look.foliage and placed(look.foliage, copies),
                look.within_m + spread_m,
            )
            for look in piece.looks
        )
        yield Draft(Piece(looks, casts_shadow=piece.casts_shadow), in_place=True)


def _canvas(painting: Painting) -> Shape:
    """In the picture's mean colour, which is what it throws back, and smooth where it curves."""
    corners = np.asarray(painting.corners, dtype=np.float64)
    shape = faces(corners, painting.pixels[..., :3].mean(axis=(0, 1)) / 255).glowing(painting.glow)
    points = row_numbers(np.rint(shape.positions * 500))
    summed = np.zeros((points.max() + 1, 3))
    np.add.at(summed, points, shape.normals)
    smooth = normalised(summed)[points]
    gentle = (smooth * shape.normals).sum(axis=1, keepdims=True) > _SMOOTH_COSINE
    cards = np.pad(np.reshape(painting.uvs, (-1, 2)), ((0, 0), (2, 0))).astype(np.float64)
    return replace(shape, normals=np.where(gentle, smooth, shape.normals), cards=cards)
