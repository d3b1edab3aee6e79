"""Laying things on a top's cloth, as it is seen from the front or the back."""

import numpy as np
from numpy.typing import ArrayLike

from avatars_hanim.cast.body import Body, on_trunk
from avatars_hanim.cast.clothes.tops import EASE
from avatars_hanim.modelling.part import Colour, Part, darker
from avatars_hanim.modelling.shapes import sheet
from character_data.easing import ramp
from character_data.rotations import Floats

FRONT, BACK = 1, -1


def on_cloth(body: Body, x: ArrayLike, y: ArrayLike, lift: ArrayLike, side: int = FRONT) -> Floats:
    cloth = EASE + 0.007 * ramp(y, 1.06, 0.98)
    points = body.trunk.facing(x, np.maximum(y, 0.88), side, cloth + np.asarray(lift))
    points[..., 1] = y
    return points


def panel(
    body: Body, rows: ArrayLike, colour: Colour, lift: float = 0.004, side: int = FRONT
) -> Part:
    """A raised piece of cloth, from rows of height and the x of its two edges."""
    outline = np.asarray(rows, dtype=float)
    heights = outline[:, 0]
    steps = np.union1d(
        heights, np.linspace(heights[0], heights[-1], 2 + int(np.ptp(heights) / 0.035))
    )
    y = np.concatenate([steps[:1] - 0.002, steps, steps[-1:] + 0.002])[:, None]
    start, end = (np.interp(y, heights, outline[:, edge]) for edge in (1, 2))
    columns = 2 + int(np.max(end - start) / 0.04)
    x = np.hstack([start - 0.002, start + (end - start) * np.linspace(0, 1, columns), end + 0.002])
    raised = np.pad(np.ones((len(steps), columns)), 1)
    grid = on_cloth(body, x, y, raised * (lift * ramp(y, 1.5, 1.36) + 0.002) - 0.002, side)
    return on_trunk(
        sheet(grid, darker(colour, 0.3 * (1 - raised) + 0.07 * ramp(y, 1.25, 0.9)), (0, 0, side))
    )
