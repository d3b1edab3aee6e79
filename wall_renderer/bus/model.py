"""The hoverbus: a yellow charabanc with a face, on four hover pods."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np

from character_data import Figure, Material, Mesh, Skeleton
from character_data.easing import ramp
from character_data.rotations import X_AXIS, Z_AXIS, Floats
from park_world.bus.deck import DECK_M, HALF_WIDTH_M, NOSE_M, RAMP_M, ROOF_M, SEATS, TAIL_M
from wall_renderer.drawing.figures.models import Model, prepare_model
from wall_renderer.palette import Colour
from wall_renderer.scenery.parts.modelling.forms import blob, block, both_sides, hoop, rod, upended
from wall_renderer.scenery.shapes import Paint, Shape, blend, faces, join, lathe, quilt, tube

YELLOW = np.array([1.0, 0.83, 0.12])
AURA = np.array([0.55, 0.97, 1.0])
GATE_HALF_M = 0.8
PODS = np.array([(x, 0.2, z) for x in (1.75, -1.75) for z in (3.2, -2.5)])
EYES_AT = np.array([(0.78, 1.5, 5.6), (-0.78, 1.5, 5.6)])
ROTOR_AT = (0.0, ROOF_M + 0.85, 2.6)
_CAB_M = 4.4  # where the dashboard begins
_EAVES_M = 5.0
_BOW = np.linspace(0, np.pi / 2, 5).tolist()


def _outline(inset_m: float, y: float | Floats, nose_m: float = NOSE_M) -> Floats:
    """`(points, 3)`: from the gate, along the left side, round the nose and back."""
    side_m, bow, stern = (
        HALF_WIDTH_M - inset_m,
        np.linspace(0, np.pi / 2, 9),
        np.linspace(0, 1.5, 5),
    )
    tail = np.column_stack([side_m - 0.6 * (1 - np.sin(stern)), 0.6 * (1 - np.cos(stern))])
    tail[:, 1] += TAIL_M + inset_m
    straight = np.column_stack([np.full(9, side_m), np.linspace(-3.0, nose_m - 2.4, 9)])
    nose = np.column_stack(
        [side_m * np.cos(bow) ** 0.7, nose_m - 1.9 + (1.9 - inset_m) * np.sin(bow)]
    )
    left = np.vstack([(GATE_HALF_M, TAIL_M + inset_m), tail, straight, nose])
    left[-1, 0] = 0.0
    return np.insert(np.vstack([left, left[-2::-1] * (-1, 1)]), 1, y, axis=1)


def _skin(rings: Sequence[Floats], paint: Paint, *, closed: bool = False) -> Shape:
    rows = np.array([np.vstack([ring, ring[:1]]) if closed else ring for ring in rings])
    normals = np.cross(np.gradient(rows, axis=1), np.gradient(rows, axis=0))
    return faces(quilt(rows), paint, quilt(-normals))


def _waist_m() -> Floats:
    """The top of the sides, which sweeps up to the bonnet."""
    return DECK_M + 0.5 + 0.6 * ramp(_outline(0, 0)[:, 2], 2.6, 4.4)


def _hull() -> Shape:
    waist_m, lining = _waist_m(), blend(YELLOW, Colour.CREAM, 0.6)
    belly = [_outline(*each) for each in ((0.9, 0.2), (0.35, 0.26), (0.1, 0.45), (0.02, 0.62))]
    bumper = [
        _outline(*each) for each in ((0.03, 0.58), (-0.07, 0.64), (-0.07, 0.78), (0.03, 0.85))
    ]
    sides = [_outline(0.02, 0.8), _outline(-0.01, (waist_m + 0.8) / 2), _outline(0.06, waist_m)]
    rim = _outline(0.1, waist_m)
    prow = rim[rim[:, 2] >= _CAB_M - 0.1]
    crown = np.array([0.0, DECK_M + 1.32, _CAB_M])
    bonnet = [prow + (crown - prow) * (1 - math.cos(t), math.sin(t), 1 - math.cos(t)) for t in _BOW]
    return join(
        [
            faces(belly[0], Colour.IRON, (0, -1, 0)),
            _skin(belly, blend(YELLOW, Colour.AMBER, 0.6), closed=True),
            _skin(bumper, Colour.TEAL, closed=True),
            _skin(sides, YELLOW),
            _skin([_outline(0.15, DECK_M), _outline(0.15, waist_m)], lining),
            tube(rim, 0.075, Colour.CREAM, 6),
            _skin(bonnet, YELLOW),
            block((-1.6, DECK_M, _CAB_M - 0.12), (1.6, DECK_M + 1.15, _CAB_M + 0.05), Colour.TEAL),
            faces(_outline(0.1, DECK_M), Colour.WOOD, (0, 1, 0)),
        ]
    )


def _deck() -> Shape:
    """A mat for each bike, and the guide's wheel."""
    paints = (
        Colour.CORAL,
        Colour.SKY_HIGH,
        Colour.LEAF,
        Colour.LAVENDER,
        Colour.TEAL,
        Colour.AMBER,
    )
    mats = [
        block((x - 0.42, DECK_M, z - 0.98), (x + 0.42, DECK_M + 0.015, z + 0.98), paint)
        for (x, _, z), paint in zip(SEATS.values(), paints, strict=True)
    ]
    spokes = rod((0, 0, 0), (0.4, 0, 0), 0.02, Colour.CREAM).around(6)
    wheel = upended(join([hoop(0.3, 0.035, Colour.BARK, 12), spokes]))
    return join([*mats, wheel.at(0, DECK_M + 1.15, _CAB_M - 0.25)])


def _roof() -> Shape:
    profile = ((0.0, 0.0), (-0.08, 0.12), (0.05, 0.3), (0.4, 0.46))
    rings = [_outline(inset_m, ROOF_M + up_m, _EAVES_M) for inset_m, up_m in profile]
    top = _outline(0.58, ROOF_M + 0.5, _EAVES_M)
    eaves = _eaves(46)
    middles = (eaves[1:] + eaves[:-1]) / 2
    drop = np.array([0, -1.0, 0])
    scallops = np.stack(
        [
            eaves[:-1],
            eaves[:-1] + 0.12 * drop,
            (eaves[:-1] + middles) / 2 + 0.21 * drop,
            middles + 0.24 * drop,
            (eaves[1:] + middles) / 2 + 0.21 * drop,
            eaves[1:] + 0.12 * drop,
            eaves[1:],
        ],
        axis=1,
    )
    feet = [(1.8, -3.5), (1.8, -1.2), (1.8, 1.1), (1.8, 3.3), (1.55, 4.75)]
    posts = [
        rod((x, DECK_M + 0.4, z), (x - 0.03, ROOF_M, min(z, 4.0)), 0.045, Colour.CREAM, 6)
        for x, z in feet
    ]
    fin = [(0.0, -3.9), (0.75, -4.25), (0.72, -3.8), (0.0, -2.5)]
    return join(
        [
            _skin([*rings, top], YELLOW, closed=True),
            faces(top, Colour.CREAM, (0, 1, 0)),
            faces(rings[0], Colour.CREAM, (0, -1, 0)),
            faces(scallops[::2], Colour.CORAL),
            faces(scallops[1::2], Colour.CLOUD),
            both_sides(join(posts)),
            both_sides(faces([(1.1 + 0.3 * y, ROOF_M + 0.4 + y, z) for y, z in fin], Colour.CORAL)),
            lathe([(0.3, 0), (0.1, 0.12), (0.06, 0.4)], Colour.TEAL, 8).at(0, ROOF_M + 0.48, 2.6),
        ]
    )


def _eaves(count: int) -> Floats:
    ring = _outline(-0.01, ROOF_M + 0.02, _EAVES_M)
    ring = np.vstack([ring, ring[:1]])
    along_m = np.concatenate([[0], np.linalg.norm(np.diff(ring, axis=0), axis=1).cumsum()])
    evenly = np.linspace(0, along_m[-1], count + 1)
    return np.column_stack([np.interp(evenly, along_m, axis) for axis in ring.T])


def bulbs() -> Floats:
    """`(bulbs, 3)`, round the roof."""
    return np.asarray((_eaves(23)[:-1] + np.array([0, 0.04, 0])) * (1.04, 1, 1.01))


def _face() -> Shape:
    def on_nose(x: float, y: float) -> tuple[float, float, float]:
        front = _outline(-0.01, 0)
        front = front[(front[:, 2] > _CAB_M) & (front[:, 0] >= 0)][::-1]
        return x, y, float(np.interp(abs(x), front[:, 0], front[:, 2]))

    smile = [on_nose(x, 0.98 + 0.3 * x * x) for x in np.linspace(-0.8, 0.8, 11).tolist()]
    cheek = blob(on_nose(1.3, 1.22), (0.2, 0.15, 0.12), Colour.CORAL, 8)
    corner = blob(smile[-1], 0.07, Colour.INK)
    lamp = blob((1.35, 1.15, TAIL_M), (0.17, 0.12, 0.07), Colour.CORAL, 8)
    return join([tube(smile, 0.06, Colour.INK, 6), both_sides(join([cheek, corner, lamp]))])


def _eyes() -> Shape:
    x, y, z = EYES_AT[0] + (0, 0.25, 0)
    white = blob((x, y, z), (0.42, 0.48, 0.34), Colour.CLOUD, 14)
    iris = blob((x - 0.03, y, z + 0.24), (0.24, 0.28, 0.13), Colour.SKY_HIGH, 12)
    pupil = blob((x - 0.04, y, z + 0.32), (0.14, 0.17, 0.07), Colour.INK, 10)
    glint = blob((x + 0.03, y + 0.1, z + 0.37), 0.05, Colour.CLOUD)
    return both_sides(join([white, iris, pupil, glint]))


def _pods() -> Shape:
    shell = [(0.42, -0.06), (0.62, -0.04), (0.7, 0.12), (0.6, 0.36), (0.3, 0.5), (0, 0.52)]
    pod = join(
        [
            lathe(shell, Colour.CORAL, 12, smooth=True),
            hoop(0.68, 0.06, Colour.CREAM, 12).at(y=0.1),
            lathe([(0, -0.14), (0.3, -0.12), (0.45, -0.04)], AURA, 12, smooth=True),
        ]
    )
    return join(pod.at(*at) for at in PODS.tolist())


def _ramp() -> Shape:
    """It reaches back from its hinge, at the origin."""
    slab = block((-GATE_HALF_M, -0.07, -RAMP_M), (GATE_HALF_M, 0, 0), Colour.TEAL, underside=True)
    kerb = block((GATE_HALF_M - 0.1, 0, -RAMP_M), (GATE_HALF_M, 0.06, 0), YELLOW)
    half = [(0, 0.01, 0.3), (0.45, 0.01, -0.1), (0.45, 0.01, -0.35), (0, 0.01, 0.05)]
    arrow = both_sides(faces(half, Colour.CLOUD, (0, 1, 0)))
    return join([slab, both_sides(kerb), *(arrow.at(z=z) for z in (-0.8, -1.8, -2.8))])


def _rotor() -> Shape:
    blade = blob((0.5, 0, 0), (0.5, 0.03, 0.15), Colour.CORAL).turned(0.35, X_AXIS)
    return join([blade.around(3), blob((0, 0.02, 0), 0.13, Colour.CREAM, 8)])


def _gate() -> Shape:
    bars = [
        rod((-GATE_HALF_M, y, 0), (GATE_HALF_M, y, 0), 0.04, Colour.CREAM, 6) for y in (0.2, 0.5)
    ]
    disc = lathe([(0, -0.03), (0.2, -0.03), (0.2, 0.03), (0, 0.03)], Colour.CORAL, 10)
    return join([*bars, upended(disc).turned(0.3, Z_AXIS).at(y=0.35)])


def figure_of(name: str, parts: Sequence[Shape]) -> Figure:
    """Each part has a joint, whose matrix is the caller's to give."""
    meshes = []
    for joint, shape in enumerate(part.welded() for part in parts):
        count = len(shape.positions)
        colours = np.rint(255 * np.insert(np.clip(shape.colours, 0, 1), 3, 1.0, axis=1))
        meshes.append(
            Mesh(
                shape.positions.astype(np.float32),
                shape.normals.astype(np.float32),
                colours.astype(np.uint8),
                np.full((count, 4), (joint, 0, 0, 0), dtype=np.uint16),
                np.full((count, 4), (1, 0, 0, 0), dtype=np.float32),
                shape.triangles.astype(np.uint32),
                material=Material(gloss=0.45, two_sided=True),
            )
        )
    names = tuple(f"part-{number}" for number in range(len(parts)))
    parents = np.array([-1] + [0] * (len(parts) - 1))
    return Figure(name, Skeleton(names, parents, np.zeros((len(parts), 3))), tuple(meshes))


@cache
def bus_model() -> Model:
    """Its joints are the body, the ramp, the rotor, the eyes and the gate."""
    body = join([_hull(), _deck(), _roof(), _face(), _pods()])
    return prepare_model(figure_of("hoverbus", [body, _ramp(), _rotor(), _eyes(), _gate()]))
