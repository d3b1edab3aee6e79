"""Simple solids, placed by their ends, corners or middles."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from character_data.rotations import X_AXIS, Floats
from park_world.curves import Xz
from wall_renderer.palette import Colour
from wall_renderer.scenery.shapes import (
    UP,
    Paint,
    Shape,
    ball,
    blend,
    circle,
    faces,
    join,
    lathe,
    quilt,
    tube,
)


def rod(
    start: ArrayLike, end: ArrayLike, radii_m: ArrayLike, paint: Paint, sides: int = 4
) -> Shape:
    return tube(np.array([start, end]), radii_m, paint, sides)


def block(least: ArrayLike, most: ArrayLike, paint: Paint, *, underside: bool = False) -> Shape:
    """Between two corners."""
    low, high = np.asarray(least, dtype=np.float64), np.asarray(most, dtype=np.float64)
    half = np.sqrt(0.5)
    profile = [(0, 0), (half, 0), (half, 1), (0, 1)][0 if underside else 1 :]
    sides = lathe(profile[:-1], paint, 4, faceted=True)
    lid = faces(circle(4)[:-1] * half + UP, paint)
    x, _, z = (low + high) / 2
    return join([sides, lid]).stretched(*(high - low)).at(x, low[1], z)


def crate(width_m: float, height_m: float, depth_m: float, paint: Paint) -> Shape:
    """A box with no underside, standing on the origin."""
    return block((-width_m / 2, 0, -depth_m / 2), (width_m / 2, height_m, depth_m / 2), paint)


def blob(at: ArrayLike, radii_m: ArrayLike, paint: Paint, sides: int = 6) -> Shape:
    return ball(1.0, paint, sides).stretched(*np.broadcast_to(radii_m, 3)).at(*np.asarray(at))


def flat(outline: ArrayLike, paint: Paint, z: float = 0.0) -> Shape:
    """It faces +Z. All of `(corners, 2)`, anticlockwise, are in sight of the first."""
    corners = np.asarray(outline, dtype=np.float64)
    return faces(np.insert(corners, 2, z, axis=-1), paint, (0.0, 0.0, 1.0))


def cutout(outline: ArrayLike, thickness_m: float, paint: Paint) -> Shape:
    """A `flat` with a back and an edge."""
    front = flat(outline, paint, thickness_m / 2)
    back = faces(front.positions[::-1] * (1, 1, -1), paint, (0.0, 0.0, -1.0))
    rim = np.vstack([front.positions, front.positions[:1]])
    return join([front, back, faces(quilt(np.stack([rim * (1, 1, -1), rim])), paint)])


def disc(radius_m: float, height_m: float, paint: Paint, sides: int = 12) -> Shape:
    return faces(circle(sides)[:-1] * radius_m + height_m * UP, paint)


def upended(shape: Shape) -> Shape:
    """With what was its top towards +Z."""
    return shape.turned(np.pi / 2, X_AXIS)


def hoop(radius_m: float, wire_m: float, paint: Paint, sides: int = 16, round_by: int = 4) -> Shape:
    """A ring round the Y axis."""
    turns = np.linspace(-np.pi, np.pi, round_by + 1)
    profile = [(radius_m + wire_m * np.cos(turn), wire_m * np.sin(turn)) for turn in turns]
    return lathe(profile, paint, sides, smooth=True)


def slack(start: ArrayLike, end: ArrayLike, sag_m: float, points: int | Floats = 7) -> Floats:
    """Along a rope that hangs between two ends: so many points, or at these shares of the way."""
    share = (np.linspace(0, 1, points) if isinstance(points, int) else points)[:, None]
    line = np.add(start, share * np.subtract(end, start))
    return np.asarray(line - 4 * sag_m * share * (1 - share) * UP)


def crag(rng: np.random.Generator, profile: list[Xz], paint: Paint, sides: int = 6) -> Shape:
    """A rough `lathe`, with moss on what faces up."""
    rings = np.array(profile)
    points = rings[:, :1, None] * circle(sides) + rings[:, 1:, None] * UP
    jitter = rng.normal(0, 0.1, points.shape) * rings[:, :1, None]
    jitter[:, -1] = jitter[:, 0]
    patches = quilt(points + jitter)
    rock = join(faces(patches[:, :, half], paint) for half in ([0, 1, 2], [0, 2, 3]))
    mossy = blend(rock.colours, Colour.GRASS_DRY, 2.2 * (rock.normals[:, 1] - 0.68))
    mossy *= rng.uniform(0.93, 1.05, (len(mossy) // 3, 1)).repeat(3, axis=0)
    return replace(rock, colours=mossy)


def swaying(shape: Shape, sway: ArrayLike) -> Shape:
    return replace(shape, sway=np.clip(np.broadcast_to(sway, len(shape.positions)), 0.0, 1.0))


def graded(shape: Shape, low: Paint, high: Paint) -> Shape:
    """Painted from one colour at its foot to another at its top."""
    heights_m = shape.positions[:, 1]
    return replace(
        shape, colours=blend(low, high, (heights_m - heights_m.min()) / np.ptp(heights_m))
    )


def smoothed(points: ArrayLike, times: int = 1) -> Floats:
    """A line of `(points, n)` with its corners cut off. Its ends stay."""
    line = np.asarray(points, dtype=np.float64)
    for _ in range(times):
        cuts = np.stack([3 * line[:-1] + line[1:], line[:-1] + 3 * line[1:]], axis=1) / 4
        line = np.vstack([line[:1], cuts.reshape(-1, line.shape[1])[1:-1], line[-1:]])
    return line


def limb(joints: ArrayLike, paint: Paint, sides: int = 5, smoothing: int = 0) -> Shape:
    """A tube through rows of x, y, z and radius."""
    line = smoothed(joints, smoothing)
    return tube(line[:, :3], line[:, 3], paint, sides)


def both_sides(shape: Shape) -> Shape:
    """With its mirror image across x = 0."""
    image = shape.stretched(-1, 1, 1)
    return join([shape, replace(image, triangles=image.triangles[:, ::-1])])


def sized(shape: Shape, size: float) -> Shape:
    return shape.stretched(size, size, size)


def put(shape: Shape, xz: Xz, heading_rad: float = 0.0, height_m: float = 0.0) -> Shape:
    return shape.turned(heading_rad).at(xz[0], height_m, xz[1])
