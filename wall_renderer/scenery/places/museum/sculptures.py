"""The museum's statues. Each stands on the origin and faces +Z."""

import numpy as np

from character_data.rotations import X_AXIS, Z_AXIS, normalised
from wall_renderer.palette import Colour
from wall_renderer.scenery.parts.fittings.festive import BULB
from wall_renderer.scenery.shapes import (
    Paint,
    Shape,
    arch,
    ball,
    circle,
    faces,
    join,
    lathe,
    quilt,
    shaded,
    tube,
)


def torchbearer(paint: Paint) -> Shape:
    """A winged figure in a long robe, who holds up a light."""
    robe = [
        (0.36, 0),
        (0.25, 0.5),
        (0.25, 1.0),
        (0.15, 1.25),
        (0.25, 1.58),
        (0.07, 1.7),
        (0.06, 1.85),
    ]
    raised = [(-0.2, 1.55, 0), (-0.38, 1.85, 0.08), (-0.36, 2.25, 0.12)]
    lowered = [(0.3, 0.95, 0.25), (0.34, 1.25, 0.02), (0.2, 1.58, 0)]
    wing = np.array(
        [
            (0.05, 1.5, -0.1),
            (0.3, 0.9, -0.35),
            (0.75, 1.5, -0.5),
            (0.95, 2.35, -0.55),
            (0.35, 1.95, -0.25),
        ]
    )
    return join(
        [
            lathe(robe, [paint, shaded(paint, 0.14)], 8, smooth=True).stretched(1, 1, 0.8),
            ball(0.135, paint, 6).at(y=1.92),
            *(tube(arm, 0.06, paint, 4) for arm in (raised, lowered)),
            faces([wing, wing * (-1, 1, 1)], paint).two_sided(),
            lathe([(0, 2.2), (0.14, 2.42), (0, 2.8)], BULB, 5).glowing().at(-0.36, 0, 0.12),
        ]
    )


def bust(paint: Paint) -> Shape:
    """Crowned with laurel."""
    chest = [(0.2, 0), (0.1, 0.14), (0.36, 0.3), (0.5, 0.6), (0.14, 0.75), (0.13, 0.95)]
    leaf = ball(0.06, Colour.GOLD, 4).stretched(1.5, 0.8, 0.6).at(0, 1.24, 0.23)
    return join(
        [
            lathe(chest, paint, 10, smooth=True).stretched(1, 1, 0.65),
            ball(0.24, paint, 10).stretched(0.92, 1.2, 1).at(0, 1.1, 0.02),
            lathe([(0, 1.0), (0.06, 1.02), (0, 1.2)], paint, 4, faceted=True).at(z=0.26),
            ball(0.03, shaded(paint, 0.5), 4).at(0, 1.14, 0.22).pair(0.09),
            leaf.around(9),
        ]
    )


def amphora(paint: Paint) -> Shape:
    bands = (
        ([(0.25, 0), (0.1, 0.12), (0.36, 0.5)], Colour.INK),
        ([(0.36, 0.5), (0.48, 0.8), (0.46, 1.0)], paint),
        ([(0.46, 1.0), (0.17, 1.22), (0.15, 1.5), (0.26, 1.6), (0, 1.5)], Colour.INK),
    )
    handle = tube(arch(0.2, 0.22, 5), 0.035, paint, 4).turned(-1.1, Z_AXIS).at(0.25, 1.3)
    lozenge = faces(
        [(0, 0.62, 0.42), (0.1, 0.8, 0.48), (0, 0.98, 0.47), (-0.1, 0.8, 0.48)], Colour.CREAM
    )
    body = [lathe(profile, colour, 12, smooth=True) for profile, colour in bands]
    return join([*body, handle.around(2), lozenge.around(12)])


def knot(paint: Paint) -> Shape:
    """A trefoil, balanced on one of its loops."""
    turn = np.linspace(0, 2 * np.pi, 49)
    path = np.column_stack(
        [
            np.sin(turn) + 2 * np.sin(2 * turn),
            np.cos(turn) - 2 * np.cos(2 * turn),
            -np.sin(3 * turn),
        ]
    )
    ahead = normalised(np.gradient(path, axis=0))
    ahead[0] = ahead[-1] = normalised(ahead[0] + ahead[-1])
    across = normalised(np.cross(ahead, Z_AXIS))
    x, _, z = circle(6).T[:, None, :, None]
    outward = x * across[:, None] + z * np.cross(across, ahead)[:, None]
    loops = faces(quilt(path[:, None] + 0.45 * outward), paint, quilt(outward))
    return loops.stretched(0.3, 0.3, 0.3).at(y=1.0)


def globe(paint: Paint) -> Shape:
    """An armillary sphere."""
    hoop = lathe([(0.75, -0.05), (0.75, 0.05)], paint, 14).two_sided()
    hoops = [hoop, hoop.turned(0.5, X_AXIS), hoop.turned(np.pi / 2, X_AXIS).around(3)]
    axle = tube([(0, -0.95, 0), (0, 0.95, 0)], 0.025, paint, 3)
    sphere = join([*hoops, axle, ball(0.24, Colour.SKY_HIGH)]).turned(0.4, Z_AXIS).at(y=1.1)
    return join([sphere, lathe([(0.3, 0), (0.05, 0.15), (0.05, 0.36)], paint, 6)])
