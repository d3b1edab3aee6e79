"""A square picture of the ground, and shapes with smooth edges to lay on it."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from character_data.rotations import Floats
from handheld_app.palette import Rgba
from park_world import Xz

Cover = NDArray[np.floating]  # (rows, columns), from 0 to 1


class Sheet:
    """Its rows run along +Z, so the first is the top of the map."""

    def __init__(self, corner: Xz, side_m: float, side_px: int, colour: Rgba) -> None:
        self.corner, self.side_m, self.side_px = np.array(corner), side_m, side_px
        self.pixel_m = side_m / side_px
        self.pixels = np.empty((3, side_px, side_px), np.float32)
        self.pixels[:] = np.reshape(colour[:3], (3, 1, 1))
        steps_m = (np.arange(side_px) + 0.5) * self.pixel_m
        self.x, self.z = np.meshgrid(corner[0] + steps_m, corner[1] + steps_m)

    def picture(self) -> NDArray[np.uint8]:
        return np.ascontiguousarray(np.moveaxis(self.pixels, 0, -1).clip(0, 1) * 255, np.uint8)

    def lay(self, cover: Cover, colour: Rgba, opacity: float = 1.0) -> None:
        paint = np.array(colour[:3], np.float32).reshape(3, 1, 1)
        if len(rows := np.flatnonzero(cover.max(axis=1) > 0)):
            band = slice(rows[0], rows[-1] + 1)
            shares = cover[band].clip(0, 1).astype(np.float32) * opacity
            self.pixels[:, band] += (paint - self.pixels[:, band]) * shares

    def fill(self, outside_m: Cover, colour: Rgba, opacity: float = 1.0) -> None:
        """Where the distance to a shape is negative."""
        self.lay(0.5 - outside_m / self.pixel_m, colour, opacity)

    def shows(self, xz: Floats, reach_m: ArrayLike) -> NDArray[np.bool_]:
        away_m = np.abs(xz - self.corner - self.side_m / 2).max(axis=-1)
        return np.asarray(away_m < self.side_m / 2 + np.asarray(reach_m))

    def distance_m(self, capsules: Floats, margin_m: float = 0.0) -> Cover:
        """To the nearest of `(n, 5)`: both ends, then a radius. Right as far as the margin."""
        side, field = self.side_px, np.full(self.side_px**2, 1e6, np.float32)
        middles, runs = (capsules[:, :2] + capsules[:, 2:4]) / 2, capsules[:, 2:4] - capsules[:, :2]
        reach_m = np.abs(runs).max(axis=1) / 2 + capsules[:, 4] + margin_m + 1.5 * self.pixel_m
        windows = np.minimum(
            1.3 ** np.ceil(np.log(2 * reach_m / self.pixel_m + 1) / np.log(1.3)), side
        )
        windows = np.where(self.shows(middles, reach_m), np.ceil(windows), 0).astype(np.intp)
        for window in np.unique(windows[windows > 0]).tolist():
            rows = windows == window
            first = np.round((middles[rows] - self.corner) / self.pixel_m - window / 2)
            at = np.clip(first, 0, side - window).astype(np.intp)[..., None] + np.arange(window)
            offsets = (at + 0.5) * self.pixel_m + (self.corner - capsules[rows, :2])[..., None]
            dx, dz = offsets[:, 0, None, :].astype("f4"), offsets[:, 1, :, None].astype("f4")
            run_x, run_z, radii_m = np.array([*runs[rows].T, capsules[rows, 4]], "f4")[
                ..., None, None
            ]
            along = np.clip((dx * run_x + dz * run_z) / (run_x**2 + run_z**2 + 1e-9), 0, 1)
            away_m = np.sqrt((dx - along * run_x) ** 2 + (dz - along * run_z) ** 2) - radii_m
            np.minimum.at(
                field, (at[:, 1, :, None] * side + at[:, 0, None, :]).ravel(), away_m.ravel()
            )
        return field.reshape(side, side)

    def cover_of(self, polygons: Floats) -> Cover:
        """Of `(n, corners, 2)`, each convex. Those that meet leave no seam."""
        cover = np.zeros((self.side_px, self.side_px), np.float32)
        low = np.floor((polygons.min(axis=1) - self.corner) / self.pixel_m - 1).clip(
            0, self.side_px
        )
        high = np.ceil((polygons.max(axis=1) - self.corner) / self.pixel_m + 1).clip(
            0, self.side_px
        )
        edges = np.roll(polygons, -1, axis=1) - polygons
        areas = (polygons[..., 0] * edges[..., 1] - polygons[..., 1] * edges[..., 0]).sum(axis=1)
        inward = edges[..., ::-1] * (-1, 1) * np.sign(areas)[:, None, None]
        inward /= (np.linalg.norm(inward, axis=2, keepdims=True) + 1e-12) * self.pixel_m
        shifts = 0.5 - (inward * polygons).sum(axis=2)
        for n in np.flatnonzero((high > low).all(axis=1) & (np.abs(areas) > 1e-6)).tolist():
            part = np.s_[int(low[n, 1]) : int(high[n, 1]), int(low[n, 0]) : int(high[n, 0])]
            a, b = inward[n].T[..., None, None]
            inside = a * self.x[part][:1] + (b * self.z[part][:, :1] + shifts[n, :, None, None])
            cover[part] += inside.min(axis=0).clip(0, 1)
        return cover


def discs(xz: Floats, radii_m: ArrayLike) -> Floats:
    return np.column_stack([xz, xz, np.broadcast_to(radii_m, len(xz))])


def line(xz: Floats, radius_m: float) -> Floats:
    return np.column_stack([xz[:-1], xz[1:], np.full(len(xz) - 1, radius_m)])


def widened(capsules: Floats, least_m: float) -> Floats:
    """So that they show from afar."""
    return np.column_stack([capsules[:, :4], np.maximum(capsules[:, 4], least_m)])
