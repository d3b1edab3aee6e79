"""How long a 15,000-triangle figure takes to load, against only parsing its XML and numbers.

The figure is a smooth skin on the standard's 94 joints, with normals, colours and up to four
weights at each vertex. Times are medians of rounds that take each case in turn, so that a busy
machine slows all alike.
"""

import statistics
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from lxml import etree

from character_data import Figure, Mesh, smooth_normals, standard_skeleton
from character_data.formats import load_figure, save_figure
from greenway.errors import GreenwayError

TRIANGLES = 15_000
ROUNDS, QUICK_ROUNDS = 25, 9
_AROUND = 50
_INTEGER_FIELDS = ("coordIndex", "skinCoordIndex")
_FLOAT_FIELDS = ("point", "vector", "color", "skinCoordWeight", "center", "llimit", "ulimit")


def measure(quick: bool) -> dict[str, object]:
    with tempfile.TemporaryDirectory() as folder:
        x3d, vrml, large = (Path(folder) / name for name in ("a.x3d", "a.x3dv", "large.x3d"))
        for path, triangles in ((x3d, TRIANGLES), (vrml, TRIANGLES), (large, 10 * TRIANGLES)):
            save_figure(path, _figure(triangles))
            if load_figure(path).triangle_count != triangles:
                raise GreenwayError(f"the benchmark's {path.name} lost triangles on the way")
        cases: dict[str, Callable[[], object]] = {
            "floor_ms": partial(_parse_only, x3d),
            "x3d_ms": partial(load_figure, x3d),
            "vrml_ms": partial(load_figure, vrml),
            "x3d_10x_ms": partial(load_figure, large),
        }
        rounds = [
            [_milliseconds(case) for case in cases.values()]
            for _ in range(QUICK_ROUNDS if quick else ROUNDS)
        ]
        ms = dict(zip(cases, map(statistics.median, zip(*rounds, strict=True)), strict=True))
        peak_mb, large_peak_mb = _peak_mb(cases["x3d_ms"]), _peak_mb(cases["x3d_10x_ms"])
        figures = ms | {
            "x3d_over_floor": ms["x3d_ms"] / ms["floor_ms"],
            "vrml_over_floor": ms["vrml_ms"] / ms["floor_ms"],
            "time_10x_ratio": ms["x3d_10x_ms"] / ms["x3d_ms"],
            "x3d_peak_mb": peak_mb,
            "x3d_10x_peak_mb": large_peak_mb,
            "memory_10x_ratio": large_peak_mb / peak_mb,
            "x3d_file_mb": x3d.stat().st_size / 1e6,
        }
    rounded = {name: round(value, 2) for name, value in figures.items()}
    return {"triangles": TRIANGLES, "rounds": len(rounds), **rounded}


def _figure(triangles: int) -> Figure:
    """A wavy column around the skeleton, whose vertices each follow their four nearest joints."""
    skeleton, rows = standard_skeleton(3), triangles // (2 * _AROUND) + 1
    heights, angles = np.meshgrid(
        np.linspace(0.0, 1.75, rows), np.arange(_AROUND) * 2 * np.pi / _AROUND, indexing="ij"
    )
    radii = 0.2 + 0.03 * np.sin(9 * heights + 3 * angles)
    points = np.stack([radii * np.sin(angles), heights, radii * np.cos(angles)], -1).reshape(-1, 3)
    here = np.arange(rows * _AROUND).reshape(rows, _AROUND)
    beside = np.roll(here, -1, axis=1)
    corners = [here[:-1], beside[:-1], beside[1:], here[:-1], beside[1:], here[1:]]
    faces = np.stack(corners, axis=-1).reshape(-1, 3).astype(np.uint32)
    distances = np.stack([np.linalg.norm(points - one, axis=1) for one in skeleton.centres], -1)
    joints = np.argsort(distances, axis=1)[:, :4]
    pulls = np.take_along_axis(distances, joints, axis=1) ** -2
    colours = np.insert(127 + 120 * np.sin(7 * points), 3, 255, axis=1)
    mesh = Mesh(
        positions=points.astype(np.float32),
        normals=smooth_normals(points, faces),
        colours=colours.astype(np.uint8),
        joints=joints.astype(np.uint16),
        weights=(pulls / pulls.sum(axis=1, keepdims=True)).astype(np.float32),
        triangles=faces,
    )
    return Figure("column", skeleton, (mesh,))


def _parse_only(path: Path) -> list[object]:
    """With the quickest calls that lxml and NumPy have."""
    root = etree.fromstring(path.read_bytes(), etree.XMLParser(huge_tree=True))
    return [
        np.fromstring(text, dtype=np.int64 if name in _INTEGER_FIELDS else np.float64, sep=" ")
        for element in root.iter()
        for name, text in element.items()
        if name in _INTEGER_FIELDS or name in _FLOAT_FIELDS
    ]


def _milliseconds(case: Callable[[], object]) -> float:
    started = time.perf_counter()
    case()
    return 1e3 * (time.perf_counter() - started)


def _peak_mb(case: Callable[[], object]) -> float:
    """Python's and NumPy's allocations. libxml2's own tree is not seen."""
    tracemalloc.start()
    try:
        case()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()
