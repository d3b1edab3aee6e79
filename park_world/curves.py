"""Smooth curves on the ground: through points, evenly sampled, and eased at the bends."""

import math

import numpy as np
from numpy.typing import ArrayLike

from character_data.rotations import Floats

Xz = tuple[float, float]
_COARSE_STRIDE = 4  # samples between those that a first, rough search compares


class Loop:
    """A closed curve through `points`, measured in metres from the first. Distances wrap round."""

    def __init__(self, points: ArrayLike) -> None:
        dense = spline(points, closed=True)
        along_m = np.concatenate([[0], np.linalg.norm(np.diff(dense, axis=0), axis=1).cumsum()])
        self.length_m = float(along_m[-1])
        count = math.ceil(self.length_m)
        self._step_m = self.length_m / count
        evenly = np.arange(count) * self._step_m
        self.samples: Floats = np.stack([np.interp(evenly, along_m, axis) for axis in dense.T], -1)
        self._chords = np.roll(self.samples, -1, axis=0) - self.samples

    def point(self, distance_m: float) -> Xz:
        sample, fraction = divmod(distance_m / self._step_m, 1.0)
        sample = int(sample) % len(self.samples)
        x, z = self.samples[sample] + fraction * self._chords[sample]
        return float(x), float(z)

    def heading(self, distance_m: float) -> float:
        (back_x, back_z), (x, z) = self.point(distance_m - 1.0), self.point(distance_m + 1.0)
        return math.atan2(x - back_x, z - back_z)

    def beside(self, distance_m: float, left_m: float) -> Xz:
        """The point that far to the left of someone following the curve; negative is right."""
        (x, z), heading = self.point(distance_m), self.heading(distance_m)
        return x + left_m * math.cos(heading), z - left_m * math.sin(heading)

    def nearest(self, x: float, z: float) -> float:
        """The distance along the curve of its point nearest to (x, z)."""
        return float(self.survey(x, z)[0])

    def survey(self, x: ArrayLike, z: ArrayLike) -> tuple[Floats, Floats]:
        """For each point: how far along the curve it is, and how far to the left of it."""
        points = np.stack(np.broadcast_arrays(x, z), axis=-1).astype(np.float64)
        coarse = self.samples[::_COARSE_STRIDE].astype(np.float32)
        flat = points.reshape(-1, 2)
        # einsum, unlike @, starts no BLAS threads, which stall on a busy machine.
        scores = np.einsum("pi,ic->pc", flat.astype(np.float32), -2 * coarse.T.copy())
        scores += (coarse**2).sum(axis=1)
        around = np.arange(1 - _COARSE_STRIDE, _COARSE_STRIDE - 1)
        nearby = (scores.argmin(axis=1)[:, None] * _COARSE_STRIDE + around) % len(self.samples)
        dx, dz = flat[:, :1] - self.samples[nearby, 0], flat[:, 1:] - self.samples[nearby, 1]
        chord_x, chord_z = self._chords[nearby, 0], self._chords[nearby, 1]
        fractions = np.clip((dx * chord_x + dz * chord_z) / (chord_x**2 + chord_z**2), 0, 1)
        gaps = (dx - fractions * chord_x) ** 2 + (dz - fractions * chord_z) ** 2
        best = np.arange(len(flat)), gaps.argmin(axis=1)
        along_m = (nearby[best] + fractions[best]) * self._step_m % self.length_m
        left_m = np.copysign(
            np.sqrt(gaps[best]), dx[best] * chord_z[best] - dz[best] * chord_x[best]
        )
        return along_m.reshape(points.shape[:-1]), left_m.reshape(points.shape[:-1])


def spline(points: ArrayLike, closed: bool = False, steps: int = 48) -> Floats:
    """Catmull-Rom, with tangents sized to each span. If `closed`, it ends at its first point."""
    given = np.asarray(points, dtype=np.float64)
    if closed:
        padded = np.concatenate([given[-1:], given, given[:2]])
    else:
        padded = np.pad(given, ((1, 1), (0, 0)), "reflect", reflect_type="odd")
    tangents = padded[2:] - padded[:-2]
    tangents /= np.linalg.norm(tangents, axis=1, keepdims=True) + 1e-12
    starts, chords = padded[1:-2], np.diff(padded[1:-1], axis=0)
    spans_m = np.linalg.norm(chords, axis=1, keepdims=True)
    t = np.linspace(0, 1, steps, endpoint=False)[:, None, None]
    curve = (
        starts
        + (3 - 2 * t) * t**2 * chords
        + t * (1 - t) ** 2 * spans_m * tangents[:-1]
        - t**2 * (1 - t) * spans_m * tangents[1:]
    )
    return np.concatenate([curve.swapaxes(0, 1).reshape(-1, given.shape[1]), padded[-2:-1]])


def resampled(points: Floats, step_m: float) -> Floats:
    """Evenly, with the same ends and at least one point between them."""
    along_m = np.concatenate([[0], np.linalg.norm(np.diff(points, axis=0), axis=1).cumsum()])
    evenly = np.linspace(0, along_m[-1], max(round(along_m[-1] / step_m), 2) + 1)
    return np.stack([np.interp(evenly, along_m, axis) for axis in points.T], -1)


def smoothed(points: Floats, spread: float, closed: bool = False) -> Floats:
    """`(points, n)`, by a Gaussian whose deviation is `spread` points. Open ends stay put."""
    reach = math.ceil(3 * spread)
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1) / spread) ** 2)
    if closed:
        padded = np.pad(points[:-1], ((reach, reach + 1), (0, 0)), "wrap")
    else:
        padded = np.pad(points, ((reach, reach), (0, 0)), "reflect", reflect_type="odd")
    return np.stack([np.convolve(axis, weights / weights.sum(), "valid") for axis in padded.T], -1)


def directions(points: Floats) -> Floats:
    """The unit tangent at each of `(points, 2)`."""
    steps = np.gradient(points, axis=0)
    return np.asarray(steps / (np.linalg.norm(steps, axis=1, keepdims=True) + 1e-12))


def eased(points: Floats, radius_m: float, closed: bool = False) -> Floats:
    """An evenly sampled line, with the bends that are tighter than this opened out."""
    step_m = float(np.linalg.norm(points[1] - points[0]))
    for _ in range(120):
        turns = np.linalg.norm(np.gradient(directions(points), axis=0), axis=1, keepdims=True)
        tight = turns > step_m / radius_m
        if not tight.any():
            break
        spread = radius_m / step_m / 2
        share = np.clip(4 * smoothed(tight.astype(np.float64), spread, closed), 0, 1)
        points = resampled(points + share * (smoothed(points, spread, closed) - points), step_m)
    return points
