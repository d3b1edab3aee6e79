"""Paints any square of the park, or of an inside, at any scale."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from character_data.rotations import Floats
from handheld_app.maps.buildings import EAVES, SHADE, paint_layout, paint_site
from handheld_app.maps.sheet import Sheet, discs, line, widened
from handheld_app.palette import WHITE, Rgba, rgba
from park_world import PARK_LOCALE, Park, Plant, PropKind, Xz
from park_world.fields import Grid, blurred
from park_world.land import BEACH_HEIGHT_M, WATER_LEVEL_M
from park_world.plans.plan import Layout
from park_world.things import ORIGIN

BEYOND = rgba("#e9e2cc")  # where the map ends
_MEADOW, _UPLAND, _WOODS = rgba("#bfdf8f"), rgba("#e6e6a4"), rgba("#7fbb72")
_SUNLIT, _SAND = rgba("#fffbdc"), rgba("#f5e6b8")
_SHALLOWS, _DEEP = rgba("#9adde2"), rgba("#5fb6d8")
_PATH, _VERGE, _DECK = rgba("#fff6dd"), rgba("#cfae78"), rgba("#d9a66b")
_CROWNS = (  # kinds, radius in metres, colour
    ((Plant.BUSH, Plant.REEDS), 0.7, rgba("#7cb563")),
    ((Plant.AZALEA,), 0.7, rgba("#ee9fbc")),
    ((Plant.BIRCH, Plant.WILLOW, Plant.POPLAR), 1.9, rgba("#96c662")),
    ((Plant.MAPLE,), 2.2, rgba("#dcb25a")),
    ((Plant.CHERRY,), 2.1, rgba("#f6bfce")),
    ((Plant.OAK,), 2.5, rgba("#66ab5c")),
    ((Plant.PINE,), 1.9, rgba("#4a9468")),
)
_FLOWERS = (
    (Plant.POPPY, rgba("#ec6f62")),
    (Plant.DAISY, WHITE),
    (Plant.LUPIN, rgba("#9a82d8")),
    (Plant.BUTTERCUP, rgba("#fad24c")),
)
_AFLOAT = (PropKind.BOAT, PropKind.SWAN)
_CONTOUR_M = 5.0
_WOOD_CELL_M = 8.0


def extent_of(park: Park, locale: str) -> tuple[Xz, Xz]:
    """The least and the greatest corner of what there is to show."""
    if locale == PARK_LOCALE:
        half_m = park.land.heights.side_m / 2
        return (-half_m, -half_m), (half_m, half_m)
    points = np.concatenate([floor.triangles for floor in _inside(park, locale).floors])[..., ::2]
    (left, top), (right, bottom) = points.min(axis=(0, 1)) - 1, points.max(axis=(0, 1)) + 1
    return (float(left), float(top)), (float(right), float(bottom))


class Painter:
    def __init__(self, park: Park) -> None:
        self._park = park

    def paint(self, locale: str, corner: Xz, side_m: float, side_px: int) -> NDArray[np.uint8]:
        """`(side_px, side_px, 3)`, top row first. It takes too long for a frame loop."""
        sheet = Sheet(corner, side_m, side_px, _MEADOW if locale == PARK_LOCALE else BEYOND)
        if locale != PARK_LOCALE:
            paint_layout(sheet, _inside(self._park, locale), ORIGIN)
            return sheet.picture()
        self._paint_land(sheet)
        self._paint_paths(sheet)
        for site in self._park.sites:
            reach_m = math.hypot(*site.plan.clearing_m) + 5.0
            if reach_m > 8 * sheet.pixel_m and sheet.shows(np.array(site.spot.xz), reach_m):
                paint_site(sheet, site)
        self._paint_small_things(sheet)
        self._paint_trees(sheet)
        outside_m = (
            np.maximum(np.abs(sheet.x), np.abs(sheet.z)) - self._park.land.heights.side_m / 2
        )
        sheet.fill(-outside_m, BEYOND)
        return sheet.picture()

    def _paint_land(self, sheet: Sheet) -> None:
        x, z, pixel_m = sheet.x, sheet.z, sheet.pixel_m
        heights_m, light = self._park.land.heights.at(x, z), self._light.at(x, z)
        sheet.lay(heights_m / 55.0, _UPLAND)
        sheet.lay(self._woods.at(x, z), _WOODS, 0.7)
        sheet.lay(light, _SUNLIT, 0.5)
        sheet.lay(-light, SHADE, 0.36)
        rise_m = np.hypot(*np.gradient(heights_m)) + 1e-4  # from one pixel to the next
        off_contour_m = np.abs(heights_m % _CONTOUR_M - _CONTOUR_M / 2)
        steep = np.clip(rise_m / pixel_m * 25 - 0.5, 0, 1) * np.clip(1.5 - rise_m, 0, 1)
        sheet.lay((1.0 - off_contour_m / rise_m) * steep, SHADE, 0.1)
        if heights_m.min() < BEACH_HEIGHT_M + 1.0:
            sheet.lay((BEACH_HEIGHT_M - heights_m) / rise_m + 0.5, _SAND)
            sheet.lay((WATER_LEVEL_M - heights_m) / rise_m + 0.5, WHITE, 0.8)
            sheet.lay((WATER_LEVEL_M - heights_m) / rise_m - 0.7, _SHALLOWS)
            sheet.lay((WATER_LEVEL_M - 0.2 - heights_m) / 2.2, _DEEP)

    def _paint_paths(self, sheet: Sheet) -> None:
        edge_m = max(0.12, 0.8 * sheet.pixel_m)
        outside_m = sheet.distance_m(widened(self._paths, 0.9 * sheet.pixel_m), edge_m)
        sheet.fill(outside_m - edge_m, _VERGE, 0.8)
        sheet.fill(outside_m, _PATH)
        for bridge in self._park.land.bridges:
            if sheet.shows(bridge.middle[:, ::2], 8.0).any():
                deck = line(bridge.middle[:, ::2], max(bridge.half_width_m, 1.4 * sheet.pixel_m))
                outside_m = sheet.distance_m(deck, 2 * edge_m)
                sheet.fill(outside_m - 1.5 * edge_m, EAVES)
                sheet.fill(outside_m, _DECK)

    def _paint_small_things(self, sheet: Sheet) -> None:
        if sheet.pixel_m < 0.9:
            for capsules, colour in self._furniture:
                sheet.fill(sheet.distance_m(capsules), colour)
        for kind, colour in _FLOWERS if sheet.pixel_m < 0.45 else ():
            sheet.fill(sheet.distance_m(discs(self._park.plants[kind][:, :2], 0.2)), colour, 0.8)

    def _paint_trees(self, sheet: Sheet) -> None:
        """From afar they only give the woods a grain."""
        opacity = min(max(1.25 - 0.4 * sheet.pixel_m, 0.35), 1.0)
        for kinds, radius_m, colour in _CROWNS:
            plants = np.concatenate([self._park.plants[kind] for kind in kinds])
            plants = plants[sheet.shows(plants[:, :2], 4 * radius_m + sheet.pixel_m)]
            if not len(plants) or radius_m < 0.5 * sheet.pixel_m:
                continue
            xz, radii_m = plants[:, :2], radius_m * plants[:, 3]
            aside_m = 0.25 * radii_m[:, None]
            sheet.fill(sheet.distance_m(discs(xz + aside_m, radii_m)), SHADE, 0.16 * opacity)
            sheet.fill(sheet.distance_m(discs(xz, radii_m)), colour, opacity)
            if radius_m > 2 * sheet.pixel_m:
                sheet.fill(sheet.distance_m(discs(xz - aside_m, 0.55 * radii_m)), _SUNLIT, 0.22)

    @cached_property
    def _light(self) -> Grid:
        """From -1 to 1, with the sun at the map's top left."""
        heights = self._park.land.heights
        down, across = np.gradient(blurred(heights.values.astype("f4"), 1.5), heights.cell_m)
        return Grid(np.tanh(3.2 * (across + down)), heights.corner, heights.cell_m)

    @cached_property
    def _woods(self) -> Grid:
        heights = self._park.land.heights
        trees = [self._park.plants[k] for kinds, wide_m, _ in _CROWNS if wide_m > 1 for k in kinds]
        x, z = (np.concatenate(trees)[:, :2] - heights.corner).T
        edges_m = (np.arange(heights.side_m // _WOOD_CELL_M + 3) - 0.5) * _WOOD_CELL_M
        counts = blurred(np.histogram2d(z, x, [edges_m, edges_m])[0], 1.3)
        return Grid(np.clip(2.2 * counts - 0.35, 0, 1), heights.corner, _WOOD_CELL_M)

    @cached_property
    def _paths(self) -> Floats:
        lines = [
            line(path.points[:, ::2], path.half_width_m) for path in self._park.land.paths.paths
        ]
        return np.concatenate([np.zeros((0, 5)), *lines])

    @cached_property
    def _furniture(self) -> list[tuple[Floats, Rgba]]:
        def footprints(afloat: bool) -> Floats:
            props = (prop for prop in self._park.props if (prop.kind in _AFLOAT) == afloat)
            return np.reshape([part for prop in props for part in prop.footprint()], (-1, 5))

        return [(footprints(False), rgba("#b99a76")), (footprints(True), WHITE)]


def _inside(park: Park, locale: str) -> Layout:
    return next(s.plan.inside for s in park.sites if s.locale == locale and s.plan.inside)
