"""The ground under each body, and the walls beside it, as MuJoCo's geoms."""

import numpy as np

from character_data.rotations import Floats
from park_director.physics.pool import WALLS, Pool
from park_world import PARK_LOCALE
from park_world.land import WATER_LEVEL_M
from park_world.plans.plan import STEP_M
from park_world.solids.locale import Locale

FLOATS_M = 0.15  # Water carries a body, this deep.
UPWARD = (0.5**0.5, -(0.5**0.5), 0.0, 0.0)  # turns a geom's +Z to +Y
_FEELER_M = 0.15
_FEELERS = _FEELER_M * np.array([(0, 0, 0), (1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1)])
_FOUND_ABOVE_M = 0.1  # its centre: a higher floor is overhead
_KERB_M = 0.02  # the most that a step lifts it at once
_WALL_LIMITS_M = 500.0


def lay_ground(
    pool: Pool, planes: list[int], locale: Locale, centres: Floats, before_m: Floats
) -> Floats:
    """Gives the heights. `before_m` are the last ones, or NaN."""
    points = centres[:, None] + _FEELERS
    points[..., 1] = (np.fmax(centres[:, 1], before_m) + _FOUND_ABOVE_M - STEP_M)[:, None]
    heights_m = locale.ground_m(points)
    if locale.name == PARK_LOCALE:
        heights_m = np.maximum(heights_m, WATER_LEVEL_M - FLOATS_M)
    else:  # Where there is no floor, the last one goes on.
        void = (heights_m == points[..., 1]) & ~np.isnan(before_m)[:, None]
        heights_m = np.where(void, before_m[:, None], heights_m)
    here_m = heights_m[:, 0]
    ahead = (heights_m[:, 1::2] - here_m[:, None]) / _FEELER_M
    behind = (here_m[:, None] - heights_m[:, 2::2]) / _FEELER_M
    rises = np.where(np.abs(ahead) < np.abs(behind), ahead, behind)  # An edge is no slope.
    last = pool.model.geom_pos[planes]
    # The last plane's height here, if it was this body's, keeps a kerb from flinging it.
    is_own = last[:, 1] == before_m
    carried_m = before_m + ((centres - last)[:, ::2] * rises).sum(axis=1)
    is_near = is_own & (centres[:, 1] < here_m + 1.2)
    here_m = np.where(is_near, np.minimum(here_m, carried_m + _KERB_M), here_m)
    # The shortest turn from +Z to the normal.
    slant = np.sqrt(1 + (rises * rises).sum(axis=1))
    turns = np.column_stack([slant - rises[:, 1], -np.ones(len(slant)), -rises[:, 0], 0 * slant])
    pool.model.geom_quat[planes] = turns / np.linalg.norm(turns, axis=1, keepdims=True)
    pool.model.geom_pos[planes] = np.column_stack([centres[:, 0], here_m, centres[:, 2]])
    return here_m


def raise_walls(pool: Pool, walls: Floats) -> None:
    """`(walls, 7)`, nearest first, as `Locale.walls_near` gives them."""
    model = pool.model
    model.geom_contype[: 2 * WALLS] = 0
    if not len(walls):
        return
    runs = walls[:, 2:4] - walls[:, :2]
    lengths_m = np.hypot(*runs.T)
    low_m, high_m = walls[:, 5:].clip(-_WALL_LIMITS_M, _WALL_LIMITS_M).T
    middles = np.insert(walls[:, :2] + runs / 2, 1, (low_m + high_m) / 2, axis=1)
    radii_m, halves_m = walls[:, 4], (high_m - low_m) / 2
    bars, posts = (np.flatnonzero(each)[:WALLS] for each in (lengths_m > 0.01, lengths_m <= 0.01))
    half_rad = np.arctan2(*runs[bars].T) / 2
    boxes, cylinders = slice(len(bars)), slice(WALLS, WALLS + len(posts))
    model.geom_quat[boxes] = np.column_stack(
        [np.cos(half_rad), 0 * half_rad, np.sin(half_rad), 0 * half_rad]
    )
    model.geom_size[boxes] = np.column_stack([radii_m, halves_m, lengths_m / 2 + radii_m])[bars]
    model.geom_quat[cylinders] = UPWARD
    model.geom_size[cylinders] = np.column_stack([radii_m, halves_m, radii_m])[posts]
    for geoms, rows in ((boxes, bars), (cylinders, posts)):
        model.geom_pos[geoms], model.geom_contype[geoms] = middles[rows], 2
        model.geom_rbound[geoms] = np.linalg.norm(model.geom_size[geoms], axis=1)
