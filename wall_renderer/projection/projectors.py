"""What each projector shows, and how it is warped and blended. Geometry alone.

Rectangles and points are shares of a width and a height, counted from the top left.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from character_data.rotations import Floats
from wall_renderer.gpu.api import WallError
from wall_renderer.gpu.textures import Size

Shares = tuple[float, float, float, float]  # left, top, right, bottom
Corners = tuple[tuple[float, float], ...]  # top left, top right, bottom right, bottom left
Box = tuple[int, int, int, int]  # left, top, width and height, in pixels
WHOLE: Shares = (0.0, 0.0, 1.0, 1.0)
SQUARE: Corners = ((0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0))
LARGEST_VIEW_PX = 8192


@dataclass(frozen=True)
class Projector:
    view: Shares = WHOLE  # of the wall's one picture
    display: int | None = None  # from 1; with none, it has a region of the wall's window
    region: Shares = WHOLE  # of that display or window
    corners: Corners = SQUARE  # where in its region those of its view land
    gamma: float = 2.2

    def __post_init__(self) -> None:
        try:
            checked_shares(self.view), checked_shares(self.region), checked_corners(self.corners)
        except ValueError as error:
            raise WallError(f"a projector's view, region or corners {error}") from None


def checked_shares(shares: Sequence[float]) -> Shares:
    left, top, right, bottom = shares
    if not (0 <= left <= right - 0.01 <= 0.99 + 1e-9 and 0 <= top <= bottom - 0.01 <= 0.99 + 1e-9):
        raise ValueError("must be [left, top, right, bottom] from 0 to 1, with some room between")
    return left, top, right, bottom


def checked_corners(corners: Sequence[Sequence[float]]) -> Corners:
    sides = np.roll(corners, -1, axis=0) - corners
    turns = sides[:, 0] * np.roll(sides[:, 1], -1) - sides[:, 1] * np.roll(sides[:, 0], -1)
    # Either way round will do: a projector behind the screen needs a mirror image.
    if len(turns) != 4 or not (turns.min() > 1e-3 or turns.max() < -1e-3):
        raise ValueError(
            "must go round a shape with no dent or twist: "
            "top left, top right, bottom right, bottom left"
        )
    return tuple((x, y) for x, y in corners)


def uncovered(projectors: Sequence[Projector]) -> tuple[float, float] | None:
    """A point of the view that no projector shows."""
    views = np.array([projector.view for projector in projectors])
    xs, ys = (np.unique([0.0, 1.0, *views[:, axis::2].flat]) for axis in (0, 1))
    for x in (xs[:-1] + xs[1:]) / 2:
        for y in (ys[:-1] + ys[1:]) / 2:
            if not ((views[:, :2] < (x, y)) & (views[:, 2:] > (x, y))).all(axis=1).any():
                return float(x), float(y)
    return None


def homography(corners: Corners) -> Floats:
    """`(3, 3)`, from the unit square to these corners. Straight lines stay straight."""
    rows = []
    for (u, v), (x, y) in zip(SQUARE, corners, strict=True):
        rows += [(u, v, 1, 0, 0, 0, -u * x, -v * x), (0, 0, 0, u, v, 1, -u * y, -v * y)]
    return np.append(np.linalg.solve(rows, np.ravel(corners)), 1.0).reshape(3, 3)


def light_share(projectors: Sequence[Projector], number: int, x: Floats, y: Floats) -> Floats:
    """How much of the light at points of the view comes from one projector. All add up to 1."""
    claims = [_claim(projector.view, x, y) for projector in projectors]
    return np.asarray(claims[number] / np.maximum(np.sum(claims, axis=0), 1e-30))


def _claim(view: Shares, x: Floats, y: Floats) -> Floats:
    """It dies away towards each edge that is not the wall's own, and without a crease."""
    left, top, right, bottom = view
    claim = np.ones(np.broadcast(x, y).shape)
    for inside, inner in (
        (x - left, left),
        (y - top, top),
        (right - x, 1 - right),
        (bottom - y, 1 - bottom),
    ):
        if inner > 0:
            claim *= np.maximum(inside, 0.0) ** 2
    return claim


def spanning(boxes: Sequence[Box]) -> Box:
    left, top = (min(box[axis] for box in boxes) for axis in (0, 1))
    right, bottom = (max(box[axis] + box[axis + 2] for box in boxes) for axis in (0, 1))
    return left, top, right - left, bottom - top


def part_of(box: Box, shares: Shares) -> Box:
    left, top, right, bottom = (
        box[side % 2] + round(share * box[2 + side % 2]) for side, share in enumerate(shares)
    )
    return left, top, max(right - left, 1), max(bottom - top, 1)


def view_size(projectors: Sequence[Projector], boxes: Sequence[Box]) -> Size:
    """Of the one picture, so that each projector has a pixel of it for each of its own."""
    views = np.array([projector.view for projector in projectors])
    size = (np.array(boxes)[:, 2:] / (views[:, 2:] - views[:, :2])).max(axis=0)
    width, height = np.maximum(np.round(size * min(LARGEST_VIEW_PX / size.max(), 1.0)), 1).tolist()
    return int(width), int(height)
