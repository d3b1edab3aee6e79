"""Draws the mountains, the sky, its clouds and stars, and the sun and the moon."""

from functools import cache, partial

import numpy as np

from character_data.rotations import Y_AXIS, Floats, normalised
from park_world import Park
from wall_renderer.drawing.camera import Pane
from wall_renderer.drawing.sunlight import (
    DAWN_HOUR,
    DUSK_HOUR,
    at_hour,
    moon_in_sky,
    sun_in_sky,
)
from wall_renderer.gpu.geometry import Geometry
from wall_renderer.gpu.programs import Program
from wall_renderer.outdoors.quads import CENTRED, glowing, quads
from wall_renderer.palette import Colour, Rgb
from wall_renderer.scenery.nature.clouds import SKY_TOP_RAD
from wall_renderer.scenery.nature.mountains import mountains
from wall_renderer.scenery.shapes import quilt

STARS = 2400
_DOME_SIDES = 32
_SEES_PAST_THE_LAND_M = 200.0
_ARCS = 32  # of the mountains, which are culled


def _colours(*values: int | Colour) -> tuple[Rgb, ...]:
    codes = (each.value if isinstance(each, Colour) else each for each in values)
    return tuple(
        ((code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255) for code in codes
    )


_NIGHT = _colours(0x0A1440, 0x162A66, 0x2A3C7A, 0x5C70A8, 0x1E2E60, 0xF2F2E0)
_DAY = _colours(Colour.SKY_HIGH, 0x84C4EE, 0xFFF6DC, Colour.CLOUD, 0xA9BCE0, 0xFFF8DC)
# Overhead, lower down, the sun's glow, clouds in light and in shade, and the sun or the moon.
_SKIES = {
    4.2: _NIGHT,
    DAWN_HOUR: _colours(0x18286A, 0x3C4890, 0xC8788A, 0xA882A8, 0x3C4080, 0xFFC890),
    6.0: _colours(0x4468B8, 0xA0A4D8, 0xFFC488, 0xFFCDB4, 0x8C84B8, 0xFFE0A0),
    7.5: _colours(0x4488D8, 0x94C6EC, 0xFFEDC4, 0xFFF4E2, 0xAAB4DC, 0xFFF2CC),
    10.0: _DAY,
    15.0: _DAY,
    17.0: _colours(0x4286D4, 0x92C4E6, 0xFFEDBC, 0xFFF4DC, 0xAAB2D8, 0xFFF2C8),
    18.0: _colours(0x4678C4, 0xA4BCD8, 0xFFDA8C, 0xFFE2B0, 0xA49CC0, 0xFFE8A8),
    19.0: _colours(0x3A4C9E, 0xB484B4, 0xFFB04C, 0xFFA878, 0x7A5C9C, 0xFFD47C),
    19.5: _colours(0x26337F, 0x7858A4, 0xFF8450, 0xF4808A, 0x54448A, 0xFFB060),
    DUSK_HOUR: _colours(0x142262, 0x343C8A, 0xB8607C, 0x9468A0, 0x30346F, 0xF8E8C8),
    20.8: _NIGHT,
}


def sky_vectors(hour: float) -> Floats:
    """For `View.set_sky`. The sun's disc has faded before the moon's begins to show."""
    from_night_h = min(hour - DAWN_HOUR, DUSK_HOUR - hour)
    to_sun, is_moon = sun_in_sky(hour), from_night_h < 0.3
    vectors = np.zeros((8, 4))
    vectors[:6, :3], vectors[5, 3] = at_hour(_SKIES, hour), is_moon
    vectors[6] = *(moon_in_sky(hour) if is_moon else to_sun), min(abs(from_night_h - 0.3) / 0.4, 1)
    vectors[7] = *to_sun, np.interp(from_night_h, (-0.8, 0.2, 1.1, 3.0), (0, 1, 1, 0))
    return vectors


def _dome() -> Geometry:
    heights_rad = np.array(
        [-np.pi / 2, 0, 0.07, 0.13, 0.2, 0.28, 0.38, 0.5, 0.7, SKY_TOP_RAD, np.pi / 2]
    )
    turns, up = np.meshgrid(np.linspace(1, 0, _DOME_SIDES + 1), heights_rad)
    level = np.cos(up)
    rays = np.dstack(
        [level * np.sin(2 * np.pi * turns), np.sin(up), level * np.cos(2 * np.pi * turns)]
    )
    squares = quilt(np.arange(up.size).reshape(*up.shape, 1)).reshape(-1, 4)
    attributes = [rays.reshape(-1, 3), np.column_stack([turns.ravel(), up.ravel()])]
    return Geometry(attributes, squares[:, (0, 1, 2, 0, 2, 3)].reshape(-1, 3).astype(np.intp))


def _stars() -> Floats:
    """Their directions and strengths. Half of them crowd into a band across the sky."""
    rng = np.random.default_rng(0)
    rays, pole = rng.normal(size=(STARS, 3)), normalised((0.7, 0.55, -0.45))
    rays[::2] -= 0.88 * np.outer(rays[::2] @ pole, pole)
    rays = normalised(rays * np.sign(rays @ Y_AXIS)[:, None])
    return np.asarray(np.column_stack([rays, rng.random(STARS) ** 5])[rays[:, 1] > 0.08])


def _ranges(park: Park, sides: int) -> tuple[Geometry, Floats, Floats]:
    """The mountains, and the centre and radius of each arc of them."""
    ring = mountains(park, sides)
    arcs = ring.positions.reshape(_ARCS, -1, 3)
    centres = arcs.mean(axis=1)
    radii_m = 0.6 * np.linalg.norm(arcs - centres[:, None], axis=2).max(axis=1)
    return Geometry([ring.positions, ring.normals, ring.colours], ring.triangles), centres, radii_m


class Sky:
    def __init__(self, park: Park) -> None:
        stars = _stars()
        self._dome, self._stars, self._disc = _dome(), quads(CENTRED, stars), quads(CENTRED)
        self._to_stars = stars[:, :3]
        self._sky_program = Program("outdoors/sky.vert", "outdoors/sky.frag")
        self._star_program = Program("outdoors/star.vert", "outdoors/spark.frag")
        self._disc_program = Program("outdoors/disc.vert", "outdoors/disc.frag")
        self._mountain_program = Program("outdoors/mountain.vert", "plain.frag")
        self._ranges = cache(partial(_ranges, park))

    def set_quality(self, *, fine: bool) -> None:
        self._mountains, self._arc_centres, self._arc_radii_m = self._ranges(512 if fine else 160)

    def draw(self, pane: Pane, *, stars: bool) -> None:
        """Last, so that only what shows of it is shaded."""
        self._mountain_program.use()
        arcs = np.flatnonzero(pane.sees(self._arc_centres, self._arc_radii_m))
        each = self._mountains.triangle_count // _ARCS
        self._mountains.draw_ranges(arcs * each, np.full(len(arcs), each))
        self._sky_program.use()
        # The land hides the lowest band, unless the camera is very high.
        first = _DOME_SIDES * 2 * (pane.camera.eye[1] < _SEES_PAST_THE_LAND_M)
        self._dome.draw_ranges(np.array([first]), np.array([self._dome.triangle_count - first]))
        with glowing():
            if stars:
                self._star_program.use(pixel_rad=1 / pane.pixels_per_rad)
                seen = pane.sees(pane.camera.eye + 1e4 * self._to_stars, 100.0)
                self._stars.draw_squares(np.flatnonzero(seen))
            self._disc_program.use()
            self._disc.draw()
