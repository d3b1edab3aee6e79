"""The light on everything: outdoors at any hour, and in a room."""

from bisect import bisect
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from character_data.easing import ramp
from character_data.rotations import Floats, normalised
from park_world.things import as_xyz
from wall_renderer.palette import Rgb
from wall_renderer.scenery.exhibit import Air
from wall_renderer.scenery.shapes import blend

DAWN_HOUR = 5.0  # the light is the moon's before this and after dusk, and passes through nothing
DUSK_HOUR = 20.0
LOWEST_LIGHT_RAD = 0.24  # or shadows would have no end
MOONLIGHT_RAD = 0.7  # it comes from higher than the moon, which hangs where riders see it
HAZE_HALF_M = 1500.0  # haze hides half of what is this far away
_DARK = (0.0, 0.0, 0.0)
_NIGHT = ((0.15, 0.28, 0.5), (0.07, 0.14, 0.42), (0.06, 0.085, 0.19), (0.13, 0.22, 0.45))
# The sun's or the moon's light, the sky's, the ground's, and the colour of the haze.
_LIGHTS = {
    4.2: _NIGHT,
    DAWN_HOUR: (_DARK, (0.22, 0.28, 0.6), (0.16, 0.16, 0.28), (0.36, 0.36, 0.58)),
    6.0: ((0.95, 0.5, 0.3), (0.38, 0.42, 0.7), (0.32, 0.25, 0.27), (0.83, 0.69, 0.72)),
    7.5: ((1.2, 0.9, 0.52), (0.38, 0.47, 0.72), (0.44, 0.39, 0.33), (0.78, 0.84, 0.9)),
    10.0: ((1.0, 0.85, 0.48), (0.4, 0.48, 0.8), (0.48, 0.44, 0.35), (0.68, 0.83, 0.94)),
    15.0: ((1.06, 0.86, 0.42), (0.4, 0.47, 0.8), (0.5, 0.44, 0.35), (0.68, 0.82, 0.93)),
    17.0: ((1.35, 0.93, 0.42), (0.39, 0.46, 0.74), (0.5, 0.4, 0.3), (0.78, 0.82, 0.85)),
    18.0: ((1.75, 0.98, 0.32), (0.37, 0.42, 0.7), (0.47, 0.34, 0.25), (0.92, 0.79, 0.66)),
    19.0: ((1.65, 0.68, 0.2), (0.33, 0.34, 0.62), (0.36, 0.22, 0.22), (0.85, 0.56, 0.53)),
    19.5: ((0.6, 0.19, 0.13), (0.3, 0.3, 0.6), (0.26, 0.19, 0.27), (0.58, 0.4, 0.55)),
    DUSK_HOUR: (_DARK, (0.2, 0.27, 0.6), (0.14, 0.15, 0.28), (0.28, 0.28, 0.53)),
    20.8: _NIGHT,
}
_SUN_HEIGHTS_DEG = {
    **{DAWN_HOUR: -6, 6.0: 9, 7.5: 19, 10.0: 46, 12.5: 58, 15.0: 42},
    **{17.0: 24, 18.0: 16.5, 19.0: 10.5, 19.5: 4, DUSK_HOUR: -6},
}


@dataclass(frozen=True, eq=False)
class Lighting:
    """Colours are linear, but for the haze's."""

    to_sun: Floats  # or to the moon, or to a room's key light
    sun: Rgb
    sky: Rgb
    bounce: Rgb
    haze: Rgb = _DARK
    night: float = 1.0  # how much things glow and lamps shine
    hour: float | None = None  # only outdoors, where alone there are haze and shadows

    @cached_property
    def block(self) -> NDArray[np.float32]:
        """As view.glsl lays it out. `View` fills in how much shadows count."""
        outdoors = self.hour is not None
        rows = [
            (*self.to_sun, self.night),
            (*self.sun, 0.42 * outdoors * self.night**2),
            (*self.sky, 0.0),
            (*self.bounce, 0.0),
            (*self.haze, outdoors / HAZE_HALF_M),
        ]
        return np.array(rows, dtype=np.float32)


def at_hour(table: Mapping[float, tuple[Rgb, ...]], hour: float) -> Floats:
    """`(colours, 3)`, between the two nearest rows. Night's are the first and the last."""
    hours = list(table)
    later = min(max(bisect(hours, hour), 1), len(hours) - 1)
    begins, ends = hours[later - 1 : later + 1]
    return blend(np.array(table[begins]), np.array(table[ends]), (hour - begins) / (ends - begins))


def _towards(heading_rad: float, height_rad: float) -> Floats:
    level = np.cos(height_rad)
    return np.array([level * np.sin(heading_rad), np.sin(height_rad), level * np.cos(heading_rad)])


def sun_in_sky(hour: float, lowest_rad: float = -np.pi) -> Floats:
    """It rises at +X, passes -Z and sets at -X."""
    height_deg = np.interp(hour % 24, list(_SUN_HEIGHTS_DEG), list(_SUN_HEIGHTS_DEG.values()))
    heading_rad = np.pi * (1 + (hour % 24 - 12.5) / 13)
    return _towards(heading_rad, max(np.radians(height_deg), lowest_rad))


def moon_in_sky(hour: float, lowest_rad: float = -np.pi) -> Floats:
    since_noon_h = (hour - 12) % 24
    height_rad = np.interp(since_noon_h, (6.5, 8.5, 12.5, 16.5, 18.5), (0, 0.23, 0.3, 0.23, 0))
    return _towards(np.pi * (1 + (since_noon_h - 12.5) / 13), max(height_rad, lowest_rad))


@lru_cache(maxsize=2)
def outdoor_lighting(hour: float) -> Lighting:
    hour %= 24
    by_day = DAWN_HOUR < hour < DUSK_HOUR
    to_sun = sun_in_sky(hour, LOWEST_LIGHT_RAD) if by_day else moon_in_sky(hour, MOONLIGHT_RAD)
    sun, sky, bounce, haze = map(as_xyz, at_hour(_LIGHTS, hour))
    night = float(ramp(hour, 18.6, DUSK_HOUR) + ramp(hour, 6.3, DAWN_HOUR))
    return Lighting(to_sun, sun, sky, bounce, haze, night, hour)


@lru_cache(maxsize=16)
def indoor_lighting(air: Air) -> Lighting:
    return Lighting(normalised(air.to_key), air.key, air.from_above, air.from_below)
