"""Turns pins into the discs, icons and words that are drawn over the map."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from handheld_app import palette, wording
from handheld_app.maps.pins import CROWD, DOOR, PLACE, SIGHT, Pin
from handheld_app.maps.view import MapView
from handheld_app.palette import Rgba
from network_layer import CHARACTER, MODEL, RIDER
from network_layer.kinds.bodies import BODY
from network_layer.kinds.bus import BUS, BUS_STOP
from network_layer.kinds.racing import PACER
from park_world.routes import Way

DISC, ICON, WORDS, NUMBER = "disc", "icon", "words", "number"
HANDLE_DP = 58.0  # from a pin to the handle that turns it
BUSTLE_BELOW_M_PER_DP = 0.5  # passers-by and bodies
# What comes later lies on top.
_ORDER = (SIGHT, PLACE, DOOR, BUS_STOP, MODEL, BODY, CHARACTER, BUS, PACER, RIDER, CROWD)
_NAMED_FIRST = (CROWD, PLACE, RIDER, PACER, BUS, CHARACTER, MODEL, BODY, DOOR, BUS_STOP, SIGHT)
_SHOWN_BELOW_M_PER_DP = {SIGHT: 0.9, DOOR: 0.45, MODEL: 0.7, BUS_STOP: 0.45}
_NAMED_BELOW_M_PER_DP = {CHARACTER: 0.13, MODEL: 0.09, PACER: 0.13, RIDER: 0.9}
_NAMED_BELOW_M_PER_DP |= {BUS: 0.9, BUS_STOP: 0.25, BODY: 0.0}
_RADII_DP = {RIDER: 14, PACER: 11, DOOR: 13, BUS: 17, BUS_STOP: 11}
_SHARES_OF_A_FIGURE = {CHARACTER: 1.0, MODEL: 0.85, BODY: 0.45}
_RISES, _HIGHEST_M = 0.6, 20.0  # What is in the air is drawn over its shadow, and larger.
_ICONS = {CHARACTER: "figure", MODEL: "solid", DOOR: "door", BODY: "ball"}
_ICONS |= {BUS: "bus", BUS_STOP: "bus"}
_DOTS_DP, _MOST_DOTS = 11.0, 160

Pixel = tuple[float, float]
Measure = Callable[[str, float], float]  # the width of words, from their size


class Mark(NamedTuple):
    shape: str
    at: Pixel
    size_px: float  # a disc's or an icon's width, or the size of lettering
    colour: Rgba
    name: str = ""  # an icon's, or the words
    turn_rad: float = 0.0  # anticlockwise


class Placed(NamedTuple):
    pin: Pin
    at: Pixel
    radius_px: float


def placed(view: MapView, pins: Iterable[Pin], chosen: str) -> list[Placed]:
    """Those that show at this scale, from the bottom up."""
    shown = [pin for pin in pins if pin.key == chosen or view.m_per_dp < _shown_below_m_per_dp(pin)]
    shown.sort(key=lambda pin: (pin.key == chosen, _ORDER.index(pin.kind)))
    left, bottom, width, height = view.box
    figure_dp, found = float(np.interp(view.m_per_dp, (0.08, 0.2, 1.0), (15, 8, 3.5))), []
    for pin, (x, y) in zip(
        shown, view.pixels(np.reshape([p.xz for p in shown], (-1, 2))).tolist(), strict=True
    ):
        if (
            max(abs(x - left - width / 2) - width / 2, abs(y - bottom - height / 2) - height / 2)
            < 90 * view.unit
        ):
            radius_dp = _RADII_DP.get(pin.kind, figure_dp * _SHARES_OF_A_FIGURE.get(pin.kind, 0))
            radius_dp = 18 if pin.key == chosen else radius_dp * (0.42 if pin.passes else 1)
            grown = min(max(pin.scale**0.4, 0.7), 1.6)
            height_m = min(pin.height_m, _HIGHEST_M)
            at = x, y + _RISES * height_m / view.pixel_m
            found.append(Placed(pin, at, view.unit * radius_dp * (grown + height_m / _HIGHEST_M)))
    return found


def _shown_below_m_per_dp(pin: Pin) -> float:
    return BUSTLE_BELOW_M_PER_DP if pin.passes else _SHOWN_BELOW_M_PER_DP.get(pin.kind, math.inf)


def pin_marks(view: MapView, pins: Sequence[Placed], chosen: str, measure: Measure) -> list[Mark]:
    unit, marks = view.unit, []
    for pin, at, radius_px in pins:
        if pin.kind == PLACE and view.m_per_dp > _SHOWN_BELOW_M_PER_DP[SIGHT]:
            marks += [Mark(DISC, at, 9 * unit, palette.WHITE), Mark(DISC, at, 6 * unit, pin.colour)]
        if radius_px and (ground_px := pin.radius_m / view.pixel_m) > radius_px:
            marks.append(Mark(DISC, at, 2 * ground_px, palette.faded(pin.colour, 0.3)))
        if pin.height_m:
            x, y = view.pixels(pin.xz).tolist()
            marks.append(Mark(DISC, (x, y), 1.2 * radius_px, palette.faded(palette.INK, 0.35)))
    for pin, at, radius_px in (each for each in pins if each.radius_px):
        if pin.key == chosen:
            marks.append(
                Mark(DISC, at, 2 * radius_px + 22 * unit, palette.faded(palette.INK, 0.22))
            )
        rim = pin.holder or (palette.INK if pin.kind == BODY else palette.WHITE)
        ink = palette.lettering_on(pin.colour)
        if pin.heading_rad is not None and radius_px > 7 * unit:
            nose = ahead(at, pin.heading_rad, radius_px + 3 * unit)
            marks.append(
                Mark(ICON, nose, 16 * unit, palette.INK, "nose", pin.heading_rad + math.pi)
            )
        marks.append(Mark(DISC, at, 2 * radius_px + (7 if pin.holder else 4) * unit, rim))
        marks.append(Mark(DISC, at, 2 * radius_px, pin.colour))
        if pin.number > 0:
            marks.append(Mark(NUMBER, at, 16 * unit, ink, str(pin.number)))
        elif radius_px > 9 * unit:
            marks.append(Mark(ICON, at, 1.3 * radius_px, ink, _ICONS.get(pin.kind, "bike")))
    return [*_names(view, pins, chosen, measure), *marks]


def way_marks(view: MapView, way: Way, colour: Rgba) -> Iterator[Mark]:
    """Dots, counted back from the end so that they hold still."""
    left, bottom, width, height = view.box
    for leg in (leg for leg in way.legs if leg.locale == view.locale):
        along_m = np.arange(leg.along_m[-1], 0.0, -_DOTS_DP * view.m_per_dp)
        pixels = view.pixels(leg.at(along_m)[:, ::2])
        within = ((pixels > (left, bottom)) & (pixels < (left + width, bottom + height))).all(
            axis=1
        )
        for x, y in pixels[within][-_MOST_DOTS:].tolist():
            yield Mark(DISC, (x, y), 6 * view.unit, colour)


def badge(view: MapView, at: Pixel, icon: str, colour: Rgba) -> list[Mark]:
    return [
        Mark(DISC, at, 34 * view.unit, palette.WHITE),
        Mark(DISC, at, 30 * view.unit, colour),
        Mark(ICON, at, 20 * view.unit, palette.lettering_on(colour), icon),
    ]


def ahead(at: Pixel, heading_rad: float, distance_px: float) -> Pixel:
    return at[0] + distance_px * math.sin(heading_rad), at[1] - distance_px * math.cos(heading_rad)


def _names(view: MapView, pins: Sequence[Placed], chosen: str, measure: Measure) -> Iterator[Mark]:
    """Each goes below or above its pin, where it covers no other name and no large pin."""
    unit = view.unit
    taken = [(*at, radius_px, radius_px) for _, at, radius_px in pins if radius_px > 9 * unit]
    for pin, (x, y), radius_px in sorted(
        pins, key=lambda p: (p.pin.key != chosen, _NAMED_FIRST.index(p.pin.kind))
    ):
        named = view.m_per_dp < _NAMED_BELOW_M_PER_DP.get(pin.kind, math.inf) and not pin.passes
        named |= pin.key == chosen
        if not (pin.title and named) or pin.radius_m / view.m_per_dp > 420:
            continue
        size_px = round(unit * ((15 if view.m_per_dp < 2 else 12) if pin.kind == PLACE else 12))
        title = wording.plain(pin.title)
        title = title if len(title) < 32 else f"{title[:30]}…"
        half_x, half_y = measure(title, size_px) / 2, 0.62 * size_px
        drop_px = (
            radius_px + half_y + 8 * unit
            if radius_px
            else 0.7 * pin.radius_m / view.pixel_m + half_y
        )
        for at_y in (y - drop_px, y + drop_px):
            if all(abs(x - u) > half_x + w or abs(at_y - v) > half_y + h for u, v, w, h in taken):
                taken.append((x, at_y, half_x, half_y))
                colour = palette.SOFT_INK if pin.kind == SIGHT else palette.INK
                yield Mark(WORDS, (x, at_y), size_px, colour, title)
                break
