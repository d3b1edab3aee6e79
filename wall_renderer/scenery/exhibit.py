"""How a plan looks, outside or in. It is plain data, in the plan's own coordinates."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray

from character_data.rotations import Y_AXIS, Floats, from_axis_angle
from park_world.things import Xyz
from wall_renderer.palette import Rgb
from wall_renderer.scenery.shapes import Look

Copies = Floats  # (copies, 2, 4): x, y, z and size, then a rotation
LAMPLIGHT: Rgb = (1.0, 0.72, 0.38)


def copies_at(positions: ArrayLike, headings_rad: ArrayLike = 0, sizes: ArrayLike = 1) -> Copies:
    points = np.reshape(np.asarray(positions, dtype=np.float64), (-1, 3))
    turns = from_axis_angle(Y_AXIS, np.broadcast_to(headings_rad, len(points)))
    return np.stack([np.column_stack([points, np.broadcast_to(sizes, len(points))]), turns], axis=1)


@dataclass(frozen=True)
class Movement:
    """Each copy spins about its own axis, is carried round the orbit's, and bobs up and down."""

    spin_axis: Xyz = (0.0, 1.0, 0.0)
    spin_rad_s: float = 0.0
    orbit_centre: Xyz = (0.0, 0.0, 0.0)
    orbit_axis: Xyz = (0.0, 1.0, 0.0)
    orbit_rad_s: float = 0.0
    bob_m: float = 0.0
    bob_s: float = 4.0


@dataclass(frozen=True, eq=False)
class Piece:
    looks: tuple[Look, ...]  # from the nearest to the furthest
    copies: Copies = field(default_factory=lambda: copies_at((0, 0, 0)))
    movement: Movement | None = None
    casts_shadow: bool = True


@dataclass(frozen=True, eq=False)
class Painting:
    """A picture laid on triangles: paving, a track's boards, a sign, a canvas.

    It wins over a surface that it lies on. Clear pixels are cut out, and it repeats.
    """

    pixels: NDArray[np.uint8]  # (rows, columns, 3 or 4); v runs down from the top row
    corners: Floats  # (triangles, 3, 3), anticlockwise
    uvs: Floats  # (triangles, 3, 2)
    glow: float = 0.0
    within_m: float = np.inf


@dataclass(frozen=True)
class Light:
    """It shines after dusk, or always if it is indoors, and fades to nothing at its reach."""

    position: Xyz
    reach_m: float = 10.0
    colour: Rgb = LAMPLIGHT  # linear; it may be brighter than 1


@dataclass(frozen=True)
class Jets:
    """A ring of jets of water."""

    count: int
    drops: int
    out_m: float
    height_m: float
    out_m_s: float
    up_m_s: float
    flight_s: float
    centre: Xyz = (0.0, 0.0, 0.0)


@dataclass(frozen=True)
class Air:
    """The light of a room, by day and night. Colours are linear."""

    from_above: Rgb = (0.62, 0.56, 0.5)
    from_below: Rgb = (0.42, 0.34, 0.28)
    key: Rgb = (0.4, 0.32, 0.2)  # from one side, which gives things their shape
    to_key: Xyz = (-0.4, 0.8, 0.45)
    backdrop: Rgb = (0.0, 0.0, 0.0)  # sRGB: what shows where nothing is drawn


@dataclass(frozen=True, eq=False)
class Exhibit:
    pieces: tuple[Piece, ...]
    paintings: tuple[Painting, ...] = ()
    lights: tuple[Light, ...] = ()
    jets: tuple[Jets, ...] = ()
    air: Air = Air()  # only an inside has its own
